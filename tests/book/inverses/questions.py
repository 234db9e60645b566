from itertools import product

import numpy as np
from sympy import Matrix, Polygon, eye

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
    return f"area is still {Polygon((0, 0), (3, 0), (10, 2), (7, 2)).area}"
