"""Each drill on the SVD, solved again by NumPy or SciPy."""

import numpy as np
import scipy.linalg
import sympy

from tests.drills.harness import Wrong, is_basis, near, oracle, referee


def floats(matrix):
    return np.array(matrix, dtype=float)


@oracle("svd.singular_values")
def test_singular_values(A):
    return np.linalg.svd(floats(A), compute_uv=False)


@oracle("svd.whole_svd")
def test_whole_svd(A):
    U, s, Vt = np.linalg.svd(floats(A))
    (u1, u2, u3), (v1, v2) = U.T, Vt
    yield s, v1, v2, u1, u2, u3
    yield s, -v1, v2, -u1, u2, -u3
    yield Wrong((s, v1, -v2, u1, u2, u3))


@referee("svd.whole_svd")
def right_whole_svd(s, v1, v2, u1, u2, u3, *, A):
    Ut, Vt = np.array([u1, u2, u3]), np.array([v1, v2])
    return (
        near(s, scipy.linalg.svdvals(A))
        and near(Ut @ Ut.T, np.eye(3))
        and near(Vt @ Vt.T, np.eye(2))
        and near(Ut[:2].T * s @ Vt, A)
    )


@oracle("svd.shapes")
def test_shapes(n, p, form):
    factors = np.linalg.svd(np.ones((int(n), int(p))), full_matrices=form == "full")
    return tuple(factor.shape for factor in factors)


@oracle("svd.subspace")
def test_subspace(U, s, Vt, space):
    A = U * sympy.diag(*s) * Vt
    bases = {
        "column space": A.columnspace,
        "row space": A.T.columnspace,
        "null space": A.nullspace,
        "left null space": A.T.nullspace,
    }
    return A.rank(), bases[space]()


@referee("svd.subspace")
def right_subspace(rank, basis, *, U, s, Vt, space):
    A = U * s @ Vt
    spans = {
        "column space": A,
        "row space": A.T,
        "null space": scipy.linalg.null_space(A, 1e-10),
        "left null space": scipy.linalg.null_space(A.T, 1e-10),
    }
    return rank == np.linalg.matrix_rank(A, 1e-8) and is_basis(basis, spans[space])


@oracle("svd.rank_one")
def test_rank_one(A):
    A = floats(A)
    u = np.linalg.eigh(A @ A.T)[1][:, -1]
    best = np.outer(u, u @ A)
    return best, np.linalg.norm(A - best)


@oracle("svd.norms_and_condition")
def test_norms_and_condition(s, k):
    Q = scipy.linalg.hadamard(4) / 2
    A = Q * floats(s) @ Q[::-1]
    kept = Q[:, : int(k)]
    error = A - kept @ kept.T @ A
    return np.linalg.norm(error, 2), np.linalg.norm(error), np.linalg.cond(A)


@oracle("svd.pseudoinverse")
def test_pseudoinverse(A):
    return scipy.linalg.pinv(floats(A))
