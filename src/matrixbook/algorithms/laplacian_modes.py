"""The lowest solutions of Lx = λMx, by LAPACK for a dense graph and ARPACK if not."""

import numpy as np
from numpy.linalg import LinAlgError

from matrixbook.arrays import Array, Indices
from matrixbook.arrays.sparse import Sparse, is_sparse
from matrixbook.plain import graphs as plain


def laplacian_of(W: Sparse) -> Sparse:
    """Return D - W for checked weights, dense or sparse as they are."""
    if not is_sparse(W):
        return plain.laplacian(W)
    from scipy.sparse import diags_array

    return (diags_array(W.sum(axis=1)) - W).tocsr()


@np.errstate(over="ignore", invalid="ignore")
def lowest_modes(W: Sparse, mass: Array, k: int, eps: float) -> Array:
    """Return the k lowest solutions as columns, with xᵀMx = 1 and M = diag(mass).

    W has a zero diagonal and the relative precision eps.
    """
    L, root = laplacian_of(W), np.sqrt(mass)[:, None]
    unit = (L.diagonal() / mass).max() or 1.0  # in which the eigenvalues are 0 to 2
    N = L / root / root.T / unit
    if is_sparse(W):
        values, U = _iterate(N.tocsr(), root * _pieces(W, k), k)
    else:
        values, U = np.linalg.eigh(N)
    floor = 1e-12 if is_sparse(W) else 1e-10
    if k < len(values) and values[k] - values[k - 1] <= floor + 4 * eps * values[k]:
        _pieces(W, k)
        # Rounding hides the weakest edges, until the nodes on stronger ones are merged.
        for weak in () if is_sparse(W) else (1e-10, 1e-8, 1e-6, 1e-4):
            P = _pieces(weak * unit * np.minimum.outer(mass, mass) < W, len(W))
            m = P.shape[1]
            if k < m < len(W) and values[m] > 1e3 * values[m - 1] + floor:
                return P @ lowest_modes(P.T @ W @ P * (1 - np.eye(m)), mass @ P, k, eps)
        raise ValueError(
            f"eigenvalues {k} and {k + 1} of the graph are equal, to within rounding, "
            f"so it has no single embedding with k = {k}: choose another k"
        )

    # At a light node u is lost in rounding, so x comes from that node's own equation.
    X, light = U[:, :k] / root, np.flatnonzero(mass < 1e-8 * mass.max())
    rows, lost = L[light] / mass[light, None] / unit, np.abs(U[light, :k]) < 1e-4
    for _ in range(10_000):
        errors = (rows @ X - X[light] * values[:k]) * lost
        if (np.abs(errors) / np.abs(X).max(axis=0) <= 1e-9).all():
            return X
        X[light] -= errors / np.where(values[:k] < 1, 2, -2)
    raise LinAlgError("the degrees of W differ too much: strengthen its weakest edges")


def _pieces(W: Sparse, k: int) -> Indices:
    """Return a column of 0s and 1s for each component, of which k are allowed."""
    from scipy.sparse.csgraph import connected_components

    count, piece = connected_components(W > 0, directed=False)
    if count > k:
        raise ValueError(
            f"k is {k}, but the graph is in {count} separate pieces, and nothing says "
            f"which belong together: ask for at least {count}, or add edges"
        )
    return np.eye(count, dtype=np.intp)[piece]


def _has_small_factors(N: Sparse) -> bool:
    """Say whether few nodes cut the graph in two, as on a chain, a tree or a mesh.

    Factors grow as that count's square. Without them Lanczos's method would crawl,
    since the low eigenvalues of just these graphs crowd together.
    """
    band, cycles = int(np.subtract(*N.nonzero()).max()), N.nnz // 2 - 1.5 * N.shape[0]
    return min(band, cycles) ** 2 <= 4 * max(N.nnz, 1e6)


def _iterate(N: Sparse, null: Array, k: int) -> tuple[Array, Array]:
    """Return N's lowest eigenpairs, given its null space: k, and the next value."""
    from scipy.sparse import csgraph, eye_array, linalg

    U, n, rng = null / np.linalg.norm(null, axis=0), len(null), np.random.default_rng(0)
    if U.shape[1] == k:
        return np.zeros(k), U
    order = csgraph.reverse_cuthill_mckee(N, symmetric_mode=True)
    N, U = N[order][:, order], U[order]  # neighbours in the graph, and in memory
    boost = (2 * eye_array(n) - N).dot
    if _has_small_factors(N):
        shifted, options = (N + 1e-9 * eye_array(n)).tocsc(), {"SymmetricMode": True}
        boost = linalg.splu(shifted, "MMD_AT_PLUS_A", 0, options=options).solve

    def beyond(U: Array, count: int, tol: float) -> Array:
        rows = U.T.copy()

        def outside(x: Array) -> Array:
            return x - (rows @ x) @ rows

        A = linalg.LinearOperator(N.shape, lambda x: outside(boost(x)), dtype=float)
        try:
            v0 = outside(rng.normal(size=n))
            return linalg.eigsh(A, count, which="LA", v0=v0, tol=tol, maxiter=3000)[1]
        except linalg.ArpackError:
            raise LinAlgError(
                "the embedding did not settle: the graph's lowest eigenvalues are too "
                "close. Strengthen its weakest edges, or cut off long chains of nodes"
            ) from None

    # One run can miss a copy of a repeated eigenvalue, so a fresh one looks beyond it.
    U, tol = np.hstack([U, beyond(U, k - U.shape[1], 1e-12)]), 1e-4
    while True:
        found = np.sum(U * (N @ U), axis=0)
        u = beyond(U, 1, tol)
        gap = np.vdot(u, N @ u) - found.max()
        if gap > 1e3 * tol or (tol < 1e-12 and gap > -1e-12):
            U = U[order.argsort()][:, found.argsort()]
            return np.append(np.sort(found), found.max() + gap), U
        if tol < 1e-12:
            U[:, [found.argmax()]] = u
        tol = max(gap / 2e3, 1e-13)
