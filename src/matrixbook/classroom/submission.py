"""Read a notebook, or a file of answers from the site, without running any of it."""

import ast
import json
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LARGEST = 50_000_000
OPENING = b"My answers to Linear Algebra for Machine Learning"
CHECKED = re.compile(r"""(?m)^[ \t]*check\(\s*["']([\w.]+)["']\s*,\s*([\w.]+)?""")
MAGIC = re.compile(r"(?m)^([ \t]*)(?:%time +(.*)|[%!?].*|[\w.]+\?+[ \t]*)$")
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass
class Submission:
    """`cells` are a notebook's code, `answers` a download's (id, code) pairs."""

    cells: list[str] = field(default_factory=list)
    answers: list[tuple[str, str]] = field(default_factory=list)
    drills: dict[str, list[str]] = field(default_factory=dict)
    prose: str = ""
    written_for: str = ""
    fault: str = ""

    @property
    def ids(self) -> set[str]:
        checked = {name for cell in self.cells for name, _ in CHECKED.findall(cell)}
        return checked | {name for name, _ in self.answers}


def parse(code: str | bytes) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except UNPARSABLE:
        return None


def read_submission(path: Path) -> Submission:
    """The content decides, since a browser or a mailer may change the file's ending."""
    try:
        if path.is_symlink() or not path.is_file():
            return Submission(fault="is a link, or no ordinary file")
        if path.stat().st_size > LARGEST:
            return Submission(fault=f"is over {LARGEST // 10**6} MB")
        content = path.read_bytes()
    except OSError as error:
        return Submission(fault=f"cannot be opened ({error.strerror})")
    if not content.strip():
        return Submission(fault="is empty")
    try:
        return _notebook(json.loads(content))
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        cause = (
            str(error) if isinstance(error, ValueError) else "it has no list of cells"
        )
    if OPENING in content:
        return _download(content)
    if content.startswith(b"PK"):
        return Submission(fault="is a zip archive or an office document: unpack it")
    if path.suffix.lower() == ".ipynb":
        return Submission(fault=f"is damaged, or no notebook ({cause})")
    return Submission(fault="is not a notebook or the site's file of answers, in UTF-8")


def _notebook(notebook: Any) -> Submission:
    student = notebook.get("metadata", {}).get("matrixbook", {}).get("student", "")
    found = Submission(written_for=str(student))
    for cell in notebook["cells"]:
        source = "".join(cell.get("source", "")).replace("\r\n", "\n")
        if cell["cell_type"] != "code":
            found.prose += source
        elif "solution" not in cell.get("metadata", {}).get("tags", []):
            if parse(source) is None:
                source = MAGIC.sub(lambda m: m[1] + (m[2] or "pass"), source)
            found.cells.append(source)
            found.drills |= _drills(source)
    return found


def _drills(source: str) -> dict[str, list[str]]:
    """What is written after `answers["id"] =`. No texts means that it is not Python."""
    body = parse(source)
    if body is None:
        return {name: [] for name in re.findall(r'(?m)^answers\["(.+?)"\]', source)}
    found = {}
    for node in body:
        match node:
            case ast.Assign(
                [ast.Subscript(ast.Name("answers"), ast.Constant(str(name)))], value
            ):
                parts = value.elts if isinstance(value, ast.List) else [value]
                found[name] = [_typed(source, part) for part in parts]
    return found


def _typed(source: str, part: ast.expr) -> str:
    """Someone who leaves out the quotes still means what they wrote."""
    if isinstance(part, ast.Constant) and isinstance(part.value, str):
        return part.value
    return ast.get_source_segment(source, part) or ""


def _download(content: bytes) -> Submission:
    """Both forms of the file hold `run("Title (id)", "code")` for each answer."""
    if (body := parse(content)) is None:
        return Submission(fault="is a file of answers, but cut short or damaged")
    found = Submission()
    for node in body:
        match node:
            case ast.Expr(
                ast.Call(
                    ast.Name("run"), [ast.Constant(str(title)), ast.Constant(str(code))]
                )
            ):
                name = title.rpartition("(")[2].removesuffix(")")
                found.answers.append((name, code.removeprefix("\n")))
    if b"Answers(seconds" in content and b"answers.mark()" not in content:
        found.fault = "has lost its end, so answers may be missing"
    return found
