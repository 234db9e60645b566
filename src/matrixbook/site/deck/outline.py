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
    FURTHER,
    Node,
    drill_call,
    number_of,
    question_call,
    tags,
)
from matrixbook.site.deck import examples, markup
from matrixbook.site.deck.context import NUMBERS, Matrices, Piece, Unseen, aside

LABEL = re.compile(rf"\*\*(?!Before){CALLOUT.pattern}\*\*\s*")
LEFT_OUT = (BRIEF, "Exercises", "Sources")
SUMMARY = "What to remember"
# An author's word on the next block: show it, speak it, or give its slide this set-up.
DIRECTION = re.compile(r"(?s)<!-- (slide(?= -->)|notes(?= -->)|set-up:)(.*?)-->\s*")


@dataclass
class Slide:
    """`kind` is a class in slides.css. The rest is HTML."""

    kind: str
    title: str
    body: str = ""
    notes: str = ""
    section: str = ""
    appendix: bool = False


def answer(html: str) -> str:
    return markup.on_press(f'<p class="answer"><strong>Answer.</strong> {html}</p>')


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
        return "prose", markup.html(text)
    text = data.get("text/plain") or output.get("text", "")
    return "prose", f'<pre class="output">{escape(text)}</pre>' if text else ""


class Outline:
    """A notebook's slides. Prose is a note on the slide that came before it."""

    def __init__(self, notebook: Node, path: Path) -> None:
        label = f"Chapter {number}" if (number := number_of(path)) else ""
        self.slides = [Slide("title", escape(path.stem), section=label)]
        self._section = ""
        self._titled = self._asked = self._skipping = False
        self._appendix = False
        self._folds = 0
        self._unseen, self._matrices = Unseen(), Matrices()
        self._direction = ""
        self._setup: str | None = None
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
        self.slides.sort(key=lambda slide: slide.appendix)

    def _add(self, kind: str, title: str = "", body: str = "", setup: str = "") -> None:
        body = self._set_up(setup) + body
        self.slides.append(Slide(kind, title, body, "", self._section, self._appendix))

    def _set_up(self, found: str) -> str:
        """Something is about to be shown. The author's set-up for it beats ours."""
        chosen = found if self._setup is None else self._setup
        self._unseen, self._setup = Unseen(), None
        return aside(chosen)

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
            lines = text.split("\n")
            for node in nodes:
                source = "\n".join(lines[slice(*node.map or (0, 0))])
                if node.type == "blockquote":
                    source = re.sub(r"(?m)^ *> ?", "", source)
                if node.type == "heading" and not self._folds:
                    self._heading(node)
                elif not self._skipping:
                    self._block(node, source)
                    self._matrices.read(source)

    def _heading(self, node: SyntaxTreeNode) -> None:
        title = markup.inline(markup.words(node))
        if node.tag == "h1" and not self._titled:
            self.slides[0].title = self._section = title
            self._titled = True
            return
        self._asked = True
        if node.tag in ("h1", "h2"):
            self._skipping = title in LEFT_OUT
            self._appendix = title == FURTHER
        if not self._skipping:
            self._section = self.slides[0].title
            kinds = {SUMMARY: "key-idea", FURTHER: "contents"}
            self._add(kinds.get(title, "heading"), title)
            self._section = title

    def _block(self, node: SyntaxTreeNode, source: str) -> None:
        html, text, last = markup.render(node), markup.words(node), self.slides[-1]
        direction, self._direction = self._direction, ""
        if node.type == "html_block":
            self._folds += html.count("<details") - html.count("</details>")
        if blurb := BLURB.search(html):
            self.slides[0].body = markup.paragraph(blurb[1].strip())
        elif said := DIRECTION.fullmatch(html):
            if said[1] == "set-up:":
                self._setup, self._direction = markup.html(said[2].strip()), direction
            else:
                self._direction = said[1]
        elif self._folds or direction == "notes":
            self._note(html)
        elif node.type == "blockquote" and (label := LABEL.match(source)):
            self._callout(label, source[label.end() :])
        elif re.fullmatch(r"(<p>)?<img [^>]*>(</p>)?\s*", html):
            self._add("figure", body=re.sub("</?p>", "", html))
        elif text and not self._asked:
            self._asked = True
            self._add("prose", "The question", html)
        elif node.type == "bullet_list" and last.title == SUMMARY:
            last.body += html
        elif node.type in (*markup.DISPLAYED, "table"):
            self._display(node, html, source)
        elif direction == "slide":
            if not self._follows_display(node):
                self._add("working", setup=self._unseen.before_callout(text))
            self.slides[-1].body += self._set_up("") + html
        else:
            sentences = markup.sentences(text)
            if text[:1].islower() and self._follows_display(node):
                last.body += markup.paragraph(sentences.pop(0))
            self._unseen.add(sentences, html if node.type.endswith("_list") else "")
            self._note(html)

    def _follows_display(self, node: SyntaxTreeNode | None) -> bool:
        before = node.previous_sibling if node else None
        while before and DIRECTION.fullmatch(markup.render(before)):
            before = before.previous_sibling
        shown = before is not None and before.type in markup.DISPLAYED
        return shown and self.slides[-1].kind == "working"

    def _display(self, node: SyntaxTreeNode, html: str, source: str) -> None:
        """A run of formulas, with a paragraph at most between them, shares a slide."""
        if self._setup is not None:  # The author has said all but the last sentence.
            self._unseen.pieces = [Piece(0, p.text) for p in self._unseen.pieces[-1:]]
        setup, lead_in = self._unseen.before_formula(source.replace("$", " "))
        before = node.previous_sibling
        if self._follows_display(node) or self._follows_display(before):
            self.slides[-1].body += self._set_up(setup) + lead_in + html
            return
        text = f"{markup.words(before)}\n\n{source}"
        worked = source if NUMBERS.search(source) else ""
        setup = self._matrices.recall(text, worked) + setup
        self._add("working", body=lead_in + html, setup=setup)

    def _callout(self, label: re.Match[str], text: str) -> None:
        kind = label[1].lower().replace(" ", "-")
        name = f" <span>{markup.inline(label[2])}</span>" if label[2] else ""
        stepped = kind == "example" or examples.PRESS in text
        body = examples.steps(text) if stepped else markup.html(text)
        setup = self._matrices.recall(text, text if kind == "example" else "")
        if not label[2]:  # A name is something for "It" to mean.
            setup += self._unseen.before_callout(text)
        self._add(kind, label[1] + name, body, setup)

    def _question(self, question: Question, wish: str | None) -> None:
        def listed(texts: Iterable[str]) -> str:
            items = "".join(f"<li>{inline(text)}</li>" for text in texts)
            return f'<ol type="a">{items}</ol>'

        choices = question.choices().values()
        if wish != "notes":
            body = blocks(question.ask) + listed(choice.text for choice in choices)
            for letter, choice in question.choices().items():
                if choice.right:
                    body += answer(f"({letter}) {inline(choice.why)}")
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
                self._add(
                    "try-it", title, problem["question"] + answer(problem["answer"])
                )
            return self._note(problem["solution"])
        self._matrices.read_code(source)
        shown = wish == "slide" or "export" in marks and wish != "notes"
        if "hide-input" not in marks and "explorable" not in marks:
            if shown:
                self._add("code", "In NumPy", markup.code(source))
            else:
                self._note(f"<pre>{escape(source)}</pre>")
        image = cell["metadata"].get("mystnb", {}).get("image", {})
        alt = escape(image.get("alt", ""))
        for output in cell["outputs"]:
            kind, html = output_html(output, alt)
            if kind == "prose" and self.slides[-1].kind == "code" and shown:
                self.slides[-1].body += html
            elif wish != "notes" and (kind != "prose" or shown):
                caption = f"<p>{alt}</p>" if alt and kind == "figure" else ""
                self._add(kind, body=html, setup=caption)
            elif kind == "prose":
                self._unseen.add([], html)
                self._note(html)
