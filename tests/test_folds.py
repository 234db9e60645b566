"""Folds given by a table's row labels, against scikit-learn's folds by group."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    ShuffleSplit,
    TimeSeriesSplit,
    cross_val_score,
)

from matrixbook import cross_validate_ridge

FEATURES = list("abcdefghijkl")
ORDERS = {
    "shuffled": lambda df: df.sample(frac=1, random_state=0),
    "sorted": lambda df: df.sort_values("patient", kind="stable"),
    "reversed": lambda df: df[:-3][::-1],
}
TABLES = ORDERS | {
    "as read": lambda df: df,
    "filtered": lambda df: df[df.index % 7 > 0],
    "named": lambda df: df.set_axis([f"visit {i}" for i in df.index]),
    "two levels": lambda df: df.set_index("patient", append=True),
}


@pytest.fixture
def visits():
    """A patient's visits are nearly alike, so folds that split them look too good."""
    rng = np.random.default_rng(0)
    patient = rng.permutation(np.repeat(np.arange(10), 6))
    values = rng.normal(size=(10, 13))[patient] + 0.05 * rng.normal(size=(60, 13))
    return pd.DataFrame(values, columns=[*FEATURES, "y"]).assign(patient=patient)


def ours(df, folds):
    return cross_validate_ridge(df[FEATURES], df["y"], 0.1, folds=folds).mse[0]


def theirs(df, cv):
    options = {"cv": list(cv), "scoring": "neg_mean_squared_error"}
    return -cross_val_score(Ridge(0.1), df[FEATURES], df["y"], **options).mean()


@pytest.mark.parametrize("arrange", TABLES.values(), ids=TABLES)
def test_an_index_holds_labels(visits, arrange):
    df = arrange(visits)
    groups = df.groupby("patient")
    expected = theirs(df, LeaveOneGroupOut().split(df, groups=groups.ngroup()))
    labels = [group.index for _, group in groups]
    pairs = [(df.index.difference(test), test) for test in labels]
    for folds in (labels, pairs, groups.groups.values(), groups.indices.values()):
        assert_allclose(ours(df, folds), expected)
    found = cross_validate_ridge(df[FEATURES].to_numpy(), df["y"], 0.1, folds=labels)
    assert_allclose(found.mse, expected)


@pytest.mark.parametrize("arrange", ORDERS.values(), ids=ORDERS)
@pytest.mark.parametrize("strip", [list, np.array, pd.Series])
def test_labels_as_plain_numbers_are_refused(visits, arrange, strip):
    df = arrange(visits)
    labels = [group.index for _, group in df.groupby("patient")]
    pairs = [(strip(df.index.drop(test)), strip(test)) for test in labels]
    for folds in (map(strip, labels), pairs):
        with pytest.raises(ValueError, match="folds seems to hold row labels"):
            ours(df, folds)


@pytest.mark.parametrize("arrange", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize(
    "splitter", [KFold(), TimeSeriesSplit(), ShuffleSplit(3), GroupKFold(3)], ids=str
)
def test_a_splitter_gives_positions(visits, arrange, splitter):
    df = arrange(visits)
    groups = df.groupby("patient").ngroup() if type(splitter) is GroupKFold else None
    folds = list(splitter.split(df, groups=groups))
    assert_allclose(ours(df, folds), theirs(df, folds))


def test_labels_that_name_no_single_row_are_refused(visits):
    folds = [visits.index[:5], visits.index[5:10]]
    with pytest.raises(ValueError, match=r"folds\[0\] holds row labels.* have none"):
        cross_validate_ridge(visits.to_numpy(), np.arange(60), 1, folds=folds)
    with pytest.raises(ValueError, match="labels repeat"):
        ours(pd.concat([visits, visits]), folds)
    with pytest.raises(ValueError, match=r"folds\[1\] holds 7, which labels no row"):
        ours(visits.drop(7), folds)
