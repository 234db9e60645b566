import numpy as np

STATES = [
    {"first": 0.8, "alpha": 0.4},
    {"first": 0.3, "alpha": 0},
    {"first": 1.3, "alpha": 0.85},
]


def readouts(state, data):
    d, alpha = np.array([2, 1]), state["alpha"]
    beta, lowest = np.array([state["first"], 2 - 2 * state["first"]]), alpha * d
    primal = beta @ beta / 2
    dual = lowest @ lowest / 2 + alpha * (2 - d @ lowest)
    return {"f(β)": primal, "D(α)": dual, "gap": primal - dual}
