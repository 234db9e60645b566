import numpy as np
from sklearn.decomposition import PCA

from matrixbook.datasets import load_digits

# The digits that the caption asks for, each with scores that make it.
CHALLENGE = {"0": (0, -20, 0), "3": (-20, 0, 0), "4": (25, 0, 0), "7": (0, 15, 15)}
STATES = [dict(zip(("first", "second", "third"), t)) for t in CHALLENGE.values()]


def readouts(state, data):
    digits = load_digits()
    scores = (state["first"], state["second"], state["third"])
    pixels = PCA(3).fit(digits.X).inverse_transform([scores])[0]
    averages = [digits.X[digits.y == digit].mean(axis=0) for digit in range(10)]
    nearest = str(np.linalg.norm(averages - pixels, axis=1).argmin())
    assert scores not in CHALLENGE.values() or CHALLENGE[nearest] == scores
    return {"nearest digit": nearest}
