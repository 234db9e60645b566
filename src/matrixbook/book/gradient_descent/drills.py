"""Drills on gradients, descent and logistic regression."""

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    combination,
    equations,
    exact,
    frac,
    inverse,
    kind,
    tex,
)


@kind("The chain rule")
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


@kind("The gradient of a quadratic")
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


@kind("Forward and back through a matrix")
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


@kind("Two steps downhill")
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


@kind("The best step size")
def best_step(dice: Dice) -> Problem:
    mean = dice.integer(2, 10)
    overlap = dice.integer(1 - mean, mean - 1, zero=False)
    H = exact([[mean, overlap], [overlap, mean]])
    low, high = mean - abs(overlap), mean + abs(overlap)
    limit, best, kappa = frac(2, high), frac(1, mean), frac(high, low)
    factor = (kappa - 1) / (kappa + 1)
    limit_slips = {
        "The largest curvature sets the limit.": frac(2, low),
        "The curvatures are the eigenvalues, not the diagonal entries.": 2 * best,
        "A factor may go down to $-1$, which allows twice that step.": limit / 2,
    }
    best_slips = {"That suits only the steepest direction.": limit / 2}
    factor_slips = {"That is the share removed. Give the share left.": 1 - factor}
    return Problem(
        question=f"A quadratic loss has the Hessian $$H = {tex(H)}.$$ Find the step "
        "size at which descent stops converging, the best step size, and the factor "
        "by which the best one shrinks the error.",
        given={"H": H},
        parts=[
            ask.number("limit", limit, slips=limit_slips),
            ask.number("best step size", best, slips=best_slips),
            ask.number("factor", factor, slips=factor_slips),
        ],
        steps=[
            rf"The eigenvalues solve $({mean} - \lambda)^2 = {overlap**2}$, so they "
            f"are ${low}$ and ${high}$.",
            rf"The limit is $2 \div {high} = {limit}$.",
            rf"The best step size is $2 \div ({high} + {low}) = {best}$.",
            rf"Its factor is $1 - {best} \cdot {low} = {factor}$.",
        ],
    )


@kind("Two steps with momentum")
def momentum_steps(dice: Dice) -> Problem:
    curvature, eta = dice.integer(1, 3), frac(1, dice.choice([4, 8]))
    mu = dice.choice([frac(1, 2), frac(1, 4), frac(3, 4)])
    start = 64 * dice.integer(-3, 3, zero=False)
    v = -eta * curvature * start
    first = start + v
    push = -eta * curvature * first
    second = first + mu * v + push
    slips = {
        "That is plain descent. Keep part of the last step.": first + push,
        r"Keep only the share $\mu$ of the last step.": first + v + push,
        "Find the gradient again at the new point.": first + mu * v + v,
    }
    return Problem(
        question=f"A loss has the derivative ${combination([curvature], 'x')}$. Start "
        rf"at rest from $x = {start}$, with $\eta = {eta}$ and $\mu = {mu}$. Where "
        "are you after two steps with momentum?",
        given={"curvature": curvature, "start": start, "eta": eta, "mu": mu},
        parts=[ask.number("$x$", second, slips=slips)],
        steps=[
            rf"The derivative is ${curvature * start}$, so the first step is "
            rf"$v = {v}$, to $x = {first}$.",
            f"There the derivative is ${curvature * first}$, so the second step is "
            rf"$$v = {mu} \cdot {bracket(v)} - {eta} \cdot "
            rf"{bracket(curvature * first)} = {mu * v + push}.$$",
            f"That leads to $x = {second}$.",
        ],
    )


@kind("The likelihood of some labels")
def likelihood(dice: Dice) -> Problem:
    chances = [frac(k, n) for n in (3, 4, 5) for k in range(1, n) if 2 * k != n]
    q = exact(dice.sample(chances, 3))
    y = exact(dice.shuffled([0, 1, dice.integer(0, 1)]))
    given = y * q + (1 - y) * (1 - q)
    answer = np.prod(given)
    slips = {
        "A row whose label is 0 contributes $1 - q$.": np.prod(q),
        "Multiply the probabilities. It is their logarithms that add.": given.sum(),
        "It is the rows labelled 1 that contribute $q$.": np.prod(1 - given),
    }
    return Problem(
        question=f"A model gives three independent rows the probabilities "
        f"$q = {tex(q)}$ of having the label 1. Their labels are $y = {tex(y)}$. Find "
        "the likelihood.",
        given={"q": q, "y": y},
        parts=[ask.number("likelihood", answer, slips=slips)],
        steps=[
            "Take $q$ where the label is 1, and $1 - q$ where it is 0: "
            f"${tex(given)}$.",
            f"The product of those three is ${answer}$.",
        ],
    )


@kind("A Newton step for logistic regression")
def newton_step(dice: Dice) -> Problem:
    x = exact(sorted(dice.sample(range(-4, 5), 4)))
    y = exact([dice.integer(0, 1) for _ in range(4)])
    dice.require(0 < y.sum() < 4 and abs(x.sum()) <= 4)
    A = exact([[1, entry] for entry in x])
    slopes = frac(1, 2) - y
    g, H = A.T @ slopes, A.T @ A / 4
    w = -inverse(H) @ g
    dice.require(g[1] != 0 and max(entry.denominator for entry in w) <= 15)
    gradient_slips = {
        "The slopes are $q - y$, in that order.": -g,
        r"A score of 0 gives $q = \tfrac12$, not 0.": -A.T @ y,
    }
    step_slips = {
        "The step goes against the gradient.": -w,
        r"The Hessian has the factor $q(1 - q) = \tfrac14$.": w / 4,
        "That is a step of plain descent. Solve with the Hessian.": -g,
    }
    return Problem(
        question=f"Four rows have the feature $x = {tex(x)}$ and the labels "
        rf"$y = {tex(y)}$. For logistic regression with $w = (b, \beta)$ and no "
        "penalty, find the gradient at $w = (0, 0)$, and $w$ after one Newton step.",
        given={"x": x, "y": y},
        parts=[
            ask.vector("gradient", g, slips=gradient_slips),
            ask.vector("$w$", w, slips=step_slips),
        ],
        steps=[
            rf"Every $q$ is $\tfrac12$, so $q - y = {tex(slopes)}$.",
            f"Dot that with the ones and with $x$: the gradient is ${tex(g)}$.",
            rf"Every $q(1 - q)$ is $\tfrac14$, so $$H = \tfrac14 A^\top A = "
            rf"\tfrac14 {tex(A.T @ A)}.$$",
            r"Multiply $H\delta = -\nabla L$ by 4. As we start from zero, $\delta$ "
            r"is the new $(b, \beta)$: $$"
            + equations(4 * H, -4 * g, ["b", r"\beta"])
            + "$$",
            f"The solution is $w = {tex(w)}$.",
        ],
    )
