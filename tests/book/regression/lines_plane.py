import numpy as np

STATES = [{"b": 2, "m": 1}, {"b": 0, "m": 0, "tilt": 0}, {"m": 1.5, "tilt": 90}]


def readouts(state, data):
    X = np.vander(data["x"], 2, increasing=True)
    r = data["y"] - X @ [state["b"], state["m"]]
    with_ones, with_x = X.T @ r
    return {"residual r": r, "1 · r": with_ones, "x · r": with_x, "loss": r @ r}
