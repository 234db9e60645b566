"""Numerical gradients, conjugate gradients and logistic regression."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.linalg import LinAlgError, norm
from numpy.typing import ArrayLike

from matrixbook.algorithms.decompositions import lengths, scales, triangle
from matrixbook.algorithms.dependence import split_columns
from matrixbook.algorithms.differences import find_slope
from matrixbook.algorithms.regression import LinearModel
from matrixbook.arrays import Array, Indices, as_table, as_vector, in_range, precision
from matrixbook.arrays.arguments import as_count, as_number, as_penalty
from matrixbook.arrays.labels import check_rows, column_names
from matrixbook.arrays.tensors import as_tensor
from matrixbook.plain.gradient_descent import sigmoid


def numerical_gradient(
    f: Callable[[Array], float], x: ArrayLike, h: float | None = None
) -> Array:
    """Estimate the gradient of f by central differences. It has the shape of x.

    Unless h is given, each entry gets the nudge that measures its slope best.
    """
    point = as_tensor(x, "x")
    h = None if h is None else as_number(h, "h", above=0)
    value = f(point.copy())
    try:
        here = as_number(value, "f(x)")
    except ValueError as error:
        raise ValueError(f"f must return a single finite number: {error}") from None
    eps = float(precision([value])[0])

    gradient = np.empty(point.shape)
    for index in np.ndindex(point.shape):
        t, along = float(point[index]), partial(_value_with, f, point, index)
        slope = find_slope(along, t, here, eps) if h is None else _central(along, t, h)
        if slope is None:
            raise ValueError(
                f"no nudge finds the slope for entry {list(index)} of x, {t:g}: f has "
                "a corner, a jump or an edge there, or rounding hides its changes.\n"
                "To use a fixed nudge all the same, pass h."
            )
        gradient[index] = slope
    return in_range(gradient, "the gradient")


def _value_with(
    f: Callable[[Array], float], x: Array, index: tuple[int, ...], t: float
) -> float:
    """Return f with one entry of x replaced, or NaN if that leaves f's domain."""
    moved = x.copy()
    moved[index] = t
    try:
        with np.errstate(all="ignore"):
            value = f(moved)
        return as_number(value, "f(x)")
    except (ArithmeticError, ValueError):
        return math.nan


def _central(f: Callable[[float], float], t: float, h: float) -> float:
    run = (t + h) - (t - h)  # 2h, as it was really stored
    if run == 0:
        raise ValueError(f"h = {h:g} is too small to change the entry {t:g}")
    rise = f(t + h) - f(t - h)
    if math.isnan(rise):
        raise ValueError(f"f must return a single finite number within {h:g} of x")
    return rise / run


def conjugate_gradients(
    multiply: Callable[[Array], ArrayLike],
    c: ArrayLike,
    *,
    tol: float = 1e-10,
    max_steps: int | None = None,
) -> Array:
    """Return an x with ‖Hx − c‖ ≤ tol × ‖c‖, where multiply(x) is Hx.

    H must be symmetric and positive definite.
    """
    target = as_vector(c, "c", empty=True)
    tol = as_number(tol, "tol", above=0, below=1)
    n = len(target)
    limit = as_count(
        10_000 + 20 * n if max_steps is None else max_steps, "max_steps", 1
    )
    if not target.any():
        return np.zeros(n)

    def times(v: Array) -> Array:
        """Multiply at size 1, so that only H's own size can leave float64's range."""
        size = _power_of_two(v)
        result = multiply(v / size)
        Hv = as_vector(result, "multiply(x)")
        if len(Hv) != n:
            raise ValueError(f"multiply turned {n} entries into {len(Hv)}")
        check_rows(result, c, "multiply(x)", "c")
        return Hv * size

    unit = _power_of_two(target)
    target = target / unit
    x, r, d = np.zeros(n), target, target
    small, last = tol * norm(target), math.inf
    for _ in range(limit):
        d = d / _power_of_two(d)
        Hd = times(d)
        curvature = d @ Hd
        if curvature <= 0:
            raise LinAlgError("the matrix is not positive definite")
        eta = d @ r / curvature
        x, r = in_range(x + eta * d, "the solution"), r - eta * Hd
        d = r - (r @ Hd / curvature) * d
        if norm(r) <= small:
            # Rounding parts the running residual from the true one: restart from that.
            r = d = target - times(x)
            if norm(r) <= small:
                with np.errstate(over="ignore"):
                    in_range(np.abs(x).max() * unit, "the solution", nonzero=True)
                return x * unit
            if norm(r) > last / 2:
                raise LinAlgError(
                    f"conjugate gradients did not converge to {tol:g}: rounding in "
                    f"multiply keeps the residual at {norm(r) / norm(target):.0e} of c."
                    "\nRaise tol, or rescale the unknowns to improve the conditioning."
                )
            last = float(norm(r))
    raise LinAlgError(
        f"conjugate gradients did not converge to {tol:g} within {limit} steps.\n"
        "The matrix may be unsymmetric, or too ill-conditioned for this tol."
    )


def _power_of_two(v: Array) -> float:
    """Return about the largest entry's size. Dividing by it rounds nothing."""
    return math.ldexp(0.5, math.frexp(np.abs(v).max())[1])


def as_signs(y: Array) -> Array:
    """Turn labels 0 and 1 into −1 and +1."""
    if set(y) != {0, 1}:
        found = np.unique(y)[:5].tolist()
        raise ValueError(f"y must hold both 0 and 1 and nothing else, but has {found}")
    return 2 * y - 1


