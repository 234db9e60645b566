"""Polars and Arrow get what pandas gets from every function, refusals included."""

import re
import subprocess
import sys
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose

import matrixbook as mb
from matrixbook.algorithms.broadcasting import squared_distances
from matrixbook.algorithms.eigendecomposition import power_iteration
from matrixbook.algorithms.language_model import load_model, logits
from matrixbook.algorithms.neural_networks import initialise
from tests import tiny_model
from tests.test_table_input import FITS, LABELS, READERS, TABLE, table_for

TABLES = {"polars": pl.DataFrame, "arrow": pa.table, "batch": pa.record_batch}
COLUMNS = {
    "polars": pl.Series,
    "arrow": pa.array,
    "chunks": lambda values: pa.chunked_array([values[:2], values[2:]]),
}
each_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
each_column = pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)

FITS = FITS | {
    "least squares": lambda X, y: mb.fit_least_squares(X, y).predict,
    "ridge": lambda X, y: mb.fit_ridge(X, y, 1).predict,
    "search": lambda X, y: mb.cross_validate_ridge(X, y, folds=3).model.predict,
    "blocks": lambda X, y: mb.fit_least_squares_blocks([(X, y)]).predict,
    "ridge blocks": lambda X, y: mb.fit_ridge_blocks([(X, y)], 1).predict,
    "pca": lambda X, y: mb.fit_pca(X, 2).transform,
    "pca blocks": lambda X, y: mb.fit_pca_blocks([X], 2).transform,
}
READERS = READERS | {
    "squared_distances": lambda X: squared_distances(X, X),
    "randomized_svd": lambda X: mb.randomized_svd(X, 2)[1],
    "inverse_transform": mb.fit_pca(TABLE).inverse_transform,
    "power_iteration": lambda x: power_iteration(TABLE.dot, x)[1],
}
for name, fit in FITS.items():
    READERS[name] = lambda X, fit=fit: fit(X, LABELS)(TABLE)
    READERS[f"{name}, new rows"] = lambda X, fit=fit: fit(TABLE, LABELS)(X)

FIRST_COLUMNS = {
    "floats": lambda x: x,
    "whole": lambda x: x.astype(np.uint8),
    "flags": lambda x: (x > 150).tolist(),
    "decimals": lambda x: [Decimal(int(value)) for value in x],
    "null": lambda x: [*x[:2].tolist(), None, *x[3:].tolist()],
    "null among whole numbers": lambda x: [1, 2, None, 4, 5, 6],
    "null among flags": lambda x: [True, None] * 3,
    "NaN": lambda x: x * [1, 1, np.nan, 1, 1, 1],
    "infinite": lambda x: x + [0, np.inf, 0, 0, 0, 0],
    "a stray mark": lambda x: ["1", "2", "-", "4", "5", "6"],
    "words": lambda x: ["Ely", "Rye"] * 3,
    "dates": lambda x: [date(2020, 1, 1)] * 6,
    "time spans": lambda x: [timedelta(1)] * 6,
}


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except ValueError as error:
        # Each library has its own name for the type of a time span.
        return re.sub("type (?i:timedelta)(64)?", "type timedelta", str(error))


def assert_same(found, expected):
    assert type(found) is type(expected), (found, expected)
    if isinstance(expected, str):
        assert found == expected
    else:
        assert_allclose(found, expected, atol=1e-9)


@pytest.mark.parametrize("name", READERS)
def test_a_table_gets_what_a_pandas_one_gets(name):
    A = TABLE[:, :1] if name == "power_iteration" else table_for(name)
    for change in FIRST_COLUMNS.values():
        columns = dict(zip("abcdef", A.T)) | {"a": change(A[:, 0])}
        expected = outcome(READERS[name], pd.DataFrame(columns))
        for table in TABLES.values():
            assert_same(outcome(READERS[name], table(columns)), expected)


@pytest.mark.parametrize("name", FITS)
def test_a_column_gets_what_a_pandas_one_gets(name):
    def as_target(y):
        return FITS[name](TABLE, y)(TABLE)

    def as_feature(x):
        return FITS[name](x, LABELS)(x)

    for change in FIRST_COLUMNS.values():
        values = change(TABLE[:, 0])
        for use in (as_target, as_feature):
            expected = outcome(use, pd.Series(values))
            for column in COLUMNS.values():
                assert_same(outcome(use, column(values)), expected)


@each_table
@pytest.mark.parametrize("name", FITS)
def test_the_columns_are_remembered(table, name):
    columns = dict(zip("abcdef", TABLE.T))
    X = table(columns)
    predict = FITS[name](X, LABELS)
    assert_allclose(predict(pd.DataFrame(columns)), predict(TABLE), atol=1e-9)
    assert len(predict(X[:0])) == 0
    with pytest.raises(ValueError, match="expected the order"):
        predict(X.select(list("fedcba")))


@each_table
def test_a_line_through_two_columns_of_one_table(table):
    df = table({"a": [0, 1, 2], "y": [1, 3, 5]})
    model = mb.fit_least_squares(df.select(["a"]), df["y"])
    assert_allclose([model.intercept, *model.coef], [1, 2])
    assert model.names == ("a",)


@each_table
def test_float32_shares_are_dependent(table):
    shares = np.random.default_rng(0).dirichlet(np.ones(3), 40).astype(np.float32)
    model = mb.fit_least_squares(table(dict(zip("abc", shares.T))), np.arange(40))
    assert np.isinf(model.stderr).all()


@each_column
def test_a_column_serves_wherever_a_list_does(column, tmp_path):
    found, expected = (
        mb.cross_validate_ridge(
            TABLE, LABELS, wrap([1, 10, 100]), folds=[wrap([0, 1, 2]), wrap([3, 4, 5])]
        ).mse
        for wrap in (column, list)
    )
    assert_allclose(found, expected)
    assert_allclose(initialise(column([2, 3, 2]))[1][0], initialise([2, 3, 2])[1][0])
    model = load_model(tiny_model.write(tmp_path))
    assert_allclose(logits(model, column([3, 1, 4])), logits(model, [3, 1, 4]))


def test_a_stream_of_batches_is_blocks_but_not_a_table():
    table = pa.table(dict(zip("abcdef", TABLE.T)))
    found = mb.fit_pca_blocks(table.to_reader(2), 2)
    assert_allclose(found.components, mb.fit_pca(TABLE, 2).components)
    with pytest.raises(ValueError, match=r"pass X.read_all\(\)"):
        mb.fit_pca(table.to_reader(2))


@pytest.mark.parametrize("name", READERS)
def test_a_query_must_be_run_first(name):
    with pytest.raises(ValueError, match=r"\.collect\(\)"):
        READERS[name](pl.LazyFrame({"a": [1, 2]}))


def test_narwhals_waits_for_such_a_table():
    code = (
        "import sys, matrixbook; matrixbook.fit_ridge([1, 2, 3], [1, 3, 2], 1)\n"
        "assert not {'narwhals', 'polars', 'pyarrow'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
