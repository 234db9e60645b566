import numpy as np
import pandas as pd
from scipy.linalg import null_space
from scipy.stats import t
from sklearn.neighbors import KNeighborsRegressor

from tests.questions.claims import how_often

JUDGEMENT = {"whose_means", "fee_column"}


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def fit(y, *columns):
    return np.linalg.lstsq(with_ones(*columns), y)[0]


def fitted(y, *columns):
    return with_ones(*columns) @ fit(y, *columns)


def null_shift():
    X, beta = np.array([[1, 2], [2, 4]]), np.array([3, 1])
    v = null_space(X)[:, 0]
    forms = {r"$X\beta$": X @ beta, "$0$": 0, "+ v": X @ beta + v, "$Xv$": X @ v}
    return {form: np.allclose(X @ (beta + v), value) for form, value in forms.items()}


def reach_of_interval():
    return "{:.0f} to {:.0f}".format(*t.interval(0.95, 300, loc=10, scale=3))


def coded_gaps():
    true = np.linspace(36, 40, 100)
    broken = np.arange(100) % 10 == 5
    x = np.where(broken, -999, true)
    assert round(x.mean()) == -66
    versions = {
        "as gaps": np.where(broken, np.nan, x),
        "Standardise": (x - x.mean()) / x.std(),
        "to 0": np.where(broken, 0, x),
        "the mean": np.where(broken, x.mean(), x),
    }
    target = pd.Series(2 * true)
    return {way: target.corr(pd.Series(x)) > 0.5 for way, x in versions.items()}


def numbered_towns():
    codes = np.arange(1, 4)
    assert np.allclose(fitted([9, 6, 9], codes), 8)
    bath, leeds, york = found = fitted([9, 6, 12], codes)
    return {
        "halfway": np.isclose(leeds, (bath + york) / 2),
        "three times": np.isclose(york, 3 * bath),
        "dependent": np.linalg.matrix_rank(with_ones(codes)) < 2,
        "start from 0": not np.allclose(fitted([9, 6, 12], codes - 1), found),
    }


def new_baseline():
    a, b, c = np.eye(3)
    y = with_ones(b, c) @ [10, 2, 5]
    return "Intercept {:.0f}, with ${:.0f}$ for A and ${:.0f}$".format(*fit(y, a, b))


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
    _, for_height, for_waist = fit(mass, 100 * height, waist)
    assert np.allclose([for_height, for_waist], [0.5, 0.9])
    centred = fit(mass, height - height.mean(), waist - waist.mean())[1:]
    return {
        "multiplied": np.isclose(for_height * (100 * height).std(), 50 * height.std()),
        "divided": np.isclose(for_height / (100 * height).std(), 50 / height.std()),
        "centred": not np.allclose(centred, [50, 0.9]),
    }


def mean_fill():
    def same_slope(x, y):
        filled = np.append(x[:5], [x[:5].mean()] * 3)
        return np.isclose(fit(y, filled)[1], fit(y[:5], x[:5])[1])

    draws = np.random.default_rng(0).normal(size=(20, 2, 8))
    return how_often(same_slope(x, y) for x, y in draws)


def patient_folds():
    """The features identify a patient and say nothing else, so no method has skill."""
    rng = np.random.default_rng(0)
    patient, visit = np.divmod(np.arange(2000), 20)
    X = rng.normal(size=(100, 3))[patient] + 0.01 * rng.normal(size=(2000, 3))
    y = rng.normal(size=100)[patient]
    held_out = {
        "whole patients": rng.permutation(100)[patient] < 20,
        "Shuffle": rng.permutation(2000) < 400,
        "four visits": visit < 4,
        "latest visit": visit == 19,
    }

    def error(held):
        model = KNeighborsRegressor(1).fit(X[~held], y[~held])
        return np.mean((model.predict(X[held]) - y[held]) ** 2)

    return {way: error(held) > 0.5 * y.var() for way, held in held_out.items()}


def one_new_row():
    def dummies(*towns, drop_first=True):
        table = pd.DataFrame({"town": towns})
        return list(pd.get_dummies(table, drop_first=drop_first).columns)

    assert dummies("Bath", "Leeds", "York") == ["town_Leeds", "town_York"]
    assert dummies("York", drop_first=False) == ["town_York"]
    pieces = ["No dummy", "alone", "`town_Leeds` and", "each of the three"]
    return pieces[len(dummies("York"))]
