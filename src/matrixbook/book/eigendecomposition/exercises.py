"""Checks for the chapter on eigendecomposition."""

from typing import Any

import numpy as np
from numpy.linalg import eig, eigh, eigvals, eigvalsh, inv, norm, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_digits
from matrixbook.exercises.exercise import (
    Exercise,
    Function,
    Inputs,
    floats,
    rows_up_to_sign,
    within,
)


def _orthogonal(rng: Generator, n: int) -> Array:
    return np.asarray(np.linalg.qr(rng.normal(size=(n, n)))[0])


def _slanted(rng: Generator, n: int) -> Array:
    """Columns that are not perpendicular, yet far from dependent."""
    return _orthogonal(rng, n) * np.linspace(1, 3, n) @ _orthogonal(rng, n)


def _build(values: Array, V: Array) -> Array:
    return V @ np.diag(values) @ inv(V)


def _eigenvectors(rng: Generator) -> Inputs:
    yield floats([[2, 1], [1, 2]], [1, 1])
    yield floats([[1, 4], [1, 1]], [-2, 1])
    yield floats([[2, 0], [1, 5]], [0, 3])
    yield floats([[1, 2], [2, 4]], [2, -1])
    yield floats([[3, 1], [1, 3]], [1, -1])
    yield floats([[4, 1], [0, 2]], [-2, 0])
    yield floats([[1, 4], [1, 1]], [-2e-12, -1e-12])
    yield floats([[1, 4], [1, 1]], [-2e12, 1e12])
    yield floats([[7, 0, 0], [1, 1, 3], [2, 3, 1]], [0, 1, -1])
    yield floats([[7, 1, 1], [0, 2, 0], [0, 0, 3]], [-3, 0, 0])
    values, V = rng.normal(size=5), _slanted(rng, 5)
    yield _build(values, V), V[:, 2]


def _over_the_largest(A: Array, v: Array) -> float:
    return float((A @ v)[v.argmax()] / v.max())


def _real_pairs(rng: Generator) -> Inputs:
    yield floats([[4, 1], [2, 3]])
    yield floats([[1, 4], [1, 1]])
    yield floats([[-5, 2], [0, 1]])
    yield floats([[1, 2], [2, 4]])
    yield floats([[3, 1], [-1, 1]])
    yield floats([[-2, 1], [1, -2]])
    yield floats([[0, 0], [0, 0]])
    yield (rng.uniform(0.1, 1, size=(2, 2)),)


def _roots(trace: float, determinant: float) -> tuple[float, float]:
    gap = np.sqrt(trace**2 - 4 * determinant)
    return (trace + gap) / 2, (trace - gap) / 2


def _pair(A: Array) -> tuple[float, float]:
    return _roots(np.trace(A), A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0])


def _forecasts(rng: Generator) -> Inputs:
    for x, k in ([0, 2], 2), ([4, 0], 3), ([1, 5], 0), ([-2, 1], 7):
        yield *floats([3, -1], [[2, -2], [1, 1]], x), k
    for k in 0, 4:
        yield *floats([0, 2], [[1, 1], [0, 1]], [3, 1]), k
    yield rng.uniform(-1.2, 1.2, 4), _slanted(rng, 4), rng.normal(size=4), 25


def _spirals(rng: Generator) -> Inputs:
    yield floats([[0, -2], [2, 0]])
    yield floats([[1, -1], [1, 1]])
    yield floats([[1, 1], [-1, 1]])
    yield floats([[-3, -4], [4, -3]])
    yield floats([[1, -2], [1, 3]])
    V = _slanted(rng, 2)
    yield (V @ np.array([[0.3, -0.4], [0.4, 0.3]]) @ inv(V),)


def _upper(A: Array) -> complex:
    return complex(max(eigvals(A), key=np.imag))


def _spiral(value: complex) -> tuple[float, float]:
    return abs(value), float(np.angle(value, deg=True))


def _orders(rng: Generator) -> Inputs:
    yield floats([2, 3], [[1, 1], [0, 1]])
    yield floats([3, -1], [[2, -2], [1, 1]])
    yield floats([0, -2], [[0, 5], [3, 1]])
    yield floats([4, 4], [[1, 2], [3, 4]])
    yield floats([2, 3], [[1e-9, 1e-9], [0, 1e-9]])
    for n in (3, 6):
        yield rng.normal(size=n), _slanted(rng, n)


def _with_a_dominant(rng: Generator) -> Inputs:
    yield floats([[1, 1], [0, 2]])
    yield floats([[2, 1], [0, -3]])
    yield floats([[1, 4], [1, 1]])
    yield floats([[-1, 3], [0, -2]])
    yield floats([[0, 1], [0, -0.5]])
    for values in ([1, -4, 3], [0.2, -0.5, 0.9, 0.4, 0.1]):
        yield (_build(np.array(values), _slanted(rng, len(values))),)


