"""An assignment as an nbgrader source notebook, and what its hidden tests call."""

import ast
import json
import secrets
from pathlib import Path
from textwrap import indent
from typing import Any

import numpy as np

from matrixbook.classroom import handout
from matrixbook.classroom.assignment import Assignment, Drill, Task, read_assignment
from matrixbook.exercises.checker import quietly, sum_up, try_on
from matrixbook.exercises.drills.kit.ask import Part
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.notebook import as_texts
from matrixbook.running.judge import inputs_for

# nbgrader releases one notebook to everyone. No student's id is empty.
EVERYONE = ""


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
        body = f"from {__name__} import answer\n\nreturn answer({where}){call}"
    lines = task.stub.split("\n")
    head = [f"def {node.name}({ast.unparse(node.args)}):"]
    if ast.get_docstring(node):
        head.append(f"    {ast.get_source_segment(task.stub, node.body[0])}")
    region = indent(_region("SOLUTION", body), "    ")
    return "\n".join(
        [*lines[: node.lineno - 1], *head, region, *lines[node.end_lineno :]]
    )


def source_notebook(assignment: Assignment) -> str:
    cells = [
        handout.markdown(f"# {assignment.title}", assignment.instructions),
        handout.code(handout.SETUP, **_marked("setup")),
    ]
    for number, item in enumerate(assignment.problems, start=1):
        where = f"{str(assignment.path.resolve())!r}, {item.id!r}"
        if isinstance(item, Task):
            text = [item.text, handout.fenced(item.stub) if item.exercise.bug else ""]
            source, shown = _solved(item, where), handout.check_line(item)
            given = item.function
        else:
            problem = assignment.problem(item, EVERYONE)
            text = [handout.question(problem), "Then delete the line with `raise`."]
            shown, given = "", f'answers["{item.id}"]'
            right = f"{given} = {json.dumps([typed(part) for part in problem.parts])}"
            source = f"{handout.blanks(item, problem)}\n{_region('SOLUTION', right)}"
        hidden = f"from {__name__} import require\n\nrequire({where}, {given})"
        test = f"{shown or '# This is marked after you hand in.'}\n"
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


def _find(path: str, name: str) -> tuple[Assignment, Any]:
    assignment = read_assignment(Path(path))
    return assignment, {item.id: item for item in assignment.problems}[name]


def answer(path: str, name: str) -> Any:
    return _find(path, name)[1].exercise.answer


def require(path: str, name: str, given: Any) -> None:
    """Raise AssertionError, with the diagnosis, unless `given` is right."""
    assignment, item = _find(path, name)
    if isinstance(item, Drill):
        problem = assignment.problem(item, EVERYONE)
        texts = as_texts(given, len(problem.parts))
        assert texts, f"This problem needs {len(problem.parts)} answers."
        marks = mark(problem, texts)
        said = [marks.message, *(part.message for part in marks.parts)]
        assert marks.status == "passed", " ".join(said)
        return
    inputs = inputs_for(item, secrets.randbits(48))
    with quietly():
        trials = [try_on(item.exercise, given, arguments) for arguments in inputs]
        verdict = sum_up(item.exercise, trials, item.function)
    assert verdict.status == "passed", verdict.message
