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
    a, b = np.log([5, 7])
    offered = {
        r"3 \log a + \log b": 3 * a + b,
        r"a \cdot": 3 * a * b,
        "^3 +": a**3 + b,
        r"^3 \cdot": a**3 * b,
    }
    return {text: np.isclose(v, np.log(5**3 * 7)) for text, v in offered.items()}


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
    errors = [full - empty for full, empty in product([-4, 4], [-3, 3])]
    return f"gives {np.var(errors):g}."


def error_bar():
    x = np.random.default_rng(0).exponential(5, size=(2000, 400))
    s, miss = x.std(axis=1), abs(x.mean(axis=1) - 5)
    offered = {
        "`2 * x.std() / 20`": 2 * s / 20,
        "`2 * x.std()`": 2 * s,
        "`2 * x.std() / 400`": 2 * s / 400,
        "`2 * x.var() / 400`": 2 * s**2 / 400,
    }
    return {code: abs(np.mean(miss < m) - 0.95) < 0.02 for code, m in offered.items()}


def same_people():
    rng = np.random.default_rng(0)
    readings = rng.normal(170, 9, (500, 10, 1)) + rng.normal(0, 0.5, (500, 10, 100))
    divisor = 9 / readings.mean(axis=(1, 2)).std()
    offered = {r"\sqrt{10}": 10**0.5, r"\sqrt{100}": 10, "1,000": 1000}
    return {text: np.isclose(divisor, d, rtol=0.15) for text, d in offered.items()}


def density_above_one():
    t = sp.Symbol("t")
    heights = [1 / sp.integrate(1, (t, 0, end)) for end in (sp.Rational(1, 10), 10)]
    assert heights == [10, sp.Rational(1, 10)]
    return how_often(height <= 1 for height in heights)


def heap_of_means():
    bag = np.array([0] * 9 + [10])
    assert (bag.mean(), bag.std()) == (1, 3)
    means = 10 * np.random.default_rng(0).binomial(900, 0.1, 5000) / 900
    return "between {:.1f} and {:.1f}".format(*np.quantile(means, [0.025, 0.975]))


def two_forecasters():
    rng = np.random.default_rng(0)
    rained, chances = rng.random(8) < 0.5, rng.random((50, 8))
    given = np.where(rained, chances, 1 - chances)
    offered = {
        "logarithm of the chance given": np.log(given),
        "The chance that": given,
        "to rain": np.log(chances),
        "A point": given > 0.5,
    }
    order = np.argsort(given.prod(axis=1))
    return {t: all(np.diff(v.sum(axis=1)[order]) > 0) for t, v in offered.items()}


def likelier_candidate():
    return how_often(posterior(prior, 1, 1 / 8) > 0.5 for prior in (0.5, 0.001))


def positive_test():
    prior, people = sp.symbols("prior people", positive=True)
    true, false = people * prior * 95 / 100, people * (1 - prior) * 2 / 100
    ill = sp.cancel(true / (true + false))
    assert ill.subs(prior, 0.001) < 0.05
    return {"whole population": ill.has(prior), "number of people": ill.has(people)}
