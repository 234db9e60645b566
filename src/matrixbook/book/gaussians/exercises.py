"""Checks for the exercises on Gaussians."""

import numpy as np
from numpy.linalg import cholesky, inv, lstsq, norm, solve
from numpy.random import Generator
from numpy.typing import ArrayLike

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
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


def _orthogonal(rng: Generator, n: int) -> Array:
    return np.asarray(np.linalg.qr(rng.normal(size=(n, n)))[0])


def _with_eigenvalues(rng: Generator, values: list[float]) -> Array:
    Q = _orthogonal(rng, len(values))
    S = Q * values @ Q.T
    return np.asarray((S + S.T) / 2)


def _definite(rng: Generator) -> Inputs:
    yield floats([[36, 18], [18, 25]])
    yield floats([[4, -2], [-2, 10]])
    yield floats([[9]])
    yield floats([[4, 2, -2], [2, 10, 5], [-2, 5, 6]])
    yield floats([[4, 0, 2], [0, 1, 0], [2, 0, 5]])
    yield (_with_eigenvalues(rng, [9, 5, 2, 1, 0.5, 0.01]),)


def _first_column_only(S: Array) -> Array:
    """The 2 by 2 formulas, used at every size."""
    L = np.zeros(S.shape)
    for i, j in zip(*np.tril_indices(len(S))):
        if i == j:
            L[i, i] = np.sqrt(S[i, i] - L[i, :i] @ L[i, :i])
        else:
            L[i, j] = S[i, j] / L[j, j]
    return L


EXERCISES = {
    "blend_spread": Exercise(
        section="What a matrix does to a covariance",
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
        section="Drawing samples",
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
        section="The Mahalanobis distance",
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
    "fit_correlated": Exercise(
        section="Least squares as maximum likelihood",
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
        section="The density of a Gaussian",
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
    "symmetric_matrices.cholesky_factor": with_whole(
        [[[4, 2], [2, 3]]],
        section="The Cholesky factor",
        inputs=_definite,
        answer=lambda S: cholesky(S),
        mistakes={
            "That is the transpose. L has its zeros above the diagonal.": (
                lambda S: cholesky(S).T
            ),
            "Below the diagonal too, first subtract what the earlier columns add to "
            "that dot product.": _first_column_only,
        },
    ),
}
