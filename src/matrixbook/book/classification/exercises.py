"""Checks for the chapter on classification."""

import numpy as np
from numpy.linalg import lstsq, solve
from numpy.random import Generator
from numpy.typing import NDArray

from matrixbook.arrays import Array, Indices
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within

Mask = NDArray[np.bool_]


def _scored_rows(rng: Generator) -> Inputs:
    yield floats([0, 1, -2], [1, 1, 0])
    yield floats([2], [0])
    yield floats([1000, -3000, 2000, -1000], [0, 1, 1, 0])
    yield 3 * rng.normal(size=9), rng.integers(0, 2, 9)


def _costs(z: Array, y: Array) -> Array:
    return np.logaddexp(0, (1 - 2 * y) * z)


def _by_way_of_q(z: Array, y: Array) -> float:
    q = 1 / (1 + np.exp(-z))
    return float(-np.log(np.where(y == 1, q, 1 - q)).mean())


def _guesses(rng: Generator) -> Inputs:
    yield np.array([0, 0, 1, 1, 1]), np.array([0, 1, 1, 1, 1]), 2
    yield np.array([0, 2, 2]), np.array([2, 2, 2]), 4
    yield rng.integers(0, 5, 60), rng.integers(0, 5, 60), 5


def _confusion(truth: Indices, guesses: Indices, k: int) -> Array:
    return np.eye(k)[truth].T @ np.eye(k)[guesses]


def _ranked(rng: Generator, n: int) -> tuple[Array, Mask]:
    truth = rng.permutation(n) < n // 2
    return 1 / (1 + np.exp(rng.normal(size=n) - truth)), truth


def _six_rows() -> tuple[Array, Mask]:
    return np.array([0.9, 0.7, 0.6, 0.4, 0.3, 0.1]), np.array([1, 1, 0, 0, 1, 0]) == 1


def _targets(rng: Generator) -> Inputs:
    yield *_six_rows(), 0.6
    yield *_six_rows(), 1.0
    yield np.array([0.2, 0.8, 0.9, 0.4, 0.6]), np.array([1, 1, 0, 1, 1]) == 1, 0.5
    yield np.array([0.5, 0.5, 0.5, 0.1]), np.array([1, 0, 1, 1]) == 1, 0.25
    for needed in (0.01, 0.8):
        yield *_ranked(rng, 42), needed


def _threshold_for(q: Array, truth: Mask, needed: float) -> float:
    ranked = np.sort(q[truth])[::-1]
    recalls = np.arange(1, len(ranked) + 1) / len(ranked)
    return float(ranked[np.argmax(recalls >= needed)])


def _rankings(rng: Generator) -> Inputs:
    yield _six_rows()
    yield np.array([0.5, 0.2, 0.5, 0.8]), np.array([1, 0, 0, 1]) == 1
    yield np.array([0.1, 0.9]), np.array([True, False])
    yield _ranked(rng, 31)
    yield _ranked(rng, 4000)


def _area(q: Array, truth: Mask, tie: float = 0.5) -> float:
    negatives = np.sort(q[~truth])
    below = np.searchsorted(negatives, q[truth], side="left")
    level = np.searchsorted(negatives, q[truth], side="right") - below
    return float(np.mean(below + tie * level) / len(negatives))


def _labelled_rows(rng: Generator) -> Inputs:
    yield floats([[1, 0], [1, 2]], [0, 1], [0, 0])
    yield floats([[1], [-1]], [0, 1], [10])  # confident, and wrong
    for n, p in ((3, 3), (7, 2), (20, 5)):
        yield rng.normal(size=(n, p)), np.arange(n) % 2.0, rng.normal(size=p)


def _through_sigmoid(X: Array, y: Array, beta: Array) -> Array:
    half = np.tanh(X @ beta / 2)
    return ((1 + half - 2 * y) * (1 - half**2) / 4) @ X


def _counts(rng: Generator) -> Inputs:
    yield floats([[1], [1], [1]], [1, 2, 6])
    yield floats([[1, 0], [1, 0], [1, 1], [1, 1]], [0, 2, 3, 5])
    yield floats([[1, 0], [1, 0], [1, 1], [1, 1]], [0, 1, 4000, 6000])
    for level in (1, 8):
        A = np.column_stack([np.ones(30), rng.normal(size=(30, 2))])
        yield floats(A, rng.poisson(np.exp(A @ [level, 0.5, -0.3])))


def _fit_counts(A: Array, y: Array, steps: int = 40) -> Array:
    w = np.log(y.mean()) * np.eye(A.shape[1])[0]
    for _ in range(steps):
        root = np.exp(A @ w / 2)
        w = w + lstsq(A * root[:, None], y / root - root)[0]
    return w


def _newton_from_zero(A: Array, y: Array) -> Array:
    w = np.zeros(A.shape[1])
    for _ in range(40):
        q = np.exp(A @ w)
        w = w - solve(A.T * q @ A, A.T @ (q - y))
    return w


