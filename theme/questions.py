"""Show each `question` cell as its choices, and fill in the checkpoints."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from matrixbook.exercises.questions import find
from matrixbook.exercises.questions.page import markup
from matrixbook.notebooks import CHECKPOINT, chapters, module_name, question_call


def cards(app: Sphinx, name: str) -> str:
    pages = {module_name(path): path.stem for path in chapters(Path(app.srcdir))}
    asked = [q for q in find(name) if q.chapter in pages or "." in name]
    return "".join(markup(question, pages) for question in asked)


def set_questions(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if "tag_question" not in cell["classes"]:
            continue
        name = question_call(cell.next_node(nodes.literal_block).astext())
        html, parent = cards(app, name), cell.parent
        place = parent.index(cell)
        if name.endswith(".warm_up"):
            summary = "<summary>Are you ready? Three quick questions</summary>"
            html = f'<details class="warm-up">{summary}{html}</details>'
            # In the notebook it has to follow the imports. Here it follows the callout.
            while place and isinstance(parent[place - 1], nodes.container):
                place -= 1
        parent.remove(cell)
        parent.insert(place, nodes.raw("", html, format="html"))
    if part := CHECKPOINT.fullmatch(app.env.docname):
        html = f'<div class="checkpoint">{cards(app, f"part_{part[1]}")}</div>'
        doctree.next_node(nodes.section).append(nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", set_questions)
    app.add_css_file("questions.css", priority=800)
