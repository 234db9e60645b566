"""Run a reader's function against an exercise and explain the outcome."""

import copy
import inspect
import textwrap
import traceback
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from matrixbook import book
from matrixbook.exercises.exercise import Exercise, Function, Inputs, close
from matrixbook.exercises.faults import fault_of_form, fault_of_value, show

UNMENDED = "The bug is still there."


@dataclass(frozen=True)
class Verdict:
    """The outcome of a check, what to tell the reader, and the errors raised."""

    status: Literal["passed", "failed", "unstarted"]
    message: str
    raised: tuple[type, ...] = field(default=(), repr=False, compare=False)
    diagnosis: str = field(default="", repr=False, compare=False)


@dataclass(frozen=True)
class Trial:
    """One input, the right answer to it, and what the reader's function did."""

    arguments: tuple[Any, ...]
    expected: Any
    actual: Any
    fault: str | None


# A runner puts one here, to get each id and function in `check`'s place.
listeners: list[Callable[[str, Function], None]] = []


def check(name: str | Exercise, function: Function) -> None:
    """Try `function` on the inputs of the exercise `name`, and print how it went."""
    if listeners and isinstance(name, str):
        return listeners[0](name, function)
    print(grade(name, function).message)


def grade(name: str | Exercise, function: Function) -> Verdict:
    """Try `function` on the inputs of the exercise `name`, and return the verdict."""
    exercise = name if isinstance(name, Exercise) else find(name)
    if exercise is None:
        return Verdict("failed", f"No exercise is called {name!r}. Was it retyped?")
    verdict = grade_on(exercise, function, exercise.inputs(np.random.default_rng(0)))
    if verdict.status != "passed" or not exercise.result:
        return verdict
    try:
        with quietly():
            result = exercise.result(function)
    except Exception as error:
        result = f"On the real data, though, it stopped with {error!r}."
    return Verdict("passed", f"{verdict.message}\n{result}")


def grade_on(exercise: Exercise, function: Function, inputs: Inputs) -> Verdict:
    if not callable(function):
        return Verdict(
            "failed", "Give `check` the function itself, without calling it."
        )
    with quietly():
        trials = [try_on(exercise, function, arguments) for arguments in inputs]
        # The name tells the reader's verdict from the folded solution's, below it.
        return sum_up(exercise, trials, getattr(function, "__name__", "your function"))


@contextmanager
def quietly() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def sum_up(exercise: Exercise, trials: list[Trial], who: str) -> Verdict:
    if all(isinstance(trial.actual, NotImplementedError) for trial in trials):
        advice = "Replace `raise NotImplementedError` with your code."
        return Verdict("unstarted", f"Not started yet. {advice}")
    failures = [trial for trial in trials if trial.fault]
    if not failures:
        return Verdict("passed", f"Correct: {who} passed all {len(trials)} inputs.")
    raised = {type(t.actual) for t in trials if isinstance(t.actual, BaseException)}
    diagnosis = _diagnose(exercise, trials)
    report = _report(exercise, failures[0], diagnosis)
    return Verdict("failed", report, tuple(raised), diagnosis)


def find(name: str) -> Exercise | None:
    """Look up an exercise by its id, such as "svd.best_rank"."""
    for chapter in book.owners(name):
        if exercise := exercises_of(chapter).get(str(name)):
            return exercise
    return None


def exercises_of(chapter: str) -> dict[str, Exercise]:
    """Return a chapter's checks by id. A key with a dot in it is a whole id."""
    return {
        key if "." in key else f"{chapter}.{key}": exercise
        for key, exercise in book.module(chapter, "exercises").EXERCISES.items()
    }


def _call(function: Function, arguments: tuple[Any, ...]) -> Any:
    """Return the result or the exception. A function may overwrite its own copies."""
    try:
        return function(*copy.deepcopy(arguments))
    except (Exception, SystemExit) as error:
        return error


def try_on(exercise: Exercise, function: Function, arguments: tuple[Any, ...]) -> Trial:
    actual = _call(function, arguments)
    if isinstance(actual, BaseException):
        expected = exercise.answer(*copy.deepcopy(arguments))
        return Trial(arguments, expected, actual, describe_error(actual, function))
    return compare(exercise, arguments, actual, lambda: peak_bytes(function, arguments))