def _scores(rng: Generator) -> Inputs:
    yield floats([[0, 1], [1000, 1002]])
    yield floats([[1, 2, 3], [0, 0, 0]])
    yield floats([[-2000, -2001, -2003], [0, 3000, 0], [1, 2, 4]])
    yield floats([[1e6, 1e6, -1e6], [-1e6, -1e6, -1e6]])
    yield floats([[5], [-5000]])
    yield (rng.normal(size=(6, 4)) + 900 * rng.normal(size=(6, 1)),)


def _shares(Z: Array, axis: int = 1) -> Array:
    return np.exp(Z - np.logaddexp.reduce(Z, axis=axis, keepdims=True))


def _shifted_by(Z: Array, shift: Array | float) -> Array:
    return np.exp(Z - shift) / np.exp(Z - shift).sum(axis=1, keepdims=True)


EXERCISES = {
    "mean_log_loss": Exercise(
        section="The slope of the log loss",
        inputs=_scored_rows,
        answer=lambda z, y: _costs(z, y).mean(),
        mistakes={
            "That is the sum. Divide by the number of rows.": (
                lambda z, y: _costs(z, y).sum()
            ),
            "A cost is minus the logarithm. Change the sign.": (
                lambda z, y: -_costs(z, y).mean()
            ),
            "An exponential overflowed, or a probability was rounded to 0 or 1. Work "
            "from the scores, with `np.logaddexp`.": _by_way_of_q,
        },
    ),
    "confusion": Exercise(
        section="Precision and recall",
        inputs=_guesses,
        answer=_confusion,
        mistakes={
            "That is the transpose. Each true class has a row.": (
                lambda truth, guesses, k: _confusion(guesses, truth, k)
            ),
            "`counts[truth, guesses] += 1` adds only once to an entry, however often "
            "its pair occurs. Use a loop.": lambda truth, guesses, k: _confusion(
                truth, guesses, k
            ).clip(max=1),
        },
    ),
    "neural_networks.row_probabilities": with_whole(
        [[[1, 2], [3, 0]]],
        section="The softmax",
        inputs=_scores,
        answer=lambda Z: _shares(Z),
        bug=lambda Z: _shifted_by(Z, Z.max()),
        mistakes={
            "With nothing subtracted, a large score overflows.": (
                lambda Z: _shifted_by(Z, 0)
            ),
            "Without `keepdims=True`, the rows' maxima are subtracted from the "
            "columns.": lambda Z: _shifted_by(Z, Z.max(axis=1)),
            "A score far above its row's mean still overflows. Subtract the largest.": (
                lambda Z: _shifted_by(Z, Z.mean(axis=1, keepdims=True))
            ),
            "Clipping the scores changes their differences, and so the answer.": (
                lambda Z: _shares(Z.clip(-700, 700))
            ),
            "Your columns add up to 1. It is the rows that should.": (
                lambda Z: _shares(Z, axis=0)
            ),
        },
    ),
    "gradient_descent.squared_sigmoid_gradient": Exercise(
        section="gradients#The chain rule",
        inputs=_labelled_rows,
        answer=_through_sigmoid,
        bug=lambda X, y, beta: (1 + np.tanh(X @ beta / 2) - 2 * y) @ X,
        mistakes={
            "You lost the 2 that comes from the square.": (
                lambda X, y, beta: _through_sigmoid(X, y, beta) / 2
            ),
            "That points downhill. The gradient points uphill.": (
                lambda X, y, beta: -_through_sigmoid(X, y, beta)
            ),
        },
    ),
    "threshold_for": Exercise(
        section="Choosing a threshold",
        inputs=_targets,
        answer=_threshold_for,
        mistakes={
            "That catches every positive. A higher threshold may be enough.": (
                lambda q, truth, needed: q[truth].min()
            ),
            "That flags the needed share of all the rows. Recall counts only the "
            "positives.": lambda q, truth, needed: _threshold_for(
                q, truth | ~truth, needed
            ),
            "A quantile may fall between two rows. The answer is some positive's q.": (
                lambda q, truth, needed: np.quantile(q[truth], 1 - needed)
            ),
        },
    ),
    "area_under_curve": Exercise(
        section="The ROC curve",
        inputs=_rankings,
        answer=lambda q, truth: _area(q, truth),
        memory=lambda q, truth: 2_000_000 if len(q) > 1000 else None,
        mistakes={
            "A tie counts as half, and you gave it nothing.": lambda q, truth: _area(
                q, truth, tie=0
            ),
            "A tie counts as half, and you counted it as a win.": (
                lambda q, truth: _area(q, truth, tie=1)
            ),
            "That is the area above the curve.": lambda q, truth: 1 - _area(q, truth),
        },
    ),
    "gradient_descent.fit_counts": Exercise(
        section="Newton steps",
        inputs=_counts,
        answer=_fit_counts,
        same=within(rtol=1e-5, atol=1e-6),
        mistakes={
            "That is least squares on the counts, which is another loss.": (
                lambda A, y: lstsq(A, y)[0]
            ),
            "That is a good start, but it is not yet the minimum.": (
                lambda A, y: lstsq(A, np.log(y + 0.5))[0]
            ),
            "With large counts a step is far too long, and exp overflows. Halve it "
            "until the loss does not rise.": _newton_from_zero,
            "One Newton step is not enough: the Hessian changes as w moves.": (
                lambda A, y: _fit_counts(A, y, steps=1)
            ),
        },
    ),
}
