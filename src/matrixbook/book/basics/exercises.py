"""Checks for the chapter on vectors."""

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_digits
from matrixbook.exercises.exercise import Exercise, Function, Inputs, floats, within


def _flat_pictures(rng: Generator) -> Inputs:
    yield np.arange(1.0, 10.0), 3, 3, 1
    yield np.arange(1.0, 7.0), 2, 3, 0
    yield np.arange(1.0, 7.0), 3, 2, 1
    for height, width, j in ((1, 4, 3), (4, 1, 0), (8, 8, 7)):
        yield rng.normal(size=height * width), height, width, j


def _mixtures(rng: Generator) -> Inputs:
    yield np.array([2.0, 3.0]), list(floats([3, 1], [1, 2]))
    yield np.array([3.0, -2.0]), list(floats([1, 0, 2], [4, -1, 3]))
    yield np.array([0.5, 0.0, -1.0]), list(floats([1, 3], [7, 7], [2, 0]))
    yield np.array([-4.0]), list(floats([1, 2, 3]))
    yield rng.normal(size=6), list(rng.normal(size=(6, 64)))


def _vector_pairs(rng: Generator) -> Inputs:
    yield floats([2, 0], [3, 3])
    yield floats([1, 2], [-4, 2])
    yield floats([1, 0], [-1, 1])
    yield floats([1, 1, 1], [1, 1, 1])
    yield floats([1, 1, 1], [-2, -2, -2])
    # Whole numbers give a cosine of exactly 1 if the root is taken last. These do not.
    yield floats([0.4, 0.7], [4, 7])
    yield floats([0.4, 0.7], [-4, -7])
    yield floats([3e-9, 4e-9], [5e-9, 0])
    yield floats([3e9, 4e9], [-5e9, 0])
    for n in (3, 64):
        yield rng.normal(size=n), rng.normal(size=n)


def _cosine(a: Array, b: Array) -> float:
    return float(a @ b / (norm(a) * norm(b)))


def _unclipped(a: Array, b: Array) -> float:
    """The angle in radians, or NaN wherever some way of rounding could give NaN."""
    cosine = _cosine(a, b)
    return np.arccos(cosine) if abs(cosine) < 1 - 1e-12 else np.nan


def _same_angle(actual: float, expected: float) -> bool:
    """A mistake's NaN matches anything, so it is known with or without clipping."""
    # Near 0 and 180 degrees, arccos keeps only half the digits of its argument.
    return bool(np.isnan(expected)) or within(rtol=1e-6, atol=1e-4)(actual, expected)


def _pictures(rng: Generator) -> Inputs:
    yield tuple(np.array([[[10, 50]], [[11, 50]]], dtype=np.uint8))
    yield tuple(np.array([[[0, 90], [40, 7]], [[30, 90], [0, 7]]], dtype=np.uint8))
    yield tuple(np.array([[[0, 255]], [[255, 0]]], dtype=np.uint8))
    yield tuple(np.array([[[9, 200]], [[9, 200]]], dtype=np.uint8))
    for shape in ((3, 5), (8, 8)):
        yield tuple(rng.integers(0, 256, (2, *shape), dtype=np.uint8))


def _collections(rng: Generator) -> Inputs:
    yield floats([[3, 3], [5, 0], [4, 4]], [0, 0])
    yield floats([[5, -3], [-4, -4], [2, 2]], [1, 1])
    yield floats([[9, 9], [2, 1], [1, 2], [0, 1]], [1, 1])
    yield floats([[7, 7, 7]], [1, 2, 3])
    yield floats([[4, 0], [0, 0], [3, 3]], [3, 3])
    yield floats([[4e9, 0], [0, -3e9]], [0, 0])
    for _ in range(4):
        yield rng.normal(size=(30, 6)), rng.normal(size=6)


def _taxi(known: Array, new: Array) -> Array:
    return norm(known - new, 1, axis=1)


def _walks(rng: Generator) -> Inputs:
    yield floats([[3, 0], [0, 4]])
    yield floats([[3, 4], [-3, -4]])
    yield floats([[1, 2, 2], [2, 4, 4]])
    yield floats([[3, 4]])
    yield floats([[0, 0], [5, 12], [0, -12]])
    yield (rng.normal(size=(7, 5)),)


def _walked(steps: Array) -> float:
    return float(norm(steps, axis=1).sum())


