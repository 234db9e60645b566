"""Checks for the chapter on inverses and determinants."""

import numpy as np
from numpy.linalg import det, inv, norm, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_digits
from matrixbook.exercises.exercise import Exercise, Function, Inputs, floats, within


def _to_scale(actual: Array, expected: Array) -> bool:
    """Judge by the answer's own size, so that zeros do not pass for a tiny answer."""
    return bool(np.abs(actual - expected).max() <= 1e-6 * np.abs(expected).max())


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


def _examples(rng: Generator) -> Inputs:
    yield floats([[1, 1], [0, 2]], [[3, 5], [1, 9]])
    yield floats([[0, 2], [1, 1]], [[4, 6], [0, 2], [1, -1]])
    for n, m in ((1, 1), (3, 3), (6, 2)):
        yield rng.normal(size=(n, n)), rng.normal(size=(m, n))


def _mixed_rows(rng: Generator) -> Inputs:
    yield floats([[1, 1], [0, 2]], [[5, 6], [3, 2]])
    yield floats([[2, 1], [5, 3]], [[4, 11]])
    for n, p in ((3, 3), (7, 4), (2, 5)):
        yield rng.normal(size=(p, p)), rng.normal(size=(n, p))


def _read_unmixed(unmix: Function) -> str:
    """Smear the test digits, and read them by their nearest class average."""
    digits, place = load_digits(), np.arange(64)
    X, y = digits.X, digits.y
    averages = np.array([X[:1000][y[:1000] == k].mean(axis=0) for k in range(10)])
    M = 0.95 ** np.abs(place[:, None] - place)
    M /= M.sum(axis=1, keepdims=True)
    mixed = X[1000:] @ M.T
    tables = {
        "original": X[1000:],
        "mixed": mixed,
        "unmixed": np.asarray(unmix(M, mixed.copy()), dtype=float),
    }
    lines = ["".join(f"{name:20}" for name in tables)]
    for start in range(0, 64, 8):
        rows = (table[1, start : start + 8] for table in tables.values())
        shades = (np.digitize(row, [2.5, 6.5, 11.5]) for row in rows)
        lines.append("    ".join("".join(2 * " .+#"[k] for k in s) for s in shades))
    for name, table in tables.items():
        read = norm(table[:, None] - averages, axis=2).argmin(axis=1)
        lines.append(f"{name}: {np.sum(read == y[1000:])} of {len(read)} read rightly")
    lines.append(f"always the commonest digit: {np.bincount(y[1000:]).max()}")
    return "\n".join(line.rstrip() for line in lines)


EXERCISES = {
    "linear_systems.invert_two": with_whole(
        [[[5, 3], [3, 1]]],
        section="A formula for two by two",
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
    "linear_systems.undo_both": Exercise(
        section="Undoing a product",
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
    "linear_systems.triangle_area": Exercise(
        section="The determinant is an area",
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
    "map_from_examples": Exercise(
        section="The inverse",
        inputs=_examples,
        answer=lambda V, W: solve(V.T, W.T).T,
        mistakes={
            "In AV = W, the V stands on the right of A. Its inverse must go on the "
            "right too.": lambda V, W: solve(V, W),
            "That map takes the outputs back to the inputs.": (lambda V, W: V @ inv(W)),
            "That is the transpose of the map. Transpose it back.": (
                lambda V, W: solve(V.T, W.T)
            ),
            "`/` divides entry by entry, which undoes no matrix product.": (
                lambda V, W: W / V
            ),
        },
    ),
    "linear_systems.signed_volume": with_whole(
        [[[2, 1], [1, 2]]],
        section="Larger determinants",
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
    "unmix": Exercise(
        section="Unmixing the penguins",
        inputs=_mixed_rows,
        answer=lambda M, mixed: solve(M, mixed.T).T,
        mistakes={
            "`solve` takes its right-hand sides as columns, and the examples are "
            "rows. Transpose them first.": lambda M, mixed: solve(M, mixed),
            "Your examples are columns. Transpose them back into rows.": (
                lambda M, mixed: solve(M, mixed.T)
            ),
            "That undoes the transpose of M. A row x became M @ x.": (
                lambda M, mixed: mixed @ inv(M)
            ),
            "That mixes the features a second time.": lambda M, mixed: mixed @ M.T,
        },
        result=_read_unmixed,
    ),
}
