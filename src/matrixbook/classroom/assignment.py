"""An assignment file: the book's problems and the instructor's own, with points."""

import ast
import difflib
import hmac
import json
import math
import os
import re
import runpy
import secrets
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from matrixbook.book import owners
from matrixbook.commands import Refusal
from matrixbook.exercises.checker import find
from matrixbook.exercises.drills.kit.problem import Kind, Problem, kinds
from matrixbook.exercises.exercise import Exercise
from matrixbook.exercises.questions import questions
from matrixbook.exercises.questions.as_drill import as_drill
from matrixbook.notebooks import book_exercises, without_check


@dataclass(frozen=True)
class Task:
    """A coding exercise. One of the book's has the id of its cell there."""

    id: str
    points: float
    title: str
    text: str
    stub: str
    function: str
    solution: str = ""
    cell_id: str = ""
    own: Exercise | None = None

    @property
    def exercise(self) -> Exercise:
        return self.own or _book_exercise(self.id)


@dataclass(frozen=True)
class Drill:
    """`id` is the kind's name, with "#2" added where it is set a second time."""

    id: str
    points: float
    title: str
    kind: Kind


@dataclass(frozen=True)
class Assignment:
    path: Path
    title: str
    instructions: str
    problems: list[Task | Drill]

    @property
    def secret_path(self) -> Path:
        return self.path.with_suffix(".secret")

    def make_secret(self) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with open(os.open(self.secret_path, flags, 0o600), "w") as file:
            file.write(secrets.token_hex(32) + "\n")

    def problem(self, drill: Drill, student_id: str) -> Problem:
        """This student's numbers, which no change to the rest of the class alters."""
        path = self.secret_path
        secret = path.read_bytes().strip() if path.exists() else b""
        if len(secret) < 16:
            raise Refusal(
                f"{path} is missing, or shorter than 16 characters. The drills' "
                "numbers come from it: put back the one that `assign` wrote."
            )
        message = json.dumps([student_id.casefold(), drill.id]).encode()
        seed = int.from_bytes(hmac.digest(secret, message, "sha256"))
        return drill.kind.problem(seed)


@cache
def _book_exercise(name: str) -> Exercise:
    if exercise := find(name):
        return exercise
    raise Refusal(f"the book sets {name}, but has no check for it.")


@cache
def book_tasks() -> dict[str, Task]:
    """The book's exercises in its order, each worth a point."""
    tasks: dict[str, Task] = {}
    for name, (_, each) in book_exercises().items():
        # A link into the book leads nowhere from a student's folder.
        text = re.sub(r"\[([^]]*)\]\((#|[^):]*\.(ipynb|md))[^)]*\)", r"\1", each.text)
        stub, function = without_check(each.stub)
        solution, its_name = without_check(each.solution)
        solution = solution.replace(its_name, function).removeprefix("# Solution")
        tasks[name] = Task(
            name, 1, each.title, text, stub, function, solution.strip(), each.cell_id
        )
    return tasks


def read_assignment(path: Path) -> Assignment:
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        _require(table, title=str, instructions=str, own=list, problem=list)
        own: dict[str, Exercise | Kind] = {}
        for name in table.get("own", []):
            own |= _read_own(path.parent / str(name))
        problems: list[Task | Drill] = []
        for number, entry in enumerate(table.get("problem", []), start=1):
            try:
                problems.append(_problem(entry, own, problems))
            except (ValueError, SyntaxError) as error:
                raise ValueError(f"problem {number}: {error}") from None
        if not problems:
            raise ValueError("it has no [[problem]]")
    except ValueError as error:
        raise Refusal(f"{path}: {error}.") from None
    title, instructions = table.get("title", path.stem), table.get("instructions", "")
    return Assignment(path, title, instructions, problems)


def _require(table: Any, **types: Any) -> None:
    if not isinstance(table, dict):
        raise ValueError("begin each problem with a line [[problem]]")
    for key, value in table.items():
        if key not in types:
            raise ValueError(f"{key!r} is none of {', '.join(types)}")
        if not isinstance(value, types[key]) or isinstance(value, bool):
            wanted = {str: "text in quotes", list: "a list"}.get(types[key], "a number")
            raise ValueError(f"{key} must be {wanted}, not {value!r}")


def _read_own(path: Path) -> dict[str, Exercise | Kind]:
    try:
        names = runpy.run_path(str(path), run_name=path.stem)
    except Exception as error:
        raise ValueError(f"{path} raised {type(error).__name__}: {error}") from None
    exercises = {f"{path.stem}.{k}": v for k, v in names.get("EXERCISES", {}).items()}
    return exercises | {v.name: v for v in names.values() if isinstance(v, Kind)}


def _problem(
    entry: Any, own: dict[str, Exercise | Kind], earlier: list[Task | Drill]
) -> Task | Drill:
    sorts = ("exercise", "drill", "question")
    texts = dict.fromkeys((*sorts, "title", "task", "stub"), str)
    _require(entry, points=int | float, **texts)
    named = [entry[key] for key in sorts if key in entry]
    if len(named) != 1:
        raise ValueError("give it either an `exercise`, a `drill` or a `question`")
    points, name = entry.get("points", 1), named[0]
    if not 0 <= points < math.inf:
        raise ValueError(f"points must be 0 or more, not {points}")
    mine = own.get(name)
    if "drill" in entry:
        _require(entry, drill=str, points=int | float, title=str)
        found = (kinds(chapter).get(name) for chapter in owners(name))
        kind = mine if isinstance(mine, Kind) else next(filter(None, found), None)
        if not kind:
            raise _unknown(
                "drill", name, [*own, *(k for c in owners() for k in kinds(c))]
            )
        count = 1 + sum(p.id.partition("#")[0] == name for p in earlier)
        column = name if count == 1 else f"{name}#{count}"
        return Drill(column, points, entry.get("title", kind.title), kind)
    if any(problem.id == name for problem in earlier):
        raise ValueError(f"{name} is set twice")
    if "question" in entry:
        _require(entry, question=str, points=int | float, title=str)
        every = {k: q for chapter in owners() for k, q in questions(chapter).items()}
        if name not in every:
            raise _unknown("question", name, list(every))
        kind = as_drill(every[name])
        return Drill(name, points, entry.get("title", kind.title), kind)
    if isinstance(mine, Exercise):
        function, stub = name.rpartition(".")[2], entry.get("stub", "").strip()
        defined = [
            n.name for n in ast.parse(stub).body if isinstance(n, ast.FunctionDef)
        ]
        if "task" not in entry or function not in defined:
            raise ValueError(
                f"{name} needs a `task`, and a `stub` that defines {function}"
            )
        title = entry.get("title", function)
        return Task(
            name, points, title, entry["task"].strip(), stub, function, own=mine
        )
    if not (task := book_tasks().get(name)):
        raise _unknown("exercise", name, [*own, *book_tasks()])
    _require(entry, exercise=str, points=int | float, title=str, task=str)
    title, text = entry.get("title", task.title), entry.get("task", task.text)
    return replace(task, points=points, title=title, text=text)


def _unknown(what: str, name: str, known: list[str]) -> ValueError:
    near = difflib.get_close_matches(name, set(known) - {name}, 3)
    advice = f". The nearest: {', '.join(near)}" if near else ""
    return ValueError(f"no {what} is called {name!r}{advice}")
