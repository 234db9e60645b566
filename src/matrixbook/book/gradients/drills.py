"""Drills on derivatives, gradients and the first steps of descent."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    combination,
    exact,
    frac,
    kind,
    tex,
    total,
)


@kind("A gradient", first_in="regression")
def gradient(dice: Dice) -> Problem:
    p, q = dice.integer(1, 4), dice.integer(1, 4)
    c, d, e = dice.vector(3, -4, 4, zero=False)
    constant = dice.integer(1, 9)
    b, m = dice.vector(2, -2, 3, zero=False)
    weights = [p, c, q, d, e, constant]
    loss = combination(weights, ["b^2", "bm", "m^2", "b", "m", ""])
    rows = exact([[2 * p, c, d], [c, 2 * q, e]])
    at = exact([b, m, 1])
    slopes = rows @ at
    steps = [
        f"Hold ${fixed}$ fixed. Terms with no ${moving}$ drop out, and "
        rf"$$\frac{{\partial L}}{{\partial {moving}}} = "
        f"{combination(row, ['b', 'm', ''])}.$$ At the given point that is "
        f"${total(row * at)} = {row @ at}$."
        for row, moving, fixed in zip(rows, "bm", "mb")
    ]
    slips = {
        "The derivative of $t^2$ is $2t$: a factor of 2 is missing.": (
            slopes - exact([p * b, q * m])
        ),
        "The term in $bm$ changes with both variables, so it enters both entries.": (
            slopes - exact([c * m, c * b])
        ),
        "A constant term does not change, so its derivative is 0.": slopes + constant,
        "Give the partial derivative for $b$ first.": slopes[::-1],
    }
    return Problem(
        question=f"Find the gradient at $(b, m) = {tex([b, m])}$ of $$L = {loss}.$$",
        given={"weights": weights, "at": [b, m]},
        parts=[ask.vector(r"$\nabla L$", slopes, slips=slips)],
        steps=[*steps, rf"List the two: $\nabla L = {tex(slopes)}$."],
    )


@kind("The rules of logarithms")
def logarithms(dice: Dice) -> Problem:
    p, q = dice.sample([-4, -3, -2, 2, 3, 4, 5], 2)
    k = dice.integer(2, 4)
    product_slips = {"A product becomes a sum of logarithms.": p * q}
    slips = {
        "Dividing by $b$ subtracts its logarithm.": k * p + q,
        "A power multiplies the logarithm. It does not raise it.": p**k - q,
        "A quotient becomes a difference of logarithms.": frac(k * p, q),
    }
    return Problem(
        question=rf"Two numbers have $\log a = {p}$ and $\log b = {q}$. Find "
        rf"$\log(ab)$ and $\log(a^{k} / b)$.",
        given={"p": p, "q": q, "k": k},
        parts=[
            ask.number(r"$\log(ab)$", p + q, slips=product_slips),
            ask.number(rf"$\log(a^{k} / b)$", k * p - q, slips=slips),
        ],
        steps=[
            rf"A product becomes a sum: $\log(ab) = {total([p, q])} = {p + q}$.",
            rf"A power becomes a multiple: $\log a^{k} = {k} \cdot {bracket(p)} = "
            f"{k * p}$.",
            f"A quotient becomes a difference: ${k * p} - {bracket(q)} = {k * p - q}$.",
        ],
    )


@kind("The chain rule", first_in="gradient_descent", default="cube")
def chain_rule(dice: Dice) -> Problem:
    a, c, t = dice.integer(2, 4), dice.integer(-5, 5, zero=False), dice.integer(-2, 2)
    power, outer = dice.integer(1, 2), dice.choice(["square", "cube", "log"])
    u, inner = a * t**power + c, a * power * t ** (power - 1)
    dice.require(t != 0 and 1 < u <= 7)
    g = combination([a, c], ["t" if power == 1 else "t^2", ""])
    formula, rule, slope = {
        "square": (f"({g})^2", "2u", lambda w: exact(2 * w)),
        "cube": (f"({g})^3", "3u^2", lambda w: exact(3 * w * w)),
        "log": (rf"\log({g})", "1/u", lambda w: frac(1, w)),
    }[outer]
    answer = slope(u) * inner
    slips = {
        "That is the outer slope alone. Multiply by the inner one.": slope(u),
        "Take the outer slope at the inner value, not at $t$.": slope(t) * inner,
        "The two slopes multiply.": slope(u) + inner,
    }
    return Problem(
        question=f"Find the derivative of ${formula}$ at $t = {t}$.",
        given={"a": a, "c": c, "power": power, "outer": outer, "at": t},
        variant=outer,
        parts=[ask.number("derivative", answer, slips=slips)],
        steps=[
            f"The inner function is $u = {g}$, whose value here is ${u}$.",
            f"Its slope is ${a}$."
            if power == 1
            else f"Its slope is ${2 * a}t$, which here is ${inner}$.",
            f"The outer slope is ${rule}$, which at $u = {u}$ is ${slope(u)}$.",
            rf"Multiply: ${slope(u)} \cdot {bracket(inner)} = {answer}$.",
        ],
    )


@kind("The gradient of a quadratic", first_in="gradient_descent")
def quadratic_gradient(dice: Dice) -> Problem:
    overlap = dice.integer(-3, 3, zero=False)
    S = exact([[dice.integer(1, 5), overlap], [overlap, dice.integer(1, 5)]])
    c, x = dice.vector(2, -5, 5), dice.vector(2, -3, 3, zero=False)
    answer = 2 * S @ x + c
    slips = {
        r"The gradient of $x^\top Sx$ is twice $Sx$.": S @ x + c,
        r"The term $c^\top x$ adds $c$.": 2 * S @ x,
        r"The gradient of $c^\top x$ is $c$, whatever $x$ is.": 2 * S @ x + c * x,
    }
    return Problem(
        question=rf"Find the gradient of $x^\top Sx + c^\top x$ at $x = {tex(x)}$, "
        rf"where $$S = {tex(S)}, \quad c = {tex(c)}.$$",
        given={"S": S, "c": c, "x": x},
        parts=[ask.vector("gradient", answer, slips=slips)],
        steps=[
            "$S$ is symmetric, so the gradient is $2Sx + c$.",
            f"$Sx = {tex(S @ x)}$, and twice that is ${tex(2 * S @ x)}$.",
            f"Adding $c$ gives ${tex(answer)}$.",
        ],
    )


@kind("Forward and back through a matrix", first_in="gradient_descent")
def through_matrix(dice: Dice) -> Problem:
    X, beta = dice.matrix(3, 2, -2, 3), dice.vector(2, -2, 2, zero=False)
    g = dice.vector(3, -3, 3)
    z = X @ beta
    y, answer = z - g, X.T @ g
    slips = {
        "The slopes are prediction minus target, in that order.": -answer,
        "The half in the loss cancels the 2.": 2 * answer,
        r"Those are the slopes for $z$. Carry them back with $X^\top$.": g,
    }
    return Problem(
        question=r"Find the gradient of $\tfrac12 \lVert X\beta - y \rVert^2$ at "
        rf"$\beta = {tex(beta)}$, where $$X = {tex(X)}, \quad y = {tex(y)}.$$",
        given={"X": X, "y": y, "beta": beta},
        parts=[ask.vector("gradient", answer, slips=slips)],
        steps=[
            rf"Forward: $z = X\beta = {tex(z)}$.",
            f"The slopes for $z$ are $g = z - y = {tex(g)}$.",
            rf"Back: dot each column of $X$ with $g$. So $X^\top g = {tex(answer)}$.",
        ],
    )


@kind("Two steps downhill", first_in="gradient_descent")
def two_steps(dice: Dice) -> Problem:
    curvatures, eta = exact(dice.sample([1, 2, 3, 5, 6], 2)), frac(1, 4)
    start = 16 * dice.vector(2, -3, 3, zero=False)
    factors = 1 - eta * curvatures
    first, second = factors * start, factors**2 * start
    loss = combination(curvatures, ["x_1^2", "x_2^2"])
    first_slips = {
        "Step against the gradient: subtract.": (2 - factors) * start,
        r"Multiply the gradient by $\eta$ first.": (1 - curvatures) * start,
    }
    second_slips = {"Find the gradient again at the new point.": 2 * first - start}
    return Problem(
        question=rf"Take two steps of gradient descent on $L = \tfrac12({loss})$, from "
        rf"${tex(start)}$ with $\eta = {eta}$.",
        given={"curvatures": curvatures, "start": start, "eta": eta},
        parts=[
            ask.vector("after one step", first, slips=first_slips),
            ask.vector("after two", second, slips=second_slips),
        ],
        steps=[
            f"The gradient is $({combination(curvatures[:1], ['x_1'])}, "
            f"{combination(curvatures[1:], ['x_2'])})$.",
            *(
                f"At ${tex(here)}$ it is ${tex(curvatures * here)}$. Subtract a "
                f"quarter of that, to reach ${tex(there)}$."
                for here, there in ((start, first), (first, second))
            ),
        ],
    )
