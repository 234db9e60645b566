"""Checks for the exercises on probability."""

import numpy as np
from numpy.random import Generator

from matrixbook.arrays import Array
from matrixbook.exercises.exercise import Exercise, Inputs, floats


def _chances(rng: Generator, n: int) -> Array:
    return rng.dirichlet(np.ones(n))


def _bags(rng: Generator) -> Inputs:
    yield floats([1, 6], [0.8, 0.2])
    yield floats([-2, 0, 4], [0.25, 0.5, 0.25])
    yield floats([3], [1])
    yield rng.normal(size=7), _chances(rng, 7)


def _moments(values: Array, chances: Array, power: float = 0.5) -> tuple[float, float]:
    mu = float(chances @ values)
    return mu, float(chances @ (values - mu) ** 2) ** power


def _marks(rng: Generator) -> Inputs:
    yield (np.array([1, 0, 1, 0]),)
    yield (np.array([1, 1, 1, 0, 1]),)
    yield (np.array([1, 1, 1]),)
    for n in rng.integers(50, 500, size=2):
        yield ((rng.random(n) < 0.8).astype(int),)


def _two_bags(rng: Generator) -> Inputs:
    yield floats([0.5, 0.5], [0.5, 0.5])
    yield floats([0.8, 0.2], [0.5, 0, 0.5])
    yield floats([1], [0.25, 0.75])
    yield _chances(rng, 6), _chances(rng, 4)


def _last_pair_only(first: Array, second: Array) -> Array:
    total = np.zeros(len(first) + len(second) - 1)
    for i, chance in enumerate(first):
        total[i : i + len(second)] = chance * second
    return total


def _forecasts(rng: Generator) -> Inputs:
    yield np.array([0.5, 0.75]), np.array([1, 0])
    yield np.array([0.9, 0.2, 0.6]), np.array([1, 0, 1])
    for n in (12, 5000):  # the product of the second underflows
        yield rng.uniform(0.05, 0.95, n), rng.integers(2, size=n)


def _given(forecasts: Array, rained: Array) -> Array:
    return np.where(rained == 1, forecasts, 1 - forecasts)


def _readers(rng: Generator) -> Inputs:
    yield *floats([0.5, 0.5], [0.5, 0.75]), 3, 1
    yield *floats([0.9, 0.1], [0.5, 0.75]), 3, 1
    yield *floats([0.2, 0.8], [0.5, 0.9]), 0, 0
    yield *floats([0.5, 0.5], [0.5, 1]), 2, 0
    yield _chances(rng, 4), rng.uniform(0.6, 0.9, 4), 38, 12


def _scaled(weights: Array) -> Array:
    return np.asarray(weights / weights.sum())


def _logs(rng: Generator) -> Inputs:
    yield floats([0.5, 0.5], [-1, -2])
    yield floats([0.1, 0.9], [-3, -3])
    yield floats([0.25, 0.75], [-5000, -4999])
    yield floats([0.2, 0.3, 0.5], [-5000, -2, -3])
    yield _chances(rng, 5), rng.normal(size=5) - 2000


EXERCISES = {
    "mean_and_spread": Exercise(
        section="Variance",
        inputs=_bags,
        answer=lambda values, chances: _moments(values, chances),
        mistakes={
            "The second number is the variance. Take its square root.": (
                lambda values, chances: _moments(values, chances, power=1)
            ),
            "The values are not equally likely. Weight each by its probability.": (
                lambda values, chances: (values.mean(), values.std())
            ),
            "The squared deviations need the weights too.": (
                lambda values, chances: (chances @ values, values.std())
            ),
        },
    ),
    "score_error": Exercise(
        section="The standard error",
        inputs=_marks,
        answer=lambda right: np.sqrt(right.var() / len(right)),
        bug=lambda right: right.std() / len(right),
        mistakes={
            "That is the variance of the score. Take its square root.": (
                lambda right: right.var() / len(right)
            ),
            "That is the spread of one result. The score averages n of them.": (
                lambda right: right.std()
            ),
            "The chapter's formula for a share divides by n, not by n - 1.": (
                lambda right: np.sqrt(right.var() / (len(right) - 1))
            ),
        },
    ),
    "sum_chances": Exercise(
        section="Independence",
        inputs=_two_bags,
        answer=lambda first, second: np.convolve(first, second),
        mistakes={
            "Several pairs can make the same total. Add their chances up.": (
                _last_pair_only
            ),
        },
    ),
    "forecast_score": Exercise(
        section="Likelihood",
        inputs=_forecasts,
        answer=lambda forecasts, rained: np.log(_given(forecasts, rained)).sum(),
        mistakes={
            "The product rounds to 0. Take the logarithms first, and add them.": (
                lambda forecasts, rained: np.log(_given(forecasts, rained).prod())
            ),
            "The dry days count too. Each was given 1 minus its forecast.": (
                lambda forecasts, rained: rained @ np.log(forecasts)
            ),
            "That is the negative log-likelihood. Leave out the minus sign.": (
                lambda forecasts, rained: -np.log(_given(forecasts, rained)).sum()
            ),
            "Add the logarithms up, and do not average them.": (
                lambda forecasts, rained: np.log(_given(forecasts, rained)).mean()
            ),
        },
    ),
    "which_reader": Exercise(
        section="Bayes' rule",
        inputs=_readers,
        answer=lambda prior, skills, wins, losses: _scaled(
            prior * skills**wins * (1 - skills) ** losses
        ),
        mistakes={
            "Multiply each likelihood by its prior.": (
                lambda prior, q, wins, losses: _scaled(q**wins * (1 - q) ** losses)
            ),
            "Scale the products so that they add up to 1.": (
                lambda prior, q, wins, losses: prior * q**wins * (1 - q) ** losses
            ),
            "The wrong answers are data too.": (
                lambda prior, q, wins, losses: _scaled(prior * q**wins)
            ),
        },
    ),
    "from_logs": Exercise(
        section="Bayes' rule",
        inputs=_logs,
        answer=lambda prior, logs: _scaled(prior * np.exp(logs - logs.max())),
        mistakes={
            "Every likelihood rounded to 0. Shift the logarithms first.": (
                lambda prior, logs: _scaled(prior * np.exp(logs))
            ),
            "Multiply each likelihood by its prior.": (
                lambda prior, logs: _scaled(np.exp(logs - logs.max()))
            ),
            "Subtract the largest logarithm. With the smallest, the rest overflow.": (
                lambda prior, logs: _scaled(prior * np.exp(logs - logs.min()))
            ),
        },
    ),
}
