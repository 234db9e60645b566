"""Large matrices replaced by small ones: a random sketch, or the triangle of QR."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.algorithms.decompositions import fix_signs
from matrixbook.algorithms.pca import PrincipalComponents, pca_from_summary
from matrixbook.algorithms.regression import LinearModel
from matrixbook.algorithms.ridge import ridge_model
from matrixbook.algorithms.sketching import leading_layers
from matrixbook.algorithms.summary import Summary, merge, summarise
from matrixbook.arrays import SVD, as_matrix, in_range, precision
from matrixbook.arrays.arguments import as_count, as_flag, as_penalty
from matrixbook.arrays.labels import Names
from matrixbook.arrays.sparse import Sparse, as_sparse, is_sparse
from matrixbook.arrays.streams import FileBlocks, checked_blocks, dask_blocks, used_up


def randomized_svd(A: ArrayLike | Sparse, k: int, *, seed: int = 0) -> SVD:
    """Return U, s and Vᵀ for a matrix of rank k that is nearly the closest to A.

    A may be a SciPy sparse matrix, whose absent entries are zeros.
    """
    matrix = as_sparse(A, "A") if is_sparse(A) else as_matrix(A, "A")
    n, p = matrix.shape
    why = f"{n} rows and {p} columns have only {min(n, p)} singular values"
    k = as_count(k, "k", 1, min(n, p), why)
    seed = as_count(seed, "seed", 0)

    with np.errstate(over="ignore", invalid="ignore"):
        U, s, Vt = leading_layers(matrix, k, seed)
    U, s, Vt = U[:, :k], in_range(s[:k], "the singular values"), Vt[:k]
    signs = np.sign(np.sum(fix_signs(Vt) * Vt, axis=1))  # −1 where a row must flip
    return U * signs, s, Vt * signs[:, None]


def fit_least_squares_blocks(
    pairs: Iterable[tuple[ArrayLike, ArrayLike]],
) -> LinearModel:
    """Do `fit_least_squares` in one pass over blocks of rows, each a pair (X, y)."""
    return fit_ridge_blocks(pairs, 0, standardize=True)


def fit_ridge_blocks(
    pairs: Iterable[tuple[ArrayLike, ArrayLike]],
    lam: float,
    *,
    standardize: bool = False,
) -> LinearModel:
    """Do `fit_ridge` in one pass over blocks of rows, each a pair (X, y)."""
    lam, standardize = as_penalty(lam), as_flag(standardize, "standardize")
    S, names = _summarise_blocks(pairs, pairs=True)
    return ridge_model(S, lam, standardize, names)


def fit_pca_blocks(
    blocks: Iterable[ArrayLike], k: int | None = None, *, standardize: bool = False
) -> PrincipalComponents:
    """Do `fit_pca` in one pass over blocks of rows."""
    k = None if k is None else as_count(k, "k", 1)
    standardize = as_flag(standardize, "standardize")
    S, names = _summarise_blocks(blocks, pairs=False, components=k or 1)
    return pca_from_summary(S, k, standardize, names)


def _summarise_blocks(
    blocks: Iterable[Any], *, pairs: bool, components: int = 1
) -> tuple[Summary, Names]:
    """Merge each block in turn. Too many `components` are refused at the first."""
    S, names = None, None
    with used_up(blocks):
        for A, eps, known in checked_blocks(blocks, pairs=pairs):
            p, names = A.shape[1], known
            why = f"{p} columns have at most {p} components"
            as_count(components, "k", 1, p, why)
            S = summarise(A, eps) if S is None else merge([S, summarise(A, eps)])
    if S is None:
        raise ValueError("the blocks hold no rows. A generator can be read only once")
    return S, names


def read_blocks(path: str | PathLike, rows: int = 10_000) -> FileBlocks:
    """Return the table in a .npy file as blocks of rows, read afresh by each loop."""
    return FileBlocks(path, as_count(rows, "rows", 1))


def summarise_dask(table: Any) -> Summary:
    """Summarise a Dask array by a tree reduction, on Dask's current scheduler."""
    blocks = dask_blocks(table)
    from dask import delayed  # here, so that nothing else needs Dask

    level = [delayed(_summarise_block)(block, i) for i, block in enumerate(blocks)]
    while len(level) > 1:
        forks = [level[i : i + 8] for i in range(0, len(level), 8)]
        level = [delayed(_merge_some)(*fork) for fork in forks]
    S: Summary | None = level[0].compute()
    if S is None:
        raise ValueError("the table has no rows")
    return S


def _summarise_block(block: Any, index: int) -> Summary | None:
    if block.shape[0] == 0:
        return None
    return summarise(as_matrix(block, f"block {index}"), precision(block))


def _merge_some(*summaries: Summary | None) -> Summary | None:
    parts = [S for S in summaries if S is not None]
    return merge(parts) if parts else None


def ridge_from_summary(
    S: Summary, lam: float, standardize: bool = False, names: Names = None
) -> LinearModel:
    """Fit the last column of a summarised table to the others."""
    if not isinstance(S, Summary):
        raise ValueError(
            f"S must be what summarise_dask returns, not this {type(S).__name__}"
        )
    p = len(S.mean) - 1
    if p == 0:
        raise ValueError("the table has one column, but needs features and a target")
    names = None if names is None else tuple(names)
    if names is not None and len(names) != p:
        raise ValueError(f"there are {len(names)} names for the {p} feature(s)")
    return ridge_model(S, as_penalty(lam), as_flag(standardize, "standardize"), names)
