"""Kernels, the support vector machine and kernel ridge regression."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.broadcasting import rounded_distances
from matrixbook.algorithms.gradient_descent import as_signs
from matrixbook.algorithms.ridge import penalised_svd
from matrixbook.algorithms.summary import summarise
from matrixbook.arrays import (
    EPS,
    Array,
    Indices,
    as_matrix,
    as_new_rows,
    as_pair,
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
    left, right = as_pair(A, B)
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
        left, right = as_pair(A, B)
        # A tiny γ can bring an overflowing square back into range, so it goes in first.
        unit = min(1.0, 2.0 ** round(math.log2(self.gamma) / 2))
        D = rounded_distances(left * unit, right * unit)
        with np.errstate(over="ignore"):
            return np.exp(-self.gamma / unit / unit * D)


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
    if limit < 1e-12:
        raise ValueError("the scores are lost in rounding: standardise X, or raise C")
    patience = min(max_steps, 10_000 + 30 * len(s))
    a, _ = climb_dual(K, s, limit, steps=patience)
    b = _intercept(K, s, a, limit, eps)
    if b is None and max_steps > patience:
        a = _solve_dual(K, s, limit, max_steps - patience)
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


def _solve_dual(K: Array, s: Array, C: float, steps: int) -> Array:
    """Solve the dual as bounded least squares, for where the chapter's steps crawl.

    SVC takes those steps too, and in float32, so it stops short on the same tables.
    """
    from scipy.optimize import lsq_linear

    # Centring moves no optimum. The ones charge for weights that do not add up to
    # zero, and the ridge for leaving the last round's weights.
    K = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    values, V = np.linalg.eigh(K + np.diag(K).mean())
    ridge = max(1e-14 * values[-1], 1e-6 / C)
    root, a, b = np.sqrt(np.maximum(values, 0) + ridge), np.zeros(len(s)), 0.0
    bounds = np.minimum(0, C * s), np.maximum(0, C * s)
    for _ in range(2):
        goal = (s - b + ridge * a) @ V / root
        fit = lsq_linear((V * root).T, goal, bounds, "bvls", 1e-30, max_iter=steps)
        a, b = fit.x, b + np.diag(K).mean() * fit.x.sum()
    # That has found the rows of the margin. Now put them exactly on it.
    a, free = (
        np.choose(fit.active_mask.astype(int) + 1, [bounds[0], a, bounds[1]]),
        fit.active_mask == 0,
    )
    bordered = np.pad(K[np.ix_(free, free)], (0, 1), constant_values=1)
    bordered[-1, -1] = 0
    a[free] += np.linalg.lstsq(bordered, np.append((s - K @ a)[free], -a.sum()))[0][:-1]
    return a


def _intercept(K: Array, s: Array, a: Array, C: float, eps: float) -> float | None:
    """Return the intercept, or None unless `a` meets the conditions for an optimum."""
    rounding = eps * (np.abs(K) @ np.abs(a)).max()
    if rounding > 1e-4:
        raise ValueError("rounding swamps the scores: standardise X, or lower C")
    lowest, highest, g = np.minimum(0, C * s), np.maximum(0, C * s), s - K @ a
    strays = np.abs(a - np.clip(a, lowest, highest)).sum() + abs(a.sum())
    if not strays < 1e-9 * np.abs(a).sum():
        return None
    rising, falling = g[a < highest].max(), g[a > lowest].min()
    optimal = rising - falling <= 1e-6 + 100 * rounding
    return float(rising + falling) / 2 if optimal else None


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
        S = summarise(table, np.append(eps, EPS))
        (_, _, Vt), d = penalised_svd(S, standardize=True)
        return S.mean[:-1] + (rows - S.mean[:-1]) / d @ Vt.T @ Vt * d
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
