import numpy as np

from matrixbook.datasets import load_photograph

STATES = [
    {"k": 1},
    {"k": 20, "show": "layer k alone"},
    {"k": 40, "show": "the first k layers"},
]


def readouts(state, data):
    k = state["k"]
    small = load_photograph().grey[:424].reshape(106, 4, 160, 4).mean(axis=(1, 3))
    U, s, Vt = np.linalg.svd(small, full_matrices=False)
    copy = U[:, :k] * s[:k] @ Vt[:k]

    # The page draws from rounded factors, which must still give this picture.
    u, v = (np.array(data[key][:k]) / data["unit"] for key in "uv")
    assert np.abs(u.T * data["s"][:k] @ v - copy).max() < 0.03

    return {
        "σₖ": s[k - 1],
        "error": f"{np.linalg.norm(small - copy) / np.linalg.norm(small):.2%}",
        "numbers kept": f"{(u.size + k + v.size) / small.size:.1%}",
    }
