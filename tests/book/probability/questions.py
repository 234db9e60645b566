from itertools import product

import numpy as np
import sympy as sp

from tests.questions.claims import how_often

JUDGEMENT = set()


def posterior(prior, first, second):
    return prior * first / (prior * first + (1 - prior) * second)


def stretch_and_shift():
    x = np.array([2, 5, 8])
    assert x.std(ddof=1) == 3
    return f"${(2 * x + 5).std(ddof=1):g}$"


def sum_of_mask():
    x = np.array([3, 8, 1, 9])
    assert np.sum(x[x > 2]) == 20
    return f"${np.sum(x > 2)}$"


def log_of_product():
    a, b = np.exp([2, 5])
    return f"${np.log(a**3 * b):g}$"


def expectations_add():
    x = y = np.arange(1, 7)
    tables = np.random.default_rng(0).dirichlet(np.ones(36), 20).reshape(20, 6, 6)
    assert np.mean(x + x) == 7
    return how_often(
        np.isclose(np.sum(P * (x[:, None] + y)), P.sum(axis=1) @ x + P.sum(axis=0) @ y)
        for P in [*tables, np.eye(6) / 6, np.eye(6)[::-1] / 6]
    )


def after_ten_heads():
    return f"${10 + np.random.default_rng(0).binomial(990, 0.5, 50_000).mean():.0f}$"


def spread_of_difference():
    errors = [full - empty for full, empty in product([-8, 8], [-6, 6])]
    return f"{np.std(errors):g} g"


def error_bar():
    x = np.random.default_rng(0).exponential(40, size=(2000, 400))
    miss = abs(x.mean(axis=1) - 40)
    return {
        f"{m} seconds": abs(np.mean(miss < m) - 0.95) < 0.02 for m in (0.2, 2, 4, 80)
    }


def town_heights():
    rng = np.random.default_rng(0)
    readings = rng.normal(170, 9, (500, 10, 1)) + rng.normal(0, 0.5, (500, 10, 100))
    return f"{readings.mean(axis=(1, 2)).std():.0f} cm"


def density_above_one():
    t = sp.Symbol("t")
    heights = [1 / sp.integrate(1, (t, 0, end)) for end in (sp.Rational(1, 10), 10)]
    assert heights == [10, sp.Rational(1, 10)]
    return how_often(height <= 1 for height in heights)


def heap_of_means():
    bag = np.array([0] * 9 + [10])
    assert (bag.mean(), bag.std()) == (1, 3)
    means = 10 * np.random.default_rng(0).binomial(900, 0.1, 5000) / 900
    return "From {:.1f} to {:.1f}".format(*np.quantile(means, [0.025, 0.975]))


def two_forecasters():
    offered = [(0.6, 0.4), (1, 0.7), (0.9, 0.8), (0.3, 0.1)]
    given = np.where([True, False], offered, 1 - np.array(offered))
    assert np.allclose(given.prod(axis=1), [0.36, 0.3, 0.18, 0.27])
    assert given.sum(axis=1).argmax() == 1 and np.prod(offered, axis=1).argmax() == 2
    return "{} and {}".format(*offered[given.prod(axis=1).argmax()])


def likelier_candidate():
    return how_often(posterior(prior, 1, 1 / 8) > 0.5 for prior in (0.5, 0.001))


def positive_test():
    prior, people = sp.symbols("prior people", positive=True)
    true, false = people * prior * 95 / 100, people * (1 - prior) * 2 / 100
    ill = sp.cancel(true / (true + false))
    assert ill.subs(prior, 0.001) < 0.05
    return {"whole population": ill.has(prior), "number of people": ill.has(people)}
