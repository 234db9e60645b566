"""Index the built site with Pagefind, a record to a section.

Beside the index goes `sections.json`, from which ranking.js learns each section's
title, weight and names. Its names are the glossary's terms that link to it, the
functions that it introduces, its number, its chapter's title or its error message.
"""

import asyncio
import json
import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urljoin

from bs4 import BeautifulSoup, Tag
from pagefind.index import PagefindIndex
from sphinx.application import Sphinx

from theme.layout import chapter_number

# An excerpt must give nothing away, and hints and answers are folded.
UNREAD = (
    "script, style, summary, details:not([open]), .question, .tag_solution, "
    ".tag_exercise .cell_output, .headerlink, .runner-stored, div.math, .cards, "
    ".toctree-wrapper"
)
# These mention what other sections teach.
ASIDE = re.compile(r"Exercise.*|What to remember|Sources|Going further|[A-Z]")
NUMPY = re.compile(r"\bnp\.(?:\w+\.)*(\w+)")
GREEK = {
    **{"alpha": "α", "beta": "β", "varepsilon": "ε", "eta": "η", "theta": "θ"},
    **{"kappa": "κ", "lambda": "λ", "Lambda": "Λ", "sigma": "σ", "Sigma": "Σ"},
    **{"top": "ᵀ", "times": "×", "cdot": "·", "lVert": "‖", "rVert": "‖"},
    **{"nabla": "∇", "le": "≤", "ge": "≥", "ne": "≠", "dots": "…", "sqrt": "√"},
}


@dataclass
class Record:
    url: str
    title: str
    place: str
    text: str
    names: set[str] = field(default_factory=set)
    weight: float = 1
    notes: list[str] = field(default_factory=list)  # What the appendices say of it.
    mentions: list[str] = field(default_factory=list)  # The code within its sentences.
    prose: str = ""


def plain(element: Tag) -> str:
    """Its words, with TeX reduced to what an excerpt can show."""
    text = re.sub(
        r"\^?\\([a-zA-Z]+)", lambda m: GREEK.get(m[1], ""), element.get_text()
    )
    return " ".join(re.sub(r"\\.|[{}]", "", text).split())


def records(main: Tag, url: str, place: str) -> list[Record]:
    found = []
    for entry in main.select("p.message"):
        messages = [plain(code) for code in entry.select("strong > code")]
        names = {name for m in messages for name in [m, *m.split(": ", 1)]}
        address = f"{url}#{entry['id']}"
        found.append(Record(address, messages[0], place, plain(entry), names))
        entry.decompose()
    # Innermost first, since each section leaves its parent once it is read.
    for section in reversed(main.select("section[id]")):
        found.append(read_section(section.extract(), url, place))
    return found[::-1]


def read_section(section: Tag, url: str, place: str) -> Record:
    heading = section.select("h1, h2, h3, h4")[0].extract()
    title = plain(heading)
    record = Record(f"{url}#{section['id']}", title, place, plain(section))
    if numbered := heading.select_one("[data-section]"):
        record.names = {f"Section {numbered['data-section']}"}
    if heading.name == "h1":
        stem = Path(url).stem.lstrip("0123456789-")
        record.names = {title, stem, place.partition(": ")[0]}
        if url == "index.html":
            record.names |= {"Start", "Getting started", "Contents"}
    elif number := re.match(r"Exercise \d+\.\d+", title):
        record.names = {number[0]}
    if ASIDE.fullmatch(record.title) or not record.text:
        record.weight = 0.5
    elif not url.startswith(("chapters/", "review/", "index", "appendix/errors")):
        record.weight = 0.8
    record.mentions = [plain(code) for code in section.select("p code, li code")]
    for code in section.select("code, pre"):
        code.extract()
    record.prose = plain(section)
    return record


