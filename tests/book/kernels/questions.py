import tracemalloc

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.kernel_ridge import KernelRidge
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
    X = np.array([[1, 2], [3, 4]])
    assert [M[0, 1] for M in (X.T @ X, X @ X, X * X.T)] == [14, 10, 6]
    return str((X @ X.T)[0, 1])


def heavy_penalty():
    model = Ridge(1e12).fit([[1], [3]], [7 - 2 * 1, 7 - 2 * 3])
    return f"Intercept {model.intercept_:.0f}, slope {abs(model.coef_[0]):.0f}"


def safe_row_cost():
    assert round(log_loss([0], [0.99], labels=[0, 1]), 1) == 4.6
    return f"About {log_loss([1], [0.99], labels=[0, 1]):.2f}"


def wide_ridge():
    X, y = draws(175, 40), np.arange(175)
    i, j = np.triu_indices(40)
    Phi = X[:, i] * X[:, j]
    true = np.linalg.solve(Phi.T @ Phi + np.eye(820), Phi.T @ y)
    a = np.linalg.solve(Phi @ Phi.T + np.eye(len(Phi)), y)
    assert np.allclose(Phi.T @ a, true) and np.linalg.matrix_rank(Phi) == len(a)
    return f"with {len(a)} unknowns"


def same_sign():
    X = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
    X = np.vstack([X, X * [2, 0.5]])
    y, K = X.prod(axis=1) > 0, X @ X.T
    kernels = {
        "u)^2": K**2,
        r"$x^\top u$": K,
        "u)^3": K**3,
        "lVert": np.outer(K.diagonal(), K.diagonal()),
    }
    return {
        name: SVC(kernel="precomputed", C=100).fit(K, y).score(K, y) == 1
        for name, K in kernels.items()
    }


def mixed_units():
    X = [1980, 1700, 70, 37] + draws(50, 4) * [10, 100, 10, 0.5]
    total = np.sum(pdist(X) ** 2)
    return {
        name: np.sum(pdist(X[:, [j]]) ** 2) > 0.9 * total
        for j, name in enumerate(["Year", "Height", "Mass", "Temperature"])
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
    X, signs = overlapping()
    new = np.random.default_rng(1).normal(size=(200, 2))

    def has_symptoms(gamma):
        model = SVC(gamma=gamma, C=10).fit(X, signs)
        flat = np.isclose(model.decision_function(new), model.intercept_, atol=1e-3)
        return model.score(X, signs) == 1 and flat.mean() > 0.9

    (gamma,) = filter(has_symptoms, [1e-4, 1, 1e4])
    width = "narrow" if np.median(rbf_kernel(X, gamma=gamma)) < 0.5 else "broad"
    return rf"{width}, and $\gamma$ should {'fall' if gamma > 1 else 'rise'}"


def moved_point():
    model = SVC(kernel="linear", C=1000).fit([[-3], [-1], [3], [81]], [-1, -1, 1, 1])
    assert np.mean([np.mean([-3, -1]), np.mean([3, 81])]) == 20
    return f"At {-model.intercept_[0] / model.coef_[0, 0]:.0f}"


def right_side_slack():
    X, signs = overlapping()
    signed = signs * SVC(kernel="linear", C=0.1).fit(X, signs).decision_function(X)
    return how_often(np.maximum(0, 1 - signed[signed > 0.01]) < 0.01)


def cheap_slack():
    cheap, dear = (SVC(kernel="linear", C=C).fit(*overlapping()) for C in (0.01, 100))
    wider = np.linalg.norm(dear.coef_) < np.linalg.norm(cheap.coef_)
    more = len(dear.support_) > len(cheap.support_)
    return f"{'widens' if wider else 'narrows'}, and {'more' if more else 'fewer'}"


def million_rows():
    """Measure how the memory of a real fit grows with the rows and the columns."""

    def peak(n, p):
        X, y = draws(n, p), draws(n)
        tracemalloc.start()
        KernelRidge(kernel="rbf").fit(X, y)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(20, 10)  # The first fit also pays for imports.
    base = peak(300, 10)
    by_rows, by_columns = np.log2([peak(600, 10) / base, peak(300, 20) / base]).round()
    return f"10^{{{np.log10(1e6**by_rows * 10**by_columns):.0f}}}"
