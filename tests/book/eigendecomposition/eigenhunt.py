import numpy as np

STATES = [
    {"matrix": "first", "x": [2, 1]},
    {"matrix": "first", "x": [-0.5, 1]},
    {"matrix": "second", "x": [1, -1.5]},
    {"matrix": "third", "x": [-2, 0]},
    {"matrix": "fourth", "x": [1, 2]},
    {"matrix": "fifth", "x": [1, 1]},
    {"matrix": "fifth", "x": [0, 0]},
]


def readouts(state, data):
    A, x = np.array(data["matrices"][state["matrix"]]), np.array(state["x"], float)
    y = A @ x
    matches = [v.real for v in np.linalg.eigvals(A) if np.allclose(y, v * x)]
    if not x.any():
        angle, value = np.nan, "x must not be zero"
    elif matches:
        angle, value = 0, matches[0]
    else:
        cosine = abs(x @ y) / np.linalg.norm(x) / np.linalg.norm(y)
        angle, value = np.degrees(np.arccos(cosine)), "not yet"
    return {"x": x, "Ax": y, "degrees off the line": angle, "eigenvalue": value}
