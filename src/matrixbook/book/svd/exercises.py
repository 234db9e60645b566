"""Checks for the chapter on the singular value decomposition."""

import numpy as np
from numpy.linalg import cond, lstsq, matrix_rank, norm, pinv, solve, svd
from numpy.random import Generator

from matrixbook.arrays import EPS, Array
from matrixbook.datasets import load_digits
from matrixbook.exercises.exercise import (
    Exercise,
    Function,
    Inputs,
    close,
    columns_up_to_sign,
    floats,
    rows_up_to_sign,
)

COLUMNS_OF_VT = "You took the columns of Vt. The right singular vectors are its rows."


def _full_factors(rng: Generator) -> Inputs:
    turn = [[0.6, -0.8], [0.8, 0.6]]
    yield floats([[0, 1], [1, 0]], [10, 5], turn)
    yield floats([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [10, 5], turn)
    yield floats(turn, [5, 0], [[0, 1, 0], [0, 0, -1], [1, 0, 0]])
    for n, p in ((4, 4), (6, 3), (2, 5), (1, 3), (3, 1)):
        U, V = (np.linalg.qr(rng.normal(size=(m, m)))[0] for m in (n, p))
        yield U, np.sort(rng.uniform(1, 9, min(n, p)))[::-1], V.T


def _product(U: Array, s: Array, Vt: Array) -> Array:
    return U[:, : len(s)] * s @ Vt[: len(s)]


def _tall_matrices(rng: Generator) -> Inputs:
    yield floats([[0, 0, 2], [1, 0, 0], [0, 3, 0]])
    yield floats([[1, 1], [1, 1], [2, -2]])
    yield floats([[1, 0, 1], [0, 1, 1], [1, 1, 2], [2, 0, 2]])
    yield floats([[3, 0, 0], [0, 0, -1], [0, 1, 0]])  # the two smallest tie
    for shape, scale in (((4, 4), 1), ((9, 5), 1), ((5, 3), 1e-12), ((5, 3), 1e12)):
        yield (scale * rng.normal(size=shape),)


def _verify_weakest(x: Array, A: Array) -> str | None:
    if not close(norm(x), 1):
        return "Its length is not 1."
    s = svd(A)[1]
    if norm(A @ x) > s[-1] + 1e-6 * s[0]:
        return f"A @ x has length {norm(A @ x):.4g}, and it can be shorter."
    return None


def _spectra(rng: Generator) -> Inputs:
    yield np.array([4.0, 2.0, 1.0]), 0.25
    yield np.array([10.0, 1.0, 1.0, 1.0]), 0.2
    yield np.array([3.0, 3.0, 3.0]), 0.1
    yield np.array([5.0, 2.0, 0.0, 0.0]), 0.01
    # Errors that equal the tolerance, in numbers that no route to them rounds.
    yield np.array([1.0, 1.0, 1.0, 1.0]), 0.5
    yield np.array([6.0, 3.0, 3.0, 3.0, 1.0]), 0.125
    for scale in (1e-12, 1e12):
        yield scale * np.array([4.0, 2.0, 1.0]), 0.25
    for tolerance in (0.5, 0.3, 0.05):
        yield np.sort(rng.exponential(size=30))[::-1], tolerance
    # Every layer is needed, and the shares kept, once rounded, end just short of 1.
    yield from [(10 / np.arange(1, 9), 1e-9), (np.ones(10), 1e-9)]


def _count_above(sizes: Array, fraction: float) -> int:
    """Count the tails of `sizes` that hold more than `fraction` of its sum."""
    return int(np.sum(np.cumsum(sizes[::-1]) > fraction * sizes.sum()))


def _count_not_below(s: Array, tolerance: float) -> int:
    return sum(bool(norm(s[k:]) >= tolerance * norm(s)) for k in range(len(s)))


def _count_absolute(s: Array, tolerance: float) -> int:
    return sum(bool(norm(s[k:]) > tolerance) for k in range(len(s)))


def _matrices_and_ranks(rng: Generator) -> Inputs:
    yield *floats([[0, 3, 0], [0, 0, 2], [1, 0, 0]]), 1
    yield *floats([[1, 2, 2], [2, 4, 4]]), 1
    yield *floats([[4, 0], [5, 3], [2, 6]]), 1
    for shape, k in (((4, 4), 2), ((7, 4), 3), ((3, 6), 2), ((5, 3), 3)):
        yield rng.normal(size=shape), k


def _truncate(A: Array, k: int) -> Array:
    U, s, Vt = svd(A)
    return U[:, :k] * s[:k] @ Vt[:k]


def _truncate_by_columns(A: Array, k: int) -> Array:
    U, s, Vt = svd(A)
    return U[:, :k] * s[:k] @ Vt[:, :k].T


def _dependent_columns(rng: Generator) -> Inputs:
    yield floats([[1, 0, 1], [0, 1, 1], [1, 1, 2]])
    yield floats([[1, 2, 2]])
    yield floats([[1, 2], [2, 4], [3, 6]])
    for n, rank, p, scale in ((6, 2, 5, 1), (3, 2, 6, 1e-14), (8, 3, 4, 1e12)):
        yield (scale * rng.normal(size=(n, rank)) @ rng.normal(size=(rank, p)),)
    yield (np.diag([1, 1e-9, 0]),)
    yield floats([[0, 0], [0, 0]])


def _verify_null_basis(N: Array, A: Array) -> str | None:
    if not np.allclose(N.T @ N, np.eye(N.shape[1]), atol=1e-6):
        return "Its columns are not orthonormal."
    return None if norm(A @ N) <= 1e-10 * norm(A) else "A does not send it to zero."


def _square_matrices(rng: Generator) -> Inputs:
    yield floats([[0, 10], [1, 0]])
    yield floats([[1, 1.5], [0, 1]])
    yield floats([[-5, 0], [0, 1]])
    for n, scale in ((3, 1), (4, 1e-12), (7, 1e12)):
        yield (scale * rng.normal(size=(n, n)),)


def _ends(vectors: Array) -> tuple[Array, Array]:
    return vectors[0], vectors[-1]


def _verify_worst(pair: tuple[Array, Array], A: Array) -> str | None:
    b, e = pair
    if not close([norm(b), norm(e)], [1, 1]):
        return "Both vectors should have length 1."
    gain = norm(solve(A, e)) / norm(solve(A, b))
    if close(gain, cond(A)):
        return None
    return f"Your error is magnified {gain:.4g} times, and {cond(A):.4g} is possible."


def _systems_and_guesses(rng: Generator) -> Inputs:
    yield floats([[1, 1]], [4], [3, 0])
    yield floats([[1, 2], [2, 4]], [6, 2], [0, 6])
    yield floats([[1, 0], [0, 1], [1, 1]], [1, 2, 0], [5, 5])
    yield floats([[1, 1]], [4], [7, -3])  # the guess is a solution already
    yield floats([[0, 0], [0, 0]], [1, 2], [3, -4])
    for n, p, scale in ((3, 6, 1), (4, 4, 1), (2, 3, 1e-12), (5, 2, 1e12)):
        A, b = rng.normal(size=(n, p)), rng.normal(size=n)
        yield scale * A, scale * b, rng.normal(size=p)


def _clouds(rng: Generator) -> Inputs:
    yield floats([[1, 0], [0, 2], [1, 1]], [[0, 1], [-2, 0], [-1, 1]])
    yield floats([[1, 0], [0, 2], [1, 1]], [[0, 1], [2, 0], [1, 1]])
    for n, p in ((6, 2), (8, 3), (20, 5)):
        X, Q = rng.normal(size=(n, p)), np.linalg.qr(rng.normal(size=(p, p)))[0]
        yield X, X @ Q + 0.3 * rng.normal(size=(n, p))


def _without_stretch(A: Array) -> Array:
    U, _, Vt = svd(A)
    return U @ Vt


def _rotation_only(X: Array, Y: Array) -> Array:
    U, _, Vt = svd(X.T @ Y)
    U[:, -1] *= np.sign(np.linalg.det(U @ Vt))
    return U @ Vt


def _things_to_read(rng: Generator) -> Inputs:
    known, labels = np.array([[9.0, 0], [6, 2], [1, 0]]), np.array([7, 4, 1])
    for k in (1, 2):
        yield known, labels, np.array([[8.0, 4], [2, 1]]), k
    for n, p, k in ((12, 4, 2), (30, 8, 3), (6, 9, 4)):
        known, new = rng.normal(1, 1, (n, p)), rng.normal(1, 1, (15, p))
        yield known, rng.integers(0, 10, n), new, k


def _nearest(known: Array, new: Array) -> np.ndarray:
    """For each new row, the position of the nearest known one."""
    return np.asarray(((known**2).sum(axis=1) - 2 * new @ known.T).argmin(axis=1))


def _nearest_along(V: Array, known: Array, new: Array) -> np.ndarray:
    return _nearest(known @ V, new @ V)


def _axes(X: Array, k: int) -> Array:
    return np.asarray(svd(X, full_matrices=False)[2][:k].T)


def _read_digits(read_compressed: Function) -> str:
    digits = load_digits()
    known, labels = digits.X[:1000], digits.y[:1000]
    new, truth = digits.X[1000:], digits.y[1000:]
    liveliest = np.argsort(-known.var(axis=0))
    lines = [
        f"Digits read rightly, of {len(new)}:",
        "  numbers kept   your reader   the most variable pixels",
    ]
    for k in (2, 5, 10, 20):
        read = read_compressed(known.copy(), labels.copy(), new.copy(), k)
        kept = liveliest[:k]
        plain = labels[_nearest(known[:, kept], new[:, kept])]
        lines.append(f"{k:14}{np.sum(read == truth):14}{np.sum(plain == truth):27}")
    yours, whole = read == truth, labels[_nearest(known, new)] == truth
    return "\n".join(
        [
            *lines,
            f"All 64 pixels get {whole.sum()}. They are right on "
            f"{np.sum(whole & ~yours)} that your {k} numbers miss,",
            f"and wrong on {np.sum(yours & ~whole)} that yours get.",
        ]
    )


EXERCISES = {
    "rebuild": Exercise(
        section="The full and the thin SVD",
        inputs=_full_factors,
        answer=_product,
        mistakes={
            "You transposed Vt, which NumPy had already transposed.": (
                lambda U, s, Vt: _product(U, s, Vt.T)
            ),
            "You left out the singular values.": (
                lambda U, s, Vt: _product(U, np.ones(len(s)), Vt)
            ),
        },
    ),
    "weakest_direction": Exercise(
        section="Singular values and singular vectors",
        inputs=_tall_matrices,
        answer=lambda A: svd(A)[2][-1],
        same=rows_up_to_sign,
        verify=_verify_weakest,
        mistakes={
            COLUMNS_OF_VT: lambda A: svd(A)[2][:, -1],
            "That is the direction stretched most. The singular values come largest "
            "first.": lambda A: svd(A)[2][0],
            "The columns of U are outputs. The inputs are the rows of Vt.": (
                lambda A: svd(A, full_matrices=False)[0][:, -1]
            ),
            "U holds directions of outputs, and x is an input. Look in Vt.": (
                lambda A: svd(A)[0][:, -1]
            ),
        },
    ),
    "layers_needed": Exercise(
        section="The best approximation of low rank",
        inputs=_spectra,
        answer=lambda s, tolerance: _count_above(s**2, tolerance**2),
        mistakes={
            "You added the singular values. The Frobenius norm adds their squares.": (
                _count_above
            ),
            "You compared a share of the squared norm with the tolerance. Take the "
            "square root first.": lambda s, tolerance: _count_above(s**2, tolerance),
            "That is the index of the last layer kept. The count is one more.": (
                lambda s, tolerance: _count_above(s**2, tolerance**2) - 1
            ),
            "An error that equals the tolerance is good enough. Check your < and <=.": (
                _count_not_below
            ),
            "The tolerance is a fraction of the whole norm. Multiply it by that.": (
                _count_absolute
            ),
            "That meets the tolerance in the spectral norm. The Frobenius norm counts "
            "every dropped layer.": lambda s, tolerance: np.sum(s > tolerance * s[0]),
            "Rounding can leave the share kept just short of 1, and argmax gives 0 "
            "when nothing is true. Measure what is dropped.": lambda s, tolerance: (
                np.argmax(np.cumsum(s**2) / np.sum(s**2) >= 1 - tolerance**2) + 1
            ),
        },
    ),
    "best_rank": Exercise(
        section="The full and the thin SVD",
        inputs=_matrices_and_ranks,
        answer=_truncate,
        bug=_truncate_by_columns,
        mistakes={
            "You left out the singular values, so every layer has the same weight.": (
                lambda A, k: svd(A)[0][:, :k] @ svd(A)[2][:k]
            ),
            "You kept every layer. Keep only the first k.": lambda A, k: A,
        },
    ),
    "null_basis": Exercise(
        section="The four subspaces from the SVD",
        inputs=_dependent_columns,
        answer=lambda A: svd(A)[2][matrix_rank(A) :].T,
        same=columns_up_to_sign,
        verify=_verify_null_basis,
        mistakes={
            COLUMNS_OF_VT: lambda A: svd(A)[2][:, matrix_rank(A) :],
            "The thin SVD of a wide matrix leaves out part of the null space.": (
                lambda A: svd(A, full_matrices=False)[2][matrix_rank(A) :].T
            ),
            "Your basis is in the rows. Transpose it.": (
                lambda A: svd(A)[2][matrix_rank(A) :]
            ),
            "A computed singular value is seldom exactly zero. Use a cut-off.": (
                lambda A: svd(A)[2][np.count_nonzero(svd(A)[1]) :].T
            ),
            "Your cut-off is a fixed number. Make it a multiple of s[0].": (
                lambda A: svd(A)[2][np.sum(svd(A)[1] > 1e-10) :].T
            ),
            "Your cut-off lacks its factor s[0], so it ignores the size of A.": (
                lambda A: svd(A)[2][np.sum(svd(A)[1] > max(A.shape) * EPS) :].T
            ),
            "A fixed cut-off, such as that of np.isclose, ignores the size of A. Use "
            "np.linalg.matrix_rank.": (
                lambda A: svd(A)[2][np.sum(svd(A)[1] > 1e-8) :].T
            ),
        },
    ),
    "worst_case": Exercise(
        section="The condition number",
        inputs=_square_matrices,
        answer=lambda A: _ends(svd(A)[0].T),
        same=rows_up_to_sign,
        verify=_verify_worst,
        mistakes={
            "That is the best case. Exchange b and e.": (
                lambda A: _ends(svd(A)[0].T[::-1])
            ),
            "Those are inputs of A. The target and its error are outputs, so look in "
            "U.": lambda A: _ends(svd(A)[2]),
            "You took the rows of U. The left singular vectors are its columns.": (
                lambda A: _ends(svd(A)[0])
            ),
            "You took the columns of Vt, which are not singular vectors. Outputs are "
            "the columns of U.": lambda A: _ends(svd(A)[2].T),
        },
    ),
    "nearest_solution": Exercise(
        section="The best answer to any system",
        inputs=_systems_and_guesses,
        answer=lambda A, b, guess: guess + lstsq(A, b - A @ guess)[0],
        mistakes={
            "That is the solution nearest to zero. It ignores the guess.": (
                lambda A, b, guess: pinv(A) @ b
            ),
            "The guess already gives A @ guess. Correct it only for what is left of "
            "b.": lambda A, b, guess: guess + pinv(A) @ b,
            "That is the correction. Add it to the guess.": (
                lambda A, b, guess: pinv(A) @ (b - A @ guess)
            ),
        },
    ),
    "align": Exercise(
        section="A matrix as a sum of layers",
        inputs=_clouds,
        answer=lambda X, Y: _without_stretch(X.T @ Y),
        mistakes={
            "That turns Y onto X. Transpose it.": (
                lambda X, Y: _without_stretch(Y.T @ X)
            ),
            "You allowed only rotations. Y may have been mirrored.": _rotation_only,
            "That is the best matrix of any kind. With noise it is not orthogonal.": (
                lambda X, Y: pinv(X) @ Y
            ),
            "You transposed Vt, which NumPy had already transposed.": (
                lambda X, Y: svd(X.T @ Y)[0] @ svd(X.T @ Y)[2].T
            ),
        },
    ),
    "read_compressed": Exercise(
        section="The best approximation of low rank",
        inputs=_things_to_read,
        answer=lambda known, labels, new, k: labels[
            _nearest_along(_axes(known, k), known, new)
        ],
        result=_read_digits,
        mistakes={
            "You compared whole rows. Compress both tables first.": (
                lambda known, labels, new, k: labels[_nearest(known, new)]
            ),
            COLUMNS_OF_VT: lambda known, labels, new, k: labels[
                _nearest_along(svd(known)[2][:, :k], known, new)
            ],
            "You gave the new rows an SVD of their own. Measure both tables along "
            "the vectors of the known rows.": lambda known, labels, new, k: labels[
                _nearest(known @ _axes(known, k), new @ _axes(new, k))
            ],
            "Those are the positions of the nearest rows. Return their labels.": (
                lambda known, labels, new, k: _nearest_along(
                    _axes(known, k), known, new
                )
            ),
        },
    ),
}
