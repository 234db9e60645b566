"""Checks for the chapter on a whole language model."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _gains(rng: Generator) -> Inputs:
    yield floats([2, 3], [[1, 1], [1, 0]])
    yield floats([0, -1], [[1, 2], [3, 4]])
    for p, q in ((4, 4), (3, 5), (5, 1)):
        yield rng.normal(size=p), rng.normal(size=(p, q))


def _pairs(rng: Generator) -> Inputs:
    yield [1, 2, 3, 1, 2], 1, 2, 9
    yield [7, 7, 7], 7, 7, 8
    yield [2, 1, 1, 2, 1], 1, 2, 0
    yield [4], 4, 4, 5
    yield [0, 0, 0, 0], 0, 0, 1
    yield rng.integers(0, 3, size=30).tolist(), 0, 1, 3


def _join(tokens: list[int], a: int, b: int, new: int, most: int = -1) -> list[int]:
    text = "".join(map(chr, tokens)).replace(chr(a) + chr(b), chr(new), most)
    return [ord(character) for character in text]


def _last_lost(tokens: list[int], a: int, b: int, new: int) -> list[int]:
    joined = _join(tokens, a, b, new)
    return joined if joined[-1] == new else joined[:-1]


def _heads(rng: Generator) -> Inputs:
    yield floats([[[1]], [[2]], [[3]], [[4]]], [[[1]], [[10]]])
    for heads, groups, n, d in ((6, 2, 2, 4), (9, 3, 3, 2), (3, 1, 2, 3), (2, 2, 3, 2)):
        yield rng.normal(size=(heads, n, d)), rng.normal(size=(groups, n, d))


def _scores(Q: Array, K: Array, group: Callable[[int], int]) -> Array:
    stack = [queries @ K[group(h)].T for h, queries in enumerate(Q)]
    return np.array(stack) / np.sqrt(Q.shape[2])


def _shared(Q: Array, K: Array) -> Array:
    return _scores(Q, K, lambda h: h * len(K) // len(Q))


def _windows(rng: Generator) -> Inputs:
    yield from [(3, 3, 2), (1, 4, 2), (2, 5, 3), (3, 3, 1), (2, 4, 9), (1, 1, 1)]


def _band(n: int, m: int, w: int) -> Array:
    return np.tri(n, m, m - n) - np.tri(n, m, m - n - w)


def _chances(rng: Generator) -> Inputs:
    yield np.array([0.125, 0.5, 0.375]), 0.75
    yield np.array([0.125, 0.625, 0.25]), 0.5
    yield np.array([0.25, 0.125, 0.5, 0.125]), 0.75  # the total reaches p exactly
    yield np.array([0.25, 0.25, 0.25, 0.25]), 0.375
    yield np.array([0.25, 0.0, 0.75]), 1.0
    yield rng.dirichlet(np.ones(12)), 0.8
    yield np.full(10, 0.1), 1.0  # the running total ends just short of 1


def _kept(q: Array, p: float, strictly: bool = False, fewer: int = 0) -> Array:
    order = np.argsort(-q, kind="stable")
    last = np.searchsorted(np.cumsum(q[order]), p, "right" if strictly else "left")
    return np.where(np.isin(np.arange(len(q)), order[: last + 1 - fewer]), q, 0)


def _rescaled(q: Array) -> Array:
    return q / q.sum()


def _short_of(q: Array, p: float) -> Array:
    return _rescaled(_kept(q, p, strictly=True, fewer=1))


def _keys(rng: Generator) -> Inputs:
    yield np.array([[1.0, 0.0], [0.0, 2.0]]), 1
    yield np.array([[1.0, 2.0, 3.0, 4.0]]), -2
    for n, d, shift in ((3, 4, 0), (4, 4, 7), (2, 64, -5000)):
        yield rng.normal(size=(n, d)), shift


def _turned(K: Array, shift: int | Array) -> Array:
    x, y = np.hsplit(K, 2)
    rates = 1e5 ** -np.linspace(0, 1, x.shape[1], endpoint=False)
    points = (x + 1j * y) * np.exp(1j * np.reshape(shift, (-1, 1)) * rates)
    return np.hstack([points.real, points.imag])


def _neighbours_turned(K: Array, shift: int) -> Array:
    order = np.r_[0 : K.shape[1] : 2, 1 : K.shape[1] : 2]
    return _turned(K[:, order], shift)[:, np.argsort(order)]


EXERCISES = {
    "fold_gains": Exercise(
        section="RMS normalisation",
        inputs=_gains,
        answer=lambda gain, W: np.diag(gain) @ W,
        mistakes={
            "That scales the columns of W. Each gain belongs to a row.": (
                lambda gain, W: gain * W
            ),
        },
    ),
    "join_pair": Exercise(
        section="Byte-pair encoding",
        inputs=_pairs,
        answer=lambda tokens, a, b, new: _join(tokens, a, b, new),
        mistakes={
            "You joined only the first pair.": (
                lambda tokens, a, b, new: _join(tokens, a, b, new, 1)
            ),
            "The last token is lost when it is not part of a pair.": _last_lost,
        },
    ),
    "shared_scores": Exercise(
        section="Heads that share keys",
        inputs=_heads,
        answer=_shared,
        bug=lambda Q, K: _scores(Q, K, lambda h: h % len(K)),
        mistakes={
            "Divide a head's number by the heads in one group, not by the number of "
            "groups.": lambda Q, K: _scores(Q, K, lambda h: h // len(K)),
            "The division by the square root of d was right. Put it back.": (
                lambda Q, K: _shared(Q, K) * np.sqrt(Q.shape[2])
            ),
        },
    ),
    "window_mask": Exercise(
        section="Heads that share keys",
        inputs=_windows,
        unseen=lambda rng: (
            *sorted(rng.integers(1, 10, 2).tolist()),
            int(rng.integers(1, 10)),
        ),
        answer=_band,
        mistakes={
            "The window is one too long: a token counts as one of its own w.": (
                lambda n, m, w: _band(n, m, w + 1)
            ),
            "The queries belong to the last n tokens, not the first.": (
                lambda n, m, w: _band(m, m, w)[:n]
            ),
            "Your tokens see later ones. A negative gap is not allowed.": (
                lambda n, m, w: 1 - np.tri(n, m, m - n - w)
            ),
        },
    ),
    "nucleus": Exercise(
        section="Choosing the next token",
        inputs=_chances,
        answer=lambda q, p: _rescaled(_kept(q, p)),
        mistakes={
            "Those are the right tokens. Now rescale them to add up to 1.": (
                lambda q, p: _kept(q, p)
            ),
            "Keep the token that carries the total past p as well.": _short_of,
            "A total of exactly p is enough.": (
                lambda q, p: _rescaled(_kept(q, p, strictly=True))
            ),
            "Put the probabilities back in the order of q.": (
                lambda q, p: np.sort(_rescaled(_kept(q, p)))[::-1]
            ),
            "Rounding can leave the total just short of p, and argmax gives 0 when "
            "nothing is true. Keep every token then.": lambda q, p: _rescaled(
                _kept(q, p if np.cumsum(np.sort(q)[::-1])[-1] >= p else 0)
            ),
        },
    ),
    "move_keys": Exercise(
        section="Positions as rotations",
        inputs=_keys,
        answer=_turned,
        mistakes={
            "Each row already holds the turn for its own position. They all need the "
            "same extra turn.": lambda K, shift: _turned(K, shift + np.arange(len(K))),
            "You turned the wrong way.": lambda K, shift: _turned(K, -shift),
            "Pair entry t with entry t + d/2, not with its neighbour.": (
                _neighbours_turned
            ),
        },
    ),
}
