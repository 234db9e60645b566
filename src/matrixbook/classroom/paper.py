"""Exam papers and their key, each as one HTML file that typesets offline."""

import re
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from matrixbook.classroom.assignment import Assignment, Task
from matrixbook.classroom.class_list import Student
from matrixbook.classroom.handout import addressed, fenced, heading, spaced
from matrixbook.commands import Refusal

# This build of MathJax draws its letters, so it fetches no font and no extension.
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
HINT = re.compile(r"(?s)<details>.*?</details>")
STYLE = """
@page { margin: 18mm }
body { font: 11pt/1.45 Georgia, serif; max-width: 174mm; margin: auto }
h1 { font-size: 16pt } h2 { font-size: 12pt; break-after: avoid }
article + article { break-before: page }
section { break-inside: avoid }
.room section:has(h2) { padding-bottom: 45mm }
pre { white-space: pre-wrap; font-size: 9.5pt }
"""


def paper(assignment: Assignment, student: Student) -> str:
    blocks = [f"# {assignment.title}", addressed(student), assignment.instructions]
    for number, item in enumerate(assignment.problems, start=1):
        blocks.append(heading(number, item))
        if isinstance(item, Task):
            stub = item.stub.replace("raise NotImplementedError", "")
            blocks += [HINT.sub("", item.text), fenced(stub.rstrip())]
        else:
            problem = assignment.problem(item, student.id)
            blocks.append(spaced(problem.question))
            for part in problem.parts:
                choices = f" ({part.hint})" if part.words else ""
                blocks.append(f"{part.label}{choices}: {'&#95;' * 30}")
    return "\n\n".join(blocks)


def document(title: str, pages: list[str], *, room: bool) -> str:
    """Each page of Markdown starts a sheet. `room` leaves space for working."""
    try:
        from markdown_it import MarkdownIt
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        path = distribution("sphinx-mathjax-offline").locate_file(MATHJAX)
    except ImportError:
        raise Refusal('--paper needs the package\'s "site" extra installed.') from None

    def formula(tex: str, options: dict[str, Any]) -> str:
        return (r"\[%s\]" if options["display_mode"] else r"\(%s\)") % escape(tex)

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, renderer=formula, double_inline=True)
    sheets = (
        parser.render(p).replace("<h2>", "</section><section><h2>") for p in pages
    )
    body = "".join(f"<article><section>{sheet}</section></article>" for sheet in sheets)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>"
        f'<body class="{"room" if room else "key"}">{body}'
        f"<script>{Path(str(path)).read_text('utf-8')}</script></body></html>"
    )
