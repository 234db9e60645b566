import numpy as np
from scipy.spatial.distance import mahalanobis

STATES = [{"x": [4, 2]}, {"x": [0, 2]}, {"x": [-6.5, 6.5]}, {"x": [0, 0]}]


def readouts(state, data):
    L, x = np.array(data["L"]), np.array(state["x"], float)
    return {
        "z": np.linalg.solve(L, x),
        "ordinary distance": np.linalg.norm(x),
        "Mahalanobis distance": mahalanobis(x, [0, 0], np.linalg.inv(L @ L.T)),
    }
