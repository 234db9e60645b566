from itertools import combinations

import numpy as np
from scipy.optimize import approx_fprime
from sympy import Matrix, diff, symbols

from matrixbook.plain import autodiff as ad
from tests.questions.claims import how_often

JUDGEMENT = set()


def reversed_product():
    A, B = np.random.default_rng(0).normal(size=(2, 3, 3))
    tries = {
        r"$(BA)^\top$": (B @ A).T,
        r"$(AB)^\top$": (A @ B).T,
        "$BA$": B @ A,
        "$AB$": A @ B,
    }
    return {name: np.allclose(M, A.T @ B.T) for name, M in tries.items()}


def row_added():
    return str(np.count_nonzero(np.zeros((3, 2)) + np.array([1, 0])))


def through_relu():
    slopes = approx_fprime([3.0, -2.0], lambda z: np.maximum(z, 0) @ [-4, 5])
    return "$({}, {})$".format(*map(round, slopes))


def running_totals():
    a, b, c = inputs = symbols("a b c")
    shaded = np.array(Matrix([a + b + c, b + c, c]).jacobian(inputs)) != 0
    pictures = {
        "below": np.tri(3),
        "above": np.tri(3).T,
        "no others": np.eye(3),
        "both": np.ones((3, 3)),
    }
    return {name: np.array_equal(shaded, M) for name, M in pictures.items()}


def wrong_point():
    x = symbols("x")
    true, squaring = diff((3 * x) ** 2).subs(x, 5), diff(x**2)
    assert true == 90
    return {
        "wrong point": squaring.subs(x, 15) * 3 == true,
        "added": true == 10 + 3,
        "routes": true == 2 * 30,
    }


def one_input():
    widths = [1, 100, 100, 10_000]
    trips = {"Forward": widths[0], "Reverse": widths[-1]}
    mode = min(trips, key=trips.get)
    return f"{mode} mode, in {'one' if trips[mode] == 1 else '10,000'}"


def discarded_values():
    def needs_values(step):
        slopes = [approx_fprime(x, step) for x in ([2.0, 3.0], [-1.0, 5.0])]
        return not np.allclose(*slopes)

    assert not needs_values(np.sum)
    relu, product = needs_values(lambda x: max(x[0], 0)), needs_values(np.prod)
    return {
        "Both": relu and product,
        "The product's,": product > relu,
        "The ReLU's,": relu > product,
    }


def copied_bias():
    table, G = np.random.default_rng(0).normal(size=(2, 50, 4))
    nudged = approx_fprime(np.zeros(50), lambda b: np.sum((table + b[:, None]) * G))
    tries = {f"totals along axis {axis}": G.sum(axis=axis) for axis in (0, 1)}
    tries |= {f"means along axis {axis}": G.mean(axis=axis) for axis in (0, 1)}
    return {
        k: len(g) == 50 and np.allclose(g, nudged, atol=1e-4) for k, g in tries.items()
    }


def two_orders():
    chains = np.random.default_rng(0).integers(-9, 9, (50, 3, 3, 3))
    return how_often((C @ (B @ A) != (C @ B) @ A).any() for A, B, C in chains)


def lost_message():
    a, b, c, d = inputs = [ad.Node(x) for x in (2, 3, 4, 5)]
    L = (a + b) * (a * c) + d
    assert ad.gradients(L, [a]) == [8 + 20]
    heard, waiting = [], [L]
    while waiting:
        parents = [parent for parent, _ in waiting.pop().links]
        heard += parents
        waiting += parents
    return {f"`{name}`": heard.count(node) > 1 for name, node in zip("abcd", inputs)}


def minibatch_step():
    slopes = np.array([5, 3, -1, -3])

    def loss(w):
        return np.mean((w + slopes) ** 2) / 2

    batches = [np.mean(pair) for pair in combinations(slopes, 2) if sum(pair)]
    assert slopes.mean() == 1
    return how_often(loss(-1e-4 * g) < loss(0) for g in batches)


def batch_cloud():
    rng = np.random.default_rng(0)
    slopes = rng.exponential(size=100_000)
    old, new = (rng.choice(slopes, (2000, n)).mean(axis=1).std() for n in (160, 40))
    ratios = {"twice": 2, "four times": 4, "half": 1 / 2, "quarter": 1 / 4}
    return {k: np.isclose(new / old, r, rtol=0.1) for k, r in ratios.items()}


def scaled_loss():
    g = np.array([1.0, -2])
    ratio = ad.Adam(0.01).step(100 * g) / ad.Adam(0.1).step(g)
    factors = {"A tenth": 0.1, "Ten times": 10, "Just as": 1, "thousandth": 0.001}
    return {name: np.allclose(ratio, c) for name, c in factors.items()}
