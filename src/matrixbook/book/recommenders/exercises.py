"""Checks for the chapter on recommenders."""

import numpy as np
from numpy import nan
from numpy.linalg import norm, pinv
from numpy.random import Generator
from numpy.typing import NDArray

from matrixbook.arrays import Array, Indices
from matrixbook.exercises.exercise import Exercise, Inputs, close, floats


def _hide(X: Array, rng: Generator) -> Array:
    return np.where(rng.random(X.shape) < 0.5, X, nan)


def _tables(rng: Generator) -> Inputs:
    yield floats([[1, 4], [3, nan]])
    yield floats([[0, 5], [4, nan], [2, 3]])
    yield floats([[1, 5, nan], [3, nan, nan]])
    yield floats([[0, -2, 9], [0, 2, nan]])  # a mean of zero is no empty column
    yield (_hide(rng.normal(size=(3, 12)), rng),)


def _means(X: Array, otherwise: float) -> Array:
    columns = (column[~np.isnan(column)] for column in X.T)
    return np.array([c.mean() if len(c) else otherwise for c in columns])


def _zero_means_replaced(X: Array) -> Array:
    means = _means(X, 0)
    return np.where(means == 0, np.nanmean(X), means)


def _viewers(rng: Generator) -> Inputs:
    yield *floats([5, 2, 4, 3], [5, nan, nan, nan]), 2
    yield *floats([-1, 2, -3, -2], [nan, 0, nan, nan]), 3
    yield *floats([-3e12, 1, -1e12, -2e12], [nan, -1, nan, nan]), 2
    for m in (1, 5):
        x = np.where(rng.permutation(20) < 8, 3.0, nan)
        yield rng.normal(size=20), x, m


def _best(scores: Array, x: Array, m: int, rated: float = -np.inf) -> Indices:
    """`rated` is the score that a film gets once the viewer has rated it."""
    return np.argsort(-np.where(np.isnan(x), scores, rated))[:m]


def _newcomers(rng: Generator) -> Inputs:
    yield *floats([2, nan], [[1], [3]]), 1.0
    yield *floats([1, 0, nan], [[1, 0], [1, 1], [0, 2]]), 0.5
    yield *floats([nan, nan], [[1, 2], [3, 4]]), 2.0
    yield *floats([-2, 0], [[1], [3]]), 1.0
    yield _hide(rng.normal(size=15), rng), rng.normal(size=(15, 4)), 3.0


def _ridge(z: Array, F: Array, lam: float, used: NDArray[np.bool_]) -> Array:
    A = F[used]
    return pinv(A.T @ A + lam * np.eye(F.shape[1])) @ A.T @ np.nan_to_num(z[used])


def _pairs(rng: Generator) -> Inputs:
    T, F = floats([[1, 0], [1, 2]], [[3, 1], [0, 2], [1, 1]])
    yield T, F, np.array([0, 1]), np.array([1, 0])
    yield T, F, np.array([1, 1, 0]), np.array([2, 2, 0])
    T, F = rng.normal(size=(9, 3)), rng.normal(size=(6, 3))
    yield T, F, rng.integers(9, size=14), rng.integers(6, size=14)
    T, F = rng.normal(size=(2, 2000, 2))  # their product would take 32 MB
    yield T, F, rng.integers(2000, size=1000), rng.integers(2000, size=1000)


def _entries(T: Array, F: Array, rows: Indices, cols: Indices) -> Array:
    return np.einsum("ik,ik->i", T[rows], F[cols])


def _blocks(rng: Generator) -> Inputs:
    yield floats([[2]], [[4, 6]], [[3]])
    yield floats([[1, 1], [0, 1]], [[3], [2]], [[2, 1]])
    yield floats([[1, 2], [2, 4]], [[3], [6]], [[5, 10]])
    yield floats([[2e-12]], [[4e-6]], [[-3e-6]])
    yield floats([[0, 0], [0, 2]], [[0], [4]], [[0, 3]])
    for height, width, rank in ((4, 2, 2), (3, 5, 2)):
        X = rng.integers(-3, 4, (7, rank)) @ rng.integers(-3, 4, (rank, 8)) * 1.0
        yield X[:height, :width], X[:height, width:], X[height:, :width]


def _factors(rng: Generator) -> Inputs:
    yield floats([[4], [0]], [[0], [1]])
    yield floats([[4, 0], [0, 1]], [[1, 0], [0, 9]])
    yield floats([[1, 1], [0, 1], [1, 0]], [[2, -1], [1, 3]])
    yield floats([[4, 0], [0, 0]], [[1, 0], [0, 9]])  # a product of rank 1
    yield 10 * rng.normal(size=(8, 3)), rng.normal(size=(5, 3))


def _split_layers(T: Array, F: Array, share: float = 0.5) -> tuple[Array, Array]:
    U, s, Vt = np.linalg.svd(T @ F.T)
    k = T.shape[1]
    return U[:, :k] * s[:k] ** share, Vt[:k].T * s[:k] ** (1 - share)


