"""A student's notebook, and the key."""

import json
import re
from itertools import count
from typing import Any

from matrixbook.classroom.assignment import Assignment, ByHand, Drill, Item, Task
from matrixbook.classroom.class_list import ClassList, Student
from matrixbook.classroom.text import fenced, for_markdown
from matrixbook.exercises.drills.kit.notebook import spaced, worked
from matrixbook.exercises.drills.kit.problem import Problem
from matrixbook.exercises.drills.kit.worksheet import pack, set_out

Cell = dict[str, Any]
SETUP = "import numpy as np\n\nfrom matrixbook.exercises import check\n\nanswers = {}"
UNCHECKED = (
    "This one has no `check`: try it on examples of your own. "
    "Write your function in the cell below, under the name that it has."
)
RULES = (
    "**How this is marked.** The cells are run from the top, so restart the kernel and "
    "run them all before you hand in. For each exercise, the function that you last "
    "give to `check` counts. Use only NumPy and Python's own modules: SciPy, pandas, "
    "scikit-learn, matplotlib and your own files are not there."
)
YOUR_ANSWER = "*Double-click here, and write your answer.*"
LAST_HEADING = "## Before you hand in"
READ_BACK = (
    "Run the cell below to see how each answer that you typed is read. It does not "
    "know which are right. Retype any that it cannot read, or takes for something else."
)
IMPORT = "from matrixbook.exercises.drills.kit.worksheet import Worksheet"
# The problems in a notebook for the whole class, and the id that was typed into it.
PACKED = re.compile(r'(?m)^PROBLEMS = "([\w+/=]*)"$')
TYPED_ID = re.compile(
    r"(?m)^worksheet *= *Worksheet\(\s*PROBLEMS,\s*(?:student *= *)?"
    r"""(?:(["'])(.*?)\1|(\d+))"""
)
# The lines that show problems and answers. Marking runs whatever was added around them.
SHOWING = re.compile(
    rf'(?m)^(?:{IMPORT}|PROBLEMS = "[\w+/=]*"|worksheet *= *Worksheet\(PROBLEMS,.*\)'
    r'|(?:worksheet|Worksheet\("[\w+/=]*"\))\.(?:show|read_back)\(.*\)) *$'
)


def markdown(*blocks: str, **metadata: Any) -> Cell:
    source = "\n\n".join(filter(None, blocks))
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def code(source: str, **metadata: Any) -> Cell:
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}


