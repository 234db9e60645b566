"""Checks for the chapter on orthogonality."""

import numpy as np
from numpy.linalg import lstsq, norm, pinv, qr, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_penguins
from matrixbook.exercises.exercise import Exercise, Function, Inputs, close, floats

THIRDS = np.array([[2, -2], [2, 1], [1, 2]]) / 3
LONG = 2000


def _onto(v: Array) -> Array:
    return np.outer(v, v) / (v @ v)


def _random_orthonormal(rng: Generator, n: int, k: int) -> Array:
    return qr(rng.normal(size=(n, k)))[0]


def _vector_pairs(rng: Generator) -> Inputs:
    yield floats([3, 1], [2, 2])
    yield floats([1, 2, 3], [0, -2, 0])
    yield floats([-3, 1], [1, 1])
    yield floats([1, -1], [2, 2])
    yield floats([0, 0], [1, 2])
    yield floats([3, 1], [1e-9, 2e-9])
    for n in (2, 5, 30):
        yield rng.normal(size=n), rng.normal(size=n)


def _spans_and_points(rng: Generator) -> Inputs:
    yield floats([[1, 0], [0, 1], [0, 0]], [3, 4, -2])
    yield floats(THIRDS, [-1, 2, 7])
    yield floats([[0.6], [0.8]], [4, -3])
    yield floats(THIRDS, [0, 3, 3])
    yield floats(THIRDS, [0, 0, 0])
    for n, k in ((4, 4), (9, 3), (LONG, 2)):
        yield _random_orthonormal(rng, n, k), rng.normal(size=n)


def _independent_columns(rng: Generator) -> Inputs:
    yield floats([[3, 1], [4, 2]])
    yield floats([[1, 1, 1], [0, 1, 1], [0, 0, 1]])
    yield floats([[2, 2, 6], [2, 5, -3], [1, 4, 3]])
    yield floats([[0], [-2]])
    yield (1e-9 * rng.normal(size=(4, 3)),)
    yield (rng.normal(size=(7, 5)),)


def _gram_schmidt(A: Array) -> Array:
    Q, R = qr(A)
    return Q * np.sign(np.diag(R))


def _subtract_along(A: Array, *, original: bool, last_only: bool = False) -> Array:
    Q = np.zeros(A.shape)
    for j, a in enumerate(A.T):
        earlier = (A if original else Q).T[max(j - 1, 0) if last_only else 0 : j]
        w = a - sum(_onto(v) @ a for v in earlier)
        Q[:, j] = w / norm(w)
    return Q


def _directions(rng: Generator) -> Inputs:
    yield floats([0, 2])
    yield floats([1, -1])
    yield floats([-3])
    yield floats([1e-9, -2e-9])
    yield floats([3e9, 4e9])
    for n in (3, 7):
        yield (rng.normal(size=n),)


def _tall_systems(rng: Generator) -> Inputs:
    yield floats([[2, 2], [2, 5], [1, 4]], [-1, 2, 7])
    yield floats([[1], [1], [1]], [1, 2, 6])
    yield floats([[1, 2], [3, 4]], [5, 6])
    yield floats([[1, 1], [0, 1], [0, 0]], [0, 0, 3])
    yield rng.normal(size=(20, 4)), rng.normal(size=20)


def _wide_systems(rng: Generator) -> Inputs:
    yield floats([[1, 1]], [3, 1])
    yield floats([[1, 1, 0], [0, 1, 1]], [2, 1, 2])
    yield floats([[1, 1, 0], [0, 1, 1]], [1, -1, 1])
    yield floats([[1, 2], [3, 4]], [5, -6])
    yield rng.normal(size=(3, 8)), rng.normal(size=8)


def _partial_bases(rng: Generator) -> Inputs:
    yield floats([[0.6], [0.8]])
    yield floats(THIRDS)
    yield floats([[1], [0], [0]])
    yield floats([[0], [0], [-1]])
    yield floats([[0.6], [0.8], [0]])
    yield floats([[0, 1], [1, 0]])
    yield (_random_orthonormal(rng, 7, 3),)


