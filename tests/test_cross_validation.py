import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.model_selection import (
    KFold,
    ShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from matrixbook import cross_validate_ridge, fit_ridge
from matrixbook.datasets import load_diabetes, load_tecator
from tools import exact

pytestmark = pytest.mark.filterwarnings("error")
both_ways = pytest.mark.parametrize("standardize", [False, True])

N = 9
FOLDS = {
    "loo": "loo",
    "unequal": [[8, 0], [1, 2, 3, 7], [4, 5, 6]],
    "overlapping": [[0, 1, 2], [2, 3], [0, 1, 2]],
    "partial": [[0, 3], [5]],
    "single": [[0, 6]],
    "one row to train on": [list(range(N - 1))],
}


def tables():
    """Small tables of whole numbers, each awkward in one way. Row 0 is the odd one."""
    rng = np.random.default_rng(0)
    tall, wide = rng.integers(-50, 50, (N, 3)), rng.integers(-50, 50, (N, 10))
    first = np.eye(N)[0]
    return {
        "plain": tall,
        "offset": tall + 1e12,
        "units": tall * 2.0 ** np.array([-30, 0, 60]),
        "dependent": np.c_[tall, tall.sum(axis=1)] + 1e9,
        "constant": np.c_[tall, np.full(N, 0.1)],
        "all constant": np.full((N, 2), 0.1),
        "constant but for one row": np.c_[tall, 0.1 + first],
        "outlier": tall + np.outer(first, [1e12, 0, 0]),
        "one short of square": wide[:, : N - 1],
        "two short of square": wide[:, : N - 2],
        "wide": wide,
        "wide and collinear": wide + 1e3 * wide[:, :1],
        "wide and nearly dependent": wide + 1e7 * wide[:, :1],
        "wide with an offset": wide + 1e12,
        "wide with a repeated row": wide[[0, 1, 1, 3, 4, 5, 6, 7, 8]],
    }


@both_ways
@pytest.mark.parametrize("folds", FOLDS.values(), ids=FOLDS)
@pytest.mark.parametrize("table", tables())
def test_equals_exact_refitting(table, folds, standardize):
    X, y = tables()[table], np.random.default_rng(1).integers(-50, 50, N)
    held_out = np.arange(N)[:, None] if folds == "loo" else folds
    found = cross_validate_ridge(
        X, y, [0, 2.0**-30, 8], folds=folds, standardize=standardize
    )
    # The reference needs a penalty to pick among equal fits; this one is next to none.
    truth = exact.held_out_mse(X, y, [2.0**-100, 2.0**-30, 8], held_out, standardize)
    # A condition number near 1e9 leaves any float64 method about seven digits.
    rtol = 1e-6 if table == "wide and nearly dependent" else 1e-8
    assert_allclose(found.mse, truth, rtol=rtol)


def test_leave_one_out_scores_a_small_line():
    x, y, lams = np.arange(6), np.array([0, 2, 1, 4, 3, 5]), [100, 10, 1, 0.1, 0.01]
    found = cross_validate_ridge(x, y, lams, folds="loo")
    assert_allclose(found.mse, exact.held_out_mse(x[:, None], y, lams, x[:, None]))
    assert found.best_lam == 0.01


def test_a_count_shuffles_sorted_rows_the_same_way_each_time():
    x = np.arange(23.0)
    found = cross_validate_ridge(x, x**2, [0, 1], folds=5).mse
    shuffled = np.array_split(np.random.default_rng(0).permutation(23), 5)
    assert_allclose(found, exact.held_out_mse(x[:, None], x**2, [0, 1], shuffled))
    in_order = cross_validate_ridge(x, x**2, [0, 1], folds=np.array_split(range(23), 5))
    assert (found < in_order.mse / 2).all()


@pytest.mark.parametrize("folds", [3, "loo"])
@pytest.mark.parametrize("p", [3, 30])
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_magnitudes(unit, p, folds):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(12, p))
    y = X.sum(axis=1)
    plain = cross_validate_ridge(X, y, [1e6, 0], folds=folds)
    scaled = cross_validate_ridge(X * unit, y, 0, folds=folds)
    assert_allclose(scaled.mse, plain.mse[1], atol=1e-20)
    scaled = cross_validate_ridge(X, y * unit, [1e6, 0], folds=folds)
    assert scaled.best_lam == plain.best_lam


def test_the_result_keeps_its_own_penalties_in_the_given_order():
    lams = np.array([3.0, 0.0, 1.0])
    found = cross_validate_ridge(range(6), range(6), lams, folds=2)
    lams[:] = 9
    assert_array_equal(found.lams, [3, 0, 1])
    assert found.best_lam == 0


