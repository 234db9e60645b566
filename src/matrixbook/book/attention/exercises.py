"""Checks for the chapter on attention."""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator
from numpy.typing import NDArray

from matrixbook.arrays import Array, Indices
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _searches(rng: Generator) -> Inputs:
    yield *floats([1, 0], [[5, 5], [1, 0], [-9, 0]]), 2
    yield *floats([0, 2], [[0, -3], [1, -1], [4, 1]]), 3
    yield *floats([1, 1], [[1e-9, 1e-9], [1e9, 0], [-1, 0]]), 1
    for n, p, k in ((4, 4, 2), (9, 5, 4)):
        yield rng.normal(size=p), rng.normal(size=(n, p)) * rng.random((n, 1)), k


def _top(scores: Array, k: int) -> Indices:
    return np.argsort(-scores)[:k]


def _padded(rng: Generator) -> Inputs:
    H = np.array([[[1.0, 0.0], [5.0, 8.0]], [[0.0, 2.0], [9.0, 9.0]]])
    yield H, np.array([[True, True], [True, False]])
    for count, n, p in ((1, 4, 3), (3, 5, 4), (4, 4, 4)):
        real = np.arange(n) < rng.integers(1, n, size=(count, 1))
        yield rng.normal(size=(count, n, p)), rng.permuted(real, axis=1)
    H = np.array([[[1e20, -1e20], [0.0, 0.0], [-3.0, -4.0]]])
    yield H, np.array([[False, True, True]])


def _unit(A: Array) -> Array:
    return A / norm(A, axis=-1, keepdims=True)


def _means(H: Array, real: NDArray[np.bool_]) -> Array:
    return np.array([rows[keep].mean(axis=0) for rows, keep in zip(H, real)])


def _shares(S: Array, axis: int = -1) -> Array:
    return np.exp(S - np.logaddexp.reduce(S, axis=axis, keepdims=True))


def _scores(Q: Array, K: Array) -> Array:
    return Q @ K.T / np.sqrt(Q.shape[1])


def _attend(Q: Array, K: Array, V: Array) -> Array:
    return _shares(_scores(Q, K)) @ V


def _queries_keys_values(rng: Generator) -> Inputs:
    yield floats([[1], [0]], [[1], [3]], [[10, 0], [0, 10]])
    for n, m, d, p in ((1, 3, 2, 2), (4, 4, 4, 4), (3, 6, 5, 2)):
        yield tuple(rng.normal(size=shape) for shape in ((n, d), (m, d), (m, p)))
    yield floats([[0], [-2]], [[1], [1]], [[10, -4], [0, 6]])  # every score ties


def _half_mended(Q: Array, K: Array, V: Array) -> Array:
    S = _scores(Q, K)
    return _shares(S - S.max(axis=0)) @ V


def _queries_keys(rng: Generator) -> Inputs:
    yield floats([[1], [1], [1]], [[1], [1], [1]])
    yield floats([[1, 0], [1, 2]], [[0, 1], [2, 1]])
    yield floats([[1], [1], [1]], [[0], [1], [2000]])
    yield rng.normal(size=(6, 4)), rng.normal(size=(6, 4))
    yield floats([[2, 1]], [[-1, 3]])
    yield floats([[1e6], [1e6]], [[-1e6], [1]])


def _causal(S: Array, blank: float = -np.inf) -> Array:
    return _shares(np.where(np.tri(len(S), dtype=bool), S, blank))


def _zeros_masked(Q: Array, K: Array) -> Array:
    S = np.tril(_scores(Q, K))
    return _shares(np.where(S == 0, -np.inf, S))


def _heads(rng: Generator) -> Inputs:
    yield *floats([[1, 0], [0, 1]], [[1, 2], [3, 0]], [[1, 2], [3, 4]]), 2
    for n, h, d in ((3, 1, 2), (4, 2, 3), (3, 3, 3), (5, 4, 2), (1, 2, 2), (3, 4, 1)):
        yield *rng.normal(size=(3, n, h * d)), h


def _many_heads(Q: Array, K: Array, V: Array, h: int) -> Array:
    return np.hstack(list(map(_attend, *(np.hsplit(M, h) for M in (Q, K, V)))))


def _reshaped_only(Q: Array, K: Array, V: Array, h: int) -> Array:
    stacks = (M.reshape(h, len(M), -1) for M in (Q, K, V))
    return np.reshape(list(map(_attend, *stacks)), V.shape)


def _blocks(rng: Generator) -> Inputs:
    yield floats([[4, 0]], [np.log(3)], [[0, 4]], [0])
    yield floats([[1, 0], [1, 0]], [3000, -3000], [[0, 1], [0, 1]], [3001, -3002])
    for n, p in ((3, 3), (5, 2)):
        yield tuple(rng.normal(size=shape) for shape in ((n, p), n, (n, p), n))
    yield floats([[1, 0], [1, 0]], [-2000, 2000], [[0, 1], [0, 1]], [2000, -2000])
    yield floats([[4, 0]], [5000], [[0, 4]], [5000])


