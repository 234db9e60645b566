import numpy as np
from sklearn.linear_model import LassoLars, Ridge

STATES = [{"lam": lam} for lam in (0, 2, 3.75, 4, 8)]


def readouts(state, data):
    X, y, lam = np.c_[data["x"]], data["y"], state["lam"]
    return {
        "ridge slope": Ridge(alpha=lam).fit(X, y).coef_[0],
        "lasso slope": LassoLars(alpha=lam / (2 * len(y))).fit(X, y).coef_[0],
    }
