"""Bind the pages of the built site into one document, and print it with Chromium."""

import argparse
import sys
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Template
from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter

from theme.runner import REVIEW
from tools import page_faults
from tools.back_matter import take_answers
from tools.browser import chromium, serve, watch
from tools.volumes import write_volume

ROOT = Path(__file__).parents[1]


@dataclass
class Entry:
    """A line of the contents. `anchor` is an id in the bound document."""

    title: str
    anchor: str
    markup: str


@dataclass
class Chapter:
    part: str
    number: str
    entry: Entry
    sections: list[Entry]
    markup: str
    answers: str = ""


def read(site: Path, path: str) -> BeautifulSoup:
    return BeautifulSoup((site / path).read_text(encoding="utf-8"), "html.parser")


def anchor(path: str, fragment: str = "") -> str:
    """Every chapter has an "Exercises", so an id must say which page it came from."""
    return Path(path).stem + (f"--{fragment}" if fragment else "")


def adapt(main: Tag, path: str) -> None:
    """Make one page fit to be printed among the others."""
    # Without its script, an explorable stays a poster.
    for element in main.select("script, .headerlink, .drawing, .on-screen"):
        element.decompose()
    for figure in main.select("figure.explorable"):
        figure.select("figcaption > strong")[0].string = "On the site, this moves."
        for fold in figure.select("figcaption details"):
            figure.append(fold)
    for fold in main.select("details"):
        fold["open"] = ""
    # On paper a section has no box, so links and page numbers go to its heading.
    for heading in main.select("section[id] > :is(h1, h2, h3, h4)"):
        heading["id"] = heading.find_parents("section")[0].attrs.pop("id")
    for element in main.select("[id]"):
        element["id"] = anchor(path, str(element["id"]))
    for image in main.select("img"):
        image["src"] = urljoin(path, str(image["src"]))
    for link in main.select("a[href]"):
        target = urlsplit(urljoin(path, str(link["href"])))
        if target.scheme:
            continue
        if target.path.endswith(".html"):
            link["href"] = "#" + anchor(target.path, unquote(target.fragment))
        else:
            link.unwrap()  # a file of the site, which the PDF does not carry


def entry(heading: Tag, target: str) -> Entry:
    title = heading.get_text().replace(r"\(", "").replace(r"\)", "")
    for number in heading.select("[data-section]"):
        title = f"§{number['data-section']} {title}"
    return Entry(title, target, heading.decode_contents())


def read_chapter(site: Path, path: str, part: str = "", number: str = "") -> Chapter:
    main = read(site, path).select("main")[0]
    adapt(main, path)
    sections = [entry(h2, str(h2["id"])) for h2 in main.select("section > h2")]
    title = entry(main.select("h1")[0], anchor(path))
    answers = take_answers(main, anchor(path), number)
    return Chapter(part, number, title, sections, main.decode_contents(), answers)


def back_of_book(chapters: list[Chapter]) -> Chapter:
    sections, markup = [], "<h1>Answers</h1>"
    for chapter in chapters:
        if chapter.answers:
            checkpoint = chapter.entry.title.replace("Checkpoint", "the checkpoint")
            name = f"chapter {chapter.number}" if chapter.number else checkpoint
            title = f"Answers to {name}"
            sections.append(Entry(title, f"answers--{chapter.entry.anchor}", title))
            markup += f'<h2 id="{sections[-1].anchor}">{title}</h2>{chapter.answers}'
    whole = Entry("Answers", "answers", "Answers")
    return Chapter(chapters[-1].part, "", whole, sections, markup)


def read_chapters(site: Path) -> list[Chapter]:
    """Read the pages that the site's menu lists, in its order."""
    menu = read(site, "index.html")
    return [
        read_chapter(site, str(link["href"]), part.text, link.select(".number")[0].text)
        for part, pages in zip(menu.select("#menu > .label"), menu.select("#menu > ul"))
        for link in pages.select(f'a.page:not([href="{REVIEW}.html"])')
    ]


def bind(site: Path, chapters: list[Chapter]) -> str:
    head = read(site, "index.html").select("head script")
    template = (ROOT / "theme/print/book.html").read_text(encoding="utf-8")
    front = read_chapter(site, "index.html")
    preface = front.markup.replace(front.entry.markup, "About this book", 1)
    return Template(template, autoescape=True).render(
        title=front.entry.title,
        preface=preface,
        chapters=chapters,
        mathjax=[script for script in head if "mathjax" in str(script).lower()],
        style=(ROOT / "theme/print/book.css").read_text(encoding="utf-8"),
    )