@dataclass(frozen=True)
class LogisticModel:
    """A linear score, and the probabilities and labels that follow from it."""

    score: LinearModel

    def probability(self, X: ArrayLike) -> Array:
        """Return, for each row, the probability that its label is 1."""
        return sigmoid(self.score.predict(X))

    def predict(self, X: ArrayLike) -> Indices:
        """Return the likelier label, 0 or 1, of each row."""
        return (self.score.predict(X) > 0).astype(np.intp)


def fit_logistic(
    X: ArrayLike, y: ArrayLike, lam: float = 1.0, *, max_steps: int = 1000
) -> LogisticModel:
    """Minimise the summed log loss plus λ‖β‖²/2.

    With no penalty, of equal fits take the shortest β in standardised units.
    """
    table, lam = as_table(X, y), as_penalty(lam)
    max_steps = as_count(max_steps, "max_steps", 1)
    rows, s, n = table[:, :-1], as_signs(table[:, -1]), len(table)

    # Only the independent columns are fitted. Their coefficients θ then go to all the
    # columns as the shortest β that gives the same scores, whose length is ‖Lθ‖.
    basis, rest, T = split_columns(rows, precision(X))
    spread = scales(rows - rows.mean(axis=0), n)
    units = np.ones(len(spread)) if lam else spread  # in which β is to be short
    T = T * (spread / units)[rest] / (spread / units)[basis, None]
    _exchange(basis, rest, T)
    L = np.linalg.inv(triangle(np.vstack([np.eye(len(basis)), T.T]))).T

    origin = np.median(rows, axis=0)  # an outlier would drag a mean from all the rest
    d = np.hypot(spread[basis], math.sqrt(lam))
    A = np.column_stack([np.ones(n), (rows - origin)[:, basis] / d])
    root = np.column_stack([np.zeros(len(basis)), math.sqrt(lam) * L / d])
    w = _newton(A, s, root, lam, max_steps)

    with np.errstate(over="ignore", invalid="ignore"):
        theta, beta = w[1:] / d * units[basis], np.zeros(len(spread))
        beta[rest] = (L @ T).T @ (L @ theta)
        beta[basis] = theta - T @ beta[rest]
        beta = in_range(beta / units, "the coefficients")
    # The medians need not obey the columns' dependence, so w[0] is not the score there.
    intercept = np.median(A @ w - (rows - origin) @ beta) - origin @ beta
    return LogisticModel(LinearModel(beta, float(intercept), column_names(X)))


def _exchange(basis: Indices, rest: Indices, T: Array) -> None:
    """Swap columns into the basis, in place, until no entry of T is large.

    With two near copies in the basis, other columns are huge multiples of their gap.
    """
    while np.abs(T).max(initial=0) > 100:
        i, j = np.unravel_index(np.abs(T).argmax(), T.shape)
        column, row = T[:, j].copy(), T[i] / T[i, j]
        T -= np.outer(column, row)
        T[i], T[:, j] = row, -column / column[i]
        T[i, j] = 1 / column[i]
        basis[i], rest[j] = rest[j], basis[i]


def _newton(A: Array, s: Array, root: Array, lam: float, max_steps: int) -> Array:
    """Minimise the log loss of the scores Aw, for signs s, plus ‖root w‖²/2."""

    def loss(w: Array) -> float:
        return np.logaddexp(0, -s * (A @ w)).sum() + np.sum((root @ w) ** 2) / 2

    w, first = np.zeros(A.shape[1]), 0.0
    for _ in range(max_steps):
        z = A @ w
        wrong = sigmoid(-s * z)  # q − y, without a subtraction that would lose it
        if wrong.max() < 1e-280 or (lam == 0 and np.all(s * z > 0)):
            raise _separable(lam)

        # H is MᵀM. Forming it would square the condition number of similar columns.
        M = np.sqrt(wrong * sigmoid(s * z))[:, None] * A
        R = _root_of_hessian(np.vstack([M, root]), first)
        size = lengths(R)
        if size.min() < 1e-140:
            raise _separable(lam)
        condition = np.linalg.cond(R / size)
        first = first or float(condition)
        if condition > 1e7 * first:  # the loss has gone flat, to within rounding
            raise _separable(lam)

        gradient = root.T @ (root @ w) - A.T @ (s * wrong)
        step = np.linalg.solve(R, np.linalg.solve(R.T, gradient))
        slack = 1e-15 * (np.abs(A) @ np.abs(w))  # the rounding in each score
        if np.all(np.abs(A @ step) <= 1e-6 + 100 * slack):
            return w - step
        ceiling = loss(w) * (1 + 1e-12) + wrong @ slack
        while loss(w - step) > ceiling:
            step /= 2
        w = w - step
    raise LinAlgError(
        f"Newton's method did not converge within {max_steps} steps.\n"
        "Raise max_steps, or if the classes are nearly separable, use a larger lam."
    )


def _root_of_hessian(M: Array, condition: float) -> Array:
    """Return the triangle R with RᵀR = MᵀM, by Cholesky while that is safe."""
    if condition < 1e3:
        try:
            R: Array = np.asarray(np.linalg.cholesky(M.T @ M)).T
            if np.linalg.cond(R / lengths(R)) < 1e4:
                return R
        except LinAlgError:
            pass
    return triangle(M)


def _separable(lam: float) -> LinAlgError:
    remedy = (
        f"lam = {lam:g} is lost beside columns of this size: standardise X, or"
        if lam
        else "The loss then has no minimum:"
    )
    return LinAlgError(
        "Newton's method did not converge: a hyperplane separates the classes, or "
        f"part of one.\n{remedy} use a larger lam."
    )