def name_functions(found: list[Record]) -> None:
    """Name the section that introduces a function: the first to discuss it, or use it.

    Every `np.solve` is a name. So is a bare `keepdims`, being no word of the prose.
    """
    words = {word for r in found for word in re.findall(r"\w+", r.prose.lower())}
    numpy = {name for r in found for name in NUMPY.findall(r.text)}
    lessons = [r for r in found if r.weight == 1 and r.url.startswith("chapters/")]
    lessons = [r for r in lessons if r.title != "In brief"]
    homes: dict[str, Record] = {}
    for record in lessons:
        for code in record.mentions:
            for name in re.findall(r"[A-Za-z]\w{2,}", code) + NUMPY.findall(code):
                homes.setdefault(name, record)
    for record in lessons:
        for name in NUMPY.findall(record.text):
            homes.setdefault(name, record)
    for record in found:  # The glossary knows `det` as a name of the determinant.
        record.names |= {f"np.{name}" for name in numpy & record.names}
    for name, record in homes.items():
        if name in numpy:
            record.names.add(f"np.{name}")
        if name.lower() not in words:
            record.names.add(name)


def terms_of(entry: Tag) -> list[str]:
    """The names in an entry of the glossary: `**term** (alias, alias). …`."""
    term = plain(entry.select("strong")[0])
    aliases = re.match(r" \((.+?)\)", plain(entry).removeprefix(term))
    bare = term.partition(", ")[0]  # "score", of "score, in PCA"
    return [term, bare, *(aliases[1].split(", ") if aliases else [])]


def entries(main: Tag, url: str) -> Iterator[tuple[str, Tag]]:
    """Each term, message or symptom, with each section to which it links."""
    for entry in main.select("p:has(> strong:first-child), tr"):
        for link in entry.select("a"):
            yield urljoin(url, unquote(str(link["href"]))), entry


def read_site(site: Path, titles: dict[str, str]) -> list[Record]:
    found: list[Record] = []
    terms: dict[str, list[str]] = defaultdict(list)
    notes = defaultdict(list)
    for name, title in sorted(titles.items()):
        url = f"{name}.html"
        main = BeautifulSoup((site / url).read_bytes(), "html.parser").select("main")[0]
        for element in main.select(UNREAD):
            element.extract()
        if name in ("appendix/glossary", "appendix/errors"):
            for target, entry in entries(main, url):
                notes[target].append(plain(entry))
                terms[target] += terms_of(entry) if "glossary" in name else []
        number = chapter_number(name)
        found += records(main, url, f"Chapter {number}: {title}" if number else title)
    for record in found:
        record.names.update(terms[record.url])
        record.notes = notes[record.url]
    name_functions(found)
    return found


def page_of(record: Record, row: int) -> str:
    marks = [
        ("meta", "title", record.title),
        ("meta", "place", record.place),
        ("meta", "notes", " ".join(record.notes)),
        ("sort", "row", str(row)),
    ]
    head = "".join(
        f'<meta data-pagefind-{kind}="{name}[content]" content="{escape(value)}">'
        for kind, name, value in marks
    )
    text = escape(record.text or record.title)
    return f'<html lang="en"><head>{head}</head><body>{text}</body></html>'


async def write_index(pages: str, folder: Path) -> None:
    async with PagefindIndex({"output_path": str(folder)}) as index:
        await index.add_directory(pages, glob="**/*#*")


def index_pages(site: Path, titles: dict[str, str]) -> None:
    """Pagefind waits 0.1 s for each request, so it gets one: a folder of records."""
    folder, found = site / "_static/pagefind", read_site(site, titles)
    shutil.rmtree(folder, ignore_errors=True)
    with TemporaryDirectory() as pages:
        for row, record in enumerate(found):
            path = Path(pages, record.url)  # search.js makes the path a link.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(page_of(record, row), encoding="utf-8")
        asyncio.run(write_index(pages, folder))
    rows = [[record.title, record.weight, sorted(record.names)] for record in found]
    (folder / "sections.json").write_text(json.dumps(rows), encoding="utf-8")


def index_site(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.name == "html":
        titles = {name: app.env.titles[name].astext() for name in app.env.found_docs}
        index_pages(Path(app.outdir), titles)


def replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("html-collect-pages", lambda app: [("search", {}, "search.html")])
    app.connect("build-finished", index_site)
