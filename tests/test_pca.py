import tracemalloc

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from matrixbook import fit_pca
from matrixbook.algorithms.gram import summarise_by_gram
from matrixbook.arrays import EPS
from tools import exact

pytestmark = pytest.mark.filterwarnings("error")
both_ways = pytest.mark.parametrize("standardize", [False, True])

A = np.array([[1, 2], [2, 4], [3, 6]])


@pytest.fixture
def X():
    return np.random.default_rng(0).normal(size=(30, 4)) * [1, 2, 3, 4] + 5


def test_components_are_rows():
    X = np.outer([-1, 0, 1], [1, 2, 2])
    assert_allclose(fit_pca(X).transform(X)[:, 0], [-3, 0, 3], atol=1e-14)


@pytest.mark.parametrize("rows", [A, -A, A[::-1]])
def test_signs_and_order_are_fixed(rows):
    assert_allclose(fit_pca(rows).components, np.array([[1, 2], [2, -1]]) / 5**0.5)


@pytest.mark.parametrize("seed", range(20))
def test_a_tie_in_magnitude_goes_to_the_first_entry(seed):
    X = np.random.default_rng(seed).normal(size=(10, 2))
    V = fit_pca(X, standardize=True).components
    assert_allclose(V[:, 0], 0.5**0.5)
    assert_array_equal(np.abs(V).argmax(axis=1), 0)


def test_standardised_variances_are_the_correlation_eigenvalues(X):
    assert fit_pca(A, standardize=True).explained_variance[0] == pytest.approx(2)
    truth = np.linalg.eigvalsh(np.corrcoef(X.T))[::-1]
    assert_allclose(fit_pca(X, standardize=True).explained_variance, truth)


@pytest.mark.parametrize("offset", [1e9, 1e14])
def test_a_large_offset_costs_no_digits(offset):
    X = np.tile([[1, 0], [-1, 0], [0, 0.5], [0, -0.5]], (10, 1)) + offset
    assert_allclose(fit_pca(X).explained_variance_ratio, [0.8, 0.2], rtol=1e-13)


def test_variances_far_below_the_largest(X):
    X = X * [1, 1e-3, 1e-6, 1e-9] @ np.linalg.qr(X[:4])[0]
    with mpmath.workdps(60):
        Z = (mpmath.eye(30) - mpmath.ones(30) / 30) * mpmath.matrix(X.tolist())
        truth = [float(value) for value in mpmath.eigsy(Z.T * Z / 29)[0]][::-1]
    assert_allclose(fit_pca(X).explained_variance, truth, rtol=1e-5)


@both_ways
def test_a_constant_column_adds_nothing(X, standardize):
    padded = np.c_[X, np.full(30, 0.1)]
    plain, pca = (fit_pca(rows, standardize=standardize) for rows in (X, padded))
    assert_allclose(pca.explained_variance, [*plain.explained_variance, 0], atol=1e-25)
    scores = np.c_[plain.transform(X), np.zeros(30)]
    assert_allclose(pca.transform(padded), scores, atol=1e-13)


@both_ways
def test_identical_rows_have_no_variance_to_share(standardize):
    X = np.full((7, 3), 0.1)
    pca = fit_pca(X, standardize=standardize)
    assert_array_equal(pca.explained_variance_ratio, 0)
    assert_array_equal(pca.transform(X), 0)
    assert_allclose(pca.components @ pca.components.T, np.eye(3))


@both_ways
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_magnitudes(X, unit, standardize):
    plain = fit_pca(X, standardize=standardize)
    pca = fit_pca(X * unit, standardize=standardize)
    assert_allclose(pca.components, plain.components)
    assert_allclose(pca.explained_variance_ratio, plain.explained_variance_ratio)


@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_reconstruction_misses_just_the_dropped_variance(X, k):
    pca = fit_pca(X, k)
    lost = np.sum((X - pca.inverse_transform(pca.transform(X))) ** 2)
    total = np.sum((X - X.mean(axis=0)) ** 2)
    assert lost / total == pytest.approx(1 - pca.explained_variance_ratio.sum())


