"""Drills on margins, Lagrange multipliers, duals and kernels."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    combination,
    equations,
    exact,
    frac,
    identity,
    kind,
    norm,
    products,
    tex,
    total,
)


@kind("The margin of a boundary")
def margin(dice: Dice) -> Problem:
    beta, b = dice.pythagorean(2), dice.integer(-5, 5, zero=False)
    X = dice.matrix(3, 2, -3, 3)
    z = b + X @ beta
    dice.require(norm(beta) <= 13 and z.min() < 0 < z.max() and abs(z).min() > 0)
    dice.require(len(set(z)) == 3)
    s, least = z / abs(z), abs(z).min()
    slips = {
        r"That is a score. Divide it by $\lVert \beta \rVert$.": least,
        r"Divide by the length of $\beta$, not by its square.": least / (beta @ beta),
        "Multiply each score by its sign first.": z.min() / norm(beta),
        "The margin is the smallest of the distances.": abs(z).max() / norm(beta),
    }
    return Problem(
        question=f"The points ${tex(X[0])}$, ${tex(X[1])}$ and ${tex(X[2])}$ have the "
        rf"signs $s = {tex(s)}$. Find the margin of the boundary with $b = {b}$ and "
        rf"$\beta = {tex(beta)}$.",
        given={"X": X, "s": s, "b": b, "beta": beta},
        parts=[ask.number("margin", least / norm(beta), slips=slips)],
        steps=[
            rf"The scores $b + x^\top\beta$ are ${tex(z)}$.",
            f"Times their signs they are ${tex(s * z)}$. The smallest is ${least}$.",
            rf"Divide by $\lVert \beta \rVert = {norm(beta)}$ to get "
            f"${least / norm(beta)}$.",
        ],
    )


@kind("A Lagrange multiplier")
def lagrange(dice: Dice) -> Problem:
    d, alpha = dice.vector(2, -3, 4, zero=False), frac(dice.integer(1, 6), 2)
    c = alpha * (d @ d)
    dice.require(c.is_integer)
    left = combination(d, [r"\beta_1", r"\beta_2"])
    along = ", ".join(combination([entry], [r"\alpha"]) for entry in d)
    alpha_slips = {
        r"Put $\beta = \alpha d$ into the constraint: that gives $d^\top d$, the "
        "squared length.": c / norm(d),
        r"The sign is wrong for $\nabla f = \alpha \nabla g$.": -alpha,
    }
    beta_slips = {
        r"That is only the direction. Multiply it by $\alpha$.": d,
        "That meets the constraint, but is not the shortest.": exact([c / d[0], 0]),
    }
    return Problem(
        question=r"Minimise $f = \tfrac12(\beta_1^2 + \beta_2^2)$ subject to "
        rf"$g = {left} = {c}$. Give the multiplier $\alpha$ in "
        r"$\nabla f = \alpha \nabla g$, and the best $\beta$.",
        given={"d": d, "c": c},
        parts=[
            ask.number(r"$\alpha$", alpha, slips=alpha_slips),
            ask.vector(r"$\beta$", alpha * d, slips=beta_slips),
        ],
        steps=[
            rf"The gradients are $\nabla f = \beta$ and $\nabla g = {tex(d)}$.",
            rf"So $\beta = ({along})$.",
            rf"The constraint then reads ${d @ d}\alpha = {c}$, so $\alpha = {alpha}$.",
            rf"That gives $\beta = {tex(alpha * d)}$.",
        ],
    )


@kind("Two points and their dual")
def two_points(dice: Dice) -> Problem:
    first, d = dice.vector(2, -3, 3), dice.vector(2, -3, 3)
    dice.require(d @ d <= 10)
    second, alpha = first + d, 2 / (d @ d)
    beta = alpha * d
    b = 1 - second @ beta
    alpha_slips = {"The two scores differ by 2, not by 1.": alpha / 2}
    beta_slips = {r"$\beta$ points towards the point whose sign is $+1$.": -beta}
    b_slips = {
        "The second point must score $+1$, not 0.": b - 1,
        "The first point must score $-1$, not $+1$.": b + 2,
    }
    dual = combination([2, -(d @ d) / 2], [r"\alpha", r"\alpha^2"])
    return Problem(
        question=f"The point ${tex(first)}$ has the sign $-1$, and ${tex(second)}$ has "
        r"the sign $+1$. Find the $\alpha$ that maximises the dual, and then the "
        r"$\beta$ and $b$ of the widest margin, scaled so that the scores are $\pm 1$.",
        given={"first": first, "second": second},
        parts=[
            ask.number(r"$\alpha$", alpha, slips=alpha_slips),
            ask.vector(r"$\beta$", beta, slips=beta_slips),
            ask.number("$b$", b, slips=b_slips),
        ],
        steps=[
            rf"The difference is $d = {tex(d)}$, with $d^\top d = {d @ d}$.",
            rf"The dual is $D = {dual}$. Its slope is zero at $\alpha = {alpha}$.",
            rf"So $\beta = \alpha d = {tex(beta)}$.",
            rf"The second point has $x^\top\beta = {second @ beta}$ and must score 1, "
            f"so $b = {b}$.",
        ],
    )


@kind("Slack and the hinge loss")
def hinge(dice: Dice) -> Problem:
    beta, b = dice.choice([frac(1, 2), frac(-1, 2)]), dice.integer(-1, 1)
    x, C = exact(sorted(dice.sample(range(-5, 6), 4))), dice.integer(2, 5)
    s, z = exact(dice.shuffled([1, 1, -1, -1])), b + beta * x
    short = 1 - s * z
    slack = exact([max(entry, 0) for entry in short])
    dice.require(short.min() < 0 < short.max() <= 2)
    loss = beta**2 / 2 + C * slack.sum()
    slack_slips = {
        "A slack is never negative. Beyond the margin it is 0.": short,
        "A point needs slack as soon as $sz$ is below 1, not below 0.": exact(
            [max(entry - 1, 0) for entry in short]
        ),
    }
    loss_slips = {
        r"Add $\tfrac12 \beta^2$.": C * slack.sum(),
        "Multiply the total slack by $C$.": beta**2 / 2 + slack.sum(),
    }
    return Problem(
        question=f"Four points on a line, at $x = {tex(x)}$, have the signs "
        rf"$s = {tex(s)}$. For $b = {b}$ and $\beta = {beta}$, find their slacks, and "
        f"the SVM's loss with $C = {C}$.",
        given={"x": x, "s": s, "b": b, "beta": beta, "C": C},
        parts=[
            ask.vector("slacks", slack, slips=slack_slips),
            ask.number("loss", loss, slips=loss_slips),
        ],
        steps=[
            f"The scores are ${tex(z)}$. Times their signs they are ${tex(s * z)}$.",
            f"The slacks are what those lack of 1, if anything: ${tex(slack)}$.",
            rf"The loss is $\tfrac12 \cdot {beta**2} + {C} \cdot {slack.sum()} = "
            f"{loss}$.",
        ],
    )


@kind("A score from a kernel")
def kernel_score(dice: Dice) -> Problem:
    X, x = dice.matrix(3, 2, -2, 2), dice.vector(2, -2, 2)
    first, b = dice.vector(2, -2, 2, zero=False), dice.integer(-3, 3, zero=False)
    a, dots = exact([*first, -first.sum()]), X @ x
    k = (1 + dots) ** 2
    dice.require(a[2] != 0 and k.max() <= 25 and len({tuple(row) for row in X}) == 3)
    slips = {
        "Add the intercept.": a @ k,
        "Those were plain dot products. Add 1 to each and square it.": b + a @ dots,
        "Add the 1 before you square.": b + a @ (1 + dots**2),
    }
    return Problem(
        question=r"An SVM with the kernel $k(x, u) = (1 + x^\top u)^2$ has the support "
        f"vectors ${tex(X[0])}$, ${tex(X[1])}$ and ${tex(X[2])}$, the dual weights "
        f"$a = {tex(a)}$, and $b = {b}$. Find the score of $x = {tex(x)}$.",
        given={"X": X, "a": a, "b": b, "x": x},
        parts=[ask.number("score", b + a @ k, slips=slips)],
        steps=[
            f"The dot products of $x$ with the support vectors are ${tex(dots)}$.",
            f"Add 1 and square: the kernel's values are ${tex(k)}$.",
            f"Weight them: ${products(a, k)} = {a @ k}$.",
            f"Add $b$: ${total([a @ k, b])} = {b + a @ k}$.",
        ],
    )


@kind("Ridge by its dual")
def dual_ridge(dice: Dice) -> Problem:
    x, lam = exact(sorted(dice.sample(range(-2, 4), 2))), dice.integer(1, 3)
    t, b = dice.integer(-2, 2, zero=False), dice.integer(-3, 4)
    K = x[:, None] * x
    M, a = K + lam * identity(2), exact([-t, t])
    y, per_t = M @ a + b, M[:, 1] - M[:, 0]
    gap, apart = y[1] - y[0], (x[1] - x[0]) ** 2
    direction = exact([-1, 1])
    slips = {
        r"Add $\lambda$ to the diagonal of $K$.": direction * gap / apart,
        r"Both diagonal entries gain $\lambda$.": direction * gap / (apart + lam),
    }
    return Problem(
        question=f"Two rows have $x = {tex(x)}$ and $y = {tex(y)}$. Solve the dual "
        rf"form of ridge with $\lambda = {lam}$ for the weights $a$ and the intercept "
        r"$b$, and find the slope $\beta$.",
        given={"x": x, "y": y, "lam": lam},
        parts=[
            ask.vector("$a$", a, slips=slips),
            ask.number("$b$", b),
            ask.number(r"$\beta$", x @ a),
        ],
        steps=[
            rf"$$K = {tex(K)}, \quad K + \lambda I = {tex(M)}.$$",
            "The weights add up to zero, so $a = (-t, t)$. The equations become $$"
            + equations(exact([[per_t[0], 1], [per_t[1], 1]]), y, "tb")
            + "$$",
            f"Subtract the first from the second: ${per_t[1] - per_t[0]}t = {gap}$. So "
            f"$t = {t}$, and then $b = {b}$.",
            rf"$\beta = {products(a, x)} = {x @ a}$.",
        ],
    )
