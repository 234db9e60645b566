"""The lowest solutions of Lx = λMx on a large sparse graph.

`eigsh` alone crawls on a mesh or a chain, whose low eigenvalues crowd together, and
can miss a copy of a repeated one. Its shift-invert mode factorises L, which on a
social network fills in. So a block of vectors is improved together (LOBPCG), along
directions found on ever coarser copies of the graph (multigrid). Nothing fills in.
"""

from collections.abc import Callable

import numpy as np

from matrixbook.arrays import Array, Indices
from matrixbook.arrays.sparse import Sparse

MOST_STEPS = 3_000
SPARE = 3  # vectors beyond the k wanted: the first shows the gap, and all speed it up
ROUNDING = 1e-14  # in a residual, where the eigenvalues are at most 2


def sparse_laplacian(W: Sparse) -> Sparse:
    from scipy.sparse import diags_array

    return (diags_array(W.sum(axis=1)) - W).tocsr()


def sparse_modes(W: Sparse, mass: Array, piece: Indices, k: int, eps: float) -> Array:
    """Return the k lowest solutions as columns, with xᵀMx = 1 and M = diag(mass).

    W has a zero diagonal and the relative precision eps. `piece` numbers each node's
    component, and there are at most k.
    """
    unit = mass.max()
    W, mass = W / unit, mass / unit
    flat = np.eye(piece.max() + 1)[piece] / np.sqrt(np.bincount(piece, mass))
    if flat.shape[1] < k:
        flat = np.hstack([flat, _next_modes(W, mass[:, None], flat, k, eps)])
    return flat / np.sqrt(unit)


def _next_modes(W: Sparse, M: Array, flat: Array, k: int, eps: float) -> Array:
    """Find the solutions that follow the `flat` ones, whose eigenvalue is 0."""
    rng = np.random.default_rng(0)
    L, relax = sparse_laplacian(W), _multigrid(W, rng)
    wanted = k - flat.shape[1]
    X = _orthonormal(rng.normal(size=(len(M), wanted + SPARE)), M, flat)
    LX, width, new = L @ X, X.shape[1], X[:, :0]
    for _ in range(MOST_STEPS):
        across = LX.T @ new
        small = np.block([[X.T @ LX, across], [across.T, new.T @ (L @ new)]])
        values, C = np.linalg.eigh(small)
        values, move = values[:width], new @ C[width:, :width]
        X = X @ C[:width, :width] + move
        X -= X @ (X.T @ (M * X) - np.eye(width)) / 2  # or rounding would build up
        LX = L @ X
        R = LX - M * X * values
        errors = np.sqrt(np.sum(R * (R / M), axis=0))

        # A residual over the gap bounds the angle between a vector and the true span.
        gap = values[wanted] - values[wanted - 1]
        if gap > 100 * ROUNDING + (1e-10 + 4 * eps) * values[wanted]:
            close = errors[:wanted].max() <= 1e-7 * gap + ROUNDING
            if close and errors[wanted] <= 1e-2 * gap:
                return _mend_light_nodes(L, M, X[:, :wanted], values[:wanted])
        elif errors[: wanted + 1].max() <= 1e-5 * values[wanted] + 100 * ROUNDING:
            raise ValueError(
                f"eigenvalues {k} and {k + 1} of the graph are equal, to within "
                f"rounding, so it has no single embedding with k = {k}: choose "
                "another k, or strengthen the weakest edges"
            )
        moves = [move] if new.size else []
        new = _orthonormal(np.hstack([relax(R), *moves]), M, np.hstack([flat, X]))
    raise np.linalg.LinAlgError(
        f"the embedding did not settle in {MOST_STEPS} steps: eigenvalues {k} and "
        f"{k + 1} of the graph are nearly equal, so choose another k"
    )


def _orthonormal(Y: Array, M: Array, basis: Array) -> Array:
    """Return M-orthonormal columns for what Y adds to the span of `basis`."""
    weighted = M * basis
    for _ in range(2):  # the second round removes what rounding left in the first
        Y = Y - basis @ (weighted.T @ Y)
        gram = Y.T @ (M * Y)
        size = np.sqrt(np.diag(gram)) + 1e-150
        values, V = np.linalg.eigh(gram / size / size[:, None])
        keep = values > 1e-12
        Y = Y @ (V[:, keep] / np.sqrt(values[keep]) / size[:, None])
    return Y


def _mend_light_nodes(L: Sparse, M: Array, X: Array, values: Array) -> Array:
    """A light node counts for nothing in a norm, so solve its own equation too."""
    light = np.flatnonzero(M < 1e-6)
    rows, size = L[light], np.abs(X).max(axis=0)
    for _ in range(MOST_STEPS):
        errors = rows @ X / M[light] - X[light] * values
        if (np.abs(errors) <= 1e-7 * size).all():
            return X
        X[light] -= errors / 2
    raise np.linalg.LinAlgError(
        "the weights of W differ too much in size for a sparse embedding: strengthen "
        "the weakest edges, or pass W.toarray()"
    )


def _multigrid(W: Sparse, rng: np.random.Generator) -> Callable[[Array], Array]:
    """Return a function that roughly solves LX = R."""
    from scipy.sparse import csr_array, eye_array
    from scipy.sparse.csgraph import connected_components

    if not W.nnz:
        return np.zeros_like
    n, L, degree = W.shape[0], sparse_laplacian(W), W.sum(axis=1)
    step = 0.7 / np.where(degree > 1e-300, degree, np.inf)[:, None]

    # Each node joins its strongest neighbour, with ties broken at random.
    shaken = csr_array(
        (W.data * rng.uniform(1, 1.1, W.nnz), W.indices, W.indptr), W.shape
    )
    rows = np.repeat(np.arange(n), np.diff(W.indptr))
    best = shaken.data == shaken.max(axis=1).toarray().ravel()[rows]
    joins = csr_array((np.ones(best.sum()), (rows[best], W.indices[best])), W.shape)
    groups, group = connected_components(joins, directed=False)
    P = eye_array(groups, format="csr")[group]

    merged = (P.T @ W @ P).tocoo()
    merged.data[merged.row == merged.col] = 0
    # Dividing by so weak a tie would only magnify rounding.
    merged.data[merged.data < 1e-13 * (degree @ P)[merged.row]] = 0
    merged = merged.minimum(merged.T).tocsr()
    merged.eliminate_zeros()
    coarse = _multigrid(merged, rng)

    def relax(R: Array) -> Array:
        X = step * R
        # Moving a group as one makes it too stiff, so the correction is enlarged.
        X += P @ (1.5 * coarse(P.T @ (R - L @ X)))
        return X + step * (R - L @ X)

    return relax
