"""Checks for the chapter on gradient descent."""

import numpy as np
from numpy.linalg import eigvalsh, norm, solve
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats, within


def _ridge_problems(rng: Generator) -> Inputs:
    yield *floats([[3, 0], [0, 1]]), 1.0
    yield *floats([[1, 1], [1, 1], [0, 0]]), 0.0
    yield *floats([[0, 0], [0, 0]]), 4.0
    yield *floats([[3e6, 0], [0, -4e6]]), 1.0
    yield *floats([[3e-6], [4e-6]]), 0.0
    for shape in ((8, 3), (3, 8)):
        yield rng.normal(size=shape), 2.5


def _bowls(rng: Generator) -> Inputs:
    yield floats([[1, 0], [0, 3]], [0, 0], [3, 1])
    yield floats([[2, 1], [1, 2]], [1, 0], [1, 1])
    yield floats([[2, 0], [0, 4]], [2, 8], [1, 2])
    yield floats([[2, 1], [1, 2]], [3, 0], [1, 1])  # one entry of the gradient is 0
    yield floats([[2, 0], [0, 4]], [1, -1], [0, 0])  # its entries add up to 0
    yield floats([[1, 0], [0, 3]], [0, 0], [3e-20, 1e-20])
    yield floats([[1, 0], [0, 3]], [0, 0], [3e20, 1e20])
    for n in (3, 6):
        B = rng.normal(size=(n + 2, n))
        yield B.T @ B, rng.normal(size=n), rng.normal(size=n)


def _steepest_step(H: Array, c: Array, x: Array) -> Array:
    r = c - H @ x
    return x + r * (r @ r) / (r @ H @ r or 1.0)


def _unless(stay: bool | np.bool_, H: Array, c: Array, x: Array) -> Array:
    return x if stay else _steepest_step(H, c, x)


def _same_point(actual: Array, expected: Array) -> bool:
    return bool(norm(actual - expected) <= 1e-6 * norm(expected))


def _settings(rng: Generator) -> Inputs:
    yield *floats([1, 9]), 0.1, 0.0
    yield *floats([1, 9]), 0.25, 0.0
    yield *floats([1, 9]), 0.2, 0.64
    yield *floats([1, 9]), 0.25, 0.25  # each quadratic has a double root
    yield *floats([2, 9, 1]), 0.5, 0.25
    yield *floats([2, 0, 1]), 0.5, 0.25
    yield *floats([4]), 0.25, 0.0
    for eta, mu in ((0.01, 0.5), (0.3, 0.2), (0.9, 0.3)):
        yield rng.uniform(0.1, 6, size=5), eta, mu


def _roots(curvatures: Array, eta: float, mu: float) -> Array:
    half = (1 + mu - eta * curvatures) / 2
    return half + np.outer([1, -1], np.sqrt(half**2 - mu + 0j))


def _budgets(rng: Generator) -> Inputs:
    yield *floats([1, 3]), 0.1
    yield *floats([9, 1]), 0.7
    yield *floats([5, 200, 2, 40]), 1e-6
    yield *floats([1e-8, 4e-8]), 0.9
    for size in (3, 8):
        yield rng.uniform(0.1, 30, size), 1e-3


def _steps(kappa: float, share: float) -> float:
    return float(np.log(share) / np.log1p(-2 / (kappa + 1)))


def _kappa(curvatures: Array) -> float:
    return float(curvatures.max() / curvatures.min())


def _rolls(rng: Generator) -> Inputs:
    yield *floats([[1]], [16]), 0.25, 0.5, 3
    yield *floats([[1]], [16]), 0.25, 0.5, 0
    yield *floats([[2, 1], [1, 2]], [3, 0]), 0.25, 0.0, 4
    for n in (2, 5):
        B = rng.normal(size=(n + 2, n))
        yield B.T @ B, rng.normal(size=n), 0.02, 0.9, 12


def _roll(H: Array, c: Array, eta: float, mu: float, steps: int) -> Array:
    x = before = np.zeros(len(c))
    for _ in range(steps):
        x, before = x + mu * (x - before) + eta * (c - H @ x), x
    return x


def _last_push_only(H: Array, c: Array, eta: float, mu: float, steps: int) -> Array:
    x = last = np.zeros(len(c))
    for _ in range(steps):
        push = eta * (c - H @ x)
        x, last = x + mu * last + push, push
    return x


def _scalings(rng: Generator) -> Inputs:
    yield floats([1, 6], [10], [2])
    yield floats([0, 2, -4], [3, 0], [1, 8])
    yield floats([0.5, 3, 4], [17, 4200], [2, 800])
    for p in (3, 6):
        yield rng.normal(size=p + 1), rng.normal(5, 2, p), rng.uniform(0.5, 4, p)


def _recorded(w: Array, means: Array, spreads: Array) -> Array:
    return np.append(w[0] - w[1:] @ (means / spreads), w[1:] / spreads)


