"""What NumPy, SciPy and scikit-learn make of the drills on broadcasting."""

import statistics

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.metrics import mean_squared_error

from tests.drills.harness import oracle


def array(matrix):
    return np.array(matrix, dtype=float).squeeze()


def shape_of(operation, first, second):
    try:
        return operation(np.ones(first), np.ones(second)).shape
    except ValueError:
        return "error"


@oracle("broadcasting.result_shape")
def test_result_shape(first, second):
    return shape_of(np.add, first, second)


@oracle("broadcasting.new_axis")
def test_new_axis(u, v, code):
    return eval(code, {"u": array(u), "v": array(v)})


@oracle("broadcasting.standardise")
def test_standardise(x):
    x = array(x).tolist()
    return statistics.mean(x), statistics.stdev(x), zscore(x, ddof=1)


@oracle("broadcasting.distance_table")
def test_distance_table(A, B):
    return cdist(array(A), array(B), "sqeuclidean")


@oracle("broadcasting.two_losses")
def test_two_losses(y, y_hat):
    y, y_hat = array(y), array(y_hat)
    return mean_squared_error(y, y_hat), ((y - y_hat[:, None]) ** 2).mean()


@oracle("broadcasting.product_shape")
def test_product_shape(first, second):
    return shape_of(np.matmul, first, second)


@oracle("broadcasting.read_einsum")
def test_read_einsum(A, B, code):
    return np.einsum(code, array(A), array(B))
