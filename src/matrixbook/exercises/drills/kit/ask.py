"""The forms that an answer can take. Each function makes one part of a problem."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

import numpy as np

from matrixbook.exercises.drills.kit.judges import Judge, equal
from matrixbook.exercises.drills.kit.notation import MIXED_NUMBER, Unreadable, plain
from matrixbook.exercises.drills.kit.numbers import exact
from matrixbook.exercises.drills.kit.phrases import Box, bare
from matrixbook.exercises.drills.kit.reading import Decimals, read_shape, readings
from matrixbook.exercises.drills.kit.words import Words, said, spellings, yes_and_no
from matrixbook.exercises.drills.kit.writing import tex

HINTS = {
    "number": "a number, such as `-3/5` or `sqrt(2)`",
    "numbers": "numbers with commas between, such as `4, -1/2`",
    "vector": "a vector, such as `(1, -2)` or `(0, 1/2, 3)`",
    "matrix": "a matrix, row by row, such as `[1 2; 3 4]`",
    "vectors": "one or more vectors, such as `(1, 0, 2), (0, 1, -1)`",
    "shape": "a shape, such as `(2, 3)` or `(3,)`",
}
AXES = {"number": 0, "numbers": 1, "vector": 1, "matrix": 2, "vectors": 2}


class WrongSize(Exception):
    """A readable answer whose size rules it out."""


@dataclass(frozen=True)
class Part:
    """One box: what it asks for, a right answer, and the usual wrong ones."""

    form: str
    label: str
    answer: Any
    judge: Judge
    slips: dict[str, Any]
    words: tuple[str, ...]
    spellings: dict[str, str]

    @property
    def hint(self) -> str:
        """What to type. It gives nothing away."""
        ways = [HINTS[self.form]] if self.form in HINTS else []
        comma = ", " if ways or len(self.words) > 2 else " "
        *others, last = ways + [f"`{word}`" for word in self.words]
        return f"{', '.join(others)}{comma}or {last}" if others else last

    def write(self, value: Any) -> str:
        """Write a value of this part for a page."""
        if isinstance(value, str):
            return value
        if self.form == "shape":
            return f"`{value}`"
        if self.form in ("numbers", "vectors") and np.ndim(value) == AXES[self.form]:
            return ", ".join(f"${tex(piece)}$" for piece in value)
        return f"${tex(value)}$"

    def matches(self, typed: Any, value: Any, judge: Judge | None = None) -> bool:
        if isinstance(typed, str | tuple) or isinstance(value, str | tuple):
            return type(typed) is type(value) and typed == value
        if (fitted := self._fitted(typed, value)) is None:
            return False
        if np.ndim(value) != AXES[self.form]:
            return equal(typed, value)
        return bool((judge or self.judge)(fitted, value))

    def read(
        self, text: str, decimals: Decimals = "exact", labels: tuple[str, ...] = ()
    ) -> Any:
        """Return the value typed, in the size of the answer or else of a slip.

        `labels` are those of all the problem's boxes. No other may name this value.
        """
        box = Box(self.form, self.label, self.judge, np.size(self.answer), labels)
        word, reason = said(plain(text), self.spellings) if self.words else ("", "")
        if word and not (reason and self._is_an_answer(reason, box)):
            return word
        if word or self.form == "words":
            raise Unreadable(f"Answer {self.hint}.")
        try:
            if self.words:  # as in "Is it in the span? If so, find the weights."
                text = re.sub(r"(?i)^yes\b[,.:;! ]*(?:with )?", "", plain(text))
            if self.form == "shape":
                return read_shape(bare(text, box))
            return self._choose(bare(text, box), decimals)
        except Unreadable as fault:
            if not self.words:
                raise
            raise Unreadable(f"{fault} Type {self.hint}.") from None

    def _is_an_answer(self, reason: str, box: Box) -> bool:
        """Tell "no, (1, 2)", which has it both ways, from "no, det = 0"."""
        try:
            if self.form == "shape":
                return bool(read_shape(bare(reason, box)))
            sizes = [np.size(value) for value, _ in readings(bare(reason, box))]
        except Unreadable:
            return False
        return self.form != "words" and (self.form == "number" or max(sizes) > 1)

    def _choose(self, text: str, decimals: Decimals) -> Any:
        if self.form == "number" and re.search(r"\b[1-9]\d{0,2},\d{3}\b", text):
            raise Unreadable(
                "That comma could mark thousands or decimals. Write 1250 or 1.250."
            )
        found = []
        for value, with_commas in readings(text, decimals):
            if (fitted := self._fitted(value, self.answer)) is not None:
                return fitted
            found.append((value, with_commas))
        for value, _ in found:
            for slip in self.slips.values():
                if (fitted := self._fitted(value, slip)) is not None:
                    return fitted
        if self.form == "number" and re.fullmatch(r"\s*\S?\d+ +\d+/\d+\s*", text):
            raise Unreadable(MIXED_NUMBER)
        value = found[0][0]
        if isinstance(self.answer, str):
            return value
        unclear = not found[0][1] and any(c and np.size(v) > 1 for v, c in found)
        if unclear and self.form != "vectors" and np.ndim(value) < 2:
            raise Unreadable(
                "It is not clear which commas mark decimals, and neither way gives "
                "the right number of entries. Write decimals with a point: 0.5."
            )
        raise WrongSize(f"That is {_describe(value)}, which is the wrong size here.")

    def _fitted(self, value: Any, like: Any) -> Any:
        """Give `value` the form of `like`, or return None. A column is a vector too."""
        if isinstance(like, str):
            return None
        sizes = np.shape(like)
        if self.form == "vectors" and len(sizes) == 2:
            rows = np.atleast_2d(value)
            return list(rows) if rows.shape[1] == sizes[1] else None
        if np.shape(value) != sizes and np.shape(value) != np.squeeze(like).shape:
            return None
        return np.reshape(value, sizes) if sizes else value


def _describe(value: Any) -> str:
    if np.ndim(value) == 2:
        return f"{len(value)} rows of {len(value[0])} entries"
    return f"{len(value)} entries" if np.ndim(value) else "a single number"


class Options(TypedDict, total=False):
    judge: Judge
    slips: Mapping[str, Any]
    words: Words


def _part(
    form: str,
    label: str,
    answer: Any,
    judge: Judge = equal,
    slips: Mapping[str, Any] | None = None,
    words: Words = (),
) -> Part:
    if isinstance(words, str):
        words = [words]

    def convert(value: Any) -> Any:
        if isinstance(value, str) or form == "words":
            if value not in words:
                raise ValueError(f"{value!r} is not among the words of {label}")
            return value
        if form == "shape":
            return tuple(map(int, value))
        value = exact(value)
        return list(value) if form == "vectors" and np.ndim(value) == 2 else value

    answer = convert(answer)
    if not isinstance(answer, str | tuple) and np.ndim(answer) != AXES[form]:
        raise ValueError(f"the answer to {label} does not have the form of {form}")
    wrong = {why: convert(v) for why, v in (slips or {}).items() if v is not None}
    return Part(form, label, answer, judge, wrong, tuple(words), spellings(words))


def number(label: str, answer: Any, **options: Unpack[Options]) -> Part:
    return _part("number", label, answer, **options)


def numbers(label: str, answer: Any, **options: Unpack[Options]) -> Part:
    """Several numbers that are not a vector, such as eigenvalues."""
    return _part("numbers", label, answer, **options)


def vector(label: str, answer: Any, **options: Unpack[Options]) -> Part:
    return _part("vector", label, answer, **options)


def matrix(label: str, answer: Any, **options: Unpack[Options]) -> Part:
    return _part("matrix", label, answer, **options)


def vectors(label: str, answer: Any, **options: Unpack[Options]) -> Part:
    """A list of vectors. The reader is not told how many."""
    return _part("vectors", label, answer, **options)


def shape(label: str, answer: Any, **options: Unpack[Options]) -> Part:
    return _part("shape", label, answer, **options)


def choice(
    label: str, answer: str, words: Words, *, slips: Mapping[str, Any] | None = None
) -> Part:
    return _part("words", label, answer, slips=slips, words=words)


def yes_or_no(label: str, answer: Any, *, slip: str | None = None) -> Part:
    """`slip` is what to tell a reader who gives the other answer."""
    right, wrong = ("yes", "no") if answer else ("no", "yes")
    return choice(
        label, right, yes_and_no(label), slips={slip: wrong} if slip else None
    )
