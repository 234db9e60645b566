import numpy as np
import sympy

from tests.drills.harness import oracle


def ridge(A, z, lam):
    """Ridge is least squares with extra rows."""
    stacked = np.vstack([np.array(A, float), float(lam) ** 0.5 * np.eye(A.cols)])
    return np.linalg.lstsq(stacked, np.append(np.array(z, float), [0] * A.cols))[0]


@oracle("recommenders.rank_one")
def test_rank_one(shared, under_a, over_b):
    gap = sympy.Symbol("gap")
    minors = [shared.row_join(sympy.Matrix(c)) for c in ([gap, under_a], [over_b, gap])]
    return tuple(sympy.solve(minor.det())[0] for minor in minors)


@oracle("recommenders.taste")
def test_taste(A, z, lam):
    return ridge(A, z, lam)


@oracle("recommenders.half_sweep")
def test_half_sweep(t, z, lam, other):
    (f,) = ridge(t, z, lam)
    return f, f * float(other)


@oracle("recommenders.soft_threshold")
def test_soft_threshold(s, lam, k):
    best = [min(range(16), key=lambda d: (v - d) ** 2 + 2 * lam * d) for v in s[:k]]
    return sympy.Matrix(best + [0] * (4 - k))


@oracle("recommenders.bias")
def test_bias(x, usual, lam):
    return ridge(sympy.ones(len(x), 1), x - usual, lam)[0]
