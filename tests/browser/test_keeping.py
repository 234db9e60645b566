"""A reader's work is saved, can be undone, travels, and shows as progress."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from matrixbook.course import ROOT
from tests.browser.reader import (
    CHAPTER,
    CHAPTERS,
    FIRST,
    SECOND,
    TOTAL,
    Card,
    Task,
    download,
    expect_solved,
    in_jupyter,
    load,
    store,
    stored,
)
from tools.browser import watch


def test_solved_survives_a_reload_and_an_undone_reset_but_not_an_edit(card):
    assert card.run(FIRST.solution) == "passed"
    card.page.reload()
    expect_solved(card.page, 1)
    card.open().press("Reset")
    expect_solved(card.page, 0)
    assert card.code.text_content() == FIRST.stub
    card.page.reload()
    card.press("Undo reset")
    expect_solved(card.page, 1)
    assert json.loads(stored(card.page))["code"] == FIRST.solution
    card.open().editor.press("x")
    expect_solved(card.page, 0)


def test_no_version_is_lost_to_a_second_reset(offline_card):
    card = offline_card
    for code in ("first = 1", "second = 2"):
        card.write(code).press("Reset")
    card.write("third = 3").page.reload()
    for code in ("second = 2", "first = 1", "third = 3"):
        card.press("Your other version")
        expect(card.code).to_have_text(code)


def test_two_tabs_keep_each_others_answers(offline_card, url):
    here = offline_card.open()
    other = here.page.context.new_page()
    other.goto(url)
    Card(other, SECOND).write("second = 2")
    Card(other).write("first = 1")
    expect(here.editor).to_have_text("first = 1")
    here.editor.press("End")
    here.page.keyboard.type("0")
    expect(Card(other).editor).to_have_text("first = 10")
    other.reload()
    expect(Card(other).code).to_have_text("first = 10")
    expect(Card(other, SECOND).code).to_have_text("second = 2")


def test_an_old_editions_answers_are_kept_and_download_as_a_script(offline_card):
    page = offline_card.page
    old = {"version": 1, "title": "Exercise 9.9: Old", "stub": "old", "solved": False}
    awkward = "print('''a\\\\b''', \"λ\")  # \\"
    store(page, json.dumps(old | {"code": FIRST.solution}))
    store(page, json.dumps(old | {"code": awkward}), f"matrixbook:answer:{SECOND.id}")
    store(page, json.dumps(old | {"code": "def ("}), "matrixbook:answer:gone.away")
    page.reload()
    assert offline_card.code.text_content() == FIRST.solution
    expect(offline_card.notice).to_contain_text("has changed")

    command = [sys.executable, "-X", "utf8", download(page)]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert in_jupyter(FIRST.solution) in ran.stdout
    assert "a\\b λ" in ran.stdout and "no such exercise" in ran.stdout
    assert ran.stdout.endswith("1 of 3 passed.\n") and ran.returncode == 1


@pytest.mark.parametrize(
    ("record", "notice"),
    [
        ('{"version": 2, "cells": ["precious"]}', "newer edition"),
        ('{"version": 1, "code": "precious', "cannot be read"),
        ('{"version": 1, "code": ["precious"]}', "cannot be read"),
    ],
)
def test_a_record_that_is_not_understood_is_left_alone(offline_card, record, notice):
    card = offline_card.write("before = 1")
    store(card.page, record)
    card.write("after = 1")
    expect(card.notice).to_contain_text(notice)
    script = download(card.page).read_text(encoding="utf-8")
    assert "precious" in script and "after = 1" in script
    card.press("Reset")
    assert stored(card.page) == record


def test_full_storage_is_said_and_the_answer_still_downloads(offline_card):
    offline_card.page.evaluate("""() => {
        for (let size = 2 ** 22, key = 0; size >= 1; key++)
            try { localStorage.setItem(key, "x".repeat(size)) } catch { size /= 2 }
    }""")
    offline_card.write("kept = 1")
    expect(offline_card.notice).to_contain_text("storage is full")
    assert "kept = 1" in download(offline_card.page).read_text(encoding="utf-8")


def test_blocked_storage_is_said_and_exercises_still_run(page, url):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("denied", "SecurityError") } })""")
    page.route("**/sphinx_highlight.js*", lambda route: route.fulfill(body=""))
    page.goto(url)
    card = Card(page)
    assert card.run(FIRST.solution) == "passed"
    expect(card.notice).to_contain_text("blocks storage")
    expect_solved(page, 1)
    assert FIRST.id in download(page).read_text(encoding="utf-8")


