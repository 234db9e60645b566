"""Drills on symmetric matrices and their quadratic forms."""

from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    any_order,
    ask,
    bracket,
    combination,
    det,
    equal,
    exact,
    factored,
    free,
    identity,
    kind,
    norm,
    products,
    tex,
    total,
    up_to_scale,
)

KINDS = [
    "positive definite",
    "positive semidefinite",
    "indefinite",
    "negative semidefinite",
    "negative definite",
]


def _planted(dice: Dice) -> tuple[Any, Any, Any, Any, Any]:
    """A symmetric matrix, its higher and lower eigenvalues, and their eigenvectors."""
    p, q = dice.choice([(1, 1), (2, 1), (1, 2), (3, 1), (1, 3)])
    u = exact([p, q * dice.choice([1, -1])])
    low, weight = exact(dice.integer(-6, 5)), dice.integer(1, 3)
    S = low * identity(2) + weight * np.outer(u, u)
    dice.require(abs(S).max() <= 9)
    return S, low + weight * (u @ u), low, u, exact([-u[1], u[0]])


def _eigen_steps(S: Any, high: Any, low: Any, u: Any) -> list[str]:
    polynomial = combination([1, -high - low, det(S)], [r"\lambda^2", r"\lambda", ""])
    B = S - high * identity(2)
    return [
        f"The trace is ${high + low}$ and the determinant is ${det(S)}$, so the "
        f"characteristic polynomial is ${polynomial}$. Its roots are "
        f"${high}$ and ${low}$.",
        f"Subtract ${high}$ from the diagonal: $${tex(B)}.$$ The first row says "
        f"${combination(B[0], ['x_1', 'x_2'])} = 0$, so ${tex(u)}$ is an eigenvector "
        f"for ${high}$.",
    ]


@kind("A spectral decomposition")
def spectral(dice: Dice) -> Problem:
    S, high, low, u, w = _planted(dice)
    V, L = exact([u, w]).T, exact(np.diag([high, low]))
    Q = V / norm(u)

    def verify(Q: Any, L: Any) -> str | None:
        if L[0, 1] or L[1, 0]:
            return r"$\Lambda$ must be diagonal."
        if not any_order(L.diagonal(), exact([high, low])):
            return r"The diagonal of $\Lambda$ does not hold the eigenvalues."
        if not equal(Q.T @ Q, identity(2)):
            return "The columns of $Q$ must be perpendicular, and of length 1."
        if equal(S @ Q, Q @ L):
            return None
        return (
            r"Each column of $Q$ must belong to the eigenvalue in "
            r"its place in $\Lambda$."
        )

    slips = {
        "Those are eigenvectors. Now divide each by its length.": V,
        "Divide by the length, not by its square.": V / (u @ u),
        "The eigenvectors go in the columns of $Q$, not its rows.": Q.T,
    }
    return Problem(
        question=r"Find an orthogonal $Q$ and a diagonal $\Lambda$ with "
        rf"$S = Q\Lambda Q^\top$, for $$S = {tex(S)}.$$",
        given={"S": S},
        parts=[
            ask.matrix("$Q$", Q, judge=free, slips=slips),
            ask.matrix(r"$\Lambda$", L, judge=free),
        ],
        verify=verify,
        steps=[
            *_eigen_steps(S, high, low, u),
            f"The other is perpendicular to it: ${tex(w)}$. Check: $S$ sends it to "
            rf"${tex(S @ w)} = {bracket(low)} \cdot {tex(w)}$.",
            f"Both have length ${norm(u)}$. Divide by that, and put them in columns: "
            rf"$$Q = {factored(Q)}, \quad \Lambda = {tex(L)}.$$",
        ],
    )


@kind("The matrix of a quadratic form", default="S 3x3, 5 terms")
def form_matrix(dice: Dice) -> Problem:
    n = dice.choice([2, 3])
    upper = np.triu(dice.matrix(n, n, -4, 4))
    S = exact(upper + np.triu(upper, 1).T)
    diagonal = exact(np.diag(S.diagonal()))
    dice.require(any(S[-1]) and not equal(S, diagonal))
    places = [(i, j) for i in range(n) for j in range(i, n) if S[i, j]]
    dice.require(2 < len(places) < 6)
    names = [f"x_{i + 1}^2" if i == j else f"x_{i + 1}x_{j + 1}" for i, j in places]
    weights = [S[i, j] * (1 if i == j else 2) for i, j in places]
    halves = [
        f"Half of the ${2 * S[i, j]}$ in front of ${name}$ is "
        f"${S[i, j]}$, which goes in "
        f"both $S_{{{i + 1}{j + 1}}}$ and $S_{{{j + 1}{i + 1}}}$."
        for (i, j), name in zip(places, names)
        if i != j
    ]
    slips = {
        "A cross term is shared between two places. Put half in each.": 2 * S
        - diagonal,
        "That has the right form, but is not symmetric. Share each "
        "cross term equally.": (2 * exact(upper) - diagonal),
        "Only cross terms are halved. A square has one place, on the diagonal.": (
            S - diagonal / 2
        ),
    }
    return Problem(
        question=rf"Find the symmetric ${n} \times {n}$ matrix $S$ for which "
        rf"$x^\top Sx$ is $${combination(weights, names)}.$$",
        given={"terms": tuple(zip(places, map(int, weights))), "n": n},
        variant=f"S {n}x{n}, {len(places)} terms",
        parts=[ask.matrix("$S$", S, slips=slips)],
        steps=[
            f"The coefficients of the squares go down the diagonal: "
            f"${tex(S.diagonal())}$.",
            *halves,
            f"A missing term leaves zeros. So $$S = {tex(S)}.$$",
        ],
    )