def _tables(rng: Generator) -> Inputs:
    yield floats([[3, 4], [0, -2], [4, 3]])
    yield floats([[1, 0], [-3, 4]])
    yield floats([[1, 2], [5, 0], [1, 2]])
    yield floats([[1, 0], [0, 3], [-4, 0]])
    yield floats([[9, 0], [9, 9], [0, 1], [1, 7]])
    yield floats([[2, 0], [-1, 0]])
    yield (rng.normal(size=(12, 5)),)


def _pair_cosines(X: Array) -> Array:
    return np.array([_cosine(a, b) for i, a in enumerate(X) for b in X[:i]])


def _labelled_rows(rng: Generator) -> Inputs:
    known, unknown = floats([[1, 0], [0, 1]], [[1, 3], [5, 2], [0, 2]])
    yield known, np.array([7, 4]), unknown
    known, unknown = floats([[9, 9], [1, 0], [0, 2]], [[8, 1], [1, 1]])
    yield known, np.array([3, 8, 5]), unknown
    known, unknown = floats([[-3, -1], [-1, 4]], [[3, 0]])
    yield known, np.array([6, 2]), unknown
    known = rng.normal(size=(30, 6)) * rng.uniform(0.2, 5, (30, 1))
    yield known, rng.integers(0, 10, 30), rng.normal(size=(12, 6))


def _all_cosines(known: Array, unknown: Array) -> Array:
    return unknown @ known.T / np.outer(norm(unknown, axis=1), norm(known, axis=1))


def _read_real_digits(read_digits: Function) -> str:
    digits = load_digits()
    unknown, truth = digits.X[1000:], digits.y[1000:]
    scores = {"the best fixed guess": np.bincount(truth).max()}
    for size in (10, 100, 1000):
        known, labels = digits.X[:size].copy(), digits.y[:size].copy()
        guesses = np.asarray(read_digits(known, labels, unknown.copy()))
        scores[f"yours, knowing {size:,}"] = np.sum(guesses == truth)
    lines = [f"Right answers on {len(truth)} new digits:"]
    for name, right in scores.items():
        lines.append(f"  {name:22}{right:4}  {'#' * round(right / 40)}")
    return "\n".join(lines)


