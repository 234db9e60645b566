"""Checks for the chapter on conditioning."""

import numpy as np
from numpy.linalg import cholesky, det, lstsq, norm, qr, slogdet, solve, svd
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import (
    Exercise,
    Inputs,
    close,
    floats,
    rows_up_to_sign,
    within,
)


def _nearly_parallel(p: int, gap: float) -> Array:
    """Columns that differ only by `gap`. If it is 1e-8, XᵀX rounds to all ones."""
    return np.vstack([np.ones(p), gap * np.eye(p)])


def _numbers(rng: Generator) -> Inputs:
    for x in (0.0, 3.0, 0.5625, 1e16, 1e8, 123456789012.0, 1e30, 1e-20):
        yield (x,)
    # One at each size, so that no threshold between two formulas can hide.
    for power in range(1, 16):
        yield (2 * 10.0**power,)


def _proposed_solutions(rng: Generator) -> Inputs:
    yield floats([[1, 0], [0, 1]], [2, 0], [3, 4])
    yield floats([[1, 2], [3, 4]], [1, 1], [3, 8])
    yield floats([[1, 2], [3, 4]], [1, -1], [-1, -1])
    yield floats([[1, 0], [0, 1]], [1, 1], [1, 1 + 2.0**-40])
    for n, p in ((3, 3), (5, 2), (2, 4)):
        yield rng.normal(size=(n, p)), rng.normal(size=p), rng.normal(size=n)


def _same_change(actual: Array, expected: Array) -> bool:
    """A good solver's E is tiny, and must be right in proportion to its own size."""
    size = np.abs(expected).max() or 1.0
    return close(actual / size, expected / size)


def _no_change_if_close(A: Array, x: Array, b: Array) -> Array:
    return np.outer(b - A @ x, x) / (x @ x) * (not np.allclose(A @ x, b))


def _columns(rng: Generator) -> Inputs:
    yield floats([[3, 1], [4, 0]])
    yield floats([[1, 5], [2, 4], [2, -2]])
    yield (_nearly_parallel(3, 1e-8),)
    yield (rng.normal(size=(7, 4)),)
    yield (_nearly_parallel(5, 1e-8)[::-1].copy(),)
    yield floats([[-3], [4]])
    for unit in (2.0**40, 2.0**-40):
        yield (unit * _nearly_parallel(3, 1e-8),)


def _positive_q(X: Array) -> Array:
    Q, R = qr(X)
    # Rounded, so that the answer shown to the reader is the same on every processor.
    return (Q * np.sign(np.diag(R))).round(12) + 0.0


def _classical(X: Array) -> Array:
    Q = np.zeros(X.shape)
    for j, z in enumerate(X.T):
        z = z - Q @ (Q.T @ z)
        Q[:, j] = z / norm(z)
    return Q


def _twice_if_short(X: Array) -> Array:
    Q = np.zeros(X.shape)
    for j, z in enumerate(X.T):
        z = z - Q @ (Q.T @ z)
        if norm(z) < 1e-6:
            z = z - Q @ (Q.T @ z)
        Q[:, j] = z / norm(z)
    return Q


def _classical_triangle(X: Array) -> Array:
    Q = _classical(X)
    heights = [norm(z - Q[:, :j] @ (Q[:, :j].T @ z)) for j, z in enumerate(X.T)]
    return np.triu(Q.T @ X, 1) + np.diag(heights)


def _verify_basis(Q: Array, X: Array) -> str | None:
    if not np.abs(Q.T @ Q - np.eye(X.shape[1])).max() <= 1e-6:
        return "Q.T @ Q is not the identity."
    if not np.abs(np.abs((Q * _positive_q(X)).sum(axis=0)) - 1).max() <= 1e-5:
        return "Its first j columns do not always span the first j of X."
    return None


def _boxes(rng: Generator) -> Inputs:
    yield floats([[2, 0], [0, 3]])
    yield floats([[1, 5], [2, 4], [2, -2]])
    yield (_nearly_parallel(2, 1e-8),)
    yield (rng.normal(size=(6, 4)),)
    yield (1e-12 * rng.normal(size=(40, 30)),)
    yield floats([[0, 1], [1, 0]])
    yield floats([[-3], [4]])
    yield (_nearly_parallel(3, 1e-8),)
    yield (1e12 * rng.normal(size=(30, 30)),)


def _log_volume(X: Array) -> float:
    return float(np.log(svd(X, compute_uv=False)).sum())


def _batches(rng: Generator) -> Inputs:
    yield floats([2, 1, 2], [2, 5, 2])
    yield floats([1, 0, 0], [3, 4, 8])
    # The common mean must not be exact in binary, or unstable formulas get it right.
    yield floats([2, 1e12, 2], [3, 1e12 + 1, 8])
    yield floats([5, 7, 3], [9, 7, 4])
    yield floats([1000, 1e9 + 0.5, 30], [7, 1e9 - 0.25, 1.5])
    yield floats([1, -4, 0], [1, 4, 0])
    yield floats([3, -1e12, 2], [4, -1e12 + 2, 0])


