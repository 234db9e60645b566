"""Checks for the chapter on principal component analysis."""

import numpy as np
from numpy.linalg import eigh, lstsq, norm, qr, svd
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within

_SMALL = [[5, 5], [-1, -3], [-2, 4], [6, -2], [8, 9], [-4, -7]]
_near = within(rtol=1e-6, atol=1e-6)


def _table(rng: Generator, n: int, p: int) -> Array:
    """Correlated columns, with means far from zero."""
    return rng.normal(size=(n, p)) @ rng.normal(size=(p, p)) + rng.uniform(2, 9, p)


def _centre(X: Array) -> Array:
    return X - X.mean(axis=0)


def _axes(Z: Array) -> Array:
    """The components, with signs that read the same on every machine."""
    Vt = svd(Z, full_matrices=False)[2]
    return Vt * np.where(Vt.sum(axis=1, keepdims=True) < 0, -1, 1)


def _columns_either_way(actual: Array, expected: Array) -> bool:
    pairs = zip(actual.T, expected.T)
    return all(_near(a, e) or _near(a, -e) for a, e in pairs)


def _covariances(rng: Generator) -> Inputs:
    yield floats([[4, 3], [3, 9]])
    yield floats([[1, -2, 0], [-2, 16, 10], [0, 10, 25]])
    yield floats([[4, -6], [-6, 9]])
    yield floats([[4e-18, -1], [-1, 1e18]])
    for p in (2, 6):
        yield (np.cov(_table(rng, 12, p).T),)


def _directions(rng: Generator) -> Inputs:
    yield floats([[1, 5], [2, 5], [6, 5]], [2, 0])
    yield floats([[1, 2], [2, 4], [3, 6]], [1, 1])
    yield floats([[1, 2], [2, 4], [3, 6]], [2, -1])  # no variance at all along d
    for n, p, length in ((4, 4, 1), (30, 5, 1), (6, 3, 1e-12), (6, 3, 1e12)):
        yield _table(rng, n, p), length * rng.normal(size=p)


def _old_and_new(rng: Generator) -> Inputs:
    yield *floats(_SMALL, [[5, 5]]), 1
    yield _table(rng, 8, 3).round(), _table(rng, 1, 3).round(), 2
    for p, k in ((4, 2), (6, 6)):
        yield _table(rng, 30, p), _table(rng, 5, p), k


def _ascending(X: Array) -> Array:
    return eigh(np.cov(X.T))[1]


def _tables(rng: Generator) -> Inputs:
    yield floats([[3, 1], [-1, 1], [1, 2], [1, 0]])
    yield floats(_SMALL)
    for n, p, scale in ((9, 3, 1), (40, 5, 1), (9, 2, 1e-9), (9, 2, 1e9)):
        yield (scale * _table(rng, n, p),)


def _scores(X: Array) -> Array:
    return _centre(X) @ _axes(_centre(X)).T


def _verify_white(W: Array, X: Array) -> str | None:
    Z = _centre(X)
    if not _near(W.mean(axis=0), np.zeros(X.shape[1])):
        return "Its columns do not have mean 0."
    S = np.cov(W.T)
    if not _near(S, np.diag(np.diag(S))):
        return "Its columns are still correlated."
    if not _near(S, np.eye(X.shape[1])):
        return f"With ddof=1, its variances are {np.diag(S).round(6)}, not all 1."
    if not _near(Z @ lstsq(Z, W)[0], W):
        return "Its columns are not combinations of the centred columns of X."
    return None


def _tables_and_counts(rng: Generator) -> Inputs:
    yield *floats([[4, 1], [-2, 1], [1, 3], [1, -1]]), 1
    yield *floats(_SMALL), 1
    for n, p, k in ((10, 3, 1), (25, 6, 3), (5, 8, 2), (6, 3, 3)):
        yield _table(rng, n, p), k


def _misses(Z: Array, Vt: Array) -> Array:
    return norm(Z - Z @ Vt.T @ Vt, axis=1)


