import numpy as np

STATES = [
    {"first": [1, 0], "second": [-0.5, 0.9], "third": [-0.5, -0.9], "relu": "on"},
    {"third": [0, 0]},
    {"relu": "off"},
]


def readouts(state, data):
    W = np.column_stack([state["first"], state["second"], state["third"]])
    Z, inner = np.array(data["points"]) @ W, np.array(data["inner"])
    shaded = (Z.clip(min=0) if state["relu"] == "on" else Z).sum(axis=1) < 1
    return {
        "blue in the shade": f"{shaded[inner].sum()} of {inner.sum()}",
        "orange in the shade": f"{shaded[~inner].sum()} of {(~inner).sum()}",
    }
