"""Checks for the chapter on linear systems."""

import numpy as np
from numpy.linalg import det, inv, norm, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within


def _to_scale(actual: Array, expected: Array) -> bool:
    """Judge by the answer's own size, so that zeros do not pass for a tiny answer."""
    return bool(np.abs(actual - expected).max() <= 1e-6 * np.abs(expected).max())


def _baskets(rng: Generator) -> Inputs:
    yield floats([[2, 1], [3, 4]], [7, 18])
    yield floats([[0, 2, 1], [1, 0, 3], [4, 1, 0]], [8, 7, 7])
    yield floats([[4]], [10])
    yield floats(rng.integers(0, 9, (6, 6)), rng.uniform(20, 90, 6))


def _corners(rng: Generator) -> Inputs:
    yield floats([0, 0], [4, 0], [0, 3])
    yield floats([1, 1], [2, 4], [5, 2])
    yield floats([1, 1], [2, 3], [4, 7])
    yield floats([-1, 2], [-1, 2], [3, -5])
    for _ in range(3):
        yield tuple(rng.normal(size=(3, 2)))


def _twice_the_area(p: Array, q: Array, r: Array) -> float:
    (a, c), (b, d) = q - p, r - p
    return float(a * d - b * c)


def _two_by_twos(rng: Generator) -> Inputs:
    yield floats([[1, 2], [3, 4]])
    yield floats([[0, 2], [-4, 0]])
    yield floats([[2, 0], [0, 5]])
    for size in (1, 1e-9, 1e9):
        yield (size * rng.normal(size=(2, 2)),)


def _two_maps(rng: Generator) -> Inputs:
    yield floats([[1, 1], [0, 1]], [[2, 0], [0, 1]], [6, 1])
    yield floats([[0, 1], [1, 0]], [[2, 0], [0, -3]], [4, 3])
    for n in (2, 3, 8):
        yield rng.normal(size=(n, n)), rng.normal(size=(n, n)), rng.normal(size=n)


def _lower_systems(rng: Generator) -> Inputs:
    yield floats([[2, 0], [3, 4]], [2, 11])
    yield floats([[1, 0, 0], [2, 1, 0], [-1, 3, 1]], [3, 5, 2])
    yield floats([[-4]], [2])
    for n, size in ((4, 1), (7, 1e-12)):
        L = np.tril(rng.normal(size=(n, n))) + 4 * np.eye(n)
        yield L, size * rng.normal(size=n)


def _points(rng: Generator) -> Inputs:
    yield floats([0, 2], [1, 5])
    yield floats([1, 2, 3], [2, 3, 6])
    yield floats([2, 0, -1], [7, 7, 7])
    for n in (1, 4, 6):
        yield rng.permutation(np.linspace(-1, 2, n)), rng.normal(size=n)


def _squares(rng: Generator) -> Inputs:
    yield floats([[4, 2], [2, 3]])
    yield floats([[0, 2], [3, 1]])
    yield floats([[-5]])
    yield floats([[1, 2], [2, 4]])
    yield floats([[0, 1, 2], [0, 3, 4], [0, 5, 7]])
    yield floats([[0, 2, 0], [0, 0, 3], [-4, 0, 0]])
    yield floats([[1e-20, 1, 1], [1, 1, 2], [1, 3, 1]])
    for n, size in ((3, 1e-12), (5, 1), (6, 1e6)):
        yield (size * rng.normal(size=(n, n)),)


def _pivot_product(A: Array, slip: str) -> float:
    """Elimination with one thing done wrong."""
    U, sign = A.copy(), 1
    for j in range(len(U)):
        below = U[j:, j] if slip == "no abs" else np.abs(U[j:, j])
        best = j + int((below > 0 if slip == "first nonzero" else below).argmax())
        if best != j or slip == "always flips":
            U[[j, best]] = U[[best, j]]
            sign *= 1 if slip == "never flips" else -1
        if slip != "no stop" and abs(U[j, j]) <= (1e-9 if slip == "cut-off" else 0):
            return 0.0
        U[j + 1 :] -= np.outer(U[j + 1 :, j] / U[j, j], U[j])
    return float(sign * U.diagonal().prod())


