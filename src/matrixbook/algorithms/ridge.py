"""Ridge regression, for one penalty or for many from one factorisation."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.decompositions import scales, trusted_svd, unscaled_svd
from matrixbook.algorithms.regression import LinearModel, checked_model, with_errors
from matrixbook.algorithms.summary import Summary, summarise
from matrixbook.algorithms.uncertainty import keep_columns
from matrixbook.arrays import SVD, Array, as_table, precision
from matrixbook.arrays.arguments import as_flag, as_penalty
from matrixbook.arrays.labels import Names, column_names


def fit_ridge(
    X: ArrayLike, y: ArrayLike, lam: float, *, standardize: bool = False
) -> LinearModel:
    """Minimise ‖y − b − Xβ‖² + λ‖β‖². The result is in the units of X."""
    lam, standardize = as_penalty(lam), as_flag(standardize, "standardize")
    S = summarise(as_table(X, y), precision(X, y))
    return ridge_model(S, lam, standardize, column_names(X))


@np.errstate(over="ignore", invalid="ignore")
def ridge_model(S: Summary, lam: float, standardize: bool, names: Names) -> LinearModel:
    """Fit the last column of a summarised table to the others."""
    beta = ridge_path(S, np.array([lam]), standardize)[:, 0]
    C = S.regression
    model = checked_model(C, beta, S.mean[-1] - S.mean[:-1] @ beta, names)
    if lam == 0:
        return with_errors(model, C, S)
    title = f"Ridge, {S.n} rows, λ = {lam:.4g}" + (", standardised" * standardize)
    columns = keep_columns(C[:, :-1], S.noise[:-1], S.n)
    return replace(model, _title=title, _columns=columns)


def ridge_path(S: Summary, lams: Array, standardize: bool) -> Array:
    """Return β = V diag(s / (s² + λ)) Uᵀy, as one column for each λ."""
    (U, s, Vt), d = penalised_svd(S, standardize)
    y = S.regression[:, -1:]
    root = np.hypot(s[:, None], np.sqrt(lams))  # √(s² + λ), with no square to overflow
    along_v = s[:, None] / root * (U.T @ y) / root
    return (Vt / d).T @ along_v


def penalised_svd(S: Summary, standardize: bool) -> tuple[SVD, Array]:
    """Return the SVD of the features as the penalty sees them, and their divisors."""
    Z, noise = S.regression[:, :-1], S.noise[:-1]
    d = scales(Z, S.n) if standardize else np.ones(Z.shape[1])
    svd = trusted_svd if standardize else unscaled_svd
    return svd(Z / d, noise / d), d
