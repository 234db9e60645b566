"""Answers as readers write them, which are wrong only on one sort of input."""

import numpy as np
import pytest

from matrixbook.book.whole import CUT
from matrixbook.exercises import grade
from matrixbook.exercises.checker import find


def says(verdict, words):
    return verdict.status == "failed" and words in " ".join(verdict.message.split())


def as_floats(value):
    if isinstance(value, list):
        return [as_floats(item) for item in value]
    return value.astype(float) if isinstance(value, np.ndarray) else value


# Each stores its result in an array that is like one of its arguments.
LIKE = {
    "basics.combine": lambda weights, vectors: vectors[0],
    "broadcasting.to_unit_range": lambda X: X,
    "broadcasting.standardise_like": lambda new, old: new,
    "linear_systems.invert_two": lambda A: A,
    "cross_validation.line_errors": lambda x, y: y,
    "cross_validation.forecast_errors": lambda X, y, lam, start: y[start:],
    "pca.to_correlation": lambda S: S,
    "your_own_table.level_means": lambda codes, y: y,
    "conditioning.orthonormalise": lambda X: X,
    "kernels.onto_boundary": lambda X, beta, b: X,
    "kernels.feature_distances": lambda K: K,
    "kernels.centre_kernel": lambda K, K_new: K_new,
    "kernels.left_out_residuals": lambda K, y, lam: y,
    "graphs.walk_once": lambda A, x: x,
    "neural_networks.row_probabilities": lambda Z: Z,
    "neural_networks.crease_weights": lambda x, y: y[1:],
}


@pytest.mark.parametrize("name", LIKE)
def test_a_result_stored_among_whole_numbers_fails(name):
    def stored(*arguments, dtype=None):
        result = np.zeros_like(LIKE[name](*arguments), dtype)
        result[...] = find(name).answer(*arguments)
        return result

    assert says(grade(name, stored), CUT)
    assert grade(name, lambda *given: stored(*given, dtype=float)).status == "passed"


def forward_substitute(L, b):
    y = np.zeros_like(b)
    for i in range(len(b)):
        y[i] = (b[i] - L[i, :i] @ y[:i]) / L[i, i]
    return y


def signed_volume(A):
    U, sign = A.copy(), 1
    for j in range(len(U)):
        best = j + abs(U[j:, j]).argmax()
        U[[j, best]], sign = U[[best, j]], sign if best == j else -sign
        if U[j, j]:
            U[j + 1 :] = U[j + 1 :] - np.outer(U[j + 1 :, j] / U[j, j], U[j])
    return sign * U.diagonal().prod()


def straighten(A):
    Q = np.zeros_like(A)
    for j, a in enumerate(A.T):
        w = a - Q @ (Q.T @ a)
        Q[:, j] = w / np.linalg.norm(w)
    return Q


def sensitivity(A):
    def dominant(M):
        return max(np.linalg.eigvals(M), key=abs).real

    G = np.zeros(A.shape)
    for place in np.ndindex(A.shape):
        nudged = A.copy()
        nudged[place] += 1e-6
        G[place] = (dominant(nudged) - dominant(A)) / 1e-6
    return G


def cholesky_factor(S):
    L = np.zeros_like(S)
    for j in range(len(S)):
        left = S[j:, j] - L[j:] @ L[j]
        L[j:, j] = left / np.sqrt(left[0])
    return L


def rank_from(A, home, alpha):
    start, P = np.eye(len(A))[home], A.copy()
    for i, row in enumerate(A):
        P[i] = row / row.sum() if row.any() else start
    return np.linalg.solve(np.eye(len(A)) - alpha * P.T, (1 - alpha) * start)


@pytest.mark.parametrize(
    ("chapter", "answer"),
    [
        ("linear_systems", forward_substitute),
        ("linear_systems", signed_volume),
        ("orthogonality", straighten),
        ("eigendecomposition", sensitivity),
        ("symmetric_matrices", cholesky_factor),
        ("graphs", rank_from),
    ],
)
def test_working_among_whole_numbers_fails(chapter, answer):
    name = f"{chapter}.{answer.__name__}"
    assert says(grade(name, answer), CUT)
    assert grade(name, lambda *given: answer(*map(as_floats, given))).status == "passed"


def nucleus(first, q, p):
    order = np.argsort(-q, kind="stable")
    kept = q.copy()
    kept[order[first(np.cumsum(q[order]) >= p) + 1 :]] = 0
    return kept / kept.sum()


def layers_by(shares):
    def layers_needed(first, s, tolerance):
        return min(first(shares(s) >= 1 - tolerance**2) + 1, len(s))

    return layers_needed


def layers_of_sketch(first, s, norm, tolerance):
    k = first(norm**2 - np.cumsum(s**2) <= (tolerance * norm) ** 2) + 1
    return k if k <= len(s) else -1


def count_pieces(first, W):
    return first(np.linalg.eigvalsh(np.diag(W.sum(axis=1)) - W) > 1e-9)


def nullity(first, A):
    s = np.linalg.svd(A, compute_uv=False)
    return A.shape[1] - first(s <= 1e-12 * s[0])


def null_basis(first, A):
    _, s, Vt = np.linalg.svd(A)
    return Vt[first(s <= 1e-13 * s[0]) :].T


def first_or_end(mask):
    return np.argmax([*mask, True])


@pytest.mark.parametrize(
    ("name", "search", "words"),
    [
        ("language_model.nucleus", nucleus, "argmax"),
        (
            "svd.layers_needed",
            layers_by(lambda s: np.cumsum(s**2) / np.sum(s**2)),
            "argmax",
        ),
        ("svd.layers_needed", layers_by(lambda s: np.cumsum(s**2 / np.sum(s**2))), ""),
        ("large_matrices.layers_needed", layers_of_sketch, "argmax"),
        ("graphs.count_pieces", count_pieces, ""),
        ("subspaces.nullity", nullity, ""),
        ("svd.null_basis", null_basis, ""),
    ],
)
def test_a_search_that_may_find_nothing_fails(name, search, words):
    assert says(grade(name, lambda *given: search(np.argmax, *given)), words)
    assert grade(name, lambda *given: search(first_or_end, *given)).status == "passed"
