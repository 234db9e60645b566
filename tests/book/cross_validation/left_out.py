import numpy as np

STATES = [{"point": [1, 11]}, {"point": [7, -2]}, {"point": [4, 6]}]


def readouts(state, data):
    t, height = state["point"]
    X, y = np.vander([*data["x"], t], 2), np.array([*data["y"], height])
    H = X @ np.linalg.pinv(X)
    refitted = height - np.polyval(np.polyfit(data["x"], data["y"], 1), t)
    return {
        "residual r": (y - H @ y)[-1],
        "leverage h": H[-1, -1],
        "r / (1 − h)": refitted,
        "error when left out": refitted,
    }