def notebook(cells: list[Cell], **metadata: Any) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    ids = (f"cell-{n}" for n in count())
    content = {
        "cells": [c if "id" in c else {"id": next(ids), **c} for c in cells],
        "metadata": {"kernelspec": kernel, **metadata},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def in_points(points: float) -> str:
    return f"{round(points, 2):g} point{'s' * (points != 1)}"


def heading(number: int, problem: Item) -> str:
    return f"## {number}. {problem.title} ({in_points(problem.points)})"


def addressed(student: Student) -> str:
    return ", ".join(map(for_markdown, dict.fromkeys([student.name, student.id])))


def blanks(drill: Drill, problem: Problem) -> str:
    return f'answers["{drill.id}"] = {json.dumps([""] * len(problem.parts))}'


def check_line(task: Task) -> str:
    return "" if task.own else f'check("{task.id}", {task.function})'


def split(item: Item, problem: Problem) -> str:
    """How a drill's points are shared."""
    if len(problem.parts) == 1:
        return ""
    share = item.points / len(problem.parts)
    about = "" if round(share, 2) == share else "about "
    return f"Each of the {len(problem.parts)} parts earns {about}{in_points(share)}."


def _drills(assignment: Assignment, student: Student) -> dict[str, Problem]:
    drills = (item for item in assignment.problems if isinstance(item, Drill))
    return {drill.id: assignment.problem(drill, student.id) for drill in drills}


def _hidden(source: str, name: str) -> Cell:
    """JupyterLab shows its first line."""
    return code(source, jupyter={"source_hidden": True}) | {"id": name}


def _cells(
    assignment: Assignment, drills: dict[str, Problem], shared: bool
) -> list[Cell]:
    """Problem n is answered in the cell whose id is `cell-{2n + 1}`."""
    cells = []
    for number, item in enumerate(assignment.problems, start=1):
        title = heading(number, item)
        if isinstance(item, Task):
            source = f"{item.stub}\n\n\n{check_line(item)}".strip()
            cells += [
                markdown(title, item.text, UNCHECKED if item.own else ""),
                code(source),
            ]
        elif isinstance(item, ByHand):
            cells += [markdown(title, item.text), markdown(YOUR_ANSWER)]
        elif shared:
            shown = code(f'worksheet.show("{item.id}")')
            cells += [markdown(title), shown | {"id": f"question-{number}"}]
            cells.append(code(blanks(item, drills[item.id])))
        else:
            problem = drills[item.id]
            cells.append(markdown(title, set_out(problem), split(item, problem)))
            cells.append(code(blanks(item, problem)))
    return cells


def student_notebook(assignment: Assignment, student: Student) -> str:
    opening = f"# {assignment.title}", addressed(student), assignment.instructions
    drills = _drills(assignment, student)
    cells = [markdown(*opening, RULES), code(SETUP), *_cells(assignment, drills, False)]
    if drills:
        sheet = f'Worksheet("{pack({("",): drills})}")'
        source = f"# Run this cell.\n{IMPORT}\n\n{sheet}.read_back(answers)"
        cells += [markdown(LAST_HEADING, READ_BACK), _hidden(source, "read-back")]
    return notebook(cells, matrixbook={"student": student.id})


def class_notebook(assignment: Assignment, listed: ClassList) -> str:
    """One file for everyone. A student finds their own drills by typing their id."""
    # Canvas's students may not know the id that comes first, and its export has all.
    sheets = {
        s.ids if listed.platform == "canvas" else (s.id,): _drills(assignment, s)
        for s in listed.students
    }
    drills = next(iter(sheets.values()))
    cells = [
        markdown(f"# {assignment.title}", assignment.instructions, RULES),
        code(SETUP),
    ]
    if drills:
        who = (
            "**Your own numbers.** Run the folded cell. Between the quotes below it, "
            f"type your {listed.asks_for}. You are marked on your own numbers, "
            "whoever's id is there. Each right part of a drill earns an equal share."
        )
        packed = (
            f'# The problems. Run this cell.\n{IMPORT}\n\nPROBLEMS = "{pack(sheets)}"'
        )
        choose = 'worksheet = Worksheet(PROBLEMS, student="")'
        cells += [
            markdown(who) | {"id": "who"},
            _hidden(packed, "problems"),
            code(choose) | {"id": "student"},
        ]
    cells += _cells(assignment, drills, True)
    if drills:
        check = code("worksheet.read_back(answers)")
        cells += [markdown(LAST_HEADING, READ_BACK), check]
    return notebook(cells)


def key_pages(assignment: Assignment, students: list[Student]) -> list[str]:
    """Markdown: a page for the exercises, and one for each student's drills."""
    numbered = list(enumerate(assignment.problems, start=1))
    pages = [[f"# Key to {assignment.title}"]]
    for number, item in numbered:
        if isinstance(item, Task):
            own = f"The answer is that of `{item.id}`, in your own file."
            pages[0] += [
                heading(number, item),
                own if item.own else fenced(item.solution),
            ]
        elif isinstance(item, ByHand):
            pages[0] += [heading(number, item), item.text, f"**Answer.** {item.answer}"]
    for student in students:
        page = []
        for number, item in numbered:
            if isinstance(item, Drill):
                problem = assignment.problem(item, student.id)
                page += [
                    heading(number, item),
                    spaced(problem.question),
                    *worked(problem),
                    split(item, problem),
                ]
        if page:
            pages.append([f"# {addressed(student)}", *page])
    return ["\n\n".join(page) for page in pages]
