"""Distances between every pair of rows, without storing all their differences."""

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.arrays import Array, as_matrix
from matrixbook.arrays.labels import column_names
from matrixbook.plain import broadcasting as plain

TINY = 2.0**-1022  # below this a float64 loses digits, and then becomes zero


def squared_distances(A: ArrayLike, B: ArrayLike) -> Array:
    """Return the (n, m) squared distances from the rows of A to the rows of B.

    Only equal rows get a zero: a square that float64 cannot hold is refused.
    """
    left, right = as_matrix(A, "A", empty=True), as_matrix(B, "B", empty=True)
    ours, theirs = column_names(A, "A"), column_names(B, "B")
    if ours and theirs and ours != theirs and np.ndim(A) == np.ndim(B) == 2:
        raise ValueError(
            f"the columns of A and B differ: A has {list(ours)}, B has {list(theirs)}"
        )
    if not len(left) or not len(right):
        return np.zeros((len(left), len(right)))
    if left.shape[1] != right.shape[1]:
        hint = ". A flat array is one column: write a single row as [row]"
        raise ValueError(
            f"A has {left.shape[1]} column(s), but B has {right.shape[1]}"
            + (hint if 1 in (np.ndim(A), np.ndim(B)) else "")
        )

    D = rounded_distances(left, right)
    if D.max() == np.inf:
        i, j = np.argwhere(np.isinf(D))[0]
        raise _out_of_range(i, j, "large")
    if D.min() < TINY and _has_tiny_entry(left, right):
        for i, row in enumerate(D):
            near = np.flatnonzero(row < TINY)
            if (lost := near[(right[near] != left[i]).any(axis=1)]).size:
                raise _out_of_range(i, lost[0], "small")
    return D


def rounded_distances(A: Array, B: Array) -> Array:
    """Return the squared distances of checked tables, as 0 or inf if out of range."""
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


def _has_tiny_entry(*tables: Array) -> bool:
    """Without one, no two numbers are so close that their gap's square underflows."""
    return any(((X != 0) & (np.abs(X) < 1e-130)).any() for X in tables)


def _out_of_range(i: int, j: int, size: str) -> ValueError:
    return ValueError(
        f"the squared distance between rows {i} and {j} would be too {size} for "
        "float64: rescale the data"
    )
