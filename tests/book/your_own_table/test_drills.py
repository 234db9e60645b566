import itertools

import numpy as np
from sklearn.impute import SimpleImputer

from tests.drills.harness import oracle


@oracle("your_own_table.count_columns")
def test_count_columns(numbers, levels):
    a, b = map(int, levels)
    i, j = np.array(4 * list(itertools.product(range(a), range(b)))).T
    values = np.random.default_rng(0).normal(size=(len(i), int(numbers)))
    X = np.c_[np.ones(len(i)), values, np.eye(a)[i], np.eye(b)[j]]
    return X.shape[1], int(np.linalg.matrix_rank(X))


@oracle("your_own_table.dummy_coefficients")
def test_dummy_coefficients(y, base):
    dummies = np.delete(np.repeat(np.eye(3), 2, axis=0), int(base), axis=1)
    fit = np.linalg.lstsq(np.c_[np.ones(6), dummies], np.array(y, float).ravel())[0]
    return fit[0], fit[1:]


@oracle("your_own_table.redundant_column")
def test_redundant_column(X):
    design = np.c_[np.ones(4), np.array(X, float)]
    return next(j for j in (1, 2, 3) if np.linalg.matrix_rank(design[:, : j + 1]) == j)


@oracle("your_own_table.fill_held_out")
def test_fill_held_out(known, seen):
    training = np.vstack([np.array(known, float), [np.nan]])
    return SimpleImputer().fit(training).transform([[float(seen)], [np.nan]])[1, 0]
