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
    A, b = normal(3, 3), np.array([1, 2, 4])
    ways = {
        "with the columns": [column @ b for column in zip(*A)],
        "with the rows": [row @ b for row in A],
        "from the columns": np.linalg.solve(A, b),
        "from the rows": np.linalg.solve(A.T, b),
    }
    return {name: np.allclose(way, A.T @ b) for name, way in ways.items()}


def within_reach():
    A = Matrix([[1, 0, 1], [0, 1, 1], [0, 0, 0]])
    b = A.col(0) + 2 * A.col(1)
    found = linsolve((A, b))
    return {
        "Some vector": bool(found) and not linsolve((A, Matrix([0, 0, 1]))),
        "exactly": not found.free_symbols,
        "multiple": any(b.row_join(A.col(j)).rank() == 1 for j in range(3)),
        "zero vector": (A @ b).is_zero_matrix,
    }


def reverse_the_arrow():
    return str(tuple(Line((0, 0), (-2, -2)).projection(Point(1, 3))))


def one_coordinate():
    Q, weights = qr(normal(100, 100))[0], np.arange(100)
    b, q = Q @ weights, Q[:, 6]
    ways = {"dot product": q @ b, "cosine": q @ b / norm(b), "Divide": b[6] / q[6]}
    return {name: np.isclose(way, weights[6]) for name, way in ways.items()}


def right_angles_only():
    A, swap = Matrix([[1, 2], [2, -1]]), Matrix([[0, 1], [1, 0]])
    assert 5 * eye(2) == A.T @ A and swap.det() < 0
    turn = Matrix([[4, -3], [3, 4]]) / 5
    scaled = A / A.col(0).norm()
    return {
        "length": scaled.T @ scaled == eye(2),
        "axes": turn.inv() != turn.T,
        "determinant": swap.inv() != swap.T,
        "equal": swap.inv() != swap,
    }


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
    Q, others = np.split(qr(normal(5, 5))[0], [2], axis=1)
    examples = {
        "combinations": Q @ [3, -4],
        "orthogonal": others[:, 0],
        "length": np.eye(5)[0],
        "not the zero": np.ones(5),
    }
    return {name: np.allclose(Q @ Q.T @ b, b) for name, b in examples.items()}


def drag_the_second():
    before, after = (
        GramSchmidt([Matrix([2, 0]), Matrix(second)], orthonormal=True)[1]
        for second in [(1, 3), (-5, 1)]
    )
    return {
        "stays": after == before,
        "flips": after == -before,
        "leans": after[0] < 0,
        "shrinks": after == before / 3,
    }


def diagonal_triangle():
    matrices = [qr(M)[0] * [2, 0.5, 7] for M in normal(20, 5, 3)]
    return how_often(np.allclose(np.triu(qr(A)[1], 1), 0) for A in matrices)


def nearest_weights():
    A, b = normal(100, 3), np.arange(100)
    (Q, R), best = qr(A), lstsq(A, b, rcond=None)[0]
    return {
        r"$Rx = Q^\top b$": np.allclose(R @ best, Q.T @ b),
        "$Qx": np.allclose(Q @ best, Q @ Q.T @ b),
        "$QRx": np.allclose(Q @ R @ best, b),
        "$Rx = QQ": (R @ best).shape == (Q @ Q.T @ b).shape,
    }


def remove_the_drift():
    S, signal = np.vander(np.linspace(0, 1, 50), 3), normal(50)
    Q = qr(S)[0]

    def in_turn(b):
        for shape in S.T:
            b = b - (shape @ b) / (shape @ shape) * shape
        return b

    ways = {
        "b - QQ": lambda b: b - Q @ Q.T @ b,
        "$QQ": lambda b: Q @ Q.T @ b,
        "SS": lambda b: b - S @ S.T @ b,
        "in turn": in_turn,
    }
    return {
        name: np.allclose(way(signal + S @ [9, -4, 6]), way(signal))
        for name, way in ways.items()
    }
