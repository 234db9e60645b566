"""What the checks and drills of several chapters on fitting have in common.

A course may leave out any chapter's folder, so none imports from another.
"""

from typing import Any

import numpy as np

from matrixbook.arrays import Array
from matrixbook.exercises.drills.kit import tex


def points(x: Any, y: Any) -> str:
    """Name the points in a sentence."""
    *first, last = (f"${tex(pair)}$" for pair in zip(x, y))
    return f"{', '.join(first)} and {last}"


def centred(v: Any) -> Any:
    return v - v.sum() / len(v)


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def ridge_solver(X: Array, lam: float, on_intercept: float = 0) -> Array:
    """Return the matrix that turns y into the intercept and the coefficients."""
    A = with_ones(X)
    penalties = np.append(on_intercept, np.full(A.shape[1] - 1, lam))
    return np.linalg.solve(A.T @ A + np.diag(penalties), A.T).astype(float)


def ridge_hat(X: Array, lam: float, on_intercept: float = 0) -> Array:
    return with_ones(X) @ ridge_solver(X, lam, on_intercept)
