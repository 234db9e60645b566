"""Right answers, written unlike the printed solutions."""

import numpy as np
import scipy.optimize
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score


def pinned_slope(x, y, x0, y0):
    return LinearRegression(fit_intercept=False).fit(np.c_[x - x0], y - y0).coef_[0]


def score(y, y_hat):
    return r2_score(y, y_hat)


def wave_amplitude(t, y, period):
    turn = np.exp(2j * np.pi * t / period)
    basis = np.column_stack([turn, turn.conj(), np.ones(len(t))])
    return 2 * abs((np.linalg.pinv(basis) @ y)[0])


def fit_weighted(X, y, w):
    return LinearRegression(fit_intercept=False).fit(X, y, sample_weight=w).coef_


def redundancy(X):
    pairs = [(np.delete(X, j, axis=1), column) for j, column in enumerate(X.T)]
    return [LinearRegression().fit(*pair).score(*pair) for pair in pairs]


def fit_circle(points):
    def misses(guess):
        return ((points - guess[:2]) ** 2).sum(axis=1) - guess[2] ** 2

    start = [*points.mean(axis=0), points.std()]
    tight = {"xtol": 1e-14, "ftol": 1e-14, "gtol": 1e-14}
    *centre, radius = scipy.optimize.least_squares(misses, start, "cs", **tight).x
    return centre, abs(radius)


def leverages(X):
    return [X[i] @ np.linalg.lstsq(X, y)[0] for i, y in enumerate(np.eye(len(X)))]
