import numpy as np

ARRAYS = {
    "table": np.array([[1, 2, 3], [4, 5, 6]]),
    "row": np.array([10, 20, 30]),
    "column": np.array([[100], [200]]),
}
STATES = [
    {"sum": "table + column", "i": 1, "j": 2},
    {"sum": "column + row", "i": 1, "j": 1},
    {"sum": "column + row", "i": 0, "j": 0},
]


def readouts(state, data):
    names, i, j = state["sum"].split(" + "), state["i"], state["j"]
    terms = []
    for name in names:
        value = np.broadcast_to(ARRAYS[name], (2, 3))[i, j]
        terms.append(f"{name}{np.argwhere(ARRAYS[name] == value)[0].tolist()}")
    return {
        f"result[{i}, {j}] is": " + ".join(terms),
        "which is": (ARRAYS[names[0]] + ARRAYS[names[1]])[i, j],
    }
