"""Drills on filling in a table of ratings."""

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    equations,
    exact,
    frac,
    identity,
    inverse,
    kind,
    products,
    tex,
    total,
)


@kind("A gap in a table of rank 1")
def rank_one(dice: Dice) -> Problem:
    X = np.outer(exact(dice.sample(range(1, 6), 2)), dice.sample(range(1, 6), 3))
    shared, a, b = dice.shuffled(range(3))
    cells = [[str(entry) for entry in row] for row in X]
    cells[0][a], cells[1][b] = "a", "b"
    table = r" \\ ".join(" & ".join(row) for row in cells)
    ratio, gap = X[1, shared] / X[0, shared], X[1, shared] - X[0, shared]
    adds = "The rows are multiples of each other. They do not differ by a constant."
    turned = "The ratio is upside down."
    return Problem(
        question="This matrix has rank 1. Fill it in: "
        rf"$$\begin{{bmatrix}} {table} \end{{bmatrix}}.$$",
        given={"shared": X[:, shared], "under_a": X[1, a], "over_b": X[0, b]},
        parts=[
            ask.number(
                "$a$", X[0, a], slips={adds: X[1, a] - gap, turned: X[1, a] * ratio}
            ),
            ask.number(
                "$b$", X[1, b], slips={adds: X[0, b] + gap, turned: X[0, b] / ratio}
            ),
        ],
        steps=[
            f"Both entries of column {shared + 1} are known. They make the second row "
            f"${ratio}$ times the first.",
            rf"So $a = {X[1, a]} \div {ratio} = {X[0, a]}$.",
            rf"And $b = {X[0, b]} \cdot {ratio} = {X[1, b]}$.",
        ],
    )


@kind("One viewer's taste")
def taste(dice: Dice) -> Problem:
    F, z, lam = dice.matrix(3, 2, -1, 2), dice.vector(2, -3, 3), dice.integer(1, 2)
    unseen = dice.integer(0, 2)
    A = np.delete(F, unseen, axis=0)
    left, right = A.T @ A + lam * identity(2), A.T @ z
    t = inverse(left) @ right
    dice.require(all(entry.denominator <= 2 for entry in t) and all(t))
    shown = [str(entry) for entry in z]
    shown.insert(unseen, "?")
    slips = {
        "Leave the unrated film out of the left side too.": inverse(
            F.T @ F + lam * identity(2)
        )
        @ right,
        "That is the right side. Now solve the equations.": right,
    }
    return Problem(
        question=f"Someone's centred ratings of 3 films are $({', '.join(shown)})$."
        rf" Find their taste, with $\lambda = {lam}$ and $$F = {tex(F)}.$$",
        given={"A": A, "z": z, "lam": lam},
        parts=[ask.vector("$t$", t, slips=slips)],
        steps=[
            f"Keep the rows of the rated films: $$F_i = {tex(A)}.$$",
            rf"Then $F_i^\top z_i = {tex(right)}$, and "
            rf"$$F_i^\top F_i + \lambda I = {tex(left)}.$$",
            f"Write $t = (x, y)$, and solve $${equations(left, right)}$$",
            f"The solution is $t = {tex(t)}$.",
        ],
    )


@kind("Half a sweep")
def half_sweep(dice: Dice) -> Problem:
    T, z = dice.vector(3, -2, 3, zero=False), dice.vector(2, -4, 4, zero=False)
    lam, unseen = dice.integer(1, 3), dice.integer(0, 2)
    t = np.delete(T, unseen)
    f = (t @ z) / (t @ t + lam)
    dice.require(f != 0 and f.denominator <= 4)
    shown = [str(entry) for entry in z]
    shown.insert(unseen, "?")
    slips = {
        "Leave out the viewer who gave no rating.": (t @ z) / (T @ T + lam),
        r"Add $\lambda$ to the denominator.": (t @ z) / (t @ t),
    }
    return Problem(
        question=f"With $k = 1$, three viewers have the tastes ${tex(T)}$. Their "
        f"centred ratings of one film are $({', '.join(shown)})$. "
        rf"With $\lambda = {lam}$, find the film's factor, and predict the gap.",
        given={"t": t, "z": z, "lam": lam, "other": T[unseen]},
        parts=[ask.number("$f$", f, slips=slips), ask.number("The gap", T[unseen] * f)],
        steps=[
            f"Taste times known rating adds up to ${products(t, z)} = {t @ z}$.",
            rf"Their squared tastes and $\lambda$ add up to ${total([*t * t, lam])} = "
            f"{t @ t + lam}$.",
            f"Divide: $f = {f}$.",
            f"The other viewer's taste is ${T[unseen]}$, and that times $f$ is "
            f"${T[unseen] * f}$.",
        ],
    )


@kind("Soft thresholding")
def soft_threshold(dice: Dice) -> Problem:
    s = exact(sorted(dice.sample(range(1, 16), 4), reverse=True))
    lam, k = dice.integer(2, 8), dice.integer(2, 4)
    dice.require(s[0] > lam)
    lowered = exact([max(value - lam, 0) for value in s])
    kept = exact([int(i < k) for i in range(4)])
    slips = {
        "A singular value stops at 0.": (s - lam) * kept,
        "The fit has at most $k$ layers.": lowered,
        r"The layers that stay lose $\lambda$ too.": kept
        * exact([value if value > lam else 0 for value in s]),
    }
    return Problem(
        question=f"A table with no gaps has the singular values ${tex(s)}$. Find the "
        rf"four singular values of the best fit with $k = {k}$ and $\lambda = {lam}$.",
        given={"s": s, "lam": lam, "k": k},
        parts=[ask.vector("The values", lowered * kept, slips=slips)],
        steps=[
            f"Take {lam} from each: ${tex(s - lam)}$.",
            f"Replace anything negative by 0: ${tex(lowered)}$.",
            f"Keep at most {k} layers: ${tex(lowered * kept)}$.",
        ],
    )


@kind("A person's bias", default="3 ratings")
def bias(dice: Dice) -> Problem:
    n, lam = dice.integer(2, 4), dice.integer(1, 3)
    x, usual = dice.vector(n, 1, 5), dice.vector(n, 2, 4)
    above = (x - usual).sum()
    dice.require(above != 0)
    a = above / (n + lam)
    slips = {
        r"Add $\lambda$ to the count.": above * frac(1, n),
        "Subtract the usual ratings from this person's.": -a,
    }
    return Problem(
        question=f"Someone gives ${tex(x)}$ to cuisines whose usual ratings, "
        rf"$\mu + b_j$, are ${tex(usual)}$. Find their bias, with $\lambda = {lam}$.",
        given={"x": x, "usual": usual, "lam": lam},
        variant=f"{n} ratings",
        parts=[ask.number("$a$", a, slips=slips)],
        steps=[
            f"Their ratings less the usual ones are ${tex(x - usual)}$.",
            f"These add up to ${above}$.",
            f"Divide by ${n} + {lam} = {n + lam}$ to get ${a}$.",
        ],
    )