# The first edition's site made these two files, with one reader's three answers.
RELEASED = ROOT / "tests/released"
OLD_FILE = (RELEASED / "0.1.0-answers.txt").read_bytes()
OLD_STORAGE = json.loads((RELEASED / "0.1.0-storage.json").read_bytes())


def expect_old_answers(page, site_url, keeps_solved):
    for key, raw in OLD_STORAGE.items():
        name, record = key.rpartition(":")[2], json.loads(raw)
        (home,) = (c for c in CHAPTERS if name in [task.id for task in CHAPTERS[c]])
        page.goto(f"{site_url}chapters/{home}.html")
        card = Card(page, Task(name, "", ""))
        assert card.code.text_content() == record["code"]
        solved = card.root.locator(".runner-solved").is_visible()
        assert solved == (record["solved"] and keeps_solved)
        if not keeps_solved:
            assert (card.run() == "passed") == record["solved"]


def test_the_first_editions_records_open_whole(page, site_url):
    page.goto(site_url)
    for key, raw in OLD_STORAGE.items():
        store(page, raw, key)
    expect_old_answers(page, site_url, keeps_solved=True)
    assert all(stored(page, key) == raw for key, raw in OLD_STORAGE.items())


def test_the_first_editions_file_loads_whole_and_still_runs(page, site_url):
    page.goto(site_url)
    assert load(page, OLD_FILE) == "Loaded 3 pieces of work."
    expect_old_answers(page, site_url, keeps_solved=False)
    command = [sys.executable, "-X", "utf8", "-"]
    assert b"Correct" in subprocess.check_output(command, input=OLD_FILE)


@pytest.mark.parametrize(
    "content",
    [
        OLD_FILE.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + OLD_FILE,
        OLD_FILE.rstrip(),
        OLD_FILE + b"\nraise SystemExit\n",
    ],
    ids=["crlf", "bom", "no last newline", "more code"],
)
def test_a_file_saved_again_loads_the_same(page, site_url, content):
    page.goto(site_url)
    load(page, content)
    for key, raw in OLD_STORAGE.items():
        assert json.loads(stored(page, key))["code"] == json.loads(raw)["code"]


def test_a_file_that_cannot_be_read_whole_changes_nothing(page, site_url):
    page.goto(site_url)
    for content, cause in [
        (b"", "not a file made by"),
        (b'{"cells": []}', "not a file made by"),
        (OLD_FILE.decode().encode("utf-16-le"), "UTF-8"),
        (OLD_FILE.decode().encode("cp1253"), "UTF-8"),
        (OLD_FILE[:-30], "line 37 is damaged"),
        (OLD_FILE + b" " * 10**7, "too large"),
    ]:
        report = load(page, content, "<b>mine</b>.py")
        assert "Nothing was loaded from <b>mine</b>.py" in report and cause in report
        assert page.evaluate("localStorage.length") == 0


def test_work_travels_and_replaces_nothing(card, browser, url):
    assert card.run(FIRST.solution) == "passed"
    Card(card.page, SECOND).write("from_home = 1")
    drill = card.page.locator(".drill").first
    drill.get_by_role("textbox").first.fill("3/5")
    content = download(card.page).read_bytes()

    with browser.new_context() as context:
        problems = watch(context)
        page = context.new_page()
        page.goto(url)
        second = Card(page, SECOND).write("from_school = 2")
        assert "its end is missing" in load(page, content[:-20])
        for _ in range(2):
            assert "You have two versions of: Exercise" in load(page, content)
        expect_solved(page, 1)
        expect(page.locator(".drill textarea").first).to_have_value("3/5")
        for code in ("from_school = 2", "from_home = 1", "from_school = 2"):
            assert second.code.text_content() == code
            second.press("Your other version")
    assert problems == []