def _rescale(T: Array, F: Array, axis: int | None) -> tuple[Array, Array]:
    ratio = np.sqrt(norm(F, axis=axis) / norm(T, axis=axis))
    return T * ratio, F / ratio


def _verify_balance(pair: tuple[Array, Array], T: Array, F: Array) -> str | None:
    left, right = map(np.asarray, pair)
    if not close(left @ right.T, T @ F.T):
        return "The product of your factors is not T @ F.T."
    cost, least = norm(left) ** 2 + norm(right) ** 2, 2 * norm(T @ F.T, "nuc")
    if not close(cost, least):
        return f"Their squares add up to {cost:.6g}, but {least:.6g} is possible."
    return None


EXERCISES = {
    "film_means": Exercise(
        section="Ratings with a known truth",
        inputs=_tables,
        answer=lambda X: _means(X, float(np.nanmean(X))),
        mistakes={
            "You counted the gaps as zeros. Divide by the number of known entries.": (
                lambda X: np.nan_to_num(X).mean(axis=0)
            ),
            "A column whose mean is zero need not be empty. Count its entries.": (
                _zero_means_replaced
            ),
            "An empty column should get the mean of all the known entries.": (
                lambda X: _means(X, nan)
            ),
            "For an empty column, average the known entries, not the columns' means.": (
                lambda X: _means(X, float(np.nanmean(_means(X, nan))))
            ),
        },
    ),
    "shortlist": Exercise(
        section="Ratings with a known truth",
        inputs=_viewers,
        answer=lambda scores, x, m: _best(scores, x, m),
        mistakes={
            "A real score can be lower than the one that you give the rated films. "
            "Only -np.inf is safe.": lambda s, x, m: _best(s, x, m, rated=-1e9),
            "The right films, but the best must come first.": (
                lambda s, x, m: _best(s, x, m)[::-1]
            ),
            "`argsort` puts the lowest score first.": lambda s, x, m: _best(-s, x, m),
            "You offered a film that the viewer has already rated.": (
                lambda s, x, m: np.argsort(-s)[:m]
            ),
            "Those are positions among the unrated films. Turn them back into film "
            "numbers.": lambda s, x, m: np.argsort(-s[np.isnan(x)])[:m],
            "You gave the rated films a score of zero, which beats a negative score.": (
                lambda s, x, m: np.argsort(-s * np.isnan(x))[:m]
            ),
        },
    ),
    "fold_in": Exercise(
        section="One viewer is a ridge regression",
        inputs=_newcomers,
        answer=lambda z, F, lam: _ridge(z, F, lam, ~np.isnan(z)),
        bug=lambda z, F, lam: _ridge(z, F, lam, np.full(len(z), True)),
        mistakes={
            "Centred ratings may be zero or negative. Only NaN means missing.": (
                lambda z, F, lam: _ridge(z, F, lam, z > 0)
            ),
            "You dropped the ratings that are zero. Only NaN means missing.": (
                lambda z, F, lam: _ridge(z, F, lam, np.nan_to_num(z) != 0)
            ),
        },
    ),
    "predict_pairs": Exercise(
        section="Ratings with a known truth",
        inputs=_pairs,
        answer=_entries,
        memory=lambda T, F, rows, cols: 1_000_000 if len(T) > 1000 else None,
        mistakes={
            "Gather the rows of T and F first, and multiply them entry by entry.": (
                lambda T, F, rows, cols: (T @ F.T)[rows, cols]
            ),
            "You paired every row with every column. Return one number a pair.": (
                lambda T, F, rows, cols: T[rows] @ F[cols].T
            ),
            "You summed over the pairs. Sum over the k factors, along axis 1.": (
                lambda T, F, rows, cols: (T[rows] * F[cols]).sum(axis=0)
            ),
        },
    ),
    "missing_corner": Exercise(
        section="Filling a gap by hand",
        inputs=_blocks,
        answer=lambda A, B, C: C @ pinv(A, 1e-10) @ B,
        mistakes={
            "You left out A. First find the W for which A @ W is B.": (
                lambda A, B, C: C @ B
            ),
            "A penalty, however small, spoils the answer when A is small too. Use "
            "`lstsq` or `pinv`.": lambda A, B, C: (
                C @ pinv(A.T @ A + 1e-10 * np.eye(A.shape[1]), 1e-10) @ A.T @ B
            ),
            "You multiplied by A, where you should undo it.": lambda A, B, C: C @ A @ B,
        },
    ),
    "balance": Exercise(
        section="What the penalty does",
        inputs=_factors,
        answer=_split_layers,
        verify=_verify_balance,
        mistakes={
            "One factor has all of each singular value. Give each its square root.": (
                lambda T, F: _split_layers(T, F, share=1)
            ),
            "One scale for the whole factor is not enough: each layer needs its own.": (
                lambda T, F: _rescale(T, F, None)
            ),
            "Scaling the columns is not enough unless they are orthogonal. Use the "
            "layers of the SVD.": lambda T, F: _rescale(T, F, 0),
        },
    ),
}
