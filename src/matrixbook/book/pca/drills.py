"""Drills on principal component analysis."""

from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    combination,
    exact,
    factored,
    frac,
    identity,
    kind,
    norm,
    products,
    tex,
    total,
    up_to_sign,
)

DIRECTIONS = [(1, 1), (1, -1), (2, 1), (1, 2), (2, -1), (-1, 2), (3, 1), (1, 3)]


def _covariance(dice: Dice) -> tuple[Any, int, int, Any]:
    """A whole covariance matrix, its eigenvalues, and the larger one's eigenvector."""
    w = exact(dice.choice(DIRECTIONS))
    low, weight = dice.integer(1, 6), dice.integer(1, 3)
    S = low * identity(2) + weight * np.outer(w, w)
    dice.require(S.max() <= 15)
    return S, low + weight * int(w @ w), low, w


@kind("A covariance matrix")
def covariance_matrix(dice: Dice) -> Problem:
    n = dice.choice([3, 3, 4, 5])
    Z = dice.matrix(n - 1, 2, -3, 3)
    Z = exact([*Z, -Z.sum(axis=0)])
    mean = dice.vector(2, 3, 6)
    X, G = Z + mean, Z.T @ Z
    dice.require(abs(Z).max() <= 3 and all(G.flat))
    dice.require(all((entry / (n - 1)).denominator <= 2 for entry in G.flat))
    a, b = Z.T
    slips = {
        "Divide by $n - 1$, not by $n$.": G / n,
        r"That is $Z^\top Z$. Divide it by $n - 1$.": G,
        "Subtract each column's mean first.": X.T @ X / (n - 1),
        r"That is $ZZ^\top$, with an entry for each pair of rows.": Z @ Z.T / (n - 1),
    }
    return Problem(
        question=f"Each row is an observation. Find the covariance matrix of "
        f"$$X = {tex(X)}.$$",
        given={"X": X},
        parts=[ask.matrix("$S$", G / (n - 1), slips=slips)],
        steps=[
            f"The columns' means are ${tex(mean)}$. Subtract them: $$Z = {tex(Z)}.$$",
            f"The squares in the first column add up to ${total(a * a)} = {a @ a}$, "
            f"and those in the second to ${total(b * b)} = {b @ b}$.",
            f"The products along the rows add up to ${total(a * b)} = {a @ b}$.",
            rf"Divide by $n - 1 = {n - 1}$: $$S = \frac{{1}}{{{n - 1}}}{tex(G)} = "
            f"{tex(G / (n - 1))}.$$",
        ],
    )


@kind("The variance along a direction")
def variance_along(dice: Dice) -> Problem:
    S = _covariance(dice)[0]
    d = exact(dice.choice(DIRECTIONS))
    form = d @ S @ d
    slips = {
        "That direction is not a unit vector. Divide by its squared length.": form,
        "The direction enters twice, so divide by its squared length.": form / norm(d),
        "You left out the covariances.": d * d @ S.diagonal() / (d @ d),
    }
    return Problem(
        question=f"A table has the covariance matrix $$S = {tex(S)}.$$ Find the "
        "variance of its scores along the unit vector $v$ in the direction of "
        f"${tex(d)}$.",
        given={"S": S, "d": d},
        parts=[ask.number("Variance", form / (d @ d), slips=slips)],
        steps=[
            rf"The variance is $v^\top S v$, with $v = {factored(d / norm(d))}$.",
            f"Leave the factor for last. $S$ sends ${tex(d)}$ to ${tex(S @ d)}$, and "
            f"the dot product of those two is ${products(d, S @ d)} = {form}$.",
            f"The factor enters twice, so divide by ${d @ d}$: the variance is "
            f"${form / (d @ d)}$.",
        ],
    )


