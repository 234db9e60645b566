"""The drills on orthogonality, solved with SymPy or LAPACK."""

import numpy as np
import scipy.linalg
import sympy

from tests.drills.harness import Wrong, is_basis, near, oracle, referee


def nearest(A, b):
    return A * A.solve_least_squares(b)


@oracle("orthogonality.onto_line")
def test_onto_line(a, b):
    return nearest(a, b), b - nearest(a, b)


@oracle("orthogonality.coordinates")
def test_coordinates(Q, x):
    return Q.solve(x)


@oracle("orthogonality.is_orthogonal")
def test_is_orthogonal(Q):
    return np.allclose(scipy.linalg.svdvals(np.array(Q, float)), 1)


@oracle("orthogonality.onto_plane")
def test_onto_plane(Q, b):
    return nearest(Q, b), (b - nearest(Q, b)).norm()


@oracle("orthogonality.gram_schmidt")
def test_gram_schmidt(vectors):
    ws = sympy.GramSchmidt(vectors)
    qs = np.linalg.qr(np.array(sympy.Matrix.hstack(*vectors), float))[0].T
    yield ws, qs
    yield [2 * w for w in ws], [[f"{entry:.3f}" for entry in q] for q in qs]
    yield Wrong((vectors, qs))


@referee("orthogonality.gram_schmidt")
def right_gram_schmidt(ws, qs, *, vectors):
    Q = np.linalg.qr(vectors.T)[0]
    if not len(ws) == len(qs) == len(vectors):
        return False
    along = all(is_basis(w[None], q[:, None]) for w, q in zip(ws, Q.T))
    return along and near(abs(qs @ Q), np.eye(len(qs))) and near(qs @ qs.T, Q.T @ Q)


@oracle("orthogonality.triangle")
def test_triangle(A, Q):
    theirs, R = A.QRdecomposition()
    assert theirs == Q
    return R


@oracle("orthogonality.complement")
def test_complement(vectors):
    V = sympy.Matrix.hstack(*vectors)
    yield (sympy.eye(V.rows) - V * (V.T * V).inv() * V.T).columnspace()
    yield Wrong(vectors)


@referee("orthogonality.complement")
def right_complement(basis, *, vectors):
    return is_basis(basis, scipy.linalg.null_space(vectors, 1e-10))


@oracle("orthogonality.four_dimensions")
def test_four_dimensions(n, p, r):
    rng = np.random.default_rng(0)
    A = rng.normal(size=(int(n), int(r))) @ rng.normal(size=(int(r), int(p)))
    span, null = scipy.linalg.orth, scipy.linalg.null_space
    spaces = [(span, A.T), (null, A), (span, A), (null, A.T)]
    return [basis(M, rcond=1e-10).shape[1] for basis, M in spaces]
