import numpy as np

STATES = [
    {"first": [1, 0], "second": [0, 1]},
    {"first": [1.5, 1], "second": [-3, -2]},
    {"first": [0, 0]},
    {"first": [2, 1], "second": [1, -1], "point": [5, 4]},
]


def readouts(state, data):
    V = np.column_stack([state["first"], state["second"]])
    basis = np.linalg.matrix_rank(V) == 2
    return {
        "v₁": V[:, 0],
        "v₂": V[:, 1],
        "x": state["point"],
        "coordinates": np.linalg.solve(V, state["point"]) if basis else "not a basis",
    }