@pytest.mark.parametrize(
    ("k", "message"),
    [(3, "at most 2 components"), (0, "at least 1"), (0.9, "whole"), (True, "whole")],
)
def test_a_bad_number_of_components_is_refused(k, message):
    with pytest.raises(ValueError, match=message):
        fit_pca(A, k)


def test_one_row_is_refused():
    with pytest.raises(ValueError, match="at least 2 rows"):
        fit_pca([[1, 2, 3]])


def test_scores_need_a_column_for_each_component():
    with pytest.raises(ValueError, match="scores has 2 column.* takes 1"):
        fit_pca(A, 1).inverse_transform(A)


@pytest.mark.parametrize("shape", [(20_000, 5), (20, 5000)])
def test_memory_follows_the_size_of_the_data(shape):
    X = np.random.default_rng(0).normal(size=shape)
    tracemalloc.start()
    fit_pca(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes


def long_tables():
    """Tables long enough for the Gram route, and whether it can serve for each."""
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(4000, 4))
    turn = np.linalg.qr(rng.normal(size=(4, 4)))[0]
    sampled = np.arange(4000)[:, None] % 8 == 0  # the rows that the route tries first
    return {
        "round": (Z, True),
        "offset": (Z + 1e9, True),
        "uneven units": (Z * [1e-9, 1, 1e9, 1e-3], True),
        "constant column": (Z * [1, 1, 0, 1] + 0.1, True),
        "needle": (Z * [1, 1e-2, 1e-4, 1e-6] @ turn, False),
        "huge": (Z * 1e200, False),
        "tiny": (Z * 1e-200, False),
        "one tiny column": (Z * [1, 1, 1e-170, 1], False),
        "misleading sample": (Z + 1e6 * ~sampled, False),
        "sorted": (Z[np.argsort(Z[:, 0])] + 7, True),
    }


@both_ways
@pytest.mark.parametrize("name", long_tables())
def test_long_tables_keep_their_digits(name, standardize):
    X, _ = long_tables()[name]
    Z = exact.rational(X[:, np.ptp(X, axis=0) > 0])
    sums = Z.sum(axis=0)
    G = (Z.T @ Z - np.outer(sums, sums) / len(Z)) / (len(Z) - 1)
    with mpmath.workdps(400):
        C = mpmath.matrix(
            [[mpmath.mpf(g.numerator) / g.denominator for g in row] for row in G]
        )
        if standardize:
            D = mpmath.diag([C[j, j] ** -0.5 for j in range(len(G))])
            C = D * C * D
        truth = [float(value**0.5) for value in mpmath.eigsy(C)[0]][::-1]
    found = fit_pca(X, standardize=standardize).deviation
    ill = name in ("needle", "misleading sample")
    assert_allclose(found[: len(G)], truth, rtol=1e-9 if ill else 1e-13)
    assert not found[len(G) :].any()


@pytest.mark.parametrize("name", long_tables())
def test_only_a_table_that_needs_qr_pays_for_it(name):
    X, quick = long_tables()[name]
    assert (summarise_by_gram(X, np.full(4, EPS), 4, False) is not None) == quick


@pytest.mark.parametrize("row", [0, 1])
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_long_table_is_checked_in_every_row(row, value):
    X, _ = long_tables()["round"]
    X[row, 2] = value
    with pytest.raises(ValueError, match=f"row {row}, column 2"):
        fit_pca(X)


@pytest.mark.parametrize("shape", [(3, 7), (20, 6)])
def test_uneven_dependent_columns_still_give_every_component(shape):
    X = np.random.default_rng(0).normal(size=shape) * np.logspace(-6, 6, shape[1])
    X[:, 0], X[:, 1] = 5, X[:, -1]
    pca = fit_pca(X)
    V = pca.components
    assert_allclose(V @ V.T, np.eye(min(shape)), atol=1e-12)
    assert_allclose(pca.inverse_transform(pca.transform(X)), X, atol=1e-8)
    assert pca.explained_variance[-1] == 0
