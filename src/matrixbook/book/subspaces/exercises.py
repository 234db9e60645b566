"""Checks for the chapter on subspaces."""

from typing import Any

import numpy as np
from numpy.linalg import lstsq, matrix_rank, norm, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.datasets import load_digits, load_penguins
from matrixbook.exercises.exercise import Exercise, Function, Inputs, floats

# Its rank is 2, but rounding leaves its determinant a speck away from zero.
TENTHS = np.arange(1, 10).reshape(3, 3) / 10


def _rank(*blocks: Array) -> int:
    return int(matrix_rank(np.column_stack(blocks)))


def _of_rank(rng: Generator, n: int, rank: int, p: int) -> Array:
    left, right = rng.integers(-3, 4, (n, rank)), rng.integers(-3, 4, (rank, p))
    return (left @ right).astype(float)


def _matrices(rng: Generator) -> Inputs:
    yield floats([[1, 2, 3], [2, 4, 6]])
    yield floats([[1, 0], [0, 1], [1, 1]])
    yield floats([[1, 2, 0, 1], [2, 4, 1, 5], [1, 2, 1, 4]])
    yield floats([[1, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]])
    yield floats([[0, 1, -1, 0], [0, 2, -2, 1]])
    yield (np.zeros((2, 3)),)
    yield (TENTHS,)
    yield (0.01 * np.eye(12),)
    yield (_of_rank(rng, 6, 3, 5),)


def _systems(rng: Generator) -> Inputs:
    yield floats([[1, 2], [3, 4]], [1, 1])
    yield floats([[1, 2], [2, 4]], [1, 2])
    yield floats([[1, 2], [2, 4]], [1, 0])
    yield floats([[1, 0], [0, 1], [1, 1]], [1, 2, 3])
    yield floats([[1, 0], [0, 1], [1, 1]], [1, 2, 4])
    yield floats([[1, 0, 1], [0, 1, 1]], [1, 2])
    yield floats([[1, 2, 3], [2, 4, 6]], [1, 0])
    yield floats([[1, 2], [2, 4], [3, 6]], [-1, -2, -3])
    yield floats([[1, 2], [3, 4]], [0, 0])
    yield floats([[0, 0], [0, 0]], [0, 0])
    yield floats([[0, 0], [0, 0]], [0, 1])
    yield TENTHS, np.ones(3)
    yield 0.01 * np.eye(12), rng.normal(size=12)


def _count_solutions(A: Array, b: Array) -> str:
    if not np.allclose(A @ lstsq(A, b)[0], b):
        return "none"
    return "one" if _rank(A) == A.shape[1] else "many"


def _count_by_rows(A: Array, b: Array) -> str:
    if _count_solutions(A, b) == "none":
        return "none"
    return "one" if _rank(A) == len(A) else "many"


def _count_by_full_rank(A: Array, b: Array) -> str:
    if _count_solutions(A, b) == "none":
        return "none"
    return "one" if _rank(A) == min(A.shape) else "many"


def _count_wide_as_many(A: Array, b: Array) -> str:
    return "many" if A.shape[1] > len(A) else _count_solutions(A, b)


def _count_by_rank_first(A: Array, b: Array) -> str:
    return "one" if _rank(A) == A.shape[1] else _count_solutions(A, b)


def _two_bases(rng: Generator) -> Inputs:
    yield floats([[2, -1], [1, 1]], [[1, 0], [0, 1]], [2, 1])
    yield floats([[2, -1], [1, 1]], [[1, 1], [0, 1]], [1, -2])
    for n in (1, 3, 7):
        yield rng.normal(size=(n, n)), rng.normal(size=(n, n)), rng.normal(size=n)


def _useful_columns(A: Array) -> list[int]:
    ranks = [0] + [_rank(A[:, : j + 1]) for j in range(A.shape[1])]
    return [j for j in range(A.shape[1]) if ranks[j + 1] > ranks[j]]


def _columns_that_are_no_multiples(A: Array) -> list[int]:
    def is_new(j: int) -> bool:
        pairs = (_rank(A[:, i], A[:, j]) > _rank(A[:, i]) for i in range(j))
        return bool(A[:, j].any()) and all(pairs)

    return [j for j in range(A.shape[1]) if is_new(j)]


def _dependent_columns(rng: Generator) -> Inputs:
    yield floats([[1, 2], [3, 6]])
    yield floats([[1, 0, 1], [0, 1, 1]])
    yield floats([[1, 3, 0], [2, 6, 1], [1, 3, 5]])
    yield floats([[1, 0, 0], [0, 1, 2]])
    yield floats([[0, 1], [0, 2]])
    yield floats([[1, 0, 2], [3, 0, 1], [0, 0, 1]])
    yield floats([[0], [0]])
    yield (TENTHS,)
    yield (_of_rank(rng, 6, 3, 4),)
    yield (1e-6 * _of_rank(rng, 5, 2, 5),)


