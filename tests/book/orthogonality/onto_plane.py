import numpy as np

STATES = [{"c1": 1, "c2": -1}, {"c1": -2, "c2": 2}, {"c1": 0, "c2": 0}]


def readouts(state, data):
    Q = np.array(data["Q"])
    residual = data["b"] - Q @ [state["c1"], state["c2"]]
    lean = (Q.T @ residual).round(3)
    return {
        "distance to b": np.linalg.norm(residual).round(3),
        "q₁ · residual": lean[0],
        "q₂ · residual": lean[1],
    }
