"""Every check, tried with right answers and wrong ones."""

import ast
import functools
import importlib

import numpy as np
import pytest

from matrixbook.course import ROOT
from matrixbook.exercises import grade
from matrixbook.exercises.checker import exercises_of, find
from matrixbook.notebooks import chapters, checked_ids, module_name, read, tagged, tags


def by_id(path, tag):
    cells = [cell for cell in tagged(read(path), tag) if cell.cell_type == "code"]
    return {name: cell.source for cell in cells for name in checked_ids(cell.source)}


STUBS = {k: v for path in chapters() for k, v in by_id(path, "exercise").items()}
CHAPTER = {k: module_name(p) for p in chapters() for k in by_id(p, "exercise")}
SOLUTIONS = {k: v for path in chapters() for k, v in by_id(path, "solution").items()}
MISTAKES = [
    (name, i) for name in STUBS if find(name) for i in range(len(find(name).mistakes))
]

each_exercise = pytest.mark.parametrize(
    "name", STUBS, ids=lambda name: f"{CHAPTER[name]}-{name}"
)
each_chapter = pytest.mark.parametrize("path", chapters(), ids=module_name)


def run(source):
    """Run a cell with only `np` and `check`, as the page does; return its function."""
    checked = []
    exec(source, {"np": np, "check": lambda name, function: checked.append(function)})
    (function,) = checked
    return function


def names_bound(source):
    names = set()
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            targets = (n for target in node.targets for n in ast.walk(target))
            names |= {n.id for n in targets if isinstance(n, ast.Name)}
    return names


@each_exercise
def test_accepts_the_printed_solution(name):
    verdict = grade(name, run(SOLUTIONS[name]))
    assert verdict.status == "passed", verdict.message


@each_exercise
def test_accepts_a_differently_written_answer(name):
    chapter, key = CHAPTER[name], name.partition(".")[2]
    answer = getattr(importlib.import_module(f"tests.book.{chapter}.answers"), key)
    verdict = grade(name, answer)
    assert verdict.status == "passed", verdict.message


@each_exercise
def test_rejects_the_stub(name):
    verdict = grade(name, run(STUBS[name]))
    if find(name).bug:
        assert verdict.message.startswith("The bug is still there")
    else:
        assert verdict.status == "unstarted"


@each_exercise
def test_rejects_a_constant(name):
    exercise = find(name)
    inputs = list(exercise.inputs(np.random.default_rng(0)))
    assert len(inputs) >= 3
    for arguments in inputs[:3]:
        constant = exercise.answer(*arguments)
        assert grade(name, lambda *_, c=constant: c).status == "failed"


@each_exercise
@pytest.mark.parametrize("junk", [None, np.nan, np.inf, "text", np.ones((1, 9, 1))])
def test_rejects_junk_without_raising(name, junk):
    def fill(like):
        if isinstance(like, tuple):
            return tuple(map(fill, like))
        return np.full(np.shape(like), junk) if isinstance(junk, float) else junk

    answer = find(name).answer
    assert grade(name, lambda *given: fill(answer(*given))).status == "failed"


@pytest.mark.parametrize(("name", "index"), MISTAKES)
def test_diagnoses_each_mistake(name, index):
    diagnosis, wrong = list(find(name).mistakes.items())[index]
    verdict = grade(name, wrong)
    assert verdict.status == "failed"
    assert "".join(diagnosis.split()) in "".join(verdict.message.split())


@each_exercise
def test_knows_a_usual_mistake(name):
    assert find(name).mistakes


def test_every_released_id_is_still_set_and_none_twice():
    released = (ROOT / "tests/released/exercise-ids.txt").read_text().split()
    assert set(released) <= set(STUBS)
    assert len(STUBS) == sum(len(by_id(path, "exercise")) for path in chapters())


@each_chapter
def test_chapter_sets_every_check_of_its_module(path):
    checks = exercises_of(module_name(path))
    ids = list(checks)
    assert list(by_id(path, "exercise")) == list(by_id(path, "solution")) == ids
    assert len(ids) >= 6
    assert any(exercise.bug for exercise in checks.values())


@each_chapter
def test_exercises_are_numbered_and_come_with_their_help(path):
    cells = read(path).cells
    starts = [i for i, c in enumerate(cells) if c.source.startswith("### Exercise")]
    pencil = 0
    for count, start in enumerate(starts, start=1):
        task, *rest = cells[start : start + 4]
        assert task.source.startswith(f"### Exercise {int(path.name[:2])}.{count}: ")
        if "exercise" in tags(rest[0]):
            assert "<summary>Hint</summary>" in task.source
            assert [cell.cell_type for cell in rest] == ["code", "code", "markdown"]
            answer, summary = rest[2], "Why it works"
        else:
            pencil += 1
            answer, summary = rest[0], "Worked answer"
        assert "solution" in tags(answer)
        assert answer.source.startswith(f"<details>\n<summary>{summary}</summary>")
        assert answer.source.endswith("</details>")
    assert pencil >= 2


@each_chapter
def test_no_cell_replaces_the_readers_function(path):
    stubs = by_id(path, "exercise").values()
    code = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    bound = functools.cache(names_bound)
    for stub in stubs:
        for other in code:
            assert other == stub or not bound(stub) & bound(other), other
