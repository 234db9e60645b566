"""Reach verdicts in this process on what a submission returned in another."""

import builtins
import pickle
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from matrixbook.commands import Refusal
from matrixbook.exercises.checker import Trial, Verdict, compare, quietly, sum_up
from matrixbook.exercises.exercise import Exercise
from matrixbook.notebooks import book_exercises, exercises, name_of, read
from matrixbook.running import process
from matrixbook.running.kernel import SHOWN, Cell
from matrixbook.running.lesson import steps
from matrixbook.running.plain_data import decode
from matrixbook.running.process import Python, Transcript

Inputs = list[tuple[Any, ...]]
ERRORS = {
    name: kind
    for name, kind in (vars(builtins) | vars(np.linalg)).items()
    if isinstance(kind, type) and issubclass(kind, Exception)
}
_read = cache(read)
# Jobs take turns at `ast.parse` and `catch_warnings`, which are not safe in threads.
TURN = threading.Lock()


@dataclass(frozen=True)
class Posed:
    """An exercise, the name that its stub defines, and the inputs to try."""

    exercise: Exercise
    function: str
    inputs: Inputs


@dataclass
class Findings:
    """`troubles` may explain a lost mark, and `lacks` names missing libraries.

    `broken` has the code of the cells that failed, and `unparsed` of those among them
    that are not Python.
    """

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    drills: list[dict[str, Any]] = field(default_factory=list)
    troubles: list[str] = field(default_factory=list)
    lacks: set[str] = field(default_factory=set)
    broken: list[str] = field(default_factory=list)
    unparsed: list[str] = field(default_factory=list)
    undefined: bool = False
    printed: str = ""


def inputs_for(name: str, exercise: Exercise, seed: int) -> Inputs:
    """The inputs that `check` showed the student, then some that nobody has seen."""
    try:
        with quietly():
            every = [
                *exercise.inputs(np.random.default_rng(0)),
                *exercise.inputs(np.random.default_rng([seed, 1])),
            ]
            if exercise.unseen:
                rng = np.random.default_rng([seed, 2])
                every += [exercise.unseen(rng) for _ in range(12)]
            inputs = list({pickle.dumps(each): each for each in every}.values())
            for arguments in pickle.loads(pickle.dumps(inputs)):
                exercise.answer(*arguments)
    except Exception as error:
        raise Refusal(
            f"the check of {name} raised {type(error).__name__}: {error}. Its "
            "inputs must be tuples of numbers, arrays, lists and text that its "
            "answer accepts."
        ) from None
    if not inputs:
        raise Refusal(f"the check of {name} has no inputs.")
    return inputs


def notebook(cells: list[Cell], posed: Mapping[str, Posed], python: Python) -> Findings:
    """Run a notebook from the top. An answer is the function last given to `check`."""
    told = _run(cells, posed, python, alone=False)
    found = _findings(told, cells, range(len(cells)), posed)
    found.drills = list(told.drills.values())
    for name, one in posed.items():
        verdict = found.verdicts.get(name)
        attempts = [a for (key, _), a in told.attempts.items() if key == name]
        stopped = any(isinstance(attempt.results, str) for attempt in attempts)
        if verdict and verdict.status == "passed":
            continue
        if any(_verdict(one, a, Findings()).status == "passed" for a in attempts):
            why = f"It has a right answer to {name}, but another was checked last."
            found.troubles.insert(0, why)
        elif name in (told.unchecked or []) and not stopped:
            found.troubles.insert(
                0, f"Its last {one.function} is never given to `check`."
            )
    return found


def download(
    answers: list[tuple[str, str]],
    saved: Mapping[str, str],
    posed: Mapping[str, Posed],
    python: Python,
) -> list[Findings]:
    """Judge each (id, code) as the page does: alone, and if need be after its chapter.

    `saved` has the reader's other answers and edited cells, by their ids.
    """
    cells = [
        Cell("your code", code, name, posed[name].function) for name, code in answers
    ]
    told, every = _run(cells, posed, python, alone=True), []
    for index, cell in enumerate(cells):
        own = {cell.exercise: posed[cell.exercise]}
        found = _findings(told, cells, [index], own)
        if found.undefined and cell.exercise in book_exercises():
            with TURN:
                both = [*_above(cell.exercise, saved), cell]
            again = _run(both, own, python, alone=False)
            found = _findings(again, both, [len(both) - 1], own)
            found.lacks |= _findings(again, both, range(len(both)), {}).lacks
        if cell.exercise not in found.verdicts:
            what = f"Nothing to check: your code must define `{cell.function}`."
            found.verdicts[cell.exercise] = Verdict("failed", what)
        every.append(found)
    return every


