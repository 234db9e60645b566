import numpy as np
from scipy.linalg import null_space
from scipy.sparse.csgraph import laplacian

STATES = [{"weight": 0}, {"weight": 0.25}, {"weight": 10}]


def readouts(state, data):
    W = np.zeros((7, 7))
    W[tuple(np.transpose(data["friends"]))] = 1
    W[3, 4] = state["weight"]
    balanced = null_space(np.ones((1, 7)))
    values, V = np.linalg.eigh(balanced.T @ laplacian(W + W.T) @ balanced)
    v = balanced @ V[:, 0]
    return {
        "second eigenvalue": f"{abs(values[0]):.3f}",
        "entry of node 3": v[3] * np.sign(v[0]),
    }