def _blend(out1: Array, weight1: Array, out2: Array, weight2: Array) -> Array:
    return ((weight1 * out1.T + weight2 * out2.T) / (weight1 + weight2)).T


def _join_blocks(out1: Array, log1: Array, out2: Array, log2: Array) -> Array:
    top = np.maximum(log1, log2)
    return _blend(out1, np.exp(log1 - top), out2, np.exp(log2 - top))


EXERCISES = {
    "best_passages": Exercise(
        section="Searching by meaning",
        inputs=_searches,
        answer=lambda q, P, k: _top(_unit(P) @ q, k),
        mistakes={
            "A plain dot product favours long rows. Divide each by its own length.": (
                lambda q, P, k: _top(P @ q, k)
            ),
            "argsort puts the smallest first. You need the largest.": (
                lambda q, P, k: _top(-_unit(P) @ q, k)
            ),
            "Return the rows' indices, not their cosines.": (
                lambda q, P, k: -np.sort(-_unit(P) @ _unit(q))[:k]
            ),
        },
    ),
    "pool": Exercise(
        section="Searching by meaning",
        inputs=_padded,
        answer=lambda H, real: _unit(_means(H, real)),
        mistakes={
            "You averaged the padding too.": lambda H, real: _unit(H.mean(axis=1)),
            "Those are the means. Now scale each to length 1.": _means,
            "You divided by the norm of the whole matrix. Each row needs its own.": (
                lambda H, real: _means(H, real) / norm(_means(H, real))
            ),
        },
    ),
    "attend": Exercise(
        section="Queries and keys and values",
        inputs=_queries_keys_values,
        answer=_attend,
        bug=lambda Q, K, V: _shares(_scores(Q, K), axis=0) @ V,
        mistakes={
            "The rows now add up to 1, but you still subtract each column's maximum, "
            "which changes the weights.": _half_mended,
            "The division by the square root of d was right. Put it back.": (
                lambda Q, K, V: _shares(Q @ K.T) @ V
            ),
        },
    ),
    "causal_weights": Exercise(
        section="The causal mask",
        inputs=_queries_keys,
        answer=lambda Q, K: _causal(_scores(Q, K)),
        mistakes={
            "A score of 0 still gets weight, since exp(0) is 1. Use -np.inf.": (
                lambda Q, K: _causal(_scores(Q, K), blank=0)
            ),
            "A real score can be lower than the number that you mask with. Only "
            "-np.inf is safe.": lambda Q, K: _causal(_scores(Q, K), blank=-1e9),
            "You masked every score of 0, the allowed ones too. Mask by position.": (
                _zeros_masked
            ),
            "You masked after the softmax, so the rows no longer add up to 1.": (
                lambda Q, K: np.tril(_shares(_scores(Q, K)))
            ),
            "A large score overflows. Subtract each row's largest allowed score.": (
                lambda Q, K: (E := np.tril(np.exp(_scores(Q, K)))) / E.sum(1)[:, None]
            ),
            "Divide the scores by the square root of d.": lambda Q, K: _causal(Q @ K.T),
            "Your tokens see the later ones. Keep the lower triangle.": (
                lambda Q, K: np.flip(_causal(np.flip(_scores(Q, K))))
            ),
            "A huge later score has rounded the earlier weights to zero. Mask the "
            "scores before the softmax.": (
                lambda Q, K: (A := np.tril(_shares(_scores(Q, K)))) / A.sum(1)[:, None]
            ),
        },
    ),
    "many_heads": Exercise(
        section="Several heads",
        inputs=_heads,
        answer=_many_heads,
        mistakes={
            "That is one wide head. Each head needs a softmax of its own.": (
                lambda Q, K, V, h: _attend(Q, K, V)
            ),
            "Scale by the square root of one head's width, not of the whole width.": (
                lambda Q, K, V, h: _many_heads(Q / np.sqrt(h), K, V, h)
            ),
            "The heads are right, but you reshaped their stack without swapping the "
            "axes back.": lambda Q, K, V, h: np.reshape(
                np.hsplit(_many_heads(Q, K, V, h), h), V.shape
            ),
            "Reshaping straight to (h, n, d) mixes up the tokens. Reshape to "
            "(n, h, d), and then swap axes.": _reshaped_only,
        },
    ),
    "join_blocks": Exercise(
        section="Queries and keys and values",
        inputs=_blocks,
        answer=_join_blocks,
        mistakes={
            "The block with the larger denominator deserves the larger share.": (
                lambda out1, log1, out2, log2: (out1 + out2) / 2
            ),
            "The formula is right, but the exponentials go out of range. Subtract "
            "each query's larger logarithm first.": (
                lambda out1, log1, out2, log2: _blend(
                    out1, np.exp(log1), out2, np.exp(log2)
                )
            ),
            "The ratio of the denominators overflows when one is far the larger. "
            "Divide both by the larger.": lambda out1, log1, out2, log2: _blend(
                out1, np.ones_like(log1), out2, np.exp(log2 - log1)
            ),
        },
    ),
}
