from itertools import product

import numpy as np
from sympy import Matrix, eye, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def whole_numbers(*shape):
    return np.random.default_rng(0).integers(-9, 10, shape)


def gives(wanted, codes, **names):
    return {
        code: np.array_equal(eval(code.strip("`"), names), wanted) for code in codes
    }


def combine_two():
    return str(tuple(2 * Matrix([1, 0]) + 3 * Matrix([1, 1])))


def dot_two():
    return f"number {np.dot([2, 3], [4, -1])}"


def dot_of_units():
    a, b = np.array([2, 0]), np.array([2, np.sqrt(21)])
    assert a @ b == 4 and np.isclose(np.linalg.norm(b), 5)
    return f"${(a / np.linalg.norm(a)) @ (b / np.linalg.norm(b)):g}$"


def one_more_of_it():
    A, x = Matrix([[4, 2], [3, 5]]), Matrix(symbols("a b"))
    return str(tuple(A @ (x + Matrix([0, 1])) - A @ x))


def map_the_square():
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    moves = (corners @ np.array([[1, 0], [2, 1]]).T - corners).tolist()
    stays, up, right = [0, 0], [0, 2], [2, 0]
    return {
        "slides up": moves == [stays, up, up, stays],
        "slides to the right": moves == [stays, stays, right, right],
        "height of 3": moves == [stays, stays, up, up],
        "doubles": moves == [stays, [1, 0], [1, 0], stays],
    }


def matrix_of_a_slide():
    x, y = symbols("x y")
    theirs, end = Matrix([[0, 2], [0, 0]]), Matrix([x + 2 * y, y])
    true = end.jacobian([x, y])
    return {
        "how far": theirs == true - eye(2),
        "as the rows": theirs == true.T,
        "before": theirs == true[:, ::-1],
        "not a linear": true @ Matrix([x, y]) != end,
    }


def follow_the_arrow():
    R, P, x = Matrix([[0, -1], [1, 0]]), Matrix([[1, 0], [0, 0]]), Matrix([1, 1])
    names = {(0, 1): "Straight up", (-1, 0): "to the left", (0, -1): "Straight down"}
    assert tuple(P @ R @ x) == (-1, 0) and tuple(R @ x) == (-1, 1)
    return names[tuple(R @ P @ x)]


def twin_columns():
    pairs = [(A, B[:, [0, 0, 2]]) for A, B in whole_numbers(50, 2, 3, 3)]
    assert not all(np.array_equal(*(B @ A).T[:2]) for A, B in pairs)
    return how_often(np.array_equal(*(A @ B).T[:2]) for A, B in pairs)


def one_layer_identity():
    u, v = Matrix(symbols("a b")), Matrix(symbols("c d"))
    assert (u @ v.T).det() == 0 != eye(2).det()
    vectors = list(product([-1, 0, 0.5, 1, 2], repeat=2))
    return how_often(
        np.array_equal(np.outer(u, v), np.eye(2)) for u, v in product(vectors, vectors)
    )


def square_of_a_sum():
    A, B = whole_numbers(2, 3, 3)
    missing = (A + B) @ (A + B) - (A @ A + 2 * A @ B + B @ B)
    terms = {
        "$BA - AB$": B @ A - A @ B,
        "$AB - BA$": A @ B - B @ A,
        "$2BA$": 2 * B @ A,
        "Nothing": 0 * A,
    }
    return {name: np.array_equal(term, missing) for name, term in terms.items()}


def table_of_dots():
    X, Y = whole_numbers(2, 50, 3)
    table = [[np.dot(X[:, j], Y[:, i]) for j in range(3)] for i in range(3)]
    return gives(table, ["X @ Y.T", "Y @ X.T", "X.T @ Y", "Y.T @ X"], X=X, Y=Y)


def best_of_each():
    scores = np.random.default_rng(0).normal(size=(100, 10))
    found = scores.argmax(axis=0).tolist()
    return {
        "best picture": found == [np.argmax(digit) for digit in scores.T],
        "score of each picture": found == [max(picture) for picture in scores],
        "score of each digit": found == [max(digit) for digit in scores.T],
        "picture 0": found == np.argmax(scores[0]).item(),
    }


def convert_columns():
    X, rates = whole_numbers(3, 3), [2, 3, 5]
    wanted = [[price * rate for price, rate in zip(row, rates)] for row in X]
    assert np.array_equal((np.diag(rates) @ X.T).T, wanted)
    codes = ["`X @ D`", "`D @ X`", "`D * X`", "`D @ X.T`"]
    return gives(wanted, codes, X=X, D=np.diag(rates))
