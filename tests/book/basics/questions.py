from itertools import combinations, permutations, product

import numpy as np
from numpy.linalg import norm
from sympy import Matrix, expand, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def cosine(a, b):
    return np.dot(a, b) / norm(a) / norm(b)


def long_side():
    return f"{np.hypot(6, 8):g} km"


def square_a_bracket():
    a, b = symbols("a b")
    return str(expand((a - b) ** 2)).replace("**", "^").replace("*", "")


def python_range():
    return ", ".join(map(str, range(3)))


def second_measurement():
    patients = np.random.default_rng(0).normal(size=(200, 5)).tolist()
    pressures = [pressure for _, pressure, *_ in patients]
    return {
        code: np.array_equal(eval(code, {"X": np.array(patients)}), pressures)
        for code in ["X[:, 1]", "X[:, 2]", "X[1, :]", "X[2, :]"]
    }


def difference_arrow():
    a, b = Matrix([4, 1]), Matrix([1, 3])
    slips = [tuple(end) for end in (a - b, b + (b - a), b + a)]
    assert slips == [(3, -2), (-2, 5), (5, 4)]
    return str(tuple(b + (a - b)))


def every_combination():
    A = Matrix([[2, 3], [1, 1]])
    assert A.inv() == Matrix([[-1, 3], [1, -2]])
    return {"whole": A.rank() == 2}


def lengths_add():
    vectors = np.array([[3, 0], [4, 0], [0, 4]])
    return how_often(
        np.isclose(norm(a + b), norm(a) + norm(b)) for a, b in combinations(vectors, 2)
    )


def sevenths():
    v = np.array([3, 4])
    assert np.isclose(norm(v / 7), 5 / 7)
    return {
        "too short": np.sum((v / 7) ** 2) < 1,
        "too long": norm(v / 7) > 1,
        "wrong way": not np.isclose(cosine(v, v / 7), 1),
        "Nothing": np.isclose(norm(v / 7), 1),
    }


def worst_hole():
    plates = [np.full(20, 0.5), np.r_[-3, np.full(19, 0.5)], np.full(20, 2)]
    assert norm(plates[0], 1) == 10
    codes = ["norm(e, np.inf)", "norm(e, 1)", "np.abs(np.sum(e))", "np.abs(np.max(e))"]
    return {
        code: all(
            (eval(code, globals(), {"e": e}) > 1) == any(abs(hole) > 1 for hole in e)
            for e in plates
        )
        for code in codes
    }


def positive_entries():
    pairs = np.random.default_rng(0).lognormal(sigma=3, size=(200, 2, 64))
    return how_often(a @ b == 0 for a, b in pairs)


def cancel_a_dot():
    vectors = np.array([[1, 0], [1, 5], [2, -1], [0, 1], [1, 1]])
    ties = [(a, b, c) for a, b, c in product(vectors, repeat=3) if a @ b == a @ c]
    return {
        "orthogonal": all(a @ (b - c) == 0 for a, b, c in ties),
        "same length": all(b @ b == c @ c for _, b, c in ties),
        "equal angles": all(np.isclose(cosine(a, b), cosine(a, c)) for a, b, c in ties),
        "multiple": all(Matrix([a, b - c]).det() == 0 for a, b, c in ties),
    }


def nearer_unit():
    units = [v / norm(v) for v in np.random.default_rng(0).normal(size=(8, 3))]
    return how_often(
        norm(u - v) < norm(u - w) for u, v, w in permutations(units, 3) if u @ v > u @ w
    )


def matching_articles():
    new, library = np.array([2, 1]), np.array([[20, 10], [10, 90], [1, 2]])
    assert library[1] @ new == 110
    assert list(norm(library - new, 1, axis=1)[[0, 2]]) == [27, 2]
    picks = {
        "cosine": np.argmax([cosine(new, article) for article in library]),
        "dot product": np.argmax(library @ new),
        "ordinary distance": np.argmin(norm(library - new, axis=1)),
        "L1": np.argmin(norm(library - new, 1, axis=1)),
    }
    return {way: library[i, 0] == 2 * library[i, 1] for way, i in picks.items()}
