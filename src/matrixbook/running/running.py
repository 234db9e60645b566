"""Run a reader's code as the notebook would, after the cells that it needs."""

import ast
import copy
import io
import linecache
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from matrixbook.exercises import Verdict, grade
from matrixbook.running.guard import undone_afterwards
from matrixbook.running.lesson import Lesson, Step
from matrixbook.running.names import names_in
from matrixbook.running.output import SHOWN, EndlessOutput, Output

FILENAME = "your code"
# A cell slower than this many seconds is remembered. The rest are run again, because
# a copy of an array is no longer a view of another.
SLOW = 0.25


@dataclass(frozen=True)
class Result:
    """`status` is a verdict's, or "ran" for a cell that has no check."""

    status: str
    message: str = ""
    error: str = ""


class Runner:
    """Runs cells and answers of one notebook, each time in an emptied namespace.

    `show` gets what the code prints. `report(done, total)` is told as each earlier cell
    starts, and with `done == total` when the reader's own code does.
    """

    def __init__(
        self,
        path: Path,
        show: Callable[[str], None],
        report: Callable[[int, int], None] = lambda done, total: None,
    ) -> None:
        self.path, self.show, self.report = path, show, report
        # Always this dictionary, since remembered functions hold it as their globals.
        self._namespace: dict[str, Any] = {}
        self._remembered: dict[int, tuple[list[str], dict[str, Any]]] = {}

    def cell(self, index: int, edited: Mapping[int, str]) -> Result:
        lesson = Lesson.read(self.path, edited)
        step = lesson.steps[index]

        def run() -> Result:
            self._run_step(lesson, step, FILENAME)
            return Result("ran")

        return self._after(lesson, lesson.in_order(step.needs), step.source, run)

    def exercise(self, name: str, code: str) -> Result:
        lesson = Lesson.read(self.path)
        verdicts: list[Verdict] = []

        def check(exercise: str, function: Any) -> None:
            verdict = grade(exercise, function)
            if exercise == name:
                verdicts.append(verdict)
            else:
                print(verdict.message)

        def run() -> Result:
            self._namespace["check"] = check
            execute(code, self._namespace, FILENAME)
            if not verdicts:  # The reader has deleted or changed the check.
                try:
                    exec(lesson.checks[name], self._namespace | {"check": check})
                except NameError as missing:
                    advice = f"your code must define `{missing.name}`."
                    return Result("failed", f"Nothing to check: {advice}")
            return Result(verdicts[-1].status, verdicts[-1].message[:SHOWN])

        return self._after(lesson, lesson.needed_by(code), code, run)

    def _after(
        self, lesson: Lesson, steps: list[Step], code: str, run: Callable[[], Result]
    ) -> Result:
        self._namespace.clear()
        self._namespace.update(__name__="__main__", np=np)
        sources = [code, *(step.source for step in steps)]
        imports = [name for text in sources for name in names_in(text).imports.values()]
        blame = "An earlier cell, which this code needs, stopped with an error."
        try:
            with undone_afterwards(imports):
                sys.stdin = io.StringIO()  # input() raises, rather than wait for ever
                for done, step in enumerate(steps):
                    self.report(done, len(steps))
                    self._replay(lesson, step)
                self.report(len(steps), len(steps))
                blame = "Your code stopped with an error."
                output: Any = Output(self.show)
                with redirect_stdout(output), redirect_stderr(output):
                    return run()
        except EndlessOutput as endless:
            return Result("failed", str(endless))
        except BaseException as raised:
            return Result("failed", blame, describe(raised)[-SHOWN:])

    def _replay(self, lesson: Lesson, step: Step) -> None:
        history, values = self._remembered.get(step.index, (None, {}))
        if history == _history(lesson, step):
            self._namespace.update(_copied(values))
            return
        silence: Any = Output(lambda text: None)
        with redirect_stdout(silence), redirect_stderr(silence):
            self._run_step(lesson, step, f"cell {step.index + 1}")

    def _run_step(self, lesson: Lesson, step: Step, filename: str) -> None:
        start = time.perf_counter()
        execute(step.source, self._namespace, filename)
        if time.perf_counter() - start > SLOW:
            values = {n: v for n, v in self._namespace.items() if n in step.writes}
            with suppress(TypeError):  # An open file or a generator has no copy.
                self._remembered[step.index] = (_history(lesson, step), _copied(values))


def _history(lesson: Lesson, step: Step) -> list[str]:
    return [*(earlier.source for earlier in lesson.in_order(step.needs)), step.source]


def _copied(values: dict[str, Any]) -> dict[str, Any]:
    modules = {id(v): v for v in values.values() if isinstance(v, ModuleType)}
    return copy.deepcopy(values, modules)


def execute(code: str, namespace: dict[str, Any], filename: str) -> None:
    """Run `code`, and print the value of a final expression."""
    # Tracebacks and the checker quote the reader's lines from here.
    linecache.cache[filename] = (len(code), None, code.splitlines(True), filename)
    body = ast.parse(code, filename).body
    shown = body and isinstance(body[-1], ast.Expr) and not code.rstrip().endswith(";")
    last = [body.pop()] if shown else []
    exec(compile(ast.Module(body, []), filename, "exec"), namespace)
    if last:
        exec(compile(ast.Interactive(last), filename, "single"), namespace)


def describe(error: BaseException) -> str:
    """Python's own report of `error`, with only the reader's frames."""
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        # The compiler, unlike the parser, looks for the line in a file on disk.
        error.text = error.text or linecache.getline(FILENAME, error.lineno or 0)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename == FILENAME]
    text = "".join(report.format(chain=False))
    return text.replace(f'File "{FILENAME}", line', "Line").rstrip()
