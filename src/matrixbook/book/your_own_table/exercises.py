"""Checks for the exercises on preparing a table."""

from typing import Any

import numpy as np
from numpy import nan
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from matrixbook.arrays import Array, Indices
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _gappy_rows(rng: Generator) -> Inputs:
    yield floats([[1, 2], [nan, 4], [5, 6]], [7, 8, 9])
    yield floats([[1, 2], [0, 0], [5, 6]], [nan, 0, 9])
    yield floats([[nan, nan], [3, 4], [5, nan], [-999, 1]], [1, 2, nan, 4])
    yield floats([[1], [2]], [3, 4])


def _without(X: Array, y: Array, gone: NDArray[np.bool_]) -> tuple[Array, Array]:
    return X[~gone], y[~gone]


def _codes(rng: Generator) -> Inputs:
    yield np.array([0, 2, 1, 2]), 3
    yield np.array([1, 1, 0]), 4  # the last levels do not occur
    yield np.array([2]), 3
    yield rng.integers(0, 6, 12), 6


def _parts(rng: Generator) -> Inputs:
    yield floats([[2, 10], [4, 30]], [[nan, 1], [9, nan]])
    yield floats([[2, nan], [nan, 30], [6, 0]], [[nan, nan], [0, 5]])
    yield floats([[1, 2, 3], [3, 4, 9]], [[7, 8, 9]])


def _fill(new: Array, values: ArrayLike) -> Array:
    return np.where(np.isnan(new), values, new)


def _fits(rng: Generator) -> Inputs:
    yield 3.0, *floats([1, 5]), 1
    yield 3.0, *floats([1, 5]), 2
    yield 3.0, *floats([1, 5]), 0
    yield -2.0, *floats([4, -1, 0, 7]), 3


def _rebase(b: float, coef: Array, level: int, times: int = 1) -> tuple[float, Array]:
    gaps = np.append(0, coef)
    return b + gaps[level], np.delete(gaps - times * gaps[level], level)


def _copies(rng: Generator) -> Inputs:
    yield floats([[0, 5, 32], [10, 1, 50], [20, 2, 68]])
    yield floats([[1, 0, 3, 1], [0, 1, 1, 0], [0, 1, 4, 0], [1, 0, 1, 1]])
    a, b, c = rng.normal(size=(3, 12))
    yield (np.column_stack([a, 1e-9 * b, a + 0.05 * c, 1e9 * b, 5 - a / 2.54, a + b]),)


def _first_copy(cosines: Array) -> Indices:
    return np.argmax(cosines > 1 - 1e-9, axis=1)


def _uncentred(X: Array) -> Array:
    unit = X / np.linalg.norm(X, axis=0)
    return np.abs(unit.T @ unit)


def _levels(rng: Generator) -> Inputs:
    yield np.array([0, 0, 1, 0, 1]), *floats([1, 5, 10, 3, 20])
    yield np.array([0, 2, 0]), *floats([1, 8, 5])  # one row is alone in its level
    yield rng.integers(0, 9, 20), rng.normal(size=20)


def _level_means(codes: Indices, y: Array, own: int = 0, fair: bool = True) -> Array:
    sums = np.bincount(codes, y)[codes] - (1 - own) * y
    counts = np.bincount(codes)[codes] - (1 - own)
    rest = (y.sum() - y) / (len(y) - 1) if fair else y.mean()
    return np.where(counts > 0, sums / np.maximum(counts, 1), rest)


def _with_gaps(rng: Generator, *shape: int) -> Array:
    """The first row is complete."""
    table = rng.normal(size=shape)
    table[1:][rng.random(table[1:].shape) < 0.2] = np.nan
    return table


def _unseen_copies(rng: Generator) -> tuple[Any, ...]:
    columns = rng.normal(size=(20, 3))[:, rng.integers(3, size=5)]
    return (columns * rng.choice([-2, 1, 3], 5) + rng.normal(size=5),)


EXERCISES = {
    "complete_rows": Exercise(
        section="broadcasting#Choosing with masks",
        inputs=_gappy_rows,
        unseen=lambda rng: (_with_gaps(rng, 6, 2), _with_gaps(rng, 6)),
        answer=lambda X, y: _without(X, y, np.isnan(X).any(axis=1) | np.isnan(y)),
        mistakes={
            "A gap in y counts too.": lambda X, y: _without(
                X, y, np.isnan(X).any(axis=1)
            ),
            "No row was dropped. NaN equals nothing, not even NaN: use np.isnan.": (
                lambda X, y: (X, y)
            ),
            "One gap is enough to drop a row.": (
                lambda X, y: _without(X, y, np.isnan(X).all(axis=1) | np.isnan(y))
            ),
        },
    ),
    "dummies": Exercise(
        section="Categories",
        inputs=_codes,
        answer=lambda codes, k: np.eye(k)[codes, 1:],
        mistakes={
            "That is the dummy trap. Level 0 gets no column.": lambda codes, k: np.eye(
                k
            )[codes],
            "You dropped the last level. The baseline is level 0.": (
                lambda codes, k: np.eye(k)[codes, :-1]
            ),
            "A level that does not occur still gets its column. Use k.": (
                lambda codes, k: np.eye(codes.max() + 1)[codes, 1:]
            ),
        },
    ),
    "fill_new": Exercise(
        section="Filling gaps",
        inputs=_parts,
        unseen=lambda rng: (_with_gaps(rng, 6, 2), _with_gaps(rng, 5, 2)),
        answer=lambda train, new: _fill(new, np.nanmean(train, axis=0)),
        bug=lambda train, new: _fill(new, np.nanmean(np.vstack([train, new]), axis=0)),
        mistakes={
            "The training rows have gaps too, which make a plain mean NaN.": (
                lambda train, new: _fill(new, train.mean(axis=0))
            ),
            "Each column needs its own mean: give the axis.": (
                lambda train, new: _fill(new, np.nanmean(train))
            ),
        },
    ),
    "change_baseline": Exercise(
        section="The dummy trap",
        inputs=_fits,
        unseen=lambda rng: (
            rng.normal(),
            rng.normal(size=4),
            int(rng.integers(0, 5)),
        ),
        answer=lambda b, coef, level: _rebase(b, coef, level),
        mistakes={
            "The intercept has moved, so every coefficient must move the other way.": (
                lambda b, coef, level: _rebase(b, coef, level, 0)
            ),
            "What the intercept gains, each coefficient loses: subtract it.": (
                lambda b, coef, level: _rebase(b, coef, level, -1)
            ),
        },
    ),
    "first_copy": Exercise(
        section="Constant and duplicate columns",
        inputs=_copies,
        unseen=_unseen_copies,
        answer=lambda X: _first_copy(np.abs(np.corrcoef(X.T))),
        mistakes={
            "A copy may be reversed, with a correlation of -1.": (
                lambda X: _first_copy(np.corrcoef(X.T))
            ),
            "A copy may be shifted, so centre the columns first.": (
                lambda X: _first_copy(_uncentred(X))
            ),
        },
    ),
    "level_means": with_whole(
        [[0, 0, 1, 0], [1, 2, 9, 4]],
        section="cross_validation#Leakage",
        inputs=_levels,
        answer=lambda codes, y: _level_means(codes, y),
        mistakes={
            "Each row's own target leaks into its feature. Leave it out.": (
                lambda codes, y: _level_means(codes, y, own=1)
            ),
            "A lone row's own target is in the overall mean. Leave it out there too.": (
                lambda codes, y: _level_means(codes, y, fair=False)
            ),
        },
    ),
}
