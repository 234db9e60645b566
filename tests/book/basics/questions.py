from itertools import combinations, permutations

import numpy as np
from numpy.linalg import norm
from sympy import Matrix, expand, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def cosine(a, b):
    return np.dot(a, b) / norm(a) / norm(b)


def long_side():
    return rf"\sqrt{{{np.hypot(1, 2) ** 2:g}}}"


def square_a_bracket():
    a, b = symbols("a b")
    return str(expand((a - b) ** 2).subs(a * b, 3).subs(a**2, 10 - b**2))


def python_range():
    return ", ".join(map(str, range(1, 3)))


def second_patient():
    patients = np.random.default_rng(0).normal(size=(200, 5)).tolist()
    _, second, *_ = patients
    return {
        code: np.array_equal(eval(code, {"X": np.array(patients)}), second)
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


def mend_the_holes():
    e = np.array([-3, 4])
    assert norm(e) == 5 and norm(e, np.inf) == 4
    codes = ["norm(e, np.inf)", "norm(e, 1)", "norm(e)", "np.abs(np.sum(e))"]
    return {code: eval(code, globals(), {"e": e}) == sum(map(abs, e)) for code in codes}


def positive_entries():
    pairs = np.random.default_rng(0).lognormal(sigma=3, size=(200, 2, 64))
    return how_often(a @ b == 0 for a, b in pairs)


def cancel_a_dot():
    a, b, others = (2, 1), (1, 3), [(3, -1), (3, 1), (3, 4), (-1, 2)]
    assert list(np.dot(others, a)) == [5, 7, 10, 0]
    return {str(c): np.dot(a, c) == np.dot(a, b) for c in others}


def nearer_unit():
    units = [v / norm(v) for v in np.random.default_rng(0).normal(size=(8, 3))]
    return how_often(
        norm(u - v) < norm(u - w) for u, v, w in permutations(units, 3) if u @ v > u @ w
    )


def matching_articles():
    search, library = np.array([1, 0]), np.array([[2, 0], [10, 90]])
    picks = {
        "cosine": np.argmax([cosine(search, article) for article in library]),
        "dot product": np.argmax(library @ search),
        "ordinary distance": np.argmin(norm(library - search, axis=1)),
        "L1": np.argmin(norm(library - search, 1, axis=1)),
    }
    return {way: i == library[:, 0].argmax() for way, i in picks.items()}
