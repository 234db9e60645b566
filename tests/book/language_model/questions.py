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
    Q, K = np.array([[[2], [5]]]), np.array([[[3], [4]]])
    weight = lm.grouped_attention(Q, K, np.array([[[1], [0]]]))[1, 0]
    return f"${5 * 4 + np.log(weight / (1 - weight)):.0f}$"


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
    written = lm.gated_layer(norm(X), layer)
    assert np.allclose(X + written, true, atol=0.01)
    learner = norm(X) + written
    return {
        "rescaled": np.allclose(learner - true, norm(X) - X, atol=0.01)
        and not np.allclose(norm(X), X),
        "replaces": np.allclose(learner, written),
        "twice": np.allclose(learner, 2 * X + written),
    }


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

    def stored(queries, keys):
        Q, K = rng.normal(size=(queries, 4)), rng.normal(size=(keys, 5, 4))
        scores = np.repeat(K, 9 // keys, 0) @ np.repeat(Q, 9 // queries, 0)[..., None]
        return K.size if len(np.unique(scores, axis=0)) == 9 else np.inf

    names = {1: "one", 3: "three", 9: "nine"}
    queries, keys = min([(9, 1), (9, 3), (1, 9), (1, 1)], key=lambda d: stored(*d))
    return f"{names[queries].title()} of queries, and {names[keys]}"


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
    rank = np.arange(3000)
    tries = {
        "below": z / 0.5,
        "above": z / 2,
        "top 40": np.where(rank < 40, z, -np.inf),
        "likeliest": np.where(rank < 1, z, -np.inf),
    }
    return {
        name: softmax(new).all() and softmax(new)[40:].sum() < softmax(z)[40:].sum()
        for name, new in tries.items()
    }


def doubled_width():
    def bars(p, depth):
        return np.array([1000 * p, depth * sum(map(np.prod, shapes(p).values()))])

    return "Embeddings: {:g} times as tall. Layers: {:g} times".format(
        *bars(64, 5) / bars(32, 10)
    )