EXERCISES = {
    "unit_prices": Exercise(
        inputs=_baskets,
        answer=lambda baskets, totals: solve(baskets, totals),
        mistakes={
            "A row is already one equation, so the matrix needs no transpose.": (
                lambda baskets, totals: solve(baskets.T, totals)
            ),
            "You multiplied by the matrix. The totals are the result of that product, "
            "so undo it.": lambda baskets, totals: baskets @ totals,
            "`/` divides entry by entry, which solves no system.": (
                lambda baskets, totals: totals / baskets
            ),
        },
    ),
    "invert_two": with_whole(
        [[[5, 3], [3, 1]]],
        inputs=_two_by_twos,
        answer=lambda A: inv(A),
        same=_to_scale,
        mistakes={
            "Now divide by ad - bc.": lambda A: inv(A) * det(A),
            "b and c stay in their places. Only their signs change.": lambda A: (
                inv(A).T
            ),
            "Swap a and d as well.": lambda A: A * [[1, -1], [-1, 1]] / det(A),
            "That inverts each entry, not the matrix.": lambda A: 1 / A,
            "Keep the sign of ad - bc.": lambda A: inv(A) * np.sign(det(A)),
        },
    ),
    "undo_both": Exercise(
        inputs=_two_maps,
        answer=lambda A, B, y: solve(B @ A, y),
        bug=lambda A, B, y: solve(A @ B, y),
        mistakes={
            "You applied the two maps again, where you should undo them.": (
                lambda A, B, y: B @ A @ y
            ),
            "The transpose of a matrix is not its inverse.": (
                lambda A, B, y: A.T @ B.T @ y
            ),
            "`*` multiplies entry by entry. The matrix product is `@`.": (
                lambda A, B, y: (inv(A) * inv(B)) @ y
            ),
        },
    ),
    "triangle_area": Exercise(
        inputs=_corners,
        answer=lambda p, q, r: abs(_twice_the_area(p, q, r)) / 2,
        mistakes={
            "That is the parallelogram. The triangle is half of it.": (
                lambda p, q, r: abs(_twice_the_area(p, q, r))
            ),
            "A determinant can be negative, and an area cannot.": (
                lambda p, q, r: _twice_the_area(p, q, r) / 2
            ),
            "The sides start at a corner, not at the origin. Subtract p.": (
                lambda p, q, r: abs(_twice_the_area(0 * p, q, r)) / 2
            ),
            "Half of one side times the other needs a right angle between them.": (
                lambda p, q, r: norm(q - p) * norm(r - p) / 2
            ),
        },
    ),
    "forward_substitute": with_whole(
        [[[1, 0], [3, 2]], [1, 8]],
        inputs=_lower_systems,
        answer=lambda L, b: solve(L, b),
        same=_to_scale,
        mistakes={
            "Divide by the diagonal entry. It need not be 1.": (
                lambda L, b: solve(np.tril(L, -1) + np.eye(len(L)), b)
            ),
            "The known terms are missing. Start at the top, and subtract those to the "
            "left of the diagonal.": lambda L, b: b / L.diagonal(),
            "The known terms change sign as they cross over. Subtract them.": (
                lambda L, b: solve(np.triu(L) - np.tril(L, -1), b)
            ),
            "The known terms use the unknowns that you have found, not the entries of "
            "b.": lambda L, b: (b - np.tril(L, -1) @ b) / L.diagonal(),
        },
    ),
    "curve_through": Exercise(
        inputs=_points,
        answer=lambda x, y: solve(np.vander(x, increasing=True), y),
        mistakes={
            "Your coefficients start at the highest power. Put the constant first.": (
                lambda x, y: solve(np.vander(x), y)
            ),
            "Your matrix is transposed: a row is a point, and a column is a power.": (
                lambda x, y: solve(np.vander(x, increasing=True).T, y)
            ),
            "The powers start at 0, which gives the constant a column of ones.": (
                lambda x, y: solve(x[:, None] * np.vander(x, increasing=True), y)
            ),
        },
    ),
    "signed_volume": with_whole(
        [[[2, 1], [1, 2]]],
        cut=lambda A: A[0, 0] * np.trunc(det(A) / A[0, 0]),
        inputs=_squares,
        answer=lambda A: det(A),
        same=within(rtol=1e-6),
        mistakes={
            "Each swap of two rows changes the sign.": (
                lambda A: _pivot_product(A, "never flips")
            ),
            "Swapping a row with itself is no swap, and keeps the sign.": (
                lambda A: _pivot_product(A, "always flips")
            ),
            "If the best pivot is zero, do not divide by it. The determinant is 0.": (
                lambda A: _pivot_product(A, "no stop")
            ),
            "The best pivot is the largest in size, and may be negative. Use np.abs.": (
                lambda A: _pivot_product(A, "no abs")
            ),
            "A tiny pivot magnifies rounding errors. Swap in the largest.": (
                lambda A: _pivot_product(A, "first nonzero")
            ),
            "A matrix of small numbers has small pivots. Stop only at exactly zero.": (
                lambda A: _pivot_product(A, "cut-off")
            ),
            "Eliminate first. The diagonal of A itself is not enough.": (
                lambda A: A.diagonal().prod()
            ),
        },
    ),
}
