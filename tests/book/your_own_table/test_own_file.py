"""The chapter's own cells, on other files: the same fit, or a symptom that it lists."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from statsmodels.formula.api import ols

from matrixbook.course import DATA
from matrixbook.datasets import PENGUINS_RAW
from matrixbook.notebooks import BRIEF, chapters, depths, module_name, prose, read, tags

(CHAPTER,) = (read(p) for p in chapters() if module_name(p) == "your_own_table")
IMPORTS, READ, *CELLS = (
    cell.source
    for cell, depth in zip(CHAPTER.cells, depths(CHAPTER))
    if cell.cell_type == "code" and depth != BRIEF and not tags(cell)
)
BIRDS = pd.read_csv(PENGUINS_RAW, dtype=str)[::4]
MASS, BILL = "Body Mass (g)", "Culmen Length (mm)"


def run(path, arguments="", names="", until="intervals()"):
    """Run the visible cells on a file, with `names` added where columns are named."""
    space = {"path": path}
    exec(READ.replace("(PENGUINS_RAW)", f"(path, {arguments})"), space)
    for source in (IMPORTS, *CELLS):
        exec(f"{source}\n{names}" if source.startswith("target =") else source, space)
        if until in source:
            return space
    raise LookupError(f"no cell holds {until}")


def csv(table=BIRDS, **options):
    return table.to_csv(index=False, **options)


def changed(column, value, row=8):
    table = BIRDS.copy()
    table.loc[row, column] = value
    return csv(table)


def fit(folder, text, arguments="", names=""):
    path = folder / "birds.csv"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return run(path, arguments, names)["model"].intervals()


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return fit(tmp_path_factory.mktemp("plain"), csv())


HEADER, _, BODY = csv().partition("\n")
NUMBERS = BIRDS.astype({BILL: float, MASS: float})
DAY_FIRST = pd.to_datetime(BIRDS["Date Egg"]).dt.strftime("%d/%m/%Y")
TOTAL = pd.DataFrame({"studyName": ["Total"], MASS: [NUMBERS[MASS].sum()]})
HARMLESS = {
    "Windows": csv(lineterminator="\r\n").encode("utf-8-sig"),
    "reversed columns": csv(BIRDS[BIRDS.columns[::-1]]),
    "bare separators": csv() + ",,,\n",
    "spaces round a level": changed("Island", f" {BIRDS.Island[8]} "),
}
# Each has its text, its symptom, and the remedy, if that is an argument.
FAULTY = {
    "semicolons": (csv(sep=";"), "ParserError|KeyError", 'sep=";"'),
    "title": (f"Survey\n\n{csv()}", "ParserError|KeyError", "skiprows=2"),
    "encoding": (
        changed("Comments", "é").encode("cp1252"),
        "UnicodeDecodeError",
        'encoding="cp1252"',
    ),
    "decimal commas": (
        csv(BIRDS.replace(r"(\d)\.(\d)", r"\1,\2", regex=True)),
        "has text",
        'decimal=","',
    ),
    "thousands": (
        csv(BIRDS.replace({MASS: r"^(\d)"}, {MASS: r"\1,"}, regex=True)),
        "has text",
        'thousands=","',
    ),
    "dashes": (csv(na_rep="-"), "has text", 'na_values=["-"]'),
    "coded gaps": (csv(na_rep="-999"), "Wild values", "na_values=[-999]"),
    "coded target": (changed(MASS, "-999"), "Wild values", None),
    "units": (f"{HEADER}\n{'mm,' * 16}mm\n{BODY}", "has text", "skiprows=[1]"),
    "total": (
        csv(pd.concat([BIRDS, TOTAL])),
        "Wild values",
        'skipfooter=1, engine="python"',
    ),
    "misspelling": (changed("Sex", "Male"), "with one row", None),
    "day first": (
        csv(BIRDS.assign(**{"Date Egg": DAY_FIRST})),
        "doesn't match format",
        None,
    ),
    "no rows": (HEADER, "the table is empty", None),
    "empty column": (csv(BIRDS.assign(**{BILL: ""})), "X is empty", None),
}


@pytest.mark.parametrize("text", HARMLESS.values(), ids=HARMLESS)
def test_a_harmless_change_gives_the_same_fit(text, tmp_path, expected):
    assert_allclose(fit(tmp_path, text), expected, rtol=1e-9)


@pytest.mark.parametrize(("text", "symptom", "remedy"), FAULTY.values(), ids=FAULTY)
def test_a_fault_stops_and_its_remedy_works(text, symptom, remedy, tmp_path, expected):
    with pytest.raises((ValueError, KeyError, AssertionError)) as stop:
        fit(tmp_path, text)
    message, listed = f"{stop.typename}: {stop.value}", prose(CHAPTER)
    assert any(sign in message and sign in listed for sign in symptom.split("|"))
    if remedy:
        assert f"`{remedy}`" in listed
        assert_allclose(fit(tmp_path, text, remedy), expected, rtol=1e-9)


def test_another_table_runs_to_the_end_with_two_cells_changed():
    names = "target, numbers = 'progression', ['bmi', 'bp']; categories = dates = []"
    names += "; rivals = {'bmi': ['bmi']}"
    space = run(DATA / "diabetes.csv", names=names, until="pipeline.predict")
    peer = ols("progression ~ bmi + bp", space["raw"]).fit()
    assert_allclose(space["model"].intervals(), np.array(peer.conf_int())[1:])


def test_small_coefficients_keep_their_figures(tmp_path, capsys):
    table = pd.read_csv(DATA / "diabetes.csv")
    table.assign(progression=table.progression / 1e4).to_csv(tmp_path / "small.csv")
    names = "target, numbers = 'progression', ['bmi', 'bp']; categories = dates = []"
    model = run(tmp_path / "small.csv", names=names)["model"]
    printed = capsys.readouterr().out.splitlines()[-1].split()[1:]
    expected = [model.coef[-1], *model.intervals()[-1]]
    assert_allclose(np.array(printed, dtype=float), expected, rtol=1e-3)
