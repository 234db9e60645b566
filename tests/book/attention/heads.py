from matrixbook.minilm import load_minilm

STATES = [
    {"head": 10},
    {"sentence": "She asked the bank …"},
    {"head": 2, "sentence": "He keeps all his …", "offset": -3},
    {"sentence": "He keeps all his …", "offset": 9},
]


def readouts(state, data):
    opening = state["sentence"].removesuffix(" …")
    (sentence,) = (s for s in load_minilm().sentences if s.text.startswith(opening))
    asker = sentence.tokens.index("bank") + state["offset"]
    if asker not in range(len(sentence.tokens)):
        return {"from": "no token", "most to": "none", "weight": 0}
    weights = sentence.attention[state["head"], asker].round(3)
    return {
        "from": sentence.tokens[asker],
        "most to": sentence.tokens[weights.argmax()],
        "weight": weights.max(),
    }
