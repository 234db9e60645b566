"""Plant a fault in each cell of a notebook, and run `pytest --nbval` on it once."""

import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

from matrixbook.course import ROOT
from tools.execute import execute

SETUP = """
import base64, io, warnings
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import HTML
from matrixbook.figures import BLUE, GREEN, use_style

use_style()

def figure(moved=0, slope=0.5, colour=BLUE, label="rate 0.26", width=3):
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    y[3] += moved
    fig, ax = plt.subplots(figsize=(width, 2), layout="none")
    ax.scatter(x, y, s=6, alpha=0.3)
    ax.plot([-3, 3], [-3 * slope, 3 * slope], color=colour)
    ax.set(xlim=(-3, 3), ylim=(-3, 3), xticks=[], yticks=[], xlabel=label)
    plt.close(fig)
    return fig

def poster(**changes):
    figure(**changes).savefig(png := io.BytesIO(), dpi=192)
    encoded = base64.b64encode(png.getvalue()).decode()
    return HTML(f'<img src="data:image/png;base64,{encoded}">')
"""

# The code whose output is stored, the code that is then tested, and the complaint.
CASES = {
    "same text": ("print(0.2768)", "print(0.2768)", None),
    "same figure": ("figure()", "figure()", None),
    "semicolon": ("print(1); 2;  # quiet", "print(1); 2;  # quiet", None),
    "lost result": ("2", "2;", "outputs differ"),
    "shaded edges": ("figure()", "figure(slope=0.5005)", None),
    "shaded poster": ("poster()", "poster(slope=0.5005)", None),
    "printed digit": ("print(0.2768)", "print(0.2769)", "outputs differ"),
    "result digit": ("0.2768", "0.2769", "outputs differ"),
    "html": ("HTML('<b>1</b>')", "HTML('<b>2</b>')", "outputs differ"),
    "moved point": ("figure()", "figure(moved=0.2)", "figure changed"),
    "slope": ("figure()", "figure(slope=0.53)", "figure changed"),
    "colour": ("figure()", "figure(colour=GREEN)", "figure changed"),
    "label": ("figure()", "figure(label='rate 0.28')", "figure changed"),
    "size": ("figure()", "figure(width=4)", "its size went"),
    "poster": ("poster()", "poster(moved=0.2)", "figure changed"),
    "missing figure": ("figure()", "pass", "1 stored, but 0 drawn"),
    "extra figure": ("pass", "figure()", "0 stored, but 1 drawn"),
    "unexecuted": ("pass", "pass", "never executed"),
    "ignore marker": ("1", "# NBVAL_IGNORE_OUTPUT\n2", "outputs differ"),
    "skip marker": ("1", "# NBVAL_SKIP\n2", "outputs differ"),
    "warning": ("pass", "warnings.warn('careful')", "stderr"),
    "assertion": ("pass", "assert 1 == 2", "AssertionError"),
}
NUMBER = {case: number for number, case in enumerate(CASES, start=3)}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    cells = {case: new_code_cell(stored) for case, (stored, _, _) in CASES.items()}
    notebook = new_notebook()
    notebook.cells = [
        new_markdown_cell("# Title"),
        new_code_cell(SETUP),
        *cells.values(),
    ]
    execute(notebook)
    for case, (_, tested, _) in CASES.items():
        cells[case].source = tested
    cells["unexecuted"].execution_count = None

    folder = tmp_path_factory.mktemp("book")
    nbformat.write(notebook, folder / "01-demo.ipynb")
    shutil.copy(ROOT / "conftest.py", folder)
    return folder


def failures(folder, flag):
    """Return the report of each cell that fails, by its name."""
    subprocess.run(
        [sys.executable, "-m", "pytest", flag, "01-demo.ipynb", "--junitxml=out.xml"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
    )
    cells = ElementTree.parse(folder / "out.xml").findall(".//testcase")
    assert len(cells) == len(CASES) + 1
    return {cell.get("name"): cell[0].text for cell in cells if len(cell)}


@pytest.fixture(scope="module")
def strict(folder):
    return failures(folder, "--nbval")


@pytest.mark.parametrize("case", CASES)
def test_only_a_faulty_cell_fails_and_is_named(strict, case):
    name, complaint = f"Cell {NUMBER[case]}", CASES[case][2]
    if complaint is None:
        assert name not in strict
    else:
        assert f"{name}: " in strict[name]
        assert complaint in strict[name]


def test_the_difference_is_saved_and_marks_the_change(strict, folder):
    number = NUMBER["moved point"]
    saved = folder / "_build/figure-changes/01-demo" / f"cell-{number}-figure-1"
    assert str(saved) in strict[f"Cell {number}"]
    assert (saved / "stored.png").read_bytes() != (saved / "new.png").read_bytes()
    colours = {c: n for n, c in Image.open(saved / "difference.png").getcolors()}
    assert 0 < colours[255, 0, 0] < 500


def test_lax_mode_fails_on_warnings_and_assertions_alone(folder):
    expected = {f"Cell {NUMBER[case]}" for case in ("warning", "assertion")}
    assert set(failures(folder, "--nbval-lax")) == expected
