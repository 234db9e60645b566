"""Drills on shapes, standardising, distances and einsum."""

import itertools
from functools import cache
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    exact,
    frac,
    kind,
    products,
    sqrt,
    tex,
    total,
)

Shape = tuple[int, ...]


def _padded(shape: Shape, axes: int) -> Shape:
    return (1,) * (axes - len(shape)) + shape


def _broadcast(first: Shape, second: Shape) -> Shape | str:
    axes = max(len(first), len(second))
    pairs = list(zip(_padded(first, axes), _padded(second, axes)))
    fits = all(a == b or 1 in (a, b) for a, b in pairs)
    return tuple(map(max, pairs)) if fits else "error"


def _code(array: Any) -> str:
    return f"`{array.astype(int).tolist()}`"


def _squares(values: Any) -> str:
    return " + ".join(f"{bracket(value)}^2" for value in values)


@kind("The shape of a sum")
def result_shape(dice: Dice) -> Problem:
    full = dice.sample(range(2, 8), dice.choice([2, 2, 3]))
    first = tuple(dice.choice([length, length, 1]) for length in full)
    count = dice.integer(1, len(full))
    # Taking the leading lengths makes a pair that looks as if it should fit.
    part = full[:count] if dice.integer(1, 5) <= 2 else full[-count:]
    second = tuple(dice.choice([length, length, 1]) for length in part)
    dice.require(first != second and max(first) > 1 and max(second) > 1)
    first, second = dice.shuffled([first, second])
    answer, axes = _broadcast(first, second), len(full)
    steps = [
        f"Put a 1 in each gap on the left: `{shape}` becomes `{_padded(shape, axes)}`."
        for shape in (first, second)
        if len(shape) < axes
    ]
    for axis in reversed(range(axes)):
        a, b = _padded(first, axes)[axis], _padded(second, axes)[axis]
        meet = f"On axis {axis}, the lengths are {a} and {b}."
        if a != b and 1 not in (a, b):
            steps.append(f"{meet} They differ and neither is 1, so NumPy gives up.")
            break
        steps.append(
            f"{meet} " + ("They agree." if a == b else f"The 1 stretches to {a * b}.")
        )
    from_left = _broadcast(first[::-1], second[::-1])
    slips = {
        "Shapes are aligned at the right, not at the left.": (
            from_left if isinstance(from_left, str) else from_left[::-1]
        ),
        "Lengths may differ if one of them is 1, and a missing axis counts as 1.": (
            "error"
        ),
    }
    if answer != "error":
        longer = max(first, second, key=len)
        slips["Either array can stretch, wherever it has a 1."] = longer
    return Problem(
        question=f"`a` has shape `{first}` and `b` has shape `{second}`. "
        "What is the shape of `a + b`, if it has one?",
        given={"first": first, "second": second},
        variant=f"{axes} axes",
        parts=[ask.shape("Shape", answer, slips=slips, words=["error"])],
        steps=steps,
    )


@kind("A new axis")
def new_axis(dice: Dice) -> Problem:
    u, v = dice.vector(2, 1, 9), dice.vector(3, 1, 9)
    dice.require(len({*u, *v}) == 5)
    sign = dice.choice("+-*")
    operation = {"+": np.add, "-": np.subtract, "*": np.multiply}[sign]
    upright, flat = dice.shuffled("uv")
    code = f"u[:, None] {sign} v" if upright == "u" else f"u {sign} v[:, None]"
    pair = (u[:, None], v) if upright == "u" else (u, v[:, None])
    left, right = np.broadcast_arrays(*pair)
    answer = operation(left, right)
    rows, columns = answer.shape
    slips = {
        "The vector with `[:, None]` stands in a column, so it has an entry for each "
        "row.": answer.T,
        "Subtract in the order written.": -answer if sign == "-" else None,
    }
    return Problem(
        question=f"The arrays `u` and `v` hold {_code(u)} and {_code(v)}. "
        f"Work out `{code}`.",
        given={"u": u, "v": v, "code": code},
        parts=[ask.matrix("Result", answer, slips=slips)],
        steps=[
            f"`{upright}[:, None]` has shape `({rows}, 1)` and `{flat}` has shape "
            f"`({columns},)`, so the result has shape `{answer.shape}`.",
            f"Repeat the column sideways, and the flat vector downwards. Then `u` and "
            f"`v` become $${tex(left)}, \\quad {tex(right)}.$$",
            f"Apply `{sign}` entry by entry.",
        ],
    )


