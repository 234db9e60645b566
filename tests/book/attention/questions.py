import numpy as np
from scipy.spatial.distance import cosine
from scipy.special import softmax
from scipy.stats import zscore
from sympy import Matrix, exp

from matrixbook.minilm import load_minilm
from tests.questions.claims import how_often

JUDGEMENT = set()


def weights(Q, K):
    return softmax(Q @ K.T / np.sqrt(Q.shape[1]), axis=1)


def longer_vector():
    u, v = np.array([4, 0]), 5 * np.array([0.3, np.sqrt(1 - 0.3**2)])
    assert np.allclose([u @ v, 1 - cosine(u, v)], [6, 0.3])
    return f"{2 * u @ v:g} and {1 - cosine(2 * u, v):g}"


def row_times_matrix():
    X = np.random.default_rng(0).normal(size=(3, 3))
    result = np.array([1, 0, 1]) @ X
    return {
        "last rows": np.allclose(result, X[0] + X[2]),
        "last columns": np.allclose(result, X[:, 0] + X[:, 2]),
    }


def zero_scores():
    raised = Matrix([0, 0, 0]).applyfunc(exp)
    return str(tuple(raised / sum(raised)))


def unequal_passages():
    q, P = np.array([1, 0]), np.array([[9, 0], [0, 1], [20, 20]])
    best = np.argmin([cosine(q, passage) for passage in P])
    scores = {
        "passage's length": P @ q / np.linalg.norm(P, axis=1),
        "question's length": P @ q / np.linalg.norm(q),
        "distance": -np.linalg.norm(P - q, axis=1),
        "softmax": softmax(P @ q),
    }
    assert scores["distance"].argmax() == 1
    return {name: score.argmax() == best for name, score in scores.items()}


def close_is_not_true():
    texts, vectors = load_minilm().contrasts.texts, load_minilm().contrasts.vectors
    assert " not " in texts[2]
    _, _, denial, paraphrase = vectors @ vectors[0]
    return {
        "same subject": denial > paraphrase > 0.5,
        "cosine $-1$": denial < -0.5,
        "no words": abs(paraphrase) < 0.1,
    }


def between_tokens():
    X, M, N = np.random.default_rng(0).normal(size=(3, 4, 4))
    other = np.vstack([X[0] + [1, 2, 0, 5], X[1:]])
    steps = {
        "left": lambda X: M @ X,
        "right": lambda X: X @ M,
        "ReLUs": lambda X: np.maximum(X @ M, 0) @ N,
        "normalisation": lambda X: zscore(X, axis=1),
    }
    return {k: not np.allclose(f(X)[1:], f(other)[1:]) for k, f in steps.items()}


def three_values():
    rng, V = np.random.default_rng(0), np.array([[0, 0], [4, 0], [0, 4]])
    dots = weights(3 * rng.normal(size=(4000, 3)), np.eye(3)) @ V
    inside = (dots >= 0).all() and (dots.sum(axis=1) <= 4).all()
    visited = {tuple(cell) for cell in dots.astype(int)}
    assert np.allclose(softmax([0, 0, 0]) @ V, 4 / 3)
    return {
        "triangle": inside and len(visited) == 4 + 3 + 2 + 1,
        "square": (3, 3) in visited,
        "plane": not inside,
        "nowhere": len(visited) <= 3,
    }


def mutual_weights():
    Q, K = np.random.default_rng(0).normal(size=(2, 3, 2))
    heads = [weights(Q, K), weights(0 * Q, K)]
    return how_often(np.isclose(A[0, 1], A[1, 0]) for A in heads)


def divided_by_width():
    Q, K = np.random.default_rng(0).choice([-1, 1], size=(2, 1000, 400))
    assert softmax([20, 0])[0] - softmax([1, 0])[0] > 0.25
    return f"near {np.sqrt(np.mean((np.vecdot(Q, K) / 400) ** 2)):.2f} in"


def masked_with_zero():
    S = np.random.default_rng(0).normal(size=(4, 4))
    A = softmax(np.tril(S), axis=1)
    return {
        "still get": (A[np.triu_indices(4, 1)] > 0).all(),
        "add up": not np.allclose(A.sum(axis=1), 1),
        "are hidden": not np.tril(A, -1).any(),
        "NaN": np.isnan(A[0]).any(),
    }


def two_jobs():
    q, K = np.full((1, 2), 9.0), np.array([[1, 0], [0, 1], [0, 0]])
    first, second = (weights(q[:, [h]], K[:, [h]])[0, h] for h in (0, 1))
    single = {
        "Add up": weights(np.tile(q, 2), np.tile(K, 2)),
        "longer": weights(10 * q, K),
        "Leave out": softmax(q @ K.T),
    }
    found = {name: A[0, :2].min() > 0.9 for name, A in single.items()}
    return found | {"two softmaxes": min(first, second) > 0.9}


def rescaled_row():
    X, (scale, shift) = np.split(np.random.default_rng(0).normal(size=(22, 5)), [20])
    assert np.allclose(zscore([[1, 5], [13, 53]], axis=1), [-1, 1])
    old, new = (zscore(M, axis=1) * scale + shift for M in (X, 10 * X + 3))
    return how_often(np.isclose(old, new).all(axis=1))


def dog_and_man():
    X, W_Q, W_K, W_V = np.random.default_rng(0).normal(size=(4, 3, 3))
    first, second = (weights(M @ W_Q, M @ W_K) @ M @ W_V for M in (X, X[::-1]))
    return {
        "The same": np.allclose(second[2], first[0]),
        "“man” had": np.allclose(second[2], first[2]),
        "average": np.allclose(second[2], (first[0] + first[2]) / 2),
    }
