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
    u, v = normal(2, 2)
    A = with_eigenvectors([3, 2], [u, v])
    return "{:.0f}u + {:.0f}v".format(*np.linalg.solve(np.c_[u, v], A @ (u + v)))


def cheap_inverse():
    Q = qr(normal(3, 3))[0]
    ways = {r"$Q^\top$": Q.T, "$Q$": Q, "$-Q$": -Q, "QQ": Q @ Q.T}
    return {name: np.allclose(way @ Q, np.eye(3)) for name, way in ways.items()}


def reverse_a_transpose():
    A, x = Matrix(3, 3, range(9)), Matrix([1, 2, 4])
    ways = {r"$x^\top A^\top$": x.T @ A.T, r"$x^\top A$": x.T @ A, r"\top x$": A.T @ x}
    return {name: way == (A @ x).T for name, way in ways.items()}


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
    A = np.array([[2, 9], [1, 2]])
    found, true = eigvalsh(A), np.sort(np.linalg.eigvals(A).real)
    assert np.allclose(found, [1, 3]) and np.allclose(true, [-1, 5])
    assert np.allclose(eigvalsh((A + A.T) / 2), [-3, 7])
    return {
        "in place of": np.allclose(found, eigvalsh([[2, 1], [1, 2]])),
        "real parts": np.allclose(found, true),
        "sizes": np.allclose(found, abs(true)),
        "averaged": np.allclose(found, eigvalsh((A + A.T) / 2)),
    }


def all_entries_positive():
    S = Matrix([[1, 2], [2, 1]])
    assert set(S.eigenvals()) == {3, -1}
    return {
        "Indefinite": S.is_indefinite,
        "Negative definite": S.is_negative_definite,
        "semidefinite": S.is_positive_semidefinite,
        "all the same": S.is_positive_definite,
    }


def shape_of_the_form():
    S = with_eigenvectors([10, 0], [(1, 3), (3, -1)])
    along, across, back = heights(S, np.array([(3, -1), (1, 3), (-1, -3)]))
    return {
        "level along $(3, -1)$": np.isclose(along, 0) and across > 0 < back,
        "level along $(1, 3)$": np.isclose(across, 0),
        "bowl": along > 1e-9,
        "saddle": along < -1e-9,
    }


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
        "halfway": three + two,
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
    G = np.array([[5, 2, 1], [2, 3, 1], [1, 1, 4]])
    values, Q = eigh(G)
    assert np.allclose((Q * values) @ (Q * values).T, G @ G)
    ways = {
        "root of its": Q * np.sqrt(values),
        "by its eigenvalue": Q * values,
        "each entry": np.sqrt(G),
        "each row": np.sqrt(values)[:, None] * Q,
    }
    return {name: np.allclose(X @ X.T, G) for name, X in ways.items()}


def towns_on_a_plain():
    D = cdist(normal(10, 2), normal(10, 2))
    assert list(np.sign(eigvalsh(D))) == [-1] * 9 + [1]
    values = eigvalsh((D[0, :, None] ** 2 + D[0] ** 2 - D**2) / 2)
    assert values.min() > -1e-9
    return {1: "One", 2: "Two", 9: "Nine", 10: "Ten"}[np.sum(values > 1e-9)] + " bar"
