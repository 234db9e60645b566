"""Checks for the chapter on linear systems."""

import numpy as np
from numpy.linalg import solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_penguins
from matrixbook.exercises.exercise import Exercise, Function, Inputs, floats


def _to_scale(actual: Array, expected: Array) -> bool:
    """Judge by the answer's own size, so that zeros do not pass for a tiny answer."""
    return bool(np.abs(actual - expected).max() <= 1e-6 * np.abs(expected).max())


def _baskets(rng: Generator) -> Inputs:
    yield floats([[2, 1], [3, 4]], [7, 18])
    yield floats([[0, 2, 1], [1, 0, 3], [4, 1, 0]], [8, 7, 7])
    yield floats([[4]], [10])
    yield floats(rng.integers(0, 9, (6, 6)), rng.uniform(20, 90, 6))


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


def _augmented(rng: Generator) -> Inputs:
    yield floats([[2, 1, 3], [6, 5, 13]])
    yield floats([[2, 1, 1, 3], [4, 5, 3, 5], [-2, 8, 6, 2]])
    yield floats([[-4, 2, 6], [0, 1, 5], [2, 3, 1]])
    yield floats([[3, 6]])
    yield (rng.normal(size=(5, 6)),)


def _clear(M: Array, multipliers: Array) -> Array:
    return M - np.outer(np.append(0, multipliers), M[0])


def _echelon_forms(rng: Generator) -> Inputs:
    yield floats([[1, 1, 5], [0, -4, -12]])
    yield floats([[1, 2, 3], [0, 0, 0]])
    yield floats([[1, 2, 3], [0, 0, -4]])
    yield floats([[1, 1, 3], [0, 1, 2], [0, 0, 0]])
    yield floats([[1, 1, 3], [0, 1, 2], [0, 0, 1]])
    yield floats([[1, 2, 1, 4], [0, 1, 2, 1]])
    yield floats([[1, -1, 0], [0, 2, 0]])
    yield floats([[1, -1, 2], [0, 0, 5], [0, 0, 0]])
    yield floats([[0, 3, 1, 4], [0, 0, 2, 1], [0, 0, 0, 0]])
    yield floats([[0, 0, 0]])


def _unseen_echelon_form(rng: Generator) -> tuple[Array]:
    M = np.triu(rng.integers(1, 9, (4, 4))).astype(float)
    M[rng.integers(2, 5) :] = 0
    return (M,)


def _impossible(M: Array) -> bool:
    return bool(M[~M[:, :-1].any(axis=1), -1].any())


def _by_pivots(M: Array) -> str:
    return "one" if M[:, :-1].any(axis=1).sum() == M.shape[1] - 1 else "many"


def _read_echelon(M: Array) -> str:
    return "none" if _impossible(M) else _by_pivots(M)


def _small_tables(rng: Generator) -> Inputs:
    yield floats([[1], [3]], [5, 11])
    yield floats([[1, 0], [2, 1], [0, 3]], [7, 8, -1])
    for n in (3, 4, 6):
        yield rng.normal(size=(n, n - 1)), rng.normal(size=n)


def _with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def _weigh_penguins(exact_weights: Function) -> str:
    """Fit the first three penguins, and try the model on all the others."""
    penguins = load_penguins().X
    X, mass = penguins[:, [0, 2]], penguins[:, 3]
    w = np.asarray(exact_weights(X[:3].copy(), mass[:3].copy()), dtype=float)
    predicted = _with_ones(X) @ w
    miss = np.abs(predicted - mass)[3:].mean()
    plain_miss = np.abs(mass[:3].mean() - mass)[3:].mean()
    return "\n".join(
        [
            f"Your model: mass = {w[0]:.0f} {w[1]:+.0f} * bill {w[2]:+.0f} * flipper",
            *(
                f"penguin {i + 1} weighs {mass[i]:.0f} g, predicted {predicted[i]:.0f}"
                for i in range(4)
            ),
            f"On the {len(X) - 3} that it was not fitted to, it misses by "
            f"{miss:.0f} g on average.",
            f"Always guessing the mean of the three misses by {plain_miss:.0f} g.",
        ]
    )


EXERCISES = {
    "unit_prices": Exercise(
        section="Solving with NumPy",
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
    "clear_column": Exercise(
        section="Solving by elimination",
        inputs=_augmented,
        answer=lambda M: _clear(M, M[1:, 0] / M[0, 0]),
        bug=lambda M: _clear(M, M[1:, 0] * 1.0),
        mistakes={
            "The multiplier is upside down. Divide the entry by the pivot.": (
                lambda M: _clear(M, M[0, 0] / M[1:, 0])
            ),
            "You added the multiple of the top row. Subtract it.": (
                lambda M: _clear(M, -M[1:, 0] / M[0, 0])
            ),
            "The first column is right, but a row operation changes the whole row.": (
                lambda M: np.column_stack([np.eye(len(M))[0] * M[0, 0], M[:, 1:]])
            ),
        },
    ),
    "read_echelon": Exercise(
        section="Echelon form",
        inputs=_echelon_forms,
        unseen=_unseen_echelon_form,
        answer=_read_echelon,
        mistakes={
            "Look for an impossible row first. It settles the matter.": (
                lambda M: _by_pivots(M)
            ),
            "A row that says 0 = 0 is harmless. An impossible row has a number other "
            "than 0 on the right.": (
                lambda M: _by_pivots(M) if M[-1, :-1].any() else "none"
            ),
            "Compare the pivots with the number of unknowns. A row of zeros does not "
            "mean a free variable, nor does a free variable need one.": (
                lambda M: "none" if _impossible(M) else "one" if M[-1].any() else "many"
            ),
        },
    ),
    "forward_substitute": with_whole(
        [[[1, 0], [3, 2]], [1, 8]],
        section="Solving by elimination",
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
        section="The row picture and the column picture",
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
    "exact_weights": Exercise(
        section="The row picture and the column picture",
        inputs=_small_tables,
        answer=lambda X, y: solve(_with_ones(X), y),
        mistakes={
            "The constant has come last. Put the column of ones first.": (
                lambda X, y: np.roll(solve(_with_ones(X), y), -1)
            ),
            "A row is already one equation, so the matrix needs no transpose.": (
                lambda X, y: solve(_with_ones(X).T, y)
            ),
            "You multiplied by the matrix. `y` is the result of that product, so "
            "solve.": lambda X, y: _with_ones(X) @ y,
        },
        result=_weigh_penguins,
    ),
}
