import numpy as np
import sympy
from sklearn.linear_model import Ridge
from sklearn.svm import SVC

from tests.drills.harness import oracle


def flat(vector):
    return np.array(vector, dtype=float).ravel()


@oracle("kernels.margin")
def test_margin(X, s, b, beta):
    X, beta = np.array(X, float), flat(beta)
    z = float(b) + X @ beta
    assert (z * flat(s) > 0).all()
    steps = np.linalg.lstsq(beta[None, :], -z[None, :])[0]
    return np.linalg.norm(steps, axis=0).min()


@oracle("kernels.lagrange")
def test_lagrange(d, c):
    beta = d.T.pinv() * c
    return beta[0] / d[0], beta


@oracle("kernels.two_points")
def test_two_points(first, second):
    model = SVC(kernel="linear", C=1e6).fit([flat(first), flat(second)], [-1, 1])
    return (
        model.dual_coef_.max(),
        model.coef_[0].round(12),
        model.intercept_[0].round(12),
    )


@oracle("kernels.hinge")
def test_hinge(x, s, b, beta, C):
    # The least slack, in halves, that meets each point's constraint.
    halves = [sympy.Rational(k, 2) for k in range(9)]
    slack = [
        next(t for t in halves if sign * (b + beta * point) >= 1 - t)
        for point, sign in zip(x, s)
    ]
    return sympy.Matrix(slack), beta**2 / 2 + C * sum(slack)


@oracle("kernels.kernel_score")
def test_kernel_score(X, a, b, x):
    def features(row):
        return np.outer([1, *flat(row)], [1, *flat(row)]).ravel()

    beta = flat(a) @ np.array([features(row) for row in X.tolist()])
    return float(b) + features(x) @ beta


@oracle("kernels.dual_ridge")
def test_dual_ridge(x, y, lam):
    X, y = flat(x)[:, None], flat(y)
    model = Ridge(alpha=float(lam)).fit(X, y)
    weights = (y - model.predict(X)) / float(lam)
    return weights.round(9), round(model.intercept_, 9), round(model.coef_[0], 9)
