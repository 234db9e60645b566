"""Choose what in a notebook goes on a slide, and what into the speaker's notes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from markdown_it.tree import SyntaxTreeNode

from matrixbook.exercises.drills.kit.page import blocks, inline, sheet
from matrixbook.exercises.questions import KINDS, Question, find
from matrixbook.notebooks import (
    BLURB,
    BRIEF,
    CALLOUT,
    Node,
    drill_call,
    number_of,
    question_call,
    tags,
)
from matrixbook.site.deck import markup

LABEL = re.compile(rf"\*\*(?!Before){CALLOUT.pattern}\*\*\s*")
LEFT_OUT = (BRIEF, "Exercises", "Sources")
SUMMARY = "What to remember"
# Characters of prose that may lead in to a formula or a table: two lines or so.
LEAD_IN = 200


@dataclass
class Slide:
    """`kind` is a class in slides.css. The rest is HTML."""

    kind: str
    title: str
    body: str = ""
    notes: str = ""
    section: str = ""


def lead_in(paragraph: str) -> str:
    kept = markup.sentences(paragraph)
    while len(kept) > 1 and len(" ".join(kept)) > LEAD_IN:
        del kept[0]
    return f"<p>{markup.inline(' '.join(kept))}</p>" if paragraph else ""


def output_html(output: dict[str, Any], alt: str) -> tuple[str, str]:
    """Return the kind of slide that suits an output, and its HTML."""
    data = output.get("data", {})
    if 'class="explorable"' in data.get("text/html", ""):
        return "explore", data["text/html"]
    for kind in ("image/png", "image/jpeg"):
        if kind in data:
            pixels = "".join(data[kind].split())
            return "figure", f'<img src="data:{kind};base64,{pixels}" alt="{alt}">'
    if svg := data.get("image/svg+xml"):
        return "figure", svg[svg.find("<svg") :]
    if "text/html" in data:
        return "prose", data["text/html"]
    if text := data.get("text/markdown") or data.get("text/latex"):
        return "prose", "".join(map(markup.render, markup.blocks(text)))
    text = data.get("text/plain") or output.get("text", "")
    return "prose", f'<pre class="output">{escape(text)}</pre>' if text else ""


class Outline:
    """A notebook's slides. Prose is a note on the slide that came before it."""

    def __init__(self, notebook: Node, path: Path) -> None:
        label = f"Chapter {number}" if (number := number_of(path)) else ""
        self.slides = [Slide("title", escape(path.stem), section=label)]
        self._section = ""
        self._titled = self._asked = self._skipping = False
        self._folds = 0
        for cell in notebook["cells"]:
            # What JupyterLab's "Slide Type" sets.
            wish = cell["metadata"].get("slideshow", {}).get("slide_type")
            if wish == "skip" or "solution" in tags(cell):
                continue
            if cell["cell_type"] == "markdown":
                self._markdown(cell, wish)
            elif cell["cell_type"] == "code" and (
                wish == "slide" or not self._skipping
            ):
                self._code(cell, wish)

    def _add(self, kind: str, title: str = "", body: str = "") -> None:
        self.slides.append(Slide(kind, title, body, section=self._section))

    def _note(self, html: str) -> None:
        self.slides[-1].notes += html.replace("<details>", "<details open>")

    def _markdown(self, cell: Node, wish: str | None) -> None:
        text = cell.source
        for name, data in cell.get("attachments", {}).items():
            for kind, pixels in data.items():
                address = f"data:{kind};base64,{''.join(''.join(pixels).split())}"
                text = text.replace(f"attachment:{name}", address)
        nodes = markup.blocks(text)
        if wish == "notes":
            self._note("".join(map(markup.render, nodes)))
        elif wish == "slide":
            title = markup.words(nodes[0]) if nodes and nodes[0].tag[:1] == "h" else ""
            body = "".join(map(markup.render, nodes[bool(title) :]))
            self._add("prose", markup.inline(title), body)
        else:
            for node in nodes:
                if node.type == "heading" and not self._folds:
                    self._heading(node)
                elif not self._skipping:
                    self._block(node)

    def _heading(self, node: SyntaxTreeNode) -> None:
        title = markup.inline(markup.words(node))
        if node.tag == "h1" and not self._titled:
            self.slides[0].title = self._section = title
            self._titled = True
            return
        self._asked = True
        if node.tag in ("h1", "h2"):
            self._skipping = title in LEFT_OUT
        if not self._skipping:
            self._section = self.slides[0].title
            self._add("key-idea" if title == SUMMARY else "heading", title)
            self._section = title

    def _block(self, node: SyntaxTreeNode) -> None:
        html, text, last = markup.render(node), markup.words(node), self.slides[-1]
        if node.type == "html_block":
            self._folds += html.count("<details") - html.count("</details>")
        if blurb := BLURB.search(html):
            self.slides[0].body = f"<p>{markup.inline(blurb[1].strip())}</p>"
        elif self._folds:
            self._note(html)
        elif node.type == "blockquote" and node.children:
            self._quotation(node)
        elif re.fullmatch(r"(<p>)?<img [^>]*>(</p>)?\s*", html):
            self._add("figure", body=re.sub("</?p>", "", html))
        elif text and not self._asked:
            self._asked = True
            self._add("prose", "The question", html)
        elif node.type == "bullet_list" and last.title == SUMMARY:
            last.body += html
        elif node.type in (*markup.DISPLAYED, "table"):
            self._display(node, html)
        else:
            if text[:1].islower() and self._follows_display(node):
                last.body += f"<p>{markup.inline(markup.sentences(text)[0])}</p>"
            self._note(html)

    def _follows_display(self, node: SyntaxTreeNode | None) -> bool:
        before = node.previous_sibling if node else None
        shown = before is not None and before.type in markup.DISPLAYED
        return shown and self.slides[-1].kind == "working"

    def _display(self, node: SyntaxTreeNode, html: str) -> None:
        """A run of formulas, with a paragraph at most between them, shares a slide."""
        before = node.previous_sibling
        text = markup.words(before) if before and before.type == "paragraph" else ""
        if not self._follows_display(before):
            self._add("working")
        elif text[:1].islower():  # Its first sentence is on the slide already.
            text = " ".join(markup.sentences(text)[1:])
        self.slides[-1].body += lead_in(text) + html

    def _quotation(self, node: SyntaxTreeNode) -> None:
        first, *rest = node.children
        if not (label := LABEL.match(markup.words(first))):
            return self._note(markup.render(node))
        opening = markup.inline(markup.words(first)[label.end() :])
        name = f" <span>{markup.inline(label[2])}</span>" if label[2] else ""
        body = f"<p>{opening}</p>" * bool(opening) + "".join(map(markup.render, rest))
        self._add(label[1].lower().replace(" ", "-"), label[1] + name, body)

    def _question(self, question: Question, wish: str | None) -> None:
        def listed(texts: Iterable[str]) -> str:
            items = "".join(f"<li>{inline(text)}</li>" for text in texts)
            return f'<ol type="a">{items}</ol>'

        choices = question.choices().values()
        if wish != "notes":
            body = blocks(question.ask) + listed(choice.text for choice in choices)
            self._add("try-it", f"Question <span>{KINDS[question.kind]}</span>", body)
        self._note(listed(f"{'Right' if c.right else 'No'}. {c.why}" for c in choices))

    def _code(self, cell: Node, wish: str | None) -> None:
        source, marks = cell.source, tags(cell)
        if "question" in marks:
            for question in find(question_call(source)):
                self._question(question, wish)
            return None
        if "drill" in marks:
            problem = sheet(*drill_call(source))
            title = f"Your turn <span>{problem['title']}</span>"
            if wish != "notes":
                self._add("try-it", title, problem["question"])
            return self._note(problem["solution"])
        shown = wish == "slide" or "export" in marks and wish != "notes"
        if "hide-input" not in marks and "explorable" not in marks:
            if shown:
                self._add("code", "In NumPy", markup.code(source))
            else:
                self._note(f"<pre>{escape(source)}</pre>")
        image = cell["metadata"].get("mystnb", {}).get("image", {})
        for output in cell["outputs"]:
            kind, html = output_html(output, escape(image.get("alt", "")))
            if kind == "prose" and self.slides[-1].kind == "code" and shown:
                self.slides[-1].body += html
            elif wish != "notes" and (kind != "prose" or shown):
                self._add(kind, body=html)
            elif kind == "prose":
                self._note(html)