def _null_vector(A: Array) -> Array:
    z = np.linalg.svd(A)[2][-1]
    return z / z[np.abs(z).argmax()]


def _blame_column(A: Array, j: int) -> Array:
    """Write column j as a combination of the others, whether or not it is one."""
    j %= A.shape[1]
    return np.insert(lstsq(np.delete(A, j, axis=1), A[:, j])[0], j, -1)


def _verify_null(z: Array, A: Array) -> str | None:
    if not z.any():
        return "It is the zero vector."
    # Only the direction counts, and the square of a tiny entry would round to zero.
    z = z / np.abs(z).max()
    return None if norm(A @ z) <= 1e-8 * norm(A) else "A @ z is not zero."


def _pairs_of_spans(rng: Generator) -> Inputs:
    floor = [[1, 0], [0, 1], [0, 0]]
    yield floats(floor, [[1, 0], [1, 0], [0, 1]])
    yield floats(floor, [[1], [1], [1]])
    yield floats(floor, [[1, 1], [1, -1], [0, 0]])
    yield floats([[1, 2], [1, 2], [1, 2]], floor)
    yield floats(floor, [[0], [0], [0]])
    yield floats([[1, 0], [0, 1], [0, 0], [0, 0]], [[0, 0], [0, 0], [1, 0], [0, 1]])
    common = _of_rank(rng, 8, 2, 3)
    yield tuple(np.column_stack([_of_rank(rng, 8, k, 2), k * common]) for k in (1, 2))


def _unseen_system(rng: Generator) -> tuple[Any, ...]:
    both = repeated_columns(rng, 3, int(rng.integers(3, 5)))
    return both[:, :-1].copy(), both[:, -1].copy()


def repeated_columns(rng: Generator, rows: int, columns: int) -> Array:
    """Multiples of a triangle's columns, so that the rank is beyond doubt."""
    basis = np.tril(rng.integers(-1, 2, (rows, rows)), -1) + 3.0 * np.eye(rows)
    return basis[:, rng.integers(rows, size=columns)] * rng.choice([-1, 1, 2], columns)


def _unseen_spans(rng: Generator) -> tuple[Any, ...]:
    both = repeated_columns(rng, 5, 8)
    return both[:, :4].copy(), both[:, 4:].copy()


def _tables(rng: Generator) -> Inputs:
    yield floats([[2, 1, 3], [1, 0, 1], [2, 3, 5], [1, 2, 3]])
    yield floats([[1, 0, 4], [0, 1, 7], [1, 0, 5], [0, 1, 2]])
    yield floats([[5, 1, 0], [5, 2, 0], [5, 4, 0]])
    yield floats([[0, 32, 1], [10, 50, 3], [20, 68, 2], [30, 86, 7]])
    yield floats([[1, 0], [0, 2], [3, 3]])
    yield floats([[1, 4, 2], [3, 1, 7]])
    yield (_of_rank(rng, 9, 3, 6) + 1,)


def _spare_columns(A: Array) -> list[int]:
    return sorted(set(range(A.shape[1])) - set(_useful_columns(A)))


def _with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def _redundant_features(X: Array) -> list[int]:
    return [j - 1 for j in _spare_columns(_with_ones(X))]


def _prune_tables(redundant_features: Function) -> str:
    """Prune the penguins' features and the digits' pixels, and test the reader."""
    birds, digits = load_penguins(), load_digits()
    features = dict(zip(birds.feature_names[:3], birds.X.T))
    for labels in (birds.species, birds.sex):
        features |= {f"is {name}": labels == name for name in np.unique(labels)}
    names, table = list(features), np.column_stack(list(features.values()))
    spare = ", ".join(names[int(j)] for j in redundant_features(table))
    X, y = digits.X, digits.y
    dropped = [int(j) for j in redundant_features(X[:1000].copy())]
    lines = [
        f"Penguins: of {len(names)} features, these are redundant: {spare}.",
        f"Digits: of 64 pixels, these are redundant: {dropped}.",
    ]
    for pixels in (X, np.delete(X, dropped, axis=1)):
        averages = [pixels[:1000][y[:1000] == k].mean(axis=0) for k in range(10)]
        read = norm(pixels[1000:, None] - np.array(averages), axis=2).argmin(axis=1)
        lines.append(
            f"With {pixels.shape[1]} pixels, the nearest average reads "
            f"{np.sum(read == y[1000:])} of {len(read)} rightly."
        )
    return "\n".join(lines)


