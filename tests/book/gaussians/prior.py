import numpy as np

STATES = [{"tau": 2, "width": 1}, {"tau": 0.25, "width": 3}, {"tau": 3, "width": 0.25}]


def readouts(state, data):
    tau, width = state["tau"], state["width"]
    # The prior acts as one more observation, which says that the slope is 0.
    column = np.append(np.divide(data["u"], tau), 1 / width)
    target = np.append(np.divide(data["v"], tau), 0)
    slope = np.linalg.lstsq(column[:, None], target)[0][0]
    return {"penalty λ": tau**2 / width**2, "most probable slope": slope}
