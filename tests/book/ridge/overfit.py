import numpy as np

STATES = [{"degree": degree} for degree in (0, 1, 8, 9)]


def readouts(state, data):
    curve = np.polynomial.Polynomial.fit(data["x"], data["y"], state["degree"])

    def rmse(x, y):
        return np.sqrt(np.mean((curve(np.array(x)) - y) ** 2))

    return {
        "training RMSE": rmse(data["x"], data["y"]),
        "held-out RMSE": rmse(data["x_new"], data["y_new"]),
    }
