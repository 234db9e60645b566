"""Gather a chapter's `export` cells into the source of its module."""

import ast
import builtins
import difflib
import re
import symtable
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from matrixbook.commands import Refusal
from matrixbook.course import ROOT
from matrixbook.notebooks import module_name, name_of, read, tagged, tags
from tools.chapters import named_code
from tools.ruff import tidy

PLAIN = ROOT / "src" / "matrixbook" / "plain"

HEADER = '''"""Generated from the `export` cells of the chapter {name}.

Edit the notebook, not this file, and run `python -m tools.refresh {name}`.
"""

import numpy as np
'''

# EPS or FloatArray, but not the A or X_train of a worked example.
CONSTANT = re.compile(r"_?([A-Z][A-Z0-9_]+|[A-Z][a-z]{2}[A-Za-z0-9]*)")


def module_path(path: Path, folder: Path = PLAIN) -> Path:
    return folder / f"{module_name(path)}.py"


def module_source(notebook: NotebookNode, path: Path) -> str | None:
    """Return the module of the chapter at `path`, or None if it exports nothing."""
    cells = [(n, c.source) for n, c in named_code(notebook) if "export" in tags(c)]
    if not cells:
        return None

    imports, bodies = [], []
    imported: set[str] = {"np", *dir(builtins)}
    defined: set[str] = set()
    for name, source in cells:
        lines = source.split("\n")
        for node in reversed(ast.parse(source).body):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imports.append(ast.unparse(node))
                if re.search(r"matrixbook(\.algorithms| import)", imports[-1]):
                    raise Refusal(
                        f"{name} is exported, so it may not import the library, "
                        "which calls the exported code"
                    )
                imported |= {(a.asname or a.name).split(".")[0] for a in node.names}
                del lines[node.lineno - 1 : node.end_lineno]
                continue
            new = _defined_name(node, name)
            if new in defined:
                raise Refusal(f"{name} exports `{new}` a second time")
            defined.add(new)
        bodies.append("\n".join(lines).strip())

    for name, source in cells:
        reads = set(_globals_read(symtable.symtable(source, name, "exec")))
        if missing := sorted(reads - imported - defined):
            raise Refusal(
                f"{name} is exported but reads {', '.join(missing)} from the notebook: "
                "pass it as an argument, or define or import it in an exported cell"
            )

    header = HEADER.format(name=name_of(path))
    text = header + "\n".join(imports) + "\n\n" + "\n\n\n".join(bodies) + "\n"
    return tidy(text, str(module_path(path)), fix="I,F401")


def drift(path: Path, folder: Path = PLAIN) -> str:
    """Return a diff from a chapter's module to what it should be; "" if they agree."""
    module = module_path(path, folder)
    actual = module.read_text(encoding="utf-8") if module.exists() else ""
    expected = module_source(read(path), path) or ""
    sides = actual.splitlines(keepends=True), expected.splitlines(keepends=True)
    return "".join(difflib.unified_diff(*sides, module.name, path.name))


def orphans(chapters: list[Path], folder: Path = PLAIN) -> list[str]:
    """Name the modules that none of these chapters generates."""
    owned = {module_path(p).name for p in chapters if tagged(read(p), "export")}
    return sorted(
        {module.name for module in folder.glob("*.py")} - owned - {"__init__.py"}
    )


def _defined_name(node: ast.stmt, cell: str) -> str:
    """Return the name that a statement defines, refusing any other statement."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            for part in node.body if isinstance(node, ast.ClassDef) else [node]:
                if isinstance(part, ast.FunctionDef) and not _is_typed(part):
                    raise Refusal(
                        f"{cell} is exported, so `{part.name}` needs a type on each "
                        "argument and on its result"
                    )
            return name
        case (
            ast.Assign(targets=[ast.Name(id=name)])
            | ast.AnnAssign(target=ast.Name(id=name))
        ) if CONSTANT.fullmatch(name):
            return name
    line = ast.unparse(node).partition("\n")[0]
    raise Refusal(
        f"{cell} is exported, so it may hold only imports, CONSTANTS and typed "
        f"definitions: move `{line}` to another cell"
    )


def _is_typed(function: ast.FunctionDef) -> bool:
    arguments = [a for a in ast.walk(function.args) if isinstance(a, ast.arg)]
    return function.returns is not None and all(
        a.annotation or a.arg in ("self", "cls") for a in arguments
    )


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        # Python's own hidden names start with two underscores.
        hidden = symbol.get_name().startswith("__")
        if symbol.is_global() and symbol.is_referenced() and not hidden:
            yield symbol.get_name()
    for child in scope.get_children():
        yield from _globals_read(child)