def _misfit(X: Array, k: int) -> Array:
    return _misses(_centre(X), _axes(_centre(X))[:k])


def _gappy_rows(rng: Generator) -> Inputs:
    yield floats([4, np.nan], [1, 1], [[0.6, 0.8]])
    yield floats([np.nan, 3, 7], [1, 2, 3], np.array([[1, 2, 2]]) / 3)
    yield floats([0, np.nan, -4], [1, 2, 3], np.array([[1, 2, 2]]) / 3)  # 0 is no gap
    for p, k, gaps in ((6, 2, 2), (12, 3, 5), (4, 2, 0)):
        row = rng.normal(size=p)
        row[rng.permutation(p)[:gaps]] = np.nan
        yield row, rng.normal(size=p), qr(rng.normal(size=(p, k)))[0].T


def _rebuilt(row: Array, mean: Array, Vt: Array) -> Array:
    seen = ~np.isnan(row)
    return mean + lstsq(Vt.T[seen], (row - mean)[seen])[0] @ Vt


def _filled(row: Array, guess: Array) -> Array:
    return np.where(np.isnan(row), guess, row)


def _distance_tables(rng: Generator) -> Inputs:
    yield *floats([[0, 1, 6], [1, 0, 5], [6, 5, 0]]), 1
    yield *floats([[0, 3, 4], [3, 0, 5], [4, 5, 0]]), 2
    yield *floats([[0, 0, 3], [0, 0, 3], [3, 3, 0]]), 1  # two rows coincide
    for n, p, k in ((7, 3, 2), (20, 5, 3)):
        X = _table(rng, n, p)
        yield norm(X[:, None] - X, axis=2), k


def _embed(squares: Array, k: int, power: float = 0.5) -> Array:
    values, U = eigh(-_centre(_centre(squares).T) / 2)
    return U[:, ::-1][:, :k] * values[::-1][:k] ** power


