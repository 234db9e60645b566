STATES = [
    {"eta": 0.5, "curvature": 2},
    {"eta": 1.0, "curvature": 2},
    {"eta": 0.25, "curvature": 4},
    {"eta": 1.2, "curvature": 5},
]


def readouts(state, data):
    factor = 1 - state["eta"] * state["curvature"]
    return {"factor": factor, "x after six steps": -1.5 * factor**6}
