from itertools import product

import numpy as np
from scipy.spatial.distance import cdist

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def neighbours(X):
    return cdist(X, X).argsort(axis=1)[:, 1].tolist()


def shape_of_a_column():
    return str(np.zeros((5, 3))[:, 0].shape)


def distance_of_two():
    a, b = np.abs(normal(2, 3))
    norm, (distance,) = np.linalg.norm, cdist([a], [b])[0]
    return {
        r"\lVert a - b": np.isclose(norm(a - b), distance),
        r"- \lVert b": np.isclose(norm(a) - norm(b), distance),
        r"\sum": np.isclose(np.sum((a - b) ** 2), distance),
        r"\sqrt": np.isclose(np.sqrt(a @ b), distance),
    }


def sum_along_rows():
    return str(tuple(np.array([[1, 2], [3, 4]]).sum(axis=1).tolist()))


def one_for_each_row():
    def runs(n, p):
        try:
            np.ones((n, p)) + np.ones(n)
        except ValueError:
            return False
        return True

    sizes = list(product(range(2, 5), repeat=2))
    assert all(runs(n, p) == (n == p) for n, p in sizes)
    return how_often(runs(n, p) for n, p in sizes)


def square_shares():
    T = np.exp(normal(3, 3))
    by_rows, by_columns = np.diag(1 / sum(T.T)), np.diag(1 / sum(T))
    result = T / T.sum(axis=1)
    return {
        "total of a row": np.allclose(result, T @ by_rows),
        "its own total": np.allclose(result, T @ by_columns),
        "total of a column": np.allclose(result, by_columns @ T),
    }


def metres_to_millimetres():
    people, names = np.array([[1.7, 70], [1.71, 80], [1.9, 71]]), ["you", "Ann", "Bob"]
    first, second = (names[neighbours(people * [unit, 1])[0]] for unit in (1, 1000))
    return f"{first}, and then {second}"


def double_and_shift():
    values = np.array([1, 4, 7])
    assert values.std(ddof=1) == 3 and (2 * values + 10).var(ddof=1) == 36
    return f"{(2 * values + 10).std(ddof=1):g}"


def centred_neighbour():
    tables = normal(20, 8, 2) * [1, 100] + [5, 4000]
    assert any(neighbours(X) != neighbours(X / X.std(axis=0)) for X in tables)
    return how_often(neighbours(X) != neighbours(X - X.mean(axis=0)) for X in tables)


def fair_features():
    pounds = np.exp(normal(40, 3))
    pence = pounds * [100, 1, 1]
    ways = {
        "by its standard deviation": lambda X: X / X.std(axis=0, ddof=1),
        "variance": lambda X: X / X.var(axis=0, ddof=1),
        "Each row": lambda X: X / np.linalg.norm(X, axis=1, keepdims=True),
        "whole table": lambda X: X / X.std(ddof=1),
    }
    return {
        name: neighbours(way(pounds)) == neighbours(way(pence))
        for name, way in ways.items()
    }


def keep_some_rows():
    X = normal(100, 4)
    assert len(X[0] < 0) != len(X)
    cold = [day for day in X if day[0] < 0]
    codes = ["`X[X[:, 0] < 0]`", "`X[X < 0]`", "`X[:, X[0] < 0]`"]
    return {c: np.array_equal(eval(c.strip("`"), {"X": X}), cold) for c in codes}


def distances_in_memory():
    n, p, X = 5000, 3000, normal(5, 3)
    assert 8 * n * n == 200e6 and 8 * n * n * p == 600_000e6

    def expanded(G):
        return np.diag(G)[:, None] + np.diag(G) - 2 * G

    lengths, wanted = np.linalg.norm(X, axis=1), cdist(X, X, "sqeuclidean")
    ways = {  # The table from a small X, and the entries needed for the large one.
        "X @ X.T": (expanded(X @ X.T), n * n),
        "None": (((X[:, None, :] - X[None, :, :]) ** 2).sum(axis=2), n * n * p),
        "X.T @ X": (expanded(X.T @ X), p * p),
        "differences": ((lengths[:, None] - lengths) ** 2, n * n),
    }
    return {
        name: D.shape == wanted.shape and np.allclose(D, wanted) and 8 * size < 16e9
        for name, (D, size) in ways.items()
    }


def column_of_guesses():
    y, guesses = normal(2, 100)
    loss = ((y - guesses[:, None]) ** 2).mean()
    pairs = [(true - guess) ** 2 for true, guess in product(y, guesses)]
    return {
        "Each prediction": np.isclose(loss, np.mean(pairs)),
        "separate losses": loss.size == 100,
        "first prediction": np.isclose(loss, np.mean((y - guesses[0]) ** 2)),
    }


def spoil_one_matrix():
    first_zeroed = np.array([0, 1, 1, 1])[:, None, None]
    return how_often(
        np.allclose((S @ T)[1], (S @ (T * first_zeroed))[1])
        for S, T in normal(20, 2, 4, 3, 3)
    )
