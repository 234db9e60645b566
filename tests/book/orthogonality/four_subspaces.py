import numpy as np

STATES = [
    {"x1": 1, "x2": -1, "x3": 1},
    {"x1": 1, "x2": 2, "x3": 1},
    {"x1": 0, "x2": 0, "x3": 0},
    {"x1": 2, "x2": -0.5, "x3": 1, "matrix": "rank 1"},
]


def readouts(state, data):
    A = np.array(data["matrices"][state["matrix"]])
    x = np.array([state["x1"], state["x2"], state["x3"]])
    row_part = np.linalg.pinv(A) @ A @ x
    return {"row part": row_part, "null part": x - row_part, "Ax": A @ x}
