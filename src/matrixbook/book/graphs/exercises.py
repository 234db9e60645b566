"""Checks for the chapter on graphs."""

from typing import Any

import numpy as np
from numpy import nan
from numpy.linalg import eigvalsh, matrix_power, solve
from numpy.random import Generator

from matrixbook.arrays import Array, Indices
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within


def _edge_lists(rng: Generator) -> Inputs:
    yield np.array([[0, 1], [0, 2], [2, 1]]), 3
    yield np.array([[1, 0], [2, 0]]), 4
    yield np.array([[1, 1], [1, 2], [2, 1]]), 3
    yield np.argwhere(np.triu(rng.random((12, 12)) < 0.3, 1)), 13


def _degrees(edges: Indices, n: int) -> tuple[Indices, ...]:
    return tuple((ends[:, None] == np.arange(n)).sum(axis=0) for ends in edges.T)


def _compressed(rng: Generator) -> Inputs:
    for A, y in (
        floats([[1, 2], [0, 3]], [1, 10]),
        floats([[0, 2, 0], [0, 0, 0], [4, 5, 0]], [1, 10, 100]),
        floats([[0, 0], [-3, 0], [3, 0], [0, 0]], [1, 2, -2, 5]),
        (rng.normal(size=(9, 6)) * (rng.random((9, 6)) < 0.3), rng.normal(size=9)),
    ):
        rows, cols = np.nonzero(A)
        starts = np.searchsorted(rows, np.arange(len(A) + 1))
        yield starts, cols, A[rows, cols], y, A.shape[1]
    n = 2000  # with two entries a row; dense, it would take 32 MB
    places = (rng.integers(n - 1, size=(n, 1)) + [0, 1]).ravel()
    yield 2 * np.arange(n + 1), places, rng.normal(size=2 * n), rng.normal(size=n), n


def _transpose_times(
    starts: Indices, cols: Indices, values: Array, y: Array, p: int
) -> Array:
    result = np.zeros(p)
    np.add.at(result, cols, values * np.repeat(y, np.diff(starts)))
    return result


def _dense(starts: Indices, cols: Indices, values: Array, p: int) -> Array:
    A = np.zeros((len(starts) - 1, p))
    A[np.repeat(np.arange(len(A)), np.diff(starts)), cols] = values
    return A


def _last_terms(
    starts: Indices, cols: Indices, values: Array, y: Array, p: int
) -> Array:
    result = np.zeros(p)
    result[cols] += values * np.repeat(y, np.diff(starts))
    return result


def _arrows(n: int, rng: Generator) -> Array:
    return (rng.random((n, n)) < 0.25) * (1 - np.eye(n))


def _crowds(rng: Generator) -> Inputs:
    yield floats([[0, 1, 1], [0, 0, 1], [1, 0, 0]], [1, 0, 0])
    yield floats([[1, 1, 0], [1, 0, 0], [1, 1, 0]], [60, 30, 10])  # none reach the last
    for n in (5, 12):
        cycle = np.roll(np.eye(n), 1, axis=1)
        yield np.maximum(_arrows(n, rng), cycle), rng.dirichlet(np.ones(n))


def _total_restored(A: Array, x: Array) -> Array:
    crowd = x @ A / A.sum(axis=1)
    return crowd * x.sum() / crowd.sum()


def _chain(*weights: float) -> Array:
    return np.diag(weights, 1) + np.diag(weights, -1)


def _pieces(rng: Generator) -> Inputs:
    yield (_chain(1.0, 0, 1),)
    yield (_chain(1.0, 1),)
    yield (_chain(0.0, 2, 0),)
    yield (_chain(1, 0.001, 1),)
    yield floats([[0]])
    yield (np.zeros((3, 3)),)
    yield floats([[0, 1, 2, 0], [1, 0, 3, 0], [2, 3, 0, 0], [0, 0, 0, 0]])
    yield (_chain(*[10.0] * 8, *[0.001] * 60),)
    weights = rng.uniform(0.5, 3, size=19) * (np.arange(19) % 5 != 3)
    order = rng.permutation(20)
    yield (_chain(*weights)[order][:, order],)


