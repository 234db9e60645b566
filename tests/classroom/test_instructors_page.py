"""The instructors' appendix: its week is run as written, and its plans are closed."""

import re
import shlex
from pathlib import Path

import nbformat
import pytest

from matrixbook import course
from matrixbook.classroom.assignment import Task, read_assignment
from matrixbook.classroom.nbgrader import typed
from matrixbook.cli import main
from matrixbook.notebooks import chapters
from matrixbook.site import choose
from tests.classroom.students import SECRET, rows, zipped

PAGE = (course.ROOT / choose.INSTRUCTORS).read_text(encoding="utf-8")


def fenced(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


def table(heading):
    lines = re.search(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE)[1]
    return [[c.strip() for c in row.split("|")[1:-1]] for row in lines.splitlines()]


def hand_in():
    assignment = read_assignment(Path("week1.toml"))
    notebook = nbformat.read("week1/week1.ipynb", 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('student=""', 'student="s001"')
        for item in assignment.problems:
            if isinstance(item, Task):
                cell.source = cell.source.replace(item.stub, item.solution)
            elif cell.source.startswith(slot := f'answers["{item.id}"]'):
                parts = assignment.problem(item, "s001").parts
                cell.source = f"{slot} = {list(map(typed, parts))}"
    names = "onestudent_4101_7001_week1.ipynb", "twostudent_4102_7002_week1.ipynb"
    files = dict.fromkeys(names, nbformat.writes(notebook))
    Path("submissions.zip").write_bytes(zipped(files))


def follow_the_week(*, with_site):
    export, corrections = fenced("text")
    Path("export.csv").write_text(export)
    Path("week1.toml").write_text(*fenced("toml"))
    Path("week1.secret").write_text(SECRET)  # so that no part is right by chance
    for line in "".join(fenced("bash")).splitlines():
        program, *words = shlex.split(line)
        assert program == "matrixbook"
        if Path("gradebook.csv").exists():
            Path("week1.corrections.csv").write_text(corrections)
        elif words[0] == "mark":
            hand_in()
        if words[0] != "site" or with_site:
            main(words)

    named = re.findall(r"`((?:week1|slides|gradebook|final)[\w./-]+)`", PAGE)
    assert named and [name for name in named if not Path(name).exists()] == []
    found = [[r["id"], r["total"], r["notes"]] for r in rows("gradebook.csv")]
    assert found == table("id")
    sent = [row["Week 1 (901)"] for row in rows("final-canvas.csv")]
    assert sent == ["10.00", "10.00", "0.00"]


def test_the_week(tmp_path, monkeypatch):
    """tests/install follows it with the site too, which takes npm and a network."""
    monkeypatch.chdir(tmp_path)
    follow_the_week(with_site=False)


@pytest.mark.parametrize("plan", table("Plan"), ids=lambda plan: plan[0])
def test_a_plan_keeps_its_chapters_and_all_that_they_build_on(plan):
    _, weeks, listed, _, without = plan
    dropped = choose.find_all([without.strip("`")])
    taught = choose.find_all([listed.replace(" to ", "-")])
    assert taught == set(chapters()) - dropped and len(taught) == int(weeks)
    assert list(choose.Choice(dropped).gaps()) == []
