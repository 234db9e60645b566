import numpy as np
from scipy.special import softmax

STATES = [{"query": [0, 0]}, {"query": [-5, -2]}, {"query": [0.75, 0.5]}]


def readouts(state, data):
    weights = softmax(np.dot(data["keys"], state["query"]) / np.sqrt(2))
    return {
        "length of the query": np.linalg.norm(state["query"]),
        "largest weight": weights.max(),
    }