def _joint_scatter(first: Array, second: Array) -> float:
    n, mean, scatter = np.column_stack([first, second])
    mean = mean - mean[0]
    return float(scatter.sum() + n @ (mean - n @ mean / n.sum()) ** 2)


def _scatter_centred_once(first: Array, second: Array) -> float:
    (m, a, s), (n, b, t) = first, second
    mean = (m * a + n * b) / (m + n)
    return float((s + m * a * (a - mean)) + (t + n * b * (b - mean)))


def _scatter_from_squares(first: Array, second: Array) -> float:
    (m, a, s), (n, b, t) = first, second
    squares = (s + m * a**2) + (t + n * b**2)
    return float(squares - (m + n) * ((m * a + n * b) / (m + n)) ** 2)


def _regressions(rng: Generator) -> Inputs:
    yield floats([[1, 0], [0, 1], [0, 0]], [3, 2, 1])
    yield floats([[1, 0], [1, 1], [1, 2]], [1, 5, 3])
    yield floats([[1, 0], [0, 1], [0, 0]], [1e9, 2, 1])
    yield _nearly_parallel(2, 2e-8), np.array([0.0, 2.0, -1.0])
    yield rng.normal(size=(9, 4)), rng.normal(size=9)
    X = rng.normal(size=(12, 3))
    yield X, X @ [1, 2, 3] + 1e-8 * rng.normal(size=12)
    yield floats([[1], [1]], [-1, 3])
    yield _nearly_parallel(3, 2e-8), np.array([0.0, 2.0, -1.0, 4.0])


def _nested_losses(X: Array, y: Array) -> Array:
    firsts = [X[:, : k + 1] for k in range(X.shape[1])]
    return np.array([norm(y - C @ lstsq(C, y)[0]) ** 2 for C in firsts])


def _normal_losses(X: Array, y: Array) -> Array:
    firsts = [X[:, : k + 1] for k in range(X.shape[1])]
    return np.array([norm(y - C @ solve(C.T @ C, C.T @ y)) ** 2 for C in firsts])


def _classical_losses(X: Array, y: Array) -> Array:
    Q = _classical(X)
    firsts = [Q[:, : k + 1] for k in range(X.shape[1])]
    return np.array([norm(y - C @ (C.T @ y)) ** 2 for C in firsts])


def _triangles_and_rows(rng: Generator) -> Inputs:
    yield floats([[3, 0], [0, 1]], [4, 0])
    yield floats([[3, 3], [0, 6]], [4, -1])
    yield floats([[1, 1], [0, 1e-9]], [1, 1])
    yield floats([[-2, 1, 0], [0, 1, 3], [0, 0, -1]], [0, 2, 1])
    yield qr(rng.normal(size=(9, 5)), mode="r"), rng.normal(size=5)
    yield floats([[-3]], [4])
    yield floats([[-2, 1], [0, 3]], [0, 0])
    yield floats([[1, 1, 1], [0, 1e-9, 2e-9], [0, 0, 1e-9]], [0.7, 0.7, 0.7])


def _absorb_row(R: Array, row: Array) -> Array:
    T = qr(np.vstack([R, row]), mode="r")
    return T * np.sign(np.diag(T))[:, None] + 0.0


def _same_triangle(actual: Array, expected: Array) -> bool:
    """A tiny diagonal entry must be right in proportion to its own size."""
    heights = np.abs(np.diag(actual)), np.abs(np.diag(expected))
    return rows_up_to_sign(actual, expected) and within(1e-4)(*heights)


