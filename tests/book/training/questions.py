from collections import Counter

import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit, log_softmax, softmax
from sklearn.metrics import log_loss
from sympy import diff, symbols

from matrixbook.datasets import load_training_runs
from tests.questions.claims import how_often

JUDGEMENT = set()


def norm(x):
    return x / np.sqrt(np.mean(np.square(x)))


def loss_of_a_guess():
    loss = log_loss([1], [[0.7, 0.2, 0.1]], labels=[0, 1, 2])
    return rf"$-\log {np.exp(-loss):g}$"


def two_messages():
    a = symbols("a")
    return f"${diff(6 * a + 2 * a)}$"


def longer_row():
    x = np.array([1, -2, 5])
    factors = {"the same": 1, "multiplied by 9": 9, "by 3": 3, "divided": 1 / 9}
    return {k: np.allclose(norm(9 * x), c * norm(x)) for k, c in factors.items()}


def unseen_pair():
    def finite(context=1, times=1, extra=0, extra_total=0):
        def runs(text):
            return [text[i : i + context + 1] for i in range(len(text) - context)]

        seen = Counter(runs("banana"))
        for run in runs("anaba"):
            row = {c: times * seen[run[:-1] + c] + extra for c in "abn"}
            if not row[run[-1]] or not sum(row.values()) + extra_total:
                return False
        return True

    assert not finite()
    return {
        "Start every count": finite(extra=1),
        "Double": finite(times=2),
        "Add 1": finite(extra_total=1),
        "two characters": finite(context=2),
    }


def unshifted_answers():
    """A model that only copies its input has no loss, even on a text never seen."""
    w = np.random.default_rng(0).integers(20, size=200)
    logs = log_softmax(20 * np.eye(20)[w[:-1]], axis=1)
    unshifted, shifted = (-logs[range(199), t].mean() for t in (w[:-1], w[1:]))
    return {
        "was given": unshifted < 0.01 and shifted > np.log(20),
        "by heart": unshifted > 1,
        "last position": -logs[-1, w[-2]] > 1,
    }


def looked_up_rows():
    column = approx_fprime(np.zeros(4), lambda E: E[[1, 3, 1]].sum())
    return str(tuple(map(round, column)))


def across_the_row():
    def along(x, g):
        return approx_fprime(x, lambda x: np.sin(norm(x)) @ g) @ x

    assert np.allclose([norm(np.array([1, 7])), norm(np.array([2, 14]))], [0.2, 1.4])
    pairs = np.random.default_rng(0).normal(size=(30, 2, 4))
    return how_often(abs(along(x, g)) < 1e-5 for x, g in pairs)


def all_slopes_positive():
    def slopes(z, g):
        return approx_fprime(z, lambda z: softmax(z) @ g)

    assert np.allclose(slopes([0.0, 0.0], [6, 2]), [1, -1])
    pairs = np.random.default_rng(0).uniform(0, 3, size=(50, 2, 3))
    return how_often((slopes(z, g) > 0).all() for z, g in pairs)


def zero_down():
    X, gate, up, G = np.random.default_rng(0).normal(size=(4, 3, 3))

    def hidden(gate):
        return X @ gate * expit(X @ gate) * (X @ up)

    def loss(gate, down):
        return np.sum((X + hidden(gate.reshape(3, 3)) @ down.reshape(3, 3)) * G)

    at_down = approx_fprime(np.zeros(9), lambda down: loss(gate, down))
    at_gate = approx_fprime(gate.ravel(), lambda gate: loss(gate, np.zeros(9)))
    expected = (hidden(gate).T @ G).ravel()
    return {
        "what comes back": expected.all() and np.allclose(at_down, expected, atol=1e-5),
        "move first": at_gate.any(),
    }


def confident_start():
    rng = np.random.default_rng(0)
    E, X = 1.5 * rng.normal(size=(80, 64)), rng.normal(size=(2000, 64))
    Z, y = X @ E.T, rng.integers(80, size=2000)

    def loss(Z):
        return -log_softmax(Z, axis=1)[range(len(Z)), y[: len(Z)]].mean()

    assert 25 < loss(Z[:200]) < 35
    tries = {"embeddings": Z[:200] / 100, "minibatch": Z}
    tries["Subtract"] = (Z - Z.max(axis=1, keepdims=True))[:200]
    return {name: abs(loss(Z) - np.log(80)) < 0.1 for name, Z in tries.items()}


def late_jitter():
    def spread(rates, rows=16):
        rng, w = np.random.default_rng(0), np.ones(400)
        for rate in rates:
            w -= rate * (w + rng.normal(size=400) / np.sqrt(rows))
        return np.mean(w**2)

    steady = np.full(200, 0.2)
    tries = {
        "down to zero": spread(np.r_[steady, np.linspace(0.2, 0, 200)]),
        "Raise": spread(2 * steady),
        "smaller minibatches": spread(np.tile(steady, 2), rows=8),
        "twice as long": spread(np.tile(steady, 2)),
    }
    return {name: left < spread(steady) / 2 for name, left in tries.items()}


def short_text():
    _, training, held_out = np.transpose(load_training_runs()["lengths"]["10,000"])
    assert (np.diff(training) < 0).all()
    falls, climb = held_out.argmin() > 0, held_out[-1] - held_out.min()
    return {
        "then climbs": falls and climb > 1,
        "stays level": climb < 0.1,
        "falls throughout": (np.diff(held_out) < 0).all(),
        "climbs throughout": not falls,
    }


def one_rate():
    designs = load_training_runs()["designs"]
    whole, bare = np.array(designs["whole"]), np.array(designs["no norms"])
    good = np.flatnonzero(whole.mean(axis=1) < whole.mean(axis=1).min() + 0.1)[-1]
    assert bare[good].min() > whole[good].max()
    gap = bare.mean(axis=1).min() - whole.mean(axis=1).min()
    return {
        "Other learning rates": gap < 0.1,
        "more seeds": bare[good].min() < whole.max(1)[good],
    }
