"""The example of docs/teaching.md, from setting it to the gradebook."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest

from matrixbook import course
from matrixbook.book import owners
from matrixbook.classroom.assignment import book_tasks, read_assignment
from matrixbook.classroom.nbgrader import _solved, typed
from matrixbook.cli import main
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import kinds

ASSIGN = ["assign", "week3.toml", "class.csv"]
MARK = ["mark", "week3/students", "--assignment", "week3.toml", "--class", "class.csv"]
BODIES = {
    "project_on_line": "return a * (a @ b) / (a @ a)",
    "row_lengths": "return (X * X).sum(axis=1)",
}


@pytest.fixture(autouse=True)
def week(tmp_path, monkeypatch):
    shutil.copytree(course.ROOT / "docs/week3", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def work_on(source, target):
    """Get the projection and the squared length right, and forget a square root."""
    notebook = nbformat.read(source, 4)
    for before, cell in zip(notebook.cells, notebook.cells[1:]):
        for name, body in BODIES.items():
            if cell.source.startswith(f"def {name}"):
                cell.source = cell.source.replace("raise NotImplementedError()", body)
                cell.source = cell.source.replace("raise NotImplementedError", body)
        if cell.source.startswith('answers["mine.squared_length"]'):
            entries = re.findall(r"\d+", re.search(r"\$v = (.*?)\$", before.source)[1])
            square = sum(int(entry) ** 2 for entry in entries)
            cell.source = f'answers["mine.squared_length"] = ["{square}"]'
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_week_from_setting_to_gradebook():
    Path("week3.secret").write_text("the same numbers on every run")
    main(ASSIGN)
    one, two, three = sorted(Path("week3/students").iterdir())
    nbformat.validate(nbformat.read(one, 4))
    assert not re.search(
        r"seed|same numbers|square root|linalg.norm\(X|\d{9}", one.read_text("utf-8")
    )
    questions = {
        json.loads(p.read_bytes())["cells"][2]["source"] for p in (one, two, three)
    }
    assert len(questions) == 3
    work_on(one, one)
    shutil.copy(one, two)
    three.unlink()
    main(MARK)
    first, copied, absent = rows("gradebook.csv")
    assert list(first.values())[:8] == [
        "s001",
        "Student One",
        "0",
        "2",
        "0",
        "1",
        "0",
        "3",
    ]
    assert first["notes"] == ""
    assert copied["total"] == "2" and "written for s001" in copied["notes"]
    assert absent["notes"] == "Nothing was handed in."
    feedback = Path("gradebook-feedback/s001-Student-One.txt").read_text("utf-8")
    for words in (
        "3 of 9",
        "The bug is still there",
        "X = [[",
        "Take the square root.",
    ):
        assert words in feedback


def test_a_drills_answer_is_the_last_that_was_not_blank():
    name = "basics.unit_vector"
    Path("week3.toml").write_text(f'[[problem]]\ndrill = "{name}"')
    main(ASSIGN)
    assignment = read_assignment(Path("week3.toml"))
    (handed_out, *_), slot = (
        sorted(Path("week3/students").iterdir()),
        f'answers["{name}"]',
    )
    problem = assignment.problem(assignment.problems[0], "s001")
    right, blank = [typed(part) for part in problem.parts], f'{slot} = ["", ""]'
    length, unit = (np.array(part.answer, float).tolist() for part in problem.parts)
    ways = {
        "blank copy": ([f"{slot} = {right}", blank, "answers = {}"], "1"),
        "by parts": ([f"{slot}[0] = {right[0]!r}", f"{slot}[1] = {right[1]!r}"], "1"),
        "updated": ([f"mine = {right}\nanswers.update({{'{name}': mine}})"], "1"),
        "no quotes": ([f"{slot} = [{length}, {unit}]"], "1"),
        "changed": ([f"{slot} = {right}", f'{slot}[0] = "-1"'], "0.5"),
        "prose": ([f'{slot} = [{right[0]!r}, "see my paper"]'], "0.5"),
        "curly": ([f"{slot} = [“1”, “2”]"], "0"),
    }
    Path("inbox").mkdir()
    for way, (cells, _) in ways.items():
        notebook = nbformat.read(handed_out, 4)
        notebook.cells += map(nbformat.v4.new_code_cell, cells)
        nbformat.write(notebook, f"inbox/{way}.ipynb")
    main(["mark", "inbox", "--assignment", "week3.toml", "--trusted"])
    found = {row["name"]: row for row in rows("gradebook.csv")}
    assert {k: row["total"] for k, row in found.items()} == {
        k: v[1] for k, v in ways.items()
    }
    assert "code cell 4: SyntaxError" in found["curly"]["notes"]
    assert f"{name} could not be read" in found["curly"]["notes"]
    assert f"{name} could not be read" in found["prose"]["notes"]
    (feedback,) = Path("gradebook-feedback").glob("*prose*.txt")
    assert "Show it to your instructor" in feedback.read_text("utf-8")


def test_the_second_editions_hidden_tests_still_mark():
    from matrixbook.teaching.nbgrader_source import answer, require

    where = str(Path("week3.toml").resolve()), "mine.row_lengths"
    require(*where, answer(*where))
    with pytest.raises(AssertionError, match="Take the square root"):
        require(*where, lambda X: (X * X).sum(axis=1))


def test_numbers_follow_the_secret_and_the_student_alone():
    def set_in(folder):
        main([*ASSIGN, "-o", folder])
        return Path(folder, "students/s002-Student-Two.ipynb").read_bytes()

    first = set_in("week3")
    assert set_in("week3") == first
    Path("class.csv").write_text("id,name\nlate,Late\ns002,Student Two")
    assert set_in("again") == first
    with pytest.raises(SystemExit, match="nothing was written"):
        main(ASSIGN)
    assert not list(Path("week3").rglob("late*"))
    Path("week3.secret").unlink()
    with pytest.raises(SystemExit, match="week3.secret is missing"):
        main(MARK)
    assert set_in("other") != first


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", r"no \[\[problem\]\]"),
        ("title = Week", "line 1"),
        ('[[problem]]\ndrill = "basics.dot_prodct"', "nearest: basics.dot_product"),
        ('[[problem]]\nexercise = "svd.align"\npoint = 2', "'point' is none of"),
        ('[[problem]]\nexercise = "svd.align"\npoints = -1', "0 or more"),
        ('[[problem]]\nexercise = "svd.align"\n' * 2, "problem 2: .* set twice"),
        ('own = ["mine.py"]\n[[problem]]\nexercise = "mine.row_lengths"', "a `stub`"),
    ],
)
def test_a_faulty_assignment_is_explained(text, said):
    Path("week3.toml").write_text(text)
    with pytest.raises(SystemExit, match=said):
        main(ASSIGN)


def test_papers_hold_the_same_problems_and_names_as_text():
    soup = pytest.importorskip("bs4").BeautifulSoup
    name = "<b>`A`</b> $x$ [a](b)"
    Path("class.csv").write_text(f"id,name\ns001,{name}")
    main([*ASSIGN, "--paper"])
    page = soup(Path("week3/instructor/papers.html").read_bytes(), "html.parser")
    assert page.code.text == name and not page.select("[src], [href], b, details")
    (path,) = Path("week3/students").iterdir()
    question = json.loads(path.read_bytes())["cells"][8]["source"]
    assert re.search(r"\$(v = .*?)\$", question)[1] in page.article.text


def test_every_problem_can_be_written_for_nbgrader():
    for task in book_tasks().values():
        compile(_solved(task, ""), task.id, "exec")
    for kind in (k for chapter in owners() for k in kinds(chapter).values()):
        problem = kind.problem(2**200)
        marks = mark(problem, [typed(part) for part in problem.parts])
        assert marks.status == "passed", kind.name


def test_nbgrader_releases_and_marks_it():
    pytest.importorskip("nbgrader")

    # nbgrader looks for alembic and for the kernel's Python on the PATH.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words]
        subprocess.run(command, cwd=root, check=True, env=os.environ | {"PATH": path})

    main([*ASSIGN, "--nbgrader"])
    root = Path("week3/instructor")
    nbgrader("generate_assignment", "week3")
    released = root / "release/week3/week3.ipynb"
    assert not re.search(
        r"SOLUTION|require\(|week3.toml|a @ a", released.read_text("utf-8")
    )
    work_on(released, root / "submitted/some/week3/week3.ipynb")
    shutil.copytree(root / "source", root / "submitted/model")
    nbgrader("autograde", "week3")
    from nbgrader.api import Gradebook

    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as book:
        scores = [book.find_submission("week3", s).score for s in ("some", "model")]
    assert scores == [3, 9]