def _dominant(A: Array) -> Array:
    values, V = eig(A)
    v = V[:, np.abs(values).argmax()].real
    return v / v[np.abs(v).argmax()]


def _same_line(actual: Array, expected: Array) -> bool:
    u, v = actual / norm(actual), expected / norm(expected)
    return bool(norm(u - v * np.vdot(v, u)) < 1e-6)


def _populations(rng: Generator) -> Inputs:
    yield floats([[2, 0], [0, 1]])
    yield floats([[1, 4], [1, 1]])
    yield floats([[1, 2], [0, -3]])
    yield floats([[0, -1, 1], [1, 0, 0], [0, 1, 3]])  # the other two are complex
    for n in (3, 6):
        yield (rng.uniform(0.1, 1, size=(n, n)),)


def _sensitivity(A: Array) -> Array:
    v, w = _dominant(A), _dominant(A.T)
    return np.outer(w, v) / (w @ v)


def _sensitivity_unscaled(A: Array) -> Array:
    w, v = (V[:, np.abs(values).argmax()].real for values, V in (eig(A.T), eig(A)))
    return np.outer(w, v)


def _onto_dominant(A: Array) -> Array:
    v = _dominant(A)
    return np.outer(v, v) / (v @ v)


def _unseen_spiral(rng: Generator) -> tuple[Any, ...]:
    a, b, squash = rng.uniform([-2, 0.5, 0.5], 2)
    return (np.array([[a, -b * squash], [b / squash, a]]),)


def _clouds(rng: Generator) -> Inputs:
    yield floats([[-2, -1], [0, 0], [2, 1]])
    yield floats([[1, 1], [3, 3], [4, 3], [5, 5], [7, 3]])
    yield floats([[9, 1, 0], [9, 4, -1], [9, 7, -5]])
    for n, p in ((8, 3), (30, 6)):
        # Columns that are centred and orthogonal fix the gap between the eigenvalues.
        Q = np.linalg.qr(np.column_stack([np.ones(n), rng.normal(size=(n, p))]))[0]
        yield (100 * Q[:, 1:] * 0.9 ** np.arange(p) @ _orthogonal(rng, p) + 50,)


def _top_of_gram(Z: Array) -> Array:
    return np.asarray(eigh(Z.T @ Z)[1][:, -1])


def _draw_direction(main_direction: Function) -> str:
    digits = load_digits()
    learn, test, labels = digits.X[:1000], digits.X[1000:], digits.y[1000:]
    v = np.asarray(main_direction(learn.copy()), float)
    v = v * np.sign(v[np.abs(v).argmax()])
    along = (test - learn.mean(axis=0)) @ v
    order = np.argsort([along[labels == digit].mean() for digit in range(10)])
    marks = np.where(v > 0.1, "+", np.where(v < -0.1, "-", ".")).reshape(8, 8)
    pixel = test[:, learn.std(axis=0).argmax()]
    return "\n".join(
        [
            "Your direction, from 1,000 digits, with its large weights marked:",
            *("  " + " ".join(row) for row in marks),
            f"Standard deviation of the other {len(test)} digits",
            f"  along your direction:        {along.std(ddof=1):4.1f}",
            f"  in the most variable pixel:  {pixel.std(ddof=1):4.1f}",
            "Their averages along it, from low to high: " + " ".join(map(str, order)),
        ]
    )


