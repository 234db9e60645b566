"""Judge what a reader typed, and say what is right and what went wrong."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from matrixbook.exercises.drills.kit.ask import Part, WrongSize
from matrixbook.exercises.drills.kit.elimination import rank
from matrixbook.exercises.drills.kit.judges import equal, free, same_span, up_to_scale
from matrixbook.exercises.drills.kit.notation import Unreadable
from matrixbook.exercises.drills.kit.problem import Problem, fault_of_whole, is_slip
from matrixbook.exercises.drills.kit.reading import Decimals

# "waiting" is a part that only the whole answer can settle.
Status = Literal["right", "wrong", "unreadable", "blank", "waiting"]

CLOSE = (
    "Close. Give the exact value, or round it correctly to at least two decimal "
    "places and two significant figures."
)
UNREAD = "That could not be read. It is not counted as a miss: type it another way."
# Work that is handed in has no second try.
NOT_READ = "This could not be read, so it has no marks yet. Show it to your instructor."


@dataclass(frozen=True)
class Mark:
    status: Status
    message: str


@dataclass(frozen=True)
class Marks:
    """The verdict on the whole answer, and on each part. Only "failed" is a miss."""

    status: Literal["passed", "failed", "unreadable", "unstarted"]
    message: str
    parts: list[Mark]


def mark(problem: Problem, texts: Sequence[str]) -> Marks:
    pairs = list(zip(problem.parts, texts, strict=True))
    labels = tuple(part.label for part in problem.parts)
    marks = [_mark_part(part, text, labels) for part, text in pairs]
    statuses = {each.status for each in marks}
    if statuses == {"blank"}:
        return Marks("unstarted", "Type an answer first.", marks)
    if "wrong" in statuses:
        return Marks("failed", "Not yet.", marks)
    if "unreadable" in statuses:
        return Marks("unreadable", UNREAD, marks)
    if "blank" in statuses:
        return Marks("unstarted", "Now answer the rest.", marks)

    def fault(decimals: Decimals) -> str | None:
        return fault_of_whole(problem, [p.read(text, decimals) for p, text in pairs])

    if problem.verify and fault("exact") and (reason := fault("rounded")):
        for index, (part, text) in enumerate(pairs):
            typed = part.read(text, "rounded")
            if part.judge is free and (why := _diagnose(part, typed)):
                marks[index] = Mark("wrong", why)
        return Marks("failed", f"Not yet. {reason if fault('rough') else CLOSE}", marks)
    marks = [m if m.status == "right" else Mark("right", "") for m in marks]
    return Marks("passed", "Correct.", marks)


def _mark_part(part: Part, text: str, labels: tuple[str, ...]) -> Mark:
    if not text.strip():
        return Mark("blank", "")
    try:
        typed = part.read(text, labels=labels)
        if part.matches(typed, part.answer):
            waits = part.judge is free and not isinstance(typed, str)
            return Mark("waiting" if waits else "right", "")
        if why := _diagnose(part, typed):
            return Mark("wrong", why)
        if re.search(r"[.%eE]|,\S", unicodedata.normalize("NFKC", text)):
            if part.matches(rounded := part.read(text, "rounded"), part.answer):
                note = f"Without rounding, it is {part.write(part.answer)}."
                return Mark("right", note if part.judge is equal else "")
            if why := _diagnose(part, rounded):
                return Mark("wrong", why)
            if part.matches(part.read(text, "rough"), part.answer):
                return Mark("wrong", CLOSE)
        return Mark("wrong", _explain(part, typed))
    except Unreadable as fault:
        return Mark("unreadable", str(fault))
    except WrongSize as fault:
        return Mark("wrong", str(fault))
    except ArithmeticError:
        return Mark("wrong", "That does not meet the conditions of the question.")


def _diagnose(part: Part, typed: Any) -> str | None:
    return next((why for why, v in part.slips.items() if is_slip(part, typed, v)), None)


def _explain(part: Part, typed: Any) -> str:
    """Say what can be said of a wrong answer that is no known slip."""
    answer = part.answer
    if isinstance(typed, str | tuple) or isinstance(answer, str):
        return "That is not the answer."
    if part.judge is same_span and part.form == "vectors":
        if rank(typed) < len(typed):
            return "A basis is independent: no vector is zero or made from the others."
        if rank(answer + typed) == rank(answer):
            return "These lie in the right space, but are too few to span it."
        return "At least one of these vectors lies outside the space."
    if part.judge is up_to_scale and not any(np.ravel(typed)):
        return "The zero vector has no direction, so it does not count."
    if part.judge is equal and np.shape(typed) == np.shape(answer):
        wrong = np.argwhere(np.asarray(typed) != np.asarray(answer)) + 1
        place = ("", "entry {}", "row {}, column {}")[np.ndim(answer)]
        where = place.format(*wrong[0]) if len(wrong) else ""
        if len(wrong) == 1 and np.size(answer) > 2 and part.form != "vectors":
            return f"All but one of the entries are right. Check {where}."
        if equal(-np.asarray(typed), answer):
            return "Check the sign."
        if len(wrong) < np.size(answer) and part.form != "vectors":
            return f"Some entries are right. The first to check is {where}."
    return "That is not the answer."
