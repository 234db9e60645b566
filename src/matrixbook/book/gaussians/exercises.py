"""Checks for the exercises on Gaussians."""

import numpy as np
from numpy.linalg import cholesky, inv, lstsq, norm, solve
from numpy.random import Generator
from numpy.typing import ArrayLike

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats

SMALL = [[4, 2], [2, 2]]


def _covariance(rng: Generator, p: int) -> Array:
    A = rng.normal(size=(p, 2 * p))
    return A @ A.T / p


def _blends(rng: Generator) -> Inputs:
    yield floats(SMALL, [1, 1])
    yield floats(SMALL, [1, -1])
    yield floats([[1, -1], [-1, 1]], [2, 2])  # the two cancel
    yield _covariance(rng, 5), rng.normal(size=5)


def _draws(rng: Generator) -> Inputs:
    yield floats([[1, -2], [0, 1], [1, 0]], [10, 5], SMALL)
    yield floats([[1, 0], [0, 1]], [0, 0], SMALL)
    yield rng.normal(size=(7, 4)), rng.normal(size=4), _covariance(rng, 4)


def _rows(rng: Generator) -> Inputs:
    yield floats([[14, 7], [10, 7], [8, 7]], [10, 5], SMALL)
    yield floats([[10, 5], [12, 5]], [10, 5], SMALL)
    for n in (1, 9, 1500):
        yield rng.normal(size=(n, 3)), rng.normal(size=3), _covariance(rng, 3)


def _distances(gaps: Array, L: Array) -> Array:
    return norm(solve(L, gaps.T), axis=0)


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


def _noisy_rows(rng: Generator) -> Inputs:
    yield floats([[1], [1]], [0, 5], [[1, 0], [0, 4]])
    yield floats([[1], [1], [1]], [1, 5, 9], [[2, 1, 0], [1, 2, 0], [0, 0, 2]])
    yield rng.normal(size=(9, 3)), rng.normal(size=9), _covariance(rng, 9)


def _fit_after(M: ArrayLike, X: Array, y: Array) -> Array:
    return np.asarray(lstsq(np.dot(M, X), np.dot(M, y))[0], float)


def _species(rng: Generator) -> Inputs:
    yield floats([1], [[0], [0]], [[[1]], [[100]]])
    yield floats([3], [[0], [0]], [[[1]], [[100]]])
    yield floats([1.8], [[0], [0]], [[[1]], [[16]]])
    yield floats([2, 2], [[0, 0], [0, 0]], [[[4, -3], [-3, 4]], [[4, 3], [3, 4]]])
    yield floats([1000], [[0], [5], [2]], [[[1]], [[1]], [[1]]])  # densities underflow
    for _ in range(6):
        covariances = np.array([_covariance(rng, 3) * size for size in (1, 3, 9)])
        yield 2 * rng.normal(size=3), rng.normal(size=(3, 3)), covariances


def _scores(x: Array, means: Array, covariances: Array, *, volume: float = 1) -> Array:
    squares = [(x - m) @ solve(S, x - m) for m, S in zip(means, covariances)]
    return -(np.array(squares) + volume * np.linalg.slogdet(covariances)[1]) / 2


EXERCISES = {
    "blend_spread": Exercise(
        inputs=_blends,
        answer=lambda S, w: np.sqrt(w @ S @ w),
        mistakes={
            "That is the variance. Take its square root.": lambda S, w: w @ S @ w,
            "The covariances count too, and not just the diagonal.": (
                lambda S, w: np.sqrt(w**2 @ np.diag(S))
            ),
            "Standard deviations do not add. Find the variance first.": (
                lambda S, w: w @ np.sqrt(np.diag(S))
            ),
        },
    ),
    "stretch": Exercise(
        inputs=_draws,
        answer=lambda Z, mean, S: mean + Z @ cholesky(S).T,
        bug=lambda Z, mean, S: mean + Z @ cholesky(S),
        mistakes={
            "That stretches by S, so the covariance is S @ S. Use its factor.": (
                lambda Z, mean, S: mean + Z @ S
            ),
            "Stretch first, and add the mean afterwards.": (
                lambda Z, mean, S: (mean + Z) @ cholesky(S).T
            ),
        },
    ),
    "all_distances": Exercise(
        inputs=_rows,
        answer=lambda X, mean, S: _distances(X - mean, cholesky(S)),
        memory=lambda X, mean, S: 2e6 if len(X) > 1000 else None,
        mistakes={
            "Those are the squares of the distances.": (
                lambda X, mean, S: _distances(X - mean, cholesky(S)) ** 2
            ),
            "Solve with the Cholesky factor, not with S.": (
                lambda X, mean, S: _distances(X - mean, S)
            ),
            "That only standardises each column. The covariances count too.": (
                lambda X, mean, S: norm((X - mean) / np.sqrt(np.diag(S)), axis=1)
            ),
            "Subtract the mean first.": lambda X, mean, S: _distances(X, cholesky(S)),
        },
    ),
    "gap_error": Exercise(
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
    "fit_correlated": Exercise(
        inputs=_noisy_rows,
        answer=lambda X, y, S: _fit_after(inv(cholesky(S)), X, y),
        mistakes={
            "That is ordinary least squares. Whiten the noise first.": (
                lambda X, y, S: lstsq(X, y)[0]
            ),
            "Whiten with the Cholesky factor, not with S.": (
                lambda X, y, S: _fit_after(inv(S), X, y)
            ),
            "Whatever you do to y, do to X as well.": (
                lambda X, y, S: lstsq(X, solve(cholesky(S), y))[0]
            ),
        },
    ),
    "likeliest": Exercise(
        inputs=_species,
        answer=lambda x, means, covariances: _scores(x, means, covariances).argmax(),
        mistakes={
            "That is the nearest by Mahalanobis distance. A wide Gaussian is also "
            "lower: divide by det L.": lambda *given: _scores(
                *given, volume=0
            ).argmax(),
            "Divide by det L, which is the square root of det S.": (
                lambda *given: _scores(*given, volume=2).argmax()
            ),
            "Far from every mean, all the densities round to 0. Compare their "
            "logarithms.": lambda *given: np.exp(_scores(*given)).argmax(),
        },
    ),
}
