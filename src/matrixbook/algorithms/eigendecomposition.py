"""The dominant eigenvector of a matrix that is known only by its products."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.arrays import Array, as_vector, in_range, precision
from matrixbook.arrays.arguments import as_count, as_number, as_product

Multiply = Callable[[Array], ArrayLike]

# Not a seed that callers use, or a matrix of theirs could be built from our very start.
SEED = 7_361_904_258
WINDOW = 8  # steps over which an entry's peak is taken, since it may oscillate


def power_iteration(
    multiply: Multiply,
    start: ArrayLike,
    *,
    tol: float = 1e-10,
    max_steps: int = 10_000,
) -> tuple[float, Array]:
    """Return the dominant eigenvalue of x ↦ multiply(x), and a unit eigenvector.

    The vector's largest entry in size is positive. If the eigenvalue has several
    independent eigenvectors, it is the one that `start` leads to. `tol` bounds
    multiply(x) − λx, relative to λx.
    """
    x = as_vector(start, "start")
    if not x.any():
        raise ValueError("start is the zero vector, which has no direction")
    tol = as_number(tol, "tol", above=0, below=1)
    max_steps = as_count(max_steps, "max_steps", 1)

    # A start that holds none of the dominant eigenvector settles on a lesser one, and
    # nothing in that run shows it. A random start holds some of every eigenvector.
    noise = np.random.default_rng(SEED).normal(size=len(x))
    if (best := _settle(multiply, noise, tol, max_steps)) is None:
        raise np.linalg.LinAlgError(
            f"power iteration did not converge in {max_steps} steps.\n"
            "The two largest eigenvalues may be equal, or close, in size."
        )
    own = _settle(multiply, x, tol, max_steps)
    return own if own and abs(own[0]) >= abs(best[0]) * (1 - max(tol, 1e-6)) else best


def _settle(
    multiply: Multiply, y: Array, tol: float, steps: int
) -> tuple[float, Array] | None:
    """Multiply until the value and the vector are steady, or return None."""
    gains: list[float] = []  # the logarithm of each step's stretch
    value, calm, flushed = math.inf, 0, False
    for step in range(1, steps + 2 * WINDOW):
        x = y / y[np.abs(y).argmax()]  # fixes the sign, and keeps squares in range
        x /= np.linalg.norm(x)
        flushed |= bool(gains and np.count_nonzero(x) < np.count_nonzero(y))
        y, product = as_product(multiply, x)
        tol = max(tol, 8 * precision(product)[0]) if step == 1 else tol
        if not (size := np.abs(y).max()):  # the eigenvalue is 0, unless by underflow
            least = -math.inf if flushed else min(gains, default=0)
            _refuse_underflow(min(least, 0) + least - max(gains, default=0))
            return 0.0, x + 0.0
        _refuse_underflow(math.log(size))
        gains.append(math.log(size) + math.log(np.linalg.norm(y / size)))
        with np.errstate(over="ignore"):
            previous, value = value, float(in_range(x @ y, "the eigenvalue"))
        steady = abs(value - previous) <= tol * abs(value)
        settled = steady and np.abs(y / size - value / size * x).max() <= tol
        if not settled and step >= steps:
            break
        # In unlike units, the dominant part can hide in entries too small to disturb
        # the residual. It shows by growing steadily, as rounding error does not.
        calm = calm + 1 if settled else 0
        if calm <= 1:
            before, peak, rising = np.abs(x), np.zeros(len(x)), np.ones(len(x), bool)
        peak = np.maximum(peak, np.abs(x))
        if calm and calm % WINDOW == 0:
            rising &= peak > before * (1 + WINDOW * tol)
            before, peak = peak, np.zeros(len(x))
            if not rising.any():
                # Whatever grows at this rate was outgrown by so much on the way here.
                outgrown = max(sum(gains) - step * gains[-1], 0)
                _refuse_underflow(min(gains[-1], 0) - outgrown)
                return value, x
    return None


def _refuse_underflow(log_size: float) -> None:
    if log_size < math.log(1e-290):  # below this, an entry is about to lose digits
        raise ValueError(
            "part of multiply(x) would be too small for float64: rescale the matrix, "
            "or give the entries of x more alike units"
        )
