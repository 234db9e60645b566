import re

import numpy as np
import sympy
from scipy.cluster.vq import kmeans2
from scipy.sparse import csgraph

from tests.drills.harness import oracle


@oracle("graphs.adjacency")
def test_adjacency(listed):
    arrows = re.findall(r"(\d) \\to (\d)", listed)
    A = sympy.Matrix(4, 4, lambda i, j: int((str(i), str(j)) in arrows))
    return A, A.T * sympy.ones(4, 1)


@oracle("graphs.pagerank_step")
def test_pagerank_step(A, x):
    rows = [A[i, :] if any(A[i, :]) else sympy.ones(1, 3) for i in range(3)]
    M = sympy.Matrix([row / sum(row) for row in rows]).T
    return (M / 2 + sympy.ones(3, 3) / 6) * x


@oracle("graphs.laplacian")
def test_laplacian(W, x):
    L = sympy.Matrix(csgraph.laplacian(np.array(W, int)))
    return L, x.dot(L * x)


@oracle("graphs.k_means_round")
def test_k_means_round(x, centres):
    moved, _ = kmeans2(np.array(x, float), np.array(centres, float), 1, minit="matrix")
    return moved.ravel()
