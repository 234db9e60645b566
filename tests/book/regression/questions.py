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
    plane, y = np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 5, 3])
    nearest = plane @ lstsq(plane, y)[0]
    offered = {
        r"$y - \hat y$": y - nearest,
        r"$\hat y$": nearest,
        "+": y + nearest,
        "$y$": y,
    }
    return {text: np.allclose(v @ plane, 0) for text, v in offered.items()}


def reachable_target():
    matrices = [[[1], [0]], [[1, 1], [0, 0]], [[1, 0], [0, 1]]]
    cases = [(np.array(A), np.array(b)) for A in matrices for b in [(1, 0), (1, 1)]]

    def spans(A, b):
        return len(A) == len(b) and matrix_rank(np.c_[A, b]) == matrix_rank(A)

    tests = {
        "combination of the columns": spans,
        "combination of the rows": lambda A, b: spans(A.T, b),
        "columns of $A$ are": lambda A, b: matrix_rank(A) == len(A.T),
        "rows of $A$ are": lambda A, b: matrix_rank(A) == len(A),
    }
    return {
        text: all(test(A, b) == np.allclose(residuals(A, b), 0) for A, b in cases)
        for text, test in tests.items()
    }


def centre_column():
    x = np.array([1, 2, 6])
    return "({:g}, {:g}, {:g})".format(*(x - x.mean()))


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
    height, mass = 1.7 + 0.12 * u, 70 + 6 * u + 8 * across

    def report(x):
        slope, rho = np.polyfit(x, mass, 1)[0], np.corrcoef(x, mass)[0, 1]
        return f"Slope {slope:,.4g}, correlation {rho:.4g}"

    assert report(height) == "Slope 50, correlation 0.6"
    return report(100 * height)


def score_rose():
    rng = np.random.default_rng(0)
    x, junk = rng.normal(size=40), rng.normal(size=(20, 40, 25))
    off = residuals(design(x), rng.normal(size=40))
    y = np.sqrt(0.4) * x / x.std() + np.sqrt(0.6) * off / off.std()

    def r_squared(*columns):
        return 1 - np.mean(residuals(design(*columns), y) ** 2) / y.var()

    assert np.isclose(r_squared(x), 0.4)
    scaled = (junk[0] - junk[0].mean(axis=0)) / junk[0].std(axis=0)
    before, after = (norm(residuals(design(*c), y)) for c in [[x], [x, junk[0]]])
    return {
        "random numbers": np.mean([r_squared(x, more) for more in junk]) >= 0.75,
        "RMSE": after >= before,
        "standardised": not np.isclose(r_squared(x, scaled), r_squared(x, junk[0])),
    }


def residual_plot():
    x = np.arange(5)
    r = residuals(design(x), x**2)
    assert np.allclose(r, [2, -1, -2, -1, 2])
    name = {1: "positive", 0: "zero", -1: "negative"}
    (ends,), (between,) = set(np.sign(r[[0, 4]])), set(np.sign(r[1:4]))
    return f"{name[ends]} at the ends, and {name[between]} between"


def slope_by_group():
    x, c = np.tile(np.arange(5), 2), np.repeat([0, 1], 5)
    y = 1 + 2 * x + 3 * c + 4 * x * c
    offered = {"$xc$": x * c, "$x + c$": x + c, "$x^2$": x**2, "$1 - c$": 1 - c}
    return {
        text: np.allclose(residuals(design(x, c, column), y), 0)
        for text, column in offered.items()
    }


def four_times_rows():
    rng = np.random.default_rng(0)

    def spreads(copies):
        X = design(np.tile(np.linspace(0, 1, 100), copies))
        targets = X @ [[1], [2]] + rng.normal(size=(len(X), 1000))
        return np.array([lstsq(X, targets)[0][1].std(), residuals(X, targets).std()])

    ratios = spreads(4) / spreads(1)
    offered = {
        "halves, and the scatter stays": (0.5, 1),
        "quarter, and the scatter stays": (0.25, 1),
        "scatter halves": (0.5, 0.5),
        "scatter falls": (0.25, 0.25),
    }
    return {text: np.allclose(ratios, r, rtol=0.1) for text, r in offered.items()}


def negative_weight():
    bedrooms, area = np.array([1, 2, 2, 3, 4]), np.array([40, 60, 80, 80, 120])
    price = 3 * area - 10 * bedrooms
    X = design(area, bedrooms)
    beta = lstsq(X, price)[0]
    assert beta[2] < 0 < np.corrcoef(bedrooms, price)[0, 1]
    scaled = design(*((c - c.mean()) / c.std() for c in (area, bedrooms)))
    return {
        "equal in area": np.isclose(beta[2], price[3] - price[2]),
        "standardising": lstsq(scaled, price)[0][2] > 0,
        "miss its best": not np.allclose(X @ beta, price),
    }
