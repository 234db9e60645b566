"""Checks for the chapter on broadcasting."""

from typing import Any

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_penguins
from matrixbook.exercises.exercise import Exercise, Function, Inputs, floats, within


def _tables(rng: Generator) -> Inputs:
    yield floats([[1, 10], [2, 50], [5, 30]])
    yield floats([[-2, 7], [4, 3]])
    yield floats([[-5, 0], [-5, 2], [-1, 2]])
    yield floats([[1e-10, 1e9], [2e-10, 1e9 + 4], [5e-10, 1e9 + 1]])
    for shape in ((4, 6), (30, 3), (5, 1)):
        yield (rng.normal(size=shape),)


def _counts(rng: Generator) -> Inputs:
    yield floats([[1, 3], [8, 2]])
    yield floats([[1, 1, 2], [0, 5, 5]])
    for shape in ((3, 3), (1, 4), (6, 2), (3, 1)):
        yield floats(rng.integers(1, 50, shape))


def _tables_and_limits(rng: Generator) -> Inputs:
    yield *floats([[1, 50], [2, 10], [3, 30], [4, 20], [20, 40]]), 1.5
    yield *floats([[2], [4], [6], [6], [7]]), 1.5
    yield *floats([[2], [4], [6], [6], [7]]), 1.1
    yield *floats([[-1], [1]]), 0.5
    yield rng.normal(5, [1, 100, 1e-10], size=(12, 3)), 1.5


def _sizes(X: Array, ddof: int = 1) -> Array:
    return np.abs(_standardised(X, X, ddof))


def _new_and_old(rng: Generator) -> Inputs:
    yield floats([[4, 10], [2, 40]], [[1, 10], [2, 20], [3, 30]])
    yield floats([[7, 6]], [[1, 5], [3, 5], [5, 5]])
    yield floats([[0, 0.1], [2, 0.3]], [[1, 0.1], [2, 0.1], [3, 0.1]])
    yield floats([[1e9 + 4, 3]], [[1e9 + 1, 0], [1e9 + 2, 0], [1e9 + 3, 0]])
    yield floats([[4e-20]], [[1e-20], [2e-20], [3e-20]])
    yield rng.normal(size=(5, 3)), rng.normal(2, [1, 50, 0.01], size=(20, 3))


def _standardised(new: Array, old: Array, ddof: int = 1) -> Array:
    spread = np.where(np.ptp(old, axis=0) > 0, old.std(axis=0, ddof=ddof), np.inf)
    return (new - old.mean(axis=0)) / spread + 0.0


def _trusting_the_spread(new: Array, old: Array, cutoff: float = 0.0) -> Array:
    spread = old.std(axis=0, ddof=1)
    return (new - old.mean(axis=0)) / np.where(spread <= cutoff, np.inf, spread)


def _two_sets(rng: Generator) -> Inputs:
    yield floats([[0, 0], [1, 5]], [[3, 4], [1, 1], [0, -2]])
    yield floats([[1, 2], [0, 0]], [[2, 1], [5, 5]])
    yield floats([[-1, 2], [-1, 2]], [[-1, 2], [1, -2]])
    yield floats([[1e9 + 1, 0]], [[1e9, 0], [1e9 + 3, -1]])
    for n, m, p in ((1, 4, 3), (7, 5, 1), (6, 9, 4)):
        yield rng.normal(size=(n, p)), rng.normal(size=(m, p))


def _stacks(rng: Generator) -> Inputs:
    yield floats([[1, 2], [3, 1]], [[[1, 0], [0, 1]], [[2, 1], [0, 5]]])
    for n, p in ((3, 2), (1, 4), (8, 3), (3, 3), (4, 1)):
        yield rng.normal(size=(n, p)), rng.normal(size=(n, p, p))


def _clouds(rng: Generator) -> Inputs:
    yield floats([[0], [1], [5]])
    yield floats([[0, 0], [3, 4]])
    yield (rng.normal(size=(40, 3)),)
    yield (1e9 + np.array([[0.0], [1.0], [5.0]]),)
    yield (rng.normal(size=(600, 2)),)


def _remoteness(X: Array) -> Array:
    return ((X - X.mean(axis=0)) ** 2).sum(axis=1) + X.var(axis=0).sum()


def _remoteness_uncentred(X: Array) -> Array:
    squares = (X**2).sum(axis=1)
    return squares + squares.mean() - 2 * X @ X.mean(axis=0)


def _searches(rng: Generator) -> Inputs:
    yield floats([1, 2, 3], [10, 13, 16], [-1, 0, 2, 3, 5])
    yield floats([1, 2, 3], [[9], [7], [5]], [1, 0, -2])
    # One wild value, which squared errors follow and absolute errors do not.
    yield floats([-2, -1, 0, 1, 2], [0, 0, 0, 20, 0], [0, 1, 2, 4])
    yield floats([5, 5, 8], [1, 3, 8], [7])
    for shape in ((12,), (30, 1)):
        x = rng.normal(50, 3, shape)
        y = rng.uniform(-4, 4) * x + rng.normal(size=shape)
        yield x.ravel(), y, rng.uniform(-5, 5, 40)


