"""Checks for the exercises on regression."""

import numpy as np
from numpy.linalg import norm, pinv
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _fit(X: Array, y: Array) -> Array:
    return np.asarray(np.linalg.lstsq(X, y)[0], dtype=float)


def _with_ones(*columns: Array) -> Array:
    return np.column_stack([np.ones(len(columns[0])), *columns])


def _pinned_lines(rng: Generator) -> Inputs:
    yield *floats([1, 2], [1, 7]), 0.0, 0.0
    yield *floats([0, 2, 3], [1, 2, 6]), 1.0, 3.0
    yield *floats([3], [-4]), 1.0, 2.0
    yield *floats([1, 2, 4], [9, 3, 5]), 1.0, 2.0  # a point straight above the pin
    for n in (5, 30):
        yield rng.normal(size=n), rng.normal(size=n), 2.0, -1.0


def _predictions(rng: Generator) -> Inputs:
    yield floats([1, 2, 3], [2, 3, 4])
    yield floats([0, 2, 4], [1, 2, 3])
    yield floats([1, 2, 3], [101, 102, 103])
    yield floats([1, 2, 3], [3, 2, 1])
    yield floats([-1, 0, 4], [-1, 0, 4])
    yield floats([1e-9, 2e-9, 6e-9], [2e-9, 3e-9, 5e-9])
    for n in (5, 40):
        y = rng.normal(5, 2, n)
        yield y, 0.8 * y + rng.normal(size=n)


def _score(y: Array, y_hat: Array) -> float:
    return 1 - np.mean((y - y_hat) ** 2) / y.var()


def _waves(rng: Generator) -> Inputs:
    yield *floats([0, 1, 2, 3], [13, 14, 7, 6]), 4.0
    yield *floats([0, 3, 6], [1, 7, 9]), 12.0
    yield *floats([0, 1, 2, 5], [3, 3, 3, 3]), 8.0
    yield *floats([0, 1, 2, 3], [0, -2, 0, 2]), 4.0
    for n, period in ((8, 24.0), (50, 365.0)):
        t = rng.uniform(0, 0.8 * period, n)
        yield t, 9 - 4 * np.sin(2 * np.pi * t / period + 1) + rng.normal(size=n), period


def _wave(t: Array, y: Array, period: float) -> Array:
    """Return the level and the weights of the sine and the cosine."""
    angle = 2 * np.pi * t / period
    return _fit(_with_ones(np.sin(angle), np.cos(angle)), y)


def _amplitude(t: Array, y: Array, period: float) -> float:
    return float(norm(_wave(t, y, period)[1:]))


def _amplitude_without_level(t: Array, y: Array, period: float) -> float:
    angle = 2 * np.pi * t / period
    return float(norm(_fit(np.column_stack([np.sin(angle), np.cos(angle)]), y)))


def _weighted_tables(rng: Generator) -> Inputs:
    yield floats([[1], [1]], [0, 10], [1, 4])
    yield floats([[1, 0], [1, 1], [1, 2]], [1, 5, 3], [1, 0, 2])
    yield floats([[1], [2], [1]], [1, -2, 1e6], [3, 1, 0])
    yield floats([[1], [1]], [0, 10], [1e-20, 3e-20])
    for n, p in ((6, 2), (30, 4)):
        yield rng.normal(size=(n, p)), rng.normal(size=n), rng.uniform(0.1, 5, n)


def _rows_scaled(X: Array, y: Array, factors: Array) -> Array:
    return _fit(X * factors[:, None], y * factors)


