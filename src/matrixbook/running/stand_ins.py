"""What stands for Jupyter's magics and shell, and for libraries that are not there."""

import ast
import math
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

# These only watch the code that they are given, so it runs without them.
WATCHERS = ("time", "prun", "capture")
OPTIONS = re.compile(r"^\s*(?:--?\w[\w-]*(?: +\d+)? +)*")


class Inert(float):
    """The value of a magic that did not run. Whatever is done with it does no harm."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self

    __getitem__ = __call__

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __len__(self) -> int:
        return 0


INERT = Inert(math.nan)


class Absent:
    """A name from a missing library. Importing it is harmless; using it is not."""

    def __init__(self, library: str) -> None:
        self._library = library

    def __call__(self, *arguments: Any, **options: Any) -> NoReturn:
        message = f"{self._library} is not available here"
        raise ModuleNotFoundError(message, name=self._library)

    __getattr__ = __getitem__ = __call__


class Shell:
    """Takes the calls into which IPython's parser turns magics and shell lines."""

    def __getattr__(self, name: str) -> Any:
        return INERT

    def run_line_magic(self, name: str, line: str) -> Any:
        if name not in WATCHERS:
            return INERT
        caller, code = sys._getframe(1), OPTIONS.sub("", line)
        try:
            compiled = compile(code, f"%{name}", "eval")
        except SyntaxError:
            compiled = compile(code, f"%{name}", "exec")
        return eval(compiled, caller.f_globals, caller.f_locals)

    def run_cell_magic(self, name: str, line: str, body: str) -> None:
        # A later cell may import it. The folder is the runner's own, and temporary.
        if name in ("writefile", "file") and line.strip():
            *options, path = line.split()
            with Path(Path(path.strip("'\"")).name).open(
                "a" if options else "w"
            ) as file:
                file.write(body)


def display(*values: Any, **options: Any) -> None:
    for value in values:
        print(repr(value))


def as_python(source: str) -> str:
    """Return a cell as IPython reads it."""
    from IPython.core.inputtransformer2 import TransformerManager

    code = TransformerManager().transform_cell(source)
    if code.startswith(tuple(f"get_ipython().run_cell_magic({w!r}," for w in WATCHERS)):
        magic, line, body = ast.literal_eval(code.partition("run_cell_magic")[2])
        kept = [w for w in line.split() if w.isidentifier() and magic == "capture"]
        return (
            "".join(f"{w} = get_ipython().output;" for w in kept)
            + f"\n{as_python(body)}"
        )
    return code


def import_in_vain(
    statement: ast.mod, error: ImportError, namespace: dict[str, Any]
) -> bool:
    """If this is an import, bind its names to stand-ins, so that the cell goes on."""
    match statement:
        case ast.Module([ast.Import(names) | ast.ImportFrom(_, names)]):
            library = str(error.name).partition(".")[0]
            if library != "IPython" and not isinstance(error, ModuleNotFoundError):
                return False
            for name in ((a.asname or a.name).partition(".")[0] for a in names):
                if library == "IPython":  # It only shows things.
                    namespace.setdefault(name, INERT)
                else:
                    namespace[name] = Absent(library)
            return True
    return False
