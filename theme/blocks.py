"""Dress plain Markdown and tagged cells as callouts, exercises, folds and figures."""

import re
from html import escape
from pathlib import PurePosixPath

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from matrixbook.notebooks import CALLOUT

MESSAGE = re.compile(r"\w+(Error|Warning): ")


class Fold(nodes.General, nodes.Element):
    """A <details> element, with its summary as an attribute."""


def open_fold(html: HTML5Translator, fold: Fold) -> None:
    html.body.append(html.starttag(fold, "details"))
    html.body.append(f"<summary>{fold['summary']}</summary>")


def close_fold(html: HTML5Translator, fold: Fold) -> None:
    html.body.append("</details>")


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


def tie_punctuation(app: Sphinx, doctree: nodes.document) -> None:
    """Browsers break after a formula, which would start a line with its comma."""
    for formula in list(doctree.findall(nodes.math)):
        after = formula.next_node(descend=False, siblings=True)
        if isinstance(after, nodes.Text) and (match := re.match(r"[.,;:?!)]+", after)):
            parent, tie = formula.parent, nodes.inline(classes=["tied"])
            place = parent.index(formula)
            parent[place : place + 2] = [tie, nodes.Text(after[match.end() :])]
            tie += [formula, nodes.Text(match[0])]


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
    for step in (
        fold_cells,
        mark_callouts,
        mark_exercises,
        mark_messages,
        tie_punctuation,
        box_tables,
    ):
        app.connect("doctree-read", step)
