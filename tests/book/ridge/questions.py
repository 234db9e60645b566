import numpy as np
import sympy as sp
from numpy.linalg import lstsq, matrix_rank, norm, solve

from tests.questions.claims import how_often

JUDGEMENT = set()


def ridge(X, y, lam):
    """Return the intercept and the coefficients, by least squares on extra rows."""
    X = np.reshape(X, (len(y), -1))
    n, p = X.shape
    A = np.block([[np.ones((n, 1)), X], [np.zeros((p, 1)), np.sqrt(lam) * np.eye(p)]])
    found = lstsq(A, np.r_[y, np.zeros(p)])[0]
    return found[0], found[1:]


def residual_test():
    X, offered = np.array([[1], [3]]), [(3, -1), (1, -1), (1, -3), (3, 1)]
    targets = {r: X @ [2] + r for r in offered}
    return {str(r): np.allclose(y - X @ lstsq(X, y)[0], r) for r, y in targets.items()}


def partial_slope():
    b, m = sp.symbols("b m")
    return f"${(b**2 + 3 * m**2 - 4 * m).diff(m).subs({b: 1, m: 1})}$"


def standardised_units():
    metres = np.array([1.5, 1.5, 1.5, 1.5, 2])
    before, after = ((x[-1] - x.mean()) / x.std() for x in (metres, 100 * metres))
    assert np.isclose(before, 2)
    return f"${after:g}$"


def training_error_falls():
    def falls(X, y):
        fits = [ridge(X, y, lam) for lam in [0, 0.1, 1, 10, 100]]
        return np.diff([norm(y - b - X @ beta) for b, beta in fits]) < 0

    tables = np.random.default_rng(0).normal(size=(20, 8, 5))
    return how_often(np.ravel([falls(T[:, 1:], T[:, 0]) for T in tables]))


def huge_penalty():
    x, y = [1, 2, 3], [5, 6, 10]
    assert np.allclose(np.polyfit(x, y, 1), [2.5, 2])
    b, (slope,) = ridge(x, y, 1e6)
    assert abs(slope) < 1e-4
    return f"$y = {b:.0f}$"


def wide_table():
    X = np.random.default_rng(0).normal(size=(5, 50))
    centred = [T - T.mean(axis=0) for T in (X, np.tile(X[:, :2], 25), 0 * X)]
    return how_often(
        matrix_rank(Z.T @ Z + lam * np.eye(50)) == 50
        for Z in centred
        for lam in (0.001, 1, 100)
    )


def every_entry():
    rng = np.random.default_rng(0)
    X, lam = rng.normal(size=(20, 3)), 2
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    y = 300 + Z @ [1, 2, 3] + rng.normal(size=20)
    G, right, wanted = Z.T @ Z, Z.T @ (y - y.mean()), ridge(Z, y, lam)[1]
    written = solve(G + lam, right)
    assert not np.allclose(written, wanted)
    return {
        "off the diagonal": np.allclose(solve(G + lam * np.eye(3), right), wanted),
        "intercept": not np.allclose(solve(G + lam, Z.T @ y), written),
        "units": not np.allclose(np.diag(G), 20),
        "right side": np.allclose(solve(G + lam, right + lam), wanted),
    }


def equal_restraint():
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * [1, 10]
    true = np.array([3, 0.7])
    first, second = ridge(X, X @ true, 4)[1] / true
    assert np.isclose(first, 0.5)
    return f"about {second:.0%}"


def twin_columns():
    x = np.array([0, 1, 2, 5])
    return f"${ridge(np.c_[x, x], 6 * x, 0.01)[1][1]:.0f}$"


def each_coefficient():
    def all_shrink(X, true):
        low, high = (abs(ridge(X, X @ true, lam)[1]) for lam in (0.01, 1))
        assert norm(high) < norm(low)
        return all(high < low)

    square = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    # The Gram matrix of two like columns, and a penalty, that take (6, 0) to (3, 2).
    gram = np.array([[1, 12 / 13], [12 / 13, 1]])
    assert np.allclose(solve(gram + 5 / 13 * np.eye(2), gram @ [6, 0]), [3, 2])
    alike = square @ np.linalg.cholesky(gram).T / 2
    return how_often([all_shrink(square, [6, 2]), all_shrink(alike, [6, 0])])


def few_rows():
    rng, errors = np.random.default_rng(0), []
    for _ in range(20):
        X = rng.normal(size=(230, 25))
        y = X @ rng.normal(0, 0.2, 25) + rng.normal(size=230)

        def held_out(T, lam, y=y):
            b, beta = ridge(T[:30], y[:30], lam)
            return np.mean((y[30:] - b - T[30:] @ beta) ** 2)

        tried = [(X, 10), (X, 0.001), (100 * X, 0.1), (np.c_[X, X**2], 0.1)]
        errors.append([held_out(*settings) for settings in tried])
    offered = ["Multiply the penalty", "Divide the penalty", "features by", "squares"]
    return offered[np.mean(errors, axis=0).argmin()]


def thirty_lines():
    x = np.linspace(-1, 1, 10)
    noises = np.random.default_rng(0).normal(size=(30, 10))

    def slopes(lam, tau=1):
        return np.array([ridge(x, 5 * x + tau * noise, lam)[1] for noise in noises])

    assert slopes(20).std() < 0.2 and slopes(20).max() < 2
    offered = {
        "lower price": slopes(2),
        "larger": slopes(200),
        "averaging": slopes(20).mean(),
        "less noise": slopes(20, tau=0),
    }
    return min(offered, key=lambda text: np.mean((offered[text] - 5) ** 2))


def noise_floor():
    x, noise = np.random.default_rng(0).normal(size=(2, 60_000))
    y = 1 + 2 * x + 3 * noise
    lines = [np.polyfit(x[:n], y[:n], 1) for n in (1000, 10_000)]
    errors = [np.mean((y - np.polyval(line, x))[10_000:] ** 2) for line in lines]
    (level,) = set(np.round(errors))
    return f"levels off near {level:.0f}"
