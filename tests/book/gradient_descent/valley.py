import numpy as np

STATES = [
    {"eta": 1.0, "mu": 0},
    {"eta": 1.3, "mu": 0.44},
    {"eta": 1.2, "mu": 0},
    {"eta": 0.05, "mu": 0.1},
]


def readouts(state, data):
    eta, mu, I = state["eta"], state["mu"], np.eye(2)
    H = I + data["correlation"] * I[::-1]
    along, across = (
        np.abs(np.roots([1, eta * value - 1 - mu, mu])).max()
        for value in np.linalg.eigvalsh(H)
    )
    steps = "never"
    if across < 1:
        M = np.block([[(1 + mu) * I - eta * H, -mu * I], [I, 0 * I]])
        start = np.tile(data["bottom"], 2) / np.linalg.norm(data["bottom"])
        errors = [(np.linalg.matrix_power(M, k) @ start)[:2] for k in range(501)]
        last = np.flatnonzero(np.linalg.norm(errors, axis=1) > 1e-3)[-1]
        steps = "over 500" if last == 500 else last + 1
    return {"factor along": along, "factor across": across, "steps to arrive": steps}
