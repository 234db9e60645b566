"""Drills on elimination, inverses and determinants."""

import math
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    augmented,
    bracket,
    combination,
    det,
    equal,
    equations,
    exact,
    free,
    identity,
    inverse,
    kind,
    null_space,
    rank,
    row_reduce,
    tex,
    total,
    up_to_scale,
)

NAMES = ["x_1", "x_2", "x_3"]
COUNTS = ["no solution", "one solution", "infinitely many"]


def _attach(A: Any, b: Any) -> Any:
    return np.column_stack([A, b])


def _start(M: Any) -> str:
    return f"Write the augmented matrix. $${augmented(M, M.shape[1] - 1)}$$"


def _factors(dice: Dice) -> tuple[Any, Any]:
    """L and U whose product has small entries, and needs no fraction and no swap."""
    L, U = identity(3), exact(np.triu(dice.matrix(3, 3, -3, 3)))
    L[1, 0], L[2, 0], L[2, 1] = dice.vector(3, -3, 3, zero=False)
    U[0, 0] = exact(dice.integer(1, 2))
    U[1, 1], U[2, 2] = dice.vector(2, -3, 3, zero=False)
    dice.require(abs(L @ U).max() <= 9)
    return L, U


def _cross(A: Any) -> str:
    """The determinant of a 2 × 2 matrix, written out."""
    a, b, c, d = map(bracket, A.flat)
    return rf"{a} \cdot {d} - {b} \cdot {c}"


def _either_side(typed: Any, answer: Any) -> bool:
    """Gathering the second equation's unknowns on the right negates its row."""
    return equal(typed[0], answer[0]) and (
        equal(typed[1], answer[1]) or equal(typed[1], -answer[1])
    )


@kind("The augmented matrix")
def augmented_matrix(dice: Dice) -> Problem:
    A, b = dice.matrix(2, 3, zero=False), dice.vector(2, -9, 9, zero=False)
    gap, stray = dice.integer(0, 1), dice.integer(0, 2)
    A[0, gap] = exact(0)
    M = _attach(A, b)
    kept = A[1].copy()
    kept[stray] = exact(0)
    right = combination([b[1], -A[1, stray]], ["", NAMES[stray]])
    first = f"{combination(A[0], NAMES)} &= {b[0]}"
    second = f"{combination(kept, NAMES)} &= {right}"
    unmoved, closed = M.copy(), M.copy()
    unmoved[1, stray] *= -1
    closed[0, :3] = exact([*np.delete(A[0], gap), 0])
    slips = {
        "A term changes its sign when it crosses to the other side.": unmoved,
        "Each unknown has its own column. Put the 0 where the missing one belongs.": (
            closed
        ),
        "That is $A$ alone. Attach the right-hand sides as a last column.": A,
    }
    return Problem(
        question="Write the augmented matrix of this system in $x_1$, $x_2$ and $x_3$, "
        "leaving out the vertical line. "
        rf"$$\begin{{aligned}} {first} \\ {second} \end{{aligned}}$$",
        given={"first": first, "second": second},
        parts=[ask.matrix("Augmented matrix", M, judge=_either_side, slips=slips)],
        steps=[
            f"Move the term in ${NAMES[stray]}$ to the left of the second equation, "
            f"which changes its sign. $${equations(A, b, NAMES)}$$",
            f"The first equation has no ${NAMES[gap]}$, so that coefficient is 0.",
            f"Copy each equation's numbers into a row. $${augmented(M, 3)}$$",
        ],
    )


def _back_substitution(M: Any, x: Any) -> list[str]:
    steps = []
    for i in (2, 1, 0):
        says = f"Row {i + 1} says ${combination(M[i, :3], NAMES)} = {M[i, 3]}$"
        if any(M[i, i + 1 : 3]):
            known = M[i, i + 1 : 3] @ x[i + 1 :]
            terms = " + ".join(
                rf"{bracket(M[i, j])} \cdot {bracket(x[j])}"
                for j in range(i + 1, 3)
                if M[i, j]
            )
            says += f". The terms already known come to ${terms} = {known}$"
            if M[i, i] != 1:
                left = combination([M[i, i]], [NAMES[i]])
                says += f", which leaves ${left} = {M[i, 3] - known}$"
        elif M[i, i] == 1:
            steps.append(f"{says}.")
            continue
        steps.append(f"{says}, so ${NAMES[i]} = {x[i]}$.")
    return steps


