import numpy as np

STATES = [
    {"cloud": "five pupils", "stop": 2},
    {"cloud": "five pupils", "stop": 10},
    {"cloud": "ten points", "stop": 4},
    {"cloud": "ten points", "stop": 16},
    {"cloud": "square grid", "stop": 3},
]


def readouts(state, data):
    S = np.cov(data["clouds"][state["cloud"]], rowvar=False)
    angle = np.angle(complex(*data["directions"][state["stop"]]))
    c, s = np.cos(angle), np.sin(angle)
    V = np.array([[c, -s], [s, c]])
    turned = (V.T @ S @ V).round(2)
    return {
        "angle": f"{np.degrees(angle):.0f}°",
        "variance along": turned[0, 0],
        "variance across": turned[1, 1],
        "covariance": turned[0, 1],
    }
