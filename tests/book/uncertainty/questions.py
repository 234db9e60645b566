import numpy as np
from scipy import stats

from tests.questions.claims import how_often

JUDGEMENT = set()


def design(x):
    return np.column_stack([np.ones(len(x)), x])


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape)


def error_of_mean():
    return f"{(10 * noise(25, 20_000)).mean(axis=0).std():.0f}"


def mapped_covariance():
    x = np.linalg.cholesky([[3, 1], [1, 2]]) @ noise(2, 20_000)
    assert round(np.var(x[0] + x[1])) == 7
    return f"{np.var(x[0] - x[1]):.0f}"


def residual_angle():
    X = np.array([[1], [2]])
    return {
        f"${r}$": np.allclose(r - X @ np.linalg.lstsq(X, r)[0], r)
        for r in [(2, -1), (1, 2), (2, 1), (1, -2)]
    }


def place_points():
    plans = [(0, 3, 7, 10), (2, 2, 8, 8), (1, 5, 5, 9), (9, 10, 11, 12)]
    spread = {x: np.polyfit(x, noise(4, 2000), 1)[0].std() for x in plans}
    lengths = [np.linalg.norm(np.subtract(x, 5)).round(1) for x in plans[:3]]
    assert lengths == [7.6, 6, 5.7]
    return "{}, {}, {} and {}".format(*min(spread, key=spread.get))


def residual_and_noise():
    X, draws = design([0, 1, 2, 5]), noise(4, 2000)
    Y = (X @ [2, 1])[:, None] + draws
    losses = np.linalg.lstsq(X, Y)[1]
    return how_often(losses > np.sum(draws**2, axis=0))


def cloud_of_fits():
    def correlation(x):
        return np.corrcoef(np.polyfit(x, noise(3, 2000), 1))[0, 1]

    assert correlation([10, 11, 12]) < -0.99 and abs(correlation([-1, 0, 1])) < 0.1
    found = correlation([-12, -11, -10])
    return {"rises": found > 0.99, "falls": found < -0.99, "round": abs(found) < 0.1}


def five_points():
    X = design(np.arange(5) - 2)
    (_, slopes), losses, *_ = np.linalg.lstsq(X, noise(5, 50_000))

    def coverage(variance):
        reach = stats.t.ppf(0.975, 3) * np.sqrt(variance / 10)
        return round(np.mean(abs(slopes) <= reach), 2)

    assert coverage(losses / 5) == 0.91
    repairs = {
        "underestimated": losses / 3,
        "new row": losses / 5 * (1 + 10),
        "number of rows": losses / 5 / 5,
    }
    return {fault: coverage(variance) == 0.95 for fault, variance in repairs.items()}


def more_rows():
    def widths(n):
        X = design(np.linspace(-1, 1, n))
        doubt = np.linalg.inv(X.T @ X)[0, 0]
        return 20 * stats.t.ppf(0.975, n - 2) * np.sqrt([doubt, 1 + doubt])

    assert list(widths(100).round()) == [4, 40]
    first, second = widths(400)
    return f"{first:.0f} and {round(second, -1):.0f}"


def pasted_rows():
    x, Y = np.linspace(0, 1, 30), noise(30, 2000)
    long_x, copies = np.tile(x, 4), np.tile(Y, (4, 1))
    reported = stats.linregress(long_x, copies[:, 0]).stderr
    assert round(reported / stats.linregress(x, Y[:, 0]).stderr, 1) == 0.5
    once = np.polyfit(x, Y, 1)[0].std()
    pasted, fresh = (
        np.polyfit(long_x, Z, 1)[0].std() for Z in (copies, noise(120, 2000))
    )
    return {
        "separate draw": np.isclose(pasted, once) and round(fresh / once, 1) == 0.5,
        "same size": np.ptp(copies.std(axis=1)) > 0.2,
        "columns": np.linalg.matrix_rank(design(long_x)) < 2,
    }


def median_miss():
    """A fair interval is about as wide as the spread of medians over fresh tests."""
    rng = np.random.default_rng(1)
    misses = rng.exponential(size=200)

    def middle(values):
        return np.percentile(values, [2.5, 97.5])

    found = {
        "the test rows": middle(np.median(rng.choice(misses, (1000, 200)), axis=1)),
        "in order": middle(misses),
        "mean miss": misses.mean() + stats.sem(misses) * np.array([-2, 2]),
    }
    true = np.ptp(middle(np.median(rng.exponential(size=(1000, 200)), axis=1)))
    return {
        way: low < np.median(misses) < high and 0.5 < (high - low) / true < 2
        for way, (low, high) in found.items()
    }


def two_classifiers():
    """If the two are equally good, each row's two marks could as well be swapped."""
    a, b = np.repeat([[0, 1, 0, 1], [0, 0, 1, 1]], [64, 26, 10, 300], axis=1)
    swap = noise(5000, 400) > 0
    leads = np.where(swap, b, a).sum(axis=1) - np.where(swap, a, b).sum(axis=1)
    assert a.sum() - b.sum() == 16 > 2 * leads.std()
    return {f"{{{k}}}": abs(leads.var() / k - 1) < 0.1 for k in (16, 36, 100, 400)}


def overlapping_bars():
    def reach(values):
        return 2 * stats.sem(values)

    first, cases = 1 + noise(100) ** 2, []
    for second in (first + np.tile([0.05, 0.1], 50), first[::-1]):
        gap = abs(first.mean() - second.mean())
        assert gap < reach(first) + reach(second)
        cases.append(gap > reach(first - second))
    return how_often(cases)


def forty_tweaks():
    old, new = noise(2, 1000, 500) ** 2

    def share_significant(gain):
        d = gain + np.sqrt(500) * (old - new)
        errors = stats.sem(d, axis=1)
        assert round(errors.mean()) == 2
        return np.mean(abs(d.mean(axis=1)) > 2 * errors)

    return {
        "hidden": share_significant(3) < 0.5,
        "bell curve": abs(share_significant(0) - 0.05) > 0.02,
    }
