"""Build a small book with the real settings and theme, and read the pages it gives."""

import base64
import gzip
import os
import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image

pytestmark = pytest.mark.xdist_group("theme")  # so that the book is built once
ROOT = Path(__file__).parents[2]
ALT = 'A "grey" square, <small> and plain'
UNSTARTED = "Not started yet. Replace `raise NotImplementedError` with your code."
PROSE = """# Maps

See [the exercises](07-fits.ipynb#Exercises) and [rank](07-fits.ipynb#Rank,-at-last).

> **Trap.** A parallelogram can be flat.

> **Definition (flat map).** One that loses area.

> An ordinary quotation, with a **Trap.** inside.
"""
EXPLORABLE = """<figure class="explorable" data-explorable="columns">
<img class="poster" alt="A map" src="data:image/png;base64,cG9zdGVy">
<figcaption>Drag the arrowhead.</figcaption>
<script>const scriptword = 1 < 2;</script></figure>"""


def code(source, *tags, data=None):
    outputs = [new_output("display_data", data)] if data else []
    metadata = {"tags": list(tags), "mystnb": {"image": {"alt": ALT}}}
    return new_code_cell(source, metadata=metadata, outputs=outputs)


def png(shade):
    file = BytesIO()
    Image.new("L", (8, 8), shade).save(file, "png")
    return {"image/png": base64.b64encode(file.getvalue()).decode()}


def write_book(folder):
    chapters = {
        "03-maps": [
            new_markdown_cell(PROSE),
            code("raise SystemExit('the build ran this')", data=png(10)),
            code("# Draw", "hide-input", "cover", data=png(20)),
            code("explorable('map')", "explorable", data={"text/html": EXPLORABLE}),
        ],
        "07-fits": [
            new_markdown_cell("# Fits\n\n## Rank, at last\n\nIt is $r$."),
            code("# Draw", "hide-input", "cover", data=png(30)),
            new_markdown_cell("## Exercises\n\n### Exercise 7.1: Fit it"),
            code('check("fits.fit", fit)', "exercise", data={"text/plain": UNSTARTED}),
            code("# Solution", "solution", "hide-cell", data={"text/plain": "passed"}),
            new_markdown_cell("### Exercise 7.2: Mend it"),
            code('check("fits.mend", mend)', "exercise", data={"text/plain": "A bug"}),
            new_markdown_cell("## Afterwards\n\n### In detail\n\n## Sources"),
        ],
    }
    (folder / "chapters").mkdir(parents=True)
    metadata = {"language_info": {"name": "python"}}
    for name, cells in chapters.items():
        notebook = new_notebook(cells=cells, metadata=metadata)
        nbformat.write(notebook, folder / f"chapters/{name}.ipynb")
    files = [{"file": f"chapters/{name}"} for name in chapters]
    parts = [{"caption": "Part I", "chapters": files}]
    toc = {"format": "jb-book", "root": "index", "parts": parts}
    (folder / "_toc.yml").write_text(yaml.dump(toc))
    cards = "".join(f"- [Old](chapters/{name}.ipynb)\n  Blurb.\n" for name in chapters)
    (folder / "index.md").write_text(f"# Front\n\n{cards}")
    shutil.copy(ROOT / "_config.yml", folder)
    shutil.copytree(ROOT / "theme", folder / "theme")
    return folder


def set_repository(book, url):
    config = yaml.safe_load((book / "_config.yml").read_bytes())
    config["repository"]["url"] = url
    (book / "_config.yml").write_text(yaml.dump(config))


def build(book, edition=""):
    return subprocess.run(
        [Path(sys.executable).with_name("jupyter-book"), "build", book],
        env=os.environ | {"MATRIXBOOK_EDITION": edition},
        capture_output=True,
        text=True,
    )


def read(book, page):
    return BeautifulSoup(
        (book / f"_build/html/{page}.html").read_bytes(), "html.parser"
    )


def addresses(page):
    return {e.get("href") or e["src"] for e in page.select("[href], [src]")}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("site") / "cours d'algèbre")
    set_repository(book, "")
    for stray in (
        ".venv-new/x.md",
        "venv/x.md",
        "docs/x.md",
        "chapters/Untitled.ipynb",
    ):
        (book / stray).parent.mkdir(exist_ok=True)
        (book / stray).write_text("# Not the book")
    result = build(book)
    assert result.returncode == 0, result.stderr
    return book


def test_only_the_book_is_published(book):
    pages = {page.stem for page in (book / "_build/html").rglob("*.html")}
    assert pages == {"index", "search", "404", "03-maps", "07-fits"}


def test_no_address_leaves_the_site_and_none_is_the_pdf(book):
    for name in ("index", "search", "chapters/03-maps", "chapters/07-fits"):
        assert [a for a in addresses(read(book, name)) if re.search("//|pdf", a)] == []


def test_download_is_the_notebook_byte_for_byte(book):
    link = read(book, "chapters/03-maps").select_one("a[download]")
    download = book / "_build/html/chapters" / link["href"]
    assert download.read_bytes() == (book / "chapters/03-maps.ipynb").read_bytes()


