import numpy as np

STATES = [
    {"second": [2, -1.5], "step": 3},
    {"first": [2, 1], "second": [-1, -0.5]},
    {"first": [0, 0]},
    {"first": [1, 1], "second": [-2, 2], "step": 0},
]


def readouts(state, data):
    A = np.column_stack([state["first"], state["second"]])
    if not A[:, 0].any():
        return {"q₁": "none: a₁ is zero"}
    Q, R = np.linalg.qr(A)
    signs = np.where(np.diag(R) < 0, -1, 1)
    Q, R = Q * signs, signs[:, None] * R
    return {
        "q₁": Q[:, 0],
        "q₁ · a₂": R[0, 1],
        "length of w₂": R[1, 1],
        "q₂": Q[:, 1] if np.linalg.matrix_rank(A) == 2 else "none: nothing is left",
    }