EXERCISES = {
    "nullity": Exercise(
        section="The rank–nullity theorem",
        inputs=_matrices,
        unseen=lambda rng: (repeated_columns(rng, *rng.integers(2, 7, 2).tolist()),),
        answer=lambda A: A.shape[1] - _rank(A),
        mistakes={
            "You counted rows. The null space holds inputs, which have one entry for "
            "each column.": lambda A: len(A) - _rank(A),
            "That is the rank: what survives, not what is lost.": lambda A: _rank(A),
            "You subtracted from the shorter side. Subtract from the number of "
            "columns.": lambda A: min(A.shape) - _rank(A),
        },
    ),
    "linear_systems.count_solutions": Exercise(
        section="The column space and the rank",
        inputs=_systems,
        unseen=_unseen_system,
        answer=_count_solutions,
        mistakes={
            "You compared the rank with the number of rows. Uniqueness is about the "
            "columns.": _count_by_rows,
            "A wide matrix of full rank still has a null space. Compare the rank with "
            "the number of columns.": _count_by_full_rank,
            "Independent columns allow at most one solution, but b may be out of "
            "their reach. Ask that first.": _count_by_rank_first,
            "With more unknowns than equations, b may still be out of reach.": (
                _count_wide_as_many
            ),
            "You never asked whether b is in the column space.": (
                lambda A, b: "one" if _rank(A) == A.shape[1] else "many"
            ),
        },
    ),
    "translate": Exercise(
        section="Coordinates",
        inputs=_two_bases,
        answer=lambda V, W, c: solve(W, V @ c),
        bug=lambda V, W, c: W @ solve(V, c),
        mistakes={
            "That translates from the basis W to the basis V.": (
                lambda V, W, c: solve(V, W @ c)
            ),
            "That is the point itself. Go on to find its coordinates in the basis W.": (
                lambda V, W, c: V @ c
            ),
            "The steps are in the wrong order. Build the point from V first.": (
                lambda V, W, c: V @ solve(W, c)
            ),
            "Multiplying by W builds a point from coordinates. To find coordinates, "
            "solve.": lambda V, W, c: W @ V @ c,
        },
    ),
    "useful_columns": Exercise(
        section="The column space and the rank",
        inputs=_matrices,
        unseen=lambda rng: (repeated_columns(rng, 4, 6),),
        answer=_useful_columns,
        mistakes={
            "The rank says how many columns to keep, but they need not be the first "
            "ones.": lambda A: list(range(_rank(A))),
            "You compared columns two at a time. A column can be a combination of "
            "several.": _columns_that_are_no_multiples,
            "You always keep the first column, but a column of zeros is never "
            "useful.": lambda A: sorted({0, *_useful_columns(A)}),
            "Count the columns from 0, as Python does.": (
                lambda A: [j + 1 for j in _useful_columns(A)]
            ),
        },
    ),
    "linear_systems.null_vector": Exercise(
        section="The null space",
        inputs=_dependent_columns,
        answer=_null_vector,
        verify=_verify_null,
        mistakes={
            "Every matrix sends zero to zero, so it says nothing about the columns.": (
                lambda A: np.zeros(A.shape[1])
            ),
            "You took the first column to be a combination of the others. It may play "
            "no part in the dependence.": lambda A: _blame_column(A, 0),
            "You took the last column to be a combination of the others. It may play "
            "no part in the dependence.": lambda A: _blame_column(A, -1),
        },
    ),
    "shared_dimension": Exercise(
        section="The rank–nullity theorem",
        inputs=_pairs_of_spans,
        unseen=_unseen_spans,
        answer=lambda A, B: _rank(A) + _rank(B) - _rank(A, B),
        mistakes={
            "You counted columns, but those of A or of B may be dependent already. "
            "Count ranks.": lambda A, B: A.shape[1] + B.shape[1] - _rank(A, B),
            "That is the dimension of what the two span together.": (
                lambda A, B: _rank(A, B)
            ),
            "The smaller space need not lie inside the larger.": (
                lambda A, B: min(_rank(A), _rank(B))
            ),
            "The two together need not span the whole space.": (
                lambda A, B: max(_rank(A) + _rank(B) - len(A), 0)
            ),
        },
    ),
    "redundant_features": Exercise(
        section="The column space and the rank",
        inputs=_tables,
        unseen=lambda rng: (repeated_columns(rng, 5, 7) + 1,),
        answer=_redundant_features,
        mistakes={
            "You left out the column of ones. A feature that never changes is "
            "redundant, for one.": lambda X: _spare_columns(X),
            "You counted the column of ones. Give positions in X, from 0.": (
                lambda X: _spare_columns(_with_ones(X))
            ),
            "Those are the features to keep. Return the others.": (
                lambda X: [j - 1 for j in _useful_columns(_with_ones(X))[1:]]
            ),
        },
        result=_prune_tables,
    ),
}
