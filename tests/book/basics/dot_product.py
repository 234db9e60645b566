import numpy as np

STATES = [
    {"a": [3, 1], "b": [-1, 3]},
    {"a": [1, 1], "b": [-2, -2]},
    {"a": [1, 2], "b": [0.5, 1]},
    {"a": [0, 0], "b": [1, 1]},
    {"a": [1, 1], "b": [0, 0]},
]


def readouts(state, data):
    a, b = state["a"], state["b"]
    angle = np.angle(complex(*b) / complex(*a)) if any(a) and any(b) else np.nan
    return {
        "a": a,
        "b": b,
        "a · b": np.dot(a, b),
        "cosine": np.cos(angle),
        "angle in degrees": np.degrees(abs(angle)),
    }
