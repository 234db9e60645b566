import numpy as np

STATES = [
    {"stop": 6, "matrix": "M"},
    {"stop": 4, "matrix": "symmetric"},
    {"stop": 16, "matrix": "rotation"},
]


def readouts(state, data):
    direction = complex(*data["directions"][state["stop"]])
    inputs = np.array([1, 1j]) * direction / abs(direction)
    x, y = np.array(data["matrices"][state["matrix"]]) @ [inputs.real, inputs.imag]
    first, second = x + 1j * y
    between = abs(np.angle(second / first, deg=True))
    return {
        "angle between outputs": f"{between:.1f}°",
        "blue length": round(abs(first), 2),
        "orange length": round(abs(second), 2),
    }
