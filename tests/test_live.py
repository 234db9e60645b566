"""Cells and answers, run outside their notebooks as the page runs them."""

import json

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from matrixbook.live.answers import Answers
from matrixbook.notebooks import chapters, find, module_name, read
from matrixbook.running.lesson import Lesson
from matrixbook.running.running import SLOW, Runner
from tools.rules import computing_needs_no_drawing_or_peer

ANGLE = "basics.angle_between"
RIGHT = """def angle_between(a, b):
    cos = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    return np.degrees(np.arccos(np.clip(cos, -1, 1)))
"""


def notebook_of(*sources):
    cells = [
        new_code_cell(s, metadata={"tags": ["hide-input"] * s.startswith("# Draw")})
        for s in sources
    ]
    return new_notebook(cells=cells)


def runner_of(tmp_path, *sources):
    path = tmp_path / "01-test.ipynb"
    path.write_text(json.dumps(notebook_of(*sources)))
    printed = []
    return Runner(path, printed.append), printed


@pytest.mark.parametrize("path", chapters(), ids=module_name)
def test_each_live_cell_prints_what_the_notebook_stores(path):
    cells, printed = read(path).cells, []
    runner = Runner(path, printed.append)
    for step in Lesson.read(path).steps.values():
        if step.library:
            continue
        printed.clear()
        result = runner.cell(step.index, {})
        assert result.status == "ran", (step.source, result)
        stored = [
            o.get("text") or o.data["text/plain"] for o in cells[step.index].outputs
        ]
        assert "".join(printed).split() == " ".join(stored).split(), step.source


@pytest.mark.parametrize(
    ("sources", "needs"),
    [
        (["a = 1", "b = 2", "a"], {0}),
        (["a = 1", "a = 2", "a"], {1}),
        (["a = 1", "a = a + 1", "a"], {0, 1}),
        (["a = 1", "a += 1", "a"], {0, 1}),
        (["a = 1", "a = 2\na"], set()),
        (["a = [1]", "a[0] = 2", "print(a)", "a"], {0, 1}),
        (["a = []", "a.append(2)", "a"], {0, 1}),
        (["a = 1", "np.fill_diagonal(a, 0)", "a"], {0, 1}),
        (["r = np.random.default_rng(0)", "x = r.normal()", "r.normal()"], {0, 1}),
        (["def f():\n  return k", "k = 1", "k = 2", "f()"], {0, 2}),
        (["f = lambda: k", "k = 1", "f()"], {0, 1}),
        (["x = 1", "def f(x):\n  return x", "f(2)"], {1}),
        (["x = 1", "def f(x=x):\n  return x", "f()"], {0, 1}),
        (["i = 1", "[i for i in range(3)]"], set()),
        (["# Draw\nimport math\nimport matplotlib", "math.pi"], {0}),
    ],
)
def test_a_cell_needs_just_the_cells_that_shape_its_names(sources, needs):
    last = Lesson(notebook_of(*sources)).steps[len(sources) - 1]
    assert (last.needs, last.library) == (needs, None)


@pytest.mark.parametrize(
    ("sources", "faults"),
    [
        (["# Draw\nx = 1", "x + 1"], 1),
        (["from sklearn import a\nx = a()", "x + 1"], 1),
        (["from sklearn import a", "x = 1", "assert a() == x"], 0),
        (["# Draw\nx = 1", "x = 2", "x + 1"], 0),
        (["import pandas as pd\nx = pd.a()", "x + 1"], 0),
    ],
)
def test_computing_may_not_borrow_from_a_drawing_or_a_peer(sources, faults):
    found = computing_needs_no_drawing_or_peer(notebook_of(*sources), None)
    assert len(list(found)) == faults


def test_an_edit_reaches_later_cells_even_past_a_slow_one(tmp_path):
    slow = f"import time\ntime.sleep({2 * SLOW})\nb = [a]\nprint('unseen')"
    runner, printed = runner_of(tmp_path, "a = 1", slow, "b.append(0)\nb")
    for edited in ({}, {}, {0: "a = 5"}, {}):
        runner.cell(2, edited)
    assert "".join(printed).splitlines() == ["[1, 0]", "[1, 0]", "[5, 0]", "[1, 0]"]


def test_an_error_in_an_earlier_cell_is_not_blamed_on_this_one(tmp_path):
    runner, _ = runner_of(tmp_path, "a = 1", "a")
    result = runner.cell(1, {0: "a = 1 / 0"})
    assert "earlier cell" in result.message and "ZeroDivisionError" in result.error


@pytest.mark.parametrize(
    "slip",
    [
        "np.clip = 3",
        "np.linalg.norm = np.linalg.norm([3, 4])",
        "np.random.default_rng = 0",
        "del np.arccos",
        "import builtins\nbuiltins.len = 0",
        "import matrixbook.exercises.checker as c\nc.find = None",
        "np.seterr(all='raise')",
    ],
)
def test_a_slip_does_not_outlive_its_run(slip):
    runner = Runner(find("basics"), print)
    before = np.geterr()
    assert runner.exercise(ANGLE, slip).status == "failed"
    assert runner.exercise(ANGLE, RIGHT).status == "passed"
    assert np.geterr() == before


def test_an_exercise_sees_its_chapters_data_and_functions():
    printed = []
    code = "print(iris.X.shape, pca.__name__)"
    Runner(find("pca"), printed.append).exercise("pca.whiten", code)
    assert "".join(printed) == "(150, 4) pca\n"


def test_a_download_marks_every_answer_and_fails_if_one_does(capfd):
    answers = Answers()
    answers.add(f"No check line ({ANGLE})", RIGHT)
    assert answers.mark() == 0
    answers.add(f"Broken ({ANGLE})", "def (")
    answers.add(f"Crashes ({ANGLE})", "import os\nos._exit(0)")
    answers.add("Gone (basics.gone)", RIGHT)
    assert answers.mark() == 1
    out = capfd.readouterr().out
    for words in ("SyntaxError", "Python ended", "no such exercise", "1 of 4 passed."):
        assert words in out


def test_an_endless_answer_is_stopped(capfd):
    answers = Answers(seconds=1)
    answers.add(f"Endless ({ANGLE})", "while True:\n    pass")
    assert answers.mark() == 1
    assert "Stopped after 1 seconds" in capfd.readouterr().out
