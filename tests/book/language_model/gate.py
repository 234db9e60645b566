import numpy as np

from matrixbook.plain.language_model import silu

STATES = [{"h": [2, -1]}, {"gate": [-3, -3]}, {"up": [1, -1]}, {"gate": [0, 0]}]


def readouts(state, data):
    gate, up = np.array([state["gate"], state["up"]]) @ state["h"]
    return {
        "silu(h · gate)": silu(gate),
        "h · up": up,
        "the unit holds": silu(gate) * up,
    }