EXERCISES = {
    "to_correlation": with_whole(
        [[[4, 3], [3, 9]]],
        section="The correlation matrix",
        inputs=_covariances,
        answer=lambda S: S / np.sqrt(np.outer(np.diag(S), np.diag(S))),
        mistakes={
            "The diagonal holds variances. Divide by their square roots.": (
                lambda S: S / np.outer(np.diag(S), np.diag(S))
            ),
            "You scaled the columns twice and the rows not at all. Entry (i, j) needs "
            "the deviations of both i and j.": lambda S: S / np.diag(S),
            "You lost the signs. A correlation may be negative.": (
                lambda S: np.sqrt(S**2 / np.outer(np.diag(S), np.diag(S)))
            ),
            "You scaled the columns, but not the rows.": (
                lambda S: S / np.sqrt(np.diag(S))
            ),
        },
    ),
    "share_along": Exercise(
        section="Scores and their variance",
        inputs=_directions,
        answer=lambda X, d: np.var(X @ d) / (d @ d) / X.var(axis=0).sum(),
        mistakes={
            "You took d to have length 1.": (
                lambda X, d: np.var(X @ d) / X.var(axis=0).sum()
            ),
            "A variance is a square, so divide by the squared length of d.": (
                lambda X, d: np.var(X @ d) / norm(d) / X.var(axis=0).sum()
            ),
            "You mixed ddof=0 with ddof=1. Use the same above and below the line.": (
                lambda X, d: np.var(X @ d) / (d @ d) / X.var(axis=0, ddof=1).sum()
            ),
            "That is the variance itself. Divide it by the total.": (
                lambda X, d: np.var(X @ d, ddof=1) / (d @ d)
            ),
            "You did not centre the columns.": (
                lambda X, d: norm(X @ d) ** 2 / (d @ d) / norm(X) ** 2
            ),
        },
    ),
    "place_new": Exercise(
        section="Rebuilding a row from its scores",
        inputs=_old_and_new,
        answer=lambda old, new, k: (new - old.mean(axis=0)) @ _axes(_centre(old))[:k].T,
        same=_columns_either_way,
        bug=lambda old, new, k: _centre(new) @ _ascending(old)[::-1][:, :k],
        mistakes={
            "The axes are right now. But whose mean is subtracted?": (
                lambda old, new, k: _centre(new) @ _axes(_centre(old))[:k].T
            ),
            "The mean is right now. But `V[::-1]` reverses the rows, and the "
            "eigenvectors are columns.": lambda old, new, k: (
                (new - old.mean(axis=0)) @ _ascending(old)[::-1][:, :k]
            ),
            "Those are the axes of least variance: `eigh` puts them first.": (
                lambda old, new, k: (new - old.mean(axis=0)) @ _ascending(old)[:, :k]
            ),
        },
    ),
    "whiten": Exercise(
        section="PCA by hand",
        inputs=_tables,
        answer=lambda X: _scores(X) / _scores(X).std(axis=0, ddof=1),
        verify=_verify_white,
        same=_columns_either_way,
        mistakes={
            "Standardising mends the variances, but leaves the correlations.": (
                lambda X: _centre(X) / X.std(axis=0, ddof=1)
            ),
            "Those are the scores: uncorrelated, but not yet of variance 1.": _scores,
            "You divided by the variances. Divide by their square roots.": (
                lambda X: _scores(X) / _scores(X).var(axis=0, ddof=1)
            ),
            "Your variances are 1 with ddof=0. They should be 1 with ddof=1.": (
                lambda X: _scores(X) / _scores(X).std(axis=0)
            ),
        },
    ),
    "misfit": Exercise(
        section="Rebuilding a row from its scores",
        inputs=_tables_and_counts,
        answer=_misfit,
        same=_near,
        mistakes={
            "Those are the squared distances.": lambda X, k: _misfit(X, k) ** 2,
            "You did not centre the columns.": lambda X, k: _misses(X, _axes(X)[:k]),
            "That is the length of the part that is kept. Measure what is left over.": (
                lambda X, k: norm(_scores(X)[:, :k], axis=1)
            ),
        },
    ),
    "fill_gaps": Exercise(
        section="Rebuilding a row from its scores",
        inputs=_gappy_rows,
        answer=lambda row, mean, Vt: _filled(row, _rebuilt(row, mean, Vt)),
        mistakes={
            "You changed the entries that were known. Fill only the gaps.": _rebuilt,
            "You projected, as if the gaps held the mean. Without their gaps the "
            "components are not orthonormal, so this needs least squares.": (
                lambda row, mean, Vt: _filled(
                    row, mean + np.nan_to_num(row - mean) @ Vt.T @ Vt
                )
            ),
            "The components describe centred rows. Subtract the mean first, and add "
            "it back at the end.": (
                lambda row, mean, Vt: _filled(row, _rebuilt(row, 0 * mean, Vt))
            ),
            "Add the mean back to the reconstruction.": (
                lambda row, mean, Vt: _filled(row, _rebuilt(row, mean, Vt) - mean)
            ),
            "You took the gaps for zeros. Leave them out of the fit.": (
                lambda row, mean, Vt: _filled(
                    row, _rebuilt(np.nan_to_num(row), mean, Vt)
                )
            ),
            "The mean alone ignores what the known entries say.": (
                lambda row, mean, Vt: _filled(row, mean)
            ),
        },
    ),
    "map_from_distances": Exercise(
        section="symmetric_matrices#A map of Europe from two eigenvectors",
        inputs=_distance_tables,
        answer=lambda D, k: _embed(D**2, k),
        same=_columns_either_way,
        mistakes={
            "Square the distances first.": _embed,
            "Those are unit eigenvectors. Scale each by its singular value.": (
                lambda D, k: _embed(D**2, k, power=0)
            ),
            "The eigenvalues are the squares of the singular values. Take roots.": (
                lambda D, k: _embed(D**2, k, power=1)
            ),
            "The dot product appears twice in a squared distance. Halve it.": (
                lambda D, k: _embed(2 * D**2, k)
            ),
        },
    ),
}
