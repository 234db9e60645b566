"""Checks for the chapter on gradients."""

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within


def _lines(rng: Generator) -> Inputs:
    yield *floats([0, 1, 2], [1, 5, 3]), 1.0, 0.0
    yield *floats([0, 1, 2], [1, 5, 3]), 2.0, 1.0
    yield *floats([-2], [3]), 0.5, 2.0
    for n in (4, 30):
        yield rng.normal(size=n), rng.normal(size=n), -1.5, 0.5


def _line_gradient(x: Array, y: Array, b: float, m: float) -> Array:
    misses = b + m * x - y
    return 2 * np.array([misses.sum(), misses @ x])


def _positive(rng: Generator) -> Inputs:
    yield floats([2, 8])
    yield floats([1, 3, 9])
    yield floats([5])
    yield floats([1e-200, 1e-200, 1e-50])
    yield floats([1e200, 1e200, 1e50])
    yield (rng.uniform(0.01, 0.2, 2000),)


def _forms(rng: Generator) -> Inputs:
    yield floats([[1, 2], [0, 3]], [1, -1], [1, 2])
    yield floats([[0, 2], [-2, 0]], [0, 5], [3, 0])
    for n in (1, 3, 6):
        yield rng.normal(size=(n, n)), rng.normal(size=n), rng.normal(size=n)


def _steps(rng: Generator) -> Inputs:
    yield *floats([0, 1, 2], [1, 5, 3]), 1.0, 0.0, 0.125
    yield *floats([-1, 1], [0, 4]), 0.0, 0.0, 0.25
    yield *floats([3], [1]), 2.0, -1.0, 0.5
    for n in (4, 30):
        yield rng.normal(2, 1, n), rng.normal(size=n), -1.5, 0.5, 0.01


def _line_step(
    x: Array, y: Array, b: float, m: float, eta: float
) -> tuple[float, float]:
    for_b, for_m = _line_gradient(x, y, b, m)
    return b - eta * for_b, m - eta * for_m


def _one_after_another(
    x: Array, y: Array, b: float, m: float, eta: float
) -> tuple[float, float]:
    b = _line_step(x, y, b, m, eta)[0]
    return b, _line_step(x, y, b, m, eta)[1]


def _slope_first(
    x: Array, y: Array, b: float, m: float, eta: float
) -> tuple[float, float]:
    m = _line_step(x, y, b, m, eta)[1]
    return _line_step(x, y, b, m, eta)[0], m


def _walks(rng: Generator) -> Inputs:
    yield *floats([[1], [1]], [2, 6]), 0.5, 1
    yield *floats([[1], [1]], [2, 6]), 0.5, 3
    yield *floats([[1, 0], [1, 1], [1, 2]], [1, 5, 3]), 0.25, 2
    yield *floats([[1, 0], [1, 1], [1, 2]], [1, 5, 3]), 0.25, 0
    for n, p in ((5, 5), (30, 3)):
        yield rng.normal(size=(n, p)), rng.normal(size=n), 0.05, 12


def _walk(X: Array, y: Array, eta: float, steps: int) -> Array:
    beta = np.zeros(X.shape[1])
    for _ in range(steps):
        beta = beta + eta * (y - X @ beta) @ X / len(y)
    return beta


def _growths(rng: Generator) -> Inputs:
    yield floats([[1, 0], [1, 2]], [3, 0], [0, 0])
    yield floats([[1], [2]], [1, 5], [1])
    for n, p in ((3, 3), (12, 4)):
        yield rng.normal(size=(n, p)), rng.uniform(0, 3, n), rng.normal(0, 0.5, p)


def _growth_gradient(X: Array, y: Array, beta: Array) -> Array:
    return (np.exp(2 * X @ beta) - y * np.exp(X @ beta)) @ X


def _layers(rng: Generator) -> Inputs:
    yield floats([[1, 2], [0, 1]], [[1, 0], [0, 1]], [0, 0], [[0, 0], [1, 0]])
    yield floats([[1], [2], [3]], [[1, -1]], [2, 0], [[0, 1], [1, 0], [0, 0]])
    for n, p, k in ((1, 3, 2), (4, 4, 4), (9, 3, 5)):
        yield tuple(rng.normal(size=shape) for shape in ((n, p), (p, k), k, (n, k)))


