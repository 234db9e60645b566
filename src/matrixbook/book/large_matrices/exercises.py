"""Checks for the chapter on large matrices."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.linalg import lstsq, qr
from numpy.random import Generator
from numpy.typing import NDArray

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _triangle(A: Array) -> Array:
    return np.asarray(qr(A, mode="r"))


def _long_table(rng: Generator, rows: int, p: int) -> list[Array]:
    return [rng.normal(size=(rows, p)) for _ in range(40)]


def _third_of_table(blocks: list[Array], *_: Array) -> int | None:
    """Allow too little to join the blocks of a long table, but plenty for a few."""
    size = sum(block.nbytes for block in blocks)
    return size // 3 if size > 10**6 else None


def _sizes(rng: Generator) -> Inputs:
    yield from [(2, 3, 4, 5), (10, 2, 10, 1), (1, 30, 7, 30), (200, 5, 300, 11)]


def _costs(n: int, p: int, m: int, r: int) -> tuple[int, int]:
    return 2 * n * m * (p + r), 2 * p * r * (m + n)


def _uneven_blocks(rng: Generator) -> Inputs:
    yield (list(floats([[1, 10], [3, 20]], [[8, 60]])),)
    yield (list(floats([[1, 2, 3], [3, 6, 9]])),)
    for sizes in (5, 5, 2), (1, 30, 4, 9):
        yield ([rng.normal(size, 1, (size, 3)) for size in sizes],)
    yield (list(floats([[-4]], [[0], [1], [3]])),)
    yield (_long_table(rng, 2000, 4),)


def _mean(blocks: list[Array]) -> Array:
    return np.sum([A.sum(axis=0) for A in blocks], axis=0) / sum(map(len, blocks))


def _regression_blocks(rng: Generator) -> Inputs:
    yield (list(floats([[1, 0], [1, 2]], [[1, 4], [1, 6]])),)
    yield (list(floats([[1, 1], [2, 1], [3, 4]])),)
    for sizes in (6, 6, 6), (9, 4, 1), (2, 2, 2, 2):
        yield ([rng.normal(size=(size, 4)) for size in sizes],)
    yield (list(floats([[1, -1]], [[1, -5]], [[1, 0]])),)
    yield (list(floats([[1, 2], [2, 4]], [[-3, -6]])),)  # an exact fit
    yield (_long_table(rng, 2000, 4),)


def _streamed_residual(blocks: list[Array]) -> float:
    R = _triangle(np.vstack([_triangle(A) for A in blocks]))
    return float(abs(R[-1, -1]))


def _residual(blocks: list[Array]) -> float:
    A = np.vstack(blocks)
    X, y = A[:, :-1], A[:, -1]
    return float(np.linalg.norm(y - X @ lstsq(X, y)[0]))


def _blocks_and_vectors(rng: Generator) -> Inputs:
    yield list(floats([[1, 0], [1, 2]], [[3, 1], [0, 1]])), np.array([[1.0], [2]])
    for sizes, p, m in ((4,), 3, 2), ((5, 5, 5), 4, 4), ((7, 1, 3), 12, 3):
        yield [rng.normal(size=(size, p)) for size in sizes], rng.normal(size=(p, m))
    # AᵀA is as large as this table, so one allowance rules out both.
    yield _long_table(rng, 20, 800), rng.normal(size=(800, 2))


def _power_step(blocks: list[Array], V: Array) -> Array:
    return reduce(np.add, (A.T @ (A @ V) for A in blocks))


def _spectra(rng: Generator) -> Inputs:
    yield np.array([8.0, 4.0, 2.0]), 10.0, 0.5
    yield np.array([8.0, 4.0, 2.0]), 10.0, 0.3
    yield np.array([8.0, 4.0, 2.0]), 10.0, 0.7
    # Ties that are exact in binary, however the comparison is arranged.
    yield np.array([2.0, 2.0, 2.0, 1.0]), 4.0, 0.5
    yield np.array([2.0, 2.0, 2.0]), 4.0, 0.5
    yield np.array([3.0, 2.0]), 13**0.5, 0.1  # norm² rounds to just under 13
    yield np.array([8e-9, 4e-9, 2e-9]), 1e-8, 0.5
    s = 1 / np.arange(1, 201)
    for tolerance in (0.15, 0.2, 0.4):
        yield s[:30], float(np.linalg.norm(s)), tolerance


def _layers_needed(s: Array, norm: float, tolerance: float) -> int:
    errors = np.sqrt(np.maximum(norm**2 - np.cumsum(s**2), 0))
    return next((k for k, e in enumerate(errors, 1) if e <= tolerance * norm), -1)


def _first(enough: NDArray[np.bool_]) -> int:
    return int(enough.argmax()) + 1 if enough.any() else -1


def _triangles(rng: Generator) -> Inputs:
    yield np.array([[1.0, 1, 3], [0, 1, 1], [0, 0, 2]]), [1]
    yield np.array([[2.0, 1, 5], [0, 1, 3], [0, 0, 1]]), [0, 1]
    for keep in [0, 2], [4, 1, 3]:
        yield _triangle(rng.normal(size=(20, 6)) + 1), keep


def _sketches(rng: Generator) -> Inputs:
    yield floats([[1], [2], [3]], [[4, 8], [2, 4]], [[1, 0, 1], [0, 1, 0]])
    for n, p, k in (5, 4, 2), (30, 12, 4):
        A = rng.normal(size=(n, k)) @ rng.normal(size=(k, p))
        Psi = rng.normal(size=(k + 2, n))
        yield A @ rng.normal(size=(p, k)), Psi @ A, Psi


def _unseen_spectrum(rng: Generator) -> tuple[Any, ...]:
    s = np.sort(rng.uniform(0.1, 5, 12))[::-1]
    return s[:9].copy(), float(np.linalg.norm(s)), rng.uniform(0.1, 0.8)


EXERCISES = {
    "bracket_costs": Exercise(
        section="Where to put the brackets",
        inputs=_sizes,
        unseen=lambda rng: tuple(rng.integers(1, 201, 4).tolist()),
        answer=_costs,
        mistakes={
            "That counts the multiplications. Each has an addition to go with it.": (
                lambda n, p, m, r: tuple(cost // 2 for cost in _costs(n, p, m, r))
            ),
            "The two are in the wrong order: (A B) C comes first.": (
                lambda n, p, m, r: _costs(n, p, m, r)[::-1]
            ),
            "That is only the product in brackets. Add the second product.": (
                lambda n, p, m, r: (2 * n * p * m, 2 * p * m * r)
            ),
        },
    ),
    "stream_mean": Exercise(
        section="Merging the means",
        inputs=_uneven_blocks,
        answer=_mean,
        memory=_third_of_table,
        mistakes={
            "That holds the whole table at once. Carry only a count and a sum.": (
                lambda blocks: np.vstack(blocks).mean(axis=0)
            ),
            "That is the mean of the means. A longer block must count for more.": (
                lambda blocks: np.mean([A.mean(axis=0) for A in blocks], axis=0)
            ),
            "You divided by the number of blocks. Count the rows.": (
                lambda blocks: np.vstack(blocks).sum(axis=0) / len(blocks)
            ),
        },
    ),
    "stream_residual": Exercise(
        section="Stacking triangles",
        inputs=_regression_blocks,
        answer=_streamed_residual,
        memory=_third_of_table,
        bug=lambda blocks: abs(reduce(np.add, map(_triangle, blocks))[-1, -1]),
        mistakes={
            "That holds the whole table at once. Stack a triangle on the next block, "
            "and reduce the two to a triangle again.": _residual,
            "That lets each block have its own coefficients. Stack the triangles.": (
                lambda blocks: np.linalg.norm([_residual([A]) for A in blocks])
            ),
            "Each block's corner belongs to a fit of that block alone. Stack the "
            "whole triangles.": (
                lambda blocks: np.linalg.norm([_triangle(A)[-1, -1] for A in blocks])
            ),
            "QR may make the corner negative, and a length never is. Take abs.": (
                lambda blocks: reduce(
                    lambda R, A: _triangle(np.vstack([R, A])), blocks, blocks[0][:0]
                )[-1, -1]
            ),
            "That is the last block alone. Carry the triangle forward.": (
                lambda blocks: abs(_triangle(blocks[-1])[-1, -1])
            ),
        },
    ),
    "stream_power_step": Exercise(
        section="One pass over the rows",
        inputs=_blocks_and_vectors,
        answer=_power_step,
        memory=_third_of_table,
        mistakes={
            "That forms the whole table, or a p × p matrix. Take a block at a time, "
            "and bracket the product so that V comes first.": (
                lambda blocks, V: reduce(np.add, (A.T @ A @ V for A in blocks))
            ),
            "That is the last block alone. Add up a product from every block.": (
                lambda blocks, V: _power_step(blocks[-1:], V)
            ),
            "That is the average over the blocks. Their products add.": (
                lambda blocks, V: _power_step(blocks, V) / len(blocks)
            ),
            "Each block must meet the original V. Keep the total in another array.": (
                lambda blocks, V: reduce(lambda W, A: A.T @ (A @ W), blocks, V)
            ),
            "That is A @ V. Multiply each block's share by the block's transpose.": (
                lambda blocks, V: np.vstack(blocks) @ V
            ),
        },
    ),
    "layers_needed": Exercise(
        section="The randomised SVD",
        inputs=_spectra,
        unseen=_unseen_spectrum,
        answer=_layers_needed,
        mistakes={
            "The error includes layers that s does not list. Start from norm.": (
                lambda s, norm, tolerance: _layers_needed(
                    s, float(np.linalg.norm(s)), tolerance * norm / np.linalg.norm(s)
                )
            ),
            "That is a position in s. The number of layers is one more.": (
                lambda s, norm, tol: max(_layers_needed(s, norm, tol) - 1, -1)
            ),
            "An error of exactly tolerance * norm is good enough. Use <=.": (
                lambda s, norm, tolerance: _first(
                    norm**2 - np.cumsum(s**2) < (tolerance * norm) ** 2
                )
            ),
            "When s holds every layer, rounding can make the squared error negative, "
            "and its root NaN. Compare the squares.": lambda s, norm, tolerance: _first(
                np.sqrt(norm**2 - np.cumsum(s**2)) <= tolerance * norm
            ),
            "You compared a squared error with a tolerance that is not squared.": (
                lambda s, norm, tolerance: _layers_needed(s, norm, tolerance**0.5)
            ),
            "argmax gives 0 when nothing is true. Return -1 if no k is enough.": (
                lambda s, norm, tolerance: abs(_layers_needed(s, norm, tolerance))
            ),
        },
    ),
    "refit_columns": Exercise(
        section="The triangle of a block",
        inputs=_triangles,
        answer=lambda R, keep: lstsq(R[:, keep], R[:, -1])[0],
        mistakes={
            "You dropped rows of R as well as columns. Keep every row.": (
                lambda R, keep: np.linalg.solve(R[keep][:, keep], R[keep, -1])
            ),
            "The coefficients must come in the order of keep.": (
                lambda R, keep: lstsq(R[:, sorted(keep)], R[:, -1])[0]
            ),
            "Those come from the full fit. They change when a feature leaves.": (
                lambda R, keep: lstsq(R[:, :-1], R[:, -1])[0][keep]
            ),
        },
    ),
    "from_two_sketches": Exercise(
        section="The randomised SVD",
        inputs=_sketches,
        answer=lambda Y, Z, Psi: Y @ lstsq(Psi @ Y, Z)[0],
        mistakes={
            "Psi has a null space, so Z alone cannot give A. Use the span of Y.": (
                lambda Y, Z, Psi: lstsq(Psi, Z)[0]
            ),
            "That is B. Multiply it by Y to get A.": (
                lambda Y, Z, Psi: lstsq(Psi @ Y, Z)[0]
            ),
        },
    ),
}