def _complete_basis(Q: Array) -> Array:
    return np.column_stack([Q, qr(Q, mode="complete")[0][:, Q.shape[1] :]])


def _verify_completion(full: Array, Q: Array) -> str | None:
    if not close(full[:, : Q.shape[1]], Q):
        return "Its first columns are not those of Q."
    orthonormal = np.allclose(full.T @ full, np.eye(len(Q)))
    return None if orthonormal else "Its columns are not orthonormal."


def _points(rng: Generator) -> Inputs:
    yield floats([0, 1, 2], [1, 3, 5])
    yield floats([0, 1, 2], [1, 2, 6])
    yield floats([3, -1], [0, 8])
    yield floats([1, 1, 2, 4], [5, 3, 4, -2])
    for n in (6, 40):
        x = rng.normal(200, 15, n)
        yield x, 50 * x + rng.normal(-6000, 400, n)


def _best_line(x: Array, y: Array) -> tuple[float, float]:
    intercept, slope = lstsq(np.column_stack([np.ones(len(x)), x]), y)[0]
    return intercept, slope


def _weights_of_q(x: Array, y: Array) -> tuple[float, float]:
    first, second = qr(np.column_stack([np.ones(len(x)), x]))[0].T @ y
    return first, second


def _weigh_penguins(best_line: Function) -> str:
    flipper, mass = load_penguins().X[:, 2:].T
    intercept, slope = best_line(flipper.copy(), mass.copy())
    through_mean = (flipper - flipper.mean()) * 5
    line = intercept + slope * flipper
    guesses = {
        "your line": line,
        "5 g a mm steeper": line + through_mean,
        "5 g a mm flatter": line - through_mean,
        "the mean mass for all": mass.mean(),
    }
    lines = [
        f"Your line: mass = {slope:.1f} * flipper length {intercept:+.0f} g",
        f"Root mean squared error on the {len(mass)} birds that it was fitted to:",
    ]
    for name, guess in guesses.items():
        error = np.sqrt(np.mean((mass - guess) ** 2))
        lines.append(f"  {name:22}{error:4.0f} g  {'#' * round(error / 25)}")
    return "\n".join(lines)


