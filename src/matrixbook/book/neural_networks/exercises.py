"""Checks for the chapter on neural networks."""

from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within

Layers = list[tuple[Array, Array]]


def _sizes(rng: Generator) -> Inputs:
    for sizes in ([3, 2], [2, 3, 1], [64, 64, 10], [784, 300, 100, 10], [1, 1, 1, 1]):
        yield (sizes,)
    yield ([2000, 1000, 10],)


def _random_layers(rng: Generator, sizes: tuple[int, ...]) -> Layers:
    return [(rng.normal(size=(p, q)), rng.normal(size=q)) for p, q in pairwise(sizes)]


def _relu_inputs_and_gradients(rng: Generator) -> Inputs:
    yield floats([[2, -1]], [[-3, 4]])
    yield floats([[0, 1], [-2, 3]], [[5, 6], [7, -8]])
    for shape in ((3, 3), (5, 4)):
        yield rng.normal(size=shape), rng.normal(size=shape)


def _chains(rng: Generator) -> Inputs:
    yield ([floats([[1, 2], [0, 1]], [1, 0]), floats([[2, 0], [1, 1]], [0, 3])],)
    for sizes in ((3, 2), (3, 3, 3, 3), (4, 2, 5, 3, 1)):
        yield (_random_layers(rng, sizes),)


def _product(layers: Layers) -> Array:
    return reduce(np.matmul, [W for W, _ in layers])


def _collapse(layers: Layers) -> tuple[Array, Array]:
    image_of_zero = np.zeros(len(layers[0][0]))
    for W, b in layers:
        image_of_zero = image_of_zero @ W + b
    return _product(layers), image_of_zero


def _tanh_layers(rng: Generator) -> Inputs:
    yield floats([[1, 0], [1, 2]], [[0.5, -1], [0, 0.5]], [0, 1], [[1, 0], [2, -1]])
    yield floats([[1], [0]], [[50, -1]], [0, 0], [[1, 1], [2, -1]])  # a saturated unit
    for n, p, q in ((1, 3, 2), (5, 4, 3), (3, 3, 3)):
        yield tuple(rng.normal(size=shape) for shape in ((n, p), (p, q), q, (n, q)))


def _linear_backward(H: Array, W: Array, G: Array) -> tuple[Array, Array, Array]:
    return G @ W.T, H.T @ G, G.sum(axis=0)


def _tanh_backward(H: Array, W: Array, b: Array, G: Array) -> tuple[Array, ...]:
    return _linear_backward(H, W, G / np.cosh(H @ W + b) ** 2)


def _bias_by_mean(H: Array, W: Array, b: Array, G: Array) -> tuple[Array, ...]:
    dH, dW, db = _tanh_backward(H, W, b, G)
    return dH, dW, db / len(H)


def _points(rng: Generator) -> Inputs:
    yield floats([0, 1, 2], [0, 1, 0])
    yield floats([0, 2, 3, 7], [1, 5, 5, 1])
    yield floats([0, 1e-9, 3e-9], [0, 2e-9, -2e-9])
    for n in (2, 9):
        yield np.cumsum(rng.uniform(0.5, 2, n)) - 3, rng.normal(size=n)


def _crease_weights(x: Array, y: Array) -> Array:
    return np.linalg.solve(np.maximum(x[1:, None] - x[:-1], 0), y[1:] - y[0])


def _networks_and_inputs(rng: Generator) -> Inputs:
    layers = [floats([[1, -1], [2, 1]], [0, 0]), floats([[1, 2], [3, 4]], [0, -20])]
    yield layers, np.array([2.0, 1.0])
    yield layers, np.array([0.0, -1.0])  # every unit is off
    yield layers, np.array([0.0, 1.0])  # an input of zero has no mask
    for sizes in ((3, 6, 2), (3, 2), (4, 8, 7, 3), (5, 9, 9, 9, 5)):
        yield _random_layers(rng, sizes), rng.normal(size=sizes[0])


def _local_matrix(layers: Layers, x: Array, *, mask_last: bool = False) -> Array:
    J = np.eye(len(x))
    for depth, (W, b) in enumerate(layers, start=1):
        z = x @ W + b
        on = (z > 0) | (depth == len(layers) and not mask_last)
        x, J = z * on, J @ W * on
    return J


def _data_and_weights(rng: Generator) -> Inputs:
    yield floats([[1, 2], [0, 1]], [[1], [1]])
    yield floats([[1, 2], [0, 1]], [[1], [0]])  # orthonormal, yet not the best
    for n, p, k in ((5, 3, 2), (2, 4, 1), (4, 4, 4)):
        yield rng.normal(size=(n, p)), rng.normal(size=(p, k))


def _first_use(X: Array, W: Array) -> Array:
    return X.T @ (X @ W @ W.T - X) @ W


def _second_use(X: Array, W: Array) -> Array:
    return (X @ W @ W.T - X).T @ X @ W


