"""One short visit in Firefox and in WebKit, with real clicks and keys."""

import os
from urllib.parse import urlsplit

import pytest

from matrixbook.exercises.drills.kit.problem import find
from tests.browser.other_browsers import eventually, firefox, webkit
from tests.browser.reader import CHAPTER
from tests.browser.test_reading import STRANDED
from tests.drills.harness import typed
from tools.page_faults import BROKEN_FORMULAS, SIDEWAYS_SCROLL

ENTER, CONTROL = "\ue007", "\ue009"
ANSWER = (
    "angle_between = lambda a, b: np.degrees(np.arccos(np.clip("
    "a @ b / np.linalg.norm(a) / np.linalg.norm(b), -1, 1)))"
)


class Visitor:
    def __init__(self, send):
        self.send = send

    def evaluate(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def read(self, selector, what="textContent"):
        return self.evaluate(f"document.querySelector({selector!r})?.{what}")

    def wait(self, selector):
        eventually(lambda: self.read(selector, "isConnected"))

    def wait_for_maths(self):
        eventually(
            lambda: self.evaluate("!document.querySelector('.math:not(:has(*))')")
        )
        eventually(lambda: self.evaluate("document.fonts.status == 'loaded'"))

    def press(self, selector, drag=0):
        self.wait(selector)
        self.read(selector, "scrollIntoView({block: 'center'})")
        box = self.read(selector, "getBoundingClientRect().toJSON()")
        x, y = (
            round(box[k] + box[size] / 2)
            for k, size in [("x", "width"), ("y", "height")]
        )
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + drag, "y": y},
            {"type": "pointerUp", "button": 0},
        ]
        self.send(
            "PerformActions",
            actions=[{"type": "pointer", "id": "mouse", "actions": steps}],
        )

    def type(self, *chords):
        steps = [
            {"type": way, "value": key}
            for chord in chords
            for way, keys in (("keyDown", chord), ("keyUp", chord[::-1]))
            for key in keys
        ]
        self.send(
            "PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}]
        )

    def run(self, box, code, status):
        self.press(f"{box} .runner-open")
        self.wait(f"{box} .cm-focused")
        self.type(CONTROL + "a", *code)
        self.press(f"{box} .runner-run")
        self.wait(f"{box}[data-status={status}]")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_search_read_move_run_solve_and_reload(start, site_url, tmp_path):
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    with start(tmp_path, urlsplit(site_url).port, environment) as send:
        visitor = Visitor(send)
        send("Navigate", url=f"{site_url}search.html?q=dot+product")
        visitor.press("ul.search a")
        visitor.wait(".drill form")
        assert CHAPTER in visitor.evaluate("location.href")
        visitor.wait_for_maths()
        for faults in (BROKEN_FORMULAS, SIDEWAYS_SCROLL):
            assert visitor.evaluate(f"({faults})()") == []
        for width in ("354px", "324px", ""):  # a phone's column, and then the whole
            visitor.evaluate(f"document.querySelector('main').style.width = '{width}'")
            eventually(lambda: visitor.evaluate(f"({STRANDED})()") == [], seconds=30)

        before = visitor.read(".explorable .readouts")
        visitor.press(".explorable .handle", drag=-40)
        eventually(lambda: visitor.read(".explorable .readouts") != before)

        cell = f"[data-cell='{visitor.read('[data-cell]', 'dataset.cell')}']"
        visitor.run(cell, "int(np.dot([2, 3], [4, 5]))", "ran")
        assert visitor.read(f"{cell} .runner-output") == "23\n"
        visitor.run("[data-exercise='basics.angle_between']", ANSWER, "passed")

        drill = visitor.read(".drill", "dataset.drill")
        (part,) = find(drill).problem(int(visitor.read(".drill", "dataset.seed"))).parts
        visitor.press(".drill textarea")
        visitor.type(*typed(part.answer), ENTER)
        visitor.wait(".drill[data-status=passed]")

        send("Refresh")
        visitor.wait("#menu .tally")
        assert visitor.read("#menu .tally").count("1 of") == 2