def _eigenvalues_below(W: Array, limit: float) -> int:
    return int(np.sum(eigvalsh(np.diag(W.sum(axis=1)) - W) < limit))


def _homes(rng: Generator) -> Inputs:
    yield *floats([[0, 1], [1, 0]]), 0, 0.5
    yield *floats([[0, 1, 1], [0, 0, 1], [0, 0, 0]]), 1, 0.5
    yield *floats([[0, 1], [1, 0]]), 1, 0.9  # as slow to settle as any graph
    yield *floats([[0, 1], [1, 0]]), 1, 0.0
    yield *floats([[0, 1, 1], [0, 0, 1], [0, 0, 0]]), 2, 0.5  # home is dangling
    for n, alpha in ((6, 0.85), (15, 0.9)):
        A = _arrows(n, rng)
        A[2, 0], A[0] = 1, 0
        yield A, 2, alpha


def _settle(A: Array, home: int, alpha: float, stranded: float | None = None) -> Array:
    """`stranded` is the share of a dangling node's readers that each node gets."""
    start = np.eye(len(A))[home]
    steps = A / np.maximum(A.sum(axis=1, keepdims=True), 1)
    steps[~A.any(axis=1)] = start if stranded is None else stranded
    return (1 - alpha) * solve(np.eye(len(A)) - alpha * steps.T, start)


def _hundred_steps(A: Array, home: int, alpha: float) -> Array:
    x = np.full(len(A), 1 / len(A))
    for _ in range(100):
        x = alpha * (x / np.maximum(A.sum(axis=1), 1)) @ A
        x[home] += 1 - x.sum()
    return x


def _labelled(rng: Generator) -> Inputs:
    yield _chain(1.0, 1, 1), *floats([0, nan, nan, 3])
    yield _chain(3.0, 1), *floats([1, nan, 5])
    yield _chain(1.0, 2), *floats([nan, 7, nan])
    yield _chain(1e-9, 3e-9), *floats([-4, nan, 0])
    yield _chain(*[1.0] * 59), np.r_[1, np.full(58, nan), 60]
    extra = _arrows(12, rng)
    x = np.where(np.arange(12) % 4 == 1, rng.normal(size=12), nan)
    yield _chain(*rng.uniform(1, 2, size=11)) + extra + extra.T, x


def _average(W: Array, x: Array, rounds: int = 2**20) -> Array:
    """Replace each gap by its neighbours' average, again and again."""
    step = np.where(np.isnan(x)[:, None], W / W.sum(axis=1)[:, None], np.eye(len(x)))
    return matrix_power(step, rounds) @ np.nan_to_num(x)


def _unseen_cliques(rng: Generator) -> tuple[Any, ...]:
    piece = rng.integers(5, size=7)
    W = np.triu((piece[:, None] == piece) * rng.uniform(0.5, 2, (7, 7)), 1)
    return (W + W.T,)


