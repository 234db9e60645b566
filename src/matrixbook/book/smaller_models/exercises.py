"""Checks for the chapter on smaller models."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _passages(rng: Generator) -> Inputs:
    yield np.array([2.0, 8.0]), np.array([1, 1])
    yield np.array([1.0, 16.0]), np.array([3, 1])
    yield np.array([7.0]), np.array([5])
    yield np.array([25.0, 40.0, 3.0]), np.array([4000, 2500, 9000])


def _groups(rng: Generator) -> Inputs:
    yield np.array([[10.0, 11.2, 11.7, 13.0]]), 2
    yield np.array([[-3.0, -1.2, 0.0], [1.0, 2.7, 10.0]]), 2
    yield np.array([[5.0, 5.0, 5.0], [0.0, 0.0, 0.0], [0.0, 0.3, 1.0]]), 1
    for bits in (3, 4, 8):
        yield rng.normal(size=(4, 6)) * [[1], [0.01], [100], [1]], bits


def _nearest(groups: Array, count: int) -> Array:
    levels = np.linspace(groups.min(axis=1), groups.max(axis=1), count).T
    nearest = np.abs(groups[:, :, None] - levels[:, None, :]).argmin(axis=2)
    return np.take_along_axis(levels, nearest, axis=1)


def _constant_rows_lost(groups: Array, bits: int) -> Array:
    varies = np.ptp(groups, axis=1, keepdims=True) > 0
    return np.where(varies, _nearest(groups, 2**bits), np.nan)


def _bytes(rng: Generator) -> Inputs:
    yield np.array([154], dtype=np.uint8), 2.0
    yield np.array([31, 136], dtype=np.uint8), 0.5
    yield np.array([17, 255, 241], dtype=np.uint8), 1.0
    digits = rng.integers(1, 16, size=(8, 2))
    yield (digits @ [16, 1]).astype(np.uint8), 0.03


def _digits(packed: NDArray[np.uint8]) -> Array:
    return np.array([divmod(int(byte), 16) for byte in packed], dtype=float) - 8


def _layers(rng: Generator) -> Inputs:
    yield *floats([[1, 0], [0, 10]], [[3, 0], [0, 1]]), 1
    for n, p, q, k in ((6, 3, 4, 2), (9, 5, 3, 1), (4, 4, 4, 3), (5, 2, 3, 2)):
        X = rng.normal(size=(n, p)) * np.logspace(-1, 2, p)
        yield X, rng.normal(size=(p, q)), k


def _truncated(A: Array, k: int) -> Array:
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U[:, :k] * s[:k] @ Vt[:k]


def _rounded(rng: Generator) -> Inputs:
    yield np.array([[5.0, -12, 1, 7]]), np.array([[1, -3, 0, 2]])
    yield np.array([[1.0, 2], [0.1, -0.2]]), np.array([[1, 1], [0, 0]])
    yield np.array([[1, 2], [7, 3]]), np.array([[1, 1], [3, 1]])
    for shape in ((3, 3), (2, 8)):
        groups = rng.normal(size=shape)
        yield groups, np.round(3 * groups).astype(int)


def _fitted(groups: Array, stored: Array) -> Array:
    pairs = zip(stored, groups)
    return np.array([np.linalg.lstsq(q[:, None], w)[0][0] for q, w in pairs])


def _changes(rng: Generator) -> Inputs:
    yield floats([[4, 0], [0, 1]], [[1], [2]])
    yield floats([[2, 1], [1, 1]], [[1, 0], [-1, 2]])
    for p, q in ((3, 3), (4, 2)):
        H = rng.normal(size=(9, p))
        yield H.T @ H, rng.normal(size=(p, q))


EXERCISES = {
    "joint_perplexity": Exercise(
        section="Perplexity",
        inputs=_passages,
        unseen=lambda rng: (
            rng.uniform(1, 50, 3),
            rng.integers(1, 500, 3),
        ),
        answer=lambda perplexities, counts: np.prod(
            perplexities ** (counts / counts.sum())
        ),
        bug=lambda perplexities, counts: np.average(perplexities, weights=counts),
        mistakes={
            "A longer passage should count for more.": (
                lambda perplexities, counts: np.exp(np.log(perplexities).mean())
            ),
            "That is the loss. The perplexity is e to that power.": (
                lambda perplexities, counts: np.log(perplexities) @ counts / sum(counts)
            ),
            "The formula is right, but the product overflows. Add logarithms.": (
                lambda perplexities, counts: (
                    np.prod(perplexities**counts) ** (1 / counts.sum())
                )
            ),
        },
    ),
    "quantise_range": Exercise(
        section="Quantising to a few bits",
        inputs=_groups,
        answer=lambda groups, bits: _nearest(groups, 2**bits),
        mistakes={
            "That is one level too many: 2**bits levels have 2**bits - 1 gaps.": (
                lambda groups, bits: _nearest(groups, 2**bits + 1)
            ),
            "Each row needs its own smallest and largest weight.": (
                lambda groups, bits: _nearest(groups.reshape(1, -1), 2**bits).reshape(
                    groups.shape
                )
            ),
            "A constant row has a scale of zero, and you divided by it.": (
                _constant_rows_lost
            ),
        },
    ),
    "unpack": Exercise(
        section="Quantising to a few bits",
        inputs=_bytes,
        answer=lambda packed, s: s * _digits(packed).ravel(),
        mistakes={
            "Subtracting 8 from a uint8 wraps round. Convert the bytes first.": (
                lambda packed, s: s * (_digits(packed).ravel() % 256)
            ),
            "You put every a before every b. They should take turns.": (
                lambda packed, s: s * _digits(packed).T.ravel()
            ),
            "The quotient by 16 comes first, and then the remainder.": (
                lambda packed, s: s * _digits(packed)[:, ::-1].ravel()
            ),
        },
    ),
    "best_scales": Exercise(
        section="orthogonality#The nearest point on a line",
        inputs=_rounded,
        answer=_fitted,
        mistakes={
            "That fits the whole numbers to the weights. Divide by the whole numbers' "
            "sum of squares.": lambda groups, stored: _fitted(stored, groups),
        },
    ),
    "output_error": Exercise(
        section="symmetric_matrices#Gram matrices",
        inputs=_changes,
        answer=lambda S, D: np.sum((np.linalg.cholesky(S).T @ D) ** 2),
        mistakes={
            "S already holds H twice, so do not square S @ D.": (
                lambda S, D: np.sum((S @ D) ** 2)
            ),
            "That is the norm. Return its square.": (
                lambda S, D: np.sqrt(np.trace(D.T @ S @ D))
            ),
        },
    ),
    "truncate_for": Exercise(
        section="Low rank that heeds the inputs",
        inputs=_layers,
        answer=lambda X, W, k: np.linalg.lstsq(X, _truncated(X @ W, k))[0],
        mistakes={
            "That is the matrix nearest to W. It takes no notice of X.": (
                lambda X, W, k: _truncated(W, k)
            ),
            "Those are the best outputs. Now find the matrix that gives them.": (
                lambda X, W, k: _truncated(X @ W, k)
            ),
        },
    ),
}
