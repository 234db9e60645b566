"""Right answers, written unlike the printed solutions."""

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def ridge_line(x, y, lam):
    model = Ridge(alpha=lam).fit(x[:, None], y)
    return [model.intercept_, model.coef_[0]]


def total_leverage(X, lam):
    return np.trace(Ridge(alpha=lam).fit(X, np.eye(len(X))).predict(X))


def as_least_squares(X, y, lam):
    p = X.shape[1]
    invented = -(lam**0.5) * np.eye(p, p + 1, 1)
    return np.r_[invented, np.insert(X, 0, 1, axis=1)], np.r_[np.zeros(p), y]


def predict_scaled(X, y, X_new, lam):
    return make_pipeline(StandardScaler(), Ridge(alpha=lam)).fit(X, y).predict(X_new)


def error_parts(P, truth):
    biases = [np.mean(column) - t for column, t in zip(P.T, truth)]
    return np.mean(np.square(biases)), np.mean([np.var(column) for column in P.T])


def shrink_towards(X, y, lam, guess):
    Z = X - X.mean(axis=0)
    return np.linalg.solve(Z.T @ Z + lam * np.eye(len(guess)), Z.T @ y + lam * guess)


def wide_ridge(X, y, lam):
    return Ridge(alpha=lam).fit(X, y).coef_
