import numpy as np
from scipy.special import softmax

STATES = [
    {"T": 0.05},
    {"T": 3, "k": 2},
    {"prompt": "She poured the tea into a", "k": 1},
    {"prompt": "The capital of France is", "T": 0.5},
]


def readouts(state, data):
    z = np.array(data["logits"][data["prompts"].index(state["prompt"])])
    kept = np.sort(z)[-state["k"] :]
    return {"logits": z, "chance of the favourite": softmax(kept / state["T"]).max()}
