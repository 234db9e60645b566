"""Right answers, written unlike the printed solutions."""

from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import scipy.linalg


def root_gap(x):
    with localcontext(prec=80):
        return float((Decimal(x) + 1).sqrt() - Decimal(x).sqrt())


def smallest_change(A, x, b):
    equations = np.kron(np.eye(len(b)), x)
    return (np.linalg.pinv(equations) @ (b - A @ x)).reshape(A.shape)


def orthonormalise(X):
    columns = []
    for z in X.T:
        for q in columns:
            z = z - (q @ z) * q
        columns.append(-z / np.linalg.norm(z))
    return np.column_stack(columns)


def log_volume(X):
    return sum(map(np.log, scipy.linalg.svdvals(X)))


def joint_scatter(first, second):
    (m, a, s), (n, b, t) = map(Fraction, first), map(Fraction, second)
    return float(s + m * a**2 + t + n * b**2 - (m * a + n * b) ** 2 / (m + n))


def nested_losses(X, y):
    c = scipy.linalg.qr(X)[0].T @ y
    return [c[k:] @ c[k:] for k in range(1, X.shape[1] + 1)]


def absorb_row(R, row):
    p = len(R)
    return -scipy.linalg.qr_insert(np.eye(p), R, row, p)[1][:p]
