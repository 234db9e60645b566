"""The chapters' own cells and drills, run in the page."""

import re

import pytest
from playwright.sync_api import expect

from matrixbook.exercises.drills.kit.page import sheet
from matrixbook.exercises.drills.kit.problem import find
from matrixbook.notebooks import chapters, module_name, read
from matrixbook.running.lesson import Lesson
from tests.browser.reader import HEAVY, PATIENCE, Card
from tests.drills.harness import typed
from tools import page_faults

FIRST = chapters()[0]


class Drill:
    def __init__(self, root):
        self.root, self.name = root, root.get_attribute("data-drill")
        self.fields = root.get_by_role("textbox")

    @property
    def seed(self):
        return int(self.root.get_attribute("data-seed"))

    def check(self, texts=None):
        parts = find(self.name).problem(self.seed).parts
        texts = texts or [typed(part.answer) for part in parts]
        for field, text in zip(self.fields.all(), texts):
            field.fill(text)
        self.fields.first.press("Enter")
        done = re.compile("passed|failed|unstarted|interrupted")
        expect(self.root).to_have_attribute("data-status", done, timeout=PATIENCE)
        return self.root.get_attribute("data-status")

    def another(self, seed):
        self.root.locator(".drill-another").click()
        expect(self.root).to_have_attribute("data-seed", str(seed), timeout=PATIENCE)


@pytest.mark.parametrize("path", chapters(), ids=module_name)
def test_every_live_cell_and_drill_runs(page, site_url, path):
    page.goto(f"{site_url}chapters/{path.stem}.html")
    steps = Lesson.read(path).steps.values()
    assert page.locator(".runner-stored").count() == sum(bool(s.library) for s in steps)
    for step in steps:
        if not step.library:
            card = Card(page, cell=step.index)
            assert card.run() == "ran", card.root.inner_text()
    # Python in the page must set the very problem that Python here solves.
    for drill in map(Drill, page.locator(".drill").all()):
        assert drill.check() == "passed", drill.name
        drill.another(drill.seed + 1)
        assert drill.check() == "passed", drill.name


def test_an_edit_reaches_later_cells_lasts_and_is_restored_by_one_press(page, site_url):
    page.goto(f"{site_url}chapters/{FIRST.stem}.html")
    cells = read(FIRST).cells
    live = [s for s in Lesson.read(FIRST).steps.values() if not s.library]
    earlier, later = [s for s in live if cells[s.index].outputs][:2]
    card = Card(page, cell=earlier.index)
    book = card.root.locator("xpath=../div[contains(@class, 'cell_output')]")
    assert card.run("mine = 6 * 7\nprint('changed')") == "ran"
    expect(card.output).to_have_text("changed")
    expect(book).to_be_hidden()

    page.reload()
    expect(book).to_be_hidden()
    assert Card(page, cell=later.index).run("mine") == "ran"
    expect(Card(page, cell=later.index).output).to_have_text("42")
    card.press("Restore the book’s version")
    expect(book).to_be_visible()
    assert Card(page, cell=later.index).run() == "failed"


@pytest.mark.maths
def test_a_drill_diagnoses_shows_and_remembers(page, site_url):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(f"{site_url}chapters/{FIRST.stem}.html")
    drill = Drill(page.locator(".drill").first)
    first, solved = drill.seed, drill.root.locator(".runner-solved")
    drill.root.get_by_text("Show me").click()
    steps = drill.root.locator(".drill-solution li")
    expect(steps).to_have_count(sheet(drill.name, first)["solution"].count("<li>"))
    assert not list(filter(HEAVY.search, requests))

    assert drill.check(["<img src=x> $x$"]) == "failed"
    expect(drill.root.locator(".drill-mark").first).not_to_be_empty()
    assert drill.root.locator("img").count() == 0
    assert drill.check() == "passed"
    expect(solved).to_be_hidden()  # Its solution had been seen.

    drill.another(first + 1)
    expect(steps.first).to_be_hidden()
    why, slip = next(iter(find(drill.name).problem(first + 1).parts[0].slips.items()))
    assert drill.check([typed(slip)]) == "failed"
    expect(drill.root.locator(".drill-mark").first).to_contain_text(
        re.split("[$`]", why)[0]
    )
    assert drill.check() == "passed"
    page_faults.settle(page)
    assert page_faults.broken_formulas(page) == []
    typed_in = drill.fields.first.input_value()

    page.reload()
    expect(solved).to_have_text("1 solved")
    drill.another(first + 1)
    expect(drill.fields.first).to_have_value(typed_in)
