import numpy as np

FACTORS = [0.1, 0.25, 0.5, 1, 2, 4, 10]
STATES = [
    {"stop": 0, "columns": "centred"},
    {"stop": 6, "columns": "centred"},
    {"stop": 6, "columns": "standardised"},
]


def readouts(state, data):
    Z = np.array(data["points"]) * [1, FACTORS[state["stop"]]]
    if state["columns"] == "standardised":
        Z = Z / Z.std(axis=0)
    _, s, Vt = np.linalg.svd(Z)
    return {
        "first component": (Vt[0] * np.sign(Vt[0, 0])).round(2),
        "its share": f"{s[0] ** 2 / (s @ s):.1%}",
    }
