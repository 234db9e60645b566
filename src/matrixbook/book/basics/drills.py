"""Drills on vectors: combinations, norms, dot products and angles."""

from typing import Any

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    combination,
    exact,
    kind,
    norm,
    products,
    signed,
    tex,
    total,
)


def _squares(v: Any) -> str:
    return " + ".join(f"{bracket(entry, power=True)}^2" for entry in v)


def _length(name: str, v: Any) -> str:
    return rf"$\lVert {name} \rVert = \sqrt{{{total(v * v)}}} = {norm(v)}$"


@kind("A linear combination")
def linear_combination(dice: Dice) -> Problem:
    n = dice.choice([2, 3, 3])
    u, v = dice.vector(n), dice.vector(n)
    c, d = dice.integer(2, 4), dice.choice([-4, -3, -2, 2, 3])
    dice.require(any(u != v))
    asked, result = combination([c, d], "uv"), c * u + d * v
    first_only = exact([result[0], *(u + v)[1:]])
    slips = {
        "Check the signs when you multiply each entry of $v$ by its weight.": (
            c * u - d * v
        ),
        "A weight multiplies every entry, not just the first.": first_only,
        "Each weight goes with the vector that it stands beside.": d * u + c * v,
        "Keep the entries apart: a linear combination is a vector.": sum(result),
    }
    sums = r",\ ".join(total(pair) for pair in zip(c * u, d * v))
    return Problem(
        question=f"Find ${asked}$ for $u = {tex(u)}$ and $v = {tex(v)}$.",
        given={"u": u, "v": v, "c": c, "d": d},
        parts=[ask.vector(f"${asked}$", result, slips=slips)],
        steps=[
            f"Multiply every entry of $u$ by ${c}$: ${c}u = {tex(c * u)}$.",
            f"Multiply every entry of $v$ by ${d}$: ${d}v = {tex(d * v)}$.",
            f"Add the two, entry by entry: $({sums}) = {tex(result)}$.",
        ],
    )


@kind("A length and a unit vector")
def unit_vector(dice: Dice) -> Problem:
    v = dice.pythagorean(dice.choice([2, 3, 3, 4]))
    length, taxi = norm(v), sum(abs(v))
    length_slips = {
        "That is the sum of the squares. Take its square root.": v @ v,
        "Square the entries before you add them, and take the root at the end.": taxi,
    }
    unit_slips = {
        "Divide by the length, not by its square.": v / (v @ v),
        "Divide by the length, not by the sum of the entries' sizes.": v / taxi,
        "Keep the signs, or the vector points another way.": abs(v) / length,
        "That has length 1, but it points the opposite way.": -v / length,
    }
    return Problem(
        question=f"Find the length of $v = {tex(v)}$, and the unit vector that points "
        "the same way.",
        given={"v": v},
        parts=[
            ask.number("Length", length, slips=length_slips),
            ask.vector("Unit vector", v / length, slips=unit_slips),
        ],
        steps=[
            f"Square each entry and add: ${_squares(v)} = {total(v * v)} = {v @ v}$.",
            rf"The length is the square root: $\sqrt{{{v @ v}}} = {length}$.",
            f"Divide each entry of $v$ by ${length}$, which gives ${tex(v / length)}$.",
        ],
    )


@kind("Three norms")
def three_norms(dice: Dice) -> Problem:
    v = dice.pythagorean(dice.choice([3, 3, 4]), longest=9)
    dice.require(min(v) < 0)
    sizes = abs(v)
    taxi_slips = {
        "Drop the signs before you add.": sum(v),
        "Drop each entry's sign before you add, not the sign of the sum.": abs(sum(v)),
    }
    length_slips = {"That is the sum of the squares. Take its square root.": v @ v}
    max_slips = {
        "Drop the signs first: a negative entry may be the largest in size.": max(v),
        "A norm is never negative. Drop the sign.": -max(sizes),
    }
    return Problem(
        question=f"Find the L1, L2 and max norms of $v = {tex(v)}$.",
        given={"v": v},
        parts=[
            ask.number("L1 norm", sum(sizes), slips=taxi_slips),
            ask.number("L2 norm", norm(v), slips=length_slips),
            ask.number("Max norm", max(sizes), slips=max_slips),
        ],
        steps=[
            f"Drop the signs. The absolute values are ${tex(sizes)}$.",
            f"The L1 norm is their sum: ${total(sizes)} = {sum(sizes)}$.",
            f"The L2 norm is the root of the sum of their squares: {_length('v', v)}.",
            f"The max norm is the largest of them, ${max(sizes)}$.",
        ],
    )


