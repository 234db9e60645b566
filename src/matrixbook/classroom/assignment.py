"""An assignment file: the book's problems and the instructor's own, with points."""

import ast
import difflib
import math
import os
import re
import runpy
import secrets
import tomllib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from matrixbook.book import owners
from matrixbook.classroom import numbers
from matrixbook.classroom.text import write_new
from matrixbook.commands import Refusal
from matrixbook.exercises.checker import find
from matrixbook.exercises.drills.kit.problem import Kind, Problem, kinds
from matrixbook.exercises.exercise import Exercise
from matrixbook.exercises.questions import questions
from matrixbook.exercises.questions.as_drill import as_drill
from matrixbook.notebooks import book_exercises, unlinked, without_check

COLUMNS = ("id", "name", "total", "files", "notes")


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
    room: float = 8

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
    variant: str = ""
    room: float | None = None


@dataclass(frozen=True)
class ByHand:
    """A question that the instructor marks. `room` is for working on paper, in cm."""

    id: str
    points: float
    title: str
    text: str
    answer: str
    room: float = 8


Item = Task | Drill | ByHand


@dataclass(frozen=True)
class Assignment:
    """One that is not `is_set` has no file: it is whatever was found in the work."""

    path: Path
    title: str
    instructions: str
    problems: list[Item]
    site: str = ""
    own: tuple[str, ...] = ()
    is_set: bool = True

    @property
    def points(self) -> float:
        return round(sum(problem.points for problem in self.problems), 6)

    @property
    def secret_path(self) -> Path:
        return self.path.with_suffix(".secret")

    def seed(self, given: int | None = None) -> int:
        """The seed of the exercises' inputs. The first is saved, for marking again."""
        path = self.path.with_suffix(".seed")
        if not path.exists():
            write_new({path: f"{secrets.randbits(48) if given is None else given}\n"})
        if given is not None:
            return given
        if not (text := path.read_text("utf-8-sig", "replace").strip()).isdecimal():
            raise Refusal(f"{path} should hold one number. Delete it, for new inputs.")
        return int(text)

    def make_secret(self) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with open(os.open(self.secret_path, flags, 0o600), "w") as file:
            file.write(numbers.new_secret())

    @cached_property
    def secret(self) -> bytes:
        path = self.secret_path
        secret = path.read_bytes().strip() if path.exists() else b""
        if len(secret) < 16:
            raise Refusal(
                f"{path} is missing, or shorter than 16 characters. The drills' "
                "numbers come from it: put back the one that `assign` wrote."
            )
        return secret

    def problem(self, drill: Drill, student_id: str) -> Problem:
        """This student's numbers, which no change to the rest of the class alters."""
        if (key := (drill.id, student_id)) not in self._drawn:
            try:
                self._drawn[key] = numbers.problem(
                    self.secret, drill.kind, *key, drill.variant
                )
            except ValueError as error:
                raise Refusal(f"{self.secret_path}: {error}.") from None
        return self._drawn[key]

    @cached_property
    def _drawn(self) -> dict[tuple[str, str], Problem]:
        return {}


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
        text = unlinked(each.text)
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
        _require(table, title=str, instructions=str, site=str, own=list, problem=list)
        own: dict[str, Exercise | Kind] = {}
        for name in table.get("own", []):
            own |= _read_own(path.parent / str(name))
        problems: list[Item] = []
        for number, entry in enumerate(table.get("problem", []), start=1):
            try:
                item = _problem(entry, own, problems)
                problems.append(replace(item, room=entry.get("room", item.room)))
            except (ValueError, SyntaxError) as error:
                raise ValueError(f"problem {number}: {error}") from None
        if not problems:
            raise ValueError("it has no [[problem]]")
    except ValueError as error:
        raise Refusal(f"{path}: {error}.") from None
    title, instructions = table.get("title", path.stem), table.get("instructions", "")
    site, files = table.get("site", ""), tuple(map(str, table.get("own", [])))
    return Assignment(path, title, instructions, problems, site, files)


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


def _problem(entry: Any, own: dict[str, Exercise | Kind], earlier: list[Item]) -> Item:
    sorts = ("exercise", "drill", "question", "by_hand")
    shared = {"points": int | float, "room": int | float, "title": str}
    texts = dict.fromkeys((*sorts, "task", "stub", "answer", "variant"), str)
    _require(entry, **texts, **shared)
    named = [entry[key] for key in sorts if key in entry]
    if len(named) != 1:
        raise ValueError("give it one of `exercise`, `drill`, `question` and `by_hand`")
    points, name = entry.get("points", 1), named[0]
    if not 0 <= points < math.inf:
        raise ValueError(f"points must be 0 or more, not {points}")
    if not 0 <= entry.get("room", 0) <= 100:
        raise ValueError(f"room is in centimetres, from 0 to 100, not {entry['room']}")
    mine = own.get(name)
    if "drill" in entry:
        _require(entry, drill=str, variant=str, **shared)
        found = (kinds(chapter).get(name) for chapter in owners(name))
        kind = mine if isinstance(mine, Kind) else next(filter(None, found), None)
        if not kind:
            raise _unknown(
                "drill", name, [*own, *(k for c in owners() for k in kinds(c))]
            )
        count = 1 + sum(p.id.partition("#")[0] == name for p in earlier)
        column = name if count == 1 else f"{name}#{count}"
        variant = entry.get("variant", "")
        if variant not in ("", "any") and variant not in numbers.variants(kind):
            every = ", ".join(map(repr, [*numbers.variants(kind), "any"]))
            raise ValueError(f"the variant {variant!r} is none of {every}")
        return Drill(column, points, entry.get("title", kind.title), kind, variant)
    if any(problem.id == name for problem in earlier):
        raise ValueError(f"{name} is set twice")
    if "by_hand" in entry:
        _require(entry, by_hand=str, task=str, answer=str, **shared)
        if name in COLUMNS or not re.fullmatch(r"[^\W\d][\w -]*", name):
            raise ValueError(f"{name!r} cannot name a column: try a word such as proof")
        if "task" not in entry:
            raise ValueError(f"{name} needs a `task`")
        title, answer = entry.get("title", name), entry.get("answer", "")
        return ByHand(name, points, title, entry["task"].strip(), answer.strip())
    if "question" in entry:
        _require(entry, question=str, **shared)
        asked = {k: q for chapter in owners() for k, q in questions(chapter).items()}
        if name not in asked:
            raise _unknown("question", name, list(asked))
        kind = as_drill(asked[name])
        return Drill(name, points, entry.get("title", kind.title), kind, room=1)
    if isinstance(mine, Exercise):
        _require(entry, exercise=str, task=str, stub=str, **shared)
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
    _require(entry, exercise=str, task=str, **shared)
    title, text = entry.get("title", task.title), entry.get("task", task.text)
    return replace(task, points=points, title=title, text=text)


def _unknown(what: str, name: str, known: list[str]) -> ValueError:
    near = difflib.get_close_matches(name, set(known) - {name}, 3)
    advice = f". The nearest: {', '.join(near)}" if near else ""
    return ValueError(f"no {what} is called {name!r}{advice}")
