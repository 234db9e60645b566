import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import log_softmax, softmax
from sympy import diff, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def relu(Z):
    return np.maximum(Z, 0)


def transposed_shape():
    H, G = np.ones((5, 3)), np.ones((5, 2))
    pairs = {r"$H^\top G$": (H.T, G), r"$G^\top H$": (G.T, H)}
    pairs |= {r"$HG^\top$": (H, G.T), r"$GH^\top$": (G, H.T)}
    return {
        name: A.shape[1] == len(B) and (A @ B).shape == (3, 2)
        for name, (A, B) in pairs.items()
    }


def two_nudges():
    w, z = symbols("w z")
    return f"${diff((4 * z).subs(z, 3 * w), w)}$"


def spread_of_sum():
    return f"${np.add.outer([-3, 3], [-4, 4]).std():g}$"


def wins_between():
    rng, cases = np.random.default_rng(0), []
    for _ in range(300):
        W, (b, x) = rng.normal(size=(3, 3)), rng.normal(size=(2, 3))
        if (winner := np.argmax(b + x @ W)) == np.argmax(b - x @ W):
            cases.append(b.argmax() == winner)
    return how_often(cases)


def still_straight():
    rng = np.random.default_rng(0)
    X, b1 = rng.normal(size=(50, 2)), rng.normal(size=500)
    W1, W2, W3 = (rng.normal(size=shape) for shape in [(2, 500), (500, 2), (2, 2)])
    A, Z = np.column_stack([np.ones(50), X]), (X @ W1 + b1) @ W2 + 1

    def straight(Z):
        return np.allclose(A @ np.linalg.lstsq(A, Z)[0], Z)

    return {
        "one layer": straight(Z) and not straight(relu(X @ W1 + b1) @ W2),
        "third layer": not straight(Z @ W3 + 1),
        "softmax": any(softmax(Z, axis=1).argmax(axis=1) != Z.argmax(axis=1)),
    }


def moved_crease():
    grid = np.mgrid[-4:5, -4:5].reshape(2, -1).T
    old, new = (grid[grid.sum(axis=1) + b == 0] for b in (0, -2))
    parallel = np.linalg.matrix_rank(np.diff([*old[:2], *new[:2]], axis=0)[::2]) == 1
    return {
        "parallel line": parallel and [1, 1] in new.tolist(),
        "slides": [-1, -1] in new.tolist(),
        "turns about": [0, 0] in new.tolist(),
        "stays in place": np.array_equal(old, new),
    }


def square_layer():
    H, W, G = np.random.default_rng(0).normal(size=(3, 3, 3))
    nudged = approx_fprime(H.ravel(), lambda h: np.sum(h.reshape(3, 3) @ W * G))
    tries = {"`G @ W.T`": G @ W.T, "`W.T @ G`": W.T @ G, "`H.T @ G`": H.T @ G}
    tries["`G * (H > 0)`"] = G * (H > 0)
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

    def faulty(w):
        return 2 * (w - 1) * [2, 1]

    path = [np.array([3.0, -2])]
    for _ in range(300):
        path.append(path[-1] - 0.05 * faulty(path[-1]))
    w = path[0]
    return {
        "change in the loss": not np.allclose(
            approx_fprime(w, loss), faulty(w), atol=1e-4
        ),
        "loss falls": any(np.diff([loss(w) for w in path[:10]]) >= 0),
        "shape": faulty(w).shape != w.shape,
        "lowest point": not np.allclose(faulty(path[-1]), 0),
    }


def narrow_valley():
    def steps(keep, eta, scale=1.0):
        w, v = np.ones(2), 0
        for step in range(2000):
            v = keep * v - eta * scale * np.array([1, 200]) * w
            w = w + v
            if np.hypot(*w) + np.hypot(*v) < 0.01:
                return step
            if np.hypot(*w) > 1e6:
                break
        return np.inf

    plain = steps(0, 0.0095)
    assert steps(0, 0.0105) == np.inf
    return {
        "keep nine tenths": steps(0.9, 0.0095) < plain / 3,
        "Subtract": steps(-0.9, 0.0095) < plain,
        "half the size": steps(0, 0.0095 / 2) < plain,
        "Divide": steps(0, 0.095, 0.1) < plain - 1,
    }


def equal_start():
    rng = np.random.default_rng(0)
    X = rng.uniform(size=(30, 6))
    Y = np.eye(3)[X[:, :3].argmax(axis=1)]
    W1, W2, b1, b2 = np.full((6, 8), 0.01), np.full((8, 3), 0.01), 0, 0
    for _ in range(200):
        H = relu(X @ W1 + b1)
        G = (softmax(H @ W2 + b2, axis=1) - Y) / 30
        back = G @ W2.T * (H > 0)
        W1, b1 = W1 - X.T @ back / 2, b1 - back.sum(axis=0) / 2
        W2, b2 = W2 - H.T @ G / 2, b2 - G.sum(axis=0) / 2
    alike, moved = np.allclose(W1, W1[:, :1]), np.ptp(W1, axis=0) > 0.1
    return {
        "has changed": alike and moved.all(),
        "flat": not moved.any(),
        "different": not alike,
        "seven": moved.sum() == 1,
    }


def doubled_weights():
    *hidden, last = np.random.default_rng(0).normal(size=(5, 12, 12))

    def scores(gain):
        h = np.ones(12)
        for W in hidden:
            h = relu(h @ (gain * W))
        return h @ (gain * last)

    (factor,) = set(np.round(scores(2) / scores(1), 6))
    return f"by {factor:g}."


def fan_in():
    rng = np.random.default_rng(0)
    X, W = np.abs(rng.normal(size=(50, 800))), rng.normal(size=(800, 400))

    def factor(variance, mean=0.0):
        H = relu(X @ (mean + np.sqrt(variance) * W))
        return np.mean(H**2) / np.mean(X**2)

    assert np.allclose([factor(2 / 50), factor(1 / 50)], [16, 8], rtol=0.25)
    assert factor(2 / 50, 0.01) > factor(2 / 50)
    tries = {"800": (2 / 800,), "40,000": (2 / 40_000,), "2 should": (1 / 50,)}
    tries["positive"] = (2 / 50, 0.01)
    return {k: np.isclose(factor(*v), 1, rtol=0.25) for k, v in tries.items()}
