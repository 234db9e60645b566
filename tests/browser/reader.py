"""What a reader does with the boxes of code in a page."""

import re
from collections import namedtuple
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pytest
from playwright.sync_api import expect

from matrixbook.exercises import check
from matrixbook.exercises.drills.kit.problem import find
from matrixbook.notebooks import chapters, exercises, read
from tests.drills.harness import typed

PATIENCE = 120_000  # milliseconds; Python starts slowly on a busy machine
HEAVY = re.compile(r"/runner/(?!page\.js|runner\.css)")

Task = namedtuple("Task", "id stub solution")


def tasks(path):
    return [Task(e.id, e.stub, e.solution) for e in exercises(read(path)).values()]


def few(values, *kept):
    """Parameters, of which all but those that hold a word in `kept` are exhaustive."""
    return [
        pytest.param(
            value,
            id=getattr(value, "stem", value),
            marks=[]
            if any(word in getattr(value, "stem", value) for word in kept)
            else pytest.mark.exhaustive,
        )
        for value in values
    ]


def in_jupyter(code):
    """What this cell prints in ordinary Python."""
    with redirect_stdout(StringIO()) as printed:
        exec(code, {"np": np, "check": check})
    return printed.getvalue().rstrip("\n")


CHAPTERS = {path.stem: tasks(path) for path in chapters()}
CHAPTER = next(name for name in CHAPTERS if len(CHAPTERS[name]) > 1)
FIRST, SECOND = CHAPTERS[CHAPTER][:2]
KEY = f"matrixbook:answer:{FIRST.id}"
TOTAL = len(CHAPTERS[CHAPTER])


class Card:
    """One exercise, or one cell, in an open page."""

    def __init__(self, page, task=FIRST, *, cell=None):
        self.page = page
        which = f'exercise="{task.id}"' if cell is None else f'cell="{cell}"'
        self.root = page.locator(f".runner[data-{which}]")
        self.editor = self.root.get_by_role("textbox")
        for part in ("verdict", "output", "error", "notice", "code", "failed"):
            setattr(self, part, self.root.locator(f".runner-{part}").first)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def open(self):
        if not self.editor.count():
            self.root.locator(".runner-open").click()
            self.editor.wait_for()
        return self

    def write(self, code):
        self.open().editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)
        return self

    def result(self):
        done = re.compile("passed|ran|failed|unstarted|interrupted")
        expect(self.root).to_have_attribute("data-status", done, timeout=PATIENCE)
        return self.root.get_attribute("data-status")

    def run(self, code=None):
        (self.open() if code is None else self.write(code)).press("Run")
        return self.result()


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
        self.fields.first.press("ControlOrMeta+Enter")
        done = re.compile("passed|failed|unreadable|unstarted|interrupted")
        expect(self.root).to_have_attribute("data-status", done, timeout=PATIENCE)
        return self.root.get_attribute("data-status")

    def another(self, seed):
        self.root.locator(".drill-another").click()
        expect(self.root).to_have_attribute("data-seed", str(seed), timeout=PATIENCE)


def skip_maths(context):
    """Typesetting takes seconds a page. Tests that look at it are marked `maths`."""
    context.route("**/mathjax/startup.js*", lambda route: route.fulfill(body=""))


def stored(page, key=KEY):
    return page.evaluate("key => localStorage.getItem(key)", key)


def store(page, value, key=KEY):
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download my answers").click()
    return started.value.path()


def load(page, content, name="matrixbook_answers.py"):
    """Choose a file with "Load my answers", and return what the page says of it."""
    report = page.locator(".runner-report")
    report.evaluate("report => report.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load my answers", exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(report).not_to_be_empty()
    return report.text_content()


def expect_solved(page, count, total=TOTAL):
    expect(page.locator(".runner-count")).to_have_text(f"{count} of {total} solved.")
