"""The page's runner, in this Python. The browser suite runs it in the page."""

import sys

import numpy as np
import pytest

from matrixbook.exercises import checker
from matrixbook.running.kernel import Cell
from matrixbook.running.page import Page
from tests.running.submissions import BY_DOT, CHECK, DOT, ID, NAME, RIGHT


class Reader:
    def __init__(self):
        self.page = Page(lambda text: self.printed.append(text), self.report)

    def report(self, cell, statement):
        if statement == 0:
            self.ran.append(cell)

    def run(self, *sources, edited=True, answer=None):
        self.printed, self.ran = [], []
        cells = [Cell(f"cell {i}", source) for i, source in enumerate(sources)]
        cells += [Cell("answer", answer, ID, NAME)] if answer else []
        self.reply = self.page.run(cells, edited)
        return "".join(self.printed).strip()


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setattr(checker, "listeners", [])
    monkeypatch.setattr(sys, "stdin", sys.stdin)
    monkeypatch.setattr(sys, "path", list(sys.path))
    with np.printoptions(), np.errstate():
        reader = Reader()
        yield reader
        reader.page.history[0].state.restore()


def test_earlier_cells_run_once_and_again_only_from_the_first_edit(reader):
    cells = ["a = 1", "b = 2", "a += b", "print('unseen')", "a"]
    assert (reader.run(*cells), reader.ran) == ("3", [0, 1, 2, 3, 4])
    assert (reader.run(*cells), reader.ran) == ("3", [4])
    reader.run(*cells[:3], edited=False)
    assert (reader.run(*cells), reader.ran) == ("3", [4])
    cells[1] = "b = 5"
    assert (reader.run(*cells), reader.ran) == ("6", [1, 2, 3, 4])
    cells[1] = "c = 5"
    assert reader.run(*cells) == "1"
    assert reader.reply["failed"][2].startswith("NameError: name 'b'")


def test_later_cells_see_the_chance_values_that_the_reader_last_saw(reader):
    draw = "x = np.random.default_rng().random()\nx"
    reader.run(draw, "y = x", "y")
    assert reader.run(draw) == reader.run(draw, "y = x", "y")


@pytest.mark.parametrize(
    ("setup", "change", "kept"),
    [
        ("A = np.zeros((2, 2))\nrow = A[0]", "row[0] += 1\nA.sum()", True),
        ("row = np.zeros((2, 2)).T[0]", "row += 1\nrow.sum()", True),
        ("a = [[0]]\nb = {'k': (a[0],)}", "b['k'][0].append(1)\na", True),
        ("s = {1}", "s.add(len(s) + 1)\ns", True),
        ("rng = np.random.default_rng(0)", "rng.random()", True),
        ("draw = np.random.default_rng(0).random", "draw()", True),
        ("np.random.seed(0)", "np.random.random()", True),
        ("import random\nrandom.seed(0)", "random.random()", True),
        (
            "class C:\n    n = 0\nc = C()",
            "C.n += 1\nc.m = getattr(c, 'm', 0) + 1\nc.n, c.m",
            True,
        ),
        ("def f(seen=[]):\n    seen.append(0)\n    return seen", "f()", True),
        (
            "def make(n):\n  def f():\n    nonlocal n\n    n += 1\n    return n\n"
            "  return f\nf = make(0)",
            "f()",
            True,
        ),
        ("A = np.array([[0], None], object)", "A[0].append(1)\nA[0]", True),
        ("x = np.ones(1) / 3", "print(x)\nnp.set_printoptions(precision=1)", True),
        ("x = 1", "print(np.dot(x, x))\nnp.dot = 0", True),
        ("x = 1", "print(len([]))\nimport builtins\nbuiltins.len = 0", True),
        ("x = 1", "print('y' in globals())\ny = 1", True),
        ("v = np.arange(4)", "print(v.shape)\nv.resize(2, 2)", False),
        ("numbers = iter(range(9))", "next(numbers)", False),
        ("numbers = (n for n in range(9))", "next(numbers)", False),
    ],
)
def test_running_a_cell_again_gives_what_it_gives_from_the_top(
    reader, setup, change, kept
):
    first = reader.run(setup, change)
    assert first and reader.reply["status"] == "ran", reader.reply
    assert reader.run(setup, change) == first
    assert reader.ran == ([1] if kept else [0, 1])


def test_an_exercise_is_tried_alone_first(reader):
    reader.run("a = 1", DOT, answer=RIGHT + CHECK)
    assert (reader.reply["status"], reader.ran) == ("passed", [2])
    reader.run("a = 1", DOT, answer=BY_DOT + CHECK)
    assert (reader.reply["status"], reader.ran) == ("passed", [2, 0, 1, 2])


def test_an_error_quotes_the_lines_of_cells_and_of_no_library(reader):
    reader.run("def f():\n    return np.linalg.inv([[0]])", "x = 1\nf()")
    error = reader.reply["error"]
    assert "Line 2" in error and 'In "cell 0", line 2' in error and ".py" not in error
