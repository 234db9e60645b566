import numpy as np
from numpy.linalg import inv, lstsq, matrix_rank, norm, solve
from sympy import Matrix

from tests.questions.claims import how_often

JUDGEMENT = set()


def design(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def residuals(X, y):
    return y - X @ lstsq(X, y)[0]


def perpendicular_part():
    plane, y = np.array([[-1, 0], [2, 0], [2, 1]]), np.array([1, 3, 2])
    assert np.allclose(plane @ lstsq(plane, y)[0], [-1, 2, 2])
    offered = [(2, 1, 0), (-1, 2, 2), (0, 5, 4), (1, 3, 2)]
    return {str(v): np.allclose(v @ plane, 0) for v in offered}


def reachable_target():
    A, offered = np.array([[1, 0], [0, 1], [1, 1]]), [(2, 1, k) for k in range(4)]
    return {str(b): matrix_rank(np.c_[A, b]) == matrix_rank(A) for b in offered}


def centre_column():
    x = np.array([1, 2, 9])
    return f"${(x - x.mean())[1]:g}$"


def no_intercept():
    cases = np.array([[(1, 2), (2, 4)], [(0, 3), (1, 1)]])
    left = [residuals(points[:, :1], points[:, 1]) for points in cases]
    assert np.allclose(left, [[0, 0], [3, 0]])
    return how_often(np.isclose(r.sum(), 0) for r in left)


def same_fitted_values():
    def agree(X, y):
        solution, free = (X.T @ X).gauss_jordan_solve(X.T @ y)
        first, second = (solution.subs(dict.fromkeys(free, value)) for value in (0, 7))
        assert first != second
        return X @ first == X @ second

    cases = [[[1, 1], [2, 2], [3, 3]], [[1, 0, 1], [1, 1, 2], [1, 2, 3]]]
    return how_often(agree(Matrix(X), Matrix([1, 5, 3])) for X in cases)


def truth_fits_better():
    draws = np.random.default_rng(0).normal(size=(200, 2, 10))
    return how_often(
        norm(noise) < norm(residuals(design(x), 1 + 2 * x + noise))
        for x, noise in draws
    )


def close_columns():
    a, b, c = np.random.default_rng(0).normal(size=(3, 100))
    X = np.column_stack([a, a + 1e-8 * b, c])
    y = X @ [1, 2, 3]

    def accurate(call):
        try:
            return np.allclose(call(), [1, 2, 3], atol=1e-5)
        except np.linalg.LinAlgError:
            return False

    return {
        "lstsq": accurate(lambda: lstsq(X, y)[0]),
        "solve(X.T": accurate(lambda: solve(X.T @ X, X.T @ y)),
        "inv": accurate(lambda: inv(X.T @ X) @ X.T @ y),
        "solve(X, y)": accurate(lambda: solve(X, y)),
    }


def metres_to_centimetres():
    u, across = np.array([-1, -1, 1, 1]), np.array([-1, 1, -1, 1])
    height, mass = 1.7 + 0.1 * u, 70 + 5 * u + 8 * across

    def report(x):
        slope, covariance = np.polyfit(x, mass, 1)[0], np.cov(x, mass, ddof=0)[0, 1]
        return f"Slope {slope:,.4g}, covariance {covariance:.4g}"

    assert report(height) == "Slope 50, covariance 0.5"
    return report(100 * height)


def score_rose():
    rng = np.random.default_rng(0)
    x, junk = rng.normal(size=40), rng.normal(size=(20, 40, 25))
    off = residuals(design(x), rng.normal(size=40))
    y = np.sqrt(0.4) * x / x.std() + np.sqrt(0.6) * off / off.std()

    def r_squared(*columns):
        return 1 - np.mean(residuals(design(*columns), y) ** 2) / y.var()

    assert np.isclose(r_squared(x), 0.4)
    return {
        "column space": np.mean([r_squared(x, more) for more in junk]) >= 0.75,
        "units": not np.isclose(r_squared(x, 100 * junk[0]), r_squared(x, junk[0])),
    }


def residual_plot():
    x = np.arange(5) ** 2
    r = residuals(design(x), np.sqrt(x))
    name = {1: "positive", 0: "zero", -1: "negative"}
    (ends,), (between,) = set(np.sign(r[[0, 4]])), set(np.sign(r[1:4]))
    return f"{name[ends]} at the ends, and {name[between]} between"


def lift_by_group():
    x, c = np.tile(np.arange(5), 2), np.repeat([0, 1], 5)
    y = 1 + 2 * x + 3 * c
    offered = {"$c$": c, "$xc$": x * c, "$x^2$": x**2, "$x + 1$": x + 1}
    return {
        text: np.allclose(residuals(design(x, column), y), 0)
        for text, column in offered.items()
    }


def four_times_rows():
    rng, x = np.random.default_rng(0), np.repeat([-0.75, 0.75], 50)

    def report(copies):
        X = design(np.tile(x, copies))
        targets = X @ [[1], [2]] + 6 * rng.normal(size=(len(X), 1000))
        points, slope = residuals(X, targets).std(), lstsq(X, targets)[0][1].std()
        return f"{points:.0f} for the points, and {slope:.1f} for the slope"

    assert report(1) == "6 for the points, and 0.8 for the slope"
    return report(4)


def negative_weight():
    bedrooms, area = np.array([1, 2, 2, 3, 4]), np.array([40, 60, 80, 80, 120])
    price = 3 * area - 10 * bedrooms
    X = design(area, bedrooms)
    beta = lstsq(X, price)[0]
    assert beta[2] < 0 < np.corrcoef(bedrooms, price)[0, 1]
    scaled = design(*((c - c.mean()) / c.std() for c in (area, bedrooms)))
    return {
        "other columns": lstsq(design(bedrooms), price)[0][1] > 0,
        "units": lstsq(scaled, price)[0][2] > 0,
        "set of rows": not np.allclose(X @ beta, price),
    }
