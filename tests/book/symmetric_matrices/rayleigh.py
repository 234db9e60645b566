import numpy as np

STATES = [
    {"matrix": "first", "x": [2, 1]},
    {"matrix": "first", "x": [-1, 2]},
    {"matrix": "second", "x": [1, 1]},
    {"matrix": "second", "x": [1, 0]},
    {"matrix": "third", "x": [-1.5, 2]},
    {"matrix": "third", "x": [0, 0]},
]


def readouts(state, data):
    values, Q = np.linalg.eigh(data["matrices"][state["matrix"]])
    x = np.array(state["x"], float)
    quotient, aligned = np.nan, "x must not be zero"
    if x.any():
        quotient = np.average(values, weights=(Q.T @ x) ** 2)
        aligned = "yes" if np.abs(values - quotient).min() < 1e-9 else "no"
    return {"x": x, "Rayleigh quotient": quotient, "Sx on the line of x": aligned}
