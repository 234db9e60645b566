import numpy as np
from numpy.linalg import lstsq, norm, qr
from sympy import GramSchmidt, Line, Matrix, Point, eye, linsolve

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def spot_the_right_angle():
    vectors = [(3, -2), (-2, -3), (-2, 3), (-3, -2)]
    assert list(np.dot(vectors, (2, 3))[1:]) == [-13, 5, -12]
    return {str(v): np.dot(v, (2, 3)) == 0 for v in vectors}


def transpose_times_vector():
    A, b = Matrix([[1, 2], [0, 1]]), Matrix([3, 1])
    assert tuple(A @ b) == (5, 1) and tuple(A.solve(b)) == (1, 1)
    return str(tuple(A.T @ b))


def within_reach():
    A = Matrix([[1, 0], [0, 1], [1, 2]])
    return {str(t): bool(linsolve((A, Matrix([1, 2, t])))) for t in (0, 3, 4, 5)}


def reverse_the_arrow():
    return str(tuple(Line((0, 0), (-2, -2)).projection(Point(1, 3))))


def one_coordinate():
    V, weights = normal(100, 100), np.arange(100)
    V /= norm(V, axis=0)
    b, v = V @ weights, V[:, 6]
    ways = {
        "Solve": np.linalg.solve(V, b)[6],
        "dot product": v @ b,
        "cosine": v @ b / norm(b),
        "projection": norm((v @ b) * v),
    }
    return {name: np.isclose(way, weights[6]) for name, way in ways.items()}


def invert_by_transposing():
    A = Matrix([[3, -4], [-4, 3]]) / 5
    G = A.T @ A
    assert 25 * G[0, 1] == -24
    verdicts = {(0, 1): "The angle", (1, 0): "Their", (1, 1): "Both", (0, 0): "Neither"}
    return verdicts[G.diagonal() != eye(2).diagonal(), G[0, 1] != 0]


def keeps_area():
    matrices = np.array([[[0, -1], [1, 0]], [[1, 1], [0, 1]], [[2, 0], [0, 0.5]]])
    assert np.allclose(np.linalg.det(matrices), 1)
    X = normal(2, 9)
    return how_often(
        np.allclose(norm(A @ X, axis=0), norm(X, axis=0)) for A in matrices
    )


def longer_shadow():
    cases = [(M[:, :2], M[:, 2]) for M in normal(100, 3, 3)]
    return how_often(norm(A @ lstsq(A, b, rcond=None)[0]) > norm(b) for A, b in cases)


def tall_cancels():
    Q = Matrix.hstack(Matrix([1, 1, 0]).normalized(), Matrix([0, 0, 1]))
    b = Matrix([3, 1, 5])
    assert tuple(b - Q @ Q.T @ b) == (1, -1, 0)
    return str(tuple(Q @ Q.T @ b))


def drag_the_second():
    return str(
        tuple(GramSchmidt([Matrix([2, 0]), Matrix([5, -2])], orthonormal=True)[1])
    )


def diagonal_triangle():
    matrices = [qr(M)[0] * [2, 0.5, 7] for M in normal(20, 5, 3)]
    return how_often(np.allclose(np.triu(qr(A)[1], 1), 0) for A in matrices)


def nearest_weights():
    basis, R = qr(normal(100, 3))[0], np.array([[1, 2], [0, 2]])
    A, b = basis[:, :2] @ R, basis @ [6, 2, 7]
    assert list(R @ [6, 2]) == [10, 4]
    return "({:.0f}, {:.0f})".format(*lstsq(A, b, rcond=None)[0])


def find_the_drift():
    S, b = np.vander(np.linspace(0, 1, 50), 3), normal(50)
    Q, nearest = qr(S)[0], S @ lstsq(S, b, rcond=None)[0]
    ways = {
        "$QQ": Q @ Q.T @ b,
        "b - QQ": b - Q @ Q.T @ b,
        "SS": S @ S.T @ b,
        r"$Q^\top": Q.T @ b,
    }
    return {
        name: way.shape == b.shape and np.allclose(way, nearest)
        for name, way in ways.items()
    }