EXERCISES = {
    "linear_systems.project_on_line": Exercise(
        section="The nearest point on a line",
        inputs=_vector_pairs,
        answer=lambda b, a: _onto(a) @ b,
        mistakes={
            "You took a to have length 1. Divide by a @ a.": lambda b, a: a * (a @ b),
            "You divided by the length of a. It appears twice, so divide by its "
            "square.": lambda b, a: a * (a @ b) / norm(a),
            "You projected a onto b.": lambda b, a: _onto(b) @ a,
            "That is the residual: what the projection leaves behind.": (
                lambda b, a: b - _onto(a) @ b
            ),
            "That is the multiplier t. Return the vector t * a.": (
                lambda b, a: (a @ b) / (a @ a)
            ),
            "Keep the sign of a @ b: the nearest point may be behind the origin.": (
                lambda b, a: a * abs(a @ b) / (a @ a)
            ),
        },
    ),
    "distance_to_span": Exercise(
        section="The nearest point in a subspace",
        inputs=_spans_and_points,
        answer=lambda Q, b: norm(b - Q @ (Q.T @ b)),
        # A distance found by Pythagoras keeps only half its digits near zero.
        same=lambda actual, expected: bool(np.isclose(actual, expected, atol=1e-6)),
        memory=lambda Q, b: LONG**2 if len(b) == LONG else None,
        mistakes={
            "That is the length of the projection. Measure the residual.": (
                lambda Q, b: norm(Q.T @ b)
            ),
            "That is the square of the distance.": (
                lambda Q, b: norm(b - Q @ (Q.T @ b)) ** 2
            ),
            "Lengths at right angles do not subtract. Their squares do.": (
                lambda Q, b: norm(b) - norm(Q.T @ b)
            ),
        },
    ),
    "straighten": with_whole(
        [[[3, 1], [4, 2]]],
        section="The Gram–Schmidt process",
        inputs=_independent_columns,
        answer=_gram_schmidt,
        bug=lambda A: _subtract_along(A, original=True),
        mistakes={
            "You subtract along the latest column of Q only. Subtract along every "
            "earlier one.": lambda A: _subtract_along(
                A, original=False, last_only=True
            ),
            "Your columns have length 1, but nothing was subtracted from them.": (
                lambda A: A / norm(A, axis=0)
            ),
            "np.linalg.qr may reverse a column, and Gram–Schmidt never does. Mend the "
            "loop.": lambda A: qr(A)[0],
        },
    ),
    "linear_systems.mirror": Exercise(
        section="The nearest point on a line",
        inputs=_directions,
        answer=lambda v: np.eye(len(v)) - 2 * _onto(v),
        mistakes={
            "That projects onto the mirror. Go twice as far.": (
                lambda v: np.eye(len(v)) - _onto(v)
            ),
            "You took v to have length 1. Divide by v @ v.": (
                lambda v: np.eye(len(v)) - 2 * np.outer(v, v)
            ),
            "That keeps v and reverses the rest. The sign is the wrong way round.": (
                lambda v: 2 * _onto(v) - np.eye(len(v))
            ),
            "The matrix that changes nothing is np.eye(len(v)). A plain 1 is "
            "broadcast to every entry.": lambda v: 1 - 2 * _onto(v),
            "For a flat v, `v @ v.T` is a number. The matrix is `np.outer(v, v)`.": (
                lambda v: np.eye(len(v)) - 2
            ),
        },
    ),
    "best_weights": Exercise(
        section="The QR factorisation",
        inputs=_tall_systems,
        answer=lambda A, b: lstsq(A, b)[0],
        mistakes={
            "Those are the weights of the columns of Q. R turns them into weights of "
            "the columns of A.": lambda A, b: qr(A)[0].T @ b,
            "Those are the weights of the columns that Gram–Schmidt made. Solve with R "
            "to get those of the columns of A.": lambda A, b: _gram_schmidt(A).T @ b,
            "That is the projection itself. Return the weights that make it.": (
                lambda A, b: A @ lstsq(A, b)[0]
            ),
            "Projecting onto each column alone works only if the columns are "
            "orthogonal.": lambda A, b: A.T @ b / (A**2).sum(axis=0),
            "You multiplied by R, where you should solve with it.": (
                lambda A, b: qr(A)[1] @ qr(A)[0].T @ b
            ),
        },
    ),
    "shortest_input": Exercise(
        section="The four fundamental subspaces",
        inputs=_wide_systems,
        answer=lambda A, x: A.T @ solve(A @ A.T, A @ x),
        mistakes={
            "That is the part in the null space. Keep the other part.": (
                lambda A, x: x - pinv(A) @ A @ x
            ),
            "A.T @ A projects onto the rows only if they are orthonormal.": (
                lambda A, x: A.T @ A @ x
            ),
            "Projecting onto each row alone works only if the rows are orthogonal.": (
                lambda A, x: sum(_onto(row) @ x for row in A)
            ),
        },
    ),
    "complete_basis": Exercise(
        section="The Gram–Schmidt process",
        inputs=_partial_bases,
        answer=_complete_basis,
        verify=_verify_completion,
        mistakes={
            "Columns of the identity are not orthogonal to Q until you subtract their "
            "projections.": lambda Q: np.column_stack(
                [Q, np.eye(len(Q))[:, Q.shape[1] :]]
            ),
        },
    ),
    "best_line": with_whole(
        [[0, 1, 3], [1, 2, 6]],
        section="The QR factorisation",
        cut=lambda x, y: tuple(np.trunc(_best_line(x, y))),
        inputs=_points,
        answer=_best_line,
        result=_weigh_penguins,
        mistakes={
            "Return the intercept first, and then the slope.": (
                lambda x, y: _best_line(x, y)[::-1]
            ),
            "That line must pass through the origin. Give A a column of ones too.": (
                lambda x, y: (0.0, (x @ y) / (x @ x))
            ),
            "You projected onto each column alone, but the two overlap. Use QR.": (
                lambda x, y: (y.mean(), (x @ y) / (x @ x))
            ),
            "Those are the weights of the columns of Q. Solve with R to get those of "
            "the columns of A.": _weights_of_q,
        },
    ),
}