def _misses(x: Array, y: Array, slopes: Array) -> Array:
    """Return the errors, with a row for each slope."""
    return y.ravel() - y.mean() - np.outer(slopes, x - x.mean())


def _losses(x: Array, y: Array, slopes: Array) -> Array:
    return (_misses(x, y, slopes) ** 2).mean(axis=1)


def _trusting_the_shape(x: Array, y: Array, slopes: Array) -> float:
    guesses = y.mean() + np.outer(slopes, x - x.mean())
    return float(slopes[np.argmin([np.mean((y - row) ** 2) for row in guesses])])


def _weigh_penguins(best_slope: Function) -> str:
    """Fit one slope for each measurement, and test it on birds that were held back."""
    penguins = load_penguins()
    X, mass = penguins.X[:, :3], penguins.X[:, 3]
    # The file is in order of species, and the sexes mostly alternate.
    train, test = np.split(np.random.default_rng(0).permutation(len(X)), [222])

    def fit(rows: Any, j: int) -> float:
        return float(best_slope(X[rows, j], mass[rows], np.arange(-500.0, 501)))

    def report(name: str, slope: float, j: int) -> str:
        guess = mass[train].mean() + slope * (X[test, j] - X[train, j].mean())
        miss = np.abs(mass[test] - guess)
        margin = 2 * miss.std(ddof=1) / np.sqrt(len(test))
        return f"  {name:15}{slope:5.0f}{miss.mean():6.0f} ± {margin:.0f}"

    lines = [
        f"Slope (g per mm), and average miss (g) on {len(test)} new birds:",
        report("always the mean", 0, 0),
    ]
    for j, name in enumerate(("bill length", "bill depth", "flipper length")):
        lines.append(report(name, fit(train, j), j))
    lines.append("Slope for bill depth within one species:")
    for k, name in enumerate(penguins.target_names):
        lines.append(f"  {name:15}{fit(train[penguins.y[train] == k], 1):5.0f}")
    return "\n".join(lines)


