import numpy as np

STATES = [
    {"first": [-2, -1.1], "second": [1.5, 2.25]},
    {"first": [1.5, 2.25], "second": [-2, -1.1]},
    {"first": [0, -1], "second": [0, 2]},
    {"first": [1, 1], "second": [1, 1]},
]


def readouts(state, data):
    first, second = np.array([state["first"], state["second"]], float)
    if np.array_equal(first, second):
        return {"margin": "no line", "birds on the wrong side": "no line"}
    normal = np.linalg.svd([second - first])[2][1]
    distances = (data["points"] - first) @ normal * data["signs"]
    distances *= np.sign(distances.sum())
    return {"margin": distances.min(), "birds on the wrong side": np.sum(distances < 0)}