def compare(
    exercise: Exercise,
    arguments: tuple[Any, ...],
    actual: Any,
    peak: Callable[[], float],
) -> Trial:
    """Judge a returned value. `peak` is asked only where memory is rationed."""
    expected = exercise.answer(*copy.deepcopy(arguments))
    fault = fault_of_form(actual, expected)
    fault = fault or _judge(exercise, actual, expected, arguments)
    if not fault and (allowed := exercise.memory(*arguments)):
        fault = _fault_of_memory(peak(), allowed)
    return Trial(arguments, expected, actual, fault)


def peak_bytes(function: Function, arguments: tuple[Any, ...]) -> float:
    """Measured on a second call, so that what the first one imported is not counted."""
    arguments = copy.deepcopy(arguments)
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    tracemalloc.reset_peak()
    before = tracemalloc.get_traced_memory()[0]
    try:
        _call(lambda: function(*arguments), ())
        return tracemalloc.get_traced_memory()[1] - before
    finally:
        if not was_tracing:
            tracemalloc.stop()


def _fault_of_memory(peak: float, allowed: float) -> str | None:
    if peak <= allowed:
        return None
    return (
        f"The values are right, but it held {peak / 1e6:.2g} MB at once, where "
        f"{allowed / 1e6:.2g} MB is enough. It builds what the task rules out."
    )


def _judge(
    exercise: Exercise, actual: Any, expected: Any, arguments: tuple[Any, ...]
) -> str | None:
    actual = _as_arrays(actual, expected)
    # A wild result, NaN say, can make the comparison itself raise: it is then wrong.
    if exercise.verify is None:
        agreed = _call(exercise.same, (actual, expected))
        if agreed and not isinstance(agreed, BaseException):
            return None
    elif not _has_nan(actual):
        fault = _call(exercise.verify, (actual, *arguments))
        if not isinstance(fault, BaseException):
            return fault and f"{fault} (More than one answer is right.)"
    return fault_of_value(actual, expected)


def _as_arrays(actual: Any, like: Any) -> Any:
    """Spare the comparisons from lists and fractions."""
    if isinstance(like, tuple):
        return tuple(map(_as_arrays, actual, like))
    if isinstance(like, str):
        return actual
    array = np.real_if_close(actual)
    return array.astype(float) if array.dtype == object else array


def _has_nan(result: Any) -> bool:
    if isinstance(result, tuple):
        return any(map(_has_nan, result))
    return not isinstance(result, str) and bool(np.isnan(result).any())


def describe_error(error: BaseException, function: Function) -> str:
    """Name an exception and the reader's own line that raised it."""
    source = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == source]
    what = f"{type(error).__name__}: {str(error)[:400]}".rstrip(": ")
    if not own:
        return f"It could not be called with these arguments. {what}"
    line = f", `{own[-1].line}`," if own[-1].line else ""
    return f"Line {own[-1].lineno}{line} raised {what}"


def _behaves_like(wrong: Function, exercise: Exercise, trials: list[Trial]) -> bool:
    """Whether the reader's function does what `wrong` does, on every input."""
    shared_a_wrong_value = False
    for trial in trials:
        theirs, ours = trial.actual, _call(wrong, trial.arguments)
        if isinstance(theirs, BaseException) or isinstance(ours, BaseException):
            if type(theirs) is not type(ours):
                return False
            continue
        if fault_of_form(theirs, ours):
            return False
        pair = (_as_arrays(theirs, ours), ours)
        agreed = close(*pair) or _call(exercise.same, pair)
        if not agreed or isinstance(agreed, BaseException):
            return False
        shared_a_wrong_value |= trial.fault is not None
    # Two functions that merely raise the same error may have little else in common.
    return shared_a_wrong_value


def _diagnose(exercise: Exercise, trials: list[Trial]) -> str:
    known = ({UNMENDED: exercise.bug} if exercise.bug else {}) | dict(exercise.mistakes)
    alike = (why for why, f in known.items() if _behaves_like(f, exercise, trials))
    return next(alike, "")


def _report(exercise: Exercise, failure: Trial, diagnosis: str) -> str:
    opening = UNMENDED if diagnosis == UNMENDED else "Not yet."
    names = inspect.signature(exercise.answer).parameters
    lines = [f"{opening} On this input:"]
    lines += [show(f"{name} =", value) for name, value in zip(names, failure.arguments)]
    lines += ["the result is:", show("expected:", failure.expected)]
    if not isinstance(failure.actual, BaseException):
        lines.append(show("yours:   ", failure.actual))
    sentences = [str(failure.fault), *{diagnosis} - {"", UNMENDED}]
    return "\n".join(lines + [textwrap.fill(text, 80) for text in sentences])
