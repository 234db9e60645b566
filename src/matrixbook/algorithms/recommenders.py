"""Matrix completion by alternating least squares, run until it has converged."""

from dataclasses import dataclass

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from matrixbook.arrays import Array, as_matrix, in_range
from matrixbook.arrays.arguments import as_count, as_penalty
from matrixbook.plain.recommenders import ridge_rows

MOST_SWEEPS = 10_000


@dataclass(frozen=True, eq=False)
class Completion:
    """Column means, (p,), and the factors T, (n, k), and F, (p, k).

    `converged` is False only if the caller's `sweeps` cut the fit short.
    """

    mean: Array
    T: Array
    F: Array
    converged: bool

    def predict(self) -> Array:
        """Return the model's value for every entry, known or not."""
        with np.errstate(over="ignore", invalid="ignore"):
            return in_range(self.mean + self.T @ self.F.T, "a prediction")


def fit_als(
    X: ArrayLike, k: int, lam: float, *, sweeps: int | None = None, seed: int = 0
) -> Completion:
    """Fit column means plus a matrix of rank k to the entries that are not missing.

    It runs until the loss's gradient vanishes, or raises. To stop early on purpose,
    give `sweeps`: the most to spend at `lam`, after a short warm start.
    """
    table = as_matrix(X, gaps=True)
    if np.ndim(X) != 2 or np.isnan(table).all():
        raise ValueError("X must have two dimensions and at least one known entry")
    if (lam := as_penalty(lam)) == 0:
        raise ValueError("lam must be positive, or a row with few entries has no fit")
    k = as_count(k, "k", 1, min(table.shape), f"X has shape {table.shape}")
    most = MOST_SWEEPS if sweeps is None else as_count(sweeps, "sweeps", 1)
    rng = np.random.default_rng(as_count(seed, "seed", 0))

    with np.errstate(over="ignore", invalid="ignore"):
        mean = _column_means(table)
        Z = table - mean
    unit = float(in_range(np.abs(Z[~np.isnan(table)]).max(), "the spread of X")) or 1.0
    Z /= unit
    size = float(norm(np.nan_to_num(Z)))
    T, F = np.zeros((len(Z), k)), np.zeros((len(mean), k))
    if lam / unit >= size:  # no layer can pay the penalty
        return Completion(mean, T, F, True)
    if lam / unit < 1e-13 * size:
        raise ValueError(
            f"lam is {lam:g}, which is lost in rounding beside the entries of X: "
            f"use at least {2e-13 * size * unit:.1g}"
        )

    # From a random start, a light penalty often ends in a poor local minimum. So start
    # with a heavy one, and lighten it by stages. The noise revives layers that died.
    penalty = size
    while penalty > lam / unit:
        penalty = max(penalty / 3, lam / unit)
        F = F + 0.3 * np.sqrt(penalty / len(F)) * rng.normal(size=F.shape)
        tol, limit = (1e-7, most) if penalty == lam / unit else (1e-2, 20)
        T, F, converged = _descend(Z, F, penalty, tol, limit)
    if not converged and sweeps is None:
        raise np.linalg.LinAlgError(
            f"alternating least squares did not converge in {most} sweeps.\n"
            f"The known entries barely determine {k} layers: raise lam, or lower k."
        )
    return Completion(mean, T * np.sqrt(unit), F * np.sqrt(unit), converged)


def _column_means(table: Array) -> Array:
    """An empty column gets the mean of all known entries; a constant one is exact."""
    counts = (~np.isnan(table)).sum(axis=0)
    top = np.fmax.reduce(table, axis=0)
    means = top + np.nansum((table - top) / np.maximum(counts, 1), axis=0)
    return np.where(counts > 0, means, np.nansum(means * (counts / counts.sum())))


def _descend(
    Z: Array, F: Array, lam: float, tol: float, sweeps: int
) -> tuple[Array, Array, bool]:
    """Sweep with momentum, dropping it whenever it would raise the loss."""
    known, filled = ~np.isnan(Z), np.nan_to_num(Z)
    enough = tol * lam + 1e-14 * norm(filled)
    before, least, streak = F, np.inf, 0
    for _ in range(sweeps):
        rows = ridge_rows(Z, F + streak / (streak + 3) * (F - before), lam)
        rows, columns, whiten = _balance(rows, ridge_rows(Z.T, rows, lam), lam)
        R = (filled - rows @ columns.T) * known
        loss = np.vdot(R, R) + 2 * lam * np.vdot(columns, columns)
        if streak and loss > least:
            streak = 0
            continue
        before, T, F, least, streak = F, rows, columns, loss, streak + 1
        gradient = np.vstack([R @ F - lam * T, R.T @ T - lam * F])
        if norm(gradient @ whiten) <= enough:
            return T, F, True
    return T, F, False


def _balance(T: Array, F: Array, lam: float) -> tuple[Array, Array, Array]:
    """Return the factors of T @ F.T that pay the least, which sweeps find only slowly.

    The third result divides each layer by its size, so that a large layer cannot hide
    the gradient of a small one.
    """
    (left, R), (right, S) = np.linalg.qr(T), np.linalg.qr(F)
    U, s, Vt = np.linalg.svd(R @ S.T)
    # QR's signs are arbitrary. Turning back towards F keeps successive sweeps in line.
    P, _, Qt = np.linalg.svd(np.sqrt(s)[:, None] * Vt @ S)
    turn = P @ Qt
    root = np.sqrt(s)[:, None] * turn
    return left @ U @ root, right @ Vt.T @ root, turn.T / np.sqrt(s + lam)
