"""Drills on inverses and determinants."""

import math
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    augmented,
    bracket,
    det,
    exact,
    identity,
    kind,
    rank,
    row_reduce,
    tex,
    total,
)


def _cross(A: Any) -> str:
    """The determinant of a 2 × 2 matrix, written out."""
    a, b, c, d = map(bracket, A.flat)
    return rf"{a} \cdot {d} - {b} \cdot {c}"


@kind("A 2 × 2 inverse", first_in="linear_systems")
def small_inverse(dice: Dice) -> Problem:
    singular = dice.integer(1, 6) == 1
    A = dice.of_rank(2, 2, 1) if singular else dice.invertible(2, -4, 5)
    (a, b), (c, d) = A
    size = a * d - b * c
    dice.require(abs(size) <= 6 and b and c)
    swapped = exact([[d, -b], [-c, a]])
    steps = [f"First find $ad - bc = {_cross(A)} = {size}$."]
    answer: Any = "no inverse"
    slips: dict[str, Any] = {"Work out $ad - bc$ first. Can you divide by it?": swapped}
    if singular:
        steps.append("We cannot divide by 0. The matrix is singular.")
    else:
        answer = swapped / size
        slips = {
            "Now divide by $ad - bc$.": swapped,
            "Swap $a$ and $d$ as well.": exact([[a, -b], [-c, d]]) / size,
            "Change the signs of $b$ and $c$ as well.": exact([[d, b], [c, a]]) / size,
            "Leave $b$ and $c$ in their places. Only their signs change.": answer.T,
            "That inverts each entry, not the matrix.": 1 / A if a and d else None,
            "There is an inverse unless $ad - bc$ is zero.": "no inverse",
        }
        steps += [
            "Swap $a$ and $d$, and change the signs of $b$ and $c$. "
            f"$${tex(swapped)}$$",
            f"Divide every entry by ${size}$.",
        ]
    return Problem(
        question=f"Find the inverse, if there is one. $$A = {tex(A)}$$",
        given={"A": A},
        parts=[ask.matrix("$A^{-1}$", answer, slips=slips, words=["no inverse"])],
        steps=steps,
    )


@kind("An inverse by elimination", first_in="linear_systems")
def inverse_by_elimination(dice: Dice) -> Problem:
    A = dice.unimodular(3, largest=3)
    M = np.hstack([A, identity(3)])
    form = row_reduce(M, reduced=True, split=3)
    answer = form.matrix[:, 3:]
    dice.require(form.whole and not form.swaps and abs(answer).max() <= 9)
    slips = {
        "You stopped at the triangle. Go on until the left half is $I$.": (
            row_reduce(M, split=3).matrix[:, 3:]
        ),
        "That is the transpose of the inverse. Type it row by row.": answer.T,
    }
    return Problem(
        question=f"Find the inverse by elimination. $$A = {tex(A)}$$",
        given={"A": A},
        parts=[ask.matrix("$A^{-1}$", answer, slips=slips)],
        steps=[
            f"Write $I$ beside $A$. $${augmented(M, 3)}$$",
            *form.steps,
            "The left half is now $I$, so the right half is $A^{-1}$.",
        ],
    )


@kind("A determinant and an area", first_in="linear_systems")
def scaled_area(dice: Dice) -> Problem:
    A, area = dice.matrix(2, 2, -4, 5, zero=False), dice.integer(2, 5)
    (a, b), (c, d) = A
    size = det(A)
    dice.require(0 < abs(size) <= 12)
    of_size = {
        "Subtract the second product: $ad - bc$.": a * d + b * c,
        "The product down the main diagonal comes first: $ad - bc$.": -size,
    }
    of_area = {
        "An area is never negative. The sign only tells of a flip.": size * area,
        "That is the area that the unit square gets. This shape is larger.": abs(size),
        "The method is right. Mend the determinant first.": abs(a * d + b * c) * area,
    }
    flip = ", and the minus sign says that it is flipped" if size < 0 else ""
    return Problem(
        question=f"Every point of a shape of area {area} is multiplied by $A$. Find "
        f"the determinant and the new area. $$A = {tex(A)}$$",
        given={"A": A, "area": area},
        parts=[
            ask.number(r"$\det A$", size, slips=of_size),
            ask.number("New area", abs(size) * area, slips=of_area),
        ],
        steps=[
            rf"$\det A = {_cross(A)} = {size}$.",
            rf"The new area is ${abs(size)} \cdot {area} = {abs(size) * area}${flip}.",
        ],
    )


