"""Checks for the exercises on ridge regression."""

import numpy as np
from numpy.linalg import lstsq, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.fitting import ridge_hat, ridge_solver, with_ones
from matrixbook.exercises.exercise import Exercise, Inputs, close, floats

PENALISED = "You penalised the intercept. Only the coefficients should pay."


def _lines(rng: Generator) -> Inputs:
    yield *floats([0, 1, 2], [10, 11, 12]), 2.0
    yield *floats([1, 3], [5, 1]), 6.0
    yield *floats([2, 2, 2], [1, 5, 3]), 1.0
    yield *floats([0, 1, 2], [1, 5, 3]), 1e12
    for n, lam in ((4, 0.0), (9, 0.3), (30, 50.0)):
        yield rng.normal(3, size=n), rng.normal(-5, size=n), lam


def _tables(rng: Generator) -> Inputs:
    yield *floats([[0], [1], [2]]), 2.0
    yield *floats([[1, 1], [2, 2], [3, 3]]), 1.0
    yield *floats([[7, 0], [7, 1], [7, 5]]), 1e-3
    yield *floats([[0, 1], [1, 0], [2, 5]]), 1e12
    for shape, lam in (((12, 4), 5.0), ((4, 9), 0.5)):
        yield rng.normal(2, size=shape), lam


def _total_unsquared(X: Array, lam: float) -> float:
    s = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    return 1 + np.sum(s / (s + lam))


def _total_uncentred(X: Array, lam: float) -> float:
    s = np.linalg.svd(X, compute_uv=False)
    return 1 + np.sum(s**2 / (s**2 + lam))


def _problems(rng: Generator) -> Inputs:
    yield *floats([[0], [1], [2]], [10, 11, 12]), 4.0
    yield *floats([[0], [1], [2]], [1, 5, 3]), 0.0
    for (n, p), lam in (((5, 2), 9.0), ((12, 4), 0.3), ((3, 6), 2.0)):
        yield rng.normal(1, size=(n, p)), rng.normal(5, size=n), lam


def _padded(X: Array, y: Array, invented: Array) -> tuple[Array, Array]:
    return np.vstack([with_ones(X), invented]), np.append(y, np.zeros(len(invented)))


def _identity(X: Array) -> Array:
    """Return one row for the intercept, and then one for each coefficient."""
    return np.eye(X.shape[1] + 1)


def _verify_padded(
    problem: tuple[Array, Array], X: Array, y: Array, lam: float
) -> str | None:
    found, wanted = lstsq(*problem)[0], ridge_solver(X, lam) @ y
    if close(found, wanted):
        return None
    return f"Least squares gives {found.round(4)}, and ridge {wanted.round(4)}."


def _old_and_new_rows(rng: Generator) -> Inputs:
    yield *floats([[0], [2]], [1, 5], [[4], [8]]), 2.0
    yield *floats([[0], [2]], [1, 5], [[3]]), 2.0
    for n, p, lam in ((6, 2, 0.0), (15, 4, 3.0)):
        units = 10.0 ** np.arange(-p, p, 2)
        X, X_new = (units * rng.normal(2, size=(rows, p)) for rows in (n, 4))
        yield X, rng.normal(size=n), X_new, lam


def _scaled_forecast(
    X: Array, y: Array, X_new: Array, lam: float, mean_of: Array, spread_of: Array
) -> Array:
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    Z_new = (X_new - mean_of.mean(axis=0)) / spread_of.std(axis=0)
    return with_ones(Z_new) @ ridge_solver(Z, lam) @ y


def _repeats(rng: Generator) -> Inputs:
    yield floats([[1], [3]], [5])
    yield floats([[1, 4], [3, 4], [5, 1]], [1, 5])
    yield floats([[2, -1], [2, -1]], [2, -1])
    yield rng.normal(size=(6, 6)), rng.normal(size=6)
    yield rng.normal(1, size=(30, 4)), rng.normal(size=4)


def _parts(P: Array, truth: Array) -> tuple[float, float]:
    variance = P.var(axis=0).mean()
    return np.mean((P - truth) ** 2) - variance, variance


def _with_guesses(rng: Generator) -> Inputs:
    yield *floats([[0], [1], [2]], [1, 5, 3]), 2.0, *floats([3])
    yield *floats([[0], [1], [2]], [1, 5, 3]), 0.0, *floats([-7])
    yield *floats([[0], [1], [2]], [1, 5, 3]), 1e12, *floats([-7])
    for n, p in ((8, 3), (3, 6)):
        yield rng.normal(2, size=(n, p)), rng.normal(size=n), 1.5, rng.normal(size=p)


def _slopes(X: Array, y: Array, lam: float) -> Array:
    return (ridge_solver(X, lam) @ y)[1:]


def _wide_tables(rng: Generator) -> Inputs:
    yield *floats([[0, 1, 4], [2, 1, 0]], [1, 5]), 2.0
    yield *floats([[1, 2, 0, 1], [1, 2, 0, 1], [3, 0, 1, 1]], [1, 2, 6]), 0.5
    for n, p in ((5, 9), (6, 1000)):
        yield rng.normal(1, size=(n, p)), rng.normal(3, size=n), 4.0


def _by_rows(Z: Array, y: Array, lam: float) -> Array:
    return np.asarray(Z.T @ solve(Z @ Z.T + lam * np.eye(len(y)), y - y.mean()))


def _factors_alone(X: Array, y: Array, lam: float) -> Array:
    U, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return np.asarray(Vt.T @ (s**2 / (s**2 + lam) * (U.T @ (y - y.mean()))))


