"""Least squares by us and by the peers, and a table of each one's correct digits."""

from collections.abc import Callable, Iterable

import numpy as np
import scipy.linalg
from sklearn.linear_model import LinearRegression

from matrixbook import fit_least_squares
from matrixbook.arrays import Array
from tools.exact import digits

# A name, X, y, and the true coefficients: the intercept first, if there is one.
Problem = tuple[str, Array, Array, Array]


def ours(X: Array, y: Array, intercept: bool) -> Array:
    model = fit_least_squares(X, y, intercept=intercept)
    return np.append(model.intercept, model.coef) if intercept else model.coef


def design(X: Array, intercept: bool) -> Array:
    return np.column_stack([np.ones(len(X)), X]) if intercept else X


def plain_qr(X: Array, y: Array, intercept: bool) -> Array:
    Q, R = np.linalg.qr(design(X, intercept))
    return np.linalg.solve(R, Q.T @ y)


def pivoted_qr(X: Array, y: Array, intercept: bool) -> Array:
    A = design(X, intercept)
    return scipy.linalg.lstsq(A, y, cond=0, lapack_driver="gelsy")[0]


def scikit_learn(X: Array, y: Array, intercept: bool, **settings: float) -> Array:
    model = LinearRegression(fit_intercept=intercept, **settings).fit(X, y)
    return np.append(model.intercept_, model.coef_) if intercept else model.coef_


def scikit_learn_scaled(X: Array, y: Array, intercept: bool) -> Array:
    d = X.std(axis=0)
    found = scikit_learn(X / d, y, intercept, tol=0)
    return found / (np.append(1, d) if intercept else d)


SOLVERS: dict[str, Callable[[Array, Array, bool], Array]] = {
    "Ours": ours,
    "QR": plain_qr,
    "Pivoted QR": pivoted_qr,
    "scikit-learn, scaled": scikit_learn_scaled,
    "scikit-learn, `tol=0`": lambda *problem: scikit_learn(*problem, tol=0),
    "scikit-learn, default": scikit_learn,
}


def print_digits(problems: Iterable[Problem]) -> None:
    """Print a Markdown table, with a row for each problem and one of means."""
    rows = {}
    for name, X, y, truth in problems:
        answers = (solve(X, y, len(truth) > X.shape[1]) for solve in SOLVERS.values())
        rows[name] = [max(0, digits(found, truth)) for found in answers]
    rows["Mean"] = list(np.mean(list(rows.values()), axis=0))
    print("| Problem |", " | ".join(SOLVERS), "|")
    print("|---|" + "--:|" * len(SOLVERS))
    for name, counts in rows.items():
        print(f"| {name} |", " | ".join(f"{count:.1f}" for count in counts), "|")
