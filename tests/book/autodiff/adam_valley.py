import numpy as np

from matrixbook.plain.autodiff import SGD, Adam

STATES = [{"steep": 1}, {"steep": 20}, {"steep": 21, "turn": 45}]


def readouts(state, data):
    angle = np.radians(state["turn"])
    R = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    hessian = R @ np.diag([1, state["steep"]]) @ R.T
    shown = {}
    for name, optimiser in {"plain": SGD(0.1), "Adam": Adam(0.1)}.items():
        w = R @ [-2, 0.8]
        for _ in range(40):
            w = w + optimiser.step(hessian @ w)
        shown[f"distance left, {name}"] = np.linalg.norm(w)
    return shown
