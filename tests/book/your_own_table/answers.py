"""Right answers, written unlike the printed solutions."""

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer


def complete_rows(X, y):
    rows = pd.DataFrame(np.c_[X, y]).dropna().to_numpy()
    return rows[:, :-1], rows[:, -1]


def dummies(codes, k):
    return pd.get_dummies(pd.Categorical(codes, range(k)), drop_first=True).to_numpy()


def fill_new(train, new):
    return SimpleImputer().fit(train).transform(new)


def change_baseline(b, coef, level):
    k = len(coef) + 1
    design = np.c_[np.ones(k), np.delete(np.eye(k), level, axis=1)]
    fit = np.linalg.solve(design, b + np.eye(k)[:, 1:] @ coef)
    return fit[0], fit[1:]


def first_copy(X):
    Z = ((X - X.mean(axis=0)) / X.std(axis=0)).T
    return [
        next(i for i, a in enumerate(Z) if np.allclose(a, z) or np.allclose(a, -z))
        for z in Z
    ]


def level_means(codes, y):
    others = 1 - np.eye(len(y))
    peers = others * (codes[:, None] == codes)
    return [np.average(y, weights=p if p.any() else o) for p, o in zip(peers, others)]
