import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import laplacian
from scipy.sparse.linalg import eigsh
from sklearn.cluster import KMeans
from sklearn.neighbors import kneighbors_graph

from tests.questions.claims import how_often

JUDGEMENT = {"ten_million_pages"}


def adjacency(n, arrows):
    A = np.zeros((n, n))
    A[tuple(np.transpose(arrows))] = 1
    return A


def undirected(n, edges):
    A = adjacency(n, edges)
    return laplacian(A + A.T)


def path(n):
    return undirected(n, [(i, i + 1) for i in range(n - 1)])


def walk(A):
    A = np.where(A.any(axis=1, keepdims=True), A, 1)
    return A.T / A.sum(axis=1)


def pagerank(A):
    n = len(A)
    return np.linalg.solve(np.eye(n) - 0.85 * walk(A), np.full(n, 0.15 / n))


def power_limit():
    values = np.array([2, 1, 0.1, -3])
    end = np.linalg.matrix_power(np.diag(values), 40) @ np.ones(4)
    return f"${values[abs(end).argmax()]:g}$"


def lowest_form():
    x = np.random.default_rng(0).normal(size=(5000, 3))
    return f"{np.min(x**2 @ [2, 5, 8] / np.sum(x**2, axis=1)):.0f}"


def sparse_cost():
    """Count the operations of a product that is checked against the dense one."""
    operations = []

    class Counted(float):
        def __mul__(self, other):
            operations.append("*")
            return Counted(float(self) * float(other))

        def __add__(self, other):
            operations.append("+")
            return Counted(float(self) + float(other))

    A = sparse.random_array((1000, 1000), density=0.005, format="csr", rng=0)
    x = np.arange(1000.0)
    counted = np.array([Counted(value) for value in A.data], dtype=object)
    rows = map(slice, A.indptr[:-1], A.indptr[1:])
    found = np.array([counted[row] @ x[A.indices[row]] for row in rows])
    assert A.nnz == 5000 and np.allclose(found.astype(float), A.toarray() @ x)
    return min(
        (f"{count:,}" for count in (2000, 10_000, 2_000_000, 10_000_000)),
        key=lambda text: abs(np.log(int(text.replace(",", "")) / len(operations))),
    )


def one_way_door():
    M = walk(adjacency(4, [(0, 1), (1, 0), (2, 3), (3, 2), (2, 1)]))
    crowd = np.linalg.matrix_power(M, 200) @ np.full(4, 0.25)
    assert np.isclose(crowd.sum(), 1)
    return "On nodes " + " and ".join(map(str, np.flatnonzero(crowd > 1e-9)))


def no_arrows_in():
    graphs = np.random.default_rng(0).random((30, 6, 6)) < 0.4
    graphs[:, :, 0] = False
    scores = [pagerank(A)[0] for A in graphs]
    assert min(scores) > 0.15 / 6 - 1e-12
    return how_often(np.isclose(scores, 0))


def more_arrows_in():
    star = adjacency(4, [(1, 0), (2, 0), (3, 0)])
    through_a_hub = adjacency(8, [(2, 0), (3, 0), (4, 7), (5, 7), (6, 7), (7, 1)])
    graphs = [star, through_a_hub]
    assert all(A[:, 0].sum() > A[:, 1].sum() for A in graphs)
    return how_often(pagerank(A)[0] > pagerank(A)[1] for A in graphs)


def shifted_values():
    rng, cases = np.random.default_rng(0), []
    for _ in range(20):
        W = np.triu(rng.random((6, 6)) * (rng.random((6, 6)) < 0.3), 1)
        L, x = laplacian(W + W.T), rng.normal(size=6)
        cases.append(np.isclose(x @ L @ x, (x + 5) @ L @ (x + 5)))
    return how_often(cases)


def count_zeros():
    L = undirected(7, [(0, 1), (1, 2), (2, 3), (3, 0), (4, 5)])
    assert np.linalg.matrix_rank(L) == 4
    return str(np.sum(np.linalg.eigvalsh(L) < 1e-9))


def path_signs():
    V = np.linalg.eigh(undirected(4, [(0, 3), (3, 1), (1, 2)]))[1]
    signs = np.where(V * V[0] > 0, "+", "-")
    assert "".join(signs[:, -1]) == "++--"
    return r"\ ".join(signs[:, 1])


def four_corners():
    corners = np.array([[0, 0], [0, 2], [4, 0], [4, 2]], float)

    def run(centres):
        return KMeans(2, init=centres, n_init=1, tol=0).fit(corners)

    stuck = run(corners[[0, 1]])
    assert np.isclose(stuck.inertia_, 16)
    sums = {
        "round could bring the sum to": run(stuck.cluster_centers_).inertia_,
        "start could end with the sum": run(corners[[0, 2]]).inertia_,
    }
    way = min(sums, key=sums.get)
    return f"{way} {sums[way]:.0f}"


def two_spirals():
    turn = np.sqrt(np.linspace(9, 220, 120))
    arm = turn[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    X, second = np.vstack([arm, -arm]), np.arange(240) >= 120
    W = kneighbors_graph(X, 2).toarray()
    V = np.linalg.eigh(laplacian(np.maximum(W, W.T)))[1]
    scores = X @ np.linalg.eigh(np.cov(X.T))[1]
    tables = {
        "lowest eigenvectors of the Laplacian": V[:, :2],
        "highest eigenvectors of the Laplacian": V[:, -2:],
        "lowest eigenvectors of the covariance": scores[:, :1],
        "highest eigenvectors of the covariance": scores,
    }

    def finds_them(table):
        groups = KMeans(2, n_init=3, random_state=0).fit_predict(table)
        return np.array_equal(groups != groups[0], second)

    return {name: finds_them(table) for name, table in tables.items()}


def default_end():
    v = eigsh(sparse.csr_array(path(30)), k=2, v0=np.arange(30.0) ** 2)[1][:, 1]
    cut = np.mean(v[1:] * v[:-1] < 0)
    return {"opposite sides": cut > 0.9, "constant": cut == 0}
