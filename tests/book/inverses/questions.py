from itertools import product

import numpy as np
from scipy.linalg import hilbert
from sympy import Matrix, Polygon, eye, linsolve

from tests.questions.claims import how_often

JUDGEMENT = set()


def product_order():
    A, B, x = Matrix([[2, 0], [0, 1]]), Matrix([[0, 1], [1, 0]]), Matrix([1, 3])
    assert tuple(B @ A @ x) == (3, 2) and tuple((A + B) @ x) == (5, 4)
    return str(tuple(A @ B @ x))


def count_pivots():
    pivots = Matrix([[2, 1, 0], [0, 4, 5], [0, 0, 0]]).rref()[1]
    return " and ".join(str(column + 1) for column in pivots)


def first_column():
    return str(tuple(Matrix([[2, 5], [3, 4]]) @ Matrix([0, 1])))


def sum_invertible():
    invertible = [eye(2), -eye(2), Matrix([[1, 2], [3, 4]])]
    return how_often((A + B).det() != 0 for A, B in product(invertible, repeat=2))


def slide_column():
    before, after = (
        Polygon((0, 0), (3, 0), (3 + x, y), (x, y)).area for x, y in [(1, 2), (-7, 1)]
    )
    assert (before, after) == (6, 3)
    size = "loses" if abs(after) < abs(before) else "gains"
    return f"{size} area, and {'stays' if after * before > 0 else 'is flipped'}"


def cancel_a_matrix():
    A, C = Matrix([[1, 2], [3, 4]]), Matrix([[2, 1], [5, 3]])
    ways = {
        "$A^{-1}CA$": A.inv() @ C @ A,
        "$ACA^{-1}$": A @ C @ A.inv(),
        "$A^{-1}C$": A.inv() @ C,
        "$CA^{-1}$": C @ A.inv(),
    }
    return {name: (A @ B - C @ A).is_zero_matrix for name, B in ways.items()}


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
    H, harmless, truth = hilbert(10), 0.01 * np.eye(200), np.ones(10)
    x = np.linalg.solve(H, H @ truth)
    fits = np.allclose(H @ x, H @ truth, rtol=1e-14, atol=0)
    assert np.linalg.det(harmless) == 0
    undone = np.linalg.solve(harmless, harmless.sum(axis=1))
    return {
        "Quite different": fits and np.abs(x - truth).max() > 1e-8,
        "determinant": np.abs(undone - 1).max() > 1e-14,
    }


def type_the_formula():
    A, B = np.random.default_rng(0).normal(size=(2, 5, 5))
    names = {"np": np, "A": A, "B": B, "v": np.ones(5)}
    codes = [
        "A @ np.linalg.solve(B, v)",
        "np.linalg.solve(B, A @ v)",
        "np.linalg.solve(A, B @ v)",
        "B @ np.linalg.solve(A, v)",
    ]
    x = A @ np.linalg.inv(B) @ names["v"]
    return {code: np.allclose(eval(code, names), x) for code in codes}


def letter_under_a_map():
    A, corners = Matrix([[1, 2], [2, 1]]), [(0, 0), (2, 0), (0, 2)]
    assert A.det() == -3 and Polygon(*corners).area == 2
    area = Polygon(*(tuple(A @ A @ Matrix(corner)) for corner in corners)).area
    way = "mirrored" if area < 0 else "right way round"
    return f"{way}, with an area of {abs(area)}."


def double_the_matrix():
    A = Matrix([[2, 1, 0], [1, 3, 4], [0, 0, 1]])
    assert A.det() == 5
    return str((2 * A).det())


def rescale_the_matrix():
    turns = np.linalg.qr(np.random.default_rng(0).normal(size=(30, 2, 10, 10)))[0]
    sizes = 10**-1.8 * np.r_[np.ones(9), 1e-12]
    matrices = np.array([U * sizes @ V for U, V in turns])

    def measure(stack):
        misses = [np.abs(np.linalg.solve(A, A.sum(axis=1)) - 1).max() for A in stack]
        power = np.log10(np.abs(np.linalg.det(stack))).mean()
        return round(power), -np.log10(np.median(misses))

    (old, before), (new, after) = measure(matrices), measure(100 * matrices)
    assert old == -30 and abs(before - 4) < 1
    return f"$10^{{{new}}}$, and about {4 if after - before < 1 else 6}"
