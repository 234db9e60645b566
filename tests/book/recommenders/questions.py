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
    return f"{Ridge(2, fit_intercept=False).fit([[2]], [6]).coef_[0]:g}"


def five_entries():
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
        "no ratings": all(np.allclose(T[:12] @ F.T, 0) for T, F in fits),
        "a hand": not np.allclose(factorise(Z, known, 4, 1, sweeps=3)[1], fits[-1][1]),
    }


def zero_fill():
    known = np.random.default_rng(0).random((300, 300)) < 0.25
    U, s, Vt = np.linalg.svd(4.0 * known)
    layer = s[0] * np.outer(U[:, 0], Vt[0])
    (value,) = {round(layer[known].mean()), round(layer[~known].mean())}
    assert layer.std() < 0.2
    return f"{value} in every entry"


def new_viewer():
    """Draw viewers from the model, and see which regression recovers their tastes."""
    rng = np.random.default_rng(0)
    F, tastes = rng.normal(size=(1000, 20)), rng.normal(size=(20, 200))
    Z = F[:5] @ tastes + rng.normal(size=(5, 200))
    tables = [(F[:5], Z), (F, np.pad(Z, ((0, 995), (0, 0))))]

    def error(table):
        found = Ridge(1, fit_intercept=False).fit(*table).coef_.T
        return np.mean((found - tastes) ** 2) / np.mean(tastes**2)

    best, worst = sorted(tables, key=error)
    assert error(best) < 0.85 and error(worst) > 0.95
    return "{:,} rows and {:,} columns".format(*best[0].shape)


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
        T, F = factorise(Z, known, k, 1)
        return np.array([np.mean((Z - T @ F.T)[part] ** 2) for part in (known, ~known)])

    assert errors(8)[1] > errors(2)[1]
    training, validation = np.where(errors(2) > errors(1), "rises", "falls")
    return f"Training {training}, and validation {validation}"


def same_order():
    people, items = draws(2, 20)
    predictions = 3 + people[:, None] + items
    prefers = predictions[:, :, None] > predictions[:, None, :]
    return how_often(prefers[1:, prefers[0]].ravel())


def fair_rival():
    """The fair rival ties with the biases just when nobody is generous."""
    people, films = draws(2, 40)

    def ties(generosity):
        X = 3 + generosity * people[:, None] + films
        by_film, by_person = X.mean(axis=0), X.mean(axis=1, keepdims=True)
        biases = by_film + by_person - X.mean()
        rivals = {
            "each film": by_film,
            "each person": by_person,
            "all the": X.mean(),
            "factors": biases + np.matmul(*first_layer(X - biases)),
        }
        return {name: np.allclose(guess, biases) for name, guess in rivals.items()}

    def first_layer(A):
        U, s, Vt = np.linalg.svd(A)
        return U[:, :1] * s[0], Vt[:1]

    return {name: tied and not ties(1)[name] for name, tied in ties(0).items()}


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
