import numpy as np
from numpy.linalg import eigh, eigvalsh, matrix_rank, norm, qr
from scipy.spatial.distance import cdist
from sympy import Matrix

from tests.questions.claims import how_often

JUDGEMENT = set()

ANGLES = np.radians(np.arange(360))
CIRCLE = np.c_[np.cos(ANGLES), np.sin(ANGLES)]


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def with_eigenvectors(values, vectors):
    V = np.transpose(vectors)
    return V @ np.diag(values) @ np.linalg.inv(V)


def heights(S, points):
    return np.sum(points @ S * points, axis=1)


def stretch_the_parts():
    return "({:.0f}, {:.0f})".format(
        *with_eigenvectors([3, 2], [(1, 0), (1, 1)]) @ [2, 1]
    )


def cheap_inverse():
    return "({:.1f}, {:.1f})".format(*np.linalg.inv([[0.6, 0.8], [-0.8, 0.6]])[0])


def reverse_a_transpose():
    A, x = Matrix(3, 3, range(9)), Matrix([1, 2, 4])
    ways = {
        r"$A^\top x$": A.T @ x,
        "$Ax$": A @ x,
        r"$x^\top A^\top$": x.T @ A.T,
        r"$x^\top A$": x.T @ A,
    }
    return {name: way == (x.T @ A).T for name, way in ways.items()}


def any_two_eigenvectors():
    cases = [(np.diag([2, 3]), [1, 0], [0, 1]), (np.eye(2), [1, 0], [1, 1])]
    assert all(matrix_rank([x, S @ x]) == 1 for S, *pair in cases for x in pair)
    return how_often(np.dot(u, v) == 0 for _, u, v in cases)


def long_axis():
    points = CIRCLE @ with_eigenvectors([2, -3], [(1, 1), (1, -1)]).T
    x, y = points[norm(points, axis=1).argmax()]
    assert np.isclose(norm(points, axis=1).min(), 2)
    return f"longest along $(1, {y / x:.0f})$"


def unread_entry():
    def stays(M, v):
        return matrix_rank([v, M @ v], tol=1e-9) == 1

    M, mirrored = np.array([[2, 9], [1, 2]]), np.array([[2, 1], [1, 2]])
    Q = eigh(M)[1]
    return {
        "symmetric": stays(mirrored, Q[:, -1]) and not stays(M, Q[:, -1]),
        "sorts": stays(M, Q[:, 0]),
        "columns": stays(M, Q[-1]),
        "sign": stays(M, -Q[:, -1]),
    }


def all_entries_positive():
    S = Matrix([[2, 6], [6, 18]])
    assert set(S.eigenvals()) == {0, 20} and (S @ Matrix([3, -1])).is_zero_matrix
    return {
        "Indefinite": S.is_indefinite,
        "Negative semidefinite": S.is_negative_semidefinite,
        "Positive semidefinite": S.is_positive_semidefinite,
        "Positive definite": S.is_positive_definite,
    }


def shape_of_the_form():
    S = with_eigenvectors([-1, 10], [(1, 3), (3, -1)])
    found = heights(S, CIRCLE)
    shape = "saddle, falling" if found.min() < 0 < found.max() else "bowl, flattest"
    return f"{shape} along ${min([(1, 3), (3, -1)], key=lambda v: v @ S @ v)}$"


def negative_on_diagonal():
    symmetric = [A + A.T for A in normal(500, 2, 2)]
    definite = [S for S in symmetric if eigvalsh(S)[0] > 0]
    assert any(S[0, 1] < 0 for S in definite)
    return how_often(np.diag(S).min() < 0 for S in definite)


def highest_direction():
    three, two, _ = vectors = qr(normal(3, 3))[0].T
    S = with_eigenvectors([3, 2, -7], vectors)
    ways = {
        "eigenvector for 3": three,
        "for $-7$": vectors[2],
        "Halfway": three + two,
        "power": np.linalg.matrix_power(S, 60) @ np.ones(3),
    }
    points = np.r_[list(ways.values()), normal(2000, 3)]
    found = heights(S, points / norm(points, axis=1, keepdims=True))
    assert np.allclose(found[:4], [3, -7, 2.5, -7])
    return list(ways)[found.argmax()]


def gram_has_inverse():
    wide = [A for A in normal(60, 3, 5).round() if matrix_rank(A) == 3]
    assert all(matrix_rank(A.T @ A) < 5 for A in wide)
    return how_often(matrix_rank(A @ A.T) == 3 for A in wide)


def points_from_dots():
    G = with_eigenvectors([100, 25], [(0.6, 0.8), (-0.8, 0.6)])
    pairs = [
        ((6, -4), (8, 3)),
        ((6, 8), (-4, 3)),
        ((60, -20), (80, 15)),
        ((60, 80), (-20, 15)),
    ]
    assert np.allclose(np.inner(pairs[2], pairs[2]), G @ G)
    return {
        f"${a}$ and ${b}$": np.allclose(np.inner([a, b], [a, b]), G) for a, b in pairs
    }


def towns_on_a_plain():
    towns = np.c_[normal(10, 2), np.eye(10)[-1]]
    D = cdist(towns, towns)
    values = eigvalsh((D[0, :, None] ** 2 + D[0] ** 2 - D**2) / 2)
    assert values.min() > -1e-9
    return {2: "Two", 3: "Three", 9: "Nine", 10: "Ten"}[np.sum(values > 1e-9)]
