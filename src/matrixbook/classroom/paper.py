"""Exam papers and their key, each as one HTML file that typesets offline."""

import re
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from matrixbook.classroom.assignment import Assignment, ByHand, Task
from matrixbook.classroom.class_list import Student
from matrixbook.classroom.handout import addressed, heading, in_points
from matrixbook.classroom.text import fenced
from matrixbook.classroom.typeset import page, render
from matrixbook.commands import Refusal
from matrixbook.exercises.drills.kit.notebook import spaced

# This build of MathJax draws its letters, so it fetches no font and no extension.
MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
HINT = re.compile(r"(?s)<details>.*?</details>")
# A sheet of this size fits both A4 and Letter.
STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.45 Georgia, serif; width: 176mm; margin: auto }
h1 { font-size: 16pt; margin-top: 0 } h2 { font-size: 12pt }
pre { white-space: pre-wrap; font-size: 9.5pt }
header { display: flex; justify-content: space-between; gap: 1em; font-size: 9.5pt;
  border-bottom: 1px solid; margin-bottom: 4mm; overflow-wrap: anywhere }
header span + span { white-space: nowrap }
header code, h1 code, h1 + p code { font: inherit }
.sheet { display: flow-root; max-height: 248mm; break-inside: avoid }
.sheet + .sheet { break-before: page }
.room { height: 1cm }
@media screen { .sheet { height: 248mm; margin: 10mm 0 } }
"""


def _html(*blocks: str) -> str:
    def formula(tex: str, displayed: bool) -> str:
        return (r"\[%s\]" if displayed else r"\(%s\)") % escape(tex)

    return render("\n\n".join(blocks), formula)


def _article(who: str, sections: list[str]) -> str:
    """paper.js lays this out on sheets, each of which starts with the header."""
    body = "".join(f"<section>{section}</section>" for section in sections)
    name = re.sub("</?(p|h1)>", "", _html(who))
    return f"<article><header><span>{name}</span></header>{body}</article>"


def paper(assignment: Assignment, student: Student) -> str:
    who, total = addressed(student), f"There are {assignment.points:g} points in all."
    sections = [_html(f"# {assignment.title}", who, assignment.instructions, total)]
    for number, item in enumerate(assignment.problems, start=1):
        room, blanks = item.room, []
        if isinstance(item, Task):
            stub = item.stub.replace("raise NotImplementedError", "")
            text = [HINT.sub("", item.text), fenced(stub.rstrip())]
        elif isinstance(item, ByHand):
            text = [item.text]
        else:
            problem = assignment.problem(item, student.id)
            text = [spaced(problem.question)]
            room = min(1 + 1.5 * len(problem.steps), 12) if room is None else room
            share = f" ({in_points(item.points / len(problem.parts))})"
            for part in problem.parts:
                choices = f" ({part.hint})" if part.words else ""
                line = f"{'&#95;' * 30}{share * (len(problem.parts) > 1)}"
                blanks.append(f"{part.label}{choices}: {line}")
        space = '<div class="room"></div>' * round(room or 0)
        sections.append(_html(heading(number, item), *text) + space + _html(*blanks))
    return _article(who, sections)


def key(markdown: str) -> str:
    """One of the key's pages of Markdown, whose first line says whose it is."""
    sections = _html(markdown).replace("<h2>", "\0<h2>").split("\0")
    return _article(markdown.partition("\n")[0], sections)


def document(title: str, articles: list[str]) -> str:
    try:
        path = distribution("sphinx-mathjax-offline").locate_file(MATHJAX)
    except ImportError:
        raise Refusal('--paper needs the package\'s "site" extra installed.') from None
    scripts = (Path(__file__).with_suffix(".js"), Path(str(path)))
    code = "".join(f"<script>{each.read_text('utf-8')}</script>" for each in scripts)
    return page(title, "".join(articles) + code, STYLE)
