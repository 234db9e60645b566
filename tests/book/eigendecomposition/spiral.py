import numpy as np

STATES = [
    {"a": 0.6, "b": 0.8},
    {"a": 0, "b": -1},
    {"a": -1.2, "b": 0},
    {"a": 0, "b": 0},
]


def readouts(state, data):
    a, b = state["a"], state["b"]
    size = np.abs(np.linalg.eigvals([[a, -b], [b, a]])).max()
    fates = {-1: "closes in", 0: "keeps its distance", 1: "flies off"}
    return {
        "size": size,
        "degrees a step": np.angle(complex(a, b), deg=True) if size else np.nan,
        "the point": fates[np.sign(round(size - 1, 9))],
    }