@kind("A dot product")
def dot_product(dice: Dice) -> Problem:
    n = dice.choice([2, 3, 3, 4])
    a, b = dice.vector(n, zero=False), dice.vector(n)
    both_negative = sum(x * y for x, y in zip(a, b) if x < 0 and y < 0)
    slips = {
        "Those are the products. Add them up, to get one number.": a * b,
        "A negative times a negative is positive.": a @ b - 2 * both_negative,
        "Keep the signs of the products when you add them.": abs(a) @ abs(b),
        "Multiply the matching entries, and only then add.": sum(a + b),
    }
    return Problem(
        question=rf"Find $a \cdot b$ for $a = {tex(a)}$ and $b = {tex(b)}$.",
        given={"a": a, "b": b},
        parts=[ask.number(r"$a \cdot b$", a @ b, slips=slips)],
        steps=[
            f"Both vectors have {n} entries. Pair them off: ${products(a, b)}$.",
            f"Work out the products, and add them: ${total(a * b)} = {a @ b}$.",
        ],
    )


@kind("A right angle")
def make_orthogonal(dice: Dice) -> Problem:
    n = dice.choice([2, 3, 3])
    a, start = dice.vector(n, zero=False), dice.vector(n - 1, -6, 6, zero=False)
    known, weight = a[:-1] @ start, a[-1]
    t = -known / weight
    dice.require(t.is_integer and 0 < abs(t) <= 9)
    slips = {
        "Check the sign: a term changes sign when it crosses to the other side.": -t,
        "Finish by dividing by the number that multiplies $t$.": -known,
    }
    b = ", ".join([*map(tex, start), "t"])
    return Problem(
        question=f"For which $t$ is $({b})$ orthogonal to ${tex(a)}$?",
        given={"a": a, "start": start},
        variant=f"vectors in R^{n}",
        parts=[ask.number("$t$", t, slips=slips)],
        steps=[
            "Write out the dot product: "
            rf"${products(start, a[:-1])} + t \cdot {bracket(weight)}$.",
            f"It must be zero, so ${combination([known, weight], ['', 't'])} = 0$.",
            f"Solve for $t$, which gives $t = {t}$.",
            f"Check: ${total(a[:-1] * start)} {signed(weight * t)} = 0$.",
        ],
    )


@kind("A cosine")
def cosine(dice: Dice) -> Problem:
    n = dice.choice([2, 3, 3])
    a, b = (dice.pythagorean(n, longest=13 if n == 2 else 7) for _ in "ab")
    dice.require(any(a != b))
    dot, lengths = a @ b, norm(a) * norm(b)
    slips = {
        "That is the dot product. Divide it by the two lengths.": dot,
        "Divide by the lengths, not by their squares.": dot / lengths**2,
        "Multiply the two lengths, rather than adding them.": dot / (norm(a) + norm(b)),
        "Check the sign: the cosine has the sign of the dot product.": -dot / lengths,
    }
    return Problem(
        question=f"Find the cosine of the angle between $a = {tex(a)}$ and "
        f"$b = {tex(b)}$.",
        given={"a": a, "b": b},
        parts=[ask.number(r"$\cos\theta$", dot / lengths, slips=slips)],
        steps=[
            rf"The dot product is $a \cdot b = {total(a * b)} = {dot}$.",
            f"The lengths are {_length('a', a)} and {_length('b', b)}.",
            rf"Divide by their product: $$\cos\theta = \frac{{{dot}}}"
            rf"{{{norm(a)} \cdot {norm(b)}}} = {dot / lengths}.$$",
        ],
    )
