"""The instructors' appendix: its week is run as written, and its plans are added up."""

import csv
import re
import shlex
from pathlib import Path

import nbformat
import pytest

from matrixbook import course
from matrixbook.classroom.assignment import book_tasks
from matrixbook.cli import main
from matrixbook.notebooks import NEEDS, builds_on, chapters, find, prose, read
from matrixbook.site import choose

PAGE = (course.ROOT / choose.INSTRUCTORS).read_text(encoding="utf-8")
NUMBERS = {"an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBERS |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}


def fenced(language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", PAGE)


def table(heading):
    lines = re.search(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE)[1]
    return [[c.strip() for c in row.split("|")[1:-1]] for row in lines.splitlines()]


def hand_in():
    one, two, _ = sorted(Path("week6/students").iterdir())
    notebook = nbformat.read(one, 4)
    for name in re.findall('exercise = "(.*)"', fenced("toml")[0]):
        task = book_tasks()[name]
        (cell,) = (c for c in notebook.cells if task.stub in c.source)
        cell.source = cell.source.replace(task.stub, task.solution)
    Path("handed-in").mkdir()
    nbformat.write(notebook, Path("handed-in", one.name))
    Path("handed-in", two.name).touch()


def follow_the_week(*, with_site):
    Path("class.csv").write_text(*fenced("text"))
    Path("week6.toml").write_text(*fenced("toml"))
    for line in "".join(fenced("bash")).splitlines():
        program, *words = shlex.split(line)
        assert program == "matrixbook"
        if words[0] == "mark":
            hand_in()
        if words[0] != "site" or with_site:
            main(words)

    named = re.findall(r"`((?:week6|slides|gradebook)[\w./-]+)`", PAGE)
    assert named and [name for name in named if not Path(name).exists()] == []
    with open("gradebook.csv", encoding="utf-8-sig", newline="") as file:
        rows = [[r["id"], r["total"], r["notes"]] for r in csv.DictReader(file)]
    assert rows == table("id")


def test_the_week(tmp_path, monkeypatch):
    """tests/install follows it with the site too, which takes npm and a network."""
    monkeypatch.chdir(tmp_path)
    follow_the_week(with_site=False)


def stated_hours(chapter):
    """Add up a sentence such as "allow two hours for …, and one for the exercises"."""
    text = NEEDS.search(prose(read(chapter)))[0]
    text = text.replace("three quarters of an hour", "45 minutes")
    text = text.replace("half an hour", "30 minutes")
    spans = re.findall(
        rf"\b({'|'.join(NUMBERS)}|\d+)((?: and a half| hours?| minutes)*) "
        "for the (?:reading|drills|exercises)",
        text,
    )
    assert len(spans) == 3, f"{chapter} should state three times"
    return sum(
        int(NUMBERS.get(count, count)) / (60 if "minutes" in unit else 1)
        + ("half" in unit) / 2
        for count, unit in spans
    )


@pytest.mark.parametrize("plan", table("Plan"), ids=lambda plan: plan[0])
def test_a_plan_respects_dependencies_and_stated_times(plan):
    _, assumed, length, weeks, hours, without = plan
    known = set(choose.find_all([assumed.replace("–", "-").replace("none", "")]))
    assert len(weeks.split(", ")) == int(length)
    for week in weeks.split(", "):
        taught = list(map(find, week.split("+")))
        assert sum(map(stated_hours, taught)) <= int(hours), week
        for chapter in taught:
            assert set(builds_on(chapter, chapters())) <= known, chapter
            known.add(chapter)
    assert set(chapters()) - known == choose.find_all([without.strip("`")])
