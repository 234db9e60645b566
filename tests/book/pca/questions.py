import numpy as np
from numpy.linalg import eigh, norm

from tests.questions.claims import how_often

JUDGEMENT = set()


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def pca(X):
    """Return the shares of the variance, the components (columns) and the scores."""
    variances, V = eigh(np.cov(X.T))
    V = V[:, ::-1]
    return variances[::-1] / variances.sum(), V, (X - X.mean(axis=0)) @ V


def top_of_form():
    S, t = np.array([[5, 2], [2, 5]]), np.linspace(0, np.pi, 181)
    assert np.allclose(eigh(S).eigenvalues, [3, 7])
    return f"${max(v @ S @ v for v in np.c_[np.cos(t), np.sin(t)]):g}$"


def shadow_on_line():
    (multiple,), (missed,), *_ = np.linalg.lstsq([[0.6], [0.8]], [5, 0])
    assert np.isclose(missed, 4**2)
    return f"${multiple:g}v$"


def opposite_columns():
    x, y = np.array([1, 3]), np.array([9, 5])
    assert np.mean(x * y) == 12 and np.isclose(np.corrcoef(x, y)[0, 1], -1)
    return f"${np.cov(x, y, ddof=0)[0, 1]:g}$"


def first_beats_columns():
    tables = [*normal(20, 10, 3), normal(10, 3) * [1000, 1, 1], normal(10, 1) * [1, 1]]
    assert np.isclose(pca(tables[-1])[2][:, 0].var(), 2 * tables[-1][:, 0].var())
    return how_often(pca(X)[2][:, 0].var() >= X.var(axis=0).max() for X in tables)


def far_cloud():
    X = np.linspace([9, 11], [11, 9], 21)
    first, uncentred = pca(X)[1][:, 0], np.linalg.svd(X).Vh[0]
    assert np.isclose(*uncentred)
    return "({:g}, {:g})".format(*(first / first[0]))


def leaning_scores():
    tables = [T[:, :1] + 0.2 * T[:, 1:] for T in normal(20, 30, 4)]
    assert all(np.corrcoef(X.T).min() > 0.8 for X in tables)
    return how_often(np.cov(pca(X)[2].T)[0, 1] > 1e-12 for X in tables)


def rebuilt_cloud():
    t = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    X = [2, 8] + np.outer(3 * np.cos(t), [1, 1]) + np.outer(np.sin(t), [-1, 1])
    _, V, T = pca(X)
    x, y = (X.mean(axis=0) + np.outer(T[:, 0], V[:, 0])).T
    offered = {"x + 6": x + 6, "$y = x$": x, "10 - x": 10 - x, "$y = 0$": 0}
    return {text: np.allclose(y, line) for text, line in offered.items()}


def new_rows():
    school = 50 + normal(100, 3) @ [[9, 5, 2], [1, 6, 3], [2, 0, 4]]
    _, V, T = pca(school)
    B, mean, components = school[:10], school.mean(axis=0), V.T
    offered = {
        "wrong vectors": (B - mean) @ components.T,
        "wrong mean": (B - B.mean(axis=0)) @ components,
        "scaling": (B - mean) / school.std(axis=0) @ components,
        "afterwards": (B - mean) @ components + mean,
    }
    return {text: np.allclose(scores, T[:10]) for text, scores in offered.items()}


def shares_from_s():
    Z = np.array([[2, 1], [2, -1], [-2, 1], [-2, -1]]) / 2
    s = np.linalg.svd(Z).S
    assert np.allclose(s, [2, 1])
    assert np.allclose([s[0] ** 0.5 / sum(s**0.5), s[0] / norm(s)], [0.59, 0.89], 0.01)
    return f"{pca(Z)[0][0]:.0%}"


def scree_of_total():
    marks = np.array([[2, 2], [2, 8], [8, 2], [8, 8], [5, 5]])
    X = np.c_[marks, marks @ [1, 1], marks @ [1, -1]]
    assert not np.any(X @ [1, 1, -1, 0])
    return ["One", "Two", "Three", "Four"][np.sum(pca(X)[0] > 1e-9) - 1]


def reading_a_component():
    X = normal(200, 6) + normal(200, 7)[:, :1] * [0, 3, 0, 2, 0, 1]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    shares, V, T = pca(X)
    weights = np.linalg.lstsq(X, T[:, 0])[0]
    offered = {"loadings": V[:, 0], "scores": T[:, 0], "scree": shares}
    offered["variances"] = X.var(axis=0)
    return {t: len(v) == 6 and np.allclose(v, weights) for t, v in offered.items()}


def shared_unit():
    X = [9, 2, 5] + normal(30, 3) @ [[2, 1, 0], [0, 2, 0], [0, 0, 0.01]]
    Z, first = X - X.mean(axis=0), pca(X)[1][:, 0]
    offered = {
        "Centre each column": Z,
        "Standardise": Z / X.std(axis=0),
        "from each row": X - X.mean(axis=1, keepdims=True),
        "length 1": X / norm(X, axis=1, keepdims=True),
    }
    found = {text: np.linalg.svd(table).Vh[0] for text, table in offered.items()}
    return {text: np.isclose(abs(v @ first), 1) for text, v in found.items()}


def first_separates():
    species = np.repeat([-1, 1], 50)

    def first_is_better(spreads):
        T = pca(normal(100, 2) * spreads + np.outer(species, [0, 2]))[2]
        first, second = abs(np.corrcoef(species, T.T)[0, 1:])
        return first > second

    return how_often(map(first_is_better, [[0.3, 0.3], [10, 0.3]]))
