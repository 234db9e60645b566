import numpy as np

SYSTEMS = {
    "first": ([[1, 1], [3, -1]], [5, 3]),
    "second": ([[1, 2], [2, 4]], [3, 6]),
    "third": ([[1, 2], [2, 4]], [3, 2]),
}
STATES = [
    {"system": "first", "x": [2, 3]},
    {"system": "first", "x": [4, 1]},
    {"system": "second", "x": [1, 1]},
    {"system": "second", "x": [-1, 2]},
    {"system": "third", "x": [3, 0]},
    {"system": "third", "x": [0, 0]},
]


def readouts(state, data):
    A, b = map(np.array, SYSTEMS[state["system"]])
    x = np.array(state["x"])
    return {"x": x, "Ax": A @ x, "b": b, "equations that hold": (A @ x == b).sum()}
