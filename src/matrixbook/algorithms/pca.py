"""Principal component analysis."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.decompositions import (
    extend,
    fix_signs,
    lengths,
    scales,
    thin_svd,
    unscaled_svd,
)
from matrixbook.algorithms.display import MOST_ROWS, Shown, Table, label, unshown
from matrixbook.algorithms.gram import summarise_by_gram
from matrixbook.algorithms.summary import Summary, summarise
from matrixbook.algorithms.uncertainty import Columns, WideColumns, keep_columns
from matrixbook.arrays import (
    EPS,
    Array,
    as_floats,
    as_matrix,
    as_new_rows,
    in_range,
    precision,
)
from matrixbook.arrays.arguments import as_count, as_flag
from matrixbook.arrays.labels import Names, column_names

MOST_COMPONENTS = 4  # in the table that a result shows


@dataclass(frozen=True, repr=False)
class PrincipalComponents(Shown):
    """The directions of greatest variance, one to a row of `components`."""

    components: Array
    deviation: Array  # the standard deviation along each
    explained_variance_ratio: Array
    mean: Array
    scale: Array  # all ones, unless standardised
    names: Names = None  # the columns, if X named them
    _columns: Columns | WideColumns | None = None

    @property
    @np.errstate(over="ignore")
    def explained_variance(self) -> Array:
        """The variance along each component, with n − 1 as the divisor."""
        return in_range(self.deviation**2, "explained_variance", self.deviation > 0)

    @np.errstate(over="ignore", invalid="ignore")
    def transform(self, X: ArrayLike) -> Array:
        """Return the scores: the coordinates of each row along the components."""
        X = as_new_rows(X, len(self.mean), self.names)
        Z = (X - self.mean) / self.scale
        return in_range(Z @ self.components.T, "the scores")

    @np.errstate(over="ignore", invalid="ignore")
    def inverse_transform(self, scores: ArrayLike) -> Array:
        """Return the rows that have these scores, in the units of the data."""
        T = as_new_rows(scores, len(self.components), name="scores")
        return in_range(self.mean + (T @ self.components) * self.scale, "the rows")

    def _table(self) -> Table:
        k, p = self.components.shape
        loadings = self.components[:MOST_COMPONENTS, :MOST_ROWS].T.round(3) + 0.0
        shares = self.explained_variance_ratio[:MOST_COMPONENTS]
        rows = [
            [label(self.names, j), *(f"{value:.3f}" for value in row)]
            for j, row in enumerate(loadings)
        ]
        rows.append(["share of variance", *(f"{share:.1%}" for share in shares)])
        header = ["", *(f"PC{i + 1}" for i in range(len(shares)))]
        notes = unshown(p) + (self._columns.notes(self.names) if self._columns else [])
        some = f", {len(shares)} of {k} components" if k > len(shares) else ""
        return Table(f"PCA loadings{some}", header, rows, notes)


def fit_pca(
    X: ArrayLike, k: int | None = None, *, standardize: bool = False
) -> PrincipalComponents:
    """Return the first k principal components of the rows of X, or all of them."""
    standardize = as_flag(standardize, "standardize")
    A = as_floats(X, "X")
    A, eps = A.reshape(len(A), -1), precision(X)
    summary = summarise_by_gram(A, eps, component_count(k, *A.shape), standardize)
    if summary is None:
        if not np.isfinite(A).all():  # the Gram route spares itself this pass
            as_matrix(X)  # refuses, and names the place
        return pca_from_summary(summarise(A, eps), k, standardize, column_names(X))
    pca = pca_from_summary(summary, k, standardize, column_names(X))
    # Squaring has halved the digits to which a dependence can be seen.
    noise = summary.noise + 16 * np.sqrt(EPS) * summary.length
    return replace(pca, _columns=Columns(summary.centred, noise, summary.n))


def pca_from_summary(
    summary: Summary,
    k: int | None = None,
    standardize: bool = False,
    names: Names = None,
) -> PrincipalComponents:
    """Return the first k principal components of a summarised table, or all of them."""
    if not isinstance(summary, Summary):
        kind = type(summary).__name__
        raise ValueError(f"summary must be a Summary, not this {kind}: use fit_pca")
    n, mean, C = summary.n, summary.mean, summary.centred
    k = component_count(k, n, len(mean))
    d = scales(C, n - 1) if as_flag(standardize, "standardize") else np.ones(len(mean))
    s, Vt = principal_axes(C / d if standardize else C, summary.noise / d, k)
    ratio = (s[:k] / (np.hypot.reduce(s) or 1.0)) ** 2  # all zeros if nothing varies
    deviation = s[:k] / np.sqrt(n - 1)
    columns = keep_columns(C, summary.noise, n)
    return PrincipalComponents(
        fix_signs(Vt[:k]), deviation, ratio, mean.copy(), d, names, columns
    )


def component_count(k: int | None, n: int, p: int) -> int:
    """Return how many components to find in a table of n rows and p columns."""
    if n < 2:
        raise ValueError("PCA needs at least 2 rows, but X has one row")
    why = f"{n} rows and {p} columns have at most {min(n, p)} components"
    return min(n, p) if k is None else as_count(k, "k", 1, min(n, p), why)


def principal_axes(C: Array, noise: Array, k: int) -> tuple[Array, Array]:
    """Return s and Vᵀ of a centred table, with zeros in s to make up at least k."""
    size = lengths(C)
    if np.any((size > 0) & (size < 1e-4 * size.max())):
        _, s, Vt = unscaled_svd(C, noise)
        return np.pad(s, (0, max(k - len(s), 0))), extend(Vt, k)
    # Centring used up one row; a row of zeros brings back its component.
    _, s, Vt = thin_svd(np.vstack([C, np.zeros(len(size))]))
    return s * (s > EPS * s[0]), Vt  # the SVD cannot tell a smaller value from zero
