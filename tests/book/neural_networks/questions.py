import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax
from sympy import diff, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def relu(Z):
    return np.maximum(Z, 0)


def transposed_shape():
    return r"${} \times {}$".format(*(np.ones((5, 2)).T @ np.ones((5, 3))).shape)


def two_nudges():
    w, z = symbols("w z")
    return f"${diff((4 * z).subs(z, 3 * w), w)}$"


def spread_of_sum():
    return f"${np.add.outer([-3, 3], [-4, 4]).var():g}$"


def wins_between():
    rng, cases = np.random.default_rng(0), []
    for _ in range(300):
        W, (b, x) = rng.normal(size=(3, 3)), rng.normal(size=(2, 3))
        if (winner := np.argmax(b + x @ W)) == np.argmax(b - x @ W):
            cases.append(b.argmax() == winner)
    return how_often(cases)


def still_straight():
    X = np.random.default_rng(0).normal(size=(200, 2))
    z = X @ [1, 2] + 0.5
    Z, A = np.outer(relu(z), [1, -1]) + [0, 2], np.column_stack([np.ones(200), X])
    winner = Z.argmax(axis=1)
    return {
        "single crease": z[winner == 0].min() > z[winner == 1].max(),
        "one layer": np.allclose(A @ np.linalg.lstsq(A, Z)[0], Z),
        "softmax": any(softmax(Z, axis=1).argmax(axis=1) != winner),
    }


def unit_crease():
    old, new = np.array([1, 1]), np.array([2, 2])
    before, after = (2 / np.linalg.norm(w) for w in (old, new))
    turns = np.linalg.matrix_rank([old, new]) == 2
    return {
        "towards": after < before,
        "away": after > before,
        "turns": turns,
        "stays": after == before,
    }


def square_layer():
    H, W, G = np.random.default_rng(0).normal(size=(3, 3, 3))
    nudged = approx_fprime(H.ravel(), lambda h: np.sum(h.reshape(3, 3) @ W * G))
    tries = {"`G @ W.T`": G @ W.T, "`W.T @ G`": W.T @ G, "`H.T @ G`": H.T @ G}
    tries["`G @ H.T`"] = G @ H.T
    return {k: np.allclose(M.ravel(), nudged, atol=1e-5) for k, M in tries.items()}


def unit_always_off():
    def moves(seed):
        rng = np.random.default_rng(seed)
        X, W1, W2 = rng.normal(size=(3, 3, 3))
        b = np.array([-1 - (X @ W1)[:, 0].max(), 1, 1])

        def loss(column):
            H = relu(X @ np.column_stack([column, W1[:, 1:]]) + b)
            return -np.diag(log_softmax(H @ W2, axis=1)).mean()

        return approx_fprime(W1[:, 0], loss).any()

    return how_often(moves(seed) for seed in range(10))


def doubtful_slopes():
    def loss(w):
        return np.sum((w - 1) ** 2)

    w = np.array([3.0, -3])
    true, faulty = approx_fprime(w, loss), 2 * (w - 1) * [2, 1]
    return {
        "nudge": not np.allclose(true, faulty, atol=1e-4),
        "small step": loss(w - 0.01 * faulty) >= loss(w),
        "shape": faulty.shape != w.shape,
        "layer by layer": np.ptp(abs(faulty)) > np.ptp(abs(true)),
    }


def narrow_valley():
    def left(keep=0.999, eta=0.01):
        w, v, path = 1.0, 0.0, []
        for _ in range(1000):
            v = keep * v - eta * w
            w += v
            path.append(abs(w))
        return max(path[-100:])

    tries = {"smaller share": left(keep=0.9), "larger share": left(keep=0.9999)}
    tries |= {"smaller step": left(eta=0.002), "larger step": left(eta=0.05)}
    return {name: swing < left() / 2 for name, swing in tries.items()}


def equal_start():
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(30, 6))
    Y = np.eye(3)[X[:, :3].argmax(axis=1)]

    def trained(W2):
        W1, b1, b2 = np.full((6, 8), 0.01), 0, 0
        for _ in range(200):
            H = relu(X @ W1 + b1)
            G = (softmax(H @ W2 + b2, axis=1) - Y) / 30
            back = G @ W2.T * (H > 0)
            W1, b1 = W1 - X.T @ back / 2, b1 - back.sum(axis=0) / 2
            W2, b2 = W2 - H.T @ G / 2, b2 - G.sum(axis=0) / 2
        return W1

    twins, W1 = trained(np.full((8, 3), 0.01)), trained(rng.normal(size=(8, 3)))
    assert np.allclose(twins, twins[:, :1])
    alike, flat = np.allclose(W1, W1[:, :1]), np.allclose(W1, W1[0])
    return {
        "differ": not alike and not flat,
        "copies": alike,
        "still": np.allclose(W1, 0.01),
        "shade": flat,
    }


def doubled_weights():
    *hidden, last = np.random.default_rng(0).normal(size=(4, 12, 12))

    def scores(gain):
        h = np.ones(12)
        for W in hidden:
            h = relu(h @ (gain * W))
        return h @ (gain * last)

    (factor,) = set(np.round(scores(2) / scores(1), 6))
    return f"by {factor:g}."


def fan_in():
    rng = np.random.default_rng(0)
    X, W = rng.normal(size=(500, 50)), rng.normal(size=(50, 200))
    return f"$1/{np.sqrt(np.mean(relu(X @ W) ** 2) / np.mean(X**2)):.0f}$"
