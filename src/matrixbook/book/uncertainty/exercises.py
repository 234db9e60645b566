"""Checks for the exercises on uncertainty."""

import numpy as np
from numpy.linalg import inv, lstsq, pinv
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats

LINE = [[1, 0], [1, 1], [1, 2]]


def _promises(rng: Generator) -> Inputs:
    yield floats([[0, 2], [0, 2], [3, 5], [1, 4]], [1, 3, 2, 2])
    yield floats([[0, 2], [1, 3], [4, 5]], [2, 1, 6])
    for n in rng.integers(30, 300, size=2):
        yield rng.normal(size=(n, 1)) + [-2, 2], rng.normal(size=n)


def _share(caught: Array) -> tuple[float, float]:
    return float(caught.mean()), float(np.sqrt(caught.var() / len(caught)))


def _resamples(rng: Generator) -> Inputs:
    yield *floats([0, 1, 2], [1, 5, 3]), np.array([[0, 1, 1], [2, 0, 2]])
    yield *floats([0, 1, 2, 3], [1, 3, 5, 7]), np.array([[3, 0, 1, 1]])
    yield rng.normal(size=20), rng.normal(size=20), rng.integers(20, size=(6, 20))


def _slopes(xs: Array, ys: Array, centre: float | None = None) -> Array:
    u = xs - (xs.mean(axis=1, keepdims=True) if centre is None else centre)
    return np.asarray((u * ys).sum(axis=1) / (u * u).sum(axis=1))


def _estimates(rng: Generator) -> Inputs:
    yield *floats([[1, 0], [1, 1], [1, 2]], [1, 5, 3]), 0, 1
    for n, i, j in ((8, 2, 0), (30, 1, 2)):
        X = rng.normal(size=(n, 3)) + rng.normal(size=(n, 1))
        yield X, rng.normal(size=n), i, j


def _gap_error(
    X: Array, y: Array, i: int, j: int, cross: int = -2, spent: bool = True
) -> float:
    r = y - X @ lstsq(X, y)[0]
    S = r @ r / (len(y) - spent * X.shape[1]) * inv(X.T @ X)
    return float(np.sqrt(S[i, i] + S[j, j] + cross * S[i, j]))


def _new_rows(rng: Generator) -> Inputs:
    yield *floats(LINE, [1, 5, 3], [[1, 1]]), 2.0
    yield *floats(LINE, [1, 5, 3], [[1, 0], [1, 1], [1, 5]]), 12.71
    yield rng.normal(size=(12, 4)), rng.normal(size=12), rng.normal(size=(5, 4)), 2.31


def _ranges(
    X: Array,
    y: Array,
    new: Array,
    t: float,
    *,
    own: int = 1,
    line: int = 1,
    spent: bool = True,
) -> Array:
    beta = lstsq(X, y)[0]
    noise = np.sum((y - X @ beta) ** 2) / (len(y) - spent * X.shape[1])
    doubt = np.sum((new @ pinv(X)) ** 2, axis=1)
    reach = t * np.sqrt(noise * (own + line * doubt))
    return np.asarray((new @ beta)[:, None] + np.outer(reach, [-1, 1]))


def _rivals(rng: Generator) -> Inputs:
    yield floats([0, 0, 0, 0], [4, -2, 6, 3], [1, 2, -5, 3])
    yield floats([1, 5, 3], [2, 3, 4], [3, 3, 0])
    y, shared = rng.normal(size=(2, 40))
    yield y, y + shared + rng.normal(size=40), y + shared


def _ends(d: Array, variance: float | None = None) -> tuple[float, float]:
    reach = 2 * np.sqrt((d.var(ddof=1) if variance is None else variance) / len(d))
    return d.mean() - reach, d.mean() + reach


def _unpaired(y: Array, old: Array, new: Array) -> tuple[float, float]:
    a, b = abs(y - old), abs(y - new)
    return _ends(a - b, a.var(ddof=1) + b.var(ddof=1))


