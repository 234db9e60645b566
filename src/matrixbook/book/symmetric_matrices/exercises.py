"""Checks for the chapter on symmetric matrices."""

from typing import Any

import numpy as np
from numpy.linalg import eig, eigh, eigvals, eigvalsh
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.book.whole import with_whole
from matrixbook.datasets import load_penguins
from matrixbook.exercises.exercise import (
    Exercise,
    Function,
    Inputs,
    close,
    floats,
    rows_up_to_sign,
    within,
)
from matrixbook.plain.eigendecomposition import power_iteration


def _orthogonal(rng: Generator, n: int) -> Array:
    return np.asarray(np.linalg.qr(rng.normal(size=(n, n)))[0])


def _with_eigenvalues(rng: Generator, values: list[float]) -> Array:
    Q = _orthogonal(rng, len(values))
    S = Q * values @ Q.T
    return np.asarray((S + S.T) / 2)


def _tables(rng: Generator) -> Inputs:
    yield floats([[5, 2], [2, 2]], [[1, 0], [1, 1], [2, 1]])
    yield floats([[1, 3], [3, 1]], [[1, -1], [2, 2]])
    yield floats([[1, 3], [3, 1]], [[0, -3]])
    yield floats([[5, 2], [2, 2]], [[2e-12, 1e-12], [-1e12, 2e12]])
    yield _with_eigenvalues(rng, [3, 0, -1]), rng.normal(size=(5, 3))


def _forms(S: Array, X: Array) -> Array:
    return np.asarray((X @ S * X).sum(axis=1))


def _of_each_kind(rng: Generator) -> Inputs:
    yield floats([[2, -1], [-1, 2]])
    yield floats([[1, 3], [3, 1]])
    yield floats([[4, 2], [2, 1]])
    yield floats([[-2, 1], [1, -2]])
    yield floats([[0, 0], [0, 0]])
    yield floats([[-1, 0], [0, 0]])
    yield floats([[5, 0, 0], [0, -1, 0], [0, 0, -1]])
    yield floats([[2e-15, 1e-15], [1e-15, 2e-15]])
    yield floats([[1e-15, 3e-15], [3e-15, 1e-15]])
    yield floats([[1, 0], [0, 1e-7]])
    yield floats([[1, 0], [0, 1e-12]])
    yield floats([[1, 0], [0, -1e-12]])
    for scale in 1, 1e15:
        yield (scale * _with_eigenvalues(rng, [2, 1, 0, 0, 0, 0, 0, 0]),)


def _by_lowest(lowest: float, tiny: float) -> str:
    if lowest > tiny:
        return "definite"
    return "semidefinite" if lowest >= -tiny else "neither"


def _definiteness(S: Array) -> str:
    values = eigvalsh(S)
    return _by_lowest(values[0], 1e-10 * np.abs(values).max())


def _with_negatives(rng: Generator) -> Inputs:
    yield floats([[3, 0], [0, -2]])
    yield floats([[1, 3], [3, 1]])
    yield floats([[6, 2, 0], [2, 5, 4], [0, 4, 6]])
    yield floats([[-2, 1], [1, -2]])
    yield (_with_eigenvalues(rng, [4, 1, 0, -0.5, -6]),)


def _rebuilt(S: Array, *, flip: bool = False, swap: bool = False) -> Array:
    values, Q = eigh(S)
    Q = Q.T if swap else Q
    return np.asarray(Q * (np.abs(values) if flip else values.clip(min=0)) @ Q.T)


def _semidefinite(rng: Generator) -> Inputs:
    yield floats([[4, 0], [0, 9]])
    yield floats([[5, 4], [4, 5]])
    yield floats([[1, 1], [1, 1]])
    yield floats([[0, 0], [0, 0]])
    yield floats([[5e-4, -4e-4], [-4e-4, 5e-4]])
    # A repeated eigenvalue, for which `eig` gives slanted eigenvectors.
    x = np.array([1.0, 2, 3, 4])
    yield (np.eye(4) + np.outer(x, x),)
    # With so many zero eigenvalues, rounding makes at least one of them negative.
    for n, p in ((6, 3), (2, 6), (3, 20)):
        X = rng.normal(size=(n, p))
        yield (X.T @ X,)


def _root(S: Array) -> Array:
    values, Q = eigh(S)
    return Q * np.sqrt(values.clip(min=0)) @ Q.T


def _root_by_rows(S: Array) -> Array:
    values, Q = eigh(S)
    return Q.T * np.sqrt(values.clip(min=0)) @ Q


def _root_unclipped(S: Array) -> Array:
    values, Q = eigh(S)
    return Q * np.sqrt(values) @ Q.T


