"""Run cells one after another, as Jupyter does, and hear what they give to `check`."""

import ast
import builtins
import codeop
import io
import linecache
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from matrixbook import exercises
from matrixbook.course import PRINT_OPTIONS
from matrixbook.exercises import checker
from matrixbook.running import stand_ins
from matrixbook.running.integers import compare_widely, use_64_bits

SHOWN = 10_000  # characters of a cell's output that are passed on
IS_NARROW = np.dtype(int).itemsize < 8
BUILTINS = dict(vars(builtins))


@dataclass(frozen=True)
class Cell:
    """`exercise` and `function` are those for which the cell was handed out, if any.

    A cell that was once stopped runs only as many `statements` as it had finished.
    """

    name: str
    source: str
    exercise: str = ""
    function: str = ""
    statements: int | None = None


class Output(io.TextIOBase):
    """Passes text on as it is printed, so that a stopped cell leaves it in view."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self.show, self.room = show, SHOWN

    def write(self, text: str) -> int:
        if len(text) > self.room >= 0:
            self.show(f"{text[: self.room]}\n[Cut short at {SHOWN:,} characters.]")
        elif text and self.room > 0:
            self.show(text)
        self.room -= len(text)
        return len(text)


class Kernel:
    """One namespace. Making it changes this process, which should do nothing else."""

    def __init__(self) -> None:
        if IS_NARROW:
            use_64_bits()
        np.set_printoptions(**PRINT_OPTIONS)
        sys.stdin = io.StringIO()  # input() raises, rather than wait for ever
        sys.path.append("")  # for a module that a cell writes
        self.namespace: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": builtins,
            "np": np,
            "check": exercises.check,
            "display": stand_ins.display,
            "get_ipython": stand_ins.Shell,
        }
        self._names: set[str] = set()

    def run(
        self,
        cell: Cell,
        show: Callable[[str], None],
        begin: Callable[[int], None],
        answer: Callable[[str, Any, bool], None],
    ) -> BaseException | None:
        """Run a cell, and return the error that ended it, if one did.

        `begin(n)` is told as statement n starts. `answer(id, f, checked)` is called at
        each `check(id, f)`, while the names are as they then stand. If the cell defines
        its own function and does not check it, that is called for at its end.
        """
        heard, before = set(), self.namespace.get(cell.function)
        error, done, output = None, 0, Output(show)

        def hear(name: str, function: Any) -> None:
            heard.add(name)
            answer(name, function, True)

        self._names.add(cell.name)
        checker.listeners[:] = [hear]
        with redirect_stdout(output), redirect_stderr(output):
            try:
                begin(0)
                compiler = codeop.Compile()
                for done, node in enumerate(_statements(cell)[: cell.statements], 1):
                    self._execute(node, compiler, cell.name)
                    begin(done)
            except BaseException as raised:
                error = raised
            builtins.__dict__.update(BUILTINS)  # The runner itself needs them.
            function = self.namespace.get(cell.function)
            if function is not before and cell.exercise not in heard:
                try:
                    answer(cell.exercise, function, False)
                except BaseException as raised:
                    error = raised
        return error

    def _execute(self, node: ast.mod, compiler: Any, filename: str) -> None:
        mode = "single" if isinstance(node, ast.Interactive) else "exec"
        if IS_NARROW:
            compare_widely(node)
        try:
            exec(compiler(node, filename, mode), self.namespace)
        except ImportError as absent:
            if not stand_ins.import_in_vain(node, absent, self.namespace):
                raise

    def describe(self, error: BaseException, cell: Cell) -> str:
        """Python's own report of `error`, with only the frames of cells."""
        if isinstance(error, SyntaxError) and error.filename == cell.name:
            # The compiler, unlike the parser, looks for the line in a file on disk.
            error.text = error.text or linecache.getline(cell.name, error.lineno or 0)
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [f for f in report.stack if f.filename in self._names]
        text = "".join(report.format(chain=False))
        text = text.replace(f'File "{cell.name}", line', "Line")
        return text.replace('File "', 'In "').rstrip()[-SHOWN:]


def _statements(cell: Cell) -> list[ast.mod]:
    """A module for each statement. A last expression prints its value."""
    try:
        code, body = cell.source, ast.parse(cell.source, cell.name).body
    except SyntaxError:
        code = stand_ins.as_python(cell.source)
        body = ast.parse(code, cell.name).body
    # Tracebacks and the checker quote the reader's lines from here.
    linecache.cache[cell.name] = (len(code), None, code.splitlines(True), cell.name)
    modules: list[ast.mod] = []
    for node in body:
        if isinstance(node, ast.Import):  # One library may be there, and the next not.
            each = [ast.copy_location(ast.Import([name]), node) for name in node.names]
            modules += [ast.Module([one], []) for one in each]
        elif node is body[-1] and not code.rstrip().endswith(";"):
            shown = isinstance(node, ast.Expr)
            modules.append(ast.Interactive([node]) if shown else ast.Module([node], []))
        else:
            modules.append(ast.Module([node], []))
    return modules
