import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from matrixbook import fit_least_squares
from tools import exact

pytestmark = pytest.mark.filterwarnings("error")

EXTRA_DIGITS = np.finfo(np.longdouble).eps < 1e-18


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(params=["long double", "double"])
def extra_digits(request, monkeypatch):
    """Run a test as on this machine, then as where long double is plain float64."""
    if request.param == "double":
        monkeypatch.setattr(np, "longdouble", np.float64)
    return EXTRA_DIGITS and request.param == "long double"


def fitted(X, y, **options):
    model = fit_least_squares(X, y, **options)
    return np.r_[model.intercept, model.coef]


def powers(x, degree):
    return np.asarray(x, dtype=float)[:, None] ** np.arange(1, degree + 1)


@pytest.mark.parametrize("size", [0, 1, 100, 10_000])
def test_a_quintic_under_huge_residuals(size, rng, extra_digits):
    # Sixth differences are orthogonal to every quintic, so each coefficient stays 1.
    r = np.convolve(rng.integers(-99, 99, 15), [1, -6, 15, -20, 15, -6, 1])
    X = powers(range(21), 5)
    found = fitted(X, 1 + X.sum(axis=1) + size * r)
    assert exact.digits(found, 1.0) > (9.5 if extra_digits else 5.5)


@pytest.mark.parametrize(
    ("low", "high", "degree", "with_extra", "without"),
    [(-9, -3, 10, 9, 6), (1e5, 3e6, 2, 14, 11), (1950, 2020, 4, 10, 6)],
)
def test_ill_conditioned_polynomials(
    low, high, degree, with_extra, without, rng, extra_digits
):
    x = rng.uniform(low, high, 80)
    X, y = powers(x, degree), np.sin(6 * x / (high - low)) + rng.normal(size=80) / 100
    digits = exact.digits(fitted(X, y), exact.fit(X, y))
    assert digits > (with_extra if extra_digits else without)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("n", [3, 16, 4500])
def test_columns_that_trend_together(n, intercept, rng):
    X = (np.arange(n)[:, None] + rng.normal(size=(n, 2))) * [1e4, 1e-3] + [1e6, 1]
    y = X @ [1e-3, 1e4] + rng.normal(size=n)
    truth = exact.fit(X, y, intercept=intercept)
    assert_allclose(fitted(X, y, intercept=intercept), truth, rtol=1e-9)


def test_the_condition_number_is_not_squared(extra_digits):
    X = np.array([[1, 1], [1e-8, 0], [0, 1e-8]])
    assert_allclose(fitted(X, X @ [1, 2], intercept=False), [0, 1, 2], rtol=1e-7)


@pytest.mark.parametrize("y_unit", [1e-200, 1, 1e200])
@pytest.mark.parametrize("x_unit", [1e-100, 1, 1e100])
def test_extreme_magnitudes(x_unit, y_unit, rng, extra_digits):
    X, y = rng.normal(size=(12, 2)), rng.normal(size=12) * y_unit
    X *= [x_unit, y_unit]
    assert_allclose(fitted(X, y), exact.fit(X, y), rtol=1e-12)


def test_a_small_spread_on_a_huge_offset_is_real(rng, extra_digits):
    X = rng.integers(0, 10, size=(50, 2)) + [1e15, 0]
    y = (X - [1e15, 0]) @ [2, -1] + rng.normal(size=50)
    assert_allclose(fitted(X, y), exact.fit(X, y), rtol=1e-12)


@pytest.mark.parametrize("value", [0, 0.1, 1e200, [0.3, 0.1 + 0.2] * 15])
def test_a_constant_column_gets_no_weight(value, rng):
    X, y = rng.normal(size=(30, 3)), rng.normal(size=30)
    X[:, 1] = value
    truth = np.insert(exact.fit(X[:, [0, 2]], y), 2, 0)
    assert_allclose(fitted(X, y), truth, rtol=1e-12)


def test_without_an_intercept_a_column_of_ones_takes_its_place(rng):
    X, y = rng.normal(size=(9, 2)), rng.normal(size=9)
    found = fitted(np.c_[np.ones(9), X], y, intercept=False)
    assert_allclose(found, [0, *exact.fit(X, y)], rtol=1e-12)


def test_both_dummies_of_a_factor():
    X, y = [[1, 0], [1, 0], [0, 1], [0, 1]], [1, 1, 5, 5]
    assert_allclose(fit_least_squares(X, y).predict(X), y)
    assert_allclose(fitted(X, y), [3, -2, 2])


def test_every_dummy_of_a_long_sorted_table(rng):
    level = np.sort(rng.integers(0, 7, 100_000))
    y = level + rng.normal(size=len(level))
    model = fit_least_squares(np.eye(7)[level], y)
    means = [y[level == j].mean() for j in range(7)]
    assert_allclose(model.predict(np.eye(7)), means, atol=1e-10)
    assert np.abs(model.coef).max() < 4


@pytest.mark.parametrize("offset", [0, 273.15, 1e6, 1e9, 1e12])
def test_a_shifted_copy_shares_the_weight_despite_its_rounding(offset, rng):
    x, y = rng.normal(size=(2, 40))
    slope = exact.fit(x[:, None], y)[1]
    model = fit_least_squares(np.c_[x, x + offset], y)
    assert_allclose(model.coef, slope / 2, rtol=1e-12 + 1e-14 * offset)


def test_wide_data_gets_the_shortest_standardised_solution(rng):
    X, y = rng.normal(size=(6, 15)) * np.logspace(-9, 9, 15), rng.normal(size=6)
    model = fit_least_squares(X, y)
    limit = exact.fit(X, y, 2.0**-80, standardize=True)
    assert_allclose(model.coef, limit[1:], rtol=1e-10)
    assert_allclose(model.predict(X), y, rtol=1e-10)


@pytest.mark.parametrize(
    ("X", "y", "truth"),
    [([[1, 2]], [5], [5, 0, 0]), ([4, 4], [1, 2], [1.5, 0]), ([1, 2], [0, 0], [0, 0])],
)
def test_nothing_to_learn_predicts_the_mean(X, y, truth):
    assert_allclose(fitted(X, y), truth)


@pytest.mark.parametrize("shape", [(20_000, 5), (20, 5000)])
def test_memory_follows_the_size_of_the_data(shape, rng):
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    tracemalloc.start()
    fit_least_squares(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes
