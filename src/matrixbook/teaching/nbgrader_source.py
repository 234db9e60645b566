"""What the hidden tests of an nbgrader notebook call, in the student's own kernel."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any

from matrixbook.classroom.assignment import Assignment, Drill, Task, read_assignment
from matrixbook.classroom.nbgrader import EVERYONE
from matrixbook.exercises import Verdict, checker
from matrixbook.exercises.drills.kit.credit import right_parts
from matrixbook.exercises.drills.kit.marking import NOT_READ, mark
from matrixbook.exercises.drills.kit.notebook import as_texts
from matrixbook.running.judge import inputs_for

_checked: dict[str, Verdict] = {}


@cache
def _read(path: str) -> tuple[Assignment, dict[str, Any]]:
    assignment = read_assignment(Path(path))
    return assignment, {item.id: item for item in assignment.problems}


def _grade(task: Task, function: Any) -> Verdict:
    inputs = inputs_for(task.id, task.exercise, secrets.randbits(48))
    return checker.grade_on(task.exercise, function, inputs)


def answer(path: str, name: str) -> Any:
    return _read(path)[1][name].exercise.answer


def watch(path: str) -> None:
    """From now on, judge each function as it is given to `check`."""

    def hear(name: str, function: Any) -> None:
        if isinstance(task := _read(path)[1].get(name), Task):
            _checked[name] = Verdict("failed", "The check was interrupted.")
            _checked[name] = _grade(task, function)
        print(checker.grade(name, function).message)

    _checked.clear()
    checker.listeners[:] = [hear]


def require(path: str, name: str, given: Any) -> float | None:
    """Raise AssertionError, with the diagnosis, unless the answer is right.

    `given` is a drill's answer, or the function that counts if none was checked.
    A drill that is partly right returns its points, which nbgrader reads from the cell.
    """
    assignment, items = _read(path)
    if isinstance(item := items[name], Drill):
        problem = assignment.problem(item, EVERYONE)
        texts = as_texts(given, len(problem.parts))
        assert texts, f"This problem needs {len(problem.parts)} answers."
        marks = mark(problem, texts)
        opening = NOT_READ if marks.status == "unreadable" else marks.message
        said = [opening, *(part.message for part in marks.parts)]
        right = right_parts(problem, texts)
        assert any(right), " ".join(said)
        if not all(right):
            print(*said)
            return round(item.points * sum(right) / len(right), 2)
    else:
        verdict = _checked.get(name) or _grade(item, given)
        assert verdict.status == "passed", verdict.message
    return None
