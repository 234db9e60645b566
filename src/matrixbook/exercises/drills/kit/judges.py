"""Ways to tell whether a typed value is as good as the model answer.

A judge gets a number, a vector, a matrix, or a list of vectors. Those that allow a
factor allow one for each vector of a list, and for each column of a matrix.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit.elimination import rank

Judge = Callable[[Any, Any], bool]


def equal(typed: Any, answer: Any) -> bool:
    typed, answer = np.asarray(typed), np.asarray(answer)
    return typed.shape == answer.shape and typed.tolist() == answer.tolist()


def up_to_sign(typed: Any, answer: Any) -> bool:
    return _each(typed, answer, lambda u, v: equal(u, v) or equal(-u, v))


def up_to_scale(typed: Any, answer: Any) -> bool:
    def parallel(u: Any, v: Any) -> bool:
        k = max(range(len(v)), key=lambda i: abs(v[i]))
        return bool(u[k]) and bool(v[k]) and equal(u * v[k], v * u[k])

    return _each(typed, answer, parallel)


def any_order(typed: Any, answer: Any, each: Judge = equal) -> bool:
    """The same entries, vectors or columns, repeats included."""
    left = _pieces(answer)
    for piece in _pieces(typed):
        found = [i for i, other in enumerate(left) if each(piece, other)]
        if not found:
            return False
        del left[found[0]]
    return not left


def same_span(typed: Any, answer: Any) -> bool:
    """Any basis of the space that the answer's vectors, or columns, span."""
    ours, theirs = _vectors(answer), _vectors(typed)
    return len(theirs) == rank(theirs) == rank(ours) == rank(ours + theirs)


def free(typed: Any, answer: Any) -> bool:
    """Any value of the right size: the problem's `verify` decides."""
    return np.shape(typed) == np.shape(answer)


def _pieces(value: Any) -> list[Any]:
    return list(value.T if isinstance(value, np.ndarray) else value)


def _vectors(value: Any) -> list[Any]:
    return _pieces(value) if np.ndim(value) == 2 else [np.ravel(value)]


def _each(typed: Any, answer: Any, judge: Judge) -> bool:
    pairs = zip(_vectors(typed), _vectors(answer))
    return np.shape(typed) == np.shape(answer) and all(judge(*pair) for pair in pairs)