@kind("Definite or not")
def definite(dice: Dice) -> Problem:
    answer = dice.choice([*KINDS, *KINDS[:3], KINDS[0], KINDS[2]])
    sign = -1 if answer.startswith("negative") else 1
    if "semi" in answer:
        u = dice.vector(2, -3, 3, zero=False)
        S = sign * np.outer(u, u)
    else:
        while True:
            a, b, d = (
                dice.integer(1, 7),
                dice.integer(-5, 5, zero=False),
                dice.integer(1, 7),
            )
            if a * d != b * b and (a * d < b * b) == (answer == "indefinite"):
                break
        S = sign * exact([[a, b], [b, d]])
    trace, product = S[0, 0] + S[1, 1], det(S)
    word = "positive" if sign > 0 else "negative"
    steps = [
        rf"The determinant is ${bracket(S[0, 0])} \cdot {bracket(S[1, 1])} - "
        f"{bracket(S[0, 1])}^2 = {product}$. It is the product of the eigenvalues."
    ]
    if product < 0:
        steps.append("It is negative, so they have opposite signs: $S$ is indefinite.")
        slips = {"A positive diagonal is not enough. Find the determinant.": KINDS[0]}
    else:
        these = "they share a sign" if product else "one of them is zero"
        steps.append(
            f"So {these}. Their sum is the trace, "
            f"${total(S.diagonal())} = {trace}$, so "
            f"{'both are' if product else 'the other is'} {word}. $S$ is {answer}."
        )
        near = (
            {
                "True, but you can say more: no eigenvalue "
                "is zero.": f"{word} semidefinite"
            }
            if product
            else {"The determinant is zero, so an eigenvalue is.": f"{word} definite"}
        )
        slips = near | {
            "Indefinite needs a negative determinant, whatever the "
            "entries' signs.": KINDS[2],
            "The determinant does not tell bowl from dome. Look at the trace.": (
                KINDS[-1 - KINDS.index(answer)]
            ),
        }
    return Problem(
        question=f"Which name describes this matrix most exactly? $$S = {tex(S)}$$",
        given={"S": S},
        parts=[ask.choice("$S$ is", answer, KINDS, slips=slips)],
        steps=steps,
    )


@kind("The Rayleigh quotient")
def rayleigh(dice: Dice) -> Problem:
    S, high, low, u, w = _planted(dice)
    x = dice.vector(2, -2, 2, zero=False)
    dice.require(x @ u and x @ w)
    form = x @ S @ x
    value_slips = {
        r"That is $x^\top Sx$. Divide by $x^\top x$.": form,
        "Divide by the length squared.": form / norm(x),
    }
    top_slips = {
        "That is the lowest value. Signs count here.": low,
        "That is the best along the two axes. A slanted direction does better.": (
            max(S.diagonal())
        ),
    }
    return Problem(
        question=f"Find the Rayleigh quotient of this matrix at $x = {tex(x)}$. Then "
        f"find its highest value, and a vector that reaches it. $$S = {tex(S)}$$",
        given={"S": S, "x": x},
        parts=[
            ask.number("At $x$", form / (x @ x), slips=value_slips),
            ask.number("Highest", high, slips=top_slips),
            ask.vector(
                "Reached at",
                u,
                judge=up_to_scale,
                slips={"That eigenvector gives the lowest value.": w},
            ),
        ],
        steps=[
            rf"$Sx = {tex(S @ x)}$, so $x^\top Sx = {products(x, S @ x)} = {form}$.",
            rf"Divide by $x^\top x = {x @ x}$, to get ${form / (x @ x)}$.",
            *_eigen_steps(S, high, low, u),
            f"The highest value is the highest eigenvalue, ${high}$, "
            f"and its eigenvector "
            "reaches it.",
        ],
    )


@kind("A Gram matrix")
def gram(dice: Dice) -> Problem:
    u, w = dice.vector(3, -2, 3), dice.vector(3, -2, 3)
    if dice.integer(1, 3) == 1:
        w = dice.choice([-2, -1, 2]) * u
    A = exact([u, w]).T
    G = A.T @ A
    independent = det(G) != 0
    slips = {
        r"That is $AA^\top$, the dot products of the rows.": A @ A.T,
        "The diagonal holds squared lengths. Take no square root.": (
            [[norm(u), u @ w], [u @ w, norm(w)]]
        ),
    }
    return Problem(
        question=rf"Find $A^\top A$. Is it positive definite? $$A = {tex(A)}$$",
        given={"A": A},
        parts=[
            ask.matrix(r"$A^\top A$", G, slips=slips),
            ask.yes_or_no(
                "Positive definite",
                independent,
                slip="It is definite exactly when the columns of $A$ are independent.",
            ),
        ],
        steps=[
            f"The first column with itself: ${products(u, u)} = {u @ u}$.",
            f"The first with the second: ${products(u, w)} = {u @ w}$.",
            f"The second with itself: ${products(w, w)} = {w @ w}$. So "
            rf"$$A^\top A = {tex(G)}.$$",
            "Neither column is a multiple of the other, so it is positive definite."
            if independent
            else "One column is a multiple of the other, so it is only semidefinite.",
        ],
    )
