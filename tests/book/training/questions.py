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
    loss = log_loss([1], [[0.6, 0.3, 0.1]], labels=[0, 1, 2])
    return rf"$-\log {np.exp(-loss):g}$"


def two_messages():
    a = symbols("a")
    return f"${diff(6 * a + 2 * a)}$"


def normed_row():
    return f"${norm(np.array([6, 0, 0, 0]))[0]:g}$"


def last_character():
    def differ(context=1, extra=0, times=1, power=1):
        text = "the then high night " * times
        seen = Counter(text[i : i + context + 1] for i in range(len(text) - context))
        rows = [
            [seen[start[-context:] + c] + extra for c in "e ti"]
            for start in ("th", "gh")
        ]
        first, second = (row[0] / row.sum() for row in np.power(rows, power))
        return first != second

    return {
        "each pair": differ(context=2),
        "Add 1": differ(extra=1),
        "longer text": differ(times=50),
        "temperature": differ(power=2),
    }


def too_good():
    """A head that only fetches the next input has almost no loss on a new text."""
    w = np.random.default_rng(0).integers(20, size=200)
    A = softmax(30 * np.eye(199, k=1), axis=1)
    losses = -log_softmax(20 * A @ np.eye(20)[w[:-1]], axis=1)[range(199), w[1:]]
    return {
        "look ahead": losses.mean() < 0.05 and losses[-1] > 1,
        "was given": np.array_equal(w[:-1], w[1:]),
        "by heart": losses.mean() > 1,
    }


def looked_up_rows():
    column = approx_fprime(np.zeros(4), lambda E: E[[1, 3, 1]] @ [2, 5, 4])
    return f"${column[1]:.0f}$"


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

    def loss(weights):
        gate, up, down = weights.reshape(3, 3, 3)
        return np.sum((X + X @ gate * expit(X @ gate) * (X @ up) @ down) * G)

    slopes = approx_fprime(np.ravel([gate, up, 0 * up]), loss)
    first, second = slopes[18:].any(), not slopes[:18].any()
    return {"Both": first and second, "first": first > second, "second": second > first}


def first_loss():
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
    def spread(rates, rows=1000):
        rng, w = np.random.default_rng(0), np.ones(400)
        slopes = rng.normal(size=rows)
        for rate in rates:
            w -= rate * (w + rng.choice(slopes - slopes.mean(), size=400))
        return np.mean(w**2)

    steady, ramp = np.full(200, 0.2), np.linspace(0, 0.2, 200)
    tries = {
        "fall": spread(np.r_[steady, ramp[::-1]]),
        "climb": spread(np.r_[ramp, steady]),
        "longer text": spread(steady, rows=10_000),
        "twice as long": spread(np.tile(steady, 2)),
    }
    return {name: left < spread(steady) / 2 for name, left in tries.items()}


def one_reading():
    runs = load_training_runs()["lengths"]
    _, training, held_out = np.transpose(list(runs.values())[-1])
    climb, gap = held_out[-1] - held_out.min(), held_out[-1] - training[-1]
    return {
        "close to": climb < 0.01 and gap < 0.2,
        "climbs": climb > 0.1,
        "far above": gap > 0.5,
        "level": np.ptp(held_out) < 0.1,
    }


def small_gap():
    designs = load_training_runs()["designs"]
    best = [min(designs[name], key=np.mean) for name in ("whole", "no norms")]
    return {"several seeds": np.ptp(best, axis=1).max() > 2.11 - 2.10}
