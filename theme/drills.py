"""Show a `drill` cell as a problem with its solution folded, and not as a call."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from matrixbook.exercises.drills.kit.page import sheet
from matrixbook.notebooks import drill_call


def markup(name: str, seed: int) -> str:
    """The full edition's script turns the list of parts into boxes."""
    problem = sheet(name, seed)
    parts = "".join(
        f'<li data-hint="{escape(part["hint"])}" data-form="{part["form"]}">'
        f"{part['label']}</li>"
        for part in problem["parts"]
    )
    return (
        f'<div class="drill" id="drill-{name}" data-drill="{name}" data-seed="{seed}">'
        f'<p class="label">Drill <span class="name">{problem["title"]}</span></p>'
        f'<div class="drill-question">{problem["question"]}</div>'
        f'<ul class="drill-parts">{parts}</ul>'
        '<details class="drill-solution"><summary>Show me</summary>'
        f"<div>{problem['solution']}</div></details></div>"
    )


def set_drills(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        if "tag_drill" in cell["classes"]:
            call = cell.next_node(nodes.literal_block).astext()
            drill = nodes.raw("", markup(*drill_call(call)), format="html")
            cell.parent.replace(cell, drill)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", set_drills)
