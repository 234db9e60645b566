"""What an exercise's check is made of, and the ways in which two answers can agree."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]
Same = Callable[[Any, Any], bool]
Inputs = Iterable[tuple[Any, ...]]


def floats(*values: Any) -> tuple[Any, ...]:
    """Turn a small input, written as lists, into a tuple of float arrays."""
    return tuple(np.array(value, dtype=float) for value in values)


def within(rtol: float, atol: float = 0.0) -> Same:
    """Compare entries to `rtol` of their own size plus `atol` of the largest, or 1."""

    def same(actual: Any, expected: Any) -> bool:
        if isinstance(expected, tuple):
            return all(map(same, actual, expected))
        if isinstance(expected, str):
            return bool(actual == expected)
        actual, expected = np.asarray(actual, complex), np.asarray(expected, complex)
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=1.0)
        return np.allclose(actual, expected, rtol, atol * scale, equal_nan=True)

    return same


close = within(rtol=1e-6, atol=1e-9)


def rows_up_to_sign(actual: Any, expected: Any) -> bool:
    """Let each row, or a lone vector, point either way."""
    rows = zip(np.atleast_2d(actual), np.atleast_2d(expected))
    return all(close(a, e) or close(a, -e) for a, e in rows)


def columns_up_to_sign(actual: Any, expected: Any) -> bool:
    """Let each column point either way."""
    return rows_up_to_sign(np.transpose(actual), np.transpose(expected))


def any_order(actual: Any, expected: Any) -> bool:
    """Let the entries of a vector, or the rows of a matrix, come in any order."""
    unmatched = list(actual)
    for entry in expected:
        hits = [i for i, other in enumerate(unmatched) if close(other, entry)]
        if not hits:
            return False
        del unmatched[hits[0]]
    return True


@dataclass(frozen=True)
class Exercise:
    """The check of one exercise.

    inputs: given a seeded generator, yields argument tuples. The reader is shown the
        first that fails, so the small and legible ones come first.
    answer: a right answer. It returns a number, a string, an array or a tuple of those.
    mistakes: maps a diagnosis to a function that makes that mistake.
    bug: for "find the bug", the faulty function that the reader starts from.
    same: `same(actual, expected)`, called only once the shapes agree.
    verify: replaces `same` where right answers are many. `verify(actual, *arguments)`
        returns what is wrong with `actual`, or None.
    memory: `memory(*arguments)` is the most bytes that an answer may hold at once on
        that input, or None. It tells a route that the task forbids from the right one.
    unseen: draws one more input for marking, well away from any tie. It is needed where
        `inputs` have the same answers on every seed, or a list of them would pass.
    result: for a "Build", puts a function that has passed to work on real data, and
        returns a few lines that tell the reader what it did. Marking never calls it.
    section: the heading to teach again when a class fails it. One in another chapter
        is written `module#Heading`.
    """

    inputs: Callable[[np.random.Generator], Inputs]
    answer: Function
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    bug: Function | None = None
    same: Same = close
    verify: Callable[..., str | None] | None = None
    memory: Callable[..., float | None] = lambda *arguments: None
    unseen: Callable[[np.random.Generator], tuple[Any, ...]] | None = None
    result: Callable[[Function], str] | None = None
    section: str = ""
