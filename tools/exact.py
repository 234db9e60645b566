"""References in exact arithmetic. They share no method with the code under test."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.arrays import Array

rational = np.vectorize(lambda value: Fraction(float(value)), otypes=[object])


def solve(G: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Solve a positive definite system of fractions by elimination."""
    M = np.column_stack([G, b])
    for j in range(len(M)):
        M[j] = M[j] / M[j, j]
        others = np.arange(len(M)) != j
        M[others] -= np.outer(M[others, j], M[j])
    return M[:, -1]


def ridge(
    X: Array,
    y: Array,
    lam: float = 0,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> tuple[Fraction, np.ndarray]:
    """Return b and β, as fractions, from the normal equations."""
    X, y = rational(X), rational(y)
    n, p = X.shape
    x_mean = X.sum(axis=0) / n * intercept
    y_mean = y.sum() / n * intercept
    Z = X - x_mean
    # Standardising only weights each penalty by a variance, so no root is needed.
    weights = [(z @ z / n or 1) if standardize else 1 for z in Z.T]
    G = Z.T @ Z + np.diag([Fraction(lam) * weight for weight in weights])
    beta = solve(G, Z.T @ (y - y_mean))
    return y_mean - x_mean @ beta, beta


def fit(X: Array, y: Array, lam: float = 0, **options: bool) -> Array:
    """Return b followed by β, rounded to floats."""
    b, beta = ridge(X, y, lam, **options)
    return np.array([b, *beta], dtype=float)


def held_out_mse(
    X: Array, y: Array, lams: list[float], folds: Any, standardize: bool = False
) -> Array:
    """Refit for every fold and λ, and return the mean of the folds' MSEs."""

    def mse(fold: Any, lam: float) -> float:
        train = np.delete(X, fold, axis=0), np.delete(y, fold)
        b, beta = ridge(*train, lam, standardize=standardize)
        r = rational(y[fold]) - b - rational(X[fold]) @ beta
        return float(r @ r / len(r))

    return np.array([np.mean([mse(fold, lam) for fold in folds]) for lam in lams])


def digits(found: ArrayLike, truth: Array | float) -> float:
    """Return the correct digits of the worst entry, up to 15."""
    return -np.log10(max(np.abs(np.asarray(found) / truth - 1).max(), 1e-15))