def test_jupyterlab_anchors_reach_their_headings(book):
    target = read(book, "chapters/07-fits")
    link = read(book, "chapters/03-maps").select("main p a")[1]
    page, fragment = link["href"].split("#")
    assert page == "07-fits.html"
    assert target.find(id=fragment).h2.text.startswith("Rank, at last")
    assert target.find(id="Rank,-at-last").parent is target.find(id=fragment)


def test_search_holds_prose_and_captions_but_no_script(book):
    files = (book / "_build/html/_static/pagefind/fragment").iterdir()
    text = "".join(gzip.decompress(file.read_bytes()).decode() for file in files)
    assert "parallelogram" in text and "arrowhead" in text
    assert "07-fits.html%23rank-at-last" in text
    assert "scriptword" not in text and "Show" not in text


def test_a_poster_becomes_a_file(book):
    source = read(book, "chapters/03-maps").select_one(".poster")["src"]
    assert (book / "_build/html/chapters" / source).read_bytes() == b"poster"


def test_only_a_labelled_quotation_is_a_callout(book):
    quotes = read(book, "chapters/03-maps").select("blockquote")
    kinds = [["callout", "trap"], ["callout", "definition"], None]
    assert [quote.get("class") for quote in quotes] == kinds
    assert quotes[1].select_one(".label").text == "Definition flat map"


def test_the_site_adds_an_explorables_scripts(book):
    assert "function explore(" in str(read(book, "chapters/03-maps").figure)


def test_mathjax_comes_with_its_licence(book):
    licence = book / "_build/html/_static/mathjax/LICENSE.txt"
    assert "Apache License" in licence.read_text()


def test_drawing_code_folds_and_its_picture_stays(book):
    page = read(book, "chapters/03-maps")
    assert [s.text for s in page.select("summary")] == ["Show drawing code"] * 2
    assert page.select("details img, details figure") == []
    assert [image["alt"] for image in page.select("main img")] == [ALT, ALT, "A map"]


def test_solution_folds_with_its_output_inside_the_exercise(book):
    [fold] = read(book, "chapters/07-fits").select("section.exercise details")
    assert fold.text.split() == ["Show", "a", "solution", "#", "Solution", "passed"]


def test_only_a_verdict_that_says_something_is_shown(book):
    outputs = read(book, "chapters/07-fits").select(".tag_exercise .cell_output")
    assert [output.text.strip() for output in outputs] == ["A bug"]


def test_a_chapters_own_sections_are_numbered_in_the_page_and_the_menu(book):
    page = read(book, "chapters/07-fits")
    for part in ("main", "#menu"):
        assert [
            (number["data-section"], number.parent.text.removesuffix("#"))
            for number in page.select(f"{part} [data-section]")
        ] == [("7.1", "Rank, at last"), ("7.2", "Afterwards")]


def test_cards_take_number_title_and_cover_from_the_chapter(book):
    cards = read(book, "index").select(".cards li")
    assert [card.select_one(".label").text for card in cards] == [
        "Chapter 3",
        "Chapter 7",
    ]
    assert [card.a.text for card in cards] == ["Maps", "Fits"]
    covers = [Image.open(book / "_build/html" / card.img["src"]) for card in cards]
    assert [cover.getpixel((0, 0)) for cover in covers] == [20, 30]


def test_one_setting_gives_repository_binder_and_edit_links(tmp_path):
    book = write_book(tmp_path)
    set_repository(book, "https://github.com/OWNER/NAME.git")
    assert build(book).returncode == 0
    assert {a for a in addresses(read(book, "chapters/03-maps")) if "//" in a} == {
        "https://github.com/OWNER/NAME",
        "https://github.com/OWNER/NAME/edit/main/chapters/03-maps.ipynb",
        "https://mybinder.org/v2/gh/OWNER/NAME/main?labpath=chapters/03-maps.ipynb",
    }


def test_an_address_that_is_not_a_repository_is_refused(tmp_path):
    set_repository(write_book(tmp_path), "OWNER/NAME")
    result = build(tmp_path)
    assert result.returncode != 0
    assert "repository.url in _config.yml is 'OWNER/NAME'" in result.stderr


def test_full_edition_links_to_the_pdf(tmp_path):
    book = write_book(tmp_path)
    (book / "_build/html/_static/runner").mkdir(parents=True)
    (book / "_build/html/_static/runner/page.js").touch()
    (book / "_build/html/matrixbook.pdf").touch()
    assert build(book, edition="full").returncode == 0
    assert len(read(book, "index").select("a[href='matrixbook.pdf']")) == 2
    assert "../matrixbook.pdf" in addresses(read(book, "chapters/03-maps"))


def test_a_broken_link_or_a_missing_cover_fails_every_build(tmp_path):
    chapter = write_book(tmp_path) / "chapters/03-maps.ipynb"
    text = chapter.read_text().replace("at-last", "at-first")
    chapter.write_text(text.replace('"cover"', '"other"'))
    for _ in range(2):
        result = build(tmp_path)
        assert result.returncode != 0
        assert "Rank,-at-first" in result.stderr
        assert "no figure has the tag 'cover'" in result.stderr


def test_front_page_lists_every_chapter_in_order():
    front = (ROOT / "index.md").read_text(encoding="utf-8")
    listed = re.findall(r"^- \[.*\]\(chapters/(.*)\)$", front, re.MULTILINE)
    assert listed == sorted(path.name for path in ROOT.glob("chapters/*.ipynb"))
