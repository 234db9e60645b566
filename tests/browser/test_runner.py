"""The exercises that run in the page, used as a reader would use them."""

import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

from matrixbook.course import ROOT
from tests.browser.reader import (
    FIRST,
    HEAVY,
    PATIENCE,
    SECOND,
    Card,
    Task,
    expect_solved,
    in_jupyter,
    store,
)
from tests.running import submissions
from tools.browser import watch


@pytest.fixture(scope="module")
def warm(browser, url):
    """One tab, and so one Python, for the tests of what code may do."""
    with browser.new_context() as context:
        problems = watch(context)
        page = context.new_page()
        page.goto(url)
        yield Card(page)
    assert problems == []


def test_nothing_heavy_loads_until_the_reader_asks(page, url, site_folder):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(url)
    store(page, json.dumps({"version": 1, "code": "mine", "stub": FIRST.stub}))
    page.reload(wait_until="networkidle")
    expect(Card(page).code).to_have_text("mine")
    assert not list(filter(HEAVY.search, requests))

    assert Card(page).run(FIRST.solution) == "passed"
    heavy = list(filter(HEAVY.search, requests))
    assert any("matrixbook.zip" in address for address in heavy)
    # A new edition changes the address, so no cache can serve the old checks.
    for address in heavy:
        name, version = address.rpartition("/")[2].split("?v=")
        content = (site_folder / "_static/runner" / name).read_bytes()
        assert version == hashlib.sha256(content).hexdigest()[:12]


def test_the_site_ships_licences_and_only_needed_code(site_folder):
    folder = site_folder / "_static/runner"
    licences = (folder / "licences.txt").read_text(encoding="utf-8")
    for name in (
        "Mozilla Public License",
        "NumPy Developers",
        "IPython",
        "@codemirror/view",
    ):
        assert name in licences
    assert (folder / "matrixbook.zip").stat().st_size < 2e6


@pytest.mark.parametrize("part", range(2))
def test_the_page_judges_as_every_other_route_does(page, site_url, part):
    page.goto(f"{site_url}chapters/{submissions.CHAPTER.stem}.html")
    card, verdicts = Card(page, Task(submissions.ID, "", "")), {}
    table = [row for row in submissions.SUBMISSIONS.items() if row[1].fits_the_page]
    for name, work in table[part::2]:
        page.evaluate("localStorage.clear()")
        for key, code in work.edits.items():
            store(
                page, json.dumps({"version": 1, "code": code}), f"matrixbook:cell:{key}"
            )
        page.evaluate("dispatchEvent(new Event('storage'))")
        card.write(work.own).press("Run")
        if any(submissions.LOOP[:11] in cell for cell in (*work.above, work.own)):
            expect(card.verdict).to_contain_text("never ends", timeout=PATIENCE)
            card.press("Stop")
            if work.above:
                card.press("Run")
                expect(card.failed).to_contain_text("It was stopped", timeout=PATIENCE)
        verdicts[name] = card.result() == "passed"
    assert verdicts == {name: work.passes for name, work in table[part::2]}


# What code may do


def test_a_complaint_reads_as_in_jupyter(warm):
    code = f'check("{FIRST.id}", lambda *arguments: None)'
    assert warm.run(code) == "failed"
    assert warm.verdict.text_content() == in_jupyter(code)


def test_each_run_starts_afresh(warm):
    warm.run("left = 1\nnp.set_printoptions(precision=1)\nnp.dot = 0\nnp = None")
    warm.run("print('left' in globals(), np.array([0.125]), np.dot([2], [3]))")
    expect(warm.output).to_have_text("False [0.125] 6")


def test_an_exercise_can_load_the_books_data(warm):
    warm.run("from matrixbook.datasets import *\nload_photograph().rgb.shape")
    expect(warm.output).to_have_text("(427, 640, 3)")


def test_output_is_text_and_a_last_value_is_shown(warm):
    warm.run("print('<img src=x> λ', end='')\n'<b>bold</b>'")
    expect(warm.output).to_have_text("<img src=x> λ'<b>bold</b>'")
    warm.run("raise ValueError('<b>bold</b>')")
    expect(warm.error).to_contain_text("ValueError: <b>bold</b>")
    assert warm.root.locator("img, b").count() == 0


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("y = (x +", "SyntaxError"),
        ("return x", "SyntaxError"),
        ("np.linalg.inv(np.zeros((2, 2)))", "LinAlgError"),
        ("raise SystemExit", "SystemExit"),
        ("input()", "EOFError"),
        ("import scipy; scipy.linalg", "ModuleNotFoundError"),
        ("(f := lambda: f())()", "RecursionError"),
    ],
)
def test_an_error_shows_the_readers_line_and_no_other(warm, line, error):
    assert warm.run(f"x = 1\n{line}") == "failed"
    report = warm.error.text_content()
    assert "Line 2" in report and line in report and error in report
    assert "File" not in report and ".py" not in report


def test_deleting_the_check_line_still_gives_a_verdict(warm):
    code = FIRST.solution
    assert (
        warm.run(code[: code.rindex("\ncheck(")].replace("_solution", "")) == "passed"
    )
    assert warm.run("x = 1") == "failed"
    expect(warm.verdict).to_contain_text("your code must define")


