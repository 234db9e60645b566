"""Kernels, the support vector machine and kernel ridge regression."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.broadcasting import rounded_distances
from matrixbook.algorithms.decompositions import lengths
from matrixbook.algorithms.dependence import split_columns
from matrixbook.algorithms.gradient_descent import as_signs
from matrixbook.algorithms.interior_point import solve_dual
from matrixbook.arrays import (
    EPS,
    Array,
    Indices,
    as_matrix,
    as_new_rows,
    as_table,
    in_range,
    precision,
)
from matrixbook.arrays.arguments import as_count, as_number, as_penalty
from matrixbook.arrays.labels import Names, column_names
from matrixbook.plain.kernels import climb_dual

Kernel = Callable[[Array, Array], ArrayLike]


def linear_kernel(A: ArrayLike, B: ArrayLike) -> Array:
    """Return the dot product of each row of A with each row of B."""
    left, right = _as_pair(A, B)
    with np.errstate(over="ignore", invalid="ignore"):
        K = in_range(left @ right.T, "the dot products")
        if left.any() and right.any() and np.abs(K).max() < 1e-290:
            # Zeros may be right angles, or products too small to store.
            unit = (left / np.abs(left).max()) @ (right / np.abs(right).max()).T
            in_range(np.abs(K).max(), "the dot products", np.abs(unit).max() > 1e-12)
    return K


@dataclass(frozen=True)
class GaussianKernel:
    """The kernel exp(−γ‖x − u‖²). Call it with two matrices of rows."""

    gamma: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", as_number(self.gamma, "gamma", above=0))

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        left, right = _as_pair(A, B)
        if not len(left) or not len(right):
            return np.zeros((len(left), len(right)))
        # A tiny γ can bring an overflowing square back into range, so it goes in first.
        unit = min(1.0, 2.0 ** round(math.log2(self.gamma) / 2))
        D = rounded_distances(left * unit, right * unit)
        with np.errstate(over="ignore"):
            return np.exp(-self.gamma / unit / unit * D)


def _as_pair(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    left, right = as_matrix(A, "A", empty=True), as_matrix(B, "B", empty=True)
    ours, theirs = column_names(A, "A"), column_names(B, "B")
    if ours and theirs and ours != theirs and np.ndim(A) == np.ndim(B) == 2:
        raise ValueError(
            f"the columns of A and B differ: A has {list(ours)}, B has {list(theirs)}"
        )
    if not len(left) or not len(right):
        return left[:, :0], right[:, :0]
    if left.shape[1] != right.shape[1]:
        raise ValueError(f"A has {left.shape[1]} column(s), but B has {right.shape[1]}")
    return left, right


@dataclass(frozen=True)
class KernelModel:
    """The fitted rule intercept + kernel(X, rows) @ weights."""

    kernel: Kernel
    rows: Array
    weights: Array
    intercept: float
    names: Names = None  # the columns, if X was a DataFrame

    def predict(self, X: ArrayLike) -> Array:
        """Return one number for each row of X."""
        new = as_new_rows(X, self.rows.shape[1], self.names)
        if not len(new):
            return np.empty(0)
        K = as_matrix(self.kernel(new.copy(), self.rows.copy()), "kernel(X, rows)")
        if K.shape != (len(new), len(self.rows)):
            raise ValueError(
                f"kernel(X, rows) must be {len(new)} × {len(self.rows)}, "
                f"but has shape {K.shape}"
            )
        with np.errstate(over="ignore", invalid="ignore"):
            return in_range(self.intercept + K @ self.weights, "the predictions")


@dataclass(frozen=True)
class SupportVectorMachine:
    """A score, and the numbers of the training rows that support it."""

    score: KernelModel
    support: Indices

    def predict(self, X: ArrayLike) -> Indices:
        """Return the label, 0 or 1, of each row."""
        return (self.score.predict(X) > 0).astype(np.intp)


def fit_svm(
    X: ArrayLike,
    y: ArrayLike,
    kernel: Kernel,
    C: float = 1.0,
    *,
    max_steps: int = 200_000,
) -> SupportVectorMachine:
    """Fit an SVM to labels 0 and 1. The intercept is free, as in scikit-learn's SVC."""
    table, C = as_table(X, y), as_number(C, "C", above=0)
    max_steps = as_count(max_steps, "max_steps", 1)
    rows, s = _training_rows(table, X, kernel), as_signs(table[:, -1])
    K, unit, eps = _gram(kernel, rows)
    if np.ptp(K) < 1e4 * eps and np.ptp(rows, axis=0).any():
        raise ValueError(
            "the kernel gives all the rows one value, to within rounding: "
            "standardise the columns of X, or raise gamma"
        )
    limit = min(C * unit, 1e100)  # a weight that reaches this is refused below
    in_range(np.array(limit), "C times the kernel's values", nonzero=True)
    patience = min(max_steps, 10_000 + 30 * len(s))
    a, _ = climb_dual(K, s, limit, steps=patience)
    b = _intercept(K, s, a, limit, eps)
    if b is None and max_steps > patience:
        a = solve_dual(K, s, limit, min(max_steps - patience, 300))
        b = _intercept(K, s, a, limit, eps)
    if b is None:
        raise np.linalg.LinAlgError(
            f"the SVM did not converge in {max_steps} steps, since C × kernel(X, X) "
            f"reaches {C * unit * float(K.max()):.0e}.\n"
            "Standardise the columns, lower C, or raise max_steps."
        )

    support = np.flatnonzero(a)
    weights = _rescaled(a[support], 1.0, unit)
    score = KernelModel(kernel, rows[support], weights, b, column_names(X))
    return SupportVectorMachine(score, support)