EXERCISES = {
    "count_parameters": Exercise(
        section="Layers",
        inputs=_sizes,
        unseen=lambda rng: (rng.integers(1, 100, 4).tolist(),),
        answer=lambda sizes: sum(p * q + q for p, q in pairwise(sizes)),
        same=within(rtol=0),
        memory=lambda sizes: 4_000_000 if max(sizes) > 1000 else None,
        mistakes={
            "You counted the weights only. Each unit has a bias too.": (
                lambda sizes: sum(p * q for p, q in pairwise(sizes))
            ),
            "A layer has one bias for each of its outputs, not its inputs.": (
                lambda sizes: sum(p * q + p for p, q in pairwise(sizes))
            ),
            "The inputs are not units, and have no biases.": (
                lambda sizes: sum(p * q for p, q in pairwise(sizes)) + sum(sizes)
            ),
        },
    ),
    "collapse": Exercise(
        section="Layers",
        inputs=_chains,
        answer=_collapse,
        mistakes={
            "You kept only the last bias. The earlier ones reach the output too.": (
                lambda layers: (_product(layers), layers[-1][1])
            ),
            "You added the biases as they are. Each is first multiplied by the "
            "weights that come after it.": (
                lambda layers: (_product(layers), sum(b for _, b in layers))
            ),
        },
    ),
    "tanh_backward": Exercise(
        section="Backpropagation",
        inputs=_tanh_layers,
        answer=_tanh_backward,
        same=within(rtol=1e-5, atol=1e-7),
        mistakes={
            "You left out the tanh. Multiply G by its slopes first.": (
                lambda H, W, b, G: _linear_backward(H, W, G)
            ),
            "The slope is 1 - tanh(z)**2, and you used 1 - z**2.": (
                lambda H, W, b, G: _linear_backward(H, W, G * (1 - (H @ W + b) ** 2))
            ),
            "The slopes are taken at H @ W + b. You left out the bias.": (
                lambda H, W, b, G: _tanh_backward(H, W, 0 * b, G)
            ),
            "Sum the bias's gradient over the rows. Any 1 / n is already in G.": (
                _bias_by_mean
            ),
        },
    ),
    "crease_weights": with_whole(
        [[0, 1, 3], [1, 2, 5]],
        section="Layers",
        inputs=_points,
        answer=_crease_weights,
        mistakes={
            "Those are the slopes. The earlier units are still on, so each new one "
            "supplies only the change of slope.": lambda x, y: np.diff(y) / np.diff(x),
            "The points may be very close, but never equal. Add nothing to the gaps.": (
                lambda x, y: np.diff(np.diff(y) / (np.diff(x) + 1e-12), prepend=0)
            ),
            "You took the points to be 1 apart.": (
                lambda x, y: np.diff(np.diff(y), prepend=0)
            ),
        },
    ),
    "local_matrix": Exercise(
        section="The forward pass",
        inputs=_networks_and_inputs,
        answer=lambda layers, x: _local_matrix(layers, x),
        same=within(rtol=1e-5, atol=1e-7),
        mistakes={
            "You multiplied the weights as if every unit were on.": (
                lambda layers, x: _product(layers)
            ),
            "The last layer has no ReLU, so it has no mask.": (
                lambda layers, x: _local_matrix(layers, x, mask_last=True)
            ),
            "The biases help to decide which units are on.": (
                lambda layers, x: _local_matrix([(W, 0 * b) for W, b in layers], x)
            ),
            "That is the transpose. J has a row for each input.": (
                lambda layers, x: _local_matrix(layers, x).T
            ),
        },
    ),
    "tied_gradient": Exercise(
        section="Back through one layer",
        inputs=_data_and_weights,
        answer=lambda X, W: _first_use(X, W) + _second_use(X, W),
        same=within(rtol=1e-5, atol=1e-7),
        mistakes={
            "That is the gradient through the squeeze alone. Add the rebuilding.": (
                _first_use
            ),
            "That is the gradient through the rebuilding alone. Add the squeeze.": (
                _second_use
            ),
            "The two uses of W have different gradients, so doubling one will not "
            "do.": lambda X, W: 2 * _first_use(X, W),
            "That is twice too large: the half in the loss cancels the 2.": (
                lambda X, W: 2 * (_first_use(X, W) + _second_use(X, W))
            ),
        },
    ),
    "relu_backward": Exercise(
        section="Backpropagation",
        inputs=_relu_inputs_and_gradients,
        answer=lambda Z, G: np.where(Z > 0, G, 0),
        bug=lambda Z, G: np.maximum(G, 0),
        mistakes={
            "A unit that was on passes its gradient back even if that is negative.": (
                lambda Z, G: np.maximum(G, 0) * (Z > 0)
            ),
            "Multiply by the ReLU's slope, 0 or 1, and not by its output.": (
                lambda Z, G: G * np.maximum(Z, 0)
            ),
            "Take the slope at exactly 0 to be 0.": lambda Z, G: G * (Z >= 0),
        },
    ),
}
