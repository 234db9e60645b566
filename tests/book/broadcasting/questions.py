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
    return f"{cdist([[2, 1]], [[2, -1]]).item():g}"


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
    T = np.array([[1, 3], [6, 2]])
    return f"3/{3 / (T / T.sum(axis=1))[0, 1]:g}"


def metres_to_millimetres():
    people, names = np.array([[1.7, 70], [1.71, 80], [1.9, 71]]), ["you", "Ann", "Bob"]
    first, second, heights_only = (
        names[neighbours(people * units)[0]] for units in (1, 1000, [1000, 1])
    )
    assert heights_only == "Ann"
    return f"{first} both" if first == second else f"{first}, and then {second}"


def double_and_shift():
    values = np.array([1, 4, 7])
    assert values.std(ddof=1) == 3 and (2 * values + 10).var(ddof=1) == 36
    return f"{(2 * values + 10).std(ddof=1):g}"


def centred_neighbour():
    tables = normal(20, 8, 2) * [1, 100] + [5, 4000]
    assert any(neighbours(X) != neighbours(X / X.std(axis=0)) for X in tables)
    return how_often(neighbours(X) != neighbours(X - X.mean(axis=0)) for X in tables)


def fair_features():
    true = normal(40, 5)
    read = true + np.array([1, 3, 2, 7, 4])
    ways = {
        "column its mean": lambda X: X - X.mean(axis=0),
        "column by": lambda X: X / X.std(axis=0, ddof=1),
        "row its mean": lambda X: X - X.mean(axis=1, keepdims=True),
        "row by": lambda X: X / X.std(axis=1, ddof=1, keepdims=True),
    }
    return {name: np.allclose(way(true), way(read)) for name, way in ways.items()}


def keep_some_rows():
    X = normal(100, 4)
    frosty = [day for day in X if max(day) < 0]
    codes = [f"X[cold.{word}(axis=1)]" for word in ("all", "any")]
    codes += [f"X[:, cold.{word}(axis=0)]" for word in ("all", "any")]
    return {c: np.array_equal(eval(c, {"X": X, "cold": X < 0}), frosty) for c in codes}


def distances_in_memory():
    n, p, X = 5000, 3000, normal(5, 3)
    assert [8 * n * k / 1e6 for k in (n, n * p, p * p)] == [200, 600_000, 360_000]

    def expanded(G):
        return np.diag(G)[:, None] + np.diag(G) - 2 * G

    wanted = cdist(X, X, "sqeuclidean")
    ways = {  # The table from a small X, and the entries needed for the large one.
        "X @ X.T": (expanded(X @ X.T), n * n),
        "X.T @ X": (expanded(X.T @ X), p * p),
        "[None": (((X[:, None] - X[None]) ** 2).sum(axis=2), n * n * p),
        ":, None]": (((X[:, :, None] - X[:, None]) ** 2).sum(axis=0), n * p * p),
    }
    return {
        name: D.shape == wanted.shape and np.allclose(D, wanted) and 8 * size < 16e9
        for name, (D, size) in ways.items()
    }


def column_of_guesses():
    y, p = np.array([0, 4]), np.array([[0], [4]])
    assert ((y - p) ** 2).sum() == 32
    return f"{((y - p) ** 2).mean():g}"


def spoil_one_matrix():
    first_zeroed = np.array([0, 1, 1, 1])[:, None, None]
    return how_often(
        np.allclose((S @ T)[1], (S @ (T * first_zeroed))[1])
        for S, T in normal(20, 2, 4, 3, 3)
    )