def _intercept(K: Array, s: Array, a: Array, C: float, eps: float) -> float | None:
    """Return the intercept, or None unless `a` meets the conditions for an optimum."""
    rounding = eps * (np.abs(K) @ np.abs(a)).max()
    if rounding > 1e-4:
        raise ValueError("rounding swamps the scores: standardise X, or lower C")
    if not a.any() or not abs(a.sum()) <= 1e-9 * np.abs(a).sum():
        return None
    Ka = K @ a
    i = _highest(s, Ka, a < np.maximum(0, C * s))
    j = _highest(-s, -Ka, a > np.minimum(0, C * s))
    if (s[i] - s[j]) - (Ka[i] - Ka[j]) > 1e-6 + 100 * rounding:
        return None
    return float((s[i] + s[j]) - (Ka[i] + Ka[j])) / 2  # tiny scores stay whole


def _highest(s: Array, Ka: Array, allowed: np.ndarray) -> int:
    """Return the allowed row with the largest s − Ka, even if Ka is lost beside s."""
    rows = np.flatnonzero(allowed)
    return int(rows[np.lexsort((-Ka[rows], (s - Ka)[rows]))[-1]])


def fit_kernel_ridge(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, lam: float
) -> KernelModel:
    """Fit ridge among the kernel's features. The intercept is free of the penalty."""
    table, lam = as_table(X, y), as_penalty(lam)
    rows, target, n = _training_rows(table, X, kernel), table[:, -1], len(table)
    K, unit, eps = _gram(kernel, rows)
    least = 1e3 * eps * float(np.trace(K)) * unit  # a smaller λ is lost in K's rounding
    if lam <= least:
        raise ValueError(f"lam must exceed {least:.1g}: raise it, or standardise X")

    mean, scale = target.mean(), max(unit, lam)
    size = np.abs(target - mean).max() or 1.0
    sides = np.column_stack([(target - mean) / size, np.ones(n)])
    u, v = np.linalg.solve(K * (unit / scale) + lam / scale * np.eye(n), sides).T
    b = u.sum() / v.sum()
    weights = _rescaled(u - b * v, size, scale)
    return KernelModel(kernel, rows, weights, float(mean + b * size), column_names(X))


def _rescaled(a: Array, times: float, over: float) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        weights = a * (np.float64(times) / over)
    in_range(np.abs(weights).max(), "the dual weights", nonzero=bool(a.any()))
    return weights


def _training_rows(table: Array, X: ArrayLike, kernel: Kernel) -> Array:
    """Return X's rows. A narrow type's rounding must not pass for a linear feature."""
    rows, eps = table[:, :-1], precision(X)
    if kernel is linear_kernel and eps.max() > EPS:
        basis, rest, T = split_columns(rows, eps)
        mean = rows.mean(axis=0)
        Z = rows - mean
        size = lengths(Z)
        exact = np.zeros(rows.shape)
        exact[:, basis] = Z[:, basis]
        exact[:, rest] = Z[:, basis] / size[basis] @ T * size[rest]
        return mean + exact
    return rows


def _gram(kernel: Kernel, X: Array) -> tuple[Array, float, float]:
    """Return the Gram matrix over a power of two near its size, that, and its eps."""
    if not callable(kernel) or isinstance(kernel, type):
        raise ValueError(
            "kernel must be a function of two matrices, such as linear_kernel or "
            f"GaussianKernel(0.5), not {kernel!r}"
        )
    values = kernel(X.copy(), X.copy())
    K, n = as_matrix(values, "kernel(X, X)"), len(X)
    eps = float(precision(values).max())
    unit = math.ldexp(0.5, math.frexp(np.abs(K).max())[1])
    K, sliver = K / unit, max(1e-9, 10 * eps)
    if K.shape != (n, n) or np.abs(K - K.T).max() > sliver:
        raise ValueError(f"kernel(X, X) must be a symmetric {n} × {n} matrix")
    try:
        np.linalg.cholesky(K + n * sliver * np.eye(n))
    except np.linalg.LinAlgError:
        raise ValueError("kernel(X, X) is not positive semidefinite") from None
    return K, unit, eps
