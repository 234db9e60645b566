from itertools import combinations, product

import numpy as np
from numpy.linalg import matrix_rank as rank
from scipy.linalg import null_space
from sympy import Matrix, linsolve, solve, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def read_by_columns():
    a = symbols("a_1:4")
    (third,) = solve(Matrix(a).dot([2, 0, -1]), a[2])
    return f"a_3 = {third}".replace("*", "")


def spot_the_free():
    (free,) = {0, 1, 2} - set(Matrix([[1, 4, 2], [0, 0, 5]]).rref()[1])
    return f"Just $x_{free + 1}$"


def sign_of_singular():
    A = np.array([[1, 2], [2, 4]])
    assert not (A @ [3, 1] - A @ [1, 2]).any()
    return {str(v): not (A @ v).any() for v in [(2, -1), (4, 3), (3, 1), (1, -3)]}


def draw_the_span():
    return {2: "A plane", 3: "whole"}[rank([[1, 0, 2], [0, 1, 1], [1, 1, 2]])]


def half_plane():
    def inside(point):
        return point[1] >= point[0]

    points = [np.array(p) for p in product(range(-2, 3), repeat=2) if inside(p)]
    return {
        "Reversing": not all(inside(-u) for u in points),
        "Adding": not all(inside(u + v) for u, v in combinations(points, 2)),
        "Halving": not all(inside(u / 2) for u in points),
        "zero": not inside((0, 0)),
    }


def checked_in_pairs():
    triples = [
        [(1, 0, 1), (0, 1, 0), (1, 1, 1)],
        [(1, 0, 1), (0, 1, 0), (2, 0, 2)],
        [(1, 0, 0), (1, 1, 0), (1, 1, 1)],
        [(1, 0, 0), (0, 2, 0), (1, 1, 1)],
    ]

    def refutes(three):
        return rank(three) < 3 and all(rank(two) == 2 for two in combinations(three, 2))

    return {", ".join(f"${v}$" for v in three): refutes(three) for three in triples}


def two_are_enough():
    basis = normal(5, 2)
    return how_often(rank(np.c_[basis @ C, basis]) == 2 for C in normal(30, 2, 2))


def find_the_address():
    V, amounts = np.abs(normal(3, 3)), [1, 2, 4]
    names = {"np": np, "V": V, "x": sum(c * tin for c, tin in zip(amounts, V))}
    codes = ["np.linalg.solve(V, x)", "V @ x", "V.T @ x", "np.linalg.solve(V.T, x)"]
    return {code: np.allclose(eval(code, names), amounts) for code in codes}


def same_column_space():
    pairs = [(A, np.array([A[0], A[1] - A[0]])) for A in (np.eye(2), np.ones((2, 2)))]
    assert all(rank(A) == rank(B) for A, B in pairs)
    return how_often(rank(np.c_[A, B]) == rank(A) for A, B in pairs)


def spare_feature():
    sound = normal(200, 6)
    spare = np.c_[sound[:, :5], sound[:, 0] + sound[:, 1]]
    twins = sound[:, [0, 0, 2, 3, 4, 5]]
    tests = {
        "first five": lambda X: rank(X) == rank(X[:, :5]),
        "number of columns": lambda X: rank(X) < 6,
        "number of rows": lambda X: rank(X) < 200,
        "direction": lambda X: any(rank(X[:, [j, 5]]) == 1 for j in range(5)),
    }
    return {
        name: test(spare) and not test(sound) and not test(twins)
        for name, test in tests.items()
    }


def all_the_inputs():
    A = Matrix([[2, 2], [4, 4]]) / 3
    assert (A @ Matrix([1, -1])).is_zero_matrix and A.rank() == 1
    lines = [((3, 0), (2, 1)), ((2, 4), (3, 3)), ((3, 0), (1, -1)), ((2, 4), (1, -1))]
    return {
        f"${p}$ and ${q}$": tuple(A @ Matrix(p)) == tuple(A @ Matrix(q)) == (2, 4)
        for p, q in lines
    }


def count_the_lost():
    A = normal(5, 3) @ normal(3, 9)
    assert rank(A) == 3
    return str(null_space(A).shape[1])


def wide_and_full():
    systems = np.random.default_rng(0).integers(-2, 3, (10, 3, 6))
    return how_often(
        linsolve(Matrix(system)).free_symbols
        for system in systems
        if rank(system[:, :5]) == 3
    )
