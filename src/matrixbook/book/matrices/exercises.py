"""Checks for the chapter on matrices."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.datasets import load_digits
from matrixbook.exercises.exercise import Exercise, Function, Inputs, floats


def _copies(rng: Generator) -> Inputs:
    yield floats([[5, 5, 5], [2, 0, 7]], [[4, 5, 3], [2, 9, 6]])
    yield floats([[1, 2], [3, 4]], [[1, 2], [0, 8]])
    yield floats([[1, 2, 0]], [[3, 7, 1]])
    for shape in ((1, 4), (6, 64)):
        yield rng.normal(size=shape), rng.normal(size=shape)


def _turn(degrees: float) -> Array:
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[c, -s], [s, c]])


def _stretch(factor: float) -> Array:
    return np.diag([factor, 1.0])


def _factors(rng: Generator) -> Inputs:
    A, B = floats([[1, 2], [3, 0], [0, 1]], [[2, 1], [1, 4]])
    for k in (1, 2, 0):
        yield A, B, k
    for n, p, m, k in ((4, 4, 4, 2), (2, 6, 3, 5), (1, 3, 1, 3)):
        yield rng.normal(size=(n, p)), rng.normal(size=(p, m)), k


def _layers(A: Array, B: Array, which: range) -> Array:
    nothing = np.zeros((len(A), B.shape[1]))
    return sum((np.outer(A[:, j], B[j]) for j in which), nothing)


def _triangles(rng: Generator) -> Inputs:
    yield np.array([1.0, 2.0, 3.0]), 2
    yield np.arange(1.0, 7.0), 3
    yield np.array([0.0, -2.0, 0.0, 5.0, 0.0, -1.0]), 3
    for n in (1, 6):
        yield rng.normal(size=n * (n + 1) // 2), n


def _upper(values: Array, n: int) -> Array:
    U = np.zeros((n, n))
    U[np.triu_indices(n)] = values
    return U


def _unpack_by_columns(values: Array, n: int) -> Array:
    L = np.zeros((n, n))
    L[np.tril_indices(n)] = values
    return L + np.tril(L, -1).T


def _pairs_of_rows(n: int) -> Array:
    return np.repeat(np.eye(n // 2), 2, axis=1)


def _square_products(rng: Generator) -> Inputs:
    yield floats([[1, 2], [0, 3]], [[4, 0], [1, 2]])
    yield floats([[1, 0, -2], [3, 1, 0]], [[2, 1], [0, -4], [1, 5]])
    yield floats([[1], [2]], [[3, -4]])
    yield floats([[5]], [[0]])
    yield rng.normal(size=(1500, 3)), rng.normal(size=(3, 1500))


def _chains(rng: Generator) -> Inputs:
    yield ([2, 3, 4],)
    yield ([10, 1, 10, 1],)
    yield ([1, 10, 1, 10],)
    yield ([5, 5],)
    yield ([10, 10, 1, 10, 10],)
    for count in (4, 5, 6, 7, 7):
        yield (rng.integers(1, 40, count + 1).tolist(),)


def _work(sizes: list[int], splits: Callable[[int], range]) -> int:
    """Price a chain, when its last product may come only at one of the `splits`."""
    if len(sizes) == 2:
        return 0
    return min(
        _work(sizes[: k + 1], splits)
        + _work(sizes[k:], splits)
        + sizes[0] * sizes[k] * sizes[-1]
        for k in splits(len(sizes) - 1)
    )


def _labelled_rows(rng: Generator) -> Inputs:
    yield *floats([[2, 0, 0], [0, 0, 5], [4, 8, 0]]), np.array([0, 1, 0]), 2
    yield *floats([[0, 2], [3, 4]]), np.array([1, 0]), 2
    yield *floats([[1, -3], [5, -5]]), np.array([0, 0]), 1
    yield np.array([[1, 2], [4, 1], [2, 2]]), np.array([0, 1, 0]), 2
    for n, p, classes in ((9, 4, 3), (40, 6, 10)):
        yield rng.normal(size=(n, p)), rng.permutation(n) % classes, classes


def _class_sums(known: Array, labels: Array, classes: int) -> Array:
    return known.T @ (labels[:, None] == np.arange(classes)).astype(float)


def _unit_columns(W: Array) -> Array:
    return W / norm(W, axis=0)


def _class_means(known: Array, labels: Array, classes: int) -> Array:
    counts = (labels[:, None] == np.arange(classes)).sum(axis=0)
    return _class_sums(known, labels, classes) / counts


def _read_with_layer(average_layer: Function) -> str:
    """Read the new digits with the layer, beside a fixed guess and the neighbours."""
    digits = load_digits()
    known, labels = digits.X[:1000], digits.y[:1000]
    unknown, truth = digits.X[1000:], digits.y[1000:]
    W = np.asarray(average_layer(known.copy(), labels.copy(), 10), dtype=float)
    guesses = {
        "the best fixed guess": np.bincount(truth).argmax(),
        "your layer": (unknown @ W).argmax(axis=1),
        "nearest neighbour": labels[(unknown @ _unit_columns(known.T)).argmax(axis=1)],
    }
    lines = [f"Right answers on {len(truth)} new digits:"]
    for name, guess in guesses.items():
        right = np.sum(guess == truth)
        lines.append(f"  {name:22}{right:4}  {'#' * round(right / 40)}")
    return "\n".join(lines)


EXERCISES = {
    "basics.worst_errors": Exercise(
        section="Sums and norms along an axis",
        inputs=_copies,
        answer=lambda A, B: norm(A - B, np.inf, axis=1),
        mistakes={
            "That is one number for each column. Use up the columns, with axis=1.": (
                lambda A, B: np.abs(A - B).max(axis=0)
            ),
            "A large negative error counts too. Drop the signs first.": (
                lambda A, B: (A - B).max(axis=1)
            ),
            "You dropped the sign after taking the maximum. Drop it before.": (
                lambda A, B: np.abs((A - B).max(axis=1))
            ),
            "That is the L2 norm. The max norm has the label np.inf.": (
                lambda A, B: norm(A - B, axis=1)
            ),
        },
    ),
    "turn_then_stretch": Exercise(
        section="One map after another",
        inputs=lambda rng: [(90, 2), (30, 3), (0, 5), (-45, 0.5), (60, 0), (200, -1)],
        unseen=lambda rng: (rng.uniform(0, 360), rng.uniform(2, 5)),
        answer=lambda degrees, factor: _stretch(factor) @ _turn(degrees),
        bug=lambda degrees, factor: _turn(degrees) @ _stretch(factor),
        mistakes={
            "The sign * multiplies entry by entry. The matrix product is @.": (
                lambda degrees, factor: _stretch(factor) * _turn(degrees)
            ),
            "That turns clockwise. The matrix of the turn was right as it stood.": (
                lambda degrees, factor: _stretch(factor) @ _turn(-degrees)
            ),
            "That stretches up and down. The stretch was right as it stood.": (
                lambda degrees, factor: _turn(degrees) @ np.diag([1, factor])
            ),
        },
    ),
    "first_layers": Exercise(
        section="By layers",
        inputs=_factors,
        answer=lambda A, B, k: A[:, :k] @ B[:k],
        mistakes={
            "That is the whole product. Stop after k layers.": lambda A, B, k: A @ B,
            "That is one layer too many: the first k are numbered 0 to k - 1.": (
                lambda A, B, k: A[:, : k + 1] @ B[: k + 1]
            ),
            "That is the last of the layers alone. Add each one to a running total.": (
                lambda A, B, k: _layers(A, B, range(k)[-1:])
            ),
            "A layer is a column of A times a row of B, not a column of B.": (
                lambda A, B, k: A[:, :k] @ B[:, :k].T
            ),
        },
    ),
    "basics.unpack": Exercise(
        section="A symmetric matrix from its triangle",
        inputs=_triangles,
        answer=lambda values, n: _upper(values, n) + np.triu(_upper(values, n), 1).T,
        mistakes={
            "The diagonal is in both triangles, so you have counted it twice.": (
                lambda values, n: _upper(values, n) + _upper(values, n).T
            ),
            "That is the upper triangle alone. Mirror it into the lower one.": _upper,
            "You filled the lower triangle row by row, which is a different order "
            "from the upper one.": _unpack_by_columns,
        },
    ),
    "basics.halving_matrix": Exercise(
        section="The rules of the product",
        inputs=lambda rng: [(4,), (2,), (6,), (16,)],
        unseen=lambda rng: (2 * int(rng.integers(1, 41)),),
        answer=lambda n: _pairs_of_rows(n) / 2,
        mistakes={
            "That adds up each block. You want its average.": _pairs_of_rows,
            "R is used twice, so weights of 1/4 divide each block by 16.": (
                lambda n: _pairs_of_rows(n) / 4
            ),
            "That keeps one pixel of each block and ignores the other three.": (
                lambda n: np.eye(n)[::2]
            ),
        },
    ),
    "trace_of_product": Exercise(
        section="The trace",
        inputs=_square_products,
        answer=lambda A, B: np.sum(A * B.T),
        memory=lambda A, B: 2e6 if len(A) > 1000 else None,
        mistakes={
            "The trace of a product is not the product of the traces.": (
                lambda A, B: np.trace(A) * np.trace(B)
            ),
            "Row i of A goes with column i of B, not with row i.": (
                lambda A, B: np.sum(A * B)
            ),
            "That adds up every entry of AB. The trace takes only the diagonal.": (
                lambda A, B: A.sum(axis=0) @ B.sum(axis=1)
            ),
        },
    ),
    "basics.least_work": Exercise(
        section="The rules of the product",
        inputs=_chains,
        answer=lambda sizes: _work(sizes, lambda count: range(1, count)),
        mistakes={
            "That is the cost from left to right. Another order can be cheaper.": (
                lambda sizes: _work(sizes, lambda count: range(count - 1, count))
            ),
            "That is the cost from right to left. Another order can be cheaper.": (
                lambda sizes: _work(sizes, lambda count: range(1, 2))
            ),
        },
    ),
    "average_layer": Exercise(
        section="The digit reader as one product",
        inputs=_labelled_rows,
        answer=lambda known, labels, classes: _unit_columns(
            _class_sums(known, labels, classes)
        ),
        mistakes={
            "Your averages are rows. Transpose, so that they are columns.": (
                lambda *given: _unit_columns(_class_sums(*given)).T
            ),
            "Those are the averages. Now scale each to length 1.": _class_means,
            "Those are the sums. Now scale each to length 1.": _class_sums,
            "You divided by the norm of the whole matrix. Each average needs its own "
            "length.": lambda *given: _class_means(*given) / norm(_class_means(*given)),
        },
        result=_read_with_layer,
    ),
}
