import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

from matrixbook import cross_validate_ridge, fit_ridge
from tools import exact

pytestmark = pytest.mark.filterwarnings("error")
both_ways = pytest.mark.parametrize("standardize", [False, True])


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def fitted(X, y, lam, standardize=False):
    model = fit_ridge(X, y, lam, standardize=standardize)
    return np.r_[model.intercept, model.coef]


def test_the_intercept_is_not_penalised():
    assert_allclose(fitted([0, 1, 2], [10, 11, 12], 2), [10.5, 0.5])


@both_ways
@pytest.mark.parametrize("lam", [1e-12, 0.5, 1e12])
@pytest.mark.parametrize("shape", [(20, 4), (5, 5), (4, 9), (1, 2)])
@pytest.mark.parametrize("offset", [0, 1e12])
def test_against_exact_arithmetic(offset, shape, lam, standardize, rng):
    X, y = rng.normal(size=shape) + offset, rng.normal(size=shape[0]) + offset
    truth = exact.fit(X, y, lam, standardize=standardize)
    assert_allclose(fitted(X, y, lam, standardize), truth, rtol=1e-10)


@both_ways
@pytest.mark.parametrize("lam", [0, 1e-9, 1])
@pytest.mark.parametrize(
    "units",
    [
        [1e-8, 1, 1e8, 1e-3],
        [1, 1, 1e17, 1],
        [1e-200] * 4,
        [1e200] * 4,
        [1e-60, 1e60] * 2,
    ],
)
def test_columns_in_wildly_different_units(units, lam, standardize, rng):
    X, y = rng.normal(size=(15, 4)) * units, rng.normal(size=15)
    truth = exact.fit(X, y, lam, standardize=standardize)
    assert_allclose(fitted(X, y, lam, standardize), truth, rtol=1e-10)


@pytest.mark.parametrize("n", [28, 60])
def test_many_columns_in_wildly_different_units(n, rng):
    # LAPACK changes method above 25 columns, and the second loses small values.
    X = rng.normal(size=(n, 32)) * rng.permutation(np.logspace(-8, 12, 32))
    y = rng.normal(size=n)
    with mpmath.workdps(80):
        Z = (mpmath.eye(n) - mpmath.ones(n) / n) * mpmath.matrix(X.tolist())
        beta = mpmath.lu_solve(Z.T * Z + mpmath.eye(32), Z.T * mpmath.matrix(y))
    assert_allclose(fit_ridge(X, y, 1).coef, [float(b) for b in beta], rtol=1e-9)


@both_ways
@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize("value", [0, 0.1, 1e200])
def test_a_constant_column_gets_no_weight(value, lam, standardize, rng):
    X, y = rng.normal(size=(30, 3)), rng.normal(size=30)
    X[:, 1] = value
    truth = np.insert(exact.fit(X[:, [0, 2]], y, lam, standardize=standardize), 2, 0)
    assert_allclose(fitted(X, y, lam, standardize), truth, rtol=1e-11)


@both_ways
@pytest.mark.parametrize("n", [3, 25])
def test_no_penalty_is_the_limit_of_a_small_one(n, standardize, rng):
    X = rng.integers(-9, 9, size=(n, 2)) @ [[1, 0, 1, 30], [0, 1, 1, 0]] + 1e9
    y = rng.normal(size=n)
    limit = exact.fit(X, y, 2.0**-80, standardize=standardize)
    assert_allclose(fitted(X, y, 0, standardize), limit, rtol=1e-10)


@pytest.mark.parametrize(
    ("lam", "message"),
    [
        (-0.5, "lam has a negative value, -0.5"),
        (np.nan, "lam has a missing value"),
        (None, "lam has a missing value"),
        (np.inf, "lam has an infinite value"),
        ("1", "lam has text"),
        ([1, 2], "single number"),
    ],
)
def test_bad_penalties_are_refused(lam, message):
    with pytest.raises(ValueError, match=message):
        fit_ridge([0, 1, 2], [1, 2, 4], lam)


@pytest.mark.parametrize("lam", [1e-6, 1, 1e6])
@pytest.mark.parametrize("power", [0, 10, 24, 40, 60, 300])
@pytest.mark.parametrize("n", [4, 15])
def test_huge_dependent_columns_leave_the_small_ones_alone(n, power, lam, rng):
    a, b, c, d = rng.integers(-99, 99, (4, n))
    X = np.c_[c, np.c_[a, b, a + b, 3 * a] * 2.0**power, d]
    y = rng.normal(size=n)
    assert_allclose(fitted(X, y, lam), exact.fit(X, y, lam), rtol=1e-6)
    folds = np.arange(n)[:, None]
    found = cross_validate_ridge(X, y, lam, folds="loo").mse
    assert_allclose(found, exact.held_out_mse(X, y, [lam], folds), rtol=1e-6)


def test_columns_too_uneven_for_float64_are_refused_unless_standardised(rng):
    X, y = rng.normal(size=(9, 2)) * [1e-200, 1e200], rng.normal(size=9)
    with pytest.raises(ValueError, match="differ in size .* standardize=True"):
        fit_ridge(X, y, 1)
    assert_allclose(fitted(X, y, 1, True), exact.fit(X, y, 1, standardize=True))
