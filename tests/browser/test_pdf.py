"""The PDF that the full edition carries, read back and compared with the notebooks."""

import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from matrixbook.exercises.questions import find, questions
from matrixbook.notebooks import chapters, drill_call, module_name, parts, question_call

ROOT = Path(__file__).parents[2]
NOTEBOOKS = chapters()
# Reading the PDF takes a minute, so one worker does it.
pytestmark = [pytest.mark.exhaustive, pytest.mark.xdist_group("pdf")]


def squeeze(text):
    """Drop the white space and ligatures, which printing is free to change."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


@pytest.fixture(scope="module")
def pdf(site_folder):
    return PdfReader(site_folder / "matrixbook.pdf")


@pytest.fixture(scope="module")
def texts(pdf):
    return [page.extract_text() for page in pdf.pages]


@pytest.fixture(scope="module")
def starts(pdf):
    """The index of the page that each anchor is on."""
    return {
        name.lstrip("/"): pdf.get_destination_page_number(destination)
        for name, destination in pdf.named_destinations.items()
    }


def links(page):
    return [annotation.get_object() for annotation in page.get("/Annots", [])]


def bookmarks(outline):
    for item in outline:
        yield from bookmarks(item) if isinstance(item, list) else [item]


def test_contents_and_bookmarks_give_the_true_pages(pdf, texts, starts):
    assert squeeze(texts[0]).startswith("LinearAlgebraforMachineLearning")
    contents = squeeze("".join(texts[1 : starts[NOTEBOOKS[0].stem]]))
    marks = [
        (m.title, pdf.get_destination_page_number(m)) for m in bookmarks(pdf.outline)
    ]
    for notebook in NOTEBOOKS:
        number = int(notebook.name[:2])
        first = starts[notebook.stem]
        [title] = [t for t, i in marks if i == first and t.startswith(f"{number} ")]
        assert f"CHAPTER{squeeze(title)}" in squeeze(texts[first])
        assert f"{squeeze(title)}{first + 1}" in contents

        exercises = starts[f"{notebook.stem}--exercises"]
        assert f"EXERCISE{number}.1" in squeeze(texts[exercises] + texts[exercises + 1])
        assert f"Exercises{exercises + 1}" in contents
        assert ("Exercises", exercises) in marks


def test_each_section_is_on_the_page_that_the_contents_give(pdf, texts, starts):
    contents = squeeze("".join(texts[1 : starts[NOTEBOOKS[0].stem]]))
    sections = [
        (squeeze(mark.title), pdf.get_destination_page_number(mark))
        for mark in bookmarks(pdf.outline)
        if re.fullmatch(
            r"(§[\d.]+)?[A-Za-z ,-]+", mark.title
        )  # no chapter number, and no maths
        and mark.title not in ("Contents", "Appendices")
    ]
    assert len(sections) > 5 * len(NOTEBOOKS)
    for title, index in sections:
        assert title in squeeze(texts[index])
        assert f"{title}{index + 1}" in contents


def test_pages_are_numbered(texts):
    for number, text in enumerate(texts[1:], 2):
        assert text.startswith(str(number))  # the footer is drawn first


def test_links_stay_inside_the_book_or_go_to_the_web(pdf, starts):
    every = [link for page in pdf.pages for link in links(page)]
    inside = [link["/Dest"].lstrip("/") for link in every if "/Dest" in link]
    outside = [link["/A"]["/URI"] for link in every if "/A" in link]
    assert len(inside) > 2 * len(NOTEBOOKS)
    assert set(inside) <= set(starts)
    assert [url for url in outside if "127.0.0.1" in url] == []


def test_maths_is_typeset(pdf, texts):
    fonts = {
        font.get_object().get("/FontDescriptor", {}).get("/FontName", "")
        for page in pdf.pages
        for font in page["/Resources"].get("/Font", {}).values()
    }
    assert any("Math-Italic" in font for font in fonts)
    assert [text for text in texts if re.search(r"\\\(|\\begin\{", text)] == []


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_code_solutions_and_figures_are_all_printed(
    site_folder, pdf, texts, starts, notebook
):
    first = starts[notebook.stem]
    openings = [i for name, i in starts.items() if "--" not in name and i > first]
    pages = range(first, min(openings, default=len(texts)))
    printed = squeeze("".join(texts[i] for i in pages))
    back = squeeze("".join(texts[starts["answers"] :]))

    figures = 0
    source = site_folder / "_sources/chapters" / notebook.name
    for cell in json.loads(source.read_bytes())["cells"]:
        if cell["cell_type"] != "code":
            continue
        tags = set(cell["metadata"].get("tags", []))
        lines = [squeeze(line) for line in cell["source"]]
        if tags & {"hide-input", "explorable"} and "solution" not in tags:
            assert "".join(lines) not in printed
        elif "solution" in tags:
            assert "".join(lines) not in printed
            assert [line for line in lines if line not in back] == []
        elif "question" in tags:
            for question in find(question_call("".join(cell["source"]))):
                answer = starts[f"{notebook.stem}--question-{question.id}--answer"]
                assert f"Answeronpage{answer + 1}" in printed
                assert "Itis(" in squeeze(texts[answer] + texts[answer + 1])
        elif "drill" in tags:
            answer = starts[
                f"{notebook.stem}--drill-{drill_call(''.join(cell['source']))[0]}--answer"
            ]
            assert (
                f"Answeronpage{answer + 1}" in printed and answer >= starts["answers"]
            )
        else:
            assert [line for line in lines if line not in printed] == []
        figures += "explorable" in tags
        figures += sum("image/png" in out.get("data", {}) for out in cell["outputs"])
    assert sum(len(pdf.pages[i].images) for i in pages) >= figures


def test_every_question_is_printed_and_nothing_asks_to_be_typed(texts, starts):
    asked = {name.split("--")[1] for name in starts if "--question-" in name}
    every = {key for path in NOTEBOOKS for key in questions(module_name(path))}
    assert asked == {f"question-{key}" for key in every}
    screen = (
        r"\b[Tt]ype (a unit|a common|the answer)|I don’t know\n|Show me|Not started"
    )
    assert [
        text for text in texts[: starts["glossary"]] if re.search(screen, text)
    ] == []


def test_each_part_has_a_file_with_its_chapters_and_answers(site_folder, texts, starts):
    for number, paths in enumerate(parts().values(), start=1):
        part = PdfReader(site_folder / f"matrixbook-part-{number}.pdf")
        pages = [int(label) - 1 for label in part.page_labels]
        stems = tuple(path.stem for path in paths) + (f"part-{number}",)
        assert {i for name, i in starts.items() if name.startswith(stems)} <= set(pages)
        assert len(pages) < len(texts) / 2
        for place in (0, len(pages) // 2, -1):
            assert part.pages[place].extract_text() == texts[pages[place]]


def print_formula(site_folder, folder, terms):
    """Print a book of one long formula, ending in a letter that pypdf can read."""
    formula = rf'<div class="math">\[{"x +" * terms} \text{{é}}\]</div>'
    page = BeautifulSoup((site_folder / "index.html").read_bytes(), "html.parser")
    index = f"{page.head}<main><h1>Wide</h1>{formula}</main>"
    (folder / "index.html").write_text(index, encoding="utf-8")
    (folder / "_static").symlink_to(site_folder.resolve() / "_static")
    options = ["--site", folder, "--out", folder / "wide.pdf"]
    command = [sys.executable, "-m", "tools.pdf", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_a_wide_formula_is_shrunk_until_its_end_is_printed(site_folder, tmp_path):
    assert print_formula(site_folder, tmp_path, terms=35).returncode == 0
    assert "é" in PdfReader(tmp_path / "wide.pdf").pages[-1].extract_text()


def test_a_formula_too_wide_to_read_is_refused(site_folder, tmp_path):
    assert "too wide for paper" in print_formula(site_folder, tmp_path, terms=99).stderr
    assert not (tmp_path / "wide.pdf").exists()
