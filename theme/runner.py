"""Sphinx extension: mark the cells and exercises that the full edition runs."""

import hashlib
import os
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from matrixbook.running.lesson import CHECK, DRAWING, Lesson
from matrixbook.site.choose import without_passages
from theme.layout import chapter_number

FOLDER = "_static/runner"
LIBRARIES = {"sklearn": "scikit-learn", "scipy": "SciPy", "dask": "Dask"}


def setup(app: Sphinx) -> dict[str, bool]:
    if os.environ.get("MATRIXBOOK_EDITION") == "full":
        app.connect("doctree-resolved", mark_page)
        app.connect("html-page-context", link_runner)
    else:
        app.connect("source-read", promise_no_buttons)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def promise_no_buttons(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname == app.config.root_doc:
        source[0] = without_passages(source[0], "buttons")


def div(name: str, **data: str) -> nodes.raw:
    """An empty element. The script fills it, so without scripts no button is dead."""
    attributes = "".join(f' data-{key}="{escape(data[key])}"' for key in data)
    return nodes.raw("", f'<div class="{name}"{attributes}></div>', format="html")


def section_of(node: nodes.Element) -> nodes.section:
    return node if isinstance(node, nodes.section) else section_of(node.parent)


def code_of(cell: nodes.container) -> str:
    return next(cell.findall(nodes.literal_block)).astext()


def mark_exercises(doctree: nodes.document, notebook: str) -> None:
    cells = [
        c for c in doctree.findall(nodes.container) if "tag_exercise" in c["classes"]
    ]
    for cell in cells:
        stub, title = code_of(cell), section_of(cell)[0].astext()
        if not (check := CHECK.search(stub)):
            raise ExtensionError(f'An exercise needs check("id", function):\n{stub}')
        cell.insert(1, div("runner", exercise=check[1], title=title, stub=stub))
    if cells:  # under "Exercises"
        section_of(cells[0]).parent.insert(1, div("runner-summary", notebook=notebook))


def mark_cells(doctree: nodes.document, path: Path) -> None:
    steps = Lesson.read(path).steps
    seen: Counter[str] = Counter()
    for cell in doctree.findall(nodes.container):
        if cell.get("nb_element") != "cell_code" or cell["cell_index"] not in steps:
            continue
        step = steps[cell["cell_index"]]
        if step.library:
            library = LIBRARIES.get(step.library, step.library)
            why = "draws a figure" if library == DRAWING else f"needs {library}"
            note = f"This cell {why}, so it runs only in the notebook."
            is_folded = "tag_hide-input" in cell["classes"]
            (cell[0] if is_folded else cell).insert(
                1, nodes.paragraph("", note, classes=["runner-stored"])
            )
            continue
        # An edit belongs to this very code, wherever a later edition puts it.
        digest = hashlib.sha256(step.source.encode()).hexdigest()[:10]
        seen[digest] += 1
        name = f"{path.stem.partition('-')[2]}.{digest}.{seen[digest]}"
        title = f"a cell in “{section_of(cell)[0].astext()}”"
        cell.insert(1, div("runner", cell=str(step.index), id=name, title=title))


def mark_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.name != "html":
        return
    if chapter_number(docname):
        mark_exercises(doctree, f"{docname}.ipynb")
        mark_cells(doctree, Path(app.env.doc2path(docname)))
    elif docname == app.config.root_doc:
        doctree.next_node(nodes.section).append(div("runner-summary"))


def link_runner(app: Sphinx, *page: Any) -> None:
    if not Path(app.outdir, FOLDER, "page.js").exists():
        raise ExtensionError(
            "The full edition lacks its runtime: run `matrixbook site`."
        )
    # Sphinx adds each file's checksum to its address.
    app.add_js_file("runner/page.js", loading_method="defer")
    app.add_css_file("runner/runner.css", priority=900)