def _related_columns(rng: Generator) -> Inputs:
    yield floats([[0, 1], [1, 5], [2, 3]])
    yield floats([[1, 0, 1], [0, 1, 1], [2, 1, 4], [1, 3, 4], [0, 0, 0]])
    yield floats([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    yield floats([[0, 0, 1], [1, -2, 5], [2, -4, 3], [4, -8, 4]])
    for n, p in ((12, 3), (40, 5)):
        yield (rng.normal(size=(n, p)) @ rng.normal(size=(p, p)) + 3,)


def _from_the_others(X: Array, intercept: bool = True) -> Array:
    scores = []
    for j, column in enumerate(X.T):
        others = np.delete(X, j, axis=1)
        others = _with_ones(others) if intercept else others
        scores.append(_score(column, others @ _fit(others, column)))
    return np.array(scores)


def _arcs(rng: Generator) -> Inputs:
    yield floats([[6, 2], [1, 7], [-4, 2]])
    yield floats([[1, 1], [7, 1], [1, 9], [7, 9]])
    yield floats([[-2, -3], [-3, -2], [-4, -3]])
    for n in (6, 40):
        angle = rng.uniform(0, 2.5, n)
        arc = rng.uniform(2, 4) * np.column_stack([np.cos(angle), np.sin(angle)])
        yield (arc + rng.normal(0, 3, 2) + rng.normal(0, 0.1, (n, 2)),)


def _circle(points: Array, factor: int = 2, mend: bool = True) -> tuple[Array, float]:
    beta = _fit(_with_ones(factor * points), (points**2).sum(axis=1))
    centre = beta[1:]
    return centre, np.sqrt(beta[0] + mend * centre @ centre)


def _circle_about_the_mean(points: Array) -> tuple[Array, float]:
    centre = points.mean(axis=0)
    return centre, norm(points - centre, axis=1).mean()


def _circle_by_mean_distance(points: Array) -> tuple[Array, float]:
    centre = _circle(points)[0]
    return centre, norm(points - centre, axis=1).mean()


def _designs(rng: Generator) -> Inputs:
    yield floats([[1, 0], [1, 1], [1, 2]])
    yield floats([[1], [1], [1], [1]])
    yield floats([[1, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]])
    yield floats([[0, 0], [1, 0], [2, 0], [0, 3]])
    yield floats([[1e-12], [2e-12], [-2e-12]])
    yield (rng.normal(size=(20, 3)),)
    yield floats(rng.integers(-3, 4, (9, 2)) @ rng.integers(-3, 4, (2, 4)))


EXERCISES = {
    "pinned_slope": Exercise(
        section="Least squares is a projection",
        inputs=_pinned_lines,
        answer=lambda x, y, x0, y0: _fit((x - x0)[:, None], y - y0)[0],
        mistakes={
            "That line is free to miss (x0, y0). Leave out the column of ones.": (
                lambda x, y, x0, y0: _fit(_with_ones(x), y)[1]
            ),
            "You moved the origin to the pin, but an intercept lets the line leave "
            "it. Leave out the column of ones.": (
                lambda x, y, x0, y0: _fit(_with_ones(x - x0), y - y0)[1]
            ),
            "That line passes through (0, 0). Measure x and y from the pin.": (
                lambda x, y, x0, y0: x @ y / (x @ x)
            ),
            "lstsq gives a vector of coefficients, even for one column. Return its "
            "only entry.": lambda x, y, x0, y0: _fit((x - x0)[:, None], y - y0),
            "You averaged the slopes to each point. Least squares gives distant "
            "points more say.": lambda x, y, x0, y0: np.mean((y - y0) / (x - x0)),
        },
    ),
    "score": Exercise(
        section="How good is the fit",
        inputs=_predictions,
        answer=_score,
        bug=lambda y, y_hat: 1 - (y - y_hat).var() / y.var(),
        mistakes={
            "You divided a sum by a mean. Use sums for both, or means for both.": (
                lambda y, y_hat: 1 - np.sum((y - y_hat) ** 2) / y.var()
            ),
            "The spread of the predictions gives R² only on the rows of a "
            "least-squares fit. Use the residuals.": (
                lambda y, y_hat: y_hat.var() / y.var()
            ),
            "A squared correlation forgives predictions that are shifted or "
            "stretched.": lambda y, y_hat: np.corrcoef(y, y_hat)[0, 1] ** 2,
            "R² can be negative. Do not clip it.": (
                lambda y, y_hat: max(_score(y, y_hat), 0)
            ),
        },
    ),
    "wave_amplitude": Exercise(
        section="Powers and interactions",
        inputs=_waves,
        answer=_amplitude,
        mistakes={
            "You left out the column of ones, for the level c.": (
                _amplitude_without_level
            ),
            "At uneven times the mean of y is not the level c. Fit c too, with a "
            "column of ones.": (
                lambda t, y, period: _amplitude_without_level(t, y - y.mean(), period)
            ),
            "That is the weight of the sine alone. The cosine holds the rest.": (
                lambda t, y, period: _wave(t, y, period)[1]
            ),
            "The readings may miss the peak and the trough, so their range is not "
            "enough.": lambda t, y, period: np.ptp(y) / 2,
            "The angle is 2π t / period.": (
                lambda t, y, period: _amplitude(t, y, 2 * np.pi * period)
            ),
        },
    ),
    "fit_weighted": Exercise(
        section="Scoring a line",
        inputs=_weighted_tables,
        answer=lambda X, y, w: _rows_scaled(X, y, np.sqrt(w)),
        mistakes={
            "Multiplying a row by w multiplies its squared residual by w².": (
                _rows_scaled
            ),
            "You scaled the rows of X, but not the entries of y.": (
                lambda X, y, w: _fit(X * np.sqrt(w)[:, None], y)
            ),
            "The weights played no part.": lambda X, y, w: _fit(X, y),
        },
    ),
    "redundancy": Exercise(
        section="What a coefficient means",
        inputs=_related_columns,
        answer=_from_the_others,
        mistakes={
            "Each fit needs a column of ones.": (
                lambda X: _from_the_others(X, intercept=False)
            ),
            "Every column predicts itself perfectly. Leave it out of its own fit.": (
                lambda X: np.ones(X.shape[1])
            ),
            "That is the share that the others miss, 1 − R².": (
                lambda X: 1 - _from_the_others(X)
            ),
        },
    ),
    "fit_circle": Exercise(
        section="Powers and interactions",
        inputs=_arcs,
        answer=_circle,
        mistakes={
            "The mean of an arc is not its centre.": _circle_about_the_mean,
            "The intercept is the squared radius minus c @ c. Add that back.": (
                lambda points: _circle(points, mend=False)
            ),
            "The cross term is 2 xᵀc, so your centre is twice too far out.": (
                lambda points: _circle(points, factor=1)
            ),
            "The centre is right, but the best radius is the root of the mean squared "
            "distance, not the mean distance.": _circle_by_mean_distance,
            "That is the square of the radius.": (
                lambda points: (_circle(points)[0], _circle(points)[1] ** 2)
            ),
        },
    ),
    "leverages": Exercise(
        section="The hat matrix",
        inputs=_designs,
        answer=lambda X: np.diag(X @ pinv(X, 1e-10)),
        mistakes={
            "With dependent columns, some columns of U lie outside the column space. "
            "Keep only as many as the rank.": (
                lambda X: (np.linalg.svd(X, full_matrices=False)[0] ** 2).sum(axis=1)
            ),
            "With dependent columns, Q spans more than the column space. Use the SVD, "
            "which shows the rank.": lambda X: (np.linalg.qr(X)[0] ** 2).sum(axis=1),
            "Every row of the full U has length 1. Keep only the columns that span "
            "the column space.": lambda X: np.ones(len(X)),
            "That is the whole hat matrix. Return its diagonal.": (
                lambda X: X @ pinv(X, 1e-10)
            ),
        },
    ),
}
