import numpy as np
from scipy.stats import zscore

STATES = [
    {"last": 7, "times": 0.5, "shift": -2.5},
    {"last": 4.5, "times": 1, "shift": 0},
    {"last": 10, "times": 1.5, "shift": 4},
]


def readouts(state, data):
    values = np.array([2, 4, 6, 6, state["last"]]) * state["times"] + state["shift"]
    return {
        "values": values,
        "mean": values.mean(),
        "standard deviation": values.std(ddof=1),
        "standardised": zscore(values, ddof=1),
    }
