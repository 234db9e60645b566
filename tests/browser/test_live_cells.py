"""The chapters' own cells and drills, run in the page."""

import re

import pytest
from playwright.sync_api import expect

from matrixbook.exercises.drills.kit.page import sheet
from matrixbook.exercises.drills.kit.problem import find
from matrixbook.notebooks import chapters, module_name, read
from matrixbook.running.lesson import steps
from tests.browser.reader import (
    HEAVY,
    Card,
    Drill,
    Task,
    expect_solved,
    in_jupyter,
    tasks,
)
from tests.drills.harness import typed
from tools import page_faults
from tools.boxes import run_quickly

FIRST = chapters()[0]


def stored_output(cell):
    return " ".join(o.get("text") or o.data["text/plain"] for o in cell.outputs).split()


@pytest.mark.parametrize("path", chapters(), ids=module_name)
def test_every_cell_exercise_and_drill_does_as_in_jupyter(page, site_url, path):
    page.goto(f"{site_url}chapters/{path.stem}.html")
    notebook = read(path)
    live = [index for index, step in steps(notebook).items() if not step.needs]
    assert page.locator(".runner-stored").count() == len(steps(notebook)) - len(live)
    shown, stored = {}, {}
    for index in live:
        run = run_quickly(page.locator(f'.runner[data-cell="{index}"]'))
        assert (run["status"], run["failed"]) == ("ran", ""), (index, run)
        shown[index], stored[index] = (
            run["output"].split(),
            stored_output(notebook.cells[index]),
        )
    assert shown == stored

    for task in tasks(path):
        box = Card(page, task).root
        run = run_quickly(box)
        assert run["status"] in ("unstarted", "failed") and not run["error"], task.id
        assert run["code"] == task.stub
        run = run_quickly(box, f'check("{task.id}", lambda *arguments: -12345)')
        assert run["status"] == "failed" and "-12345" in run["verdict"], task.id
        run = run_quickly(box, task.solution)
        assert run["status"] == "passed", run
        assert in_jupyter(task.solution).endswith(run["verdict"])
    expect_solved(page, len(tasks(path)), len(tasks(path)))

    # Python in the page must set the very problem that Python here solves.
    for drill in map(Drill, page.locator(".drill").all()):
        assert drill.check() == "passed", drill.name
        drill.another(drill.seed + 1)
        assert drill.check() == "passed", drill.name


def test_an_edit_reaches_later_cells_lasts_and_is_restored_by_one_press(page, site_url):
    page.goto(f"{site_url}chapters/{FIRST.stem}.html")
    cells = read(FIRST).cells
    live = [index for index, step in steps(read(FIRST)).items() if not step.needs]
    earlier, later = [index for index in live if cells[index].outputs][:2]
    card = Card(page, cell=earlier)
    book = card.root.locator("xpath=../div[contains(@class, 'cell_output')]")
    assert card.run("mine = 6 * 7\nprint('changed')") == "ran"
    expect(card.output).to_have_text("changed")
    expect(book).to_be_hidden()

    page.reload()
    expect(book).to_be_hidden()
    assert Card(page, cell=later).run("mine") == "ran"
    expect(Card(page, cell=later).output).to_have_text("42")
    card.press("Restore the book’s version")
    expect(book).to_be_visible()
    assert Card(page, cell=later).run() == "failed"


def test_a_failed_cell_is_linked_and_later_ones_still_run(page, site_url):
    (path,) = (path for path in chapters() if module_name(path) == "pca")
    page.goto(f"{site_url}chapters/{path.stem}.html")
    cells = read(path).cells
    live = [index for index, step in steps(read(path)).items() if not step.needs]
    (edited,) = (index for index in live if "[7, 3]" in cells[index].source)
    table, source = Card(page, cell=edited), cells[edited].source
    later = Card(page, cell=[i for i in live if cells[i].outputs][-1])
    # The chapter asserts laws, which hold for another table.
    table.write(source.replace("[7, 3]", "[7, 6]"))
    assert later.run() == "ran"
    expect(later.failed).to_be_empty()
    table.write(source + "\nassert 1 > 2")
    assert later.run() == "ran"
    expect(later.output).not_to_be_empty()
    expect(later.failed).to_contain_text("AssertionError")
    later.failed.get_by_role("link").first.click()
    expect(page.locator(".runner:target")).to_be_in_viewport()
    failed = Card(page, cell=page.locator(".runner:target").get_attribute("data-cell"))
    assert failed.run() == "failed"
    expect(failed.error).to_contain_text("AssertionError")


def test_an_exercise_may_call_the_readers_answer_to_an_earlier_one(page, site_url):
    page.goto(f"{site_url}chapters/{FIRST.stem}.html")
    angle, pair = (
        Card(page, Task(f"basics.{name}", "", ""))
        for name in ("angle_between", "closest_pair")
    )
    (solution,) = (t.solution for t in tasks(FIRST) if t.id == "basics.angle_between")
    angle.write(solution.replace("_solution", ""))
    code = """def closest_pair(X):
    least = min(angle_between(a, b) for i, a in enumerate(X) for b in X[:i])
    return np.cos(np.radians(least))
print("once", len(load_digits().X))"""
    assert pair.run(code) == "passed", pair.root.inner_text()
    expect(pair.output).to_have_text("once 1797")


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

    assert drill.check(["<img src=x> $x$"]) == "unreadable"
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

    requests.clear()
    page.reload()
    expect(solved).to_have_text("1 solved")
    assert drill.seed == first + 1 and not list(filter(HEAVY.search, requests))
    expect(drill.fields.first).to_have_value(typed_in)
