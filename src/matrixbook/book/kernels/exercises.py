"""Checks for the chapter on margins and kernels."""

import numpy as np
from numpy.linalg import solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, close, floats, within


def _boundaries(rng: Generator) -> Inputs:
    yield *floats([[3, 1], [0, 5]], [2, 0]), -2.0
    yield *floats([[1, 1], [0, 0], [4, 0]], [-1, -1]), 2.0  # the first is on it
    yield *floats([[3, 1], [0, 5]], [2e-9, 0]), -2e-9
    for n, p in ((1, 3), (4, 4), (7, 2)):
        yield rng.normal(size=(n, p)), rng.normal(size=p), float(rng.normal())


def _walk(X: Array, beta: Array, b: float, divisor: float) -> Array:
    return X - (X @ beta + b)[:, None] * beta / divisor


def _grams(rng: Generator) -> Inputs:
    yield floats([[9, 0], [0, 16]])
    yield floats([[1, 2, 0], [2, 4, 0], [0, 0, 1]])
    yield floats([[1, -1], [-1, 1]])
    yield floats([[9e-10, 0], [0, 16e-10]])
    # Large, so that the error in the last digit is printed, and its root is not tiny.
    yield floats([[1e12, 1e12 + 1], [1e12 + 1, 1e12]])
    F = rng.normal(size=(6, 3))
    yield (F @ F.T,)


def _squared(K: Array) -> Array:
    return np.add.outer(np.diag(K), np.diag(K)) - 2 * K


def _solved_machines(rng: Generator) -> Inputs:
    x = np.array([1.0, 3.0, 2.5, 1.75])
    yield np.outer(x, x), *floats([-1, 1, 1, -1], [-0.125, 0.125, 1, -1]), 1.0
    # The only points on the margin are of one class, and then of the other.
    x = np.array([3.0, 2.0, 2.0, 6.0])
    for share in (0.5, 2.0**-40):
        for sign in (1, -1):
            s, a = floats([1, -1, -1, 1], [1, -share, share - 1, 0])
            yield np.outer(x, x), sign * s, sign * a, 1.0
    # Place each point where its weight says that it must stand.
    for C in (0.5, 2.0, 8.0):
        s = np.array([1.0, -1, 1, -1, -1, 1, -1])
        a = C * s * [1, 1, 0.75, 0.25, 0.5, 0, 0]
        beyond = rng.uniform(0.2, 0.9, size=7) * [-1, -1, 0, 0, 0, 1, 1]
        Ka = s * (1 + beyond) - rng.normal()
        yield np.outer(Ka, Ka) / (a @ Ka), s, a, C


def _intercept(K: Array, s: Array, a: Array, C: float) -> float:
    i = np.abs(np.abs(a) - C / 2).argmin()
    return s[i] - K[i] @ a


def _mean_over(chosen: np.ndarray, K: Array, s: Array, a: Array) -> float:
    return (s - K @ a)[chosen].sum() / chosen.sum()


def _tables(rng: Generator) -> Inputs:
    yield floats([[1, 2], [3, -1]])
    yield floats([[2], [-1], [3]])
    yield floats([[0, 0, 0], [1, 0, -2]])
    for shape in ((5, 2), (4, 3)):
        yield (rng.normal(size=shape),)


def _cubes(X: Array) -> Array:
    return np.array([np.kron(x, np.kron(x, x)) for x in X])


def _verify_cubes(F: Array, X: Array) -> str | None:
    return None if close(F @ F.T, (X @ X.T) ** 3) else "F @ F.T is not (X @ X.T) ** 3."


def _old_and_new(rng: Generator) -> Inputs:
    yield floats([[1, 3], [3, 9]], [[4, 12], [0, 0]])
    yield floats([[4]], [[6], [-2]])
    for m in (1, 5, 3):
        old, new = rng.normal(1, size=(5, 3)), rng.normal(size=(m, 3))
        yield old @ old.T, new @ old.T


def _centre_rows(K: Array) -> Array:
    return K - K.mean(axis=1, keepdims=True)


def _regressions(rng: Generator) -> Inputs:
    yield *floats(np.eye(3), [0, 2, 7]), 1.0
    yield *floats([[1, 2], [2, 4]], [3, -1]), 1.0
    yield *floats([[1, 1, -2], [1, 1, -2], [-2, -2, 4]], [0, 2, 7]), 100.0
    for n, lam in ((4, 0.5), (12, 0.01)):
        x = rng.normal(size=n)
        yield np.exp(-((x[:, None] - x) ** 2)), 5 + rng.normal(size=n), lam


def _refits(K: Array, y: Array, lam: float, intercept: bool = True) -> Array:
    residuals = np.empty(len(y))
    for i in range(len(y)):
        rest = np.arange(len(y)) != i
        M = K[rest][:, rest] + lam * np.eye(len(y) - 1)
        u, v = solve(M, y[rest]), solve(M, np.ones(len(M)))
        b = u.sum() / v.sum() if intercept else 0
        residuals[i] = y[i] - b - K[i, rest] @ (u - b * v)
    return residuals


