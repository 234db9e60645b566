import numpy as np
from scipy.spatial.distance import pdist
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from tests.questions.claims import how_often

JUDGEMENT = set()


def draws(*shape):
    return np.random.default_rng(0).normal(size=shape)


def overlapping():
    signs = np.tile([-1, 1], 40)
    return draws(80, 2) + signs[:, None], signs


def gram_of_rows():
    X = draws(100, 3)
    dots = {"rows": [[a @ b for b in X] for a in X], "columns": X.T @ X}
    return {
        f"dot products of its {name}": len(G) == 100 and np.allclose(G, X @ X.T)
        for name, G in dots.items()
    }


def heavy_penalty():
    X, y = draws(20, 2), 5 + draws(20, 2) @ [1, 2]
    coef = Ridge(1e12).fit(X, y).coef_
    limits = {"zero": 0, "least squares": [1, 2], "mean": y.mean()}
    return {name: np.allclose(coef, limit) for name, limit in limits.items()}


def safe_row_cost():
    assert round(log_loss([0], [0.99], labels=[0, 1]), 1) == 4.6
    return f"About {log_loss([1], [0.99], labels=[0, 1]):.2f}"


def wide_ridge():
    """A smaller table of the same kind shows which ways are exact."""
    X, y = draws(5, 60), np.arange(5)
    true = np.linalg.solve(X.T @ X + np.eye(60), X.T @ y)
    longest, some = np.argsort(np.sum(X**2, axis=0))[-5:], np.zeros(60)
    some[longest] = Ridge(1, fit_intercept=False).fit(X[:, longest], y).coef_
    ways = {
        "combine the rows": X.T @ np.linalg.solve(X @ X.T + np.eye(5), y),
        "longest": some,
        "on its own": X.T @ y / (np.sum(X**2, axis=0) + 1),
    }
    return {way: np.allclose(found, true) for way, found in ways.items()}


def same_sign():
    X = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
    X = np.vstack([X, X * [2, 0.5]])
    y, K = X.prod(axis=1) > 0, X @ X.T
    kernels = {
        "u)^2": (1 + K) ** 2,
        r"$x^\top u$": K,
        "1 + 2": 1 + 2 * K,
        "lVert": K + np.outer(K.diagonal(), K.diagonal()),
    }
    return {
        name: SVC(kernel="precomputed", C=100).fit(K, y).score(K, y) == 1
        for name, K in kernels.items()
    }


def mixed_units():
    X = [1.7, 70_000] + draws(50, 2) * [0.1, 10_000]
    distances = pdist(X)
    return {
        "about mass": np.allclose(distances, pdist(X[:, [1]]), rtol=0.01),
        "about height": np.allclose(distances, pdist(X[:, [0]]), rtol=0.01),
        "not centred": not np.allclose(distances, pdist(X - X.mean(axis=0))),
        "near 0": np.median(rbf_kernel(X, gamma=1e-9)) < 0.1,
    }


def always_solvable():
    X = draws(6, 2)[[0, 0, 1, 2, 3, 4, 5]]
    return how_often(
        np.linalg.eigvalsh(kernel(X) + lam * np.eye(7))[0] > 0.999 * lam
        for kernel in (linear_kernel, polynomial_kernel, rbf_kernel)
        for lam in (0.001, 1, 50)
    )


def far_from_data():
    x = np.arange(11.0)[:, None]
    K, ones = rbf_kernel(x, gamma=1), np.ones((11, 1))
    system = np.block([[K + 0.001 * np.eye(11), ones], [ones.T, 0]])
    *a, b = np.linalg.solve(system, np.append(x, 0))
    assert np.allclose(b + K @ a, x.ravel(), atol=0.01)
    return f"About {b + rbf_kernel([[100]], x, gamma=1)[0] @ a:.0f}"


def narrow_bumps():
    X, _ = overlapping()
    labels = np.random.default_rng(1).integers(2, size=80)
    model = SVC(gamma=10_000, C=10).fit(X, labels)
    return {
        "just itself": model.score(X, labels) == 1,
        "all the others": np.median(rbf_kernel(X, gamma=10_000)) > 0.5,
        "underfits": model.score(X, labels) < 1,
    }


def moved_point():
    model = SVC(kernel="linear", C=1000).fit([[-3], [-1], [3], [45]], [-1, -1, 1, 1])
    assert np.mean([np.mean([-3, -1]), np.mean([3, 45])]) == 11
    return f"At {-model.intercept_[0] / model.coef_[0, 0]:.0f}"


def right_side_slack():
    X, signs = overlapping()
    signed = signs * SVC(kernel="linear", C=0.1).fit(X, signs).decision_function(X)
    return how_often(np.maximum(0, 1 - signed[signed > 0.01]) < 0.01)


def cheap_slack():
    dear, cheap = (SVC(kernel="linear", C=C).fit(*overlapping()) for C in (100, 0.01))
    wider = np.linalg.norm(cheap.coef_) < np.linalg.norm(dear.coef_)
    more = len(cheap.support_) > len(dear.support_)
    return f"{'widens' if wider else 'narrows'}, and {'more' if more else 'fewer'}"


def million_rows():
    K = rbf_kernel(draws(100, 10))
    assert K.nbytes * (10**6 / 100) ** 2 == 8000e9
    return {"pair of rows": K.size == 100**2, "pair of features": K.size == 10**2}
