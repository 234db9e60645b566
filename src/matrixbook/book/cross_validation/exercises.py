"""Checks for the exercises on cross-validation."""

import numpy as np
from numpy.linalg import solve
from numpy.random import Generator

from matrixbook.arrays import Array, Indices
from matrixbook.book.fitting import ridge_hat, ridge_solver
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _dealt_targets(rng: Generator) -> Inputs:
    yield *floats([1, 5, 3, 15]), [np.array([0, 2]), np.array([1, 3])]
    yield *floats([0, -3, 6]), [np.array([2]), np.array([1, 0])]
    for n, k in ((7, 7), (23, 5)):
        yield rng.normal(4, size=n), np.array_split(rng.permutation(n), k)


def _misses_of_mean(y: Array, folds: list[Indices]) -> list[Array]:
    return [(y[held] - np.delete(y, held).mean()) ** 2 for held in folds]


def _scatters(rng: Generator) -> Inputs:
    yield floats([0, 1, 2, 3], [1, 5, 3, 15])
    yield floats([0, 1, 2], [1, 5, 3])
    yield floats([-1, -1, 4, 4, 100], [2, 0, -3, 1, 7])
    for n in (12, 1500):
        yield rng.normal(3, size=n), rng.normal(size=n)


def _residuals(x: Array, y: Array) -> Array:
    return np.asarray(y - np.polyval(np.polyfit(x, y, 1), x))


def _leverages(x: Array) -> Array:
    return np.asarray((1 + (x - x.mean()) ** 2 / x.var()) / len(x))


