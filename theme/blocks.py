"""Dress plain Markdown and tagged cells as callouts, exercises, folds and figures."""

import re
from html import escape
from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from matrixbook.notebooks import BESIDE_CORE, CALLOUT
from theme.layout import chapter_number

MESSAGE = re.compile(r"\w+(Error|Warning): ")
UNNUMBERED = (*BESIDE_CORE, "What to remember")


class Fold(nodes.General, nodes.Element):
    """A <details> element, with its summary as an attribute."""


def open_fold(html: HTML5Translator, fold: Fold) -> None:
    html.body.append(html.starttag(fold, "details"))
    html.body.append(f"<summary>{fold['summary']}</summary>")


def close_fold(html: HTML5Translator, fold: Fold) -> None:
    html.body.append("</details>")


class SectionNumber(nodes.Inline, nodes.Element):
    """An empty <span>, with the number as an attribute."""


def write_number(html: HTML5Translator, node: SectionNumber) -> None:
    html.body.append(f'<span data-section="{node["number"]}"></span>')
    raise nodes.SkipNode


def fold_cells(app: Sphinx, doctree: nodes.document) -> None:
    for cell in doctree.findall(nodes.container):
        if cell.get("nb_element") != "cell_code":
            continue
        tags = set(cell["cell_metadata"].get("tags", []))
        if "solution" in tags:
            cell[:] = [Fold("", *cell.children, summary="Show a solution")]
        elif tags & {"hide-input", "explorable"}:
            cell[0] = Fold(
                "", cell[0], summary="Show drawing code", classes=["drawing"]
            )
        else:
            continue
        cell["hide_mode"] = None  # or MyST-NB would fold it a second time


def mark_callouts(app: Sphinx, doctree: nodes.document) -> None:
    for quote in doctree.findall(nodes.block_quote):
        label = quote.next_node(nodes.strong)
        words = label.astext() if label else ""
        if (match := CALLOUT.fullmatch(words)) and quote.astext().startswith(words):
            quote["classes"] += ["callout", nodes.make_id(match[1])]
            label["classes"].append("label")
            label[:] = [nodes.Text(match[1])]
            if match[2]:
                label += [nodes.Text(" "), nodes.inline("", match[2], classes=["name"])]


def mark_exercises(app: Sphinx, doctree: nodes.document) -> None:
    for section in doctree.findall(nodes.section):
        title = section[0]
        if match := re.fullmatch(r"(Exercise \d+\.\d+): (.*)", title[0].astext()):
            section["classes"].append("exercise")
            title[:1] = [
                nodes.inline("", match[1], classes=["label"]),
                nodes.inline("", ": ", classes=["unseen"]),
                nodes.Text(match[2]),
            ]


def mark_messages(app: Sphinx, doctree: nodes.document) -> None:
    """A paragraph that opens with an error message in bold gets an anchor."""
    for paragraph in doctree.findall(nodes.paragraph):
        label = paragraph.next_node(nodes.strong)
        words = label.astext() if label else ""
        if MESSAGE.match(words) and paragraph.astext().startswith(words):
            paragraph["classes"].append("message")
            paragraph["ids"].append(nodes.make_id(words)[:70])


def number_sections(app: Sphinx, doctree: nodes.document) -> None:
    """The style sheet writes the number, so that a heading's text stays its title."""
    if chapter := chapter_number(app.env.docname):
        titles = [
            section[0]
            for section in doctree.findall(nodes.section)
            if section.parent.parent is doctree
            and section[0].astext() not in UNNUMBERED
        ]
        for count, title in enumerate(titles, start=1):
            title.insert(0, SectionNumber(number=f"{chapter}.{count}"))


def drop_unstarted(app: Sphinx, doctree: nodes.document) -> None:
    """An empty exercise's verdict says nothing. That of "Find the bug" is a clue."""
    for output in list(doctree.findall(nodes.container)):
        if (
            output.get("nb_element") == "cell_code_output"
            and "tag_exercise" in output.parent["classes"]
            and output.astext().startswith("Not started yet.")
        ):
            output.parent.remove(output)


def box_tables(app: Sphinx, doctree: nodes.document) -> None:
    """A wide table scrolls inside this box, and does not widen the page."""
    for table in list(doctree.findall(nodes.table)):
        box = nodes.container(classes=["table-box"])
        table.parent.replace(table, box)
        box.append(table)


def write_image(html: HTML5Translator, image: nodes.image) -> None:
    """Sphinx puts the size in CSS; as attributes it reserves the space at any width."""
    source = image["uri"]
    if source in html.builder.images:
        source = PurePosixPath(html.builder.imgpath, html.builder.images[source])
    given = {key: image[key] for key in ("alt", "width", "height") if key in image}
    attributes = " ".join(f'{key}="{escape(value)}"' for key, value in given.items())
    html.body.append(f'<img src="{escape(str(source))}" {attributes}>')
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_node(Fold, html=(open_fold, close_fold))
    app.add_node(nodes.image, override=True, html=(write_image, None))
    app.add_node(SectionNumber, html=(write_number, None))
    # Before Sphinx copies the headings for the menu.
    app.connect("doctree-read", number_sections, priority=400)
    for step in (
        fold_cells,
        mark_callouts,
        mark_exercises,
        mark_messages,
        drop_unstarted,
        box_tables,
    ):
        app.connect("doctree-read", step)