@pytest.mark.parametrize(
    ("folds", "message"),
    [
        (7, "more folds than the 6 rows"),
        (1, "at least 2"),
        (2.5, "whole number"),
        (True, "whole number"),
        (None, "whole number"),
        ("lo", 'or "loo", not .lo.'),
        ([], "folds is empty"),
        ([[0], []], r"folds\[1\] is empty"),
        ([[0], [6]], r"folds\[1\] holds row 6"),
        ([[-1]], r"folds\[0\] holds row -1"),
        ([[1, 2, 1]], "row 1 more than once"),
        ([range(6)], "none to train on"),
        ([[0.5]], "whole row numbers"),
        ([np.arange(6) < 2], "not a mask"),
        ([0, 0, 1, 1, 2, 2], "or labels"),
        ([([0, 1], [1, 2])], r"folds\[0\] both trains and tests on row 1"),
        ([([], [1, 2])], r"folds\[0\]\[0\] is empty"),
        ([([0], [6])], r"folds\[0\]\[1\] holds row 6"),
        ([(np.arange(6) < 2, np.arange(6) >= 2)], "not a mask"),
    ],
)
def test_bad_folds_are_refused(folds, message):
    with pytest.raises(ValueError, match=message):
        cross_validate_ridge(range(6), range(6), [1], folds=folds)


@pytest.mark.parametrize(
    ("lams", "message"),
    [([1, -2], "negative value at position 1"), ([], "empty"), ([np.inf], "infinite")],
)
def test_bad_penalties_are_refused(lams, message):
    with pytest.raises(ValueError, match=message):
        cross_validate_ridge(range(6), range(6), lams)


@both_ways
@pytest.mark.parametrize(
    "splitter",
    [
        KFold(3),
        TimeSeriesSplit(3, gap=2),
        ShuffleSplit(4, train_size=9, random_state=0),
    ],
)
def test_pairs_train_only_on_the_rows_named(splitter, standardize):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(30, 3)).cumsum(axis=0), rng.normal(size=30).cumsum()
    peer = make_pipeline(StandardScaler(with_std=standardize), Ridge(2))
    scores = cross_val_score(peer, X, y, cv=splitter, scoring="neg_mean_squared_error")
    found = cross_validate_ridge(
        X, y, 2, folds=splitter.split(X), standardize=standardize
    )
    assert_allclose(found.mse, -scores.mean())


def test_pairs_and_held_out_rows_may_be_mixed():
    x, y = np.arange(6.0)[:, None], np.array([0, 2, 1, 4, 3, 5.0])
    found = cross_validate_ridge(x, y, 0, folds=[([0, 1], [2]), (4, 5)])
    # The line through rows 0 and 1 predicts 4 for row 2, whose target is 1.
    assert_allclose(found.mse, (9 + exact.held_out_mse(x, y, [0], [[4, 5]])) / 2)


@pytest.mark.parametrize("size", [1e3, 1e6, 1e12, 1e20])
def test_a_wide_table_in_which_one_row_has_a_huge_column_to_itself(size):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(5, 6)), rng.normal(size=5)
    X[:, 0] = [0, 0, size, 0, 0]
    truth = exact.held_out_mse(X, y, [1e-6, 1], np.arange(5)[:, None])
    found = cross_validate_ridge(X, y, [1e-6, 1], folds="loo").mse
    assert_allclose(found, truth, rtol=1e-7)


def test_one_row_is_refused():
    with pytest.raises(ValueError, match="at least 2 rows"):
        cross_validate_ridge([1], [1], [1], folds="loo")


@pytest.mark.parametrize("folds", [5, "loo"])
@pytest.mark.parametrize("shape", [(10_000, 10), (20, 5000)])
def test_memory_follows_the_size_of_the_data(shape, folds):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    tracemalloc.start()
    cross_validate_ridge(X, y, [0.1, 1], folds=folds)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20 * X.nbytes


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("load", [load_diabetes, load_tecator])
def test_the_default_grid_is_as_good_as_a_vast_one_in_any_units(load, standardize):
    X, y = load().X, load().y
    search = cross_validate_ridge(X, y, standardize=standardize)
    vast = cross_validate_ridge(X, y, np.logspace(-14, 9, 461), standardize=standardize)
    assert search.mse.min() < 1.002 * vast.mse.min() and not search.at_edge
    for unit in (3e-9, 7e11):
        other = cross_validate_ridge(X * unit, y, standardize=standardize)
        np.testing.assert_allclose(other.mse, search.mse, rtol=1e-6)


@pytest.mark.parametrize("standardize", [False, True])
def test_the_model_is_refitted_to_every_row(standardize):
    X, y = load_diabetes().X, load_diabetes().y
    search = cross_validate_ridge(X, y, [3, 30], standardize=standardize)
    direct = fit_ridge(X, y, search.best_lam, standardize=standardize)
    X[:], y[:] = 0, 0
    np.testing.assert_allclose(search.model.coef, direct.coef, rtol=1e-12)
    assert search.model.intercept == pytest.approx(direct.intercept)


@pytest.mark.parametrize(
    ("lams", "edge"),
    [
        ([1e-9, 1e-8, 1e-10], "largest"),
        ([10, 1, 100], "smallest"),
        ([1e-10, 1, 1e-5], None),
        ([0, 1e6], None),
        (1, None),
    ],
)
def test_a_winner_at_the_edge_is_reported(lams, edge):
    meat = load_tecator(drop_duplicates=True)
    search = cross_validate_ridge(meat.X, meat.y, lams, folds="loo")
    assert search.at_edge == bool(edge) == ("edge" in repr(search))
    assert not edge or f"the {edge} tried" in repr(search)


def test_constant_features_need_no_grid():
    search = cross_validate_ridge(np.ones((6, 2)), np.arange(6))
    assert search.best_lam == 0 and search.model.intercept == pytest.approx(2.5)
