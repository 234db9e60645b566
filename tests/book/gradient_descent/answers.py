"""Right answers, written unlike the printed solutions."""

import numpy as np
from scipy.optimize import minimize_scalar, root
from scipy.special import expit

from matrixbook.algorithms.gradient_descent import numerical_gradient


def form_gradient(A, c, x):
    return numerical_gradient(lambda u: u @ A @ u + c @ u, x, h=0.5)


def speed_limit(X, lam):
    return 2 / np.linalg.eigvalsh(2 * X.T @ X + 2 * lam * np.eye(X.shape[1])).max()


def squared_sigmoid_gradient(X, y, beta):
    return numerical_gradient(lambda b: np.sum((expit(X @ b) - y) ** 2), beta, 1e-5)


def steepest_step(H, c, x):
    g = H @ x - c
    eta = minimize_scalar(lambda t: (t * g @ H @ g - g @ g) ** 2, tol=1e-12).x
    return x - eta * g


def momentum_factor(curvatures, eta, mu):
    steps = [[[1 - eta * value, mu], [-eta * value, mu]] for value in curvatures]
    return np.abs(np.linalg.eigvals(steps)).max()


def fit_counts(A, y):
    start = np.zeros(A.shape[1])
    start[0] = np.log(y.max())
    return root(lambda w: (np.exp(A @ w) - y) @ A, start, method="lm").x
