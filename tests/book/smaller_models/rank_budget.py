import numpy as np

STATES = [{"k": 1}, {"k": 576}, {"name": "query", "k": 144}]


def readouts(state, data):
    name, k = state["name"], state["k"]
    squares, (p, q) = np.square(data["values"][name]), data["shapes"][name]
    return {
        "size (%)": 100 * (k / p + k / q),
        "error (%)": 100 * np.sqrt(squares[k:].sum() / squares.sum()),
        "error at 4 bits (%)": 100 * dict(data["rounding"][name])[4],
    }
