"""Drills on counting pairs, and on two backward rules."""

import math
from itertools import pairwise

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    exact,
    kind,
    products,
    tex,
)


@kind("A row of a bigram model", default="10 letters")
def bigram(dice: Dice) -> Problem:
    text = "".join(dice.choice(list("abc")) for _ in range(dice.integer(8, 11)))
    letter, pairs = dice.choice(list("abc")), list(pairwise(text))
    counts = exact([pairs.count((letter, other)) for other in "abc"])
    before = exact([pairs.count((other, letter)) for other in "abc"])
    dice.require(len(set(text)) == 3 and sum(counts) >= 3 and len(set(counts)) > 1)
    smooth = counts + 1
    slips = {
        "Add 1 to each count before you divide.": counts / sum(counts),
        "Divide by the sum of the new counts, which is 3 more.": smooth / sum(counts),
        "Count what comes after the letter, not before it.": (
            (before + 1) / sum(before + 1)
        ),
    }
    return Problem(
        question=f"A bigram model is counted from the text `{text}`, and 1 is added to "
        f"every count. Find the probabilities of `a`, `b` and `c` after `{letter}`.",
        given={"text": text, "letter": letter},
        variant=f"{len(text)} letters",
        parts=[ask.vector("probabilities", smooth / sum(smooth), slips=slips)],
        steps=[
            f"After `{letter}`, the counts of `a`, `b` and `c` are ${tex(counts)}$.",
            f"Adding 1 gives ${tex(smooth)}$, whose sum is ${sum(smooth)}$.",
            f"Divide by the sum: $${tex(smooth / sum(smooth))}.$$",
        ],
    )


@kind("Back through RMS norm")
def norm_back(dice: Dice) -> Problem:
    u = exact([dice.choice([-1, 1]) for _ in range(4)])
    r, g = dice.integer(2, 5), dice.vector(4, -4, 6)
    t = g @ u / 4
    dice.require(t != 0 and t.is_integer and any(g - t * u))
    slips = {
        "That is the direct effect alone. Subtract $t u$ first.": g / r,
        "Now divide by $r$.": g - t * u,
        "Divide $g \\cdot u$ by the number of entries.": (g - 4 * t * u) / r,
    }
    return Problem(
        question=f"The row $x = {tex(r * u)}$ is divided by its root mean square. The "
        f"gradient at the result is $g = {tex(g)}$. Find the gradient at $x$.",
        given={"x": r * u, "g": g},
        parts=[ask.vector("gradient", (g - t * u) / r, slips=slips)],
        steps=[
            f"Every square is ${r * r}$, so $r = {r}$ and $u = {tex(u)}$.",
            rf"$g \cdot u = {products(g, u)} = {g @ u}$, and dividing by 4 gives "
            f"$t = {t}$.",
            f"$g - t u = {tex(g - t * u)}$.",
            f"Divide by $r$: $${tex((g - t * u) / r)}.$$",
        ],
    )


@kind("Back through a softmax")
def softmax_back(dice: Dice) -> Problem:
    shares = [dice.integer(1, 4) for _ in range(3)]
    a, g = exact(shares) / sum(shares), dice.vector(3, -4, 8)
    mean = g @ a
    dice.require(math.gcd(*shares) == 1 and len(set(g)) > 1)
    dice.require(mean != 0 and mean.is_integer)
    slips = {
        "That is the direct effect alone. Subtract $g \\cdot a$ from $g$ first.": a * g,
        "Now multiply each entry by its own $a_k$.": g - mean,
    }
    return Problem(
        question=f"A softmax gave $a = {tex(a)}$, and the gradient at $a$ is "
        f"$g = {tex(g)}$. Find the gradient at the scores.",
        given={"a": a, "g": g},
        parts=[ask.vector("gradient", a * (g - mean), slips=slips)],
        steps=[
            rf"$g \cdot a = {products(g, a)} = {mean}$.",
            f"Subtract that from each entry of $g$: ${tex(g - mean)}$.",
            f"Multiply by $a$, entry by entry: $${tex(a * (g - mean))}.$$",
        ],
    )
