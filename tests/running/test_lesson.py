"""Which of a chapter's cells run with NumPy alone."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from matrixbook.running.lesson import steps
from tools.rules import computing_needs_no_drawing_or_peer


def notebook_of(*sources):
    marks = {"# Draw": ["hide-input"], "# Slow": ["slow"]}
    cells = [new_code_cell(s, metadata={"tags": marks.get(s[:6], [])}) for s in sources]
    return new_notebook(cells=cells)


@pytest.mark.parametrize(
    ("sources", "needs"),
    [
        (["# Draw\nimport math\nimport matplotlib", "math.pi"], ""),
        (["import pandas as pd\nx = pd.a()", "x = x.b()"], "pandas"),
        (
            ["import pandas as pd\nx = pd.a()", "y = x", "def f():\n  return y"],
            "pandas",
        ),
        (["import pandas as pd\nx = pd.a()", "x = 1\n[x for _ in range(x)]"], ""),
        (["import pandas as pd\nx = pd.a()", "def f(x):\n  return x"], ""),
        (["def f():\n  import scipy", "f()"], "scipy"),
        (["# Slow\nmodel = 1", "model"], "more time"),
        (["%time x = 1"], ""),
        (["groups = library.k_means(X, 2)", "groups"], "scipy"),
        (
            ["from matrixbook.algorithms.language_model import load_model"],
            "the language model",
        ),
        (["from matrixbook.plain.language_model import transform"], ""),
    ],
)
def test_a_cell_needs_what_the_cells_that_set_its_names_need(sources, needs):
    assert steps(notebook_of(*sources))[len(sources) - 1].needs == needs


def test_a_cell_that_cannot_run_keeps_its_imports():
    (step,) = steps(notebook_of("# Draw\nimport math\nx = 1")).values()
    assert step.source == "import math"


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
