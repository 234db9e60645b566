"""Drills on least squares, gradients, and the measures of a fit."""

from typing import Any

import numpy as np

from matrixbook.book.fitting import centred, points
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
    products,
    signed,
    sqrt,
    tex,
    total,
)


def _with_ones(x: Any) -> Any:
    return exact([[1, entry] for entry in x])


@kind("The loss of a line")
def loss_of_line(dice: Dice) -> Problem:
    x = exact(sorted(dice.sample(range(5), 3)))
    b, m = dice.integer(-2, 3, zero=False), dice.integer(-2, 3, zero=False)
    r = dice.vector(3, -3, 3)
    guess = b + m * x
    y = guess + r
    line = combination([b, m], ["", "x"])
    return Problem(
        question=f"Find the residuals and the least-squares loss of the line "
        f"$y = {line}$ on the points {points(x, y)}.",
        given={"x": x, "y": y, "b": b, "m": m},
        parts=[
            ask.vector(
                "$r$",
                r,
                slips={
                    "A residual is the target minus the prediction, in that order.": -r,
                    "Those are the predictions. Subtract them from the targets.": guess,
                },
            ),
            ask.number(
                "$L$",
                r @ r,
                slips={
                    "Square each residual before you add.": r.sum(),
                    "Square each residual first, and add afterwards.": r.sum() ** 2,
                    "The loss uses squares, not absolute values.": abs(r).sum(),
                    "Add the squares, and do not average.": r @ r / 3,
                },
            ),
        ],
        steps=[
            f"Put each $x$ into ${line}$. The predictions are ${tex(guess)}$.",
            f"Subtract them from the targets: "
            f"$$r = {tex(y)} - {tex(guess)} = {tex(r)}.$$",
            f"Add up the squares: $L = {total(r * r)} = {r @ r}$.",
        ],
    )


@kind("The normal equations of three points")
def normal_equations(dice: Dice) -> Problem:
    x = exact(sorted(dice.sample(range(-1, 4), 3)))
    b, m = dice.integer(-2, 4), dice.integer(-2, 3, zero=False)
    # This vector is perpendicular to the ones and to x, so b and m stay the best fit.
    gaps = exact([x[2] - x[1], x[0] - x[2], x[1] - x[0]])
    r = dice.choice([1, -1]) * gaps
    y = b + m * x + r
    dice.require(abs(y).max() <= 9 and x.sum() != 0)
    X = _with_ones(x)
    G, c = X.T @ X, X.T @ y
    first, second = G[0, 1] * exact([*G[0], c[0]]), 3 * exact([*G[1], c[1]])
    left = second - first
    return Problem(
        question=f"Fit the line $y = b + mx$ to the points {points(x, y)} by least "
        "squares. Put the column of ones first.",
        given={"x": x, "y": y},
        parts=[
            ask.matrix(
                r"$X^\top X$",
                G,
                slips={
                    r"That is $XX^\top$. Take dot products of columns.": X @ X.T,
                    "The column of ones comes first.": G[::-1, ::-1],
                    "The last entry is the sum of the squares, not the square of the "
                    "sum.": [G[0], [G[0, 1], G[0, 1] ** 2]],
                },
            ),
            ask.vector(
                r"$X^\top y$", c, slips={"The column of ones comes first.": c[::-1]}
            ),
            ask.vector(
                "$(b, m)$",
                [b, m],
                slips={
                    "Give the intercept first.": [m, b],
                    "Each equation holds both unknowns, so solve them together.": (
                        c / np.diag(G)
                    ),
                },
            ),
        ],
        steps=[
            f"Write down $$X = {tex(X)}, \\quad y = {tex(y)}.$$",
            f"There are 3 points, the $x$ values add up to ${x.sum()}$ and their "
            rf"squares to ${x @ x}$, so $$X^\top X = {tex(G)}.$$",
            f"The targets add up to ${c[0]}$, and their dot product with $x$ is "
            f"${products(x, y)} = {c[1]}$.",
            f"The normal equations are $${equations(G, c, 'bm')}$$",
            f"Take 3 times the second equation, and subtract ${G[0, 1]}$ times the "
            f"first. That leaves ${left[1]}m = {left[2]}$, so $m = {m}$.",
            f"The first equation then reads $3b {signed(G[0, 1] * m)} = {c[0]}$, "
            f"so $b = {b}$.",
            f"Check: the residual ${tex(r)}$ has a zero dot product with both columns.",
        ],
    )


def _deviations(dice: Dice) -> Any:
    first = dice.vector(3, -3, 3)
    dice.require(abs(first.sum()) <= 4)
    return exact([*first, -first.sum()])