EXERCISES = {
    "onto_boundary": with_whole(
        [[[2, 1], [0, 5]], [1, 1], -2.0],
        section="The distance to a boundary",
        inputs=_boundaries,
        answer=lambda X, beta, b: _walk(X, beta, b, beta @ beta),
        mistakes={
            "Divide by the length of beta twice: once for the distance, and once for "
            "the direction.": lambda X, beta, b: _walk(
                X, beta, b, (beta @ beta) ** 0.5
            ),
            "You left out b, so your hyperplane passes through the origin.": (
                lambda X, beta, b: _walk(X, beta, 0, beta @ beta)
            ),
            "Points on the two sides walk opposite ways. Keep the score's sign.": (
                lambda X, beta, b: X - np.outer(abs(X @ beta + b), beta) / (beta @ beta)
            ),
            "A short beta is as good as a long one. Add nothing to its length.": (
                lambda X, beta, b: _walk(X, beta, b, beta @ beta + 1e-12)
            ),
            "You walked away from the boundary.": (
                lambda X, beta, b: _walk(X, beta, b, -beta @ beta)
            ),
        },
    ),
    "feature_distances": with_whole(
        [[[2, 1], [1, 3]]],
        section="The kernel trick",
        inputs=_grams,
        answer=lambda K: np.sqrt(_squared(K).clip(0)),
        same=within(rtol=1e-6, atol=1e-6),
        mistakes={
            "Those are the squared distances.": _squared,
            "Only a squared distance below zero becomes 0. A small one is real.": (
                lambda K: np.sqrt(np.where(_squared(K) < 1e-8, 0, _squared(K)))
            ),
            "A squared distance below zero should become 0, and `abs` makes it "
            "positive.": lambda K: np.abs(_squared(K)) ** 0.5,
            "A squared distance was just below zero. Clip it before the root.": (
                lambda K: np.where(_squared(K) < 0, np.nan, np.abs(_squared(K)) ** 0.5)
            ),
        },
    ),
    "recover_intercept": Exercise(
        section="Training a support vector machine",
        inputs=_solved_machines,
        answer=_intercept,
        bug=lambda K, s, a, C: np.mean((s - K @ a)[a != 0]),
        mistakes={
            "A point whose weight is zero need not be on the margin either.": (
                lambda K, s, a, C: np.mean((s - K @ a)[np.abs(a) < C])
            ),
            "The weights carry signs, so their limits are C and -C.": (
                lambda K, s, a, C: np.mean((s - K @ a)[(a != 0) & (a < C)])
            ),
            "Negative weights count too. Every point on the margin may have one.": (
                lambda K, s, a, C: _mean_over((a > 0) & (a < C), K, s, a)
            ),
            "A weight may be very near a limit and not at it. Compare exactly.": (
                lambda K, s, a, C: _mean_over(
                    (abs(a) > 1e-8) & (abs(a) < C - 1e-8), K, s, a
                )
            ),
        },
    ),
    "cubic_features": Exercise(
        section="The kernel trick",
        inputs=_tables,
        answer=_cubes,
        verify=_verify_cubes,
        mistakes={
            "Cubing each entry misses the products of different entries.": (
                lambda X: X**3
            ),
        },
    ),
    "centre_kernel": with_whole(
        [[[2, 1], [1, 5]], [[4, 0]]],
        section="The kernel trick",
        inputs=_old_and_new,
        answer=lambda K, K_new: _centre_rows(K_new - K.mean(axis=0)),
        mistakes={
            "You centred the new rows on their own mean. Use the training mean.": (
                lambda K, K_new: _centre_rows(K_new - K_new.mean(axis=0))
            ),
            "You centred only the new rows' features. Centre the training rows' "
            "too.": lambda K, K_new: K_new - K.mean(axis=0),
            "You left out the fourth term, the mean's dot product with itself.": (
                lambda K, K_new: _centre_rows(K_new) - K.mean(axis=0)
            ),
        },
    ),
    "left_out_residuals": with_whole(
        [[[2, 1, 0], [1, 2, 1], [0, 1, 3]], [1, 5, 2], 1.0],
        section="Kernel ridge regression",
        inputs=_regressions,
        answer=_refits,
        mistakes={
            "Your fits have no intercept.": (
                lambda K, y, lam: _refits(K, y, lam, intercept=False)
            ),
            "Centring y once lets the left-out row into the intercept. Each fit must "
            "find its own.": (
                lambda K, y, lam: _refits(K, y - y.mean(), lam, intercept=False)
            ),
            "Subtract the prediction from y, and not y from the prediction.": (
                lambda K, y, lam: -_refits(K, y, lam)
            ),
        },
    ),
}
