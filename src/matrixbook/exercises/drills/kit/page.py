"""A drill as pieces of HTML, for the site and the PDF."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import find

INLINE = re.compile(r"`([^`]+)`|\$([^$]+)\$([.,;:?!)]*)")


def sheet(name: str, seed: int) -> dict[str, Any]:
    """Return a problem's question, its boxes and its worked solution."""
    kind = find(name)
    problem = kind.problem(seed)
    steps = "".join(f"<li>{blocks(step)}</li>" for step in problem.steps)
    answers = "; ".join(f"{p.label}: {p.write(p.answer)}" for p in problem.parts)
    answer = f"<p><strong>Answer.</strong> {inline(answers)}</p>"
    return {
        "title": inline(kind.title),
        "question": blocks(problem.question),
        "parts": [
            {"label": inline(part.label), "hint": inline(part.hint), "form": part.form}
            for part in problem.parts
        ],
        "solution": f"<ol>{steps}</ol>{answer}",
        "answer": inline(answers),
    }


def verdict(name: str, seed: int, texts: Sequence[str]) -> dict[str, Any]:
    marks = mark(find(name).problem(seed), texts)
    return {
        "status": marks.status,
        "message": blocks(marks.message),
        "parts": [
            {"status": each.status, "message": blocks(each.message)}
            for each in marks.parts
        ],
    }


def blocks(text: str) -> str:
    return "".join(
        rf'<div class="math">\[{escape(piece)}\]</div>'
        if index % 2
        else f"<p>{inline(piece.strip())}</p>"
        for index, piece in enumerate(text.split("$$"))
        if piece.strip()
    )


def inline(text: str) -> str:
    def convert(match: re.Match[str]) -> str:
        if match[1]:
            return f"<code>{match[1]}</code>"
        formula = rf'<span class="math">\({match[2]}\)</span>'
        # Or a line could start with the formula's comma.
        return f'<span class="tied">{formula}{match[3]}</span>' if match[3] else formula

    return INLINE.sub(convert, escape(text, quote=False))