def page_numbers(pdf: PdfReader) -> dict[str, int]:
    """Chromium makes a named destination of each id that something links to."""
    return {
        unquote(name.lstrip("/")): number + 1
        for name, destination in pdf.named_destinations.items()
        if (number := pdf.get_destination_page_number(destination)) is not None
    }


def print_until_settled(page: Page) -> PdfReader:
    """Each printing tells the next on which page each entry of the contents falls.

    Twice should do, but Chromium does not promise the same page breaks each time.
    """
    numbers: dict[str, int] = {}
    for _ in range(5):
        printed = page.pdf(prefer_css_page_size=True, print_background=True)
        pdf = PdfReader(BytesIO(printed))
        if page_numbers(pdf) == numbers:
            return pdf
        numbers = page_numbers(pdf)
        page.eval_on_selector_all(
            "[data-of]",
            "(all, pages) => all.forEach((f) => (f.textContent = pages[f.dataset.of]))",
            numbers,
        )
    sys.exit("Wrote no PDF, because its page numbers changed at every printing.")


def add_bookmarks(pdf: PdfReader, chapters: list[Chapter]) -> PdfWriter:
    numbers = page_numbers(pdf)
    writer = PdfWriter(pdf, incremental=True)

    def mark(title: str, target: str, parent: Any = None) -> Any:
        return writer.add_outline_item(
            title=title,
            page_number=numbers[target] - 1,
            parent=parent,
            is_open=parent is None,
        )

    writer.add_outline_item(title="Contents", page_number=1)
    parts = {}
    for chapter in chapters:
        if chapter.part not in parts:
            parts[chapter.part] = mark(chapter.part, chapter.entry.anchor)
        title = f"{chapter.number} {chapter.entry.title}".strip()
        parent = mark(title, chapter.entry.anchor, parts[chapter.part])
        for section in chapter.sections:
            mark(section.title, section.anchor, parent)
    writer.page_mode = "/UseOutlines"
    return writer


def write_volumes(path: Path, chapters: list[Chapter]) -> None:
    """Write NAME-part-1.pdf and so on beside the book, and NAME-appendices.pdf."""
    book = PdfReader(path)
    index = {name: page - 1 for name, page in page_numbers(book).items()}
    index["end"] = len(book.pages)
    starts = [chapter.entry.anchor for chapter in chapters]
    answers = [f"answers--{c.entry.anchor}" for c in chapters if c.answers]

    def span(anchors: list[str], own: list[str], overlap: int) -> range:
        if not (found := [name for name in anchors if name in own]):
            return range(0)
        after = [*anchors, "end"][anchors.index(found[-1]) + 1]
        return range(index[found[0]], min(index[after] + overlap, index["end"]))

    for number, part in enumerate(dict.fromkeys(c.part for c in chapters), start=1):
        own = [c for c in chapters if c.part == part and c.entry.anchor != "answers"]
        names = [chapter.entry.anchor for chapter in own]
        spans = [range(index[starts[0]]), span(starts, names, 0)]
        # One chapter's answers run on from the last one's.
        spans.append(span(answers, [f"answers--{name}" for name in names], 1))
        name = f"part-{number}" if own[0].number else part.lower()
        out = path.with_stem(f"{path.stem}-{name}")
        write_volume(
            book, spans, f"{book.metadata and book.metadata.title}: {part}", out
        )


def make_pdf(site: Path, out: Path) -> None:
    chapters = read_chapters(site)
    if any(chapter.answers for chapter in chapters):
        chapters.append(back_of_book(chapters))
    document = bind(site, chapters)
    with chromium() as browser, serve(site) as url, browser.new_context() as context:
        faults = watch(context)
        page = context.new_page()
        page.set_default_timeout(300_000)  # thousands of formulas, on a slow machine
        page.emulate_media(media="print")
        page.route(url, lambda r: r.fulfill(body=document, content_type="text/html"))
        page.goto(url)
        page_faults.settle(page)
        faults += page_faults.broken_formulas(page)
        faults += page.evaluate("fitToPaper()")
        if faults:
            sys.exit("\n".join(["Wrote no PDF, because of these faults:", *faults]))
        pdf = print_until_settled(page)
    out.parent.mkdir(parents=True, exist_ok=True)
    add_bookmarks(pdf, chapters).write(out)
    write_volumes(out, chapters)
    print(f"{out}: {len(pdf.pages)} pages, and a file for each Part beside it")


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.pdf", description=__doc__)
    parser.add_argument("--site", type=Path, default=ROOT / "_build/html")
    parser.add_argument("--out", type=Path, default=ROOT / "_build/matrixbook.pdf")
    args = parser.parse_args()
    if not (args.site / "index.html").exists():
        parser.error(f"there is no site in {args.site}: run `make book` first")
    make_pdf(args.site, args.out)


if __name__ == "__main__":
    main()
