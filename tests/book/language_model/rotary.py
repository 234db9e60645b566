import numpy as np

STATES = [{"place": 24}, {"gap": 12}, {"gap": 0, "rate": 5}, {"gap": 5, "rate": 85}]


def readouts(state, data):
    return {
        "query at": state["place"] + state["gap"],
        "key at": state["place"],
        "score": 2 * 1.5 * np.cos(np.radians(state["gap"] * state["rate"])),
    }
