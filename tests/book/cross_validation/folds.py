import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

STATES = [{"fold": 5, "lam": 4, "deal": 1}, {"fold": 3, "lam": 0.5, "deal": 6}]


def readouts(state, data):
    folds = data["deals"][state["deal"] - 1]
    pairs = [(np.setdiff1d(range(len(data["y"])), held), held) for held in folds]
    errors = -cross_val_score(
        Ridge(alpha=state["lam"]),
        np.c_[data["x"]],
        np.array(data["y"]),
        cv=pairs,
        scoring="neg_mean_squared_error",
    )
    return {
        "rows held out": folds[state["fold"] - 1],
        "this fold's MSE": errors[state["fold"] - 1],
        "mean of the five": errors.mean(),
    }
