import numpy as np
from scipy.special import softmax
from sympy import Matrix

from matrixbook.book.circuits.stored import load_copier
from matrixbook.plain.circuits import trace
from tests.questions.claims import how_often

JUDGEMENT = {"special_five"}


def attend(scores):
    return softmax(np.where(np.tri(len(scores)), scores, -np.inf), axis=1)


def circuit(tokens, noted=True):
    """Return the induction head's weights, and the tokens that it fetches."""
    own = np.eye(max(tokens) + 1)[tokens]
    before = noted * np.eye(len(tokens), k=-1) @ own
    A = attend(20 * own @ before.T)
    return A, A @ own


def repeated_rows():
    return str(Matrix([[1, 2, 3, 4], [2, 4, 6, 8], [3, 6, 9, 12]]).rank())


def two_writes():
    return str(tuple(Matrix([2, 1]) + Matrix([0, 3]) + Matrix([4, 2])))


def fetched_value():
    return f"${np.average([4, 12], weights=[1 / 4, 3 / 4]):g}$"


def token_between():
    """The log of the ratio of two weights in a row is the difference of two scores."""
    model = load_copier()

    def score(token, layer):
        A, _ = trace(model, [0, 1, token, 3, 4, 5, 6])
        return np.log(A[layer, :, 6, 3] / A[layer, :, 6, 6])

    assert not np.allclose(score(2, 1), score(9, 1), atol=1e-3)
    return how_often(
        not np.allclose(score(token, 0), score(2, 0), atol=1e-3)
        for token in range(7, 15)
    )


def stripe():
    A, _ = circuit([3, 0, 5, 1, 4, 2] * 2)
    return f"position {A[8].argmax()}."


def wrong_source():
    own = np.eye(4)[[0, 1, 2, 3, 0]]
    notes = np.eye(5, k=-1) @ own

    def guess(Q=own, K=notes, V=notes):
        return "abcd"[(attend(20 * Q @ K.T) @ V)[-1].argmax()]

    assert guess() == "a"
    tries = {"values": guess(V=own), "keys": guess(K=own), "queries": guess(Q=notes)}
    return {name: letter == "b" for name, letter in tries.items()}


def narrow_head():
    rng = np.random.default_rng(0)
    H = rng.normal(size=(30, 2))
    dots = attend(rng.normal(size=(30, 30))) @ H @ np.outer([1, 2], [3, 1])
    return {
        str(v): np.linalg.matrix_rank(np.vstack([dots, v])) == 1
        for v in [(3, 1), (1, 2), (3, 2)]
    }


def traded_scale():
    def same(H, W_Q, W_K):
        old, new = (attend(H @ (c * W_Q) @ (H @ (W_K / c)).T) for c in (1, 3))
        return np.allclose(old, new)

    heads = np.random.default_rng(0).normal(size=(20, 3, 4, 4))
    return how_often(same(*head) for head in heads)


def what_it_brings():
    H, W_Q, W_K, W_V, W_O = np.random.default_rng(0).normal(size=(5, 3, 3))
    written = np.array([0, 1, 0]) @ (H @ W_V) @ W_O
    tries = {"$W_VW_O$": W_V @ W_O, r"$W_QW_K^\top$": W_Q @ W_K.T}
    tries |= {"$W_OW_V$": W_O @ W_V, r"$W_KW_Q^\top$": W_K @ W_Q.T}
    return {name: np.allclose(H[1] @ M, written) for name, M in tries.items()}


def fixed_gap():
    def tells_apart(run, times=3):
        text = np.tile(run, times)
        i = np.arange(11, len(text) - 1)
        assert (circuit(text)[1].argmax(axis=1)[i] == text[i + 1]).all()
        return (text[i - 9] != text[i + 1]).any()

    letters = np.random.default_rng(0).permutation(26)
    return {
        "eight": tells_apart(letters[10:18]),
        "of ten": tells_apart(letters[10:20]),
        "backwards": tells_apart(letters[:10][::-1]),
        "more times": tells_apart(letters[:10], times=6),
    }


def no_share():
    text, read = [0, 1, 2, 3, 0], np.eye(12)[8 + 1]

    def shares(noted):
        own, before, guess = np.eye(4)[0], noted * np.eye(4)[3], circuit(text, noted)[1]
        parts = np.kron(np.eye(3), np.ones(4)) * np.r_[own, before, guess[-1]]
        rms = np.sqrt(np.mean(parts.sum(axis=0) ** 2))
        return parts @ read / rms, parts.sum(axis=0) / rms @ read

    (each, logit), (_, without) = shares(True), shares(False)
    assert each[1] == 0
    first, second = not np.isclose(each[0] + each[2], logit), without < logit / 2
    return {"Both": first and second, "first": first > second, "second": second > first}


def looks_right():
    fetched = circuit([0, 1, 2, 3, 0])[1][-1]
    assert fetched[1] > 0.99
    matrices = [np.eye(4), -np.eye(4), np.zeros((4, 4))]
    off = softmax(np.zeros(4))[1]
    return how_often(off < softmax(fetched @ N)[1] for N in matrices)
