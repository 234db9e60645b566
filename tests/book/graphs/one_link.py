import numpy as np

STATES = [
    {"importer": "abc", "damping": 0.85},
    {"importer": "sys", "damping": 0.95},
    {"importer": "os", "damping": 0},
]


def readouts(state, data):
    names, n = data["names"], len(data["names"])
    zen = names.index("this")
    A = np.zeros((n, n))
    A[tuple(np.transpose(data["edges"]))] = 1
    A[np.equal(names, state["importer"]), zen] = 1
    A[~A.any(axis=1)] = 1
    x = np.linalg.solve(np.eye(n) - state["damping"] * A.T / A.sum(axis=1), np.ones(n))
    x /= x.sum()
    return {
        "score of “this”, in %": 100 * x[zen],
        "modules above it": np.sum(x > x[zen] + 1e-12),
    }
