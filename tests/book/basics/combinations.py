import numpy as np

STATES = [
    {"a": [3, 1], "b": [1, 2], "c": -1, "d": 2},
    {"a": [3, 1], "b": [1.5, 0.5], "c": 0.25, "d": -2},
    {"a": [0, 0], "b": [0, 0], "c": 1, "d": 1},
    {"a": [7, 6], "b": [7, -5], "c": 3, "d": 3},
]


def readouts(state, data):
    tip = np.column_stack([state["a"], state["b"]]) @ [state["c"], state["d"]]
    return {
        "a": state["a"],
        "b": state["b"],
        "ca + db": tip,
        "on the ring": "yes" if np.allclose(tip, [-1, 3]) else "no",
    }