def _root_by_eig(S: Array) -> Array:
    values, Q = eig(S)
    return np.asarray((Q * np.sqrt(np.abs(values)) @ Q.T).real)


def _squares(rng: Generator) -> Inputs:
    yield floats([[2, 1], [1, 2]])
    yield floats([[0, 100], [0, 0]])
    yield floats([[1, 4], [1, 1]])
    yield floats([[-5, 0], [0, 1]])
    yield floats([[0, -1], [1, 0]])
    yield floats([[-3, 2], [0, -3]])
    for n in (3, 8):
        yield (rng.normal(size=(n, n)),)


def _ends(values: Array) -> tuple[float, float]:
    return values.min(), values.max()


def _symmetric(rng: Generator) -> Inputs:
    yield floats([[5, 2], [2, 2]])
    yield floats([[3, 0, 0], [0, -2, 0], [0, 0, 1]])
    yield floats([[1, -3], [-3, 1]])
    yield floats([[-4, 1], [1, -4]])
    for values in ([-5, 3, 1, -0.5], [8, -6, 4, 2, 1, 0.5]):
        Q = _orthogonal(rng, len(values))
        yield (Q * values @ Q.T,)


def _by_size(S: Array) -> list[float]:
    return sorted(eigvalsh(S), key=abs, reverse=True)


def _runner_up_from_ones(S: Array) -> float:
    first, q = power_iteration(S, np.ones(len(S)), 500)
    return power_iteration(S - first * np.outer(q, q), np.ones(len(S)), 500)[0]


def _unseen_symmetric(rng: Generator, values: Array) -> tuple[Any, ...]:
    return (_with_eigenvalues(rng, list(values)),)


def _measurements(rng: Generator) -> Inputs:
    yield floats([[1, 10], [2, 30], [3, 20]])
    yield floats([[1, 30, 2], [2, 10, 2], [3, 20, 5], [6, 0, 7]])
    for n, p in ((12, 3), (40, 5)):
        shared = rng.normal(size=(n, 1)) * rng.choice([-2, 2], p)
        yield ((shared + rng.normal(5, 1, (n, p))) * rng.uniform(1, 100, p),)


def _standardised(X: Array, ddof: int = 1) -> Array:
    return np.asarray((X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof))


def _spread(Z: Array, which: int = -1, *, row: bool = False) -> tuple[float, Array]:
    values, Q = eigh(Z.T @ Z / (len(Z) - 1))
    return values[which], Q[which] if row else Q[:, which]


def _same_spread(actual: Any, expected: Any) -> bool:
    return close(actual[0], expected[0]) and rows_up_to_sign(actual[1], expected[1])


def _line_up_penguins(greatest_spread: Function) -> str:
    birds = load_penguins()
    variance, q = greatest_spread(birds.X.copy())
    q = np.asarray(q, float) * np.sign(q[-1])
    Z = _standardised(birds.X)
    tries = np.random.default_rng(0).normal(size=(4, 100))
    luck = (Z @ (tries / np.linalg.norm(tries, axis=0))).var(axis=0, ddof=1).max()
    along = Z @ q
    lines = [
        "Weights of bill length, bill depth, flipper length and mass:",
        "  " + "  ".join(f"{weight:+.2f}" for weight in q),
        f"Variance along your direction: {variance:.2f}",
        f"  along any one measurement:   {Z[:, 0].var(ddof=1):.2f}",
        f"  best of 100 random tries:    {luck:.2f}",
        "Where the species lie along it, though it was told none (# is 5 or more):",
    ]
    for name in birds.target_names:
        counts = np.histogram(along[birds.species == name], 35, (-3, 4))[0]
        strip = "".join("#" if n >= 5 else "." if n else " " for n in counts)
        lines.append(f"  {name:10}|{strip}|")
    return "\n".join(lines)


