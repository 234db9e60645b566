"""Add, move and drop chapters in a small book, as an author would."""

import nbformat
import pytest
import yaml
from nbformat.v4 import new_markdown_cell, new_notebook

from matrixbook.commands import Refusal
from matrixbook.notebooks import prose, read
from tools.numbering import corrections, renumber

FRONT = "<!-- Part I: made by refresh -->\n<!-- end -->\n"
PLANS = "<!-- dependencies: made by refresh -->\n<!-- end -->\n"
LINKS = (
    "[Chapter&nbsp;2](../chapters/02-fits.ipynb#Rank) [2](../chapters/02-fits.ipynb) "
    "[exercise 1.2](../chapters/01-maps.ipynb#Exercise-1.2:-A-mirror) "
    "[the 2 by 2 case](../chapters/02-fits.ipynb)"
)


def chapter(root, stem, *texts):
    title = stem.lstrip("0123456789-").title()
    texts = f"# {title}\n\n<!-- blurb: On {title}. -->", *texts
    notebook = new_notebook(cells=[new_markdown_cell(text) for text in texts])
    nbformat.write(notebook, root / f"chapters/{stem}.ipynb")


def contents(root, *stems):
    part = {"caption": "Part I", "chapters": [{"file": f"chapters/{s}"} for s in stems]}
    (root / "_toc.yml").write_text(yaml.dump({"parts": [part]}))


def everything(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def root(tmp_path):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "appendix").mkdir()
    chapter(
        tmp_path, "01-maps", "### Exercise 1.1: A turn", "### Exercise 1.2: A mirror"
    )
    needs = "> **Before you start.** You need [chapter 1](01-maps.ipynb)."
    chapter(tmp_path, "02-fits", needs, "### Exercise 2.1: A line")
    contents(tmp_path, "01-maps", "02-fits")
    (tmp_path / "index.md").write_text(FRONT)
    (tmp_path / "appendix/links.md").write_text(LINKS)
    (tmp_path / "appendix/plans.md").write_text(PLANS)
    return tmp_path


def test_a_new_chapter_needs_only_its_line(root):
    chapter(root, "sums", "### Exercise: A total")
    contents(root, "sums", "01-maps", "02-fits")
    renumber(root)

    stems = ["01-sums", "02-maps", "03-fits"]
    assert sorted(path.stem for path in root.glob("chapters/*")) == stems
    assert all(stem in (root / "_toc.yml").read_text() for stem in stems)
    assert "Exercise 1.1: A total" in prose(read(root / "chapters/01-sums.ipynb"))
    fits = prose(read(root / "chapters/03-fits.ipynb"))
    assert "[chapter 2](02-maps.ipynb)" in fits and "Exercise 3.1: A line" in fits
    assert (root / "appendix/links.md").read_text() == (
        "[Chapter&nbsp;3](../chapters/03-fits.ipynb#Rank) "
        "[3](../chapters/03-fits.ipynb) "
        "[exercise 2.2](../chapters/02-maps.ipynb#Exercise-2.2:-A-mirror) "
        "[the 2 by 2 case](../chapters/03-fits.ipynb)"
    )
    cards = "- [Sums](chapters/01-sums.ipynb)\n  On Sums.\n- [Maps](chapters/02-maps"
    assert cards in (root / "index.md").read_text()
    assert "03-fits.ipynb) | 2 |" in (root / "appendix/plans.md").read_text()
    assert list(corrections(root)) == []


def test_a_link_follows_an_exercise_to_another_chapter(root):
    chapter(root, "01-maps")
    chapter(root, "02-fits", "### Exercise 1.2: A mirror")
    renumber(root)
    link = "[exercise 2.1](../chapters/02-fits.ipynb#Exercise-2.1:-A-mirror)"
    assert link in (root / "appendix/links.md").read_text()


def test_a_dropped_chapter_leaves_no_gap_and_is_not_deleted(root):
    contents(root, "02-fits")
    renumber(root)
    assert {path.stem for path in root.glob("chapters/*")} == {"01-fits", "01-maps"}
    assert "Maps" not in (root / "index.md").read_text()


@pytest.mark.parametrize(
    ("extra", "stems", "cause"),
    [
        ("01-fits", ["02-fits"], "01-fits.ipynb, which exists"),
        ("fits", ["02-fits", "fits"], "two chapters called fits"),
        ("sums", ["02-fits", "sums"], "two exercises have the title 'A line'"),
        ("sums", ["02-fits", "typo"], "typo.ipynb, which does not exist"),
    ],
)
def test_a_clash_is_named_and_nothing_changes(root, extra, stems, cause):
    chapter(root, extra, "### Exercise: A line")
    contents(root, *stems)
    before = everything(root)
    with pytest.raises(Refusal, match=cause):
        renumber(root)
    assert everything(root) == before
