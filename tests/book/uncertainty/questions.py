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
    x, A = noise(2, 50), np.array([[1, 2], [0, 3]])
    S, found = np.cov(x), np.cov(A @ x)
    return {
        r"$ASA^\top$": np.allclose(found, A @ S @ A.T),
        "$AS$": np.allclose(found, A @ S),
        r"$A^\top SA$": np.allclose(found, A.T @ S @ A),
        "$ASA^{-1}$": np.allclose(found, A @ S @ np.linalg.inv(A)),
    }


def residual_angle():
    X, y = design([0, 1, 2]), np.array([1, 5, 3])
    r = y - X @ np.linalg.lstsq(X, y)[0]
    assert np.isclose(r @ y, r @ r)
    return {"columns": np.allclose(r @ X, 0), "target": np.isclose(r @ y, 0)}


def place_points():
    plans = [(0, 0, 10, 10), (0, 3, 7, 10), (4, 5, 5, 6), (20, 21, 22, 23)]
    spread = {x: np.polyfit(x, noise(4, 2000), 1)[0].std() for x in plans}
    assert np.linalg.norm(np.subtract(plans[1], 5)) < 8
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
    errors = np.sqrt(losses / 3 / 10)
    assert round(2 * stats.t.cdf(1.96, 3) - 1, 2) == 0.86
    assert abs(np.mean(abs(slopes) <= 3.18 * errors) - 0.95) < 0.005
    estimated = np.mean(abs(slopes) <= 1.96 * errors)
    known = np.mean(abs(slopes) <= 1.96 / np.sqrt(10))
    return {
        "as exact": estimated < 0.87 and known > 0.945,
        "should be divided": estimated > 0.95,
        "error of the line": losses.mean() > 5,
    }


def more_rows():
    def widths(n):
        X = design(np.linspace(-1, 1, n))
        doubt = np.linalg.inv(X.T @ X)[0, 0]
        return stats.t.ppf(0.975, n - 2) * np.sqrt([doubt, 1 + doubt])

    words = {0.1: "shrinks to a tenth", 1.0: "hardly changes"}
    first, second = (widths(10_000) / widths(100)).round(1)
    return f"The first {words[first]}, and the second {words[second]}"


def pasted_rows():
    x, y = noise(2, 30)
    once = stats.linregress(x, y)
    pasted = stats.linregress(np.tile(x, 4), np.tile(y, 4))
    assert round(pasted.stderr / once.stderr, 1) == 0.5
    return {
        "to be independent": np.isclose(pasted.slope, once.slope),
        "pull the line": abs(pasted.slope) > abs(once.slope) + 1e-9,
        "singular": np.linalg.matrix_rank(design(np.tile(x, 4))) < 2,
    }


def median_miss():
    rng = np.random.default_rng(1)
    misses = abs(rng.normal(size=200))
    shuffles = rng.permuted(np.tile(misses, (1000, 1)), axis=1)

    def width(values):
        return np.ptp(np.percentile(values, [2.5, 97.5]))

    def of_medians(samples):
        return width(np.median(samples, axis=1))

    found = {
        "200 misses with repeats": of_medians(rng.choice(misses, (1000, 200))),
        "200 misses without": of_medians(shuffles),
        "20 misses": of_medians(shuffles[:, :20]),
        "themselves": width(misses),
    }
    true = of_medians(abs(rng.normal(size=(1000, 200))))
    return {way: 0.6 < each / true < 1.6 for way, each in found.items()}


def two_classifiers():
    def significant(disagreements):
        only_a = (disagreements + 10) // 2
        return stats.binomtest(only_a, disagreements).pvalue < 0.05

    return {"just one of the two": significant(10) and not significant(100)}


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
    old, new = noise(2, 1600, 500) ** 2
    passed = round(40 * np.mean(stats.ttest_rel(old, new, axis=1).pvalue < 0.05))
    return {"by luck": passed == 2, "bell curve": passed != 2}