def _determinant_by_elimination(A: Any, opening: str) -> list[str]:
    form = row_reduce(A)
    first, *rest = form.steps or ["It is in echelon form already."]
    diagonal = form.matrix.diagonal()
    product = r" \cdot ".join(map(bracket, diagonal))
    swaps = ["no swap", "one swap", "two swaps"][form.swaps]
    return [
        f"{opening} {first}",
        *rest,
        f"The diagonal multiplies to ${product} = {math.prod(diagonal)}$. We made "
        f"{swaps}, so the determinant is ${det(A)}$.",
    ]


@kind("A determinant from the pivots")
def pivot_product(dice: Dice) -> Problem:
    A = dice.matrix(3, 3, -3, 4)
    if dice.integer(1, 3) == 1:
        A[0, 0] = exact(0)
    form = row_reduce(A)
    dice.require(form.whole and any(A[1:, 0]) and 0 < abs(det(A)) <= 40)
    diagonal = form.matrix.diagonal()
    slips = {
        "Check the sign. Each swap of two rows changes it.": -det(A),
        "Eliminate first. The diagonal of $A$ itself is not enough.": (
            math.prod(A.diagonal())
        ),
        "Multiply the pivots. You have added them.": sum(diagonal),
    }
    return Problem(
        question=f"Find the determinant by elimination. $$A = {tex(A)}$$",
        given={"A": A},
        variant="with a swap" if form.swaps else "no swap",
        parts=[ask.number(r"$\det A$", det(A), slips=slips)],
        steps=_determinant_by_elimination(A, "Eliminate, without dividing any row."),
    )


@kind("A 3 × 3 determinant", first_in="linear_systems")
def determinant(dice: Dice) -> Problem:
    A = dice.matrix(3, 3, -3, 4)
    dice.require(all(A[0, :2]) and rank(A) > 1 and abs(det(A)) <= 40)
    minors = [np.delete(A[1:], j, axis=1) for j in range(3)]
    terms = [A[0, j] * det(minors[j]) for j in range(3)]
    signed_terms = [terms[0], -terms[1], terms[2]]
    a, b, c = (rf"{bracket(A[0, j])} \cdot {bracket(det(minors[j]))}" for j in range(3))
    slips = {
        "The signs go plus, minus, plus. Subtract the middle term.": sum(terms),
        "Multiplying down the diagonal is a rule for triangular matrices only.": (
            math.prod(A.diagonal())
        ),
        "Multiply each small determinant by its entry of the top row.": (
            det(minors[0]) - det(minors[1]) + det(minors[2])
        ),
    }
    return Problem(
        question=f"Find the determinant, by either method. $$A = {tex(A)}$$",
        given={"A": A},
        parts=[ask.number(r"$\det A$", det(A), slips=slips)],
        steps=[
            *(
                f"Cover row 1 and column {j + 1}. What is left is $${tex(minor)}$$ and "
                f"its determinant is ${_cross(minor)} = {det(minor)}$."
                for j, minor in enumerate(minors)
            ),
            "Multiply each by its entry of the top row, with the signs plus, minus, "
            rf"plus. $$\begin{{aligned}} & {a} - {b} + {c} \\ &= {total(signed_terms)} "
            rf"= {det(A)} \end{{aligned}}$$",
            *_determinant_by_elimination(
                A, "For the other method, start again from $A$."
            ),
        ],
    )
