import numpy as np
from scipy.special import expit, softmax
from sympy import Matrix, pi, rot_ccw_axis3

from matrixbook.plain import language_model as lm
from tests.questions.claims import how_often

JUDGEMENT = {"silenced_piece"}


def shapes(p):
    wide, narrow = (p, 2 * p), (p, p // 2)
    attention = {"query": (p, p), "key": narrow, "value": narrow, "out": (p, p)}
    return attention | {"gate": wide, "up": wide, "down": wide[::-1]}


def tiny(seed, depth=2):
    rng = np.random.default_rng(seed)
    sizes = shapes(8) | {"gain1": 8, "gain2": 8}
    layers = [{k: rng.normal(size=s) for k, s in sizes.items()} for _ in range(depth)]
    return lm.Transformer(rng.normal(size=(10, 8)), layers, np.ones(8), d=4)


def norm(X):
    return X / np.sqrt(np.mean(X**2, axis=-1, keepdims=True))


def turn(v, angle):
    c, s = np.cos(angle), np.sin(angle)
    return np.array([[c, -s], [s, c]]) @ v


def what_sets_weights():
    Q, K, V = np.random.default_rng(0).normal(size=(3, 1, 2, 2))
    fetched = lm.grouped_attention(Q, K, V)[1]
    (Q,), (K,), (V,) = Q, K, V
    tries = {"Query $i$ with key": K @ Q[1], "Key $i$ with query": Q @ K[1]}
    tries |= {"Query $i$ with value": V @ Q[1], "Key $i$ with key": K @ K[1]}
    return {k: np.allclose(softmax(s / 2**0.5) @ V, fetched) for k, s in tries.items()}


def visible_tokens():
    zeros = np.zeros((1, 4, 4))
    A = lm.grouped_attention(zeros, zeros, np.eye(4)[None])
    return "{}, {} and {}".format(*np.flatnonzero(A[2]) + 1)


def turned_together():
    u, v, R = Matrix([1, 2]), Matrix([3, 1]), rot_ccw_axis3(pi / 2)[:2, :2]
    assert u.dot(v) == 5
    return f"${(R @ u).dot(R @ v)}$"


def replaced_stream():
    model = tiny(0, depth=1)
    (layer,) = model.layers
    layer |= {"out": np.zeros((8, 8)), "gain2": np.ones(8)}
    X, true = model.E[:3], lm.transform(model, [0, 1, 2])

    def f(H):
        return lm.gated_layer(H, layer)

    tries = {
        "`X = X + f(norm(X))`": X + f(norm(X)),
        "`X = norm(X) + f(norm(X))`": norm(X) + f(norm(X)),
        "`X = X + norm(f(X))`": X + norm(f(X)),
        "`X = norm(X + f(X))`": norm(X + f(X)),
    }
    return {name: np.allclose(M, true, atol=0.01) for name, M in tries.items()}


def normed_cloud():
    X = np.random.default_rng(0).normal(size=(100, 2))
    radii = np.linalg.norm(norm(X), axis=1)
    assert np.allclose(norm(np.ones(2)), 1)
    assert np.allclose(*norm(np.array([[1, 2], [10, 20]])))
    return {
        r"\sqrt2": np.allclose(radii, np.sqrt(2)),
        "radius 1": np.allclose(radii, 1),
        "two points": np.allclose(norm(X).sum(axis=1), 0),
        "rescaled copy": np.ptp(norm(X) / X) < 0.01,
    }


def repeated_token():
    texts = np.random.default_rng(0).integers(10, size=(20, 12))
    texts[:, 9] = texts[:, 2]
    streams = [lm.transform(tiny(0, depth=0), text) for text in texts]
    later = lm.transform(tiny(0), texts[0])
    assert not np.allclose(later[2], later[9])
    return how_often(np.array_equal(X[2], X[9]) for X in streams)


def unturned_keys():
    q, k = np.array([2, 1]), np.array([1, 3])
    S = np.array([[turn(q, i) @ turn(k, 0) for _ in range(10)] for i in range(10)])
    return {
        "where the query stands": np.allclose(S, S[:, :1]) and np.ptp(S) > 1,
        "half as fast": np.allclose(S[1:, 1:], S[:-1, :-1]),
        "lengthens": np.linalg.norm(turn(q, 9)) > np.linalg.norm(q) + 1e-9,
        "no longer": np.ptp(S) < 1e-9,
    }


def fewer_keys():
    rng = np.random.default_rng(0)

    def suits(queries, keys):
        Q, K = rng.normal(size=(queries, 4)), rng.normal(size=(keys, 5, 4))
        scores = np.repeat(K, 9 // keys, 0) @ np.repeat(Q, 9 // queries, 0)[..., None]
        return 3 * K.size == 9 * 5 * 4 and len(np.unique(scores, axis=0)) == 9

    return {
        "set of keys and values": suits(9, 3),
        "queries between them": suits(3, 9),
        "queries, keys and values": suits(3, 3),
        "embeddings": suits(9, 9),
    }


def open_gate():
    held = 10 * expit(10) * np.array([3, -3])
    assert np.allclose(held, [30, -30], atol=0.01)
    return how_often(held > 0)


def earlier_logits():
    def changes(model):
        short, long = (lm.transform(model, [3, 1, 4, 1, 5][:n]) for n in (4, 5))
        return not np.allclose(lm.read_out(model, short), lm.read_out(model, long)[:4])

    return how_often(changes(tiny(seed)) for seed in range(10))


def rare_tokens():
    z = np.sort(np.random.default_rng(0).normal(size=3000))[::-1]
    kept, old = np.arange(3000) < 40, softmax(z)
    tries = {
        "Keep": np.where(kept, z, -np.inf),
        "Divide": z / 0.5,
        "Subtract": z - z[39],
        "Set all": np.where(kept, z, 0),
    }
    new = {name: softmax(logits) for name, logits in tries.items()}
    return {
        name: not q[40:].any() and np.allclose(q[:40] / q[0], old[:40] / old[0])
        for name, q in new.items()
    }


def doubled_width():
    def bars(p):
        return np.array([1000 * p, sum(map(np.prod, shapes(p).values()))])

    return "Embeddings: {:g} times as tall. Layers: {:g} times".format(
        *bars(64) / bars(32)
    )
