"""Checks for the chapter on training a language model."""

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array, Indices
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within
from matrixbook.plain.classification import softmax


def _texts(rng: Generator) -> Inputs:
    yield np.array([5, 6, 7, 8, 9]), 2
    yield np.array([3, 1, 4, 1, 5, 9]), 2
    yield np.array([2, 7, 1, 8]), 3
    for length, n in ((4, 1), (20, 4), (23, 5)):
        yield rng.integers(50, size=length), n


def _tiled(tokens: Indices, n: int, stride: int) -> Indices:
    return np.lib.stride_tricks.sliding_window_view(tokens, n + 1)[::stride].T


def _slopes(rng: Generator) -> Inputs:
    yield list(floats([3, 0], [0, 4])), 1.0
    yield list(floats([3, 0], [0, 4])), 10.0
    yield list(floats([0, 0], [[0], [0]])), 1.0
    yield [np.array([6, 0]), np.array([[0, 8]])], 5.0
    for limit in (0.5, 50.0):
        yield [rng.normal(size=shape) for shape in [(2, 3), (4,), (3, 3)]], limit


def _length(slopes: list[Array]) -> float:
    return float(np.linalg.norm(np.concatenate([G.ravel() for G in slopes])))


def _clipped(slopes: list[Array], limit: float) -> tuple[Array, ...]:
    length = _length(slopes)
    return tuple(G * (limit / length if length > limit else 1.0) for G in slopes)


def _batches(rng: Generator) -> Inputs:
    yield (np.array([[1, 7], [2, 8], [3, 9]]),)
    for shape in ((4, 1), (5, 3), (3, 6)):
        yield (rng.integers(50, size=shape),)


def _tied(rng: Generator) -> Inputs:
    E, G = floats([[1, 0], [0, 2], [1, 1]], [[1, 0, -1], [0, 2, 0]])
    yield E, np.array([2, 0]), G
    yield E, np.array([1, 1]), G
    yield E.astype(int), np.array([0, 2]), G / 4
    for size, p, n in ((3, 3, 3), (5, 2, 8)):
        tokens = rng.integers(size - 1, size=n)
        yield rng.normal(size=(size, p)), tokens, rng.normal(size=(n, size))


def _through_look_up(E: Array, tokens: Indices, G: Array, add: bool = True) -> Array:
    found = np.zeros(E.shape)
    for token, row in zip(tokens, G @ E):
        found[token] = add * found[token] + row
    return found


def _heads(rng: Generator) -> Inputs:
    Q, K, V, G = floats([[1, 0]], [[0, 1], [0, 3]], [[4], [0]], [[1]])
    yield Q, K, V, softmax(Q @ K.T), G
    for n, m, d, wide in ((3, 3, 3, 3), (2, 5, 4, 3)):
        Q, K, V, G = (
            rng.normal(size=s) for s in [(n, d), (m, d), (m, wide), (n, wide)]
        )
        yield Q, K, V, softmax(Q @ K.T), G


def _head(Q: Array, K: Array, V: Array, A: Array, G: Array, share: int = 1) -> tuple:
    rows = zip(A, G @ V.T)
    to_S = np.array([(np.diag(a) - share * np.outer(a, a)) @ g for a, g in rows])
    return to_S @ K, to_S.T @ Q, A.T @ G


def _matrices(rng: Generator) -> Inputs:
    yield floats([[0, 5], [2, 0]])
    yield floats([[100, 100], [-1, 1]])
    yield (np.array([[3, 0], [4, 5]]),)
    for shape, size in (((4, 2), 1e-3), ((3, 5), 1e3)):
        U, s, Vt = np.linalg.svd(rng.normal(size=shape), full_matrices=False)
        yield (size * U * np.geomspace(1, 0.02, len(s)) @ Vt,)


def _levelled(G: Array) -> Array:
    U, _, Vt = np.linalg.svd(G, full_matrices=False)
    return U @ Vt


EXERCISES = {
    "tiled_windows": Exercise(
        section="Windows",
        inputs=_texts,
        answer=lambda tokens, n: _tiled(tokens, n, n),
        mistakes={
            "Each window should be a column.": lambda tokens, n: _tiled(tokens, n, n).T,
            "Neighbouring windows share a token, so the starts are n apart.": (
                lambda tokens, n: _tiled(tokens, n, n + 1)
            ),
        },
    ),
    "clip": Exercise(
        section="basics#The length of a vector",
        inputs=_slopes,
        answer=_clipped,
        mistakes={
            "You clipped each array by itself. They share one length.": (
                lambda slopes, limit: tuple(_clipped([G], limit)[0] for G in slopes)
            ),
            "Cutting off the large entries changes the direction.": (
                lambda slopes, limit: tuple(np.clip(G, -limit, limit) for G in slopes)
            ),
        },
    ),
    "questions": Exercise(
        section="Windows",
        inputs=_batches,
        answer=lambda batch: (np.concatenate(batch[:-1]), np.concatenate(batch[1:])),
        bug=lambda batch: (batch[:-1].ravel(), batch[1:].T.ravel()),
        mistakes={
            "Now they match each other, but forward goes position by position.": (
                lambda batch: (batch[:-1].T.ravel(), batch[1:].T.ravel())
            ),
        },
    ),
    "tied_gradient": Exercise(
        section="Looking up rows",
        inputs=_tied,
        answer=lambda E, tokens, G: G.T @ E[tokens] + _through_look_up(E, tokens, G),
        mistakes={
            "That is the read-out's message. Add the look-up's.": (
                lambda E, tokens, G: G.T @ E[tokens]
            ),
            "That is the look-up's message. Add the read-out's.": (
                lambda E, tokens, G: _through_look_up(E, tokens, G)
            ),
            "A token that is read twice gets the sum of two messages.": (
                lambda E, tokens, G: (
                    G.T @ E[tokens] + _through_look_up(E, tokens, G, add=False)
                )
            ),
        },
    ),
    "head_backward": Exercise(
        section="The softmax",
        inputs=_heads,
        answer=lambda Q, K, V, A, G: _head(Q, K, V, A, G),
        mistakes={
            "That has the softmax's direct effect alone. Its sum grows too.": (
                lambda Q, K, V, A, G: _head(Q, K, V, A, G, share=0)
            ),
        },
    ),
    "level": Exercise(
        section="Muon",
        inputs=_matrices,
        answer=_levelled,
        same=within(rtol=0, atol=1e-6),
        mistakes={
            "That is the start. Now bring each singular value up to 1.": (
                lambda G: G / np.linalg.norm(G)
            ),
        },
    ),
}
