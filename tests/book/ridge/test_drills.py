import numpy as np
import scipy.linalg
import sympy
from sklearn.linear_model import LassoLars, Ridge

from tests.drills.harness import oracle


def flat(vector):
    return np.array(vector, dtype=float).ravel()


@oracle("ridge.one_column")
def test_one_column(x, y, lam):
    model = Ridge(alpha=float(lam)).fit(flat(x)[:, None], flat(y))
    return model.coef_[0], model.intercept_


@oracle("ridge.two_columns")
def test_two_columns(G, c, lam):
    assert G.is_positive_definite
    return (G + lam * sympy.eye(2)).LUsolve(c)


@oracle("ridge.shrinkage")
def test_shrinkage(s, lam):
    # Fit each left singular vector of a centred table, and see how much is kept.
    U = scipy.linalg.helmert(len(s) + 1).T
    Z, targets = U * flat(s), np.eye(len(U))
    H = Ridge(alpha=float(lam)).fit(Z, targets).predict(Z)
    return np.diag(U.T @ H @ U), np.trace(H)


@oracle("ridge.expected_error")
def test_expected_error(guesses, truth, tau):
    guesses, observed = flat(guesses), flat([truth - tau, truth + tau])
    error = np.mean(np.subtract.outer(guesses, observed) ** 2)
    return guesses.mean() - float(truth), guesses.var(), error


@oracle("ridge.lasso_slope")
def test_lasso_slope(z, y_c, lam):
    model = LassoLars(alpha=float(lam) / (2 * len(z)))
    return model.fit(flat(z)[:, None], flat(y_c)).coef_[0]
