import numpy as np

STATES = [
    {"first": [1, 2], "second": [-0.5, -1]},
    {"first": [0, 0], "second": [0, 0]},
    {"first": [-1, 2], "second": [-2, -0.5]},
    {"first": [-2, -0.5], "second": [-1, 2]},
    {"first": [4, 3], "second": [3, 3]},
]


def readouts(state, data):
    A = np.column_stack([state["first"], state["second"]])
    facing = "mirrored" if np.linalg.det(A) < 0 else "not mirrored"
    fits = set(map(tuple, A.T)) == {(-1, 2), (-2, -0.5)}
    return {
        "a₁": A[:, 0],
        "a₂": A[:, 1],
        "the F is": facing if np.linalg.matrix_rank(A) == 2 else "flattened",
        "fills the outline": "yes" if fits else "no",
    }
