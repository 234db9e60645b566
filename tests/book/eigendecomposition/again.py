import numpy as np

STATES = [
    {"x": [-2, 1], "second": -1, "k": 12},
    {"x": [1, 0], "second": -3, "k": 7},
    {"x": [1, 0], "second": 4, "k": 12},
    {"x": [0, 1], "second": 0, "k": 1},
    {"x": [-2, 1], "second": 0, "k": 1},
    {"x": [0, 0], "second": 2, "k": 0},
]


def readouts(state, data):
    V = np.array([[2.0, -2], [1, 1]])
    A = V @ np.diag([3, state["second"]]) @ np.linalg.inv(V)
    y = np.linalg.matrix_power(A, state["k"]) @ state["x"]
    turn = np.angle(complex(*y) / complex(2, 1), deg=True) if y.any() else np.nan
    return {
        "weights c₁, c₂ of the start": np.linalg.solve(V, state["x"]),
        "degrees from the line of v₁": min(abs(turn), 180 - abs(turn)),
    }