def _layer_gradients(X: Array, W: Array, b: Array, Y: Array) -> tuple[Array, Array]:
    G = X @ W + b - Y
    return (G.T @ X).T, np.ones(len(X)) @ G


EXERCISES = {
    "line_gradient": Exercise(
        section="The chain rule",
        inputs=_lines,
        answer=_line_gradient,
        mistakes={
            "That points downhill. Raising b or m lowers each bracket, so the inner "
            "slopes are negative.": lambda x, y, b, m: -_line_gradient(x, y, b, m),
            "You lost the 2 that comes from the square.": (
                lambda x, y, b, m: _line_gradient(x, y, b, m) / 2
            ),
            "This loss is a sum, so do not divide by the number of points.": (
                lambda x, y, b, m: _line_gradient(x, y, b, m) / len(x)
            ),
            "Give the partial derivative for b first.": (
                lambda x, y, b, m: _line_gradient(x, y, b, m)[::-1]
            ),
        },
    ),
    "geometric_mean": Exercise(
        section="The exponential and the logarithm",
        inputs=_positive,
        answer=lambda v: 2 ** np.log2(v).mean(),
        same=lambda actual, expected: within(rtol=1e-6)(actual / expected, 1.0),
        mistakes={
            "The product is too small or too large for the computer to hold. Add "
            "logarithms instead.": lambda v: np.prod(v) ** (1 / len(v)),
            "That is the logarithm of the answer. Undo it with np.exp.": (
                lambda v: np.log(v).mean()
            ),
            "That is the ordinary mean. Take the logarithms first, and average "
            "those.": lambda v: v.mean(),
        },
    ),
    "gradient_descent.form_gradient": Exercise(
        section="A quadratic form",
        inputs=_forms,
        answer=lambda A, c, x: x @ (A + A.T) + c,
        mistakes={
            "2 * A @ x is right only when A is symmetric.": (
                lambda A, c, x: 2 * A @ x + c
            ),
            "x appears twice in the form, and each appearance gives a term.": (
                lambda A, c, x: A @ x + c
            ),
            "You left out the gradient of c @ x.": lambda A, c, x: (A + A.T) @ x,
        },
    ),
    "line_step": Exercise(
        section="Gradient descent",
        inputs=_steps,
        answer=_line_step,
        bug=_one_after_another,
        mistakes={
            "Now b moves after m has changed. Find both slopes before you move "
            "either.": _slope_first,
            "You stepped uphill.": lambda x, y, b, m, eta: _line_step(x, y, b, m, -eta),
        },
    ),
    "learn_weights": Exercise(
        section="Learning ten weights",
        inputs=_walks,
        answer=_walk,
        mistakes={
            "The loss is a mean, so divide the gradient by the number of rows.": (
                lambda X, y, eta, steps: _walk(X, y, eta * len(y), steps)
            ),
            "The half in the loss cancels the 2.": (
                lambda X, y, eta, steps: _walk(X, y, 2 * eta, steps)
            ),
            "You stepped uphill.": lambda X, y, eta, steps: _walk(X, y, -eta, steps),
            "Find the gradient again at each new point.": (
                lambda X, y, eta, steps: steps * _walk(X, y, eta, 1)
            ),
        },
    ),
    "growth_gradient": Exercise(
        section="The gradient through a matrix",
        inputs=_growths,
        answer=_growth_gradient,
        mistakes={
            "The chain has one more link: multiply by the slope of the exponential.": (
                lambda X, y, beta: (np.exp(X @ beta) - y) @ X
            ),
            "The half in the loss cancels the 2.": (
                lambda X, y, beta: 2 * _growth_gradient(X, y, beta)
            ),
            "That points downhill. The gradient points uphill.": (
                lambda X, y, beta: -_growth_gradient(X, y, beta)
            ),
        },
    ),
    "layer_slopes": Exercise(
        section="The gradient through a matrix",
        inputs=_layers,
        answer=_layer_gradients,
        mistakes={
            "The predictions include b.": (
                lambda X, W, b, Y: _layer_gradients(X, W, 0 * b, Y)
            ),
            "Each entry of b moves a whole column of predictions, so add up that "
            "column's slopes. Do not average them.": lambda X, W, b, Y: (
                _layer_gradients(X, W, b, Y)[0],
                (X @ W + b - Y).mean(axis=0),
            ),
        },
    ),
}