@kind("Three equations")
def three_equations(dice: Dice) -> Problem:
    L, U = _factors(dice)
    A, x = L @ U, dice.vector(3, -3, 3, zero=False)
    b = A @ x
    dice.require(abs(b).max() <= 20)
    M = _attach(A, b)
    form = row_reduce(M, split=3)
    c = form.matrix[:, 3]
    slips = {
        "Those are in the order found. Give $x_1$ first.": x[::-1],
        "A row operation changes the right-hand side too.": inverse(U) @ b,
        "That is the last column of the triangle. Now substitute back.": c,
        "In back substitution, a known term changes its sign as it crosses over.": (
            inverse(2 * np.diag(U.diagonal()) - U) @ c
        ),
    }
    return Problem(
        question=f"Solve by elimination. $${equations(A, b, NAMES)}$$",
        given={"A": A, "b": b},
        parts=[ask.vector("$(x_1, x_2, x_3)$", x, slips=slips)],
        steps=[_start(M), *form.steps, *_back_substitution(form.matrix, x)],
    )


@kind("How many solutions")
def how_many(dice: Dice) -> Problem:
    answer = dice.choice(COUNTS)
    shapes = {
        "no solution": [(3, 3, 2), (3, 2, 2), (2, 3, 1)],
        "one solution": [(3, 3, 3), (3, 2, 2)],
        "infinitely many": [(3, 3, 2), (3, 3, 2), (2, 3, 2), (3, 2, 1)],
    }
    m, n, r = dice.choice(shapes[answer])
    A = dice.of_rank(m, n, r, largest=6)
    b = A @ dice.vector(n, -2, 2)
    if answer == "no solution":
        b[-1] += dice.integer(-3, 3, zero=False)
    M = _attach(A, b)
    form = row_reduce(M, split=n)
    spare = [f"${NAMES[j]}$" for j in range(n) if j not in form.pivots]
    if answer == "no solution":
        verdict = f"The last row says $0 = {form.matrix[-1, -1]}$, which is impossible."
        slips = {
            "Look at the right-hand side of the last row of the echelon form. An "
            "impossible row settles the matter, whatever the pivots.": (
                "infinitely many" if spare else "one solution"
            )
        }
    elif spare:
        verdict = (
            f"No row is impossible, and the column of {spare[0]} has no pivot. "
            "That unknown can take any value."
        )
        slips = {"Does the column of every unknown have a pivot?": "one solution"}
    else:
        verdict = "No row is impossible, and the column of every unknown has a pivot."
        slips = {
            "That needs an unknown whose column has no pivot. A row of zeros is not "
            "enough.": "infinitely many"
        }
    if answer != "no solution":
        slips[r"That needs a row like $0 = 5$. The row $0 = 0$ is harmless."] = COUNTS[
            0
        ]
    words = {count: ["0", "zero"] if count == COUNTS[0] else [] for count in COUNTS}
    return Problem(
        question="Eliminate to echelon form, and say how many solutions there are. "
        f"$${equations(A, b, NAMES)}$$",
        given={"A": A, "b": b},
        parts=[ask.choice("Solutions", answer, words, slips=slips)],
        steps=[_start(M), *form.steps, verdict],
    )


