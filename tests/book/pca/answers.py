"""Right answers, written unlike the printed solutions."""

import numpy as np
import scipy.linalg
from sklearn.decomposition import PCA, KernelPCA


def to_correlation(S):
    shrink = np.diag(np.diag(S) ** -0.5)
    return shrink @ S @ shrink


def share_along(X, d):
    pca = PCA().fit(X)
    cosines = pca.components_ @ d / np.linalg.norm(d)
    return cosines**2 @ pca.explained_variance_ratio_


def place_new(old, new, k):
    return -PCA(k).fit(old).transform(new)


def whiten(X):
    L = np.linalg.cholesky(np.cov(X.T))
    return scipy.linalg.solve_triangular(L, (X - X.mean(axis=0)).T, lower=True).T


def misfit(X, k):
    pca = PCA(k).fit(X)
    return [np.linalg.norm(r) for r in X - pca.inverse_transform(pca.transform(X))]


def fill_gaps(row, mean, Vt):
    gap = np.isnan(row)
    away = np.eye(len(row)) - Vt.T @ Vt
    known = np.where(gap, 0, row - mean)
    row[gap] = mean[gap] - np.linalg.solve(away[gap][:, gap], away[gap] @ known)
    return row


def map_from_distances(D, k):
    return KernelPCA(k, kernel="precomputed").fit_transform(-(D**2) / 2)
