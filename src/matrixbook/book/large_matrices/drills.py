"""Drills on costs, sparse storage, random projections and merging blocks."""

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
    tex,
    total,
)


@kind("The cost of a product")
def flops(dice: Dice) -> Problem:
    n, p, m = dice.sample([2, 3, 4, 5, 10, 20], 3)
    first, then = 2 * n * p * m, 2 * n * m
    inner, outer = 2 * p * m, 2 * n * p
    half = "Each term takes a multiplication and an addition: two flops."
    two = "There are two products to pay for."
    return Problem(
        question=rf"$A$ is ${n} \times {p}$, $B$ is ${p} \times {m}$ and $x$ has {m} "
        "entries. How many flops do $(AB)x$ and $A(Bx)$ take?",
        given={"n": n, "p": p, "m": m},
        parts=[
            ask.number(name, a + b, slips={half: (a + b) // 2, two: a})
            for name, a, b in [("$(AB)x$", first, then), ("$A(Bx)$", inner, outer)]
        ],
        steps=[
            rf"$AB$ takes $2 \cdot {n} \cdot {p} \cdot {m} = {first}$ flops, and is "
            rf"${n} \times {m}$.",
            rf"Multiplying it by $x$ takes $2 \cdot {n} \cdot {m} = {then}$ more, "
            f"which makes {first + then}.",
            rf"$Bx$ takes $2 \cdot {p} \cdot {m} = {inner}$, and has {p} entries.",
            rf"Multiplying that by $A$ takes $2 \cdot {n} \cdot {p} = {outer}$ more, "
            f"which makes {inner + outer}.",
        ],
    )


@kind("A matrix in CSR format")
def csr(dice: Dice) -> Problem:
    places = sorted(dice.sample(range(12), dice.integer(4, 5)))
    values = dice.sample(range(1, 10), len(places))
    flat = np.zeros(12, int)
    flat[places] = values
    A = flat.reshape(3, 4)
    cols, counts = exact([place % 4 for place in places]), (A != 0).sum(axis=1)
    starts = exact([0, *np.cumsum(counts)])
    down = exact(A.T[A.T != 0])
    return Problem(
        question=f"Write this in CSR format, counting from 0: $${tex(exact(A))}.$$",
        given={"A": exact(A)},
        variant=f"{len(places)} entries",
        parts=[
            ask.vector("values", exact(values), slips={"Read along the rows.": down}),
            ask.vector("cols", cols, slips={"Columns count from 0.": cols + 1}),
            ask.vector(
                "starts",
                starts,
                slips={
                    "End with the number of entries stored.": starts[:-1],
                    "Begin with 0, where the first row starts.": starts[1:],
                    "Those are the rows' counts. Add them up as you go.": exact(counts),
                },
            ),
        ],
        steps=[
            f"Reading row by row, the nonzero entries are ${tex(exact(values))}$.",
            f"They stand in the columns ${tex(cols)}$.",
            f"The rows hold ${tex(exact(counts))}$ entries. Begin at 0 and keep a "
            f"running total: ${tex(starts)}$.",
        ],
    )


@kind("A random projection")
def projection(dice: Dice) -> Problem:
    x = dice.vector(4, -3, 4, zero=False)
    signs = exact([[dice.choice([-1, 1]) for _ in range(4)] for _ in range(2)])
    y = signs @ x
    estimate = (y @ y) / 2
    slips = {
        "Divide by the number of columns, 2.": y @ y,
        "That is the true squared length. We want the estimate.": x @ x,
        "Square each dot product before you average.": y.sum() / 2,
    }
    return Problem(
        question=f"Coin tosses gave the columns of signs ${tex(signs[0])}$ and "
        f"${tex(signs[1])}$. From them, estimate the squared length of $x = {tex(x)}$.",
        given={"x": x, "signs": signs},
        parts=[ask.number("The estimate", estimate, slips=slips)],
        steps=[
            f"The first dot product is ${total(signs[0] * x)} = {y[0]}$.",
            f"The second is ${total(signs[1] * x)} = {y[1]}$.",
            f"Average their squares: $({total(y * y)})/2 = {estimate}$. The true "
            f"squared length is {x @ x}.",
        ],
    )


@kind("A fit from a triangle")
def fit_from_triangle(dice: Dice) -> Problem:
    a, c = dice.integer(2, 6), dice.integer(1, 9)
    b = dice.integer(-9, 9, zero=False)
    R = exact([[a, b], [0, c]])
    slips = {
        r"The vector is $w = (-\beta, 1)$: mind the sign.": frac(-b, a),
        "Divide the other way round.": frac(a, b),
    }
    return Problem(
        question=f"A table with columns $x$ and $y$ has the triangle $$R = {tex(R)}.$$ "
        r"Fit $y \approx \beta x$, and find the length of the residual.",
        given={"R": R},
        parts=[
            ask.number(r"$\beta$", frac(b, a), slips=slips),
            ask.number("The length", c, slips={"That is its square.": c * c}),
        ],
        steps=[
            rf"With $w = (-\beta, 1)$, $Rw = ({b} - {a}\beta,\ {c})$.",
            rf"The first entry is zero when $\beta = {frac(b, a)}$.",
            rf"No $\beta$ changes the second, so the least length is {c}.",
        ],
    )


@kind("Merging two blocks")
def merge_blocks(dice: Dice) -> Problem:
    h = exact(dice.sample(range(2, 7), 2))
    c = exact(dice.sample(range(13), 2))
    within = dice.vector(2, 1, 12)
    mean = (h @ c) / h.sum()
    dice.require(mean.is_integer)
    gaps = c - mean
    between = h @ gaps**2
    terms = " + ".join(
        rf"{n} \cdot {bracket(g, power=True)}^2" for n, g in zip(h, gaps)
    )
    slips = {
        "That is the spread within the blocks. Add that between them.": within.sum(),
        "Multiply each squared gap by its block's count.": within.sum() + gaps @ gaps,
    }
    return Problem(
        question=f"One block has {h[0]} numbers with mean {c[0]}, and another has "
        f"{h[1]} with mean {c[1]}. Their sums of squares about their own means are "
        f"{within[0]} and {within[1]}. Find the mean of all the numbers, and their sum "
        "of squares about it.",
        given={"h": h, "c": c, "within": within},
        parts=[
            ask.number("Mean", mean, slips={"Weight by the counts.": c.sum() / 2}),
            ask.number("Sum of squares", within.sum() + between, slips=slips),
        ],
        steps=[
            f"The mean is $({products(h, c)})/{h.sum()} = {mean}$.",
            f"The spread between the blocks is ${terms} = {between}$.",
            f"Add the spread within them: ${total([between, *within])} = "
            f"{within.sum() + between}$.",
        ],
    )