@cache
def _friendly_deviations() -> list[tuple[int, ...]]:
    """Whole deviations whose standard deviation is whole too, and not 1."""
    return [
        values
        for n in (3, 4, 5)
        for values in itertools.combinations_with_replacement(range(-6, 7), n)
        if sum(values) == 0
        and sum(v * v for v in values) in [(n - 1) * s * s for s in (2, 3, 4, 5)]
    ]


@kind("Standardising a column")
def standardise(dice: Dice) -> Problem:
    d = exact(dice.shuffled(dice.choice(_friendly_deviations())))
    mean, n = dice.integer(6, 12), len(d)
    x, variance = d + mean, d @ d / (n - 1)
    s = sqrt(variance)
    of_spread = {
        "That is the variance. Take its square root.": variance,
        "Divide the sum of squares by $n - 1$, not by $n$.": sqrt(d @ d / n),
        "Divide the sum of squares by $n - 1$ before you take the root.": sqrt(d @ d),
    }
    of_values = {
        "Those are the deviations. Divide them by the standard deviation.": d,
        "Subtract the mean before you divide.": x / s,
        "Divide by the standard deviation, not by the variance.": d / variance,
        "A deviation is the value minus the mean.": -d / s,
    }
    return Problem(
        question=f"Standardise the values ${tex(x)}$, dividing by $n - 1$ in the "
        "variance.",
        given={"x": x},
        parts=[
            ask.number("Mean", mean, slips={"That is the sum. Divide by $n$.": sum(x)}),
            ask.number("Standard deviation", s, slips=of_spread),
            ask.vector("Standardised values", d / s, slips=of_values),
        ],
        steps=[
            f"The mean is $({total(x)}) / {n} = {mean}$.",
            f"Subtract it from each value to get the deviations, ${tex(d)}$.",
            f"Their squares add up to ${total(d * d)} = {d @ d}$.",
            f"The variance is ${d @ d} / {n - 1} = {variance}$, and its square root "
            f"is ${s}$.",
            f"Divide each deviation by ${s}$.",
        ],
    )


@kind("A table of squared distances")
def distance_table(dice: Dice) -> Problem:
    A, B = dice.matrix(2, 2, -1, 4), dice.matrix(2, 2, -1, 4)
    gaps = A[:, None] - B
    D = (gaps**2).sum(axis=2)
    dice.require(len(set(D.flat)) == 4 and D.max() <= 25)
    slips = {
        "Row $i$ of the table belongs to row $i$ of $A$.": D.T,
        "Those are the distances. Leave them squared.": sqrt(D),
        "Square each difference first, and then add.": gaps.sum(axis=2) ** 2,
        "That pairs each entry with only its twin. Every row of $A$ meets every row "
        "of $B$.": (A - B) ** 2,
    }
    return Problem(
        question="Find the table whose entry $D_{ij}$ is the squared distance from row "
        rf"$i$ of $A$ to row $j$ of $B$. $$A = {tex(A)}, \quad B = {tex(B)}$$",
        given={"A": A, "B": B},
        parts=[ask.matrix("$D$", D, slips=slips)],
        steps=[
            f"${tex(A[i])} - {tex(B[j])} = {tex(gaps[i, j])}$, so "
            f"$D_{{{i + 1}{j + 1}}} = {_squares(gaps[i, j])} = {D[i, j]}$."
            for i, j in np.ndindex(2, 2)
        ],
    )


@kind("The loss, meant and computed")
def two_losses(dice: Dice) -> Problem:
    y = dice.vector(2, 1, 9)
    errors = dice.vector(2, -2, 2)
    guess = y - errors
    dice.require(0 < abs(y[0] - y[1]) <= 5 and guess[0] != guess[1])
    table = y - guess[:, None]
    meant, squares = errors @ errors, (table**2).sum()
    of_meant = {
        "That is the sum of the squares. Take their mean.": meant,
        "Square the errors before you average them.": (sum(errors) / 2) ** 2,
    }
    of_computed = {
        "Shapes `(2,)` and `(2, 1)` give four differences, not two.": meant / 2,
        "There are four entries to average over.": squares / 2,
    }
    return Problem(
        question=f"The array `y` holds {_code(y)}, and the predictions `y_hat` are the "
        f"column {_code(guess[:, None])}. What is the true mean squared error, and "
        "what does `((y - y_hat) ** 2).mean()` give?",
        given={"y": y, "y_hat": guess},
        parts=[
            ask.number("True MSE", frac(meant, 2), slips=of_meant),
            ask.number("The code gives", frac(squares, 4), slips=of_computed),
        ],
        steps=[
            f"Pair each value with its own prediction: the errors are ${tex(errors)}$, "
            f"and the MSE is $({_squares(errors)}) / 2 = {meant / 2}$.",
            "In the code, shapes `(2,)` and `(2, 1)` broadcast to `(2, 2)`. Each row "
            f"is `y` minus one prediction. $${tex(table)}$$",
            f"The mean of the squares is $({total((table**2).flat)}) / 4 = "
            f"{squares / 4}$.",
        ],
    )


