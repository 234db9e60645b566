import numpy as np
from scipy.spatial.distance import cosine
from scipy.special import softmax
from scipy.stats import zscore
from sympy import Matrix, exp, log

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
    return str(tuple(Matrix([[1, -1]]) @ Matrix([[5, 2], [3, 4]])))


def zero_scores():
    raised = Matrix([0, log(3)]).applyfunc(exp)
    return f"${raised[0] / sum(raised)}$"


def unequal_passages():
    q, P = np.array([2, 0]), np.array([[9, 0], [0, 1], [20, 20]])
    best = np.argmin([cosine(q, passage) for passage in P])
    U, u = P / np.linalg.norm(P, axis=1, keepdims=True), q / np.linalg.norm(q)
    by_work = {
        "Neither": P @ q,
        "The question,": P @ u,
        "The passages,": U @ q,
        "Both": U @ u,
    }
    return next(name for name, scores in by_work.items() if scores.argmax() == best)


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
    rng = np.random.default_rng(0)
    X, found = rng.normal(size=(8, 5)), {}
    other = X + np.eye(8, 1)
    for n in (5, 8):
        M, shape = rng.normal(size=(n, n)), rf", where $M$ is ${n} \times {n}$."
        found["$MX$" + shape] = n == len(X) and (M @ other != M @ X)[1:].any()
        found["$XM$" + shape] = n == len(X.T) and not np.allclose(
            (X @ M)[1:], (other @ M)[1:]
        )
    return found


def three_values():
    rng, V = np.random.default_rng(0), np.array([[0, 0], [4, 0], [0, 4]])
    dots = weights(9 * rng.normal(size=(4000, 2)), np.eye(2)[[0, 1, 1]]) @ V
    assert np.allclose(*dots.T)
    return "$({:.0f}, {:.0f})$ to $({:.0f}, {:.0f})$".format(
        *dots.min(axis=0), *dots.max(axis=0)
    )


def mutual_weights():
    Q, K = np.random.default_rng(0).normal(size=(2, 3, 2))
    heads = [weights(Q, K), weights(0 * Q, K)]
    return how_often(np.isclose(A[0, 1], A[1, 0]) for A in heads)


def divided_by_width():
    Q, K = np.random.default_rng(0).choice([-1, 1], size=(2, 4000, 100))
    return f"$1/{1 / np.sqrt(np.mean((np.vecdot(Q, K) / 100) ** 2)):.0f}$"


def masked_with_zero():
    A = np.tril(softmax(np.random.default_rng(0).normal(size=(4, 4)), axis=1))
    return {
        "still mixed": np.triu(A, 1).any(),
        "add up": not np.allclose(A.sum(axis=1), 1),
        "are hidden": not np.tril(A, -1).any(),
        "nothing": not A[0].any(),
    }


def two_jobs():
    q, K = np.full((1, 2), 9.0), np.array([[1, 0], [0, 1], [0, 0]])
    first, second = (weights(q[:, [h]], K[:, [h]])[0, h] for h in (0, 1))
    single = {
        "more entries": weights(np.tile(q, 2), np.tile(K, 2)),
        "sharpen": weights(10 * q, K),
        "position": weights(q, K + np.arange(3)[:, None] / 10),
    }
    found = {name: A[0, :2].min() > 0.9 for name, A in single.items()}
    return found | {"second head": min(first, second) > 0.9}


def rescaled_row():
    X, (scale, shift) = np.split(np.random.default_rng(0).normal(size=(22, 5)), [20])
    assert np.allclose(zscore([[1, 5], [13, 53]], axis=1), [-1, 1])
    old, new = (zscore(M, axis=1) * scale + shift for M in (X, 10 * X + 3))
    return how_often(np.isclose(old, new).all(axis=1))


def dog_and_man():
    rng = np.random.default_rng(0)
    X, (W_Q, W_K, W_V) = rng.normal(size=(4, 3)), rng.normal(size=(3, 3, 3)) / 2

    def outputs(M):
        scores = np.where(np.tri(4), M @ W_Q @ (M @ W_K).T, -np.inf)
        return softmax(scores, axis=1) @ M @ W_V

    _, bites, _, today = ~np.isclose(outputs(X), outputs(X[[2, 1, 0, 3]])).all(axis=1)
    return {"“bites”": bites > today, "“today”": today > bites, "Both": bites and today}
