import numpy as np

STATES = [{"b": 0}, {"b": 3}, {"b": 5}, {"b": 9}]


def readouts(state, data):
    coef = np.array(data["means"]) - state["b"]
    design = np.c_[np.ones(3), np.eye(3)]
    return {
        "coefficients": coef,
        "predictions": design @ np.r_[state["b"], coef],
        "squared length of the coefficients": coef @ coef,
    }