EXERCISES = {
    "count_arrows": Exercise(
        section="A graph is a matrix",
        inputs=_edge_lists,
        answer=_degrees,
        mistakes={
            "The two are swapped. An arrow leaves the node in column 0.": (
                lambda edges, n: _degrees(edges, n)[::-1]
            ),
            "A node counts once at most: `+=` ignores repeated indices.": (
                lambda edges, n: tuple(np.minimum(d, 1) for d in _degrees(edges, n))
            ),
            "The last nodes are missing. Give `bincount` a `minlength`.": (
                lambda edges, n: tuple(np.bincount(ends) for ends in edges.T)
            ),
        },
    ),
    "transpose_times": Exercise(
        section="The coordinate format",
        inputs=_compressed,
        answer=_transpose_times,
        memory=lambda starts, cols, values, y, p: 2_000_000 if p > 1000 else None,
        mistakes={
            "Work with the stored entries alone: each adds to one entry of the "
            "result.": lambda starts, cols, values, y, p: (
                y @ _dense(starts, cols, values, p)
            ),
            "The last columns are missing. Give `bincount` a `minlength`.": (
                lambda starts, cols, values, y, p: np.bincount(
                    cols, values * np.repeat(y, np.diff(starts))
                )
            ),
            "That is A @ y, without the transpose.": (
                lambda starts, cols, values, y, p: _dense(starts, cols, values, p) @ y
            ),
            "`+=` keeps only one term where an index is repeated.": _last_terms,
        },
    ),
    "walk_once": with_whole(
        [[[0, 1, 1], [1, 0, 0], [1, 0, 0]], [1, 0, 0]],
        section="Random walks",
        inputs=_crowds,
        answer=lambda A, x: (x / A.sum(axis=1)) @ A,
        bug=lambda A, x: x @ A / A.sum(axis=1),
        mistakes={
            "Your crowd walks against the arrows. The transpose was right.": (
                lambda A, x: A @ x / A.sum(axis=1)
            ),
            "Rescaling the result hides the bug: the shares are still wrong.": (
                _total_restored
            ),
            "You divided by the in-degrees. A node shares its crowd among the arrows "
            "that leave it.": lambda A, x: x @ A / A.sum(axis=0),
        },
    ),
    "count_pieces": Exercise(
        section="The Laplacian",
        inputs=_pieces,
        unseen=_unseen_cliques,
        answer=lambda W: _eigenvalues_below(W, 1e-9),
        mistakes={
            "That is the Laplacian's rank. Subtract it from the number of nodes.": (
                lambda W: len(W) - _eigenvalues_below(W, 1e-9)
            ),
            "You missed a weak edge. Only rounding error should count as zero.": (
                lambda W: _eigenvalues_below(W, 0.01)
            ),
            "A long chain of weak edges has eigenvalues far below its weights. Only "
            "rounding error should count as zero.": (
                lambda W: _eigenvalues_below(W, 1e-5)
            ),
            "Nodes minus edges is right only if no edges form a cycle.": (
                lambda W: len(W) - np.count_nonzero(W) // 2
            ),
        },
    ),
    "rank_from": with_whole(
        [[[0, 1, 1], [1, 0, 0], [1, 0, 0]], 1, 0.5],
        section="Damping and PageRank",
        cut=lambda A, home, alpha: _settle(A // A.sum(1)[:, None], home, alpha, 0),
        inputs=_homes,
        answer=_settle,
        same=within(rtol=0, atol=1e-8),
        mistakes={
            "Too few steps: at 0.9 the error may shrink by only a tenth in each.": (
                _hundred_steps
            ),
            "Readers vanish at the dangling nodes. Send them home.": (
                lambda A, home, alpha: _settle(A, home, alpha, 0)
            ),
            "You spread the dangling nodes' readers evenly. They go home too.": (
                lambda A, home, alpha: _settle(A, home, alpha, 1 / len(A))
            ),
        },
    ),
    "smooth_fill": Exercise(
        section="The Laplacian",
        inputs=_labelled,
        answer=_average,
        mistakes={
            "One round of averaging is not enough: the gaps depend on each other.": (
                lambda W, x: _average(W, x, rounds=1)
            ),
            "Averaging spreads slowly along a long chain. Solve the linear system.": (
                lambda W, x: _average(W, x, rounds=1000)
            ),
            "You treated all the edges alike. Use their weights.": (
                lambda W, x: _average(np.sign(W), x)
            ),
            "The filled values have the wrong sign. The known terms change sign as "
            "they cross to the right-hand side.": (
                lambda W, x: np.where(np.isnan(x), -_average(W, x), x)
            ),
        },
    ),
}
