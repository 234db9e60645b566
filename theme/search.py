"""Index the built site with Pagefind, a record to a section.

A section also has names, which a query may match exactly: the glossary's terms that
link to it, its exercise's number, its chapter's title, or its error message.
"""

import asyncio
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

UNREAD = (
    "script, style, summary, .headerlink, .drawing, .tag_solution, .drill-solution, "
    ".runner-stored, div.math, .cards, .toctree-wrapper"
)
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


def key(name: str) -> str:
    """Drop what a reader might type another way. search.js does the same."""
    return re.sub(r"[\W_]+", "", name.lower().replace("iz", "is")).removesuffix("s")


def plain(element: Tag) -> str:
    """Its words, with TeX reduced to what an excerpt can show."""
    text = re.sub(
        r"\^?\\([a-zA-Z]+)", lambda m: GREEK.get(m[1], ""), element.get_text()
    )
    return " ".join(re.sub(r"\\.|[{}]", "", text).split())


def records(main: Tag, url: str, place: str) -> Iterator[Record]:
    """Innermost first, since each section leaves its parent once it is read."""
    for entry in main.select("p.message"):
        messages = [plain(code) for code in entry.select("strong > code")]
        names = {name for m in messages for name in [m, *m.split(": ", 1)]}
        yield Record(f"{url}#{entry['id']}", messages[0], place, plain(entry), names)
        entry.decompose()
    for section in reversed(main.select("section[id]")):
        heading = section.select("h1, h2, h3, h4")[0].extract()
        title = plain(heading)
        record = Record(f"{url}#{section['id']}", title, place, plain(section))
        if heading.name == "h1":
            record.names = {title, Path(url).stem.lstrip("0123456789"), place}
        elif number := re.match(r"Exercise (\d+\.\d+)", title):
            record.names = {number[0].replace(".", "dot")}
        section.decompose()
        yield record


def glossary_names(main: Tag, url: str) -> Iterator[tuple[str, str]]:
    """Yield the address and names of each entry: `**term** (alias, alias). … link`."""
    for entry in main.select("p:has(> strong:first-child):has(a)"):
        target = urljoin(url, unquote(str(entry.select("a")[-1]["href"])))
        term = plain(entry.select("strong")[0])
        aliases = re.match(r" \((.+?)\)", plain(entry).removeprefix(term))
        bare = term.partition(", ")[0]  # "score", of "score, in PCA"
        for name in [term, bare, *(aliases[1].split(", ") if aliases else [])]:
            yield target, name


def read_site(app: Sphinx) -> list[Record]:
    found: list[Record] = []
    terms = defaultdict(set)
    for name in sorted(app.env.found_docs):
        url = f"{name}.html"
        main = BeautifulSoup(Path(app.outdir, url).read_bytes(), "html.parser").select(
            "main"
        )[0]
        for element in main.select(UNREAD):
            element.extract()
        if name == "appendix/glossary":
            for target, term in glossary_names(main, url):
                terms[target].add(term)
        number, title = chapter_number(name), app.env.titles[name].astext()
        found += records(main, url, f"Chapter {number}: {title}" if number else title)
    for record in found:
        record.names |= terms[record.url]
    return found


def page_of(record: Record) -> str:
    marks = [("meta", "title", record.title), ("meta", "place", record.place)]
    marks += [("filter", "name", name) for name in sorted(set(map(key, record.names)))]
    head = "".join(
        f'<meta data-pagefind-{kind}="{name}[content]" content="{escape(value)}">'
        for kind, name, value in marks
    )
    text = escape(record.text or record.title)
    return f'<html lang="en"><head>{head}</head><body>{text}</body></html>'


async def write_index(pages: str, folder: Path) -> None:
    async with PagefindIndex({"output_path": str(folder)}) as index:
        await index.add_directory(pages, glob="**/*#*")


def index_site(app: Sphinx, error: Exception | None) -> None:
    """Pagefind waits 0.1 s for each request, so it gets one: a folder of records."""
    if error is None and app.builder.name == "html":
        folder = Path(app.outdir, "_static/pagefind")
        shutil.rmtree(folder, ignore_errors=True)
        with TemporaryDirectory() as pages:
            for record in read_site(app):
                path = Path(pages, record.url)  # search.js makes the path a link.
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(page_of(record), encoding="utf-8")
            asyncio.run(write_index(pages, folder))


def replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("html-collect-pages", lambda app: [("search", {}, "search.html")])
    app.connect("build-finished", index_site)