def _above(name: str, saved: Mapping[str, str]) -> list[Cell]:
    """The cells above an exercise in its page, as this reader has them."""
    path, own = book_exercises()[name]
    code = {
        index: saved.get(f"{name_of(path)}.{step.key}", step.source)
        for index, step in steps(_read(path)).items()
    }
    code |= {e.index: saved.get(e.id, e.stub) for e in exercises(_read(path)).values()}
    return [Cell(f"cell {i + 1}", code[i]) for i in sorted(code) if i < own.index]


def _run(
    cells: list[Cell], posed: Mapping[str, Posed], python: Python, *, alone: bool
) -> Transcript:
    inputs = {
        name: [(each, bool(one.exercise.memory(*each))) for each in one.inputs]
        for name, one in posed.items()
    }
    functions = {name: one.function for name, one in posed.items()}
    request = {"inputs": inputs, "functions": functions, "alone": alone}
    return process.run(cells, request, python) if cells else Transcript(unchecked=[])


def _findings(
    told: Transcript,
    cells: list[Cell],
    among: Iterable[int],
    posed: Mapping[str, Posed],
) -> Findings:
    """What a transcript says of some of its cells."""
    found, among = Findings(), list(among)
    for index in among:
        found.printed += told.printed[index]
        if index in told.errors:
            text, kind, lacks = told.errors[index]
            found.troubles.append(f"In {cells[index].name}: {kind}.\n{text}")
            _note_error(found, kind, lacks)
            found.broken.append(cells[index].source)
            if issubclass(ERRORS.get(kind, Exception), SyntaxError):
                found.unparsed.append(cells[index].source)
        if index in told.stops:
            found.troubles.append(f"In {cells[index].name}: {told.stops[index]}")
    if told.unchecked is None:
        found.troubles.insert(0, "So many cells had to be stopped that some never ran.")
    for name, one in posed.items():
        attempts = [told.attempts[name, i] for i in among if (name, i) in told.attempts]
        if attempts:
            last = max(attempts, key=lambda attempt: attempt.rank)
            found.verdicts[name] = _verdict(one, last, found)
    return found


def _note_error(found: Findings, kind: str, lacks: str) -> None:
    found.undefined |= kind in ("NameError", "ModuleNotFoundError")
    found.lacks |= {lacks} - {""}


def _verdict(posed: Posed, attempt: process.Attempt, found: Findings) -> Verdict:
    if isinstance(attempt.results, str):
        return Verdict("failed", attempt.results, diagnosis="It had to be stopped.")
    try:
        with TURN, quietly():
            pairs = zip(posed.inputs, attempt.results, strict=True)
            trials = [_trial(posed.exercise, *pair, found) for pair in pairs]
            verdict = sum_up(posed.exercise, trials, attempt.who[:100])
    except Exception:  # The answer could have written anything there.
        return Verdict("failed", "Its results could not be read.")
    if any(issubclass(kind, NameError | OSError) for kind in verdict.raised):
        found.troubles.append(
            f"{posed.function} uses a name or a file that is not there."
        )
    return replace(verdict, message=verdict.message[:SHOWN])


def _trial(
    exercise: Exercise, arguments: tuple[Any, ...], result: Any, found: Findings
) -> Trial:
    if "raised" not in result:
        value = decode(result["value"])
        return compare(exercise, arguments, value, lambda: float(result["peak"]))
    _note_error(found, result["raised"], str(result["lacks"]))
    kind: Any = ERRORS.get(result["raised"], Exception)
    error = Exception() if issubclass(kind, BaseExceptionGroup) else kind.__new__(kind)
    expected = compare(exercise, arguments, None, float).expected
    return Trial(
        arguments, expected, error, str(result["text"]) or "It raised an error."
    )