EXERCISES = {
    "speed_limit": Exercise(
        section="The Hessian",
        inputs=_ridge_problems,
        answer=lambda X, lam: 1 / (norm(X, 2) ** 2 + lam),
        same=within(rtol=1e-6),
        mistakes={
            "This loss has no half in front, so its Hessian has a factor of 2.": (
                lambda X, lam: 2 / (norm(X, 2) ** 2 + lam)
            ),
            "The eigenvalues of X.T @ X are the squares of the singular values.": (
                lambda X, lam: 1 / (norm(X, 2) + lam)
            ),
            "You added lam to every entry. It belongs on the diagonal only.": (
                lambda X, lam: 1 / eigvalsh(X.T @ X + lam)[-1]
            ),
            "The penalty adds curvature too.": lambda X, lam: 1 / norm(X, 2) ** 2,
            "Without a 2, `norm` adds up the squares of all the singular values. Only "
            "the largest counts.": lambda X, lam: 1 / (norm(X) ** 2 + lam),
        },
    ),
    "step_budget": Exercise(
        section="The number of steps",
        inputs=_budgets,
        answer=lambda curvatures, share: np.ceil(_steps(_kappa(curvatures), share)),
        mistakes={
            "Steps come in whole numbers. Round up.": (
                lambda curvatures, share: _steps(_kappa(curvatures), share)
            ),
            "Rounding down leaves the error a little too large. Round up.": (
                lambda curvatures, share: np.floor(_steps(_kappa(curvatures), share))
            ),
            "These are the Hessian's own eigenvalues, so do not square their ratio.": (
                lambda curvatures, share: np.ceil(
                    _steps(_kappa(curvatures) ** 2, share)
                )
            ),
        },
    ),
    "heavy_ball": Exercise(
        section="Momentum",
        inputs=_rolls,
        answer=_roll,
        bug=_last_push_only,
        mistakes={
            "That is plain descent: the last step is forgotten altogether.": (
                lambda H, c, eta, mu, steps: _roll(H, c, eta, 0, steps)
            ),
            "In this chapter's momentum, the gradient is not multiplied by 1 - mu.": (
                lambda H, c, eta, mu, steps: _roll(H, c, eta * (1 - mu), mu, steps)
            ),
        },
    ),
    "recorded_weights": Exercise(
        section="What standardising buys",
        inputs=_scalings,
        answer=_recorded,
        mistakes={
            "The coefficients are right, but the intercept must make up for the "
            "centring.": lambda w, means, spreads: _recorded(w, 0 * means, spreads),
            "The columns were divided by their spreads, so divide the coefficients "
            "too.": lambda w, means, spreads: _recorded(w, means, 1 / spreads),
            "The means were subtracted, so their share is subtracted from the "
            "intercept.": lambda w, means, spreads: _recorded(w, -means, spreads),
            "Correct the intercept with the new coefficients, not the old ones.": (
                lambda w, means, spreads: _recorded(w, means * spreads, spreads)
            ),
        },
    ),
    "steepest_step": Exercise(
        section="The Hessian",
        inputs=_bowls,
        answer=_steepest_step,
        same=_same_point,
        mistakes={
            "That is the bottom of the whole bowl. Stay on the gradient's line.": (
                lambda H, c, x: solve(H, c)
            ),
            "You stepped uphill.": lambda H, c, x: 2 * x - _steepest_step(H, c, x),
            "At the minimum the gradient is zero, and you divided 0 by 0.": (
                lambda H, c, x: (
                    _steepest_step(H, c, x) if (H @ x - c).any() else x * np.nan
                )
            ),
            "One zero in the gradient does not make x the minimum. Every entry must "
            "be zero.": lambda H, c, x: _unless(not (H @ x - c).all(), H, c, x),
            "The gradient's entries can add up to zero without being zero.": (
                lambda H, c, x: _unless((H @ x - c).sum() == 0, H, c, x)
            ),
            "A tiny gradient is not a zero one: the whole problem may be tiny.": (
                lambda H, c, x: _unless(np.allclose(H @ x, c), H, c, x)
            ),
        },
    ),
    "momentum_factor": Exercise(
        section="The rate with momentum",
        inputs=_settings,
        answer=lambda curvatures, eta, mu: np.abs(_roots(curvatures, eta, mu)).max(),
        mistakes={
            "A root may be negative or complex. Compare their sizes.": (
                lambda curvatures, eta, mu: _roots(curvatures, eta, mu).real.max()
            ),
            "The factor is the square root of mu only while all roots are complex.": (
                lambda curvatures, eta, mu: np.sqrt(mu)
            ),
            "The largest curvature is not always the worst. Try them all.": (
                lambda curvatures, eta, mu: np.abs(
                    _roots(curvatures.max(), eta, mu)
                ).max()
            ),
            "The curvatures are in no order, so the worst may be in the middle.": (
                lambda curvatures, eta, mu: np.abs(
                    _roots(curvatures[[0, -1]], eta, mu)
                ).max()
            ),
            "Each quadratic has two roots, and the one with the minus sign may be "
            "the larger in size.": (
                lambda curvatures, eta, mu: np.abs(_roots(curvatures, eta, mu)[0]).max()
            ),
            "That is the factor without momentum.": (
                lambda curvatures, eta, mu: np.abs(1 - eta * curvatures).max()
            ),
        },
    ),
}
