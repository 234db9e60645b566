import numpy as np

STATES = [
    {"bits": 2},
    {"bits": 8, "group": "8"},
    {"bits": 5, "group": "16", "outlier": 3},
    {"bits": 4, "outlier": 0.5},
]


def readouts(state, data):
    w, bits = np.array(data["weights"]), state["bits"]
    w[5] = state["outlier"] or w[5]
    groups = w.reshape(-1, int(state["group"].split()[0]))
    levels = np.outer(abs(groups).max(axis=1), np.linspace(-1, 1, 2**bits - 1))
    gaps = abs(groups[:, :, None] - levels[:, None, :]).min(axis=2)
    return {
        "relative error (%)": 100 * np.linalg.norm(gaps) / np.linalg.norm(w),
        "bits a weight, with scales": (bits * w.size + 16 * len(groups)) / w.size,
    }
