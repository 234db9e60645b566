"""Write each chapter's deck into slides/. The decks share the site's files."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from matrixbook.site.deck.outline import DIRECTION
from matrixbook.site.deck.page import deck, libraries
from theme.layout import chapter_number


def deck_of(app: Sphinx, docname: str) -> str | None:
    if chapter_number(docname) and str(app.env.doc2path(docname)).endswith(".ipynb"):
        return f"slides/{Path(docname).name}.html"
    return None


def link_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    context["deck"] = deck_of(app, page)
    if "body" in context:  # Directions for the deck would only add to a page's weight.
        context["body"] = DIRECTION.sub("", context["body"])


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    files = libraries()
    for docname in app.env.found_docs:
        if name := deck_of(app, docname):
            page, pictures = deck(Path(app.env.doc2path(docname)), root="../")
            files |= pictures | {name: page.encode()}
    for name, content in files.items():
        Path(app.outdir, name).parent.mkdir(parents=True, exist_ok=True)
        Path(app.outdir, name).write_bytes(content)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", link_deck)
    app.connect("build-finished", write_decks)
