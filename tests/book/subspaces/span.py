import numpy as np

TARGET = [1, 1, 3]
STATES = [
    {"a": 0.5, "b": 0.5, "c": 0, "height": 0},
    {"a": 0, "b": 1, "c": 1, "height": 2},
    {"a": -0.5, "b": 0.5, "c": 1, "height": 0},
]


def readouts(state, data):
    A = np.column_stack([[2, 0, 1], [0, 2, 1], [1, -1, state["height"]]])
    end = A @ [state["a"], state["b"], state["c"]]
    return {
        "w": A[:, 2],
        "combination": end,
        "distance to the target": np.linalg.norm(end - TARGET),
        "u, v and w span": {2: "a plane", 3: "all of space"}[np.linalg.matrix_rank(A)],
    }