EXERCISES = {
    "root_gap": Exercise(
        section="Floating-point numbers",
        inputs=_numbers,
        unseen=lambda rng: (10 ** rng.uniform(0, 30),),
        answer=lambda x: 1 / (np.sqrt(x + 1) + np.sqrt(x)),
        same=within(1e-12),
        mistakes={
            "For a large x the two roots agree in most of their digits, which cancel. "
            "Find a form with no subtraction.": lambda x: np.sqrt(x + 1) - np.sqrt(x),
            "A formula for large x and another for small x leave a stretch between "
            "them where neither has 12 digits. One formula serves for all.": (
                lambda x: (
                    np.sqrt(x + 1) - np.sqrt(x) if x < 1e8 else 0.5 / np.sqrt(x + 0.5)
                )
            ),
            "That is close only when x is large. There is an exact formula.": (
                lambda x: 0.5 / np.sqrt(x + 0.5)
            ),
        },
    ),
    "smallest_change": Exercise(
        section="Backward error and stability",
        inputs=_proposed_solutions,
        answer=lambda A, x, b: lstsq(x[None], (b - A @ x)[None])[0].T,
        same=_same_change,
        mistakes={
            "A tiny residual still needs its tiny E. Do not round it to zero.": (
                _no_change_if_close
            ),
            "The sign is reversed. E @ x must supply b - A @ x.": (
                lambda A, x, b: np.outer(A @ x - b, x) / (x @ x)
            ),
            "You took x to have length 1. Divide by x @ x.": (
                lambda A, x, b: np.outer(b - A @ x, x)
            ),
            "You divided by the length of x. Divide by its square, x @ x.": (
                lambda A, x, b: np.outer(b - A @ x, x) / norm(x)
            ),
            "That is the transpose. Each row of E should be a multiple of x.": (
                lambda A, x, b: np.outer(x, b - A @ x) / (x @ x)
            ),
            "That is A + E. Return the change alone.": (
                lambda A, x, b: A + np.outer(b - A @ x, x) / (x @ x)
            ),
        },
    ),
    "orthonormalise": with_whole(
        [[[3, 1], [4, 2]]],
        section="Gram–Schmidt in floating point",
        inputs=_columns,
        answer=_positive_q,
        verify=_verify_basis,
        bug=_classical,
        mistakes={
            "The singular vectors span all the columns together, but the first of "
            "them does not point along the first column.": (
                lambda X: svd(X, full_matrices=False)[0]
            ),
            "Whether z is short depends on the units of X. Subtract twice for every "
            "column.": _twice_if_short,
            "The columns have length 1, but nothing has made them perpendicular.": (
                lambda X: X / norm(X, axis=0)
            ),
        },
    ),
    "log_volume": Exercise(
        section="Householder QR",
        inputs=_boxes,
        answer=_log_volume,
        mistakes={
            "Forming X.T @ X rounds away the difference between nearly parallel "
            "columns. Factorise X itself.": lambda X: slogdet(X.T @ X)[1] / 2,
            "X.T @ X loses a thin box, and its determinant can be too small to store. "
            "Factorise X, and add logarithms.": lambda X: np.log(det(X.T @ X)) / 2,
            "The product is out of range. Take the logarithms first, and add "
            "them.": lambda X: np.log(svd(X, compute_uv=False).prod()),
            "The diagonal of R may be negative. The heights are its absolute "
            "values.": lambda X: np.log(np.diag(qr(X)[1])).sum(),
            "Classical Gram–Schmidt gets the heights of nearly parallel columns "
            "wrong. Use np.linalg.qr.": (
                lambda X: np.log(np.diag(_classical_triangle(X))).sum()
            ),
            "That is the log of the squared volume.": lambda X: 2 * _log_volume(X),
        },
    ),
    "joint_scatter": Exercise(
        section="Floating-point numbers",
        inputs=_batches,
        unseen=lambda rng: tuple(
            np.array([n, rng.normal(), rng.uniform(1, 9)])
            for n in rng.integers(2, 51, 2).tolist()
        ),
        answer=_joint_scatter,
        mistakes={
            "Each scatter is about its own mean. The gap between the means adds "
            "more.": lambda first, second: first[2] + second[2],
            "Right on paper, but the huge sums of squares cancel. Subtract the means "
            "before you square anything.": _scatter_from_squares,
            "Right on paper, but a huge mean multiplies the rounding in the common "
            "one. Use differences of means alone.": _scatter_centred_once,
            "That is the variance. The scatter is not divided by the count.": (
                lambda first, second: (
                    _joint_scatter(first, second) / (first[0] + second[0])
                )
            ),
        },
    ),
    "nested_losses": Exercise(
        section="Householder QR",
        inputs=_regressions,
        answer=_nested_losses,
        same=within(1e-4),
        mistakes={
            "Subtracting from y @ y cancels when the fit is good. Add up what is "
            "left instead.": lambda X, y: y @ y - np.cumsum((qr(X)[0].T @ y) ** 2),
            "The normal equations square the condition number, and these columns "
            "are nearly parallel. Factorise X itself.": _normal_losses,
            "Classical Gram–Schmidt does not keep nearly parallel columns "
            "perpendicular. Use np.linalg.qr.": _classical_losses,
            "Those are the lengths of the residuals. Square them.": (
                lambda X, y: np.sqrt(_nested_losses(X, y))
            ),
            "The order is reversed. Start with the model of one column.": (
                lambda X, y: _nested_losses(X, y)[::-1]
            ),
        },
    ),
    "absorb_row": Exercise(
        section="Householder QR",
        inputs=_triangles_and_rows,
        answer=_absorb_row,
        same=_same_triangle,
        mistakes={
            "Forming R.T @ R squares the condition number, and a small diagonal entry "
            "is lost. Work on the rows themselves.": (
                lambda R, row: cholesky(R.T @ R + np.outer(row, row)).T
            ),
            "That is the lower triangle. Transpose it.": (
                lambda R, row: _absorb_row(R, row).T
            ),
        },
    ),
}
