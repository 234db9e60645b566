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
