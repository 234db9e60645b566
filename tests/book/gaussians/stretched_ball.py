import numpy as np

STATES = [{"p": 2, "q": 1, "r": 1}, {"p": 0.5, "q": -2, "r": 0.25}]


def readouts(state, data):
    L = np.array([[state["p"], 0], [state["q"], state["r"]]])
    S = L @ L.T
    return {
        "variances": np.diag(S),
        "covariance": S[0, 1],
        "correlation": S[0, 1] / np.sqrt(S[0, 0] * S[1, 1]),
    }
