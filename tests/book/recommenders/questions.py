import numpy as np
from sklearn.linear_model import Ridge

from tests.questions.claims import how_often

JUDGEMENT = {"who_chooses"}


def draws(*shape):
    return np.random.default_rng(0).normal(size=shape)


def world(n=60, p=40):
    """Return centred ratings of rank 2 plus noise, and which of them are known."""
    rng = np.random.default_rng(1)
    Z = rng.normal(size=(n, 2)) @ rng.normal(size=(2, p))
    return Z + 0.5 * rng.normal(size=(n, p)), rng.random((n, p)) < 15 / p


def solve_rows(Z, known, F, lam):
    left = np.einsum("ij,jk,jl->ikl", known, F, F) + lam * np.eye(F.shape[1])
    return np.linalg.solve(left, ((Z * known) @ F)[..., None])[..., 0]


def factorise(Z, known, k, lam, sweeps=20, seed=0):
    F = np.random.default_rng(seed).normal(size=(Z.shape[1], k))
    for _ in range(sweeps):
        T = solve_rows(Z, known, F, lam)
        F = solve_rows(Z.T, known.T, T, lam)
    return T, F


def two_layers():
    layers = map(np.outer, draws(2, 100), draws(2, 50))
    return str(np.linalg.matrix_rank(sum(layers)))


def ridge_system():
    X, y = draws(6, 2), np.arange(6)
    beta, G = Ridge(3, fit_intercept=False).fit(X, y).coef_, X.T @ X
    forms = {"X + ": G + 3 * np.eye(2), "X - ": G - 3 * np.eye(2), r"$\lambda": 3 * G}
    return {form: np.allclose(M @ beta, X.T @ y) for form, M in forms.items()}


def enough_overlap():
    """In logarithms, an entry is a row's number plus a column's: a linear system."""

    def determined(places):
        equations = [np.append(np.eye(3)[i], np.eye(3)[j]) for i, j in places]
        return np.linalg.matrix_rank(equations) == 5

    row_and_column = [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)]
    block_and_corner = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 2)]
    return how_often(map(determined, [row_and_column, block_and_corner]))


def hold_out_viewers():
    Z, known = world()
    known[:12] = False
    fits = [factorise(Z, known, k, 1, sweeps=3) for k in (1, 2, 4)]
    Z[:12] += 100
    return {
        "same score": all(np.allclose(T[:12] @ F.T, 0) for T, F in fits),
        "leak": not np.allclose(factorise(Z, known, 4, 1, sweeps=3)[1], fits[-1][1]),
    }


def zero_fill():
    known = np.random.default_rng(0).random((300, 300)) < 0.25
    U, s, Vt = np.linalg.svd(4.0 * known)
    layer = s[0] * np.outer(U[:, 0], Vt[0])
    (value,) = {round(layer[known].mean()), round(layer[~known].mean())}
    assert layer.std() < 0.2
    return f"{value} in every entry"


def new_viewer():
    F, z = draws(500, 20), np.array([1, -2, 0.5, 2, -1])
    assert np.linalg.matrix_rank(F[:5].T @ F[:5]) < 20
    ridge = Ridge(1, fit_intercept=False)
    ways = {
        "ridge penalty": ridge.fit(F[:5], z).coef_.copy(),
        "all the films": ridge.fit(F, np.pad(z, (0, 495))).coef_,
        "normal equations": np.linalg.lstsq(F[:5], z)[0],
        "average": F[:5].mean(axis=0),
    }
    return min(
        ways, key=lambda w: np.sum((z - F[:5] @ ways[w]) ** 2) + ways[w] @ ways[w]
    )


def no_ratings():
    F, averages = draws(4, 2), np.array([2, 3, 4, 4.5])
    found = averages + F @ solve_rows(np.zeros((1, 4)), np.zeros((1, 4)), F, 1)[0]
    guesses = {"average rating": averages, "zero": 0, "all the": averages.mean()}
    return {text: np.allclose(found, guess) for text, guess in guesses.items()}


def sweep_climbs():
    (Z, known), cases = world(), []

    def loss(T, F):
        return np.sum((Z - T @ F.T)[known] ** 2) + np.sum(T**2) + np.sum(F**2)

    for sweeps in range(1, 9):
        T, F = factorise(Z, known, 3, 1, sweeps, seed=sweeps)
        cases.append(loss(solve_rows(Z, known, F, 1), F) > loss(T, F) + 1e-9)
    return how_often(cases)


def more_layers():
    Z, known = world()

    def errors(k):
        T, F = factorise(Z, known, k, 0.05)
        return np.array([np.mean((Z - T @ F.T)[part] ** 2) for part in (known, ~known)])

    training, validation = np.where(errors(8) > errors(2), "rises", "falls")
    return f"Training {training}, and validation {validation}"


def same_order():
    people, items = draws(2, 20)
    predictions = 3 + people[:, None] + items
    prefers = predictions[:, :, None] > predictions[:, None, :]
    return how_often(prefers[1:, prefers[0]].ravel())


def fair_rival():
    """With no taste to learn, only the fair baseline is as good as the truth."""
    people, films = draws(2, 40)
    X = 3 + people[:, None] + films
    U, s, Vt = np.linalg.svd(X * (draws(40, 40) > 0))
    by_film, by_person = X.mean(axis=0), X.mean(axis=1, keepdims=True)
    baselines = {
        "offset": by_film + by_person - X.mean(),
        "of each film": by_film,
        "by each person": by_person,
        "SVD": U[:, :2] * s[:2] @ Vt[:2],
    }
    return {name: np.allclose(guess, X) for name, guess in baselines.items()}


def mixed_factors():
    Z, known = world(20, 15)
    (T1, F1), (T2, F2) = (factorise(Z, known, 2, 2, 100, seed) for seed in (0, 1))
    assert np.allclose(T1 @ F1.T, T2 @ F2.T, atol=1e-4)
    assert not np.allclose(T1 @ F2.T, T1 @ F1.T, atol=0.5)
    Q = np.linalg.lstsq(F1, F2)[0]
    return {
        "rotation": np.allclose(Q.T @ Q, np.eye(2), atol=1e-4),
        "doubled": not np.isclose(np.sum(T1**2), np.sum(T2**2), rtol=1e-3),
    }