EXERCISES = {
    "to_unit_range": with_whole(
        [[[0, 10], [1, 40], [4, 30]]],
        section="One row against a table",
        inputs=_tables,
        answer=lambda X: (X - X.min(axis=0)) / np.ptp(X, axis=0),
        mistakes={
            "You used the extremes of the whole table. Each column needs its own, "
            "from axis=0.": lambda X: (X - X.min()) / np.ptp(X),
            "After the shift, the largest value is the maximum minus the minimum. "
            "Divide by that.": lambda X: (X - X.min(axis=0)) / X.max(axis=0),
            "No column is constant, so add nothing to the range. It spoils a column "
            "in tiny units.": lambda X: (
                (X - X.min(axis=0)) / (np.ptp(X, axis=0) + 1e-8)
            ),
            "You rescaled the rows. One value for each column comes from axis=0.": (
                lambda X: (X - X.min(axis=1)[:, None]) / np.ptp(X, axis=1)[:, None]
            ),
        },
    ),
    "row_shares": Exercise(
        section="When the shapes do not fit",
        inputs=_counts,
        answer=lambda counts: counts / counts.sum(axis=1)[:, None],
        bug=lambda counts: counts / counts.sum(axis=1),
        mistakes={
            "Now the columns add up to 1. The axis was right, but the sums must "
            "stand in a column.": lambda counts: counts / counts.sum(axis=0),
            "Now the whole table adds up to 1. Each row should.": (
                lambda counts: counts / counts.sum()
            ),
        },
    ),
    "taxi_distances": Exercise(
        section="Every pair at once",
        inputs=_two_sets,
        answer=lambda A, B: np.linalg.norm(A[:, None] - B, 1, axis=2),
        mistakes={
            "Take absolute values before the sum, or the differences cancel.": (
                lambda A, B: np.abs((A[:, None] - B).sum(axis=2))
            ),
            "That is the L2 distance. L1 adds up absolute values.": (
                lambda A, B: np.linalg.norm(A[:, None] - B, axis=2)
            ),
            "Your table is transposed. The rows of A belong on the first axis.": (
                lambda A, B: np.abs(B[:, None] - A).sum(axis=2)
            ),
        },
    ),
    "ordinary_rows": Exercise(
        section="Choosing with masks",
        inputs=_tables_and_limits,
        answer=lambda X, limit: X[_sizes(X).max(axis=1) <= limit],
        mistakes={
            "A value exactly at the limit stays. Use <=.": (
                lambda X, limit: X[_sizes(X).max(axis=1) < limit]
            ),
            "A value can be too far below the mean as well. Use np.abs.": (
                lambda X, limit: X[_standardised(X, X).max(axis=1) <= limit]
            ),
            "One ordinary value is not enough. Use `all`, not `any`.": (
                lambda X, limit: X[_sizes(X).min(axis=1) <= limit]
            ),
            "np.std divides by n unless you pass ddof=1.": (
                lambda X, limit: X[_sizes(X, ddof=0).max(axis=1) <= limit]
            ),
            "Your mask has an entry for each value. It needs one for each row.": (
                lambda X, limit: X[_sizes(X) <= limit]
            ),
            "Those are the standardised rows. Return the rows of X itself.": (
                lambda X, limit: _standardised(X, X)[_sizes(X).max(axis=1) <= limit]
            ),
        },
    ),
    "standardise_like": with_whole(
        [[[1, 5], [4, 2]], [[0, 1], [3, 7]]],
        section="A column that never changes",
        inputs=_new_and_old,
        answer=_standardised,
        mistakes={
            "np.std divides by n unless you pass ddof=1.": (
                lambda new, old: _standardised(new, old, ddof=0)
            ),
            "You took the statistics from new. They must come from old.": (
                lambda new, old: _standardised(new, new)
            ),
            "A constant column has no spread to divide by. Make it zeros.": (
                lambda new, old: (new - old.mean(axis=0)) / old.std(axis=0, ddof=1)
            ),
            "Rounding can leave a constant column with a tiny spread that is not 0. "
            "Compare its maximum with its minimum.": _trusting_the_spread,
            "A column in tiny units has a tiny spread, yet it is not constant. Ask "
            "whether its maximum equals its minimum exactly.": (
                lambda new, old: _trusting_the_spread(new, old, cutoff=1e-12)
            ),
            "A column that is constant in old must be zeros even where new differs.": (
                lambda new, old: np.where(
                    np.ptp(old, axis=0) > 0, _standardised(new, old), new - old[0]
                )
            ),
        },
    ),
    "weighted_squares": Exercise(
        section="Naming the axes with einsum",
        inputs=_stacks,
        answer=lambda X, M: np.array([x @ matrix @ x for x, matrix in zip(X, M)]),
        mistakes={
            "You used only the diagonal of each matrix. Its two axes need different "
            "letters.": lambda X, M: np.einsum("ij,ijj,ij->i", X, M, X),
            "Every row met every matrix. The rows and the stack must share a letter.": (
                lambda X, M: np.einsum("ij,ljk,ik->i", X, M, X)
            ),
            "You summed over the rows too. Keep their letter after the arrow.": (
                lambda X, M: np.einsum("ij,ijk,ik->", X, M, X)
            ),
        },
    ),
    "remoteness": Exercise(
        section="What it costs",
        inputs=_clouds,
        answer=_remoteness,
        same=within(rtol=1e-5),
        # A table of every pair of 600 rows takes 2.9 MB.
        memory=lambda X: 5e5 if len(X) >= 600 else None,
        mistakes={
            "You need no table of every pair. Average the expansion on paper first.": (
                lambda X: ((X[:, None] - X) ** 2).sum(axis=2).mean(axis=1)
            ),
            "Right on paper, but far from the origin the terms cancel. Centre the "
            "data first.": _remoteness_uncentred,
            "That is the squared distance to the mean. One term is missing.": (
                lambda X: ((X - X.mean(axis=0)) ** 2).sum(axis=1)
            ),
            "The mean is over all n rows, so the variance needs ddof=0.": (
                lambda X: _remoteness(X) + X.var(axis=0).sum() / (len(X) - 1)
            ),
            "Count the row itself too, and divide by n.": (
                lambda X: _remoteness(X) * len(X) / (len(X) - 1)
            ),
        },
    ),
    "best_slope": Exercise(
        section="The mistake that raises no error",
        inputs=_searches,
        answer=lambda x, y, slopes: slopes[_losses(x, y, slopes).argmin()],
        mistakes={
            "That is the position of the best slope. Return the slope itself.": (
                lambda x, y, slopes: _losses(x, y, slopes).argmin()
            ),
            "That is the smallest loss. Return the slope that has it.": (
                lambda x, y, slopes: _losses(x, y, slopes).min()
            ),
            "When y is a column, every prediction meets every true value. Make it "
            "flat first.": _trusting_the_shape,
            "The slope multiplies the deviations of x. Subtract its mean.": (
                lambda x, y, slopes: slopes[
                    ((y.ravel() - y.mean() - np.outer(slopes, x)) ** 2).sum(1).argmin()
                ]
            ),
            "That slope has the smallest absolute errors. Square them instead.": (
                lambda x, y, slopes: slopes[
                    np.abs(_misses(x, y, slopes)).sum(axis=1).argmin()
                ]
            ),
        },
        result=_weigh_penguins,
    ),
}
