from itertools import product

import numpy as np
from scipy.linalg import hilbert
from sympy import Matrix, Polygon, eye, linsolve

from tests.questions.claims import how_often

JUDGEMENT = set()


def product_order():
    A, B, x = np.random.default_rng(0).integers(-9, 9, (3, 2, 2))
    result = A @ B @ x
    return {
        "$B$, and then $A$": np.array_equal(result, A @ (B @ x)),
        "$A$, and then $B$": np.array_equal(result, B @ (A @ x)),
        "adds": np.array_equal(result, A @ x + B @ x),
    }


def count_pivots():
    pivots = Matrix([[2, 1, 3], [0, 0, 4], [0, 0, 0]]).rref()[1]
    return " and ".join(str(column + 1) for column in pivots)


def first_column():
    return str(tuple(Matrix([[2, 5], [3, 4]]) @ Matrix([0, 1])))


def sum_invertible():
    invertible = [eye(2), -eye(2), Matrix([[1, 2], [3, 4]])]
    return how_often((A + B).det() != 0 for A, B in product(invertible, repeat=2))


def slide_column():
    before, after = (Polygon((0, 0), (3, 0), (3 + x, 2), (x, 2)).area for x in (1, 7))
    return {
        "leans": after == before,
        "larger": abs(after) > before,
        "smaller": abs(after) < before,
        "flips": after == -before,
    }


def cancel_a_matrix():
    entries = [(1, 0, 0, 1), (0, 1, 1, 0), (1, 1, 1, 1), (1, 2, 3, 4)]
    matrices = [np.reshape(four, (2, 2)) for four in entries]
    cases = [
        (A, B, C) for A, B, C in product(matrices, repeat=3) if np.all(A @ B == A @ C)
    ]
    conditions = {
        "not singular": lambda A, B, C: Matrix(A).det() != 0,
        "have inverses": lambda A, B, C: Matrix(B @ C).det() != 0,
        "no entry": lambda A, B, C: A.all(),
        "are equal": lambda A, B, C: np.all(A @ B == B @ A),
    }
    return {
        name: all(np.all(B == C) for A, B, C in cases if holds(A, B, C))
        for name, holds in conditions.items()
    }


def undo_two_layers():
    A, B, x = Matrix([[1, 2], [3, 4]]), Matrix([[2, 1], [5, 3]]), Matrix([1, 7])
    ways = {
        "A^{-1}B^{-1}": A.inv() @ B.inv(),
        "B^{-1}A^{-1}": B.inv() @ A.inv(),
        r"A^\top B": A.T @ B.T,
        r"B^\top A": B.T @ A.T,
    }
    return {name: way @ B @ A @ x == x for name, way in ways.items()}


def lost_direction():
    A = Matrix([[1, 1], [2, 2]])
    found = [linsolve((A, Matrix(b))) for b in product(range(3), repeat=2)]
    assert any(found) and not all(found)
    return how_often(len(one) == 1 and not one.free_symbols for one in found)


def no_complaint():
    def outcome(function, *arguments):
        try:
            return function(*arguments)
        except np.linalg.LinAlgError:
            return None

    # Which singular matrices slip through depends on the computer, so try many.
    rows = np.random.default_rng(0).integers(1, 10, (30, 2, 3))
    singular = [np.array([u, v, u + v]) / 10 for u, v in rows]
    inverses = [outcome(np.linalg.inv, A) for A in singular]
    solutions = [outcome(np.linalg.solve, A, np.ones(3)) for A in singular]
    slipped = [inverse for inverse in inverses if inverse is not None]
    assert outcome(np.linalg.inv, [[1, 2], [2, 4]]) is None
    # Invertible, but 1 + 1e-17 is stored as 1.
    assert outcome(np.linalg.inv, [[1, 1], [1, 1 + 1e-17]]) is None
    return {
        "into a tiny": any(np.abs(inverse).max() > 1e14 for inverse in slipped),
        "Only `solve`": all(x is None for x in solutions),
    }


def type_the_formula():
    A = hilbert(10) * np.arange(1, 11)
    names = {"np": np, "A": A, "b": A @ np.ones(10)}
    codes = [
        "np.linalg.solve(A, b)",
        "np.linalg.inv(A) @ b",
        "A**-1 @ b",
        "b @ np.linalg.inv(A)",
    ]
    return min(codes, key=lambda c: np.linalg.norm(A @ eval(c, names) - names["b"]))


def letter_under_a_map():
    A, corners = Matrix([[1, 2], [2, 1]]), [(0, 0), (2, 0), (0, 2)]
    assert A.det() == -3 and Polygon(*corners).area == 2 and (-eye(2)).det() == 1
    area = Polygon(*(tuple(A @ Matrix(corner)) for corner in corners)).area
    way = "mirrored" if area < 0 else "given a half turn"
    return f"{way}, with an area of {abs(area)}."


def double_the_matrix():
    A = Matrix([[2, 1, 0], [1, 3, 4], [0, 0, 1]])
    assert A.det() == 5
    return str((2 * A).det())


def shrink_the_matrix():
    Q = np.linalg.qr(np.random.default_rng(0).normal(size=(100, 100)))[0]
    Q[0] *= np.linalg.det(Q)
    before, after = (
        -np.log10(np.abs(np.linalg.solve(A, A.sum(axis=1)) - 1).max())
        for A in (Q, Q / 10)
    )
    assert abs(before - 14) < 1
    power = round(np.log10(np.linalg.det(Q / 10)))
    return f"$10^{{{power}}}$, and {'about' if abs(after - before) < 0.7 else 'no'}"
