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
    x, y = np.array([1, 2, 3]), np.array([9, 8, 7])
    assert np.cov(x, y)[0, 1] < 0
    u, v = x - x.mean(), y - y.mean()
    return {
        "higher than usual": all(v[u > 0] < 0),
        "above zero": any(y[x > 0] < 0),
        "anywhere": abs(np.corrcoef(x, y)[0, 1]) < 0.5,
        "far from": np.cov(abs(u), abs(v))[0, 1] < 0,
    }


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
    line = np.polyfit(x, y, 1)
    assert np.allclose(np.polyval(line, x), y)
    way = "rising" if line[0] > 1e-9 else "level"
    return f"{way} line through $(2, {np.polyval(line, 2):g})$"


def own_mean():
    school = 50 + normal(100, 3) @ [[9, 5, 2], [1, 6, 3], [2, 0, 4]]
    _, V, T = pca(school)
    best = np.argsort(school.sum(axis=1))[-10:]
    B, Z = school[best], school[best] - school[best].mean(axis=0)
    assert np.allclose((Z @ V).mean(axis=0), 0)
    offered = {
        "of the school": (B - school.mean(axis=0)) @ V,
        "uncentred": B @ V,
        "found again": pca(B)[2],
        "V.T": Z @ V.T,
    }
    return {text: np.allclose(scores, T[best]) for text, scores in offered.items()}


def shares_from_s():
    Z = np.array([[3, 1], [3, -1], [-3, 1], [-3, -1]]) / 2
    s = np.linalg.svd(Z).S
    shares, V, _ = pca(Z)
    assert np.allclose(s, [3, 1]) and np.isclose(shares[0], 0.9)
    offered = {"squared": s**2, "divided": s / 3, "roots": s**0.5, "loading": abs(V[0])}
    return {text: np.allclose(w / w.sum(), shares) for text, w in offered.items()}


def scree_of_total():
    marks = np.array([[2, 2], [2, 8], [8, 2], [8, 8]])
    X = np.c_[marks, marks.sum(axis=1)]
    first, second, third = pca(X)[0].round(9)
    assert (first, second, third) == (0.75, 0.25, 0) and not np.any(X @ [1, 1, -1])
    return {
        "a shorter one": first > second > third == 0,
        "two equal shorter": second == third > 0,
        "holds it all": first == 1,
        "Two equal bars": first == second,
    }


def reading_a_component():
    X = normal(200, 6) + normal(200, 7)[:, :1] * [0, 3, 0, 2, 0, 1]
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    shares, V, T = pca(X)
    weights = np.linalg.lstsq(X, T[:, 0])[0]
    offered = {"loadings": V[:, 0], "scores": T[:, 0], "scree": shares}
    offered["variances"] = X.var(axis=0)
    return {t: len(v) == 6 and np.allclose(v, weights) for t, v in offered.items()}


def mixed_units():
    X = 9 + normal(30, 3) @ [[2, 1, 0], [0, 2, 1], [0, 0, 1]]
    offered = {
        "equal variances": lambda X: X / X.std(axis=0),
        "own mean": lambda X: X - X.mean(axis=0),
        "each row": lambda X: X / norm(X, axis=1, keepdims=True),
        "afterwards": lambda X: X,
    }
    return {
        text: np.allclose(pca(f(X))[0], pca(f(X * [100, 1000, 1]))[0])
        for text, f in offered.items()
    }


def first_separates():
    species = np.repeat([-1, 1], 50)

    def first_is_better(spreads):
        T = pca(normal(100, 2) * spreads + np.outer(species, [0, 2]))[2]
        first, second = abs(np.corrcoef(species, T.T)[0, 1:])
        return first > second

    return how_often(map(first_is_better, [[0.3, 0.3], [10, 0.3]]))
