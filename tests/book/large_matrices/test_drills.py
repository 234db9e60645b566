import numpy as np
import scipy.sparse
import sympy

from tests.drills.harness import oracle


@oracle("large_matrices.flops")
def test_flops(n, p, m):
    A, B, x = np.ones((int(n), int(p))), np.ones((int(p), int(m))), np.ones(int(m))
    # An entry of a product of ones counts its own terms.
    left = (A @ B).sum() + (np.ones_like(A @ B) @ x).sum()
    right = (B @ x).sum() + (A @ np.ones_like(B @ x)).sum()
    return int(2 * left), int(2 * right)


@oracle("large_matrices.csr")
def test_csr(A):
    stored = scipy.sparse.csr_array(np.array(A, int))
    return tuple(map(sympy.Matrix, (stored.data, stored.indices, stored.indptr)))


@oracle("large_matrices.projection")
def test_projection(x, signs):
    return (signs * x / sympy.sqrt(2)).norm() ** 2


@oracle("large_matrices.fit_from_triangle")
def test_fit_from_triangle(R):
    table = sympy.Matrix([[1, 2], [2, 1], [2, -2]]) / 3 * R
    beta = table[:, 0].solve_least_squares(table[:, 1])[0]
    return beta, (table[:, 1] - beta * table[:, 0]).norm()


@oracle("large_matrices.merge_blocks")
def test_merge_blocks(h, c, within):
    squares = sum(within) + sum(count * mean**2 for count, mean in zip(h, c))
    return h.dot(c) / sum(h), squares - h.dot(c) ** 2 / sum(h)
