import numpy as np

I = np.arange(1, 101)
DECAY = {"fast: 0.8ⁱ": 0.8 ** (I - 1), "steady: 1/i": 1 / I, "slow: 1/√i": I**-0.5}

STATES = [
    {"decay": decay, "m": m, "q": q}
    for decay in DECAY
    for m, q in ((10, 0), (40, 0), (10, 4), (40, 4))
]


def readouts(state, data):
    sigma = DECAY[state["decay"]]
    A = np.diag(sigma)
    Q = np.transpose(data["omega"][: state["m"]])
    for _ in range(2 * state["q"] + 1):
        Q = np.linalg.qr(A @ Q)[0]
    U, s, Vt = np.linalg.svd(Q @ Q.T @ A)
    error = np.linalg.norm(A - U[:, :10] * s[:10] @ Vt[:10])
    excess = max(error / np.linalg.norm(sigma[10:]) - 1, 0)
    return {"error above the best": f"{excess:.2%}", "passes": 2 * state["q"] + 2}
