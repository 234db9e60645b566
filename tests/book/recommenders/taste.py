import numpy as np

STATES = [
    {"count": 0, "power": 0},
    {"count": 1, "power": -3},
    {"count": 3, "power": -3},
    {"count": 20, "power": 2},
]


def readouts(state, data):
    count, root = state["count"], 10 ** (state["power"] / 2)
    stacked = np.vstack([np.array(data["watched"])[:count], root * np.eye(2)])
    taste = np.linalg.lstsq(stacked, [*data["ratings"][:count], 0, 0])[0]
    misses = np.array(data["films"]) @ (taste - data["truth"])
    return {"estimate": taste, "error over all films": np.sqrt(np.mean(misses**2))}