@kind("The first principal component")
def first_component(dice: Dice) -> Problem:
    S, high, low, w = _covariance(dice)
    (a, b), (_, d) = S
    v = w / norm(w)
    polynomial = combination(
        [1, -(a + d), a * d - b * b], [r"\lambda^2", r"\lambda", ""]
    )
    directions = {
        "The direction is right. Now divide by the length.": w,
        "That is the second component, with the least variance.": [-v[1], v[0]],
    }
    variances = {
        "That is the smaller eigenvalue.": low,
        "That is the variance of one column. A slanted direction has more.": max(a, d),
    }
    shares = {
        "Divide by the sum of both variances.": frac(high, low),
        "That is the second component's share.": frac(low, high + low),
        "The eigenvalues are variances already. Do not square them.": frac(
            high**2, high**2 + low**2
        ),
    }
    return Problem(
        question=f"A table has the covariance matrix $$S = {tex(S)}.$$ Find the "
        "variance along its first principal component, that component as a unit "
        "vector, and its explained variance ratio as a fraction.",
        given={"S": S},
        parts=[
            ask.number(r"$\lambda_1$", high, slips=variances),
            ask.vector("$v_1$", v, judge=up_to_sign, slips=directions),
            ask.number("Ratio", frac(high, high + low), slips=shares),
        ],
        steps=[
            "The characteristic polynomial is "
            rf"$$\begin{{aligned}} &({a} - \lambda)({d} "
            rf"- \lambda) - {b * b} \\ &= {polynomial} \\ &= (\lambda - "
            rf"{high})(\lambda "
            rf"- {low}), \end{{aligned}}$$ so the larger variance is ${high}$.",
            f"The first row of $S - {high}I$ says "
            f"${combination([a - high, b], 'xy')} = 0$. One solution is ${tex(w)}$. "
            f"Divide by its length: $v_1 = {factored(v)}$.",
            f"The total variance is ${high} + {low} = {high + low}$, so the ratio is "
            f"${frac(high, high + low)}$.",
        ],
    )


@kind("Variances from singular values")
def ratios(dice: Dice) -> Problem:
    n = dice.choice([5, 6, 9, 11, 21])
    s = sorted(dice.sample([1, 2, 3, 4, 5, 6, 8, 10], 3), reverse=True)
    squares = [sigma**2 for sigma in s]
    variance, ratio = frac(squares[0], n - 1), frac(squares[0], sum(squares))
    variances = {
        "Square the singular value first.": frac(s[0], n - 1),
        "Divide by $n - 1$, not by $n$.": frac(squares[0], n),
        "Now divide by $n - 1$.": squares[0],
    }
    shares = {
        "Variances go with the squares of the singular values.": frac(s[0], sum(s))
    }
    return Problem(
        question=f"A centred table of ${n}$ rows and $3$ columns has the singular "
        f"values ${s[0]}, {s[1]}, {s[2]}$. Find the variance along its first principal "
        "component, and that component's explained variance ratio as a fraction.",
        given={"n": n, "s": s},
        parts=[
            ask.number(r"$\lambda_1$", variance, slips=variances),
            ask.number("Ratio", ratio, slips=shares),
        ],
        steps=[
            rf"The variance is $\sigma_1^2 / (n - 1)$. Divide ${squares[0]}$ by "
            f"${n - 1}$ to get ${variance}$.",
            "In the ratio, $n - 1$ cancels. The squares add up to "
            f"${total(squares)} = {sum(squares)}$, and the first is ${ratio}$ of that.",
        ],
    )


@kind("A score and a reconstruction")
def reconstruction(dice: Dice) -> Problem:
    w = dice.pythagorean(dice.choice([2, 3]), longest=5)
    w = w if w[abs(w).argmax()] > 0 else -w
    v, mean, z = w / norm(w), dice.vector(len(w), 1, 9), dice.vector(len(w), -7, 7)
    x, t = mean + z, z @ v
    dice.require(t and t.is_integer and any(z - t * v))
    rebuilt = mean + t * v
    scores = {"Subtract the mean first.": x @ v, "You left out the fraction.": z @ w}
    rows = {
        "Add the mean back.": t * v,
        "That is the row itself. One component cannot rebuild all of it.": x,
    }
    return Problem(
        question=rf"A PCA found the mean $\bar x = {tex(mean)}$ and the first "
        f"component $v_1 = {factored(v)}$. Find the score of the new row "
        f"$x = {tex(x)}$, and its "
        "reconstruction from that one component.",
        given={"mean": mean, "v": v, "x": x},
        parts=[
            ask.number("$t$", t, slips=scores),
            ask.vector(r"$\hat x$", rebuilt, slips=rows),
        ],
        steps=[
            rf"Centre the row with the old mean: $x - \bar x = {tex(z)}$.",
            f"Its dot product with ${tex(w)}$ is ${products(z, w)} = {z @ w}$. Divide "
            f"by ${norm(w)}$: the score is $t = {t}$.",
            f"Go that far along the component: $t v_1 = {tex(t * v)}$.",
            rf"Add the mean back: $\hat x = {tex(rebuilt)}$.",
        ],
    )
