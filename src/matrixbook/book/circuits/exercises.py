"""Checks for the chapter on circuits."""

import numpy as np
from numpy.linalg import svdvals
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _texts(rng: Generator) -> Inputs:
    yield ([0, 1, 2, 0],)
    yield ([0, 1, 0, 2, 0],)
    yield ([5, 5, 5],)
    yield ([3],)
    for n, size in ((9, 4), (30, 7)):
        yield (rng.integers(size, size=n).tolist(),)


def _copy_rule(tokens: list[int], which: int = -1, step: int = 1) -> list[int]:
    guesses = []
    for i, token in enumerate(tokens):
        earlier = [j for j in range(i) if tokens[j] == token]
        guesses.append(tokens[earlier[which] + step] if earlier else -1)
    return guesses


def _outputs(rng: Generator) -> Inputs:
    yield *floats([[1, 2]], [[1, 0], [3, 1]]), 1
    for n, heads, d, p in ((2, 2, 2, 4), (3, 1, 4, 2), (4, 3, 2, 5), (3, 3, 3, 9)):
        yield rng.normal(size=(n, heads * d)), rng.normal(size=(heads * d, p)), d


def _head_writes(mixed: Array, W_O: Array, d: int) -> Array:
    starts = range(0, len(W_O), d)
    return np.array([mixed[:, i : i + d] @ W_O[i : i + d] for i in starts])


def _patterns(rng: Generator) -> Inputs:
    yield floats([[1, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]])
    for length in (1, 3, 4, 7):
        A = np.tril(rng.random((2 * length, 2 * length)))
        yield (A / A.sum(axis=1, keepdims=True),)


def _stripe(A: Array, step: int) -> float:
    length = len(A) // 2
    return float(np.mean([A[length + j, j + step] for j in range(length)]))


def _parts(rng: Generator) -> Inputs:
    yield floats([[1, 3], [0, 4]], [1, 1], [5, 0])
    yield floats([[2, 0], [0, 0], [-1, 1]], [2, -1], [1, 3])
    for count, p in ((1, 3), (4, 4), (7, 5)):
        yield rng.normal(size=(count, p)), rng.normal(size=p), rng.normal(size=p)


def _rms(X: Array) -> Array:
    return np.sqrt(np.mean(X**2, axis=-1))


def _shares(parts: Array, gain: Array, e: Array) -> Array:
    return parts @ (gain * e) / _rms(parts.sum(axis=0))


def _ablations(rng: Generator) -> Inputs:
    yield *floats([[1, 2], [3, 4]], [[0, 10], [2, 20]]), 1, 1
    for n, m, heads, d, h in ((3, 3, 2, 2, 0), (2, 5, 3, 2, 1), (4, 1, 3, 3, 2)):
        yield rng.normal(size=(n, heads * d)), rng.normal(size=(m, heads * d)), h, d


