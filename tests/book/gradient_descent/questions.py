import numpy as np
from sympy import Symbol, exp, log

from tests.questions.claims import how_often

JUDGEMENT = set()
norm = np.linalg.norm
VALLEY = np.array([[1, 0.995], [0.995, 1]])


def walk(H, start, eta, steps, goal=0, momentum=0, decay=1, fade=1):
    """Descend on the quadratic with the Hessian H whose minimum is at `goal`."""
    path, v = [np.array(start, float)], 0
    for k in range(steps):
        v = momentum * v - eta * fade**k * (H @ (path[-1] - goal))
        path.append(decay * path[-1] + v)
    return np.array(path)


def best_step(H):
    return 2 / np.linalg.eigvalsh(H)[[0, -1]].sum()


def one_step_down():
    return f"{walk(np.eye(1), [10], 0.5, 1, goal=6)[-1, 0]:g}"


def repeated_stretch():
    A, v = np.array([[0, 0.9], [0.9, 0]]), np.array([1, -1])
    sizes = np.array([np.linalg.matrix_power(A, k) @ v @ v for k in range(9)])
    ratios = sizes[1:] / sizes[:-1]
    flips = "flips each time" if np.all(ratios < 0) else "flips just once"
    return f"{flips}, and {'shrinks' if np.all(abs(ratios) < 1) else 'grows'}"


def scaled_condition():
    return f"{np.linalg.cond(10 * np.diag([4, 1])):.0f}"


def two_parabolas():
    path = walk(np.diag([1, 9]), [5, 5], 0.2, 60)
    across, up = np.all(path[1:] * path[:-1] < 0, axis=0)
    assert np.allclose(path[:3, 0], [5, 4, 3.2])
    return {
        "closes in": up and norm(path[-1]) < 1e-3,
        "wider": norm(path[-1]) > 5,
        "left and right": across,
        "drops": not up,
    }


def diagonal_limit():
    H = np.array([[4, 1], [1, 4]])

    def converges(eta):
        return norm(walk(H, [1, 0], eta, 250)[-1]) < 1e-3

    limits = {f"${a}/{b}$": a / b for a, b in [(2, 5), (2, 3), (2, 8), (1, 5)]}
    return {
        text: converges(0.98 * eta) and not converges(1.02 * eta)
        for text, eta in limits.items()
    }


def nearer_each_step():
    cases = []
    for draw in np.random.default_rng(0).normal(size=(100, 4, 3)):
        G, start = draw[:3].T @ draw[:3], draw[3]
        H = 10 * G / np.linalg.eigvalsh(G)[-1]
        cases.append(norm(walk(H, start, 0.19, 1)[-1]) < norm(start))
    return how_often(cases)


def bigger_loss():
    def steps(*curvatures):
        H = np.diag(curvatures)
        return np.argmax(norm(walk(H, [0.6, 0.8], best_step(H), 1000), axis=1) < 1e-6)

    assert round(steps(1, 10), -1) == 70
    return f"about {round(steps(100, 10_000), -2):,}."


def age_and_income():
    rng = np.random.default_rng(0)
    columns = rng.normal([45, 30_000], [12, 10_000], (200, 2))
    standard = (columns - columns.mean(axis=0)) / columns.std(axis=0)
    X, Z = (np.column_stack([np.ones(200), table]) for table in (columns, standard))

    def arrives(X, **options):
        H = X.T @ X / 200
        end = walk(H, np.zeros(3), best_step(H), 500, np.ones(3), **options)[-1]
        return norm(end - 1) < 0.01

    assert np.linalg.cond(X.T @ X) > 1e6 * np.linalg.cond(Z.T @ Z)
    return {
        "features": arrives(Z),
        "the target": arrives(X),
        "momentum": arrives(X, momentum=0.9),
        "decay": arrives(X, decay=0.999),
    }


def one_step_enough():
    hessians = [np.array([[1, r], [r, 1]]) for r in (0, 0.9)]
    return how_often(np.allclose(best_step(H) * H, np.eye(2)) for H in hessians)


def decay_same_answer():
    H, cases = np.array([[2, 1], [1, 2]]), []
    for goal in np.random.default_rng(0).normal(size=(4, 2)):
        for decay in (0.9, 0.999):
            *_, before, end = walk(H, [0, 0], 0.4, 100, goal, decay=decay)
            assert np.allclose(before, end) and norm(end) < norm(goal)
            cases.append(np.allclose(end, goal))
    return how_often(cases)


def steady_slope():
    def steps(momentum):
        found = [0]
        for _ in range(100):
            found.append(momentum * found[-1] + 6)
        return found

    assert steps(0.25)[2] == 7.5 and np.isclose(steps(0.75)[-1], 24)
    return f"{steps(0.25)[-1]:g}"


def correlated_columns():
    goal, eta = np.array([2, -1]), best_step(VALLEY)

    def arrives(eta, steps=400, **options):
        end = walk(VALLEY, [0, 0], eta, steps, goal, **options)[-1]
        return norm(end - goal) < 1e-6

    assert not arrives(eta, 2000)
    return {
        "Add 0.9": arrives(eta, momentum=0.9),
        "the weights": arrives(eta / 2, decay=0.9),
        "step size by 0.9": arrives(eta, fade=0.9),
        "ten times": arrives(10 * eta, 50),
    }


def row_curvature():
    z = Symbol("z")

    def curvature(row):
        label, q = row
        return float((log(1 + exp(z)) - label * z).diff(z, 2).subs(z, log(q / (1 - q))))

    rows = [(0, 0.4), (1, 0.01), (1, 0.99), (1, 0.75)]
    assert np.allclose([curvature(rows[0]), curvature(rows[3])], [0.24, 0.1875])
    return "Label {}, with $q = {}$".format(*max(rows, key=curvature))
