"""The drills of an assignment, as its notebook holds them: questions, and no answers.

Students keep these notebooks, so every later release must read what `pack` writes.
"""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import judges
from matrixbook.exercises.drills.kit.ask import Part, WrongSize
from matrixbook.exercises.drills.kit.notation import Unreadable
from matrixbook.exercises.drills.kit.notebook import Sheet, as_texts, spaced
from matrixbook.exercises.drills.kit.problem import Problem
from matrixbook.exercises.drills.kit.reading import Decimals, readings

LARGEST = 100_000_000  # bytes, unpacked
FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
# These change how a text is read, as in "1 or 2" and "any multiple of (1, 2)".
JUDGES = ("any_order", "same_span", "up_to_scale", "up_to_sign")


def set_out(problem: Problem) -> str:
    parts = "\n".join(f"- {part.label}: {part.hint}" for part in problem.parts)
    how = "Work on paper. Then type between the quotes below, in this order:"
    return f"{spaced(problem.question)}\n\n{how}\n\n{parts}"


def _key(student: str) -> str:
    return hashlib.sha256(student.strip().casefold().encode()).hexdigest()[:16]


def pack(sheets: Mapping[tuple[str, ...], Mapping[str, Problem]]) -> str:
    """Turn each student's ids and problems, by drill, into text that names nobody."""

    def box(part: Part) -> list[Any]:
        judge = [name for name in JUDGES if part.judge is getattr(judges, name)]
        return [part.form, part.label, "".join(judge), part.words, part.spellings]

    entries = [
        {
            "keys": sorted(map(_key, ids)),
            "drills": {
                name: {"text": set_out(problem), "boxes": list(map(box, problem.parts))}
                for name, problem in problems.items()
            },
        }
        for ids, problems in sheets.items()
    ]
    entries.sort(key=lambda entry: str(entry["keys"]))
    return base64.b64encode(zlib.compress(json.dumps(entries).encode(), 9)).decode()


class _Box(Part):
    """A part whose answer, and so its size, is unknown."""

    def _choose(self, text: str, decimals: Decimals) -> Any:
        if self.form == "number":
            return [super()._choose(text, decimals)]
        return [value for value, _ in readings(text, decimals)]

    def echo(self, text: str, labels: tuple[str, ...]) -> str:
        if not text.strip():
            return "blank."
        try:
            read = self.read(text, labels=labels)
        except WrongSize:
            return "**this is several numbers, where one is asked for.**"
        except Unreadable as fault:
            return f"**this cannot be read.** {fault}"
        except ArithmeticError:
            return "**this cannot be worked out.**"
        if not isinstance(read, list):
            return f"read as `{read}`."
        # Shown as it was typed, 0.67 is not the fraction 67/100.
        rounded = bool(re.search(r"\d[.,]\d", text)) and not re.search("sqrt|√|/", text)
        first, *others = dict.fromkeys(self._written(value, rounded) for value in read)
        if others:
            every = " or as ".join([first, *others])
            return f"read as {every}, whichever has the size that is asked for."
        return f"read as {first}."

    def _written(self, value: Any, as_decimals: bool) -> str:
        def decimal(fraction: re.Match[str]) -> str:
            return f"{int(fraction[1]) / int(fraction[2]):.12g}"

        text = self.write(value)
        return FRACTION.sub(decimal, text) if as_decimals else text


class Worksheet:
    """One student's drills, out of those that `matrixbook assign` put in a notebook."""

    def __init__(self, packed: str, student: object = "") -> None:
        text = zlib.decompressobj().decompress(base64.b64decode(packed), LARGEST)
        key = _key(str(student))
        found = [each["drills"] for each in json.loads(text) if key in each["keys"]]
        if not found and not str(student).strip():
            raise ValueError("Type your id between the quotes, and run the cell again.")
        if not found:
            raise ValueError(
                f"This notebook has no problems for {student!r}. Check the spelling. "
                "If you joined the class late, ask your instructor for a new notebook."
            )
        self.drills: dict[str, Any] = found[0]

    def show(self, name: str) -> Sheet:
        """Set this student's own problem of the drill `name`."""
        return Sheet(self.drills[name]["text"])

    def read_back(self, answers: Mapping[str, Any]) -> Sheet:
        """Say how each answer is read. Nothing here knows whether it is right."""
        blocks = []
        for name, drill in self.drills.items():
            blocks += [f"**`{name}`**", _echo(drill["boxes"], answers.get(name))]
        return Sheet("\n\n".join(blocks))


def _echo(boxes: Sequence[Any], answer: Any) -> str:
    try:
        texts = as_texts(answer, len(boxes))
    except (ValueError, RecursionError):  # a number too long to write, or a loop
        texts = None
    if texts is None:
        return f"- **This cannot be read.** It needs a list of {len(boxes)} answers."
    labels, lines = tuple(label for _, label, *_ in boxes), []
    for (form, label, judge, words, spellings), text in zip(boxes, texts):
        unknown = 0 if form == "number" else np.zeros(2)
        how = getattr(judges, judge if judge in JUDGES else "equal")
        box = _Box(form, label, unknown, how, {}, tuple(words), spellings)
        lines.append(f"- {label}: {box.echo(text, labels)}")
    return "\n".join(lines)
