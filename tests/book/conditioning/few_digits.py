"""Both solvers for any number of columns, on numbers that round themselves."""

import operator
from decimal import ROUND_HALF_UP, Context

import numpy as np

STATES = [
    {"kept": 3, "power": 5},
    {"kept": 3, "power": 0},
    {"kept": 13, "power": 5},
    {"kept": 5, "power": 3},
    {"kept": 9, "power": 2},
]


def short_float(digits):
    context = Context(digits, ROUND_HALF_UP)

    class Short(float):
        def __new__(cls, value):
            return super().__new__(cls, context.create_decimal_from_float(value))

    for name in ("add", "sub", "mul", "truediv"):
        exact = getattr(operator, name)
        setattr(
            Short, f"__{name}__", lambda a, b, f=exact: Short(f(float(a), float(b)))
        )
    return Short


def cholesky(T, Short):
    G = T[:, :-1].T @ T
    for j in range(len(G)):
        if G[j, j] <= 0:
            return None
        root = Short(np.sqrt(G[j, j]))
        G[j] = [entry / root for entry in G[j]]
        G[j, j] = root
        G[j + 1 :] -= np.outer(G[j, j + 1 : -1], G[j])
    return G[1, 2] / G[1, 1]


def householder(T, Short):
    T = T.copy()
    for j in range(T.shape[1] - 1):
        v = T[j:, j].copy()
        if v @ v == 0:
            return None
        v[0] += Short(np.sqrt(v @ v)) * (-1 if v[0] < 0 else 1)
        T[j:] -= np.outer(v, (v @ T[j:]) * 2 / np.array([v @ v], dtype=object))
    return T[1, 2] / T[1, 1]


def readouts(state, data):
    Short = short_float(state["kept"])
    rows = [(1.0, x + 10 ** state["power"], y) for x, y in zip(data["x"], data["y"])]
    T = np.array([[Short(entry) for entry in row] for row in rows], dtype=object)
    true = np.polyfit(data["x"], data["y"], 1)[0]
    shown = {"true slope": true}
    for name, solver in {"Cholesky": cholesky, "Householder": householder}.items():
        slope = solver(T, Short)
        error = 1 if slope is None else abs(float(slope) / true - 1)
        shown[f"{name}'s slope"] = "none" if slope is None else float(slope)
        shown[f"{name}'s correct digits"] = int(-np.log10(np.clip(error, 1e-13, 1)))
    return shown
