import numpy as np
from scipy.stats import gmean
from sympy import Matrix, log, solve, symbols

from tests.questions.claims import how_often

JUDGEMENT = set()


def stored(W, bits, group=None):
    groups = W.reshape(-1, group or W.size)
    scales = np.abs(groups).max(axis=1, keepdims=True) / (2 ** (bits - 1) - 1)
    return np.round(groups / scales), scales


def rounded(W, bits, group=None):
    return np.multiply(*stored(W, bits, group)).reshape(W.shape)


def error(approximation, W):
    return np.linalg.norm(approximation - W) / np.linalg.norm(W)


def perplexity(chances):
    return gmean(1 / np.array(chances))


def loss_to_chance():
    q = symbols("q")
    return f"${solve(-log(q) - log(5))[0]}$"


def dropped_values():
    return f"${(Matrix.diag(12, 4, 3) - Matrix.diag(12, 0, 0)).norm()}$"


def float_gaps():
    return f"about {round(np.spacing(1024.0) / np.spacing(1.0), -3):,.0f} times as wide"


def worse_than_blind():
    scores = [perplexity([q] * 20) for q in (1, 1 / 1000, 1 / 5000)]
    assert np.allclose(scores, [1, 1000, 5000])
    return how_often(score <= 1000.001 for score in scores)


def other_text():
    """A model that is worse on both texts can still show those two numbers."""
    science, story = np.full(500, 1 / 24), np.full(800, 1 / 15)
    before, after = perplexity(science), perplexity(story * 15 / 19)
    return {
        "easier": np.allclose([before, after], [24, 19]) and after > perplexity(story),
        "longer text": perplexity(np.tile(science, 2)) < before - 1e-6,
        "lower cross-entropy": perplexity(science / 2) < before,
    }


def stuck_sum():
    def nearest(x):
        """Round a float32's bits to their first 16, with ties to even."""
        bits = np.float32(x).view(np.uint32)
        return ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16).view(np.float32)

    totals = [512]
    for _ in range(100):
        totals.append(nearest(totals[-1] + 1))
    assert nearest(515) == 516 and np.isfinite(nearest(1e38))
    (level,) = set(totals)
    return f"stays at {level:g}"


def scaled_up():
    W = np.random.default_rng(0).standard_t(3, size=1000) / 100
    old, new = rounded(W, 4), rounded(100 * W, 4) / 100
    assert np.mean(old == 0) > 0.3
    return {
        "same weights": np.array_equal(stored(W, 4)[0], stored(100 * W, 4)[0]),
        "cut off": not np.isclose(abs(new).max(), abs(W).max()),
        "more bits": np.sum(new == 0) < np.sum(old == 0),
        "100 times": error(new, W) > 2 * error(old, W),
    }


def one_outlier():
    W = np.linspace(-1, 1, 1000)
    assert len(np.unique(stored(W, 4)[0])) == 15
    W[0] = 70
    whole, scale = stored(W, 4)
    bars = set(whole.ravel())
    assert scale == 10 and np.sum(whole == 7) == 1
    return {
        "One tall": bars == {0, 7},
        "Fifteen": len(bars) == 15,
        "Three": bars == {-1, 0, 1, 7},
        "Two tall": bars == {-1, 1, 7},
    }


def spare_half_bit():
    W = np.random.default_rng(0).normal(size=32_000)
    W[::8000] = 50
    assert stored(W, 5)[1] > 3
    errors = {
        "group of 32": error(rounded(W, 4, 32), W),
        "fifth bit": error(rounded(W, 5), W),
        "64 bits": error(rounded(W, 4), W),
        "Divide": error(50 * rounded(W / 50, 4), W),
    }
    return min(errors, key=errors.get)


def one_bit_fewer():
    rng = np.random.default_rng(0)
    W, curvatures = rng.normal(size=20_000), rng.uniform(size=20_000)
    six, five = (curvatures @ (rounded(W, bits) - W) ** 2 for bits in (6, 5))
    return f"${0.05 * five / six:.1g}$"


def half_the_rank():
    def saves(W):
        U, _, Vt = np.linalg.svd(W)
        k = len(W) // 2
        return U[:, :k].size + Vt[:k].size < W.size

    rng = np.random.default_rng(0)
    return how_often(saves(rng.normal(size=(n, n))) for n in range(2, 30, 2))


def flat_spectrum():
    W, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(500, 500)))
    # W is orthogonal, so W I I is an SVD of it.
    errors = {
        "8 bits": error(rounded(W, 8), W),
        "125": error(W * (np.arange(500) < 125), W),
        "250": error(W * (np.arange(500) < 250), W),
        "to zero": error(W * (abs(W) > np.median(abs(W))), W),
    }
    assert np.allclose(list(errors.values()), [0.01, 0.87, 0.707, 0.267], atol=0.005)
    return min(errors, key=errors.get)


def closer_matrix():
    h, small = np.array([1, 0]), np.diag([0.1, 0])
    pairs = [(small, np.diag([0, 9])), (small, 2 * small)]
    assert all(np.linalg.norm(a) < np.linalg.norm(b) for a, b in pairs)
    return how_often(np.linalg.norm(h @ a) < np.linalg.norm(h @ b) for a, b in pairs)
