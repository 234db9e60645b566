"""Kernel models, against scikit-learn and the conditions for an optimum."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import KernelCenterer
from sklearn.svm import SVC

from matrixbook.algorithms.kernels import (
    GaussianKernel,
    fit_kernel_ridge,
    fit_svm,
    linear_kernel,
)

each_fit = pytest.mark.parametrize("fit", [fit_svm, fit_kernel_ridge])
KERNELS = {
    "linear": linear_kernel,
    "rbf": GaussianKernel(0.5),
    "poly": lambda A, B: (1 + 0.5 * A @ B.T) ** 2,
}


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 3))
    return X, X[:, 0] + X[:, 1] ** 2 + rng.normal(size=60) > 1


def test_kernels_do_not_wrap_round_on_pixels():
    A, B = np.array([[200, 100]], np.uint8), np.array([[100, 200]], np.uint8)
    assert linear_kernel(A, A) == [[50000]]
    assert_allclose(GaussianKernel(1e-4)(A, B), [[np.exp(-2)]])


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_dot_products_out_of_range_are_refused(size):
    with pytest.raises(ValueError, match="for float64"):
        linear_kernel([[size, size]], [[size, 0]])
    assert_allclose(linear_kernel([[size, size]], [[1 / size, 0]]), [[1]])


@pytest.mark.parametrize("size", [1e-150, 1e155])
def test_gaussian_kernel_where_a_squared_distance_is_out_of_range(size):
    found = GaussianKernel(1 / size / size)([0, size], [0, 2 * size])
    assert_allclose(found, np.exp([[0, -4], [-1, -1]]))


@pytest.mark.parametrize("size", [1e-100, 1e100])
def test_models_follow_a_change_of_units(table, size):
    X, y = table
    found = fit_svm(X * size, y, linear_kernel, 1 / size**2).score.predict(X * size)
    assert_allclose(found, fit_svm(X, y, linear_kernel).score.predict(X), atol=1e-5)
    found = fit_kernel_ridge(X * size, y * size, linear_kernel, size**2)
    assert_allclose(found.predict(X * size) / size, Ridge().fit(X, y).predict(X))


def test_kernel_ridge_does_not_fit_the_rounding_of_float32(table):
    shares = np.random.default_rng(1).dirichlet(np.ones(3), size=60)
    narrow, wide = (
        fit_kernel_ridge(X, table[1], linear_kernel, 1e-9).predict([[0.3, 0.3, 0.3]])
        for X in (shares.astype(np.float32), shares)
    )
    assert_allclose(narrow, wide, atol=1e-4)


@pytest.mark.parametrize("C", [0.01, 1, 20])
@pytest.mark.parametrize("name", KERNELS)
def test_svm_agrees_with_svc(table, name, C):
    X, y = table
    theirs = SVC(kernel=name, C=C, gamma=0.5, degree=2, coef0=1, tol=1e-9).fit(X, y)
    ours = fit_svm(X, y, KERNELS[name], C)
    assert_allclose(ours.score.predict(-X), theirs.decision_function(-X), atol=1e-3)
    assert np.array_equal(ours.predict(-X), theirs.predict(-X))


@pytest.mark.parametrize("name", KERNELS)
def test_svm_closes_the_gap_when_repeated_rows_disagree(table, name):
    X, y = table
    X, y = np.vstack([X, X[:20]]), np.r_[y, y[:10], ~y[10:20]]
    machine = fit_svm(X, y, KERNELS[name], 2)
    s, a, rows = 2 * y - 1, machine.score.weights, machine.score.rows
    half = a @ KERNELS[name](rows, rows) @ a / 2
    loss = half + 2 * np.maximum(0, 1 - s * machine.score.predict(X)).sum()
    assert loss == pytest.approx(s[machine.support] @ a - half, rel=1e-6)


@pytest.mark.parametrize(("C", "scores"), [(100, [-1, 0, 1]), (0.25, [-0.5, 0, 0.5])])
def test_svm_puts_the_boundary_midway_between_two_points(C, scores):
    machine = fit_svm([1, 3], [0, 1], linear_kernel, C)
    assert_allclose(machine.score.predict([1, 2, 3]), scores, atol=1e-12)


@pytest.mark.parametrize("C", [0.1, 1, 30])
@pytest.mark.parametrize("kind", [0, 1])
def test_svm_closes_the_gap_on_columns_in_very_different_units(kind, C):
    X, kinds = load_wine(return_X_y=True)  # from tenths to thousands
    machine, s = fit_svm(X, kinds == kind, linear_kernel, C), 2 * (kinds == kind) - 1
    a = machine.score.weights
    half = np.sum((a @ machine.score.rows) ** 2) / 2
    loss = half + C * np.maximum(0, 1 - s * machine.score.predict(X)).sum()
    assert loss == pytest.approx(s[machine.support] @ a - half, rel=1e-4)


def test_svm_closes_the_gap_on_a_table_where_svc_stops_short():
    X, y = load_breast_cancer(return_X_y=True)
    machine, s = fit_svm(X, y, linear_kernel), 2 * y - 1
    a = machine.score.weights
    half = np.sum((a @ machine.score.rows) ** 2) / 2
    loss = half + np.maximum(0, 1 - s * machine.score.predict(X)).sum()
    assert loss == pytest.approx(s[machine.support] @ a - half, rel=1e-6)


def test_svm_refuses_scores_that_rounding_would_decide(table):
    with pytest.raises(ValueError, match="lost in rounding: standardise X, or raise C"):
        fit_svm(table[0] * 1e-9, table[1], linear_kernel)


def test_svm_says_when_it_runs_out_of_steps(table):
    with pytest.raises(np.linalg.LinAlgError, match="did not converge in 5 steps"):
        fit_svm(*table, linear_kernel, max_steps=5)


def test_kernel_ridge_with_the_dot_product_is_ridge(table):
    X, y = table[0] + 5, table[1] + 1e3
    found = fit_kernel_ridge(X, y, linear_kernel, 3).predict(-X)
    assert_allclose(found, Ridge(3).fit(X, y).predict(-X), rtol=1e-10)


@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
def test_kernel_ridge_agrees_with_a_centred_kernel(table, lam):
    X, y = table
    K, K_new = rbf_kernel(X, gamma=0.5), rbf_kernel(-X, X, gamma=0.5)
    centre = KernelCenterer().fit(K).transform
    theirs = KernelRidge(lam, kernel="precomputed").fit(centre(K), y - y.mean())
    found = fit_kernel_ridge(X, y, KERNELS["rbf"], lam).predict(-X)
    assert_allclose(found, theirs.predict(centre(K_new)) + y.mean(), atol=1e-8)


@each_fit
def test_gaussian_models_ignore_an_offset(table, fit):
    X, y = table
    near, far = (fit(A, y, KERNELS["rbf"], 1).predict(A) for A in (X, X + 1e8))
    assert_allclose(far, near, atol=1e-6)


@each_fit
def test_an_offset_that_swamps_the_dot_products_is_refused(table, fit):
    with pytest.raises(ValueError, match="(?i)standardise"):
        fit(table[0] + 1e7, table[1], linear_kernel, 1)


@each_fit
def test_a_model_keeps_its_own_rows_and_knows_its_columns(table, fit):
    X, y = table
    frame = pd.DataFrame(X, columns=list("abc"), copy=False)
    model, new = fit(frame, y, KERNELS["rbf"], 1), -X
    before = model.predict(new)
    X[:] = 0
    assert np.array_equal(model.predict(new), before)
    with pytest.raises(ValueError, match="not the fitted ones"):
        model.predict(frame[list("cba")])


@each_fit
@pytest.mark.parametrize(
    ("kernel", "message"),
    [
        (lambda A, B: np.abs(A - B.T), "not positive semidefinite"),
        (lambda A, B: A - B.T, "symmetric 3 × 3"),
        (lambda A, B: A * B, "symmetric 3 × 3"),
        (lambda A, B: A @ B.T * np.nan, "missing value"),
    ],
)
def test_a_false_kernel_is_refused(fit, kernel, message):
    with pytest.raises(ValueError, match=message):
        fit([0, 1, 2], [0, 1, 0], kernel, 1)


@each_fit
@pytest.mark.parametrize("setting", [0, -1, np.nan, np.inf])
def test_a_bad_penalty_is_refused(fit, setting):
    with pytest.raises(ValueError, match="^(C|lam) "):
        fit([0, 1, 2], [0, 1, 0], linear_kernel, setting)


def test_bad_labels_and_gamma_are_refused():
    with pytest.raises(ValueError, match="both 0 and 1"):
        fit_svm([0, 1, 2], [0, 1, 2], linear_kernel)
    with pytest.raises(ValueError, match="gamma must be above 0"):
        GaussianKernel(0)
