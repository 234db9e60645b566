"""Right answers, written unlike the printed solutions."""

import numpy as np
import scipy.linalg


def bracket_costs(n, p, m, r):
    def cost(*sizes):
        return 2.0 * np.prod(sizes)

    return [cost(n, p, m) + cost(n, m, r), cost(p, m, r) + cost(n, p, r)]


def stream_mean(blocks):
    means = [block.mean(axis=0) for block in blocks]
    return np.average(means, axis=0, weights=[len(block) for block in blocks])


def stream_residual(blocks):
    G = sum(block.T @ block for block in blocks)
    beta = np.linalg.solve(G[:-1, :-1], G[:-1, -1])
    return sum(np.sum((A[:, -1] - A[:, :-1] @ beta) ** 2) for A in blocks) ** 0.5


def stream_power_step(blocks, V):
    total = np.zeros(V.shape)
    for block in blocks:
        for row in block:
            total += np.outer(row, row @ V)
    return total


def layers_needed(s, norm, tolerance):
    for k in range(len(s) + 1):
        if np.sum((s[:k] / norm) ** 2) >= 1 - tolerance**2:
            return k
    return -1


def refit_columns(R, keep):
    G = R.T @ R
    return scipy.linalg.solve(G[np.ix_(keep, keep)], G[keep, -1])


def from_two_sketches(Y, Z, Psi):
    Q = scipy.linalg.orth(Y)
    return Q @ np.linalg.pinv(Psi @ Q) @ Z
