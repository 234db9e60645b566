"""List what the review may set, and how far into its chapter each item lies."""

import re
from pathlib import Path
from typing import Any

from matrixbook.exercises.questions import WARM_UP, Section, questions
from matrixbook.exercises.questions.page import markup, reread
from matrixbook.notebooks import (
    CORE,
    depths,
    drill_call,
    module_name,
    question_call,
    read,
    tags,
)

# A heading with maths or code in it has no anchor that we can predict.
HEADING = re.compile(r"(?m)^#{2,3} ([^$`\n]+)$")


def items(chapter: Path, course: list[Path]) -> tuple[list[Any], dict[str, str]]:
    """Return the chapter's items, and the HTML that the review needs for each.

    An item is `[id, kind, place]`. Its kind is "drill", "further" for a drill beyond
    the core, "core" for a question that stands in the chapter, or else "waiting".
    """
    notebook, name = read(chapter), module_name(chapter)
    pages = {module_name(path): path.stem for path in course}
    own = {key: q for key, q in questions(name).items() if q.group != WARM_UP}
    found: dict[str, tuple[str, int]] = {}
    html = {key: markup(question, pages) for key, question in own.items()}
    headings: list[str] = []
    for cell, depth in zip(notebook.cells, depths(notebook)):
        if cell.cell_type == "markdown":
            headings += HEADING.findall(cell.source)
        elif "question" in tags(cell) and (key := question_call(cell.source)) in own:
            found[key] = "core", len(headings)
        elif "drill" in tags(cell):
            key = drill_call(cell.source)[0]
            found[key] = "drill" if depth == CORE else "further", len(headings)
            html[key] = reread(Section(name, "".join(headings[-1:])), pages)
    for key, question in own.items():
        if key not in found and question.section.heading in headings:
            found[key] = "waiting", headings.index(question.section.heading) + 1
    return [[key, *rest] for key, rest in found.items()], html
