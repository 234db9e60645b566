"""A drill in a notebook: one call shows, marks and solves a problem."""

import operator
from dataclasses import dataclass
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit.marking import Marks, mark
from matrixbook.exercises.drills.kit.problem import Problem, find


@dataclass(frozen=True, repr=False)
class Sheet:
    """Markdown, which a notebook typesets and a terminal prints."""

    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


def drill(name: str, seed: int = 1, answer: Any = "", *, show: bool = False) -> Sheet:
    """Set problem number `seed` of the drill `name`, and mark `answer` if given.

    `answer` is text, or a list of texts, one a part. `show=True` adds the solution.
    """
    kind = find(name)
    try:
        seed = operator.index(seed)
    except TypeError:
        raise TypeError(f"seed must be a whole number, not {seed!r}") from None
    problem = kind.problem(seed)
    texts = as_texts(answer, len(problem.parts))
    blocks = [f"**Drill: {kind.title}.** {spaced(problem.question)}"]
    marks = mark(problem, texts) if texts else None
    if marks and any(each.status != "blank" for each in marks.parts):
        blocks += _verdict(problem, marks)
    if not (marks and marks.status == "passed") and not show:
        blocks += _instructions(problem)
    if show:
        blocks += worked(problem)
    elif not (marks and marks.status == "passed"):
        blocks.append("Add `show=True` to see the solution, step by step.")
    if show or (marks and marks.status == "passed"):
        blocks.append(f"For another, set `seed={seed + 1}` and empty the answer.")
    else:
        blocks[-1] += " Change `seed` for another problem."
    if texts is None:
        blocks.insert(1, f"**This problem needs {len(problem.parts)} answers.**")
    return Sheet("\n\n".join(blocks))


def as_texts(answer: Any, count: int) -> list[str] | None:
    """Take a number or an array as if it had been typed. None is a wrong count."""
    if answer is None or isinstance(answer, str) and not answer.strip():
        return [""] * count
    listed = isinstance(answer, list | tuple)
    if listed and all(isinstance(a, str) and not a.strip() for a in answer) and answer:
        return [""] * count
    if count == 1 and not (listed and len(answer) == 1 and isinstance(answer[0], str)):
        answer, listed = [answer], True
    return [_text(a) for a in answer] if listed and len(answer) == count else None


def _text(value: Any) -> str:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_text, value))})"
    return "" if value is None else str(value)


def spaced(text: str) -> str:
    """Give displayed maths a paragraph of its own."""
    pieces = [piece.strip() for piece in text.split("$$")]
    blocks = [f"$${piece}$$" if i % 2 else piece for i, piece in enumerate(pieces)]
    return "\n\n".join(filter(None, blocks))


def _instructions(problem: Problem) -> list[str]:
    if len(problem.parts) == 1:
        how = (
            "Work on paper. Then type between the quotes of `answer`, and run the cell."
        )
    else:
        blanks = ", ".join(['""'] * len(problem.parts))
        how = (
            f"Work on paper. Then fill in `answer=[{blanks}]` in this order, "
            "and run the cell."
        )
    return [how, "\n".join(f"- {part.label}: {part.hint}" for part in problem.parts)]


def _verdict(problem: Problem, marks: Marks) -> list[str]:
    opening, _, rest = marks.message.partition(".")
    words = {"right": "Right. "}
    if marks.status != "unreadable":
        words["unreadable"] = "This could not be read. "
    lines = [
        f"- {part.label}: {words.get(each.status, '')}{each.message}".rstrip()
        for part, each in zip(problem.parts, marks.parts)
        if each.message or (each.status == "right" and marks.status != "passed")
    ]
    return [f"**{opening}.**{spaced(rest) and ' ' + spaced(rest)}", *lines]


def worked(problem: Problem) -> list[str]:
    steps = [f"**Step {n}.** {spaced(s)}" for n, s in enumerate(problem.steps, 1)]
    answers = [f"- {part.label}: {part.write(part.answer)}" for part in problem.parts]
    return [*steps, "**Answer.**", "\n".join(answers)]
