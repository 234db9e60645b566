"""Distances between every pair of rows, without storing all their differences."""

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.arrays import Array, as_pair
from matrixbook.plain import broadcasting as plain

TINY = 2.0**-1022  # below this a float64 loses digits, and then becomes zero


def squared_distances(A: ArrayLike, B: ArrayLike) -> Array:
    """Return the (n, m) squared distances from the rows of A to the rows of B.

    Only equal rows get a zero: a square that float64 cannot hold is refused.
    """
    left, right = as_pair(A, B)
    D = rounded_distances(left, right)
    lost = np.isinf(D)
    # Without a tiny entry, no two numbers are so close that their gap's square is lost.
    if any(((X != 0) & (np.abs(X) < 1e-130)).any() for X in (left, right)):
        for i, near in enumerate(D < TINY):
            lost[i, near] = (right[near] != left[i]).any(axis=1)
    if lost.any():
        i, j = np.argwhere(lost)[0]
        raise ValueError(
            f"the squared distance between rows {i} and {j} would be too "
            f"{'large' if D[i, j] > 1 else 'small'} for float64: rescale the data"
        )
    return D


def rounded_distances(A: Array, B: Array) -> Array:
    """Return the squared distances of checked tables, as 0 or inf if out of range."""
    if not len(A) or not len(B):
        return np.zeros((len(A), len(B)))
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        D = plain.squared_distances(A, B)
        # Two close rows are about equally far from the centre, so one of them tells
        # whether six digits have cancelled. Near either end of float64's range, a term
        # may have left it.
        centred = B - B.mean(axis=0)
        floor = np.maximum(2e-6 * np.einsum("ij,ij->i", centred, centred), 1e-290)
        doubtful = np.flatnonzero((floor >= D) | ~np.isfinite(D))
        # A batch of differences stays in the cache, and is no larger than the answer.
        batch = max(min(D.size, 2**16) // A.shape[1], 1)
        for start in range(0, len(doubtful), batch):
            i, j = np.divmod(doubtful[start : start + batch], len(B))
            D[i, j] = ((A[i] - B[j]) ** 2).sum(axis=1)
    return D
