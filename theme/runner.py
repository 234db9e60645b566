"""Sphinx extension: mark the cells and exercises that the full edition runs."""

import os
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from matrixbook.notebooks import exercises, name_of, read
from matrixbook.running.lesson import DRAWING, TRAINING, steps
from matrixbook.site.choose import without_passages
from theme.layout import chapter_number

FOLDER = "_static/runner"
REVIEW = "review/today"
TRAINER = "Watch a model learn"  # the section that it ends
REASONS = {
    DRAWING: "draws a figure",
    TRAINING: "needs a long computation",
    "sklearn": "needs scikit-learn",
    "scipy": "needs SciPy",
    "dask": "needs Dask",
}


def is_full() -> bool:
    return os.environ.get("MATRIXBOOK_EDITION") == "full"


def setup(app: Sphinx) -> dict[str, bool]:
    if is_full():
        app.connect("doctree-resolved", mark_page)
        app.connect("html-page-context", link_runner)
    app.connect("source-read", promise_only_what_is_there)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def promise_only_what_is_there(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname in (app.config.root_doc, REVIEW):
        source[0] = without_passages(source[0], "buttons", present=is_full())


def div(name: str, **data: str) -> nodes.raw:
    """An empty element. The script fills it, so without scripts no button is dead."""
    attributes = "".join(f' data-{key}="{escape(data[key])}"' for key in data)
    return nodes.raw("", f'<div class="{name}"{attributes}></div>', format="html")


def section_of(node: nodes.Element) -> nodes.section:
    return node if isinstance(node, nodes.section) else section_of(node.parent)


def mark_cells(doctree: nodes.document, path: Path) -> None:
    notebook = read(path)
    lesson = steps(notebook)
    tasks = {each.index: each for each in exercises(notebook).values()}
    for cell in list(doctree.findall(nodes.container)):
        if cell.get("nb_element") != "cell_code":
            continue
        index, section = cell["cell_index"], section_of(cell)
        heading = section[0].astext()
        if task := tasks.get(index):
            data = {"exercise": task.id, "function": task.function, "title": heading}
            cell.insert(1, div("runner", **data))
            if index == min(tasks):  # under "Exercises"
                section.parent.insert(1, div("runner-summary"))
        elif (step := lesson.get(index)) and not step.needs:
            name, title = f"{name_of(path)}.{step.key}", f"a cell in “{heading}”"
            cell.insert(1, div("runner", cell=str(index), id=name, title=title))
        elif step:
            why = REASONS.get(step.needs, f"needs {step.needs}")
            note = nodes.paragraph("", f"Notebook only: {why}")
            note["classes"].append("runner-stored")
            code = next(cell.findall(nodes.literal_block))
            code.parent.insert(0, note)
            if step.source:
                cell.append(div("runner-imports", imports=step.source))


def mark_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.name != "html":
        return
    if chapter_number(docname):
        mark_cells(doctree, Path(app.env.doc2path(docname)))
        for section in doctree.findall(nodes.section):
            if section[0].astext() == TRAINER:
                section.append(div("runner trainer"))
    elif docname == app.config.root_doc or docname.startswith("review/"):
        if docname == REVIEW:
            doctree.next_node(nodes.section).insert(1, div("runner review"))
        doctree.next_node(nodes.section).append(div("runner-summary"))


def link_runner(app: Sphinx, page: str, *context: Any) -> None:
    if not Path(app.outdir, FOLDER, "page.js").exists():
        raise ExtensionError(
            "The full edition lacks its runtime: run `matrixbook site`."
        )
    # Sphinx adds each file's checksum to its address.
    schedules = page == app.config.root_doc or page.startswith("review/")
    script = "review.js" if schedules else "page.js"
    app.add_js_file(f"runner/{script}", loading_method="defer")
    app.add_css_file("runner/runner.css", priority=900)
