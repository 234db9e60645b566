"""Held-out errors of ridge regression, without refitting from scratch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.decompositions import thin_svd, triangle, unscaled_svd
from matrixbook.algorithms.display import Shown, Table, number
from matrixbook.algorithms.regression import LinearModel
from matrixbook.algorithms.ridge import penalised_svd, ridge_model, ridge_path
from matrixbook.algorithms.summary import Summary, merge, summarise
from matrixbook.arrays import Array, Indices, as_table, in_range, precision
from matrixbook.arrays.arguments import as_flag, as_penalties
from matrixbook.arrays.folds import as_folds
from matrixbook.arrays.labels import Names, column_names


@dataclass(frozen=True, repr=False)
class CrossValidation(Shown):
    """The held-out error of each λ, and the λ with the least."""

    lams: Array
    best_lam: float
    scaled_mse: Array  # of y / unit, which is in range whatever the size of y
    unit: float
    _rows: Array  # X and y, for `model`
    _eps: Array
    _standardize: bool
    _names: Names

    @cached_property
    def model(self) -> LinearModel:
        """Ridge with the best λ, refitted to all the rows."""
        S = summarise(self._rows, self._eps)
        return ridge_model(S, self.best_lam, self._standardize, self._names)

    @property
    def at_edge(self) -> bool:
        """Whether a better λ may lie beyond those tried. None lies below 0."""
        low, high = self.lams.min(), self.lams.max()
        return bool(low < high and self.best_lam > 0 and self.best_lam in (low, high))

    @property
    @np.errstate(over="ignore")
    def mse(self) -> Array:
        """For each λ, the mean of the folds' mean squared errors."""
        mse = self.scaled_mse * self.unit * self.unit
        return in_range(mse, "mse", nonzero=self.scaled_mse > 0)

    def _table(self) -> Table:
        order = np.argsort(self.lams, kind="stable")
        best = int(self.scaled_mse.argmin())
        spaced = order[np.linspace(0, len(order) - 1, 7).round().astype(int)]
        rmse = np.sqrt(self.scaled_mse) * self.unit
        rows = [
            [f"{self.lams[i]:.4g}", number(rmse[i]), "best" * bool(i == best)]
            for i in order
            if i == best or i in spaced
        ]
        notes = []
        if self.at_edge and self.best_lam == self.lams.max():
            notes = [
                "The best λ is at the edge, the largest tried.",
                "Try larger ones. If they win, X may not predict y.",
            ]
        elif self.at_edge:
            notes = [
                "The best λ is at the edge, the smallest tried.",
                "Try smaller ones, and 0.",
            ]
        title = f"Cross-validated ridge, {len(rows)} of {len(order)} penalties"
        return Table(title, ["λ", "held-out RMSE", ""], rows, notes)


@np.errstate(over="ignore", invalid="ignore")
def cross_validate_ridge(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    folds: int | str | Iterable[ArrayLike | tuple[ArrayLike, ArrayLike]] = 5,
    standardize: bool = False,
) -> CrossValidation:
    """Score each λ as if ridge were refitted from scratch on each training part."""
    A = as_table(X, y)
    eps, standardize = precision(X, y), as_flag(standardize, "standardize")
    held_out, trained_on = as_folds(folds, len(A), X, y)
    lams = (
        default_penalties(A, eps, standardize) if lams is None else as_penalties(lams)
    )
    target = A[:, -1].copy()
    _, exponent = np.frexp(np.abs(target).max())
    unit = 2.0 ** (int(exponent) - 1)  # near y's size; dividing by it changes no digit
    A[:, -1] /= unit
    if isinstance(folds, str) and not standardize:
        errors = loo_errors(A, eps, lams)
    else:
        parts = training_parts(A, eps, held_out, trained_on)
        errors = fold_errors(A, parts, held_out, lams, standardize)
    mse = in_range(errors.mean(axis=0), "the held-out errors")
    A[:, -1] = target
    best = float(lams[mse.argmin()])
    return CrossValidation(lams, best, mse, unit, A, eps, standardize, column_names(X))


def default_penalties(A: Array, eps: Array, standardize: bool) -> Array:
    """Return 0, and penalties from those that shrink nothing to those that leave none.

    A direction is shrunk by s² / (s² + λ), so the singular values set the range.
    """
    (_, s, _), _ = penalised_svd(summarise(A, eps), standardize)
    if len(s) == 0:
        return np.zeros(1)
    ends = np.array([1e-4 * s.min() ** 2, 1e3 * s.max() ** 2])
    low, high = np.log10(in_range(ends, "the penalties", nonzero=True))
    count = min(round(5 * (high - low)) + 1, 200)
    return np.append(0.0, np.logspace(low, high, count))


