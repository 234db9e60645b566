import numpy as np

STATES = [{"point": [6, -2]}, {"point": [0.1, 3]}, {"point": [-2, 3]}]


def readouts(state, data):
    x, y = np.column_stack([[data["x"], data["y"]], state["point"]])
    X = np.column_stack([np.ones(len(x)), x])
    beta = np.linalg.lstsq(X, y)[0]
    return {
        "intercept": beta[0],
        "slope": beta[1],
        "R²": np.corrcoef(x, y)[0, 1] ** 2,
        "its residual": (y - X @ beta)[-1],
        "its leverage": (X @ np.linalg.pinv(X))[-1, -1],
    }
