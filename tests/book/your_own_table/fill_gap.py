import numpy as np

STATES = [{"fill": 0}, {"fill": 7}, {"fill": 12}]


def readouts(state, data):
    x, y = [*data["x"], state["fill"]], [*data["y"], data["target"]]
    return {
        "slope of the complete rows": np.polyfit(data["x"], data["y"], 1)[0],
        "slope with the filled row": np.polyfit(x, y, 1)[0],
    }
