from itertools import product

import numpy as np
from sympy import Matrix, eye, solve, symbols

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
    u, v = (np.array([np.cos(t), np.sin(t)]) for t in (0.3, 1.5))
    return {
        "cosine": np.isclose(u @ v, np.cos(1.2)),
        "radians": np.isclose(u @ v, 1.2),
        "The sine": np.isclose(u @ v, np.sin(1.2)),
        "lengths": np.isclose(u @ v, 1),
    }


def one_more_of_it():
    A, x = whole_numbers(3, 3), np.array([4, -1, 2])
    change = A @ (x + [0, 1, 0]) - A @ x
    return {
        "second column": np.array_equal(change, A[:, 1]),
        "second row": np.array_equal(change, A[1]),
        "the rest stay": np.array_equal(change, [0, A[1, 1], 0]),
        "grows by 1": np.all(change == 1),
    }


def tilt_the_square():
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
    A, step = Matrix([[2, 1], [0, 1]]), Matrix([1, 0])
    assert tuple(A @ Matrix([1, 1])) == (3, 1) and tuple(A.T @ step) == (2, 1)
    entries = symbols("a:d")
    points = [Matrix(point) for point in [(1, 0), (0, 1), (1, 1)]]
    misses = [e for x in points for e in Matrix(2, 2, entries) @ x - (x + step)]
    return {"moves $(0, 0)$": solve(misses, entries) == []}


def flatten_and_turn():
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
    X, Y = np.split(whole_numbers(70, 3), [50])
    assert X.T.shape[1] != len(Y)
    table = [[np.dot(x, y) for x in X] for y in Y]
    return gives(table, ["X @ Y.T", "Y @ X.T", "Y @ X.reshape(3, 50)"], X=X, Y=Y)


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
