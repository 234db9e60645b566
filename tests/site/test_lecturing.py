"""What `matrixbook slides` puts where. tests/browser/ sees how it looks."""

from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from matrixbook.cli import main

TEXT = r"""# Maps

Where does $x < y$ go?

> **Before you start.** Aside1 [vectors](01-basics.ipynb).

## Flat ones

Aside2.

> **Definition (flat map).** It loses area.

<details>
<summary>Proof</summary>

> **Example.** Aside3.

</details>

We have

$$
Ax = 0
$$

for some $x$. Aside4.

![A square](square.png)

## Exercises

Unwanted.
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("square.png").write_bytes(b"pixels")


def make(*cells):
    nbformat.write(new_notebook(cells=list(cells)), "03-maps.ipynb")
    main(["slides", "03-maps.ipynb"])
    return BeautifulSoup(Path("slides/03-maps.html").read_bytes(), "html.parser")


def words(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def test_callouts_and_formulas_are_shown_and_prose_is_spoken():
    page = make(new_markdown_cell(TEXT))
    assert list(zip(words(page, "h2"), words(page, ".body"))) == [
        ("Maps", ""),
        ("The question", r"Where does \(x < y\) go?"),
        ("Flat ones", ""),
        ("Definition flat map", "It loses area."),
        ("Flat ones", r"We have\[ Ax = 0 \]for some \(x\)."),
        ("Flat ones", ""),
    ]
    for number, note in enumerate(words(page, ".notes")[1:5], 1):
        assert f"Aside{number}" in note
    assert "Unwanted" not in page.text and not page.select("a")
    assert Path("slides", page.img["src"]).read_bytes() == b"pixels"


def test_jupyterlabs_slide_types_are_obeyed_and_solutions_never_shown():
    def marked(kind):
        return {"slideshow": {"slide_type": kind}}

    page = make(
        new_markdown_cell("## Notices\n\nNo class.", metadata=marked("slide")),
        new_markdown_cell("> **Trap.** Spoken.", metadata=marked("notes")),
        new_markdown_cell("> **Trap.** Unwanted.", metadata=marked("skip")),
        new_code_cell("x = 1", metadata=marked("slide")),
        new_code_cell("Unwanted", metadata=marked("slide") | {"tags": ["solution"]}),
    )
    assert words(page, ".body") == ["", "No class.", "x = 1"]
    assert "Spoken" in words(page, ".notes")[1] and "Unwanted" not in page.text


def shown(text, selector):
    return words(make(new_markdown_cell(f"# T\n\nWhy?\n\n{text}")), selector)


FILLER = "Nobody needs to read so long a sentence as the one before us now. " * 6
SQUARE = r"A = \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}"


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f"{FILLER}Take a column. Its {'long ' * 40}side is 5. But it needs", "Take a"),
        ("Take a column.\n\nBut it needs", "Take a column."),
        (f"Let $c = 3$.\n\n{FILLER}\n\nA square has", r"Let \(c = 3\)."),
        (f"Let $d = 3$.\n\n{FILLER}\n\nA square has", "A square has"),
        ("Take a column.\n\n<!-- set-up: Mine. -->\n\nBut it needs", "Mine."),
        ("Take a column.\n\n<!-- set-up: -->\n\nBut it needs", "But it"),
    ],
)
def test_a_formula_starts_from_what_it_leans_on(text, start):
    (body,) = shown(f"{text}\n\n$$\nc^2\n$$", ".working .body")
    assert body.startswith(start)


@pytest.mark.parametrize(
    ("between", "recalled"), [("", True), ("Let $A$ have the rows $(0, 1)$.", False)]
)
def test_an_example_recalls_its_matrix_unless_the_name_has_moved_on(between, recalled):
    text = f"$$\n{SQUARE}\n$$\n\n{between}\n\n> **Example.** Find $A^2$. Multiply."
    assert shown(text, ".example .setup") == [rf"\({SQUARE}\)"] * recalled


@pytest.mark.parametrize(
    ("example", "presses"),
    [
        ("Take 2. Find its square. It is 4.", ["Take 2. Find its square.", "It is 4."]),
        ("Solve\n\n$$x$$\n\nAdd.\n\nStop.", [r"Solve \[x\]", "Add.", "Stop."]),
        ("Find it.\n\n$$x$$\n\nStop.", ["Find it.", r"\[x\]", "Stop."]),
        ("One. Two. <!-- press --> Three.", ["One. Two.", "Three."]),
    ],
)
def test_an_example_is_a_problem_and_then_steps(example, presses):
    text = "> **Example.** " + example.replace("\n", "\n> ")
    assert shown(text, ".example :is(.problem, .fragment)") == presses


def test_a_comment_shows_or_withholds_one_block():
    text = "<!-- slide -->\n\nSeen.\n\nSpoken.\n\n<!-- notes -->\n\n> **Trap.** Too."
    assert shown(text, ".body")[2:] == ["Seen."]
    assert shown(f"$$x$$\n\n{text}", ".body")[2:] == [r"\[x\]Seen."]


def test_going_further_comes_last_and_lists_its_topics():
    text = "## Going further\n\n### Deep\n\n## Notices"
    assert shown(text, "section:not([data-appendix]) h2")[-1] == "Notices"
    page = make(new_markdown_cell(text))
    assert words(page, "h2")[-2:] == ["Going further", "Deep"]
    assert words(page, f"#{page.select_one('.contents a')['href'][2:]} h2") == ["Deep"]


def test_a_deck_is_made_again_unless_it_was_edited():
    make(new_markdown_cell("# Old"))
    assert words(make(new_markdown_cell("# New")), "h2") == ["New"]
    deck = Path("slides/03-maps.html")
    edited = deck.read_bytes().replace(b"New", b"Mine")
    deck.write_bytes(edited)
    with pytest.raises(SystemExit, match="you have edited it"):
        make(new_markdown_cell("# Newer"))
    assert deck.read_bytes() == edited


@pytest.mark.parametrize(
    ("chapter", "message"),
    [
        ("sdv", "no chapter 'sdv'"),
        ("absent.ipynb", "there is no notebook absent.ipynb"),
        ("bad.ipynb", "cannot read bad.ipynb as a notebook"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(chapter, message):
    Path("bad.ipynb").write_text("<<<<<<<")
    with pytest.raises(SystemExit, match=message):
        main(["slides", chapter])
    assert not Path("slides").exists()
