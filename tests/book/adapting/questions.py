import numpy as np
from scipy.optimize import approx_fprime
from scipy.special import expit
from sympy import Matrix, symbols

from matrixbook.plain.autodiff import Adam
from matrixbook.plain.training import windows
from tests.questions.claims import how_often

JUDGEMENT = {"bare_question", "untried_prompt"}


def two_ingredients():
    return str(
        (Matrix(5, 2, symbols("b:10")) @ Matrix([[1, 0, 2], [0, 1, 3]])).rank(
            simplify=True
        )
    )


def row_that_guesses():
    window = windows(np.arange(6), 5, 1, np.random.default_rng(0)).ravel()
    return f"Row {window[1:].tolist().index(4)}"


def zero_factor():
    b, c = symbols("b c")
    return "{} and {}".format(*Matrix([2 * b * c]).jacobian([b, c]).subs({b: 0, c: 5}))


def answers_alone():
    tokens = np.arange(8)
    scored = set(tokens[1:][[3, 4, 5]])
    return {
        "end marker": 7 not in scored,
        "first token": 4 not in scored,
        "prompt's tokens": min(scored) <= 3,
    }


def adapted_square():
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    change = square @ (np.eye(2) + np.outer([1, 0], [0, 1])) - square
    return {
        f"{edge} edge slides {way}": np.allclose(change, np.outer(on_edge, step))
        for edge, on_edge in zip(["right", "top"], square.T)
        for way, step in zip(["right", "up"], np.eye(2))
    }


def merged_rank():
    rng = np.random.default_rng(0)
    W, B = rng.normal(size=(100, 100)), rng.normal(size=(100, 4))
    cancelling = -np.linalg.pinv(B) @ W
    ranks = [np.linalg.matrix_rank(W + B @ C) for C in (0 * B.T, B.T, cancelling)]
    assert ranks == [100, 100, 96]
    return how_often(rank <= 4 for rank in ranks)


def both_zero():
    W, target = np.random.default_rng(0).normal(size=(2, 3, 3))

    def loss(factors):
        return np.sum((W + np.outer(factors[:3], factors[3:]) - target) ** 2)

    def losses(factors):
        adam, seen = Adam(0.1), []
        for _ in range(10):
            seen.append(loss(factors))
            factors = factors + adam.step(approx_fprime(factors, loss))
        return np.array(seen)

    original, stuck = np.sum((W - target) ** 2), losses(np.zeros(6))
    assert losses(np.r_[1.0, -1, 2, 0, 0, 0])[-1] < original
    return {
        "original model's": (stuck == original).all(),
        "and then": stuck[-1] < stuck[1],
        "starting with": stuck[1] < stuck[0],
    }


def many_steps():
    def rank(seed):
        rng = np.random.default_rng(seed)
        W, gradients = rng.normal(size=(100, 100)), rng.normal(size=(7, 100, 100))
        B, C = rng.normal(size=(100, 4)), np.zeros((4, 100))
        for step in range(1000):
            D = gradients[step % 7]
            B, C = B - 1e-4 * D @ C.T, C - 1e-4 * B.T @ D
        return np.linalg.matrix_rank((W + B @ C) - W, tol=1e-9)

    return how_often(rank(seed) <= 4 for seed in range(2))


def extra_products():
    rng = np.random.default_rng(0)
    W, B, C, h = (rng.normal(size=s) for s in [(9, 9), (9, 2), (2, 9), 9])
    tries = {
        "$W + BC$": (h @ (W + B @ C), W.size),
        "one matrix $BC$": (h @ (B @ C), W.size),
        "$W$ and $BC$": (h @ W + h @ (B @ C), 2 * W.size),
        "thin factors": (h @ B @ C, B.size + C.size),
    }
    return {
        name: np.allclose(row, h @ W + h @ B @ C) and work <= W.size
        for name, (row, work) in tries.items()
    }


def few_numbers():
    rng = np.random.default_rng(0)
    W, H, B = rng.normal(size=(20, 20)), rng.normal(size=(200, 20)), np.eye(20, 4)
    C, original = 30 * rng.normal(size=(4, 20)), H @ W
    adapted = H @ (W + B @ C)
    first = np.mean(adapted.argmax(axis=1) == original.argmax(axis=1)) < 0.2
    second = not np.allclose(adapted - H @ B @ C, original)
    return {"Both": first and second, "first": first > second, "second": second > first}


def keep_a_skill():
    """A linear model says “pirate” or “plain”. Its first feature marks an order."""
    rng = np.random.default_rng(0)

    def both(questions=16, orders=0, width=4, steps=200):
        X = np.c_[
            np.arange(questions + orders) >= questions, np.ones(questions + orders)
        ]
        X = np.c_[X, 0.3 * rng.normal(size=(len(X), width))]
        w = np.r_[0.0, -1, np.zeros(width)]
        for _ in range(steps):
            w += X.T @ (1 - X[:, 0] - expit(X @ w)) / len(X)
        return w[1] > 0 and w[0] + w[1] < 0

    return {
        "orders to repeat": both(orders=4),
        "wider range": both(questions=100),
        "rank": both(width=40),
        "epochs": both(steps=2000),
    }
