from fractions import Fraction

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from tests.questions.claims import how_often

JUDGEMENT = set()
norm = np.linalg.norm


def with_condition(kappa, rows, columns):
    rng = np.random.default_rng(0)
    U = np.linalg.qr(rng.normal(size=(rows, columns)))[0]
    V = np.linalg.qr(rng.normal(size=(columns, columns)))[0]
    return U * np.geomspace(1, 1 / kappa, columns) @ V.T


def classical(X):
    Q, R = np.zeros_like(X), np.zeros((X.shape[1],) * 2)
    for j, column in enumerate(X.T):
        R[:j, j] = column @ Q[:, :j]
        left = column - Q @ R[:, j]
        R[j, j] = norm(left)
        Q[:, j] = left / R[j, j]
    return Q, R


def ratio_of_stretches():
    return f"{np.linalg.cond(np.diag([60, 10, 2])):.0f}"


def orthonormal_product():
    X = with_condition(5, 4, 2)
    Q, R = np.linalg.qr(X)
    forms = {"$R$": R, r"$R^\top$": R.T, r"$R^\top R$": R.T @ R, "$I$": np.eye(2)}
    return {form: np.allclose(Q.T @ X, value) for form, value in forms.items()}


def normal_equations():
    assert np.isclose(np.linalg.lstsq([[4], [3]], [1, 2])[0][0], 0.4)
    return f"{np.linalg.lstsq([[1], [2]], [4, 3])[0][0]:g}"


def lost_addition():
    seen = [x for x in ("1e-12", "1e-2", "1e8", "1e18") if 1e20 + float(x) != 1e20]
    return f"`{min(seen, key=float)}`"


def variance_far_out():
    x = 1e9 + np.random.default_rng(0).normal(size=1000)
    exact = [Fraction(value) for value in x]
    true = float(sum(v * v for v in exact) / 1000 - (sum(exact) / 1000) ** 2)
    assert np.spacing(1e18) / 2 == 64

    def short_cut(x):
        return np.mean(x**2) - x.mean() ** 2

    ways = {
        "First subtract": short_cut(x - 1e9),
        "smallest": np.cumsum(np.sort(x**2))[-1] / 1000 - x.mean() ** 2,
        "each square": np.mean(x**2 - x.mean() ** 2),
        "divide": 1e18 * short_cut(x / 1e9),
    }
    return {way: abs(found / true - 1) < 0.1 for way, found in ways.items()}


def too_much_growth():
    angles = np.radians(np.arange(0, 180, 15))
    units = np.column_stack([np.cos(angles), np.sin(angles)])
    undo = np.linalg.inv(np.diag([50, 1]))
    moves = [norm(undo @ (0.001 * e)) / norm(undo @ b) for b in units for e in units]
    assert np.isclose(max(moves), 0.05)
    return how_often(move > 0.1 for move in moves)


def tiny_residual():
    def six_digits(kappa):
        A, x = np.diag([1, 1 / kappa]), np.ones(2)
        found = x + np.array([0, 5e-16 * kappa])
        assert norm(A @ x - A @ found) / norm(found) < 1e-15
        return norm(found - x) / norm(x) < 1e-6

    return how_often(map(six_digits, [100, 1e14]))


def four_digits():
    A, x = with_condition(1e6, 8, 8), np.random.default_rng(1).normal(size=(8, 20))
    digits = -np.log10(norm(np.linalg.solve(A, A @ x) - x) / norm(x))
    return {f"about {k}.": abs(digits - k) < 2 for k in (1, 6, 10, 16)}


def five_digits_wanted():
    """That the cheapest method is accurate enough. Its cost is the textbook count."""
    X, beta = with_condition(1e3, 400, 8), np.arange(1, 9)
    found = cho_solve(cho_factor(X.T @ X), X.T @ (X @ beta))
    return {"Cholesky": norm(found - beta) < 1e-9 * norm(beta)}


def triangle_condition():
    tables = [with_condition(kappa, 7, 3) for kappa in (1, 30, 1e6)]
    cond = np.linalg.cond
    return how_often(np.isclose(cond(np.linalg.qr(X)[1]), cond(X)) for X in tables)


def product_checks_out():
    X = with_condition(1e12, 40, 8)
    Q, R = classical(X)
    assert abs(Q @ R - X).max() < 1e-15
    easy, y = with_condition(5, 40, 8), np.arange(40)
    good, triangle = classical(easy)
    beta = np.linalg.lstsq(easy, y)[0]
    return {
        "far from $I$": abs(Q.T @ Q - np.eye(8)).max() > 0.5,
        "column space": not np.allclose(triangle @ beta, good.T @ y),
    }


def mirror_image():
    v, x = np.array([1, 1]), np.array([3, 1])
    assert list(v * (v @ x) / (v @ v)) == [2, 2]
    return "({:.0f}, {:.0f})".format(*(np.eye(2) - 2 * np.outer(v, v) / (v @ v)) @ x)


def diagonal_lstsq():
    X, y = np.diag([1e18, 1.0]), [1e18, 1.0]
    assert np.allclose(np.linalg.solve(X, y), 1)
    return "({:.0f}, {:.0f})".format(*abs(np.linalg.lstsq(X, y)[0]))
