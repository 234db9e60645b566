import numpy as np
import pandas as pd
from scipy.stats import t, zscore
from sklearn.preprocessing import StandardScaler

from tests.questions.claims import how_often

JUDGEMENT = {"fee_column", "patient_folds"}


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def fit(y, *columns):
    return np.linalg.lstsq(with_ones(*columns), y)[0]


def fitted(y, *columns):
    return with_ones(*columns) @ fit(y, *columns)


def null_shift():
    beta, v = np.array([[2, 1], [1, -1]])
    X = np.linalg.solve([beta, v], [[3, 6], [0, 0]]).T
    return "({:.0f}, {:.0f})".format(*X @ (beta + v))


def reach_of_interval():
    return "{:.0f} to {:.0f}".format(*t.interval(0.95, 300, loc=10, scale=3))


def coded_gaps():
    x, broken = np.linspace(-1, 1, 100), np.arange(100) % 10 == 5
    true = 38 + 2 * x
    y = np.where(broken, -999, true)
    fits = {
        "Drop": fit(y[~broken], x[~broken]),
        "Fill": fit(np.where(broken, y[~broken].mean(), y), x),
        "Standardise": fit((y - y.mean()) / y.std(), x) * y.std() + [y.mean(), 0],
        "ridge": [y.mean(), x @ y / (x @ x + 10)],
    }
    assert 0 < fits["Fill"][1] < 1.9 and y.mean() < 0
    return {way: np.allclose(found, [38, 2]) for way, found in fits.items()}


def numbered_towns():
    codes, rents = np.arange(1, 4), [9, 6, 12]
    assert np.allclose(fitted([9, 6, 9], codes), 8)
    bath, leeds, york = found = fitted(rents, codes)
    return {
        "tied": np.isclose(leeds, (bath + york) / 2),
        "dependent": np.linalg.matrix_rank(with_ones(codes)) < 2,
        "baseline": not np.allclose(fitted(rents, codes - 1), found),
        "standardised": not np.allclose(fitted(rents, zscore(codes)), found),
    }


def new_baseline():
    a, b, c = np.eye(3)
    intercept, _, for_b = fit(with_ones(b, c) @ [10, 2, -5], a, b)
    return f"Intercept {intercept:.0f}, with {for_b:.0f} for B"


def two_categories():
    def independent(first, second):
        table = pd.DataFrame({"first": list(first), "second": list(second)})
        X = with_ones(pd.get_dummies(table, drop_first=True, dtype=float))
        return np.linalg.matrix_rank(X) == X.shape[1]

    return how_often([independent("aabb", "xyxy"), independent("abcd" * 3, "xxyy" * 3)])


def drop_redundant():
    draws = np.random.default_rng(0).normal(size=(20, 3, 8))
    return how_often(
        not np.allclose(fitted(y, a, b, 2 * a - b), fitted(y, a, b))
        for a, b, y in draws
    )


def largest_coefficient():
    rng = np.random.default_rng(0)
    height, waist = rng.normal(1.7, 0.1, 30), rng.normal(85, 10, 30)
    mass = 50 * height + 0.9 * waist - 90
    assert np.allclose(fitted(mass, 100 * height, waist), fitted(mass, height, waist))
    return {
        "units": np.allclose(fit(mass, 100 * height, waist)[1:], [0.5, 0.9]),
        "dependent": np.linalg.matrix_rank(with_ones(height, waist)) < 3,
    }


def mean_fill():
    def same_slope(x, y):
        filled = np.append(x[:5], [x[:5].mean()] * 3)
        return np.isclose(fit(y, filled)[1], fit(y[:5], x[:5])[1])

    draws = np.random.default_rng(0).normal(size=(20, 2, 8))
    return how_often(same_slope(x, y) for x, y in draws)


def one_new_row():
    def dummies(*towns, drop_first=True):
        table = pd.DataFrame({"town": towns})
        return list(pd.get_dummies(table, drop_first=drop_first).columns)

    assert dummies("Bath", "Leeds", "York") == ["town_Leeds", "town_York"]
    assert dummies("York", drop_first=False) == ["town_York"]
    pieces = ["No dummy", "alone", "`town_Leeds` and", "each of the three"]
    return pieces[len(dummies("York"))]


def whose_means():
    scaler = StandardScaler(with_std=False).fit([[7], [9]])
    return f"{1 - scaler.transform([[1], [3]])[0, 0]:.0f}"
