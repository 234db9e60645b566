"""Right answers, written unlike the printed solutions."""

import numpy as np

from matrixbook.plain.language_model import rotate


def fold_gains(gain, W):
    return (np.eye(len(gain)) * gain) @ W


def join_pair(tokens, a, b, new):
    if len(tokens) < 2:
        return tokens
    if tokens[:2] == [a, b]:
        return [new, *join_pair(tokens[2:], a, b, new)]
    return [tokens[0], *join_pair(tokens[1:], a, b, new)]


def shared_scores(Q, K):
    heads, n, d = Q.shape
    S = np.einsum("ghid,gjd->ghij", Q.reshape(len(K), -1, n, d), K)
    return S.reshape(heads, n, n) / d**0.5


def window_mask(n, m, w):
    return [[int(i - w < j <= i) for j in range(m)] for i in range(m - n, m)]


def nucleus(q, p):
    kept = np.zeros(len(q))
    for i in sorted(range(len(q)), key=lambda i: -q[i]):
        if kept.sum() < p:
            kept[i] = q[i]
    return kept / kept.sum()


def move_keys(K, shift):
    return rotate(K[:, None, :], shift)[:, 0]
