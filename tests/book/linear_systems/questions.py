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
    A, B = Matrix([[1, 2], [0, 1]]), Matrix([[3, 0], [1, 1]])
    assert tuple((B @ A).col(0)) == (3, 1) and tuple((A @ B).row(0)) == (5, 2)
    return str(tuple((A @ B).col(0)))


def where_is_b():
    A, x = Matrix([[1, 2], [3, 1]]).T, Matrix([2, -1])
    assert tuple(A.T @ x) == (0, 5) and tuple(A @ ones(2, 1)) == (4, 3)
    return str(tuple(A @ x))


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


def two_subtractions():
    one, two = np.array([[1, 1, 3], [1, -1, 1]])
    assert count([one - two, two - one]) == np.inf
    wanted = linsolve(Matrix([one, two]))
    assert set(wanted) == {(2, 1)}
    theirs = np.array([[0, 2, 2], [0, -2, -2]])
    slips = theirs != [one - two, two - one]
    return {
        "out-of-date": linsolve(Matrix([theirs[0], two - theirs[0]])) == wanted,
        "higher row": linsolve(Matrix([theirs[0], two])) != wanted,
        "right-hand side": slips[:, 2].any(),
        "minus sign": slips[:, :2].any(),
    }


def zero_in_the_way():
    one, two, three = np.array([[1, 2, 1], [0, 2, 3], [0, 4, 0]])
    moves = {
        "Swap row": [one, three, two],
        "twice row 2": [one, two, three - 2 * two],
        "twice row 1": [one, two, three - 2 * one],
        "half": [one, two - three // 2, three],
    }
    return {name: Matrix(rows).is_upper for name, rows in moves.items()}


def row_of_zeros():
    rows = [[2, 1, 4], [0, 0, 3], [0, 0, 0]]
    return {
        "row 2": count(rows) == 0 and count([rows[0], rows[2]]) > 0,
        "row 3": count(rows[:2]) > 0,
    }


def more_unknowns():
    free = eye(3, 5).row_join(ones(3, 1))
    clash = ones(3, 5).row_join(Matrix([1, 2, 1]))
    return how_often(count(system) == np.inf for system in (free, clash))


def sum_of_solutions():
    solutions = [np.array([t, 1 - t]) for t in range(-4, 5)]  # Of x1 + x2 = 1.
    return how_often(sum(u + v) == 1 for u, v in combinations(solutions, 2))


def double_the_target():
    A, t = Matrix([[1, -3], [2, -6]]), symbols("t")
    b = A @ Matrix([3 * t, 1 + t])
    assert not b.free_symbols
    lines = [((0, 2), (3, 3)), ((0, 2), (3, 4)), ((0, 1), (3, 3)), ((0, 1), (3, 2))]
    return {
        f"${p}$ and ${q}$": A @ Matrix(p) == A @ Matrix(q) == 2 * b for p, q in lines
    }


def unmix_the_columns():
    G, X = np.random.default_rng(0).normal(size=(2, 50, 50))
    names = {"solve": np.linalg.solve, "G": G, "F": G @ X}
    codes = ["solve(G, F)", "solve(F, G)", "solve(G.T, F.T).T", "solve(F.T, G.T).T"]
    return {code: np.allclose(eval(code, names), X) for code in codes}


def can_it_be_restored():
    half = Matrix([[1, 1], [1, 1]]) / 2
    cases = [(half, [6, 6]), (half, [6, 4]), (eye(2), [1, 0]), (eye(2), [1, 2])]
    forms = [A.row_join(Matrix(b)).rref() for A, b in cases]
    alarms = {
        "impossible": lambda R, pivots: 2 in pivots,
        "no pivot": lambda R, pivots: pivots[:2] != (0, 1),
        "all zeros": lambda R, pivots: len(pivots) < 2,
        "right-hand": lambda R, pivots: 0 in R.col(2),
    }
    return {
        name: all(alarm(R, pivots) == (count(R) == 0) for R, pivots in forms)
        for name, alarm in alarms.items()
    }