@kind("The shape of a batched product")
def product_shape(dice: Dice) -> Problem:
    m, k, n = dice.sample(range(2, 7), 3)
    count, other = dice.sample(range(7, 13), 2)
    stacks: list[Shape] = [
        (count,),
        dice.choice([(count,), (count,), (), (1,), (other,)]),
    ]
    ours, theirs = dice.shuffled(stacks)
    inner, last = (n, k) if dice.integer(1, 6) == 1 else (k, n)
    first, second = (*ours, m, k), (*theirs, inner, last)
    leading = _broadcast(ours, theirs)
    steps = [
        f"The last two axes are the matrices: `{first[-2:]}` times `{second[-2:]}`."
    ]
    answer: Shape | str = "error"
    slips: dict[str, Any] = {}
    if inner != k:
        steps.append(f"The inner sizes, {k} and {inner}, differ. There is no product.")
        slips["The inner sizes of the two matrices must be equal."] = (count, m, last)
    else:
        steps.append(f"The inner sizes agree, so each product has shape `{(m, n)}`.")
        before = f"The axes before them have shapes `{ours}` and `{theirs}`, which"
        if isinstance(leading, str):
            steps.append(f"{before} do not broadcast.")
            slips["The leading axes must be equal, or one must be 1."] = (*ours, m, n)
        else:
            answer = (*leading, m, n)
            steps.append(f"{before} broadcast to `{leading}`.")
            slips = {
                "That is one product. There is a whole stack of them.": (m, n),
                "Only the leading axes broadcast, and a missing one counts as 1. The "
                "last two follow the rule for a matrix product.": "error",
            }
    return Problem(
        question=f"`a` has shape `{first}` and `b` has shape `{second}`. "
        "What is the shape of `a @ b`, if it has one?",
        given={"first": first, "second": second},
        variant="two stacks" if ours and theirs else "a stack and a matrix",
        parts=[ask.shape("Shape", answer, slips=slips, words=["error"])],
        steps=steps,
    )


@kind("Reading einsum")
def read_einsum(dice: Dice) -> Problem:
    A, B = dice.matrix(2, 2, -2, 4, zero=False), dice.matrix(2, 2, -2, 4, zero=False)
    ours, theirs = dice.choice(["ik", "ki"]), dice.choice(["ik", "ki"])
    left, right = (A if ours == "ik" else A.T), (B if theirs == "ik" else B.T)
    answer = (left * right).sum(axis=1)
    code = f"{ours},{theirs}->i"
    lines = {"ik": "row", "ki": "column"}
    slips = {
        "You summed over `i`. The letter after the arrow is the one that is kept.": (
            (left * right).sum(axis=0)
        ),
        "Mind the order of the letters: the first is the row, and the second the "
        "column.": (A * B).sum(axis=1),
        "The letter `k` is missing after the arrow, so add up over it.": left * right,
        "The letter `i` follows the arrow, so keep an entry for each `i`.": sum(answer),
    }
    return Problem(
        question=f'Work out `np.einsum("{code}", A, B)`. '
        rf"$$A = {tex(A)}, \quad B = {tex(B)}$$",
        given={"A": A, "B": B, "code": code},
        parts=[ask.vector("Result", answer, slips=slips)],
        steps=[
            "The letter `k` is missing after the arrow, so entry $i$ of the result is "
            rf"$\sum_k A_{{{ours}}} B_{{{theirs}}}$. That is the dot product of "
            f"{lines[ours]} $i$ of $A$ with {lines[theirs]} $i$ of $B$.",
            *(
                f"Entry {i + 1} is ${products(left[i], right[i])} = {answer[i]}$."
                for i in range(2)
            ),
        ],
    )
