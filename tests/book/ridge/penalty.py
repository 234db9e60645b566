import numpy as np
from sklearn.linear_model import Ridge

STATES = [{"exponent": -3}, {"exponent": 0}, {"exponent": 1.1}, {"exponent": 3}]


def readouts(state, data):
    X, X_new = (np.vander(data[key], 9)[:, :-1] for key in ("x", "x_new"))
    model = Ridge(alpha=10.0 ** state["exponent"], solver="svd").fit(X, data["y"])
    return {
        "training RMSE": np.sqrt(np.mean((model.predict(X) - data["y"]) ** 2)),
        "held-out RMSE": np.sqrt(np.mean((model.predict(X_new) - data["y_new"]) ** 2)),
        "length of β": np.linalg.norm(model.coef_),
    }
