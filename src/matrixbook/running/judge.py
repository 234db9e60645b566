"""Run an answer in another process, and reach the verdict in this one."""

import builtins
import json
import os
import pickle
import subprocess
import sys
from dataclasses import astuple, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from matrixbook.classroom.assignment import Task
from matrixbook.commands import Refusal
from matrixbook.exercises.checker import Trial, Verdict, compare, quietly, sum_up
from matrixbook.running import worker
from matrixbook.running.plain_data import decode
from matrixbook.running.program import Program, Statement

THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
ERRORS = {
    name: kind
    for name, kind in (vars(builtins) | vars(np.linalg)).items()
    if isinstance(kind, type) and issubclass(kind, Exception)
}
NO_RESULT = "Python ended before it gave a result that could be read."


@dataclass(frozen=True)
class Limits:
    seconds: float = 20
    megabytes: int = 2000


def inputs_for(task: Task, seed: int) -> list[tuple[Any, ...]]:
    """The inputs that `check` showed the student, then some that nobody has seen."""
    try:
        with quietly():
            every = [
                *task.exercise.inputs(np.random.default_rng(0)),
                *task.exercise.inputs(np.random.default_rng([seed, 1])),
            ]
            if unseen := task.exercise.unseen:
                rng = np.random.default_rng([seed, 2])
                every += [unseen(rng) for _ in range(12)]
            inputs = list({pickle.dumps(each): each for each in every}.values())
            for arguments in pickle.loads(pickle.dumps(inputs)):
                task.exercise.answer(*arguments)
    except Exception as error:
        raise Refusal(
            f"the check of {task.id} raised {type(error).__name__}: {error}. Its "
            "inputs must be tuples of numbers, arrays, lists and text that its "
            "answer accepts."
        ) from None
    if not inputs:
        raise Refusal(f"the check of {task.id} has no inputs.")
    return inputs


def run(task: Task, program: Program, inputs: list[Any], limits: Limits) -> list[Any]:
    """Return the replies: the needed code's, and perhaps then the whole code's."""

    def attempt(statements: list[Statement]) -> Any:
        request = {
            "statements": [astuple(statement) for statement in statements],
            "function": program.function,
            "inputs": [(each, bool(task.exercise.memory(*each))) for each in inputs],
            **vars(limits),
        }
        return _ask(pickle.dumps(request), limits.seconds)

    reply = attempt(program.needed)
    lacks = not isinstance(reply, str) and any(
        sign in reply for sign in (b"NameError", b"AttributeError", b'"results": null')
    )
    if lacks and program.whole != program.needed:
        return [reply, attempt(program.whole)]
    return [reply]


def _ask(request: bytes, seconds: float) -> bytes | str:
    """What the worker wrote, or why there is nothing."""
    settings = dict.fromkeys(THREADS, "1") | {"MPLBACKEND": "Agg"}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, reply = Path(scratch, "work"), Path(scratch, "reply.json")
        folder.mkdir()
        try:
            subprocess.run(
                [sys.executable, "-m", worker.__name__, str(reply)],
                input=request,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=os.environ | settings,
                timeout=seconds,
            )
            if reply.is_file() and reply.stat().st_size <= worker.LARGEST_FILE:
                return reply.read_bytes()
        except subprocess.TimeoutExpired:
            return (
                f"Stopped after {seconds:g} seconds. Look for a loop that never ends."
            )
        except PermissionError:
            pass
    return NO_RESULT


def verdict(task: Task, inputs: list[Any], replies: list[Any]) -> Verdict:
    first, *rest = (_verdict(task, inputs, reply) for reply in replies)
    return next((each for each in rest if each.status == "passed"), first)


def _verdict(task: Task, inputs: list[Any], reply: bytes | str) -> Verdict:
    if isinstance(reply, str):
        return Verdict("failed", reply)
    try:
        told = json.loads(reply)
        if told["copied"]:
            return Verdict(
                "failed", "It uses the book's own answers, so earns nothing."
            )
        if told["results"] is None:
            found = Verdict("failed", f"Your code does not define {task.function}.")
        else:
            with quietly():
                pairs = zip(inputs, told["results"], strict=True)
                trials = [_trial(task, *pair) for pair in pairs]
                found = sum_up(task.exercise, trials, "your function")
        errors = told["errors"] if found.status == "failed" else []
        return Verdict(found.status, "\n".join([found.message, *errors])[:10_000])
    except Exception:  # The answer could have written anything there.
        return Verdict("failed", NO_RESULT)


def _trial(task: Task, arguments: tuple[Any, ...], result: dict[str, Any]) -> Trial:
    if "raised" not in result:
        value = decode(result["value"])
        return compare(task.exercise, arguments, value, lambda: float(result["peak"]))
    kind: Any = ERRORS.get(result["raised"], Exception)
    error = Exception() if issubclass(kind, BaseExceptionGroup) else kind.__new__(kind)
    expected = compare(task.exercise, arguments, None, float).expected
    return Trial(
        arguments, expected, error, str(result["text"]) or "It raised an error."
    )