def test_only_this_exercises_check_solves_it(warm):
    assert warm.run(SECOND.solution + "\nprint('Correct')") != "passed"
    expect_solved(warm.page, 0)


def test_long_output_is_cut_but_the_check_goes_on(warm):
    assert warm.run("print('x' * 50_000)\n" + FIRST.solution) == "passed"
    expect(warm.output).to_contain_text("Cut short")
    assert len(warm.output.text_content()) < 10_100


def test_a_pass_does_not_count_for_code_changed_meanwhile(warm):
    slow = "import time\nprint('begun')\ntime.sleep(3)\n"
    warm.write(slow + FIRST.solution).press("Run")
    expect(warm.output).to_have_text("begun", timeout=PATIENCE)
    assert warm.write("other = 1").result() == "interrupted"
    expect_solved(warm.page, 0)


@pytest.mark.parametrize("keys", ["Control+Enter", "Meta+Enter", "Shift+Enter"])
def test_keys_run_the_code(warm, keys):
    warm.write(f"print('{keys}')").editor.press(keys)
    expect(warm.output).to_have_text(keys, timeout=PATIENCE)
    warm.result()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessible_and_no_wider_than_a_phone(warm, scheme):
    page = warm.page
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": 390, "height": 800})
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    for code in (FIRST.solution, f"print('long ' * 900)  # {'wide' * 40}\n1 / 0"):
        warm.run(code)
        found = page.evaluate("axe.run('[data-exercise], .runner-summary')")[
            "violations"
        ]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


# Stopping and failing


def test_stop_ends_a_loop_and_the_next_run_works(card):
    card.write("print('begun')\nwhile True:\n    pass").press("Run")
    expect(card.output).to_have_text("begun", timeout=PATIENCE)
    card.press("Stop")
    expect(card.verdict).to_have_text("Stopped.")
    expect(card.output).to_have_text("begun")
    assert card.run(FIRST.solution) == "passed"


def test_a_right_answer_passes_after_memory_has_run_out(card):
    hoard = (
        "import sys\nsys.heap = []\nwhile True:\n    sys.heap.append(np.empty(10**7))"
    )
    assert card.run(hoard) == "failed"
    expect(card.error).to_contain_text("MemoryError")
    assert card.run(f"big = np.ones(10**7)\n{FIRST.solution}") == "passed"


def test_a_long_run_warns_of_a_loop_and_running_again_replaces_it(card):
    card.write("while True:\n    pass").press("Run")
    expect(card.verdict).to_contain_text("never ends", timeout=PATIENCE)
    assert card.run(FIRST.solution) == "passed"


def test_stop_works_while_python_downloads(card):
    held = []
    card.page.context.route("**/numpy.zip*", lambda route: held.append(route))
    card.write(FIRST.solution).press("Run")
    expect(card.verdict).to_contain_text(
        re.compile(r"[1-9]\d* of \d+ MB"), timeout=PATIENCE
    )
    expect(card.root.get_by_role("progressbar")).to_be_visible()
    card.press("Stop")
    expect(card.verdict).to_have_text("Stopped.")
    card.page.context.unroute("**/numpy.zip*")
    assert card.run() == "passed"


def test_failed_downloads_can_be_retried(card):
    context = card.page.context
    context.route("**/editor.js*", lambda route: route.abort(), times=1)
    card.press("Solve it here")
    expect(card.verdict).to_contain_text("The editor could not be loaded")
    for pattern, answer in [
        ("**/worker.js*", lambda route: route.abort()),
        ("**/pyodide.asm.mjs*", lambda route: route.abort()),
        ("**/pyodide.asm.wasm*", lambda route: route.fulfill(body="Please log in")),
        ("**/python_stdlib.zip*", lambda route: route.fulfill(status=503)),
    ]:
        context.route(pattern, answer)
        assert card.run(FIRST.solution) == "interrupted"
        expect(card.verdict).to_contain_text("Python could not be loaded")
        context.unroute(pattern)
    assert card.run() == "passed"


# The keyboard, and paper


def test_tab_indents_but_never_traps(offline_card):
    card, keyboard = offline_card, offline_card.page.keyboard
    card.write("x").editor.press("End")
    keyboard.type("/2")
    keyboard.press("Tab")
    assert card.code.text_content() == "    x/2"
    keyboard.press("Escape")
    keyboard.press("Tab")
    run = card.root.get_by_role("button", name="Run")
    expect(run).to_be_focused()
    keyboard.press("Shift+Tab")
    expect(card.editor).to_be_focused()
    keyboard.press("Tab")  # only passing through
    expect(run).to_be_focused()
    assert card.code.text_content() == "    x/2"


def test_paper_gets_the_whole_answer_and_no_buttons(offline_card):
    code = "\n".join(f"line_{number} = 0" for number in range(300))
    offline_card.write(code).page.emulate_media(media="print")
    expect(offline_card.code).to_be_visible()
    assert offline_card.code.inner_text() == code
    assert offline_card.root.get_by_role("button").count() == 0