EXERCISES = {
    "rayleigh_quotients": Exercise(
        section="The Rayleigh quotient",
        inputs=_tables,
        answer=lambda S, X: _forms(S, X) / (X * X).sum(axis=1),
        mistakes={
            "That is the quadratic form. Divide it by x @ x.": _forms,
            "Divide by the length squared, since the form holds x twice.": (
                lambda S, X: _forms(S, X) / np.linalg.norm(X, axis=1)
            ),
            "Divide each row's form by that row's own x @ x.": (
                lambda S, X: _forms(S, X) / (X * X).sum()
            ),
        },
    ),
    "definiteness": Exercise(
        section="Positive definite matrices",
        inputs=_of_each_kind,
        unseen=lambda rng: _unseen_symmetric(
            rng, np.array([rng.choice([-1, 0, 1]), *rng.uniform(1, 4, 2)])
        ),
        answer=_definiteness,
        mistakes={
            "Rounding seldom leaves an eigenvalue at exactly 0. Allow for it.": (
                lambda S: _by_lowest(eigvalsh(S)[0], 0)
            ),
            "What counts as zero must scale with S. Multiply 1e-10 by the largest "
            "size of an eigenvalue.": lambda S: _by_lowest(eigvalsh(S)[0], 1e-10),
            "The signs of the entries do not decide it. Look at the eigenvalues.": (
                lambda S: _by_lowest(S.min(), 0)
            ),
        },
    ),
    "drop_negatives": Exercise(
        section="The spectral theorem",
        inputs=_with_negatives,
        answer=lambda S: _rebuilt(S),
        bug=lambda S: _rebuilt(S, flip=True, swap=True),
        mistakes={
            "One fault is left: a negative eigenvalue should become 0.": (
                lambda S: _rebuilt(S, flip=True)
            ),
            "One fault is left: Q.T acts first, so it stands on the right.": (
                lambda S: _rebuilt(S, swap=True)
            ),
            "Drop the negative eigenvalues, not the negative entries.": (
                lambda S: S.clip(min=0)
            ),
        },
    ),
    "eigendecomposition.square_root": Exercise(
        section="Stretching along perpendicular axes",
        inputs=_semidefinite,
        answer=_root,
        # The root of an eigenvalue that is only rounding error is about 1e-8.
        same=within(rtol=1e-6, atol=1e-6),
        mistakes={
            "`np.sqrt(S)` takes the root of each entry. Take the root of each "
            "eigenvalue.": lambda S: np.sqrt(S),
            "Rounding made a zero eigenvalue slightly negative. Clip at zero before "
            "you take the root.": _root_unclipped,
            "Q and Q.T have changed places.": _root_by_rows,
            "When an eigenvalue repeats, the columns from `eig` need not be "
            "perpendicular, so Q.T does not undo Q. Use `eigh`.": _root_by_eig,
        },
    ),
    "eigendecomposition.form_range": Exercise(
        section="The Rayleigh quotient",
        inputs=_squares,
        answer=lambda A: _ends(eigvalsh((A + A.T) / 2)),
        mistakes={
            "`eigh` read only the lower triangle. Make the matrix symmetric first.": (
                lambda A: _ends(eigvalsh(A))
            ),
            "The eigenvalues of A bound its form only if A is symmetric.": (
                lambda A: _ends(eigvals(A).real)
            ),
            "A + A.T has twice the form of A. Halve it.": (
                lambda A: _ends(eigvalsh(A + A.T))
            ),
            "Return the lowest value first.": (
                lambda A: _ends(eigvalsh((A + A.T) / 2))[::-1]
            ),
        },
    ),
    "eigendecomposition.runner_up": Exercise(
        section="Stretching along perpendicular axes",
        inputs=_symmetric,
        unseen=lambda rng: _unseen_symmetric(
            rng, rng.uniform([8, 4, 1], [9, 5, 2]) * rng.choice([-1, 1], 3)
        ),
        answer=lambda S: _by_size(S)[1],
        mistakes={
            "That is the dominant eigenvalue. Take its term out of S, and "
            "iterate again.": lambda S: _by_size(S)[0],
            "A start of all ones can miss an eigenvector entirely. Start from a "
            "random vector.": _runner_up_from_ones,
            "That is its size. Keep its sign.": lambda S: abs(_by_size(S)[1]),
            "That is the second highest. Rank the eigenvalues by size.": (
                lambda S: eigvalsh(S)[-2]
            ),
        },
    ),
    "greatest_spread": with_whole(
        [[[1, 10], [2, 40], [4, 30]]],
        section="The Rayleigh quotient",
        cut=lambda X: _spread(np.trunc(_standardised(X))),
        inputs=_measurements,
        answer=lambda X: _spread(_standardised(X)),
        same=_same_spread,
        result=_line_up_penguins,
        mistakes={
            "Divide each column by its standard deviation, or the largest unit wins.": (
                lambda X: _spread(X - X.mean(axis=0))
            ),
            "`eigh` puts the highest eigenvalue last.": (
                lambda X: _spread(_standardised(X), 0)
            ),
            "You took a row of Q. The eigenvectors are its columns.": (
                lambda X: _spread(_standardised(X), row=True)
            ),
            "Divide by n - 1 in the standard deviations too, with ddof=1.": (
                lambda X: _spread(_standardised(X, ddof=0))
            ),
        },
    ),
}
