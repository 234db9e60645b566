"""The dominant eigenvector of a matrix that is known only by its products."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.arrays import Array, as_vector, in_range, precision
from matrixbook.arrays.arguments import as_count, as_number

Multiply = Callable[[Array], ArrayLike]

# Not a seed that callers use, or a matrix of theirs could be built from our very start.
SEED = 7_361_904_258
WINDOW = 8  # steps over which an entry's peak is taken, since it may oscillate
FLOOR = math.log(1e-290)  # below this, an entry is about to lose digits


class Step(NamedTuple):
    value: float
    x: Array
    slack: float  # the tolerance, or the products' precision if that is coarser
    settled: bool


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
    if not callable(multiply):
        raise ValueError("multiply must be a function: for a matrix A, pass A.dot")
    x = as_vector(start, "start")
    if not x.any():
        raise ValueError("start is the zero vector, which has no direction")
    tol = as_number(tol, "tol", above=0, below=1)
    max_steps = as_count(max_steps, "max_steps", 1)

    # A start that holds none of the dominant eigenvector settles on a lesser one, and
    # nothing in that run shows it. A random start holds some of every eigenvector.
    noise = np.random.default_rng(SEED).normal(size=len(x))
    best = _settle(_steps(multiply, noise, tol), max_steps)
    if best is None:
        raise np.linalg.LinAlgError(
            f"power iteration did not converge in {max_steps} steps.\n"
            "The two largest eigenvalues may be equal, or close, in size."
        )
    own = _settle(_steps(multiply, x, tol), max_steps)
    if own and abs(own.value) >= abs(best.value) * (1 - max(own.slack, 1e-7)):
        best = own
    return best.value, best.x


def _settle(steps: Iterator[Step], limit: int) -> Step | None:
    """Return a step that has settled for good, or None if `limit` steps find none."""
    taken = 0
    while taken < limit:
        step, taken = next(steps), taken + 1
        if not step.settled:
            continue
        if step.value == 0:
            return step
        # In unlike units, the dominant part can hide in entries too small to disturb
        # the residual. It shows by growing steadily, as rounding error does not.
        rising, before = np.ones(len(step.x), bool), np.abs(step.x)
        while step.settled and step.value and taken < limit + WINDOW:
            peak = np.zeros(len(step.x))
            for step in islice(steps, WINDOW):
                np.maximum(peak, np.abs(step.x), out=peak)
            rising &= peak > before * (1 + WINDOW * step.slack)
            if step.settled and not (step.value and rising.any()):
                return step
            before, taken = peak, taken + WINDOW
    return None


def _steps(multiply: Multiply, y: Array, tol: float) -> Iterator[Step]:
    """Multiply for ever, or until a product is zero."""
    previous, slack = math.inf, 0.0
    gains: list[float] = []  # the logarithm of each step's stretch
    growth, flushed = 0.0, False
    while True:
        x = y / y[np.abs(y).argmax()]  # fixes the sign, and keeps squares in range
        x /= np.linalg.norm(x)
        flushed |= bool(gains and np.count_nonzero(x) < np.count_nonzero(y))
        product = multiply(x.copy())
        y = as_vector(product, "multiply(x)")
        if len(y) != len(x):
            raise ValueError(f"multiply turned {len(x)} entries into {len(y)}")
        slack = slack or max(tol, 8 * float(precision(product)[0]))
        if not y.any():
            # Zero is the eigenvalue, unless underflow made it so.
            least, most = min(gains, default=0), max(gains, default=0)
            _refuse_underflow(-math.inf if flushed else min(least, 0) + least - most)
            yield Step(0.0, x + 0.0, slack, True)
            return
        size = np.abs(y).max()
        _refuse_underflow(math.log(size))
        with np.errstate(over="ignore"):
            value = float(in_range(x @ y, "the eigenvalue"))
        gain = math.log(size) + math.log(np.linalg.norm(y / size))
        gains.append(gain)
        growth += gain
        # A small residual alone is not enough: a huge entry of the matrix can turn a
        # negligible entry of x into a large part of the value.
        steady = abs(value - previous) <= slack * abs(value)
        settled = steady and np.abs(y / size - value / size * x).max() <= slack
        if settled:
            # Whatever grows at this rate has been outgrown by so much on the way here.
            outgrown = max(growth - len(gains) * gain, 0)
            _refuse_underflow(min(gain, 0) - outgrown)
        yield Step(value, x, slack, bool(settled))
        previous = value


def _refuse_underflow(log_size: float) -> None:
    if log_size < FLOOR:
        raise ValueError(
            "part of multiply(x) would be too small for float64: rescale the matrix, "
            "or give the entries of x more alike units"
        )
