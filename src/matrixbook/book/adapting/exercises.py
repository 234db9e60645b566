"""Checks for the chapter on adapting a language model."""

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array, Indices
from matrixbook.exercises.exercise import Exercise, Inputs, close, floats


def _shapes(rng: Generator) -> Inputs:
    yield from [(5, 5), (4, 4), (64, 10), (1, 7), (30, 60), (384, 1536), (4096, 4096)]
    yield from [(1, 1), (2, 2), (7, 1), (10, 64)]


def _adapters(rng: Generator) -> Inputs:
    yield floats([[2], [0]], [[1, 2]], [[0], [4]], [[1, 0]])
    for p, q, k1, k2 in ((4, 4, 2, 2), (6, 5, 1, 3), (5, 7, 2, 1)):
        shapes = ((p, k1), (k1, q), (p, k2), (k2, q))
        yield tuple(rng.normal(size=shape) for shape in shapes)
    yield floats([[1], [2]], [[3, 1]], [[-1], [-2]], [[-3, -1]])
    yield floats([[1], [2]], [[3, 1]], [[1], [1]], [[0, 0]])


def _stacked(
    B1: Array, C1: Array, B2: Array, C2: Array, scale: float
) -> tuple[Array, Array]:
    return np.hstack([B1, B2]) * scale, np.vstack([C1, C2])


def _verify_average(
    pair: tuple[Array, Array], B1: Array, C1: Array, B2: Array, C2: Array
) -> str | None:
    product, total = pair[0] @ pair[1], B1 @ C1 + B2 @ C2
    if close(product, total / 2):
        return None
    return "B @ C is not the mean of the two corrections."


def _draw(rng: Generator, *shapes: tuple[int, int]) -> tuple[Array, ...]:
    return tuple(rng.normal(size=shape) for shape in shapes)


# The last has a p by q matrix of 2.9 MB, where the answers are allowed 1 MB.
_SIZES = ((3, 4, 4, 2), (2, 5, 3, 1), (4, 3, 6, 3), (3, 600, 600, 2))


def _rows(rng: Generator) -> Inputs:
    yield floats([[1, 2]], [[1, 0], [0, 1]], [[1], [1]], [[2, -1]])
    for n, p, q, k in _SIZES:
        yield _draw(rng, (n, p), (p, q), (p, k), (k, q))


def _guesses(rng: Generator) -> Inputs:
    yield np.array([[0.0, 1], [3, 0], [0, 2]]), np.array([0, 1, 1, 1]), 2
    for length, start in ((5, 1), (7, 4), (9, 7), (4, 3)):
        yield rng.normal(size=(length - 1, 5)), rng.integers(5, size=length), start


def _token_losses(Z: Array, tokens: Indices) -> Array:
    return np.logaddexp.reduce(Z, axis=1) - Z[np.arange(len(Z)), tokens[1:]]


def _without_first(Z: Array, tokens: Indices, start: int) -> float:
    losses = _token_losses(Z, tokens)[start:]
    return float(losses.mean()) if len(losses) else np.nan


def _messages(rng: Generator) -> Inputs:
    yield floats([[1, 2]], [[1, 1]], [[1], [2]], [[3, -1]])
    for n, p, q, k in _SIZES:
        yield _draw(rng, (n, p), (n, q), (p, k), (k, q))


def _edits(rng: Generator) -> Inputs:
    yield floats([[1, 0], [0, 1]], [2, 1], [0.5, 2.5], [[-1, -2]])
    yield floats([[1], [2], [0]], [1, 2, 2], [9], [[1, 1, 0], [2, 2, 0]])
    for p, q, m in ((4, 3, 2), (6, 6, 1), (5, 2, 4)):
        W, K = _draw(rng, (p, q), (m, p))
        yield W, rng.normal(size=p), rng.normal(size=q), K


def _edit(W: Array, h: Array, target: Array, K: Array) -> tuple[Array, Array]:
    return np.linalg.pinv(np.vstack([h, K]), rtol=1e-10)[:, :1], target - h[None] @ W


def _verify_edit(
    pair: tuple[Array, Array], W: Array, h: Array, target: Array, K: Array
) -> str | None:
    change, (B, C) = pair[0] @ pair[1], _edit(W, h, target, K)
    if not close(h @ (W + change), target):
        return "h @ (W + B @ C) is not the target."
    if not close(K @ (W + change), K @ W):
        return "The adapter moves a row of K."
    return None if close(change, B @ C) else "A smaller change does the same job."


EXERCISES = {
    "attention.largest_useful_rank": Exercise(
        section="A change of low rank",
        inputs=_shapes,
        unseen=lambda rng: tuple(rng.integers(2, 901, 2).tolist()),
        answer=lambda p, q: sum(k * (p + q) < p * q for k in range(1, p)),
        mistakes={
            "An adapter of exactly the matrix's size saves nothing.": (
                lambda p, q: p * q // (p + q)
            ),
            "A rank is a whole number.": lambda p, q: p * q / (p + q),
        },
    ),
    "unmerged": Exercise(
        section="A change of low rank",
        inputs=_rows,
        answer=lambda H, W, B, C: H @ W + H @ B @ C,
        memory=lambda *_: 1_000_000,
        mistakes={
            "That is the correction alone. Add H @ W.": lambda H, W, B, C: H @ B @ C,
            "That is the model without its adapter.": lambda H, W, B, C: H @ W,
        },
    ),
    "loss_from": Exercise(
        section="A loss on the answer alone",
        inputs=_guesses,
        answer=lambda Z, tokens, start: _token_losses(Z, tokens)[start - 1 :].mean(),
        bug=_without_first,
        mistakes={
            "That scores the prompt as well as the answer.": (
                lambda Z, tokens, start: _token_losses(Z, tokens).mean()
            ),
            "That is the sum of the losses. Take their mean.": (
                lambda Z, tokens, start: _token_losses(Z, tokens)[start - 1 :].sum()
            ),
        },
    ),
    "attention.average_adapters": Exercise(
        section="A change of low rank",
        inputs=_adapters,
        answer=lambda B1, C1, B2, C2: _stacked(B1, C1, B2, C2, 0.5),
        verify=_verify_average,
        mistakes={
            "That is the sum of the corrections. Halve one factor.": (
                lambda B1, C1, B2, C2: _stacked(B1, C1, B2, C2, 1)
            ),
            "Halving both factors quarters their product.": (
                lambda B1, C1, B2, C2: _stacked(B1, C1 / 2, B2, C2 / 2, 0.5)
            ),
        },
    ),
    "thin_gradients": Exercise(
        section="The gradients of the two factors",
        inputs=_messages,
        answer=lambda H, G, B, C: ((C @ G.T @ H).T, B.T @ H.T @ G),
        memory=lambda *_: 1_000_000,
        mistakes={
            "Return the gradient for B first, and then that for C.": (
                lambda H, G, B, C: (B.T @ H.T @ G, (C @ G.T @ H).T)
            ),
        },
    ),
    "edit_row": Exercise(
        section="A change of low rank",
        inputs=_edits,
        answer=_edit,
        verify=_verify_edit,
        mistakes={
            "B points along h. First remove the part of h that K's rows can make.": (
                lambda W, h, target, K: _edit(W, h, target, 0 * K)
            ),
            "C should be what is missing from h @ W, and not the whole target.": (
                lambda W, h, target, K: _edit(0 * W, h, target, K)
            ),
        },
    ),
}
