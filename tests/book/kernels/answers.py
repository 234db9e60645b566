"""Right answers, written unlike the printed solutions."""

import itertools

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.preprocessing import KernelCenterer


def _features(K):
    values, V = np.linalg.eigh(K)
    return V * np.sqrt(values.clip(0))


def onto_boundary(X, beta, b):
    return [x - np.linalg.lstsq([beta], [b + x @ beta])[0] for x in X]


def feature_distances(K):
    return cdist(_features(K), _features(K))


def recover_intercept(K, s, a, C):
    def hinge_loss(b):
        return np.maximum(0, 1 - s * (K @ a + b)).sum()

    return min(s - K @ a, key=hinge_loss)


def cubic_features(X):
    triples = itertools.product(X.T[::-1], repeat=3)
    return -np.column_stack([u * v * w for u, v, w in triples])


def centre_kernel(K, K_new):
    return KernelCenterer().fit(K).transform(K_new)


def left_out_residuals(K, y, lam):
    return y - cross_val_predict(Ridge(lam), _features(K), y, cv=LeaveOneOut())
