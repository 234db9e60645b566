import numpy as np
from numpy.linalg import cholesky, det, eigh, inv

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def bell(z):
    return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


def distances(centred, S):
    return np.sqrt(np.sum(centred @ inv(S) * centred, axis=1))


def table_with(S, rows=50):
    """Return a centred table whose covariance matrix is exactly S."""
    Z = normal(rows, len(S))
    return np.sqrt(rows - 1) * np.linalg.qr(Z - Z.mean(axis=0)).Q @ cholesky(S).T


def read_covariance():
    return f"${table_with([[25, 4], [4, 9]])[:, 1].std(ddof=1):g}$"


def narrow_strip():
    x = np.linspace(0, 0.5, 100_000)  # Spread evenly, with the density 2.
    return f"${np.mean((x > 0.3) & (x < 0.4)):.2g}$"


def area_factor():
    return f"${abs(det([[4, 1], [1, 2]])):g}$"


def correlated_difference():
    x1, x2 = table_with([[5, 4], [4, 5]]).T
    assert np.isclose(np.var(x1 + x2, ddof=1), 18)
    return f"It is {np.var(x1 - x2, ddof=1):g}:"


def turned_ball():
    def same_density(t):
        Q = np.array([[np.cos(t), -np.sin(t)], [np.sin(t), np.cos(t)]])
        x = normal(2, 50)
        density = bell(inv(Q) @ x).prod(axis=0) / abs(det(Q))
        return np.allclose(density, bell(x).prod(axis=0))

    return how_often(map(same_density, np.linspace(0, 6, 25)))


def cloud_shape():
    S = np.array([[10, 6], [6, 10]])
    assert np.allclose(eigh(S).eigenvalues, [4, 16])
    samples = np.random.default_rng(0).multivariate_normal([0, 0], S, 5000)
    _, (long, wide), ((across, up), _) = np.linalg.svd(samples, full_matrices=False)
    lean = "rises" if up / across > 0 else "falls"
    return f"{lean} to the right, {long / wide:.0f} times"


def positive_entries():
    def has_factor(S):
        try:
            return cholesky(S) is not None
        except np.linalg.LinAlgError:
            return False

    found = [has_factor(S) for S in ([[2, 1], [1, 2]], [[1, 2], [2, 1]])]
    assert found[0] and has_factor([[1, 1], [1, 2]])
    return how_often(found)


def rows_of_draws():
    Z, L = table_with(np.eye(2)), np.array([[2, 0], [1, 1]])
    assert np.isclose((Z @ L.T)[:, 0].var(ddof=1), 4)
    return f"${(Z @ L)[:, 0].var(ddof=1):g}$"


def change_of_unit():
    def own(X):
        return distances(X - X.mean(axis=0), np.cov(X.T))

    tables = normal(10, 20, 3) @ [[2, 1, 0], [0, 2, 1], [0, 0, 1]]
    return how_often(not np.allclose(own(X), own(X / [1000, 1, 1])) for X in tables)


def odd_combination():
    offered = [(1, 1), (-2, 2), (1, -1), (-1, 0)]
    d = distances(np.array(offered), [[1, -0.9], [-0.9, 1]])
    assert np.allclose(d[:2], [4.5, 2], atol=0.06)
    return str(offered[d.argmax()])


def many_columns():
    L = np.tril(np.ones((100, 100)))
    d = distances(normal(2000, 100) @ L.T, L @ L.T)
    assert d.min() > 6 and round(np.median(d)) == 10
    return f"Near {np.median(d**2).round(-1):.0f}"


def matching_moments():
    """Try the learner's check on a table that is not Gaussian, in two units."""
    clumps = normal(200, 2) * 0.2 + np.repeat([[-1, -1], [1, 1]], 100, axis=0)

    def passes(X):
        mean, S = X.mean(axis=0), np.cov(X.T)
        samples = np.random.default_rng(1).multivariate_normal(mean, S, 50_000)
        close = abs(samples.mean(axis=0) - mean) < 0.03 * X.std(axis=0)
        return close.all() and np.allclose(np.cov(samples.T), S, rtol=0.03)

    return {
        "shapes": passes(clumps),
        "units": passes(clumps * [1000, 1]) != passes(clumps),
    }


def likeliest_line():
    x, y = np.array([0, 1, 2, 3]), np.array([1, 5, 3, 9])
    b, m = np.mgrid[-2:4:0.1, 0:4:0.1].reshape(2, -1, 1)
    r = y - b - m * x
    offered = {
        "sum of the squared vertical": np.sum(r**2, axis=1),
        "sum of the absolute": np.sum(abs(r), axis=1),
        "perpendicular": np.sum(r**2 / (1 + m**2), axis=1),
        "product": np.prod(abs(r), axis=1),
    }
    likeliest = bell(r / 2).prod(axis=1).argmax()
    return {text: loss.argmin() == likeliest for text, loss in offered.items()}
