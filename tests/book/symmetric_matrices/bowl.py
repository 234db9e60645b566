import numpy as np

STATES = [
    {"a": 4, "b": 2, "d": 1},
    {"a": 4, "b": 2.5, "d": 1},
    {"a": 4, "b": -1.5, "d": 1},
    {"a": -1, "b": 1, "d": -1},
    {"a": -4, "b": 1, "d": -4},
    {"a": 0, "b": 0, "d": 0},
]


def readouts(state, data):
    S = [[state["a"], state["b"]], [state["b"], state["d"]]]
    low, high = np.linalg.eigvalsh(S).round(12)
    names = {
        "positive definite": low > 0,
        "positive semidefinite": low == 0,
        "negative definite": high < 0,
        "negative semidefinite": high == 0,
        "indefinite": True,
    }
    return {
        "blue eigenvalue": high,
        "orange eigenvalue": low,
        "determinant": np.linalg.det(S),
        "S is": next(name for name, holds in names.items() if holds),
    }
