import numpy as np
from sklearn.svm import SVC

STATES = [
    {"reach": 0, "price": 1},
    {"reach": -1, "price": 3},
    {"reach": 1.5, "price": 2},
    {"reach": -1.5, "price": -1},
]


def readouts(state, data):
    model = SVC(gamma=10 ** state["reach"], C=10 ** state["price"], tol=1e-8)
    model.fit(data["points"], data["labels"])
    return {
        "support vectors": len(model.support_),
        "wrong in training": np.sum(model.predict(data["points"]) != data["labels"]),
        "wrong on new points": np.sum(model.predict(data["fresh"]) != data["truth"]),
    }
