import numpy as np
from scipy.stats import gmean
from sympy import Matrix, latex, log, solve, symbols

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
    return f"${latex(solve(-log(q) - 3)[0])}$"


def dropped_values():
    return f"${(Matrix.diag(6, 2, 2, 1) - Matrix.diag(6, 0, 0, 0)).norm()}$"


def float_gaps():
    return f"about {round(np.spacing(1024.0) / np.spacing(1.0), -3):,.0f} times as wide"


def thousand_tokens():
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


def five_additions():
    def nearest(x):
        """Round a float32's bits to their first 16, with ties to even."""
        bits = np.float32(x).view(np.uint32)
        return ((bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16).view(np.float32)

    total = 512
    for _ in range(5):
        total = nearest(total + 3)
    assert nearest(513) == 512 and nearest(527) == 528
    return f"At {total:g}."


def scaled_up():
    W = np.random.default_rng(0).standard_t(3, size=1000) / 100
    old, new = stored(W, 4), stored(100 * W, 4)
    assert np.mean(old[0] == 0) > 0.3
    whole, scale = (not np.allclose(a, b) for a, b in zip(old, new))
    return {
        "The scale,": scale > whole,
        "The whole numbers,": whole > scale,
        "Both": whole and scale,
    }


def one_outlier():
    W = np.linspace(-2, 2, 1000)
    assert len(np.unique(stored(W, 4)[0])) == 15
    W[0] = 14
    bars = len(np.unique(stored(W, 4)[0][0, 1:]))
    return {
        "One": bars == 1,
        "Three": bars == 3,
        "Five": bars == 5,
        "Fifteen": bars == 15,
    }


def spare_half_bit():
    W = np.random.default_rng(0).uniform(-1, 1, size=32_000)
    errors = {
        "group of 32": error(rounded(W, 4, 32), W),
        "fifth bit": error(rounded(W, 5), W),
        "64 bits": error(rounded(W, 4), W),
        "Multiply": error(rounded(2 * W, 4) / 2, W),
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


def steep_spectrum():
    U, V = np.linalg.qr(np.random.default_rng(0).normal(size=(2, 500, 500)))[0]
    s = np.where(np.arange(500) < 40, 1, 0.001)
    W = U * s @ V
    tries = {
        f"{k} pieces": (k * 1000 / W.size, error(U[:, :k] * s[:k] @ V[:k], W))
        for k in (60, 125)
    }
    part = W[:480]  # a whole number of groups
    tries |= {
        f"{b} bits": ((b + 0.5) / 16, error(rounded(part, b, 32), part)) for b in (4, 8)
    }
    errors = {name: lost for name, (size, lost) in tries.items() if size < 0.3}
    assert errors["60 pieces"] < 0.01 and abs(errors["4 bits"] - 0.1) < 0.02
    return min(errors, key=errors.get)


def closer_matrix():
    h, small = np.array([1, 0]), np.diag([0.1, 0])
    pairs = [(small, np.diag([0, 9])), (small, 2 * small)]
    assert all(np.linalg.norm(a) < np.linalg.norm(b) for a, b in pairs)
    return how_often(np.linalg.norm(h @ a) < np.linalg.norm(h @ b) for a, b in pairs)