# The second edition's site made these: answers, a drill, an edited cell and a place.
SECOND_FILE = (RELEASED / "0.2.0-answers.txt").read_bytes()
SECOND_STORAGE = json.loads((RELEASED / "0.2.0-storage.json").read_bytes())


@pytest.mark.parametrize("by_file", [False, True], ids=["storage", "file"])
def test_the_second_editions_work_opens_whole(page, site_url, url, by_file):
    page.goto(site_url)
    if by_file:
        assert load(page, SECOND_FILE) == "Loaded 4 pieces of work."
        ran = subprocess.run(
            [sys.executable, "-"], input=SECOND_FILE, capture_output=True
        )
        assert ran.stdout.endswith(b"1 of 2 passed.\n")
    else:
        for key, raw in SECOND_STORAGE.items():
            store(page, raw, key)
        page.reload()
        expect(page.locator("main .carry-on")).to_contain_text("What to remember")
    page.goto(url)
    expect_solved(page, 1)
    codes = [json.loads(raw).get("code") for raw in SECOND_STORAGE.values()]
    shown = page.locator(".runner-begun .runner-code").all_text_contents()
    assert sorted(shown) == sorted(filter(None, codes))
    expect(page.locator(".drill .runner-solved").first).to_have_text("1 solved")
    assert page.locator(".runner-notice:not(:empty), .runner-older").count() == 0


def test_an_edit_to_a_cell_that_has_changed_stays_in_its_chapter(
    offline_card, site_url
):
    page = offline_card.page
    record = {
        "version": 1,
        "code": "<b>mine</b>",
        "stub": "old",
        "title": "a cell in “Old”",
    }
    record["earlier"] = [{"code": "draft = 1", "stub": "old"}]
    store(page, json.dumps(record), "matrixbook:cell:basics.0123456789.1")
    page.reload()
    page.get_by_text("Your edits to cells that have since changed (2)").click()
    expect(page.locator(".runner-older pre:visible")).to_have_text(
        ["<b>mine</b>", "draft = 1"]
    )
    page.goto(f"{site_url}chapters/{list(CHAPTERS)[1]}.html")
    expect(page.locator(".runner-count")).not_to_be_empty()
    assert page.locator(".runner-older").count() == 0


def test_a_solved_answer_loads_in_front_of_an_unsolved_one(offline_card):
    card = offline_card.write("unsolved = 1")
    assert "You have two versions of" in load(card.page, SECOND_FILE)
    expect_solved(card.page, 1)
    assert "pixel_column_solution" in card.code.text_content()
    card.press("Your other version")
    expect(card.code).to_have_text("unsolved = 1")


def test_the_readers_place_travels_with_the_file(page, site_url):
    key = "matrixbook:place:last"
    page.goto(site_url)
    store(page, SECOND_STORAGE[key], key)
    page.reload()
    content = download(page).read_bytes()
    store(page, json.dumps({"version": 1, "page": "svd", "section": "exercises"}), key)
    assert "Nothing was loaded" not in load(page, content)
    expect(page.locator("main .carry-on")).to_contain_text("1, What to remember")


def test_the_front_page_and_menu_show_progress_and_the_way_back(card, site_url):
    page = card.page
    assert card.run(FIRST.solution) == "passed"
    counts = re.compile(rf"1 of {TOTAL} exercises, 0 of \d+ drills")
    expect(page.locator("#menu .tally")).to_have_text(counts)
    page.locator("#what-to-remember").evaluate("section => section.scrollIntoView()")
    page.wait_for_function(
        "localStorage['matrixbook:place:last']?.includes('remember')"
    )
    page.goto(site_url)
    expect(page.locator(".cards .tally")).to_have_text(counts)
    page.locator("main .carry-on").click()
    page.wait_for_url(f"**/{CHAPTER}.html#what-to-remember")
