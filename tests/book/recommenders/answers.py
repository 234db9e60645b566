"""Right answers, written unlike the printed solutions."""

import numpy as np
import scipy.linalg


def film_means(X):
    table = np.ma.masked_invalid(X)
    return table.mean(axis=0).filled(table.mean())


def shortlist(scores, x, m):
    unrated = [j for j in range(len(x)) if np.isnan(x[j])]
    return sorted(unrated, key=lambda j: scores[j], reverse=True)[:m]


def fold_in(z, F, lam):
    seen, k = np.isfinite(z), F.shape[1]
    stacked = np.vstack([F[seen], np.sqrt(lam) * np.eye(k)])
    return scipy.linalg.lstsq(stacked, np.append(z[seen], np.zeros(k)))[0]


def predict_pairs(T, F, rows, cols):
    return [T[i] @ F[j] for i, j in zip(rows, cols)]


def missing_corner(A, B, C):
    return C @ scipy.linalg.pinv(A) @ B


def balance(T, F):
    (left, R), (right, S) = np.linalg.qr(T), np.linalg.qr(F)
    turn, stretch = scipy.linalg.polar(R @ S.T)
    root = scipy.linalg.sqrtm(stretch)
    return -left @ turn @ root, -right @ root