def _uneven(rng: Generator) -> Inputs:
    yield floats(LINE, [1, 5, 3])
    yield floats([[1], [2], [3]], [2, 1, 8])
    X = rng.normal(size=(30, 3))
    yield X, X[:, 0] * rng.normal(size=30)


def _sandwich(X: Array, y: Array, *, pooled: bool = False) -> Array:
    squares = (y - X @ lstsq(X, y)[0]) ** 2
    if pooled:
        squares = np.full(len(y), squares.sum() / (len(y) - X.shape[1]))
    return np.asarray(np.sqrt(pinv(X) ** 2 @ squares))


EXERCISES = {
    "measured_coverage": Exercise(
        section="Confidence intervals",
        inputs=_promises,
        answer=lambda intervals, truths: _share(
            (intervals[:, 0] <= truths) & (truths <= intervals[:, 1])
        ),
        mistakes={
            "A truth that lies exactly on an end counts as caught.": (
                lambda ends, y: _share((ends[:, 0] < y) & (y < ends[:, 1]))
            ),
            "A truth must be above the low end and below the high one, both at once.": (
                lambda ends, y: _share((ends[:, 0] <= y) | (y <= ends[:, 1]))
            ),
        },
    ),
    "resampled_slopes": Exercise(
        section="The bootstrap",
        inputs=_resamples,
        answer=lambda x, y, picks: _slopes(x[picks], y[picks]),
        bug=lambda x, y, picks: _slopes(x[picks], y),
        mistakes={
            "Centre each resample by its own mean.": (
                lambda x, y, picks: _slopes(x[picks], y[picks], x.mean())
            ),
            "Now only y is resampled. Pick the same rows from both.": (
                lambda x, y, picks: _slopes(x[None], y[picks])
            ),
        },
    ),
    "gaussians.gap_error": Exercise(
        section="The covariance of the estimate",
        inputs=_estimates,
        answer=lambda X, y, i, j: _gap_error(X, y, i, j),
        mistakes={
            "The two estimates are correlated, so their covariance counts.": (
                lambda X, y, i, j: _gap_error(X, y, i, j, cross=0)
            ),
            "That is the standard error of their sum.": (
                lambda X, y, i, j: _gap_error(X, y, i, j, cross=2)
            ),
            "To estimate the noise, divide the loss by n - p.": (
                lambda X, y, i, j: _gap_error(X, y, i, j, spent=False)
            ),
        },
    ),
    "forecast_ranges": Exercise(
        section="Prediction intervals",
        inputs=_new_rows,
        answer=lambda X, y, new, t: _ranges(X, y, new, t),
        mistakes={
            "Those are intervals for the line. Add the new row's own noise.": (
                lambda *given: _ranges(*given, own=0)
            ),
            "The fit is uncertain too, and more so far from the training rows.": (
                lambda *given: _ranges(*given, line=0)
            ),
            "To estimate the noise, divide the loss by n - p.": (
                lambda *given: _ranges(*given, spent=False)
            ),
        },
    ),
    "improvement": Exercise(
        section="Comparing two models",
        inputs=_rivals,
        answer=lambda y, old, new: _ends(abs(y - old) - abs(y - new)),
        mistakes={
            "The two models share their rows. Subtract first, and then find the "
            "spread of the differences.": _unpaired,
            "That is the rise in error. Subtract the new errors from the old.": (
                lambda y, old, new: _ends(abs(y - new) - abs(y - old))
            ),
            "The task asks for absolute errors, not squared ones.": (
                lambda y, old, new: _ends((y - old) ** 2 - (y - new) ** 2)
            ),
        },
    ),
    "uneven_errors": Exercise(
        section="The covariance of the estimate",
        inputs=_uneven,
        answer=lambda X, y: _sandwich(X, y),
        mistakes={
            "Those are the usual standard errors. Give each row its own variance.": (
                lambda X, y: _sandwich(X, y, pooled=True)
            ),
            "Those are the variances. Take their square roots.": (
                lambda X, y: _sandwich(X, y) ** 2
            ),
        },
    ),
}