EXERCISES = {
    "ridge_line": Exercise(
        section="Ridge with one column",
        inputs=_lines,
        answer=lambda x, y, lam: tuple(ridge_solver(x, lam) @ y),
        mistakes={
            PENALISED: lambda x, y, lam: tuple(ridge_solver(x, lam, lam) @ y),
            "The mean of y is the height of the line at the mean of x. The intercept "
            "is its height at 0.": (
                lambda x, y, lam: (y.mean(), (ridge_solver(x, lam) @ y)[1])
            ),
            "You added lam to a mean of squares. The loss uses their sum.": (
                lambda x, y, lam: tuple(ridge_solver(x, len(x) * lam) @ y)
            ),
            "That is least squares: lam has no effect.": (
                lambda x, y, lam: tuple(ridge_solver(x, 0) @ y)
            ),
            "Return the intercept first.": (
                lambda x, y, lam: tuple(ridge_solver(x, lam) @ y)[::-1]
            ),
        },
    ),
    "total_leverage": Exercise(
        section="The effective number of parameters",
        inputs=_tables,
        answer=lambda X, lam: np.trace(ridge_hat(X, lam)),
        mistakes={
            PENALISED: lambda X, lam: np.trace(ridge_hat(X, lam, lam)),
            "You left out the intercept, which adds 1/n to every leverage.": (
                lambda X, lam: np.trace(ridge_hat(X, lam)) - 1
            ),
            "Centre X before you take its singular values.": _total_uncentred,
            "A shrinkage factor compares lam with the square of s.": _total_unsquared,
        },
    ),
    "predict_scaled": Exercise(
        section="Ridge and the units of a column",
        inputs=_old_and_new_rows,
        answer=lambda X, y, X_new, lam: _scaled_forecast(X, y, X_new, lam, X, X),
        bug=lambda X, y, X_new, lam: _scaled_forecast(X, y, X_new, lam, X_new, X_new),
        mistakes={
            "The new rows are still divided by their own standard deviations.": (
                lambda X, y, X_new, lam: _scaled_forecast(X, y, X_new, lam, X, X_new)
            ),
            "The new rows are still centred on their own means.": (
                lambda X, y, X_new, lam: _scaled_forecast(X, y, X_new, lam, X_new, X)
            ),
            "With ddof=1 the columns are a little shorter, so the penalty bites "
            "harder. Leave std to divide by n.": lambda X, y, X_new, lam: (
                _scaled_forecast(X, y, X_new, lam * len(X) / (len(X) - 1), X, X)
            ),
            "That is ridge on the raw columns. Standardise them.": (
                lambda X, y, X_new, lam: with_ones(X_new) @ ridge_solver(X, lam) @ y
            ),
        },
    ),
    "error_parts": Exercise(
        section="Bias and variance",
        inputs=_repeats,
        answer=_parts,
        mistakes={
            "Square the bias at each place before you average, or misses on opposite "
            "sides cancel.": lambda P, truth: (
                np.mean(P - truth) ** 2,
                _parts(P, truth)[1],
            ),
            "Average the fits before you square. Yours is the whole error.": (
                lambda P, truth: (np.mean((P - truth) ** 2), _parts(P, truth)[1])
            ),
            "The variance is taken down each column, at one place at a time.": (
                lambda P, truth: (_parts(P, truth)[0], P.var())
            ),
            "Return the squared bias first.": lambda P, truth: _parts(P, truth)[::-1],
        },
    ),
    "as_least_squares": Exercise(
        section="The ridge penalty",
        inputs=_problems,
        answer=lambda X, y, lam: _padded(X, y, np.sqrt(lam) * _identity(X)[1:]),
        verify=_verify_padded,
        mistakes={
            PENALISED: lambda X, y, lam: _padded(X, y, np.sqrt(lam) * _identity(X)),
            "You penalised the intercept: the column of ones runs on into the "
            "invented rows, where it should be 0.": lambda X, y, lam: _padded(
                X, y, with_ones(np.sqrt(lam) * np.eye(X.shape[1]))
            ),
            "With X centred, the intercept is the height at the mean row. Leave X "
            "as it is.": lambda X, y, lam: _padded(
                X - X.mean(axis=0), y, np.sqrt(lam) * _identity(X)[1:]
            ),
            "Residuals get squared, so the invented rows need the root of lam.": (
                lambda X, y, lam: _padded(X, y, lam * _identity(X)[1:])
            ),
        },
    ),
    "shrink_towards": Exercise(
        section="Ridge with many columns",
        inputs=_with_guesses,
        answer=lambda X, y, lam, guess: guess + _slopes(X, y - X @ guess, lam),
        mistakes={
            "That shrinks towards zero: guess played no part.": (
                lambda X, y, lam, guess: _slopes(X, y, lam)
            ),
            "That is the correction to the guess. Add the guess back.": (
                lambda X, y, lam, guess: _slopes(X, y - X @ guess, lam)
            ),
            "The correction should fit only what the guess leaves unexplained.": (
                lambda X, y, lam, guess: guess + _slopes(X, y, lam)
            ),
        },
    ),
    "wide_ridge": Exercise(
        section="Ridge with many columns",
        inputs=_wide_tables,
        answer=lambda X, y, lam: _by_rows(X - X.mean(axis=0), y, lam),
        memory=lambda X, y, lam: 2e6 if X.shape[1] >= 1000 else None,
        mistakes={
            "Centre the columns of X first.": _by_rows,
            "A shrinkage factor multiplies the least-squares amount, which is divided "
            "by s. Use s / (s**2 + lam).": _factors_alone,
        },
    ),
}