def _candidate_columns(rng: Generator) -> Inputs:
    X, y = floats([[0, 0], [1, 2], [2, 1], [0, 9]], [0, 1, 2, 9])
    yield X, y, np.array([3]), 2.0
    yield X * [-1, 1], y, np.array([3]), 0.0  # the best correlation is negative
    # This held-out row changes the choice if it has any part in the columns' means.
    yield np.vstack([X[:3], [12, 1]]), y, np.array([3]), 2.0
    for n, p in ((8, 5), (12, 40), (20, 200), (10, 100), (9, 60)):
        X = rng.normal(1, size=(n, p)) * rng.uniform(0.5, 3, p)
        yield X, rng.normal(2, size=n), rng.permutation(n)[: n // 3], 0.5


def _strongest(X: Array, y: Array) -> int:
    return int(np.abs(np.corrcoef(X.T, y)[-1, :-1]).argmax())


def _column_error(
    X: Array,
    y: Array,
    held: Indices,
    lam: float,
    *,
    choose_on_all: bool = False,
    fit_on_all: bool = False,
) -> float:
    rest = np.delete(np.arange(len(y)), held)
    x = X[:, _strongest(X, y) if choose_on_all else _strongest(X[rest], y[rest])]
    b, slope = (
        ridge_solver(x, lam) @ y if fit_on_all else ridge_solver(x[rest], lam) @ y[rest]
    )
    return np.mean((y[held] - b - slope * x[held]) ** 2)


def _error_centred_once(
    X: Array, y: Array, held: Indices, lam: float, *, centre_y: bool = False
) -> float:
    rest = np.delete(np.arange(len(y)), held)
    Z = (X - X.mean(axis=0))[rest]
    target = y[rest] - y[rest].mean() if centre_y else y[rest]
    j = np.argmax(np.abs(Z.T @ target) / np.linalg.norm(Z, axis=0))
    b, slope = ridge_solver(X[rest, j], lam) @ y[rest]
    return np.mean((y[held] - b - slope * X[held, j]) ** 2)


def _score_tables(rng: Generator) -> Inputs:
    yield *floats([1, 10, 100], [20, 21, 30]), 0.1
    yield *floats([1, 10, 100], [4, 5, 6]), 0.25  # exactly on the limit
    yield *floats([100, 1, 1000, 10], [9, 8, 20, 9]), 0.25
    yield *floats([0, 1, 2, 3], [4, 9, 5, 9]), 0.5
    yield *floats([0, 1, 2], [3, 3, 4]), 0.0
    yield *floats([1, 10, 100], [2e-12, 3e-12, 9e-12]), 0.75


def _near_best(scores: Array, slack: float) -> Array:
    return np.asarray(scores <= (1 + slack) * scores.min())


def _histories(rng: Generator) -> Inputs:
    yield *floats([[0], [1], [2], [3]], [1, 5, 3, 15]), 0.0, 2
    yield *floats([[0], [1], [2]], [1, 5, 3]), 2.0, 1
    yield *floats([[0], [1], [2], [3]], [1, 5, 3, 15]), 1.0, 3
    yield rng.normal(size=(12, 3)), rng.normal(size=12), 0.5, 5


def _miss(X: Array, y: Array, lam: float, i: int, rows: Indices) -> float:
    fit = ridge_solver(X[rows], lam) @ y[rows]
    return float(y[i] - fit[0] - X[i] @ fit[1:])


def _forecast_errors(X: Array, y: Array, lam: float, start: int, peek: int) -> Array:
    later = range(start, len(y))
    return np.array([_miss(X, y, lam, i, np.arange(i + peek)) for i in later])


def _errors_of_one_fit(X: Array, y: Array, lam: float, start: int) -> Array:
    later = range(start, len(y))
    return np.array([_miss(X, y, lam, i, np.arange(start)) for i in later])


def _repeated_rows(rng: Generator) -> Inputs:
    yield *floats([[1, 2], [1, 2], [3, 4], [5, 6], [3, 4]]), 2
    yield *floats([[1, 2], [2, 1], [1, 3], [1, 2]]), 3
    yield *floats([[0], [4], [0], [0], [0], [8], [2]]), 4
    yield *floats([[1, 1], [1, 1]]), 1
    yield *floats([[1], [1 + 1e-12], [-1], [1]]), 3  # close is not identical
    rows = rng.normal(size=(12, 3))
    yield rng.permutation(np.vstack([rows, rows[:7], rows[:2]])), 5


def _twins(X: Array) -> Array:
    return (X[:, None] == X).all(axis=2)


def _deal_twins(X: Array, k: int) -> Indices:
    first_copy = _twins(X).argmax(axis=1)
    return np.searchsorted(np.unique(first_copy), first_copy) % k


def _verify_deal(fold: Array, X: Array, k: int) -> str | None:
    parted = np.argwhere(_twins(X) & (fold[:, None] != fold))
    if len(parted):
        i, j = parted[0]
        return f"Rows {i} and {j} are twins in different folds, so they leak."
    if set(fold.tolist()) != set(range(k)):
        return f"The fold numbers should be 0 to {k - 1}, with each one used."
    return None


def _fits(rng: Generator) -> Inputs:
    x, y = floats([-1, -1, 1, 1], [1, 3, 4, 8])
    yield ridge_hat(x, 4), y, np.array([0, 1])
    yield ridge_hat(x, 4), y, np.array([3, 0])
    for n, p, count in ((5, 2, 1), (8, 3, 3), (12, 20, 4)):
        H = ridge_hat(rng.normal(size=(n, p)), 1.5)
        yield H, rng.normal(size=n), rng.permutation(n)[:count]


def _left_out_errors(H: Array, y: Array, held: Indices) -> Array:
    M = np.eye(len(y)) - H
    return solve(M[held][:, held], M[held] @ y).astype(float)


EXERCISES = {
    "baseline_score": Exercise(
        section="K-fold cross-validation",
        inputs=_dealt_targets,
        answer=lambda y, folds: np.mean([e.mean() for e in _misses_of_mean(y, folds)]),
        mistakes={
            "The held-out rows leak into the mean. Take it from the other rows.": (
                lambda y, folds: np.mean(
                    [np.mean((y[h] - y.mean()) ** 2) for h in folds]
                )
            ),
            "That is each fold's own mean. Take it from the other rows.": (
                lambda y, folds: np.mean([y[held].var() for held in folds])
            ),
            "You pooled all the rows. Find each fold's MSE, and average those.": (
                lambda y, folds: np.concatenate(_misses_of_mean(y, folds)).mean()
            ),
        },
    ),
    "cautious_penalty": Exercise(
        section="Cross-validation in code",
        inputs=_score_tables,
        unseen=lambda rng: (
            10 ** rng.uniform(-2, 2, 6),
            rng.uniform(1, 2, 6),
            rng.uniform(0, 0.5),
        ),
        answer=lambda lams, scores, slack: lams[_near_best(scores, slack)].max(),
        mistakes={
            "That is the winner itself: slack played no part.": (
                lambda lams, scores, slack: lams[scores.argmin()]
            ),
            "The penalties need not be in order. Take the largest, not the last.": (
                lambda lams, scores, slack: lams[_near_best(scores, slack)][-1]
            ),
            "A score exactly on the limit counts. Use <= and not <.": (
                lambda lams, scores, slack: lams[
                    scores < (1 + slack) * scores.min()
                ].max()
            ),
            "The slack is a share of the best score, not an amount to add to it.": (
                lambda lams, scores, slack: lams[scores <= scores.min() + slack].max()
            ),
        },
    ),
    "line_errors": with_whole(
        [[0, 1, 2, 4], [1, 5, 3, 8]],
        section="The leave-one-out formula",
        inputs=_scatters,
        answer=lambda x, y: _residuals(x, y) / (1 - _leverages(x)),
        memory=lambda x, y: 2e6 if len(x) > 1000 else None,
        mistakes={
            "Those are the residuals. Correct each by its leverage.": _residuals,
            "Divide by 1 - h, not by h.": lambda x, y: _residuals(x, y) / _leverages(x),
            "Each leverage includes 1/n, from the intercept.": (
                lambda x, y: _residuals(x, y) / (1 - _leverages(x) + 1 / len(x))
            ),
        },
    ),
    "ridge.best_column_error": Exercise(
        section="Leakage",
        inputs=_candidate_columns,
        answer=lambda X, y, held, lam: _column_error(X, y, held, lam),
        bug=lambda *given: _column_error(*given, choose_on_all=True),
        mistakes={
            "The held-out rows still leak: they are in the means that you subtract "
            "before choosing the column.": _error_centred_once,
            "The held-out rows still leak: they shift the means, and so the lengths, "
            "of the columns that you compare.": (
                lambda *given: _error_centred_once(*given, centre_y=True)
            ),
            "The held-out rows now leak into the line. Fit it to the rest only.": (
                lambda *given: _column_error(*given, fit_on_all=True)
            ),
        },
    ),
    "forecast_errors": with_whole(
        [[[0], [1], [3], [4]], [1, 5, 4, 15], 1.0, 2],
        section="Leakage",
        inputs=_histories,
        answer=lambda X, y, lam, start: _forecast_errors(X, y, lam, start, 0),
        mistakes={
            "Row i leaks into its own forecast. Fit to the rows before it.": (
                lambda X, y, lam, start: _forecast_errors(X, y, lam, start, 1)
            ),
            "That is one fit to the first rows. Refit as each row arrives.": (
                _errors_of_one_fit
            ),
            "An error is the target minus the prediction.": (
                lambda X, y, lam, start: -_forecast_errors(X, y, lam, start, 0)
            ),
        },
    ),
    "ridge.deal_twins": Exercise(
        section="Leakage",
        inputs=_repeated_rows,
        answer=_deal_twins,
        verify=_verify_deal,
        mistakes={
            "You dealt the rows by position, without looking at their values.": (
                lambda X, k: np.arange(len(X)) % k
            ),
            "You gave each different row its own fold. Share them among k folds.": (
                lambda X, k: np.unique(X, axis=0, return_inverse=True)[1].ravel()
            ),
        },
    ),
    "ridge.left_out_errors": Exercise(
        section="The leave-one-out formula",
        inputs=_fits,
        answer=_left_out_errors,
        mistakes={
            "Those are the ordinary residuals: the held-out rows leak into the fit "
            "that predicts them.": lambda H, y, held: (y - H @ y)[held],
            "That leaves out one row at a time, so the other held-out rows still "
            "leak into each prediction.": (
                lambda H, y, held: ((y - H @ y) / (1 - np.diag(H)))[held]
            ),
            "For a block, the 1 in 1 - h becomes the identity matrix.": (
                lambda H, y, held: solve(1 - H[held][:, held], (y - H @ y)[held])
            ),
            "Those are the predictions. Subtract them from the targets.": (
                lambda H, y, held: y[held] - _left_out_errors(H, y, held)
            ),
        },
    ),
}