EXERCISES = {
    "eigenvalue_of": Exercise(
        section="Eigenvectors and eigenvalues",
        inputs=_eigenvectors,
        answer=lambda A, v: (v @ A @ v) / (v @ v),
        mistakes={
            "You took v to have length 1. Divide by v @ v.": lambda A, v: v @ A @ v,
            "A ratio of lengths loses the sign of the eigenvalue.": (
                lambda A, v: norm(A @ v) / norm(v)
            ),
            "You divided by the first entry of v, which may be zero.": (
                lambda A, v: (A @ v)[0] / v[0]
            ),
            "The highest entry of v may be zero, when the others are negative.": (
                _over_the_largest
            ),
            "The entries of v may add up to zero.": (
                lambda A, v: (A @ v).sum() / v.sum()
            ),
            "Dividing entry by entry gives nan where v has a zero.": (
                lambda A, v: np.mean(A @ v / v)
            ),
        },
    ),
    "two_eigenvalues": Exercise(
        section="Finding the eigenvalues",
        inputs=_real_pairs,
        answer=_pair,
        # Rounding moves a repeated root by about 1e-8.
        same=within(rtol=1e-6, atol=1e-6),
        mistakes={
            "Return the higher eigenvalue first.": lambda A: _pair(A)[::-1],
            "The polynomial has minus the trace in the middle, so the formula starts "
            "with plus the trace.": lambda A: _pair(-A),
            "The determinant is ad - bc. You added the two products.": (
                lambda A: _roots(np.trace(A), A[0, 0] * A[1, 1] + A[0, 1] * A[1, 0])
            ),
            "Divide the whole of the quadratic formula by 2.": lambda A: _pair(2 * A),
            "Order them as numbers, not by size: 1 is higher than -5.": (
                lambda A: tuple(sorted(_pair(A), key=abs, reverse=True))
            ),
        },
    ),
    "made_to_order": Exercise(
        section="The eigendecomposition",
        inputs=_orders,
        answer=_build,
        mistakes={
            "The transpose undoes V only if its columns are orthonormal.": (
                lambda values, V: V * values @ V.T
            ),
            "V and its inverse have changed places. The inverse acts first, so it "
            "stands on the right.": lambda values, V: _build(values, inv(V)),
            "The eigenvectors are the columns of V, and you used its rows.": (
                lambda values, V: _build(values, V.T)
            ),
        },
    ),
    "forecast": Exercise(
        section="Stretching along every eigenvector",
        inputs=_forecasts,
        answer=lambda values, V, x, k: V @ (values**k * solve(V, x)),
        mistakes={
            "The entries of x are not its weights. First solve V @ c = x.": (
                lambda values, V, x, k: V @ (values**k * x)
            ),
            "V.T @ x gives the weights only if the columns are orthonormal.": (
                lambda values, V, x, k: V @ (values**k * (V.T @ x))
            ),
            "Those are the new weights. Multiply by V to add the parts up.": (
                lambda values, V, x, k: values**k * solve(V, x)
            ),
            "Raise the eigenvalues to the power k, but not the weights.": (
                lambda values, V, x, k: V @ (values * solve(V, x)) ** k
            ),
        },
    ),
    "long_run": Exercise(
        section="Eigenvalues in NumPy",
        inputs=_with_a_dominant,
        answer=_dominant,
        same=_same_line,
        bug=lambda A: eig(A)[1][eig(A)[0].real.argmax()].real,
        mistakes={
            "One fault is left: a negative eigenvalue can be the largest in size.": (
                lambda A: eig(A)[1][:, eig(A)[0].real.argmax()].real
            ),
            "One fault is left: the eigenvectors are the columns of V.": (
                lambda A: eig(A)[1][np.abs(eig(A)[0]).argmax()].real
            ),
            "`eig` does not put the dominant eigenvalue first.": (
                lambda A: eig(A)[1][:, 0].real
            ),
            "`eigh` reads only one triangle, and A is not symmetric.": (
                lambda A: eigh(A)[1][:, np.abs(eigvalsh(A)).argmax()]
            ),
        },
    ),
    "spiral": Exercise(
        section="Complex eigenvalues",
        inputs=_spirals,
        unseen=_unseen_spiral,
        answer=lambda A: _spiral(_upper(A)),
        mistakes={
            "That angle is in radians. Ask for degrees.": (
                lambda A: (abs(_upper(A)), np.angle(_upper(A)))
            ),
            "You took the eigenvalue below the axis. Drop the angle's sign.": (
                lambda A: _spiral(_upper(A).conjugate())
            ),
            "The stretch is the eigenvalue's size, not its real part.": (
                lambda A: (_upper(A).real, _spiral(_upper(A))[1])
            ),
            "The first column tells the stretch and turn only for a multiple of a "
            "rotation matrix. Use an eigenvalue.": (
                lambda A: _spiral(complex(A[0, 0], abs(A[1, 0])))
            ),
        },
    ),
    "sensitivity": with_whole(
        [[[2, 1], [3, 4]]],
        section="Which stage of life matters most",
        inputs=_populations,
        answer=_sensitivity,
        # Loose enough for nudging each entry in turn, which is a right answer too.
        same=within(rtol=1e-3, atol=2e-4),
        mistakes={
            "That is the transpose: w goes with the row and v with the column.": (
                lambda A: _sensitivity(A).T
            ),
            "The lengths and signs of w and v must not matter. Divide by w @ v.": (
                _sensitivity_unscaled
            ),
            "You used v twice. Unless A is symmetric, A.T has other eigenvectors.": (
                _onto_dominant
            ),
        },
    ),
    "main_direction": with_whole(
        [[[0, 1], [1, 3], [4, 4]]],
        section="Power iteration",
        inputs=_clouds,
        answer=lambda X: _top_of_gram(X - X.mean(axis=0)),
        same=rows_up_to_sign,
        result=_draw_direction,
        mistakes={
            "Centre the table first, or the direction is pulled towards the average "
            "row.": lambda X: _top_of_gram(X),
            "Subtract each column's own mean, with axis=0.": (
                lambda X: _top_of_gram(X - X.mean())
            ),
            "Z @ Z.T has a row for each row of the table. You need Z.T @ Z.": (
                lambda X: _top_of_gram((X - X.mean(axis=0)).T)
            ),
        },
    ),
}
