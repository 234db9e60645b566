import numpy as np

STATES = [{"down": -3, "up": 0}, {"down": -3, "up": 0.25}, {"down": 5, "up": -1}]


def readouts(state, data):
    down = np.array([[1, 0], [state["down"], 1]])
    up = np.array([[1, state["up"]], [0, 1]])
    rows = up @ down @ [[1, 1, 5], [3, -1, 3]]
    crossing = np.linalg.solve(rows[:, :2], rows[:, 2])
    return {"row 1": rows[0], "row 2": rows[1], "crossing": crossing}
