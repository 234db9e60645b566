"""Right answers, written unlike the printed solutions."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components


def count_arrows(edges, n):
    return tuple([list(ends).count(i) for i in range(n)] for ends in edges.T)


def transpose_times(starts, cols, values, y, p):
    return csr_array((values, cols, starts), shape=(len(y), p)).T @ y


def walk_once(A, x):
    return sum(people * row / row.sum() for people, row in zip(x, A))


def count_pieces(W):
    return connected_components(W)[0]


def rank_from(A, home, alpha):
    x = np.full(len(A), 1 / len(A))
    for _ in range(300):
        x = alpha * (x / np.maximum(A.sum(axis=1), 1)) @ A
        x[home] += 1 - x.sum()
    return x


def smooth_fill(W, x):
    i, j = np.nonzero(np.triu(W))
    differences = np.sqrt(W[i, j])[:, None] * (np.eye(len(x))[i] - np.eye(len(x))[j])
    gap, filled = np.isnan(x), np.nan_to_num(x)
    filled[gap] = np.linalg.lstsq(differences[:, gap], -differences @ filled)[0]
    return filled
