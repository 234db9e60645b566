"""A student's notebook, and the key."""

import json
from typing import Any

from matrixbook.classroom.assignment import Assignment, Drill, Task
from matrixbook.classroom.class_list import Student
from matrixbook.classroom.text import for_markdown
from matrixbook.exercises.drills.kit.notebook import spaced, worked
from matrixbook.exercises.drills.kit.problem import Problem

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


def markdown(*blocks: str, **metadata: Any) -> Cell:
    source = "\n\n".join(filter(None, blocks))
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def code(source: str, **metadata: Any) -> Cell:
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}


def notebook(cells: list[Cell], **metadata: Any) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    content = {
        "cells": [{"id": f"cell-{i}", **cell} for i, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, **metadata},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def heading(number: int, problem: Task | Drill) -> str:
    unit = "point" if problem.points == 1 else "points"
    return f"## {number}. {problem.title} ({problem.points:g} {unit})"


def addressed(student: Student) -> str:
    return ", ".join(map(for_markdown, dict.fromkeys([student.name, student.id])))


def fenced(source: str) -> str:
    return f"```python\n{source}\n```"


def question(problem: Problem) -> str:
    parts = "\n".join(f"- {part.label}: {part.hint}" for part in problem.parts)
    how = "Work on paper. Then type between the quotes below, in this order:"
    return f"{spaced(problem.question)}\n\n{how}\n\n{parts}"


def blanks(drill: Drill, problem: Problem) -> str:
    return f'answers["{drill.id}"] = {json.dumps([""] * len(problem.parts))}'


def check_line(task: Task) -> str:
    return "" if task.own else f'check("{task.id}", {task.function})'


def student_notebook(assignment: Assignment, student: Student) -> str:
    """Problem n is answered in the cell whose id is `cell-{2n + 1}`."""
    opening = f"# {assignment.title}", addressed(student), assignment.instructions
    cells = [markdown(*opening, RULES), code(SETUP)]
    for number, item in enumerate(assignment.problems, start=1):
        if isinstance(item, Task):
            text = [item.text, UNCHECKED if item.own else ""]
            source = f"{item.stub}\n\n\n{check_line(item)}".strip()
        else:
            problem = assignment.problem(item, student.id)
            text, source = [question(problem)], blanks(item, problem)
        cells += [markdown(heading(number, item), *text), code(source)]
    return notebook(cells, matrixbook={"student": student.id})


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
    for student in students:
        page = []
        for number, item in numbered:
            if isinstance(item, Drill):
                problem = assignment.problem(item, student.id)
                page += [
                    heading(number, item),
                    spaced(problem.question),
                    *worked(problem),
                ]
        if page:
            pages.append([f"# {addressed(student)}", *page])
    return ["\n\n".join(page) for page in pages]