@kind("Covariance and correlation")
def correlation(dice: Dice) -> Problem:
    u = _deviations(dice)
    # A stretched shuffle of u has a length that keeps the correlation a fraction.
    v = dice.choice([1, 2, -1, -2]) * exact(dice.shuffled(u))
    dice.require(u @ v != 0)
    x_mean, y_mean = dice.integer(2, 5), dice.integer(1, 6)
    x, y = u + x_mean, v + y_mean
    lengths = sqrt((u @ u) * (v @ v))
    return Problem(
        question=f"Find the covariance, dividing by $n$, and the correlation of "
        f"$x = {tex(x)}$ and $y = {tex(y)}$.",
        given={"x": x, "y": y},
        parts=[
            ask.number(
                "covariance",
                u @ v / 4,
                slips={
                    "Centre both columns first.": x @ y / 4,
                    "That is the sum of the products. Divide by $n$.": u @ v,
                    "You divided by $n - 1$. This problem asks for $n$.": u @ v / 3,
                },
            ),
            ask.number(
                "correlation",
                u @ v / lengths,
                slips={
                    "Divide by the lengths, not by their squares.": u @ v / lengths**2,
                    "With the lengths below, use the dot product above, and not the "
                    "covariance.": u @ v / 4 / lengths,
                },
            ),
        ],
        steps=[
            f"The means are ${x_mean}$ and ${y_mean}$. Subtract them: $u = {tex(u)}$ "
            f"and $v = {tex(v)}$.",
            rf"The dot product is $u^\top v = {total(u * v)} = {u @ v}$. Divide by 4 "
            f"for the covariance, ${u @ v / 4}$.",
            f"The squared lengths are ${u @ u}$ and ${v @ v}$, so the product of the "
            rf"lengths is $\sqrt{{{(u @ u) * (v @ v)}}} = {lengths}$.",
            f"Divide the dot product by that for the correlation, ${u @ v / lengths}$.",
        ],
    )


@kind("RMSE and R squared")
def fit_scores(dice: Dice) -> Problem:
    v, mean, r = _deviations(dice), dice.integer(4, 7), dice.vector(4, -2, 2)
    y = v + mean
    missed, spread = r @ r, v @ v
    dice.require(missed <= 2 * spread)
    return Problem(
        question=f"The targets are $y = {tex(y)}$, and a model predicts "
        f"${tex(y - r)}$. Find its RMSE and its $R^2$.",
        given={"y": y, "y_hat": y - r},
        parts=[
            ask.number(
                "RMSE",
                sqrt(missed / 4),
                slips={
                    "That is the MSE. Take its square root.": missed / 4,
                    "Divide by $n$ before you take the root.": sqrt(missed),
                },
            ),
            ask.number(
                "$R^2$",
                1 - missed / spread,
                slips={
                    "That is the share that is missed. Subtract it from 1.": (
                        missed / spread
                    ),
                    "Centre the targets before you square them.": 1 - missed / (y @ y),
                },
            ),
        ],
        steps=[
            f"The residuals are ${tex(r)}$, and their squares add up to ${missed}$.",
            rf"The RMSE is $\sqrt{{{missed}/4}} = {sqrt(missed / 4)}$.",
            f"The targets have mean ${mean}$. Centred, they are ${tex(v)}$, whose "
            f"squares add up to ${spread}$.",
            f"So $R^2 = 1 - {missed}/{spread} = {1 - missed / spread}$.",
        ],
    )


@kind("Leverage")
def leverage(dice: Dice) -> Problem:
    x = exact(sorted(dice.integer(0, 7) for _ in range(4)))
    u = centred(x)
    dice.require(u[0].is_integer and 0 < u @ u <= 26)
    i = dice.integer(0, 3)
    X = _with_ones(x)
    h = X[i] @ inverse(X.T @ X) @ X[i]
    rise = dice.integer(2, 6)
    slips = {
        "Add $1/n$, which comes from the intercept.": u[i] ** 2 / (u @ u),
        "Centre $x$ first.": frac(1, 4) + x[i] ** 2 / (x @ x),
    }
    follows = {"That is what the residual gains.": rise * (1 - h)}
    return Problem(
        question=f"A line with an intercept is fitted to four points with "
        f"$x = {tex(x)}$. Find the leverage of point {i + 1}, counting from 1. If its "
        f"target rises by {rise}, how far does its fitted value rise?",
        given={"x": x, "i": i, "rise": rise},
        parts=[
            ask.number("leverage", h, slips=slips),
            ask.number("rise of the fitted value", rise * h, slips=follows),
        ],
        steps=[
            f"Subtract the mean, ${x.sum() / 4}$, to get $u = {tex(u)}$.",
            rf"Its squared length is $u^\top u = {total(u * u)} = {u @ u}$.",
            rf"The leverage is $$\frac{{1}}{{4}} + "
            rf"\frac{{{bracket(u[i], power=True)}^2}}{{{u @ u}}} = {h}.$$",
            rf"The fitted value rises by ${rise} \cdot {h} = {rise * h}$.",
        ],
    )