def _replaced(mixed: Array, row: Array, h: int, d: int) -> Array:
    return np.where(np.arange(mixed.shape[1]) // d == h, row, mixed)


def _keys(rng: Generator) -> Inputs:
    yield *floats([1, 0]), 1
    yield *floats([1, 2, 3, 4]), 0
    for d, gap in ((4, 1), (8, 3), (16, 9)):
        yield rng.normal(size=d), gap


def _turned(k: Array, positions: int) -> Array:
    x, y = np.split(k, 2)
    rates = 100_000.0 ** (-np.arange(len(x)) / len(x))
    pairs = (x + 1j * y) * np.exp(1j * positions * rates)
    return np.concatenate([pairs.real, pairs.imag])


def _two_heads(rng: Generator) -> Inputs:
    yield floats([[1, 0], [1, 1]], [[1], [0]], [[0, 2]], [[1], [2]], [[0], [1]])
    for size, p, d in ((3, 3, 3), (4, 6, 2), (5, 1000, 3)):
        shapes = (size, p), (p, d), (d, p), (p, d), (p, d)
        yield tuple(rng.normal(size=shape) for shape in shapes)


def _match_table(E: Array, W_V: Array, W_O: Array, W_Q: Array, W_K: Array) -> Array:
    return (E @ W_Q) @ ((E @ W_V) @ (W_O @ W_K)).T


def _factors(rng: Generator) -> Inputs:
    yield floats([[3], [4]], [[0], [2]])
    yield floats([[1, 0], [0, 3], [0, 0]], [[2, 0], [0, 0], [0, 1]])
    yield floats([[1, 2], [1, 2], [0, 0]], [[1, 0], [1, 1], [0, 3]])
    for p, d in ((3, 3), (6, 2), (1000, 4)):
        yield rng.normal(size=(p, d)), rng.normal(size=(p, d))


def _spectrum(W_Q: Array, W_K: Array) -> Array:
    left, right = (np.linalg.svd(W, full_matrices=False) for W in (W_Q, W_K))
    return svdvals(left.S[:, None] * left.Vh @ right.Vh.T * right.S)


EXERCISES = {
    "copy_rule": Exercise(
        section="Two layers that copy",
        inputs=_texts,
        answer=lambda tokens: _copy_rule(tokens),
        mistakes={
            "That is the earlier copy itself. Return the token after it.": (
                lambda tokens: _copy_rule(tokens, step=0)
            ),
            "You used the first earlier copy. Use the latest.": (
                lambda tokens: _copy_rule(tokens, which=0)
            ),
        },
    ),
    "head_writes": Exercise(
        section="A head as two low-rank products",
        inputs=_outputs,
        answer=_head_writes,
        mistakes={
            "That is the sum over the heads. Keep them apart.": (
                lambda mixed, W_O, d: mixed @ W_O
            ),
            "Reshaping straight to (heads, n, d) mixes up the tokens. A head owns d "
            "columns.": lambda mixed, W_O, d: (
                mixed.reshape(-1, len(mixed), d) @ W_O.reshape(-1, d, W_O.shape[1])
            ),
        },
    ),
    "stripe_score": Exercise(
        section="Induction heads in SmolLM2",
        inputs=_patterns,
        answer=lambda A: _stripe(A, 1),
        bug=lambda A: _stripe(A, 0),
        mistakes={
            "You moved the wrong way, to the token before the earlier copy.": (
                lambda A: _stripe(A, -1)
            ),
            "The gap is right, but only the rows of the second copy count.": (
                lambda A: np.diag(A, k=1 - len(A) // 2).mean()
            ),
        },
    ),
    "logit_shares": Exercise(
        section="The residual stream as a sum",
        inputs=_parts,
        answer=_shares,
        mistakes={
            "You divided each part by its own rms. Divide all by that of their sum.": (
                lambda parts, gain, e: parts @ (gain * e) / _rms(parts)
            ),
            "Divide by the rms of the whole row, as the model does.": (
                lambda parts, gain, e: parts @ (gain * e)
            ),
            "You left out the gains.": (
                lambda parts, gain, e: _shares(parts, np.ones_like(gain), e)
            ),
        },
    ),
    "mean_ablate": Exercise(
        section="Switching the heads off",
        inputs=_ablations,
        answer=lambda mixed, usual, h, d: _replaced(mixed, usual.mean(axis=0), h, d),
        mistakes={
            "Take the means from `usual`. Those of `mixed` know about this text.": (
                lambda mixed, usual, h, d: _replaced(mixed, mixed.mean(axis=0), h, d)
            ),
            "Each of the head's columns has a mean of its own.": (
                lambda mixed, usual, h, d: _replaced(
                    mixed, usual[:, h * d : (h + 1) * d].mean(), h, d
                )
            ),
        },
    ),
    "query_for_gap": Exercise(
        section="language_model#Positions as rotations",
        inputs=_keys,
        answer=lambda k, gap: _turned(k, -gap),
        mistakes={
            "The model will turn the query forwards by the gap, so turn it back.": (
                lambda k, gap: _turned(k, gap)
            ),
            "The key itself scores highest at a gap of 0.": lambda k, gap: k,
        },
    ),
    "match_table": Exercise(
        section="A head as two low-rank products",
        inputs=_two_heads,
        answer=_match_table,
        memory=lambda E, *rest: 2_000_000 if E.shape[1] >= 1000 else None,
        mistakes={
            "That is the transpose. The token that asks picks the row.": (
                lambda E, W_V, W_O, W_Q, W_K: _match_table(E, W_V, W_O, W_Q, W_K).T
            ),
            "Those keys come from the embeddings. Make them from what the first head "
            "wrote.": lambda E, W_V, W_O, W_Q, W_K: (E @ W_Q) @ (E @ W_K).T,
        },
    ),
    "attention.head_spectrum": Exercise(
        section="The spectrum of a head",
        inputs=_factors,
        answer=_spectrum,
        memory=lambda W_Q, W_K: 2_000_000 if len(W_Q) >= 1000 else None,
        mistakes={
            "W_Q.T @ W_K is small, but it is a different matrix with other singular "
            "values.": lambda W_Q, W_K: svdvals(W_Q.T @ W_K),
            "Singular values multiply only when the singular vectors line up.": (
                lambda W_Q, W_K: svdvals(W_Q) * svdvals(W_K)
            ),
            "The second triangle must be transposed, as W_K is.": (
                lambda W_Q, W_K: svdvals(np.linalg.qr(W_Q).R @ np.linalg.qr(W_K).R)
            ),
        },
    ),
}
