"""Choose the statements of a submission that one answer needs, and its chapter's."""

import ast
import re
from dataclasses import dataclass
from functools import cache

from matrixbook.classroom.assignment import Task
from matrixbook.classroom.submission import CHECKED, parse
from matrixbook.running.lesson import Lesson
from matrixbook.running.names import names_in

_lesson = cache(Lesson.read)


@dataclass(frozen=True)
class Statement:
    """`place` names the cell, and `code` is padded to keep its lines' numbers."""

    place: str
    cell: str
    code: str


@dataclass(frozen=True)
class Program:
    """`whole` is for code whose needs cannot be seen without running it."""

    function: str
    needed: list[Statement]
    whole: list[Statement]


def program(task: Task, cells: list[str]) -> Program | None:
    """None if the cells hold no answer to the task."""
    function = _function(task, cells)
    name = re.escape(function)
    defines = re.compile(rf"(?m)^(def +{name}\b|{name} *= *lambda\b)")
    places = [
        i
        for i, cell in enumerate(cells)
        if defines.search(cell) or (task.id, function) in CHECKED.findall(cell)
    ]
    # An untouched starting cell does not undo the work above it.
    places = [i for i in places if not _untouched(task, cells[i])] or places
    if not places:
        return None
    last = places[-1]
    statements = [s for i in range(last + 1) for s in _split(i, cells[i])]
    # Cells are often run out of order: a later one counts for the names that it adds.
    bound = {name for s in statements for name in names_in(s.code).binds}
    for i in range(last + 1, len(cells)):
        for statement in _split(i, cells[i]):
            names = names_in(statement.code)
            if names.binds and not (names.binds | names.changes) & bound:
                statements.append(statement)

    blank = {"cell_type": "code", "metadata": {}, "source": ""}
    codes = {i: statement.code for i, statement in enumerate(statements)}
    lesson = Lesson({"cells": [blank] * len(codes)}, edited=codes)
    chosen = {step.index for step in lesson.needed_by(function)}
    needed = [
        s
        for i, s in enumerate(statements)
        if i in chosen
        or "*" in lesson.steps[i].writes
        or (defines.search(s.code) or len(cells) == 1)
        and parse(s.code) is None
    ]
    before = []
    if task.chapter:
        readable = "\n".join(s.code for s in needed if parse(s.code))
        steps = _lesson(task.chapter).needed_by(readable)
        before = [
            Statement(f"the chapter's cell {s.index + 1}", s.source, s.source)
            for s in steps
        ]
    return Program(function, before + needed, before + statements)


def _untouched(task: Task, cell: str) -> bool:
    return cell.partition("\ncheck(")[0].strip() == task.stub


def _function(task: Task, cells: list[str]) -> str:
    """The task's own name, unless the student has checked only another."""
    names = [
        function
        for cell in cells
        if not _untouched(task, cell)
        for name, function in CHECKED.findall(cell)
        if name == task.id and function not in ("", "lambda")
        if not function.endswith("_solution")
    ]
    return names[-1] if names and task.function not in names else task.function


def _split(index: int, cell: str) -> list[Statement]:
    """A statement at a time, so that a slow experiment beside an answer is not run."""
    place = f"code cell {index + 1}"
    if (body := parse(cell)) is None:
        return [Statement(place, cell, cell)]
    lines, statements = cell.split("\n"), []
    for node in body:
        first = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
        text = ast.get_source_segment(cell, node) or ""
        code = "\n" * (first - 1) + "\n".join(
            [*lines[first - 1 : node.lineno - 1], text]
        )
        statements.append(Statement(place, cell, code))
    return statements