EXERCISES = {
    "pixel_column": Exercise(
        section="A picture is an array",
        inputs=_flat_pictures,
        answer=lambda x, height, width, j: x[j::width],
        mistakes={
            "That is a row. For a column, the colon comes first: [:, j].": (
                lambda x, height, width, j: x.reshape(height, width)[j]
            ),
            "A shape gives the rows first: the height, and then the width.": (
                lambda x, height, width, j: x.reshape(width, height)[:, j]
            ),
            "j already counts from 0, so there is no need to subtract 1.": (
                lambda x, height, width, j: x.reshape(height, width)[:, j - 1]
            ),
        },
    ),
    "combine": with_whole(
        [[0.5, 2], ([3, 1], [1, 2])],
        section="Linear combinations",
        inputs=_mixtures,
        answer=lambda weights, vectors: weights @ np.array(vectors),
        mistakes={
            "That is the plain sum. Multiply each vector by its weight first.": (
                lambda weights, vectors: np.sum(vectors, axis=0)
            ),
            "You added the entries together too. The result should be a vector.": (
                lambda weights, vectors: np.sum(weights @ np.array(vectors))
            ),
            "That is the last multiple alone. Add each one to a running total.": (
                lambda weights, vectors: weights[-1] * vectors[-1]
            ),
            "The first vector is counted twice. Start the loop at 1.": (
                lambda weights, vectors: (
                    weights @ np.array(vectors) + weights[0] * vectors[0]
                )
            ),
        },
    ),
    "angle_between": Exercise(
        section="The dot product and the angle",
        inputs=_vector_pairs,
        answer=lambda a, b: np.degrees(np.arccos(np.clip(_cosine(a, b), -1, 1))),
        same=_same_angle,
        mistakes={
            "That is in radians. Convert it with np.degrees.": _unclipped,
            "That is the cosine. np.arccos turns it into an angle.": _cosine,
            "Only vectors along one line go wrong. Rounding can push their cosine "
            "just above 1 or just below -1, so clip it at both ends.": (
                lambda a, b: np.degrees(_unclipped(a, b))
            ),
            "Keep the sign of the dot product: an angle may exceed 90 degrees.": (
                lambda a, b: np.degrees(min(_unclipped(a, b), _unclipped(a, -b)))
            ),
        },
    ),
    "picture_distance": Exercise(
        section="When whole numbers overflow",
        inputs=_pictures,
        answer=lambda A, B: norm(A.astype(float) - B),
        bug=lambda A, B: norm(A - B),
        mistakes={
            "Swapping A and B only moves the trouble to the other pixels.": (
                lambda A, B: norm(B - A)
            ),
            "That is the squared distance. Take its square root.": (
                lambda A, B: norm(A.astype(float) - B) ** 2
            ),
            "For a matrix, the label 2 asks np.linalg.norm for something else. "
            "Leave it out.": lambda A, B: norm(A.astype(float) - B, 2),
        },
    ),
    "nearest_by_taxi": Exercise(
        section="The L1 and max norms",
        inputs=_collections,
        answer=lambda known, new: _taxi(known, new).argmin(),
        mistakes={
            "That is the nearest by the L2 norm. The L1 norm adds absolute values.": (
                lambda known, new: norm(known - new, axis=1).argmin()
            ),
            "Drop the signs before you add, or the differences can cancel.": (
                lambda known, new: np.abs((known - new).sum(axis=1)).argmin()
            ),
            "A negative difference counts too. Drop the signs with np.abs.": (
                lambda known, new: (known - new).sum(axis=1).argmin()
            ),
            "That is the distance. np.argmin gives its position.": (
                lambda known, new: _taxi(known, new).min()
            ),
            "That is the farthest row. Use np.argmin.": (
                lambda known, new: _taxi(known, new).argmax()
            ),
            "In a tie you keep the last row. Keep the first.": (
                lambda known, new: len(known) - 1 - _taxi(known, new)[::-1].argmin()
            ),
        },
    ),
    "detour": Exercise(
        section="The length of a vector",
        inputs=_walks,
        answer=lambda steps: _walked(steps) - norm(steps.sum(axis=0)),
        mistakes={
            "That is the whole walk. Take away the straight distance.": _walked,
            "Subtract the other way round: the walk is the longer of the two.": (
                lambda steps: norm(steps.sum(axis=0)) - _walked(steps)
            ),
            "The rows are legs, not places. The walk ends at their sum.": (
                lambda steps: _walked(steps) - norm(steps[-1] - steps[0])
            ),
            "Measure each leg on its own, and add up the lengths.": (
                lambda steps: norm(steps) - norm(steps.sum(axis=0))
            ),
        },
    ),
    "closest_pair": Exercise(
        section="The dot product and the angle",
        inputs=_tables,
        answer=lambda X: _pair_cosines(X).max(),
        mistakes={
            "You paired a row with itself, which always gives 1.": lambda X: 1.0,
            "The smallest angle has the largest cosine, not the smallest.": (
                lambda X: _pair_cosines(X).min()
            ),
            "Every cosine may be negative, so the best so far cannot start at 0.": (
                lambda X: _pair_cosines(X).max(initial=0)
            ),
            "Keep the sign: a cosine near -1 means a wide angle.": (
                lambda X: np.abs(_pair_cosines(X)).max()
            ),
            "That is a dot product. Divide each one by the two lengths.": (
                lambda X: max(a @ b for i, a in enumerate(X) for b in X[:i])
            ),
            "You compared only neighbouring rows. Try every pair.": (
                lambda X: max(map(_cosine, X, X[1:]))
            ),
        },
    ),
    "read_digits": Exercise(
        section="Nearest neighbour by angle",
        inputs=_labelled_rows,
        answer=lambda known, labels, unknown: labels[
            _all_cosines(known, unknown).argmax(axis=1)
        ],
        result=_read_real_digits,
        mistakes={
            "Those are the positions of the matches. Return their labels.": (
                lambda known, labels, unknown: _all_cosines(known, unknown).argmax(
                    axis=1
                )
            ),
            "The best match has the largest cosine. Use np.argmax.": (
                lambda known, labels, unknown: labels[
                    _all_cosines(known, unknown).argmin(axis=1)
                ]
            ),
            "A bare dot product favours long rows. Divide each known row by its "
            "length.": lambda known, labels, unknown: labels[
                (unknown @ known.T).argmax(axis=1)
            ],
            "That is the nearest row by distance. Choose by the cosine.": (
                lambda known, labels, unknown: labels[
                    [norm(known - new, axis=1).argmin() for new in unknown]
                ]
            ),
        },
    ),
}
