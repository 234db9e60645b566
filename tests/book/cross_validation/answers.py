"""Right answers, written unlike the printed solutions."""

import numpy as np
import scipy.stats
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_score


def baseline_score(y, folds):
    pairs = [(np.setdiff1d(range(len(y)), held), held) for held in folds]
    scoring = "neg_mean_squared_error"
    return -cross_val_score(DummyRegressor(), y, y, cv=pairs, scoring=scoring).mean()


def cautious_penalty(lams, scores, slack):
    for lam, score in sorted(zip(lams, scores), reverse=True):
        if score - min(scores) <= slack * min(scores):
            return lam


def line_errors(x, y):
    errors = []
    for i in range(len(y)):
        line = np.polyfit(np.delete(x, i), np.delete(y, i), 1)
        errors.append(y[i] - np.polyval(line, x[i]))
    return errors


def best_column_error(X, y, held, lam):
    rest = ~np.isin(range(len(y)), held)
    column = max(X.T, key=lambda x: abs(scipy.stats.pearsonr(x[rest], y[rest])[0]))
    model = Ridge(alpha=lam).fit(column[rest, None], y[rest])
    return np.mean((model.predict(column[held, None]) - y[held]) ** 2)


def forecast_errors(X, y, lam, start):
    return [
        y[i] - Ridge(alpha=lam).fit(X[:i], y[:i]).predict(X[[i]])[0]
        for i in range(start, len(y))
    ]


def deal_twins(X, k):
    if k == 1:
        return np.zeros(len(X))
    fold = np.empty(len(X))
    groups = [str(row.tolist()) for row in X]
    for number, (_, held) in enumerate(GroupKFold(k).split(X, groups=groups)):
        fold[held] = number
    return fold


def left_out_errors(H, y, held):
    # Replace the held-out targets by their fitted values until nothing moves.
    filled = y.copy()
    for _ in range(5000):
        filled[held] = H[held] @ filled
    return (y - filled)[held]
