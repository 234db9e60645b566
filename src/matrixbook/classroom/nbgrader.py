"""An assignment as an nbgrader source notebook."""

import ast
import json
from textwrap import indent
from typing import Any

import numpy as np

from matrixbook.classroom import handout
from matrixbook.classroom.assignment import Assignment, ByHand, Task
from matrixbook.classroom.text import fenced
from matrixbook.exercises.drills.kit.ask import Part
from matrixbook.exercises.drills.kit.worksheet import set_out

# nbgrader releases one notebook to everyone. No student's id is empty.
EVERYONE = ""
IMPORT = "from matrixbook.teaching.nbgrader_source import"


def _marked(name: str, **roles: Any) -> dict[str, Any]:
    flags = {"grade": False, "solution": False, "locked": True, "task": False}
    return {"nbgrader": {"schema_version": 3, "grade_id": name, **flags, **roles}}


def _region(kind: str, source: str) -> str:
    return f"### BEGIN {kind}\n{source}\n### END {kind}"


def typed(part: Part) -> str:
    """The right answer, as a student would type it."""

    def write(value: Any) -> str:
        return f"[{', '.join(map(write, value))}]" if np.ndim(value) else repr(value)

    return (
        str(part.answer) if isinstance(part.answer, str | tuple) else write(part.answer)
    )


def _solved(task: Task, where: str) -> str:
    """The stub, with the function's body replaced by a region that nbgrader clears."""
    (node,) = (
        each
        for each in ast.parse(task.stub).body
        if isinstance(each, ast.FunctionDef) and each.name == task.function
    )
    call = f"({', '.join(argument.arg for argument in node.args.args)})"
    body = f"{task.solution}\n\nreturn {task.function}{call}"
    if task.own:
        body = f"{IMPORT} answer\n\nreturn answer({where}){call}"
    lines = task.stub.split("\n")
    head = [f"def {node.name}({ast.unparse(node.args)}):"]
    if ast.get_docstring(node):
        head.append(f"    {ast.get_source_segment(task.stub, node.body[0])}")
    region = indent(_region("SOLUTION", body), "    ")
    return "\n".join(
        [*lines[: node.lineno - 1], *head, region, *lines[node.end_lineno :]]
    )


def source_notebook(assignment: Assignment) -> str:
    path = repr(str(assignment.path.resolve()))
    watch = _region("HIDDEN TESTS", f"{IMPORT} watch\n\nwatch({path})")
    cells = [
        handout.markdown(f"# {assignment.title}", assignment.instructions),
        handout.code(
            f"{handout.SETUP}\n{watch}", **_marked("setup", grade=True, points=0)
        ),
    ]
    for number, item in enumerate(assignment.problems, start=1):
        where = f"{path}, {item.id!r}"
        if isinstance(item, ByHand):
            roles = {"grade": True, "solution": True, "locked": False}
            cells += [
                handout.markdown(
                    handout.heading(number, item),
                    item.text,
                    **_marked(f"task-{number}"),
                ),
                handout.markdown(
                    item.answer,
                    **_marked(f"answer-{number}", points=item.points, **roles),
                ),
            ]
            continue
        if isinstance(item, Task):
            text = [item.text, fenced(item.stub) if item.exercise.bug else ""]
            source = f"{_solved(item, where)}\n\n\n{handout.check_line(item)}".strip()
            given = f'globals().get("{item.function}")'
        else:
            problem = assignment.problem(item, EVERYONE)
            text = [set_out(problem), "Then delete the line with `raise`."]
            given = f'answers["{item.id}"]'
            right = f"{given} = {json.dumps([typed(part) for part in problem.parts])}"
            source = f"{handout.blanks(item, problem)}\n{_region('SOLUTION', right)}"
        hidden = f"{IMPORT} require\n\nrequire({where}, {given})"
        test = "# This is marked after you hand in.\n"
        cells += [
            handout.markdown(
                handout.heading(number, item), *text, **_marked(f"task-{number}")
            ),
            handout.code(
                source, **_marked(f"answer-{number}", solution=True, locked=False)
            ),
            handout.code(
                test + _region("HIDDEN TESTS", hidden),
                **_marked(f"test-{number}", grade=True, points=item.points),
            ),
        ]
    return handout.notebook(cells)
