"""Drills on perplexity, rounding and low rank."""

import math

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    exact,
    frac,
    kind,
    tex,
)


@kind("A perplexity", default="q in R^4")
def perplexity(dice: Dice) -> Problem:
    n = dice.choice([2, 3, 3, 4])
    while True:
        odds = [dice.choice([1, 2, 3, 4, 5, 6, 8, 9, 12, 16, 20]) for _ in range(n)]
        product = math.prod(odds)
        root = round(product ** (1 / n))
        if root**n == product < 5000 and len(set(odds)) > 1:
            break
    q = 1 / exact(odds)
    slips = {
        "Multiply the reciprocals and take a root. Do not average them.": (
            frac(sum(odds), n)
        ),
        "That is for the whole text. Now take the root, for one token.": product,
        "Turn the probabilities upside down first.": frac(1, root),
    }
    factors = r" \cdot ".join(map(str, odds))
    return Problem(
        question=f"A model gives the {n} tokens of a text the probabilities "
        f"$${tex(q)}.$$ Find its perplexity.",
        given={"q": q},
        parts=[ask.number("perplexity", root, slips=slips)],
        steps=[
            f"Multiply the reciprocals: ${factors} = {product}$.",
            f"There are {n} tokens, and ${root}^{n} = {product}$.",
        ],
    )


@kind("Quantising a group")
def quantise(dice: Dice) -> Problem:
    # An odd scale leaves no weight halfway between two levels.
    bits, s = dice.choice([3, 4]), dice.choice([3, 5, 7])
    m = 2 ** (bits - 1) - 1
    others = dice.sample(range(1 - m * s, m * s), 3)
    weights = dice.shuffled([dice.choice([-1, 1]) * m * s, *others])
    w, stored = exact(weights), exact([round(weight / s) for weight in weights])
    largest = f"With {bits} bits, the whole numbers reach only to ${m}$."
    return Problem(
        question=f"Quantise the weights ${tex(w)}$ to {bits} bits, with one scale. "
        "Find the scale, and the whole numbers that are stored.",
        given={"w": w, "bits": bits},
        parts=[
            ask.number("scale", s, slips={largest: frac(m * s, 2**bits - 1)}),
            ask.vector(
                "whole numbers",
                stored,
                slips={
                    "Those are the rounded weights. Divide by the scale.": s * stored,
                    "Round to the nearest whole number, not towards zero.": exact(
                        [int(weight / s) for weight in weights]
                    ),
                },
            ),
        ],
        steps=[
            f"The largest whole number is $2^{bits - 1} - 1 = {m}$.",
            f"The largest absolute weight is ${m * s}$, so the scale is "
            f"${m * s}/{m} = {s}$.",
            f"Divide by the scale: $${tex(w / s)}.$$",
            f"Round each entry: ${tex(stored)}$.",
        ],
    )


@kind("The bytes of a quantised matrix")
def storage(dice: Dice) -> Problem:
    p, q = dice.choice([32, 64]), dice.choice([4, 5, 8, 10, 20])
    bits, group = dice.choice([2, 3, 4, 6, 8]), dice.choice([8, 16, 32])
    count = p * q
    whole, scales = count * bits // 8, count // group
    slips = {
        "The scales take room too.": whole,
        "A scale of 16 bits is 2 bytes.": whole + scales,
        "Those are bits. There are 8 in a byte.": (
            8 * (whole + 2 * scales) if whole < 1000 else None
        ),
    }
    return Problem(
        question=rf"A ${p} \times {q}$ matrix is quantised to {bits} bits, in groups "
        f"of {group} with a 16-bit scale each. How many bytes does it take?",
        given={"p": p, "q": q, "bits": bits, "group": group},
        parts=[ask.number("bytes", whole + 2 * scales, slips=slips)],
        steps=[
            rf"The ${count}$ weights take ${count} \cdot {bits}/8 = {whole}$ bytes.",
            f"There are ${count}/{group} = {scales}$ scales, of 2 bytes each.",
            f"The total is ${whole} + {2 * scales} = {whole + 2 * scales}$.",
        ],
    )


@kind("The rank that fits")
def rank_budget(dice: Dice) -> Problem:
    p, q = 10 * dice.integer(2, 9), 10 * dice.integer(2, 9)
    word, part = dice.choice([("half", 2), ("a quarter", 4), ("a tenth", 10)])
    budget = p * q // part
    k = budget // (p + q)
    slips = {
        "Both factors must be stored, so a unit of rank costs a column and a row.": (
            min(p, q) // part
        ),
        "That is just over the limit. Round down.": k + 1,
    }
    return Problem(
        question=rf"A ${p} \times {q}$ matrix is to be replaced by two thin factors, "
        f"with at most {word} as many numbers in all. What is the highest rank that "
        "they can have?",
        given={"p": p, "q": q, "part": part},
        parts=[ask.number("rank", k, slips=slips)],
        steps=[
            f"The matrix has ${p * q}$ entries, so we may store ${budget}$.",
            f"Each unit of rank costs ${p} + {q} = {p + q}$.",
            f"Rank ${k}$ takes ${k * (p + q)}$, and rank ${k + 1}$ would take "
            f"${(k + 1) * (p + q)}$.",
        ],
    )
