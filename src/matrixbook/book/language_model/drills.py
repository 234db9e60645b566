"""Drills on the parts of a language model."""

import math
from typing import Any

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    exact,
    frac,
    kind,
    norm,
    products,
    tex,
    total,
)


@kind("RMS norm")
def rms_norm(dice: Dice) -> Problem:
    while True:
        entries = [dice.integer(-7, 7) for _ in range(4)]
        squares = sum(entry**2 for entry in entries)
        size = math.isqrt(squares // 4)
        if size > 1 and squares == 4 * size**2:
            break
    x, g = exact(entries), dice.vector(4, 1, 3)
    result = x / size * g
    no_mean = "You used the length. Divide the sum of squares by 4 before the root."
    return Problem(
        question=f"Find the root mean square of $x = {tex(x)}$, and then its RMS norm "
        f"with the gains $g = {tex(g)}$.",
        given={"x": x, "g": g},
        parts=[
            ask.number(
                "root mean square",
                size,
                slips={no_mean: norm(x), "Now take the square root.": size**2},
            ),
            ask.vector(
                "RMS norm",
                result,
                slips={no_mean: result / 2, "Now multiply by the gains.": x / size},
            ),
        ],
        steps=[
            f"The squares add up to ${total(x * x)} = {squares}$.",
            f"Their mean is ${squares}/4 = {size**2}$, and its root is ${size}$.",
            f"Divide $x$ by ${size}$: $${tex(x / size)}.$$",
            f"Multiply each entry by its gain: $${tex(result)}.$$",
        ],
    )


def _quarter_turns(v: Any, count: int) -> Any:
    for _ in range(count % 4):
        v = exact([-v[1], v[0]])
    return v


@kind("A score with rotary positions")
def rotary_score(dice: Dice) -> Problem:
    q, k = dice.vector(2, -3, 4, zero=False), dice.vector(2, -3, 4, zero=False)
    j, gap = dice.integer(1, 40), dice.choice([1, 2, 3, 5, 6, 7])
    turned = _quarter_turns(q, gap)
    path = r" \to ".join(tex(_quarter_turns(q, t)) for t in range(gap % 4 + 1))
    circle = f" Four quarter turns change nothing, which leaves ${gap % 4}$."
    slips = {
        "That is the score before any turning.": q @ k,
        "You turned the wrong way, or turned the key by the gap.": (
            _quarter_turns(q, -gap) @ k
        ),
        "The key turns too, so turn the query only by the gap.": (
            _quarter_turns(q, j + gap) @ k
        ),
    }
    return Problem(
        question="Each position turns a vector by a quarter turn, from $(x, y)$ to "
        f"$(-y, x)$. The query ${tex(q)}$ stands at position ${j + gap}$ and the key "
        f"${tex(k)}$ at position ${j}$. Find their dot product after turning.",
        given={"q": q, "k": k, "i": j + gap, "j": j},
        parts=[ask.number("dot product", turned @ k, slips=slips)],
        steps=[
            f"Only the gap matters: ${j + gap} - {j} = {gap}$." + circle * (gap > 4),
            f"Turn the query, and leave the key: $${path}.$$",
            f"The dot product is ${products(turned, k)} = {turned @ k}$.",
        ],
    )


@kind("Changing the temperature")
def temperature(dice: Dice) -> Problem:
    roots = exact(dice.sample(range(1, 7), 3))
    dice.require(math.gcd(*map(int, roots)) == 1)
    cooler = dice.choice([True, False])
    before, after = (roots, roots**2) if cooler else (roots**2, roots)
    T, power = (frac(1, 2), "square") if cooler else (exact(2), "take the root of")
    q = before / sum(before)
    slips = {
        "Dividing the logits is not dividing the probabilities. Raise them to the "
        "power $1/T$.": q / T,
        "Now rescale them to add up to 1.": q**2 if cooler else None,
        "The power is $1/T$, not $T$.": None if cooler else before**2 / sum(before**2),
    }
    return Problem(
        question=f"At temperature 1, three tokens have the probabilities $${tex(q)}.$$ "
        f"Find their probabilities at the temperature $T = {T}$.",
        given={"q": q, "T": T},
        variant="cooler" if cooler else "hotter",
        parts=[ask.vector("probabilities", after / sum(after), slips=slips)],
        steps=[
            f"They are in the ratio ${' : '.join(map(tex, before))}$.",
            f"The power is $1/T = {1 / T}$, so {power} each: "
            f"${' : '.join(map(tex, after))}$.",
            f"Divide by their sum, ${sum(after)}$: $${tex(after / sum(after))}.$$",
        ],
    )


@kind("Counting a layer's weights")
def parameters(dice: Dice) -> Problem:
    heads, groups = dice.choice([(2, 1), (3, 1), (4, 1), (4, 2), (6, 2), (6, 3)])
    d = dice.choice([2, 4, 6])
    p, keys, hidden = heads * d, groups * d, 10 * dice.integer(2, 8)
    dice.require(hidden > p)
    attention, gated = 2 * p * (p + keys), 3 * p * hidden
    sets = "one set" if groups == 1 else f"{groups} sets"
    return Problem(
        question=f"A layer of width {p} has {heads} heads of width {d}, which share "
        f"{sets} of keys and values. Its gated layer has {hidden} hidden units. How "
        "many weights are in the matrices of each step?",
        given={"heads": heads, "groups": groups, "d": d, "hidden": hidden},
        parts=[
            ask.number(
                "attention",
                attention,
                slips={
                    "Shared keys and values make $W_K$ and $W_V$ narrower.": 4 * p * p,
                    "You left out $W_O$.": attention - p * p,
                },
            ),
            ask.number(
                "gated layer",
                gated,
                slips={"There are three matrices: gate, up and down.": 2 * p * hidden},
            ),
        ],
        steps=[
            rf"$W_Q$ and $W_O$ are ${p} \times {p}$, with ${p * p}$ weights each.",
            rf"$W_K$ and $W_V$ have ${groups} \cdot {d} = {keys}$ columns, so "
            rf"${p} \cdot {keys} = {p * keys}$ weights each.",
            rf"Attention has $2 \cdot {p * p} + 2 \cdot {p * keys} = {attention}$.",
            rf"Gate, up and down have $3 \cdot {p} \cdot {hidden} = {gated}$.",
        ],
    )


@kind("The size of a cache")
def cache_size(dice: Dice) -> Problem:
    groups, d, depth = dice.integer(2, 3), dice.choice([2, 4, 8]), dice.integer(2, 5)
    heads, tokens = groups * dice.integer(2, 4), dice.choice([5, 10, 20])
    each = 2 * groups * d
    size = each * depth * tokens
    slips = {
        "The cache holds values as well as keys.": size // 2,
        "Heads that share their keys and values need only one copy.": (
            size * heads // groups
        ),
        "Every layer has keys and values of its own.": each * tokens,
    }
    return Problem(
        question=f"A model has {depth} layers. Each has {heads} heads of width {d}, "
        f"which share {groups} sets of keys and values. How many numbers are in its "
        f"key–value cache after {tokens} tokens?",
        given={"depth": depth, "groups": groups, "d": d, "tokens": tokens},
        parts=[ask.number("numbers", size, slips=slips)],
        steps=[
            "In one layer, a token leaves a key and a value in each set: "
            rf"$2 \cdot {groups} \cdot {d} = {each}$ numbers.",
            "Multiply by the layers and the tokens: "
            rf"${each} \cdot {depth} \cdot {tokens} = {size}$.",
        ],
    )