def fold_errors(
    A: Array,
    parts: Iterable[Summary],
    folds: list[Indices],
    lams: Array,
    standardize: bool,
) -> Array:
    """Return the mean squared error on each fold (rows) for each λ (columns)."""
    mse = np.empty((len(folds), len(lams)))
    for k, S in enumerate(parts):
        held = A[folds[k]] - S.origin - S.shift  # centred by the training means
        r = held[:, -1:] - held[:, :-1] @ ridge_path(S, lams, standardize)
        mse[k] = np.mean(r**2, axis=0)
    return mse


def training_parts(
    A: Array, eps: Array, folds: list[Indices], trained_on: list[Indices] | None = None
) -> Iterator[Summary]:
    """Yield a summary of each fold's training rows: by default, all the others."""
    if trained_on is not None:
        return (summarise(A[rows], eps) for rows in trained_on)
    times_held = np.bincount(np.concatenate(folds), minlength=len(A))
    if times_held.max() > 1:  # folds that overlap cannot share the work
        return (summarise(np.delete(A, fold, axis=0), eps) for fold in folds)
    never_held = A[times_held == 0]
    shared = [summarise(never_held, eps)] if len(never_held) else []
    return all_but_one([summarise(A[fold], eps) for fold in folds], shared)


def all_but_one(parts: list[Summary], shared: list[Summary]) -> Iterator[Summary]:
    """For each part in turn, yield all the others merged with the shared rows."""
    if len(parts) == 1:
        yield shared[0]
        return
    half = len(parts) // 2
    left, right = parts[:half], parts[half:]
    yield from all_but_one(left, [merge(shared + right)])
    yield from all_but_one(right, [merge(shared + left)])


def loo_errors(A: Array, eps: Array, lams: Array) -> Array:
    """Return the squared leave-one-out error of each row (rows) and λ (columns)."""
    n, y = len(A), subtract_mean(A[:, -1:])
    U, s = left_svd(A[:, :-1], eps[:-1])
    along_u = U.T @ y
    root = np.hypot(s[:, None], np.sqrt(lams))  # √(s² + λ)

    if len(s) == n - 1:  # the fit can follow every row, and λ cancels from r / gap
        w = (root.min(axis=0) / root) ** 2  # 1 / (s² + λ), scaled to stay in range
        r, gap, least = U @ (w * along_u), U**2 @ w, 1e-8
    else:
        f = (s[:, None] / root) ** 2
        r = y - U @ (f * along_u)
        gap, least = 1 - 1 / n - U**2 @ f, 1e-5  # 1 − leverage
    errors = (r / np.maximum(gap, least)) ** 2

    # Dividing by a smaller gap would magnify the rounding in U, so refit those rows.
    lone = np.flatnonzero(gap.min(axis=1) < least)
    if len(lone):
        folds = list(lone[:, None])
        errors[lone] = fold_errors(A, training_parts(A, eps, folds), folds, lams, False)
    return errors


def left_svd(X: Array, eps: Array) -> tuple[Array, Array]:
    """Return U and s of the centred X, by the quickest route that keeps the digits."""
    quick = wide_svd(X, eps) if X.shape[1] >= len(X) else None
    if quick is not None:
        return quick
    S = summarise(X, eps)
    _, s, Vt = unscaled_svd(S.centred, S.noise)
    return subtract_mean(X) @ (Vt.T / s), s


def wide_svd(X: Array, eps: Array) -> tuple[Array, Array] | None:
    """Return U and s of a wide X, centred, or None if that would lose digits."""
    unit = np.abs(X).max() or 1.0  # work in this unit, so that no square overflows
    Z = in_range(subtract_mean(X) / unit, "sums over the table")
    noise = max(1e-10, eps.max() * np.sqrt(X.size))  # what X's own rounding could add

    squares, U = np.linalg.eigh(Z @ Z.T)  # smallest first, so the zero is squares[0]
    if squares[1] > 1e-5 * squares[-1] + noise**2:
        return U[:, 1:], np.sqrt(squares[1:]) * unit

    U, s, _ = thin_svd(triangle(Z.T).T)  # largest first, so the zero is s[-1]
    if s[-2] > 1e-7 * s[0] + noise:
        return U[:, :-1], s[:-1] * unit
    return None


def subtract_mean(X: Array) -> Array:
    """Centre the columns twice: the second time removes the first mean's rounding."""
    Z = X - X.mean(axis=0)
    Z -= Z.mean(axis=0)
    return Z
