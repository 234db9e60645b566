from itertools import combinations

import numpy as np
from sympy import Matrix, eye, linsolve, ones, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def count(augmented):
    """Return the number of solutions of a system: 0, 1 or infinity."""
    found = linsolve(Matrix(augmented))
    return np.inf if found.free_symbols else len(found)


def weights_of_columns():
    return str(tuple(Matrix([[1, 3], [2, 0]]).T @ Matrix([2, 1])))


def take_away_a_multiple():
    return str(tuple(Matrix([6, 1]) - 3 * Matrix([2, -1])))


def column_of_a_product():
    A, B = np.random.default_rng(0).normal(size=(2, 3, 3))
    ways = {
        "column of $B$": A @ B[:, 0],
        "column of $A$": B @ A[:, 0],
        "row of $A$": A[0] @ B,
        "row of $B$": B[0] @ A,
    }
    return {name: np.allclose(way, (A @ B)[:, 0]) for name, way in ways.items()}


def where_is_b():
    A, b = Matrix([[1, 2], [2, 1]]), Matrix([1, 5])
    assert tuple(A.solve(b)) == (3, -1)
    return {
        "3a_1": b == 3 * A.col(0) - A.col(1),
        "(3, -1)": tuple(b) == (3, -1),
        "cross": b.is_zero_matrix,
        "a_1 + a_2": b == A.col(0) + A.col(1),
    }


def add_two_equations():
    first, second = np.array([[1, 1, 4], [1, -1, 2]])
    p, q, r = first + second
    keeps_crossing = 3 * p + q == r
    assert count([first, second]) == 1 and all([first, second] @ np.r_[3, 1, -1] == 0)
    return {
        "upright": keeps_crossing and q == 0,
        "level": keeps_crossing and p == 0,
        "slides": not keeps_crossing,
        "stays put": 2 * p == r,
    }


def both_rows_at_once():
    one, two = np.array([[1, 1, 3], [1, -1, 1]])
    assert count([one - two, two - one]) == np.inf
    wanted = linsolve(Matrix([one, two]))
    assert set(wanted) == {(2, 1)}
    return {
        "at the start": linsolve(Matrix([one - two, two - (one - two)])) == wanted,
        "higher row": linsolve(Matrix([one - two, two])) != wanted,
        "right-hand side": linsolve(Matrix([one - two * [1, 1, 0], two])) == wanted,
        "negative": linsolve(Matrix([one - two, -(two - one)])) == wanted,
    }


def zero_in_the_way():
    one, two, three = np.array([[1, 2, 1], [0, 0, 3], [0, 4, 6]])
    moves = {
        "Swap row": [one, three, two],
        "twice row 2": [one, two, three - 2 * two],
        "twice row 1": [one, two, three - 2 * one],
        "Swap column": [row[[0, 2, 1]] for row in (one, two, three)],
    }
    return {name: Matrix(rows).is_upper for name, rows in moves.items()}


def row_of_zeros():
    (found,) = linsolve(Matrix([[2, 1, 4], [0, 3, 0], [0, 0, 0]]))
    return f"One solution, which is ${found}$"


def more_unknowns():
    free = eye(3, 5).row_join(ones(3, 1))
    clash = ones(3, 5).row_join(Matrix([1, 2, 1]))
    return how_often(count(system) == np.inf for system in (free, clash))


def sum_of_solutions():
    solutions = [np.array([t, 1 - t]) for t in range(-4, 5)]  # Of x1 + x2 = 1.
    return how_often(sum(u + v) == 1 for u, v in combinations(solutions, 2))


def double_the_target():
    A, x, t = Matrix([[1, -3], [2, -6]]), symbols("x y"), symbols("t")
    b = A @ Matrix([3 * t, 1 + t])
    assert not b.free_symbols
    ((across, _),) = linsolve((A, 2 * b), x)
    return {
        "parallel": across.diff(x[1]) == 3 and across.subs(x[1], 2) == 0,
        "same line": across.subs(x[1], 1) == 0,
    }


def unmix_the_columns():
    W, X = np.random.default_rng(0).normal(size=(2, 50, 50))
    names = {"np": np, "W": W, "P": W @ X}
    codes = ["np.linalg.solve(W, P)", "np.linalg.solve(P, W)", "P / W", "P @ (1 / W)"]
    return {code: np.allclose(eval(code, names), X) for code in codes}


def can_it_be_restored():
    blurs = [Matrix(2, 2, A) for A in [(0, 1, 1, 0), (1, 1, 1, 1), (1, 2, 2, 4)]]

    def system(A):
        return A.row_join(A @ Matrix([2, 0]))

    alarms = {
        "no pivot": lambda A: len(A.rref()[1]) < 2,
        "impossible": lambda A: 2 in system(A).rref()[1],
        "diagonal": lambda A: 0 in A.diagonal(),
        "equal": lambda A: A.row(0) == A.row(1),
    }
    return {
        name: all(alarm(A) == (count(system(A)) > 1) for A in blurs)
        for name, alarm in alarms.items()
    }
