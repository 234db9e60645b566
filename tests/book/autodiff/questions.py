from itertools import combinations

import numpy as np
from scipy.optimize import approx_fprime
from sympy import Matrix, diff, exp, symbols

from matrixbook.plain import autodiff as ad
from tests.questions.claims import how_often

JUDGEMENT = set()


def reversed_product():
    A, B = np.random.default_rng(0).normal(size=(2, 3, 3))
    tries = {r"$B^\top A^\top$": B.T @ A.T, r"$A^\top B^\top$": A.T @ B.T}
    tries |= {"$BA$": B @ A, r"$AB^\top$": A @ B.T}
    return {name: np.allclose(M, (A @ B).T) for name, M in tries.items()}


def row_added():
    return str(np.count_nonzero(np.zeros((3, 2)) + np.array([1, 0])))


def through_relu():
    slopes = approx_fprime([3.0, -2.0], lambda z: np.maximum(z, 0) @ [-4, 5])
    return "$({}, {})$".format(*map(round, slopes))


def running_totals():
    a, b, c = inputs = symbols("a b c")
    shaded = np.array(Matrix([a, a + b, a + b + c]).jacobian(inputs)) != 0
    pictures = {"below": np.tri(3), "above": np.tri(3).T, "diagonal, and": np.eye(3)}
    pictures["bottom row"] = np.outer([0, 0, 1], [1, 1, 1])
    return {name: np.array_equal(shaded, M) for name, M in pictures.items()}


def wrong_point():
    x = symbols("x")
    true, squaring = diff((3 * x) ** 2).subs(x, 1), diff(x**2)
    assert true == 18
    return {
        "at 3": squaring.subs(x, 3) * 3 == true,
        "at 9": squaring.subs(x, 9) * 3 == true,
        "added": squaring.subs(x, 1) + 3 == true,
    }


def one_input():
    widths = [1, 100, 100, 10_000]
    entries = np.multiply(widths[:-1], widths[1:]).sum()
    forward, reverse = widths[0] * entries, widths[-1] * entries
    assert np.isclose((1.1**2 - 1) / 0.1, 2.1)
    return {"the input's": forward < reverse, "each output's": reverse < forward}


def discarded_values():
    a, b, g = symbols("a b g")
    product, chain = g * diff(a * b, a), g * diff(exp(a), a)
    return {
        "can depend on": product.has(b),
        "used twice": not chain.has(a),
        "Jacobian": np.eye(1000).size < 1000,
    }


def copied_bias():
    table, G = np.random.default_rng(0).normal(size=(2, 50, 4))
    nudged = approx_fprime(np.zeros(4), lambda b: np.sum((table + b) * G))
    tries = {"`G`": G}
    for axis in (0, 1):
        tries[f"`G.sum(axis={axis})`"] = G.sum(axis=axis)
        tries[f"`G.mean(axis={axis})`"] = G.mean(axis=axis)
    del tries["`G.mean(axis=0)`"]
    return {
        name: g.shape == (4,) and np.allclose(g, nudged, atol=1e-4)
        for name, g in tries.items()
    }


def two_orders():
    chains = np.random.default_rng(0).integers(-9, 9, (50, 3, 3, 3))
    return how_often((C @ (B @ A) != (C @ B) @ A).any() for A, B, C in chains)


def lost_message():
    def has_second_message(node):
        heard, waiting = [], [node]
        while waiting:
            parents = [parent for parent, _ in waiting.pop().links]
            heard += parents
            waiting += parents
        return len(set(heard)) < len(heard)

    a, b, c = ad.Node(2), ad.Node(3), ad.Node(4)
    assert ad.gradients((a + b) * b, [b]) == [5 + 3]
    tries = {"`(a + b) * b`": (a + b) * b, "`(a + b) * c`": (a + b) * c}
    tries |= {"`(a + 1) * 3`": (a + 1) * 3, "`b * 2 * 2`": b * 2 * 2}
    return {name: has_second_message(node) for name, node in tries.items()}


def noisy_step():
    slopes = np.array([5, 3, -1, -3])

    def loss(w):
        return np.mean((w + slopes) ** 2) / 2

    batches = [np.mean(pair) for pair in combinations(slopes, 2) if sum(pair)]
    assert slopes.mean() == 1
    return how_often(loss(-1e-4 * g) < loss(0) for g in batches)


def batch_cloud():
    rng = np.random.default_rng(0)
    slopes = rng.exponential(size=100_000)
    small, large = (rng.choice(slopes, (2000, n)).mean(axis=1) for n in (10, 160))
    ratio = round(small.std() / large.std())
    centred = abs(small.mean() - large.mean()) < 0.03
    return {"a quarter": ratio == 4 and centred, "sixteenth": ratio == 16}


def scaled_loss():
    def path(scale):
        points, m, s = [np.array([1.0, -2])], 0, 0
        for t in range(1, 30):
            g = scale * np.array([[3, 1], [1, 2]]) @ points[-1]
            m, s = 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g**2
            step = m / (1 - 0.9**t) / np.sqrt(s / (1 - 0.999**t))
            points.append(points[-1] - 0.1 * step)
        return np.diff(points, axis=0)

    old, new = path(1), path(100)
    return {
        "the same": np.allclose(new, old),
        "100 times": np.allclose(new[0], 100 * old[0]),
        "10 times": np.allclose(new[0], 10 * old[0]),
        "hundredth": np.allclose(new[0], old[0] / 100),
    }