@kind("A free variable")
def free_variable(dice: Dice) -> Problem:
    A = dice.of_rank(dice.choice([2, 3]), 3, 2, largest=6)
    b = A @ dice.vector(3, -2, 2)
    M = _attach(A, b)
    form = row_reduce(M, reduced=True, split=3)
    dice.require(form.whole and any(b))
    (spare,) = [j for j in range(3) if j not in form.pivots]
    (z,) = null_space(A)
    p = exact([0, 0, 0])
    p[form.pivots] = form.matrix[:2, 3]
    unmoved, unfree = -z, z.copy()
    unmoved[spare], unfree[spare] = exact(1), exact(0)
    dice.require(any(unfree))
    lines = [f"{NAMES[j]} &= {combination([p[j], z[j]], ['', 't'])}" for j in range(3)]
    rows = r" \\ ".join(lines)

    def verify(point: Any, direction: Any) -> str | None:
        return None if equal(A @ point, b) else "Your $p$ does not solve the system."

    misplaced = {
        "Each number in the last column belongs to the unknown that has its pivot in "
        "that row.": exact([*form.matrix[:2, 3], 0])
    }
    slips = {
        "The terms in $t$ change sign when they move to the right-hand side.": unmoved,
        "The free variable is $t$ itself, so its entry in $z$ is 1.": unfree,
        "That solves the system, but $z$ holds only the multiples of $t$.": p + z,
    }
    return Problem(
        question="Write all the solutions as $x = p + tz$, where $t$ is any number. "
        f"$${equations(A, b, NAMES)}$$",
        given={"A": A, "b": b},
        parts=[
            ask.vector("$p$", p, judge=free, slips=misplaced),
            ask.vector("$z$", z, judge=up_to_scale, slips=slips),
        ],
        steps=[
            _start(M),
            *form.steps,
            f"Column {spare + 1} has no pivot, so ${NAMES[spare]}$ is free. "
            "Call it $t$, and move it to the right. "
            rf"$$\begin{{aligned}} {rows} \end{{aligned}}$$",
            "The plain numbers make $p$, and the multiples of $t$ make $z$. Any other "
            "solution would do for $p$, and any nonzero multiple for $z$.",
        ],
        verify=verify,
    )


@kind("LU factors")
def lu_factors(dice: Dice) -> Problem:
    L, U = _factors(dice)
    A = L @ U
    stale = L.copy()
    stale[2, 1] = A[2, 1] / A[1, 1] if A[1, 1] else L[2, 1]
    lower = {
        "A multiplier is what you subtract, not what you add. Check the signs.": (
            2 * identity(3) - L
        ),
        "Take the last multiplier from the rows as they are once column 1 is clear.": (
            stale
        ),
        "$L$ has ones on its diagonal.": L - identity(3),
    }
    upper = {
        "Leave the pivots as they are. Do not divide the rows by them.": (
            U / U.diagonal()[:, None]
        ),
        "A row operation changes the whole row, not only the entry cleared.": np.triu(
            A
        ),
    }
    first, second = row_reduce(A).steps

    def multiplier(i: int, j: int) -> str:
        ratio = f"{L[i, j] * U[j, j]} / {bracket(U[j, j])}"
        return f"$L_{{{i + 1}{j + 1}}} = {ratio} = {L[i, j]}$"

    return Problem(
        question="Factorise as $A = LU$, with ones on the diagonal of $L$. "
        f"$$A = {tex(A)}$$",
        given={"A": A},
        parts=[ask.matrix("$L$", L, slips=lower), ask.matrix("$U$", U, slips=upper)],
        steps=[
            f"The first multipliers are {multiplier(1, 0)} and {multiplier(2, 0)}. "
            f"{first}",
            f"The last multiplier is {multiplier(2, 1)}. {second}",
            "That triangle is $U$. Each multiplier goes into $L$, at the place of the "
            "entry that it cleared.",
        ],
    )


@kind("A 2 × 2 inverse")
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


@kind("An inverse by elimination")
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


@kind("A determinant and an area")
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


def _determinant_by_elimination(A: Any) -> list[str]:
    form = row_reduce(A)
    first, *rest = form.steps or ["It is in echelon form already."]
    diagonal = form.matrix.diagonal()
    product = r" \cdot ".join(map(bracket, diagonal))
    swaps = ["no swap", "one swap", "two swaps"][form.swaps]
    return [
        f"For the other method, start again from $A$. {first}",
        *rest,
        f"The diagonal multiplies to ${product} = {math.prod(diagonal)}$. We made "
        f"{swaps}, so the determinant is ${det(A)}$.",
    ]


@kind("A 3 × 3 determinant")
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
            *_determinant_by_elimination(A),
        ],
    )
