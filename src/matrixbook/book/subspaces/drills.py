"""Drills on span, independence, coordinates, rank and the null space."""

from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    augmented,
    combination,
    exact,
    inverse,
    kind,
    null_space,
    rank,
    row_reduce,
    same_span,
    tex,
)


def _names(letter: str, count: int) -> list[str]:
    return [f"{letter}_{j + 1}" for j in range(count)]


def _listed(items: list[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def _named_columns(V: Any) -> str:
    return _listed([f"$v_{j + 1} = {tex(v)}$" for j, v in enumerate(V.T)])


def _in_columns(indices: list[int]) -> str:
    noun = "column" if len(indices) == 1 else "columns"
    return f"{noun} {_listed([str(j + 1) for j in indices])}"


def _solving(V: Any, target: Any, *, reduced: bool = True) -> list[str]:
    """The steps that reduce V, with `target` beside it."""
    both = np.column_stack([V, target])
    return [
        "The weights solve a linear system. Put the vectors in columns, with the "
        f"target on the right: $${augmented(both, V.shape[1])}$$",
        *row_reduce(both, reduced=reduced, split=V.shape[1]).steps,
    ]


@kind("In the span or not")
def in_span(dice: Dice) -> Problem:
    V = dice.of_rank(3, 2, 2, largest=4)
    c = dice.vector(2, -3, 3, zero=False)
    miss = dice.choice([0, 0, 0, 0, 1, -1, 2])
    b = V @ c + exact([0, 0, miss])
    dice.require(abs(b).max() <= 12)
    if miss:
        answer = "no solution"
        slips = {"Those weights get two entries right. Check the third.": c}
        end = f"The last row says $0 = {miss}$. No weights work: $b$ is off the plane."
    else:
        answer = c
        slips = {
            "The weights are in the wrong order.": c[::-1],
            "A last row of zeros says $0 = 0$, which is no obstacle.": "no solution",
        }
        end = (
            "The last row says $0 = 0$, and the others give the weights: "
            f"$b = {combination(c, _names('v', 2))}$."
        )
    words = {"no solution": ["no", "not in the span"]}
    return Problem(
        question=f"Is $b = {tex(b)}$ in the span of {_named_columns(V)}? If so, find "
        "the weights with $c_1 v_1 + c_2 v_2 = b$.",
        given={"V": V, "b": b},
        parts=[ask.vector("$(c_1, c_2)$", answer, words=words, slips=slips)],
        steps=[*_solving(V, b, reduced=not miss), end],
    )


@kind("A subspace or not")
def is_subspace(dice: Dice) -> Problem:
    a, b = dice.integer(1, 4), dice.integer(-4, 4, zero=False)
    c = dice.integer(-6, 6, zero=False)
    left = combination([a, b], "xy")
    v = exact([-b, a])
    shape = dice.choice(["line"] * 3 + ["shifted", "half", "cross", "curve"])
    if shape == "line":
        balanced = f"{combination([a], 'x')} = {combination([-b], 'y')}"
        rule = dice.choice([f"{left} = 0", balanced])
        slip = "Solve the equation for $y$. What shape is its graph, and where?"
        steps = [
            f"The equation says $y = {combination([exact(a) / -b], 'x')}$, so its "
            f"solutions are the multiples of ${tex(v)}$.",
            "The set is the span of that vector, and every span is a subspace.",
        ]
    elif shape == "shifted":
        rule = f"{left} = {c}"
        slip = "It is a straight line, but does it hold the zero vector?"
        steps = [
            f"At $(0, 0)$ the left side is $0$, not ${c}$.",
            "The set lacks the zero vector, so it is not a subspace.",
        ]
    elif shape == "half":
        rule = rf"{left} \ge 0"
        slip = "Take a vector of the set and multiply it by $-1$."
        steps = [
            f"At $(1, 0)$ the left side is ${a}$, so that vector is in the set.",
            f"At its multiple $(-1, 0)$ the left side is ${-a}$. A multiple has left "
            "the set, so it is not a subspace.",
        ]
    elif shape == "cross":
        rule = f"y({left}) = 0"
        slip = "The set is two lines. Add a vector from one to a vector from the other."
        steps = [
            f"The vectors $(1, 0)$ and ${tex(v)}$ are in the set, since each makes one "
            "factor zero.",
            f"At their sum, ${tex(v + exact([1, 0]))}$, the left side is ${a * a}$. "
            "A sum has left the set, so it is not a subspace.",
        ]
    else:
        rule = f"y = {combination([b], ['x^2'])}"
        slip = "It holds zero, but that is not enough. Double a vector of the set."
        steps = [
            f"The vector $(1, {b})$ is in the set.",
            f"Its double is $(2, {2 * b})$, but $x = 2$ calls for $y = {4 * b}$. A "
            "multiple has left the set, so it is not a subspace.",
        ]
    return Problem(
        question=f"Take the set of all vectors $(x, y)$ with ${rule}$. Is it a "
        r"subspace of $\mathbb{R}^2$?",
        given={"rule": rule},
        parts=[ask.yes_or_no("Subspace", shape == "line", slip=slip)],
        steps=steps,
    )


@kind("Independent or not")
def independence(dice: Dice) -> Problem:
    r = dice.choice([2, 3])
    V = dice.of_rank(dice.choice([3, 3, 4]), 3, r, largest=6)
    while any(rank(np.delete(V, j, axis=1)) < 2 for j in range(3)):
        V = dice.of_rank(len(V), 3, r, largest=6)
    if r == 3:
        answer, wrong = "independent", "dependent"
        slip = "Count the columns that have a pivot. Only a column without one matters."
        end = "All three columns have a pivot, so the vectors are independent."
    else:
        answer, wrong = "dependent", "independent"
        slip = "Even if no two are multiples, one may be a combination of the others."
        weights = -null_space(V)[0][:2]
        end = (
            "Column 3 has no pivot, so the vectors are dependent. Back substitution "
            f"with $c_3 = -1$ gives $v_3 = {combination(weights, _names('v', 2))}$."
        )
    words = ["independent", "dependent"]
    return Problem(
        question=f"Are {_named_columns(V)} independent, or dependent?",
        given={"V": V},
        parts=[ask.choice("They are", answer, words, slips={slip: wrong})],
        steps=[f"Put the vectors in columns: $${tex(V)}$$", *row_reduce(V).steps, end],
    )


@kind("Coordinates in a basis")
def coordinates(dice: Dice) -> Problem:
    n = dice.choice([2, 2, 2, 3])
    V = dice.of_rank(n, n, n, largest=4)
    c = dice.vector(n, -3, 4, zero=False)
    x = V @ c
    dice.require(abs(x).max() <= 12 and any(x != c))
    slips = {
        "You multiplied by $V$. To find coordinates, solve $Vc = x$.": V @ x,
        "The basis vectors belong in the columns, not the rows.": inverse(V.T) @ x,
        "The order matters: the weight of $v_1$ comes first.": c[::-1],
    }
    rebuilt = combination(c, [tex(v) for v in V.T])
    return Problem(
        question=f"Find the coordinates of $x = {tex(x)}$ in the basis "
        f"{_named_columns(V)}.",
        given={"V": V, "x": x},
        parts=[ask.vector("$c$", c, slips=slips)],
        steps=[
            *_solving(V, x),
            f"The last column is $c = {tex(c)}$. To check it, work out ${rebuilt}$, "
            f"which is ${tex(x)}$.",
        ],
    )


@kind("Rank and the column space")
def column_basis(dice: Dice) -> Problem:
    sizes = [
        (3, 3, 2),
        (3, 4, 2),
        (3, 4, 2),
        (3, 4, 3),
        (4, 3, 2),
        (3, 3, 1),
        (4, 4, 3),
    ]
    n, p, r = dice.choice(sizes)
    A = dice.of_rank(n, p, r, largest=7)
    form = row_reduce(A)
    basis = list(A.T[form.pivots])
    miscounts = {
        "That is the number of columns. Count those with a pivot.": p,
        "That is the number of rows. A row that becomes zero has no pivot.": n,
        "That counts the columns without a pivot.": p - r,
    }
    slips = {
        "Those are columns of the echelon form. Take the same columns of $A$.": list(
            form.matrix.T[form.pivots]
        )
    }
    return Problem(
        question=f"Find the rank and a basis of the column space of $$A = {tex(A)}.$$",
        given={"A": A},
        parts=[
            ask.number("Rank", r, slips=miscounts),
            ask.vectors("Basis", basis, judge=same_span, slips=slips),
        ],
        steps=[
            *form.steps,
            f"There is a pivot in {_in_columns(form.pivots)}, so the rank is {r}.",
            f"For a basis, take {_in_columns(form.pivots)} of the original $A$: "
            f"{_listed([f'${tex(v)}$' for v in basis])}.",
        ],
    )


@kind("A basis of the null space", default="A 3x3, 1 free")
def null_basis(dice: Dice) -> Problem:
    n, p, r = dice.choice([(2, 3, 2), (3, 3, 2), (2, 3, 1), (2, 4, 2), (3, 4, 2)])
    A = dice.of_rank(n, p, r, largest=7)
    form = row_reduce(A, reduced=True)
    basis = null_space(A)
    names = _names("x", p)
    free = [j for j in range(p) if j not in form.pivots]
    solved = [
        f"${names[j]} = {combination(-row[free], [names[k] for k in free])}$"
        for j, row in zip(form.pivots, form.matrix)
    ]
    choices = [
        f"Set {_listed([f'${names[k]} = {z[k]}$' for k in free])} to get ${tex(z)}$."
        for z in basis
    ]
    signs = exact([1 if j in free else -1 for j in range(p)])
    slips = {
        "A term changes its sign when it crosses the equals sign.": [
            signs * z for z in basis
        ],
        "That is one direction. Each free variable gives another.": basis[:1],
        "Those span the rows. You need vectors that $A$ sends to zero.": list(
            form.matrix[:r]
        ),
    }
    return Problem(
        question=f"Find a basis of the null space of $$A = {tex(A)}.$$",
        given={"A": A},
        variant=f"A {n}x{p}, {len(free)} free",
        parts=[ask.vectors("Basis", basis, judge=same_span, slips=slips)],
        steps=[
            *form.steps,
            f"There is no pivot in {_in_columns(free)}, which leaves "
            f"{_listed([f'${names[k]}$' for k in free])} free. The equations of "
            f"$Ax = 0$ now say {_listed(solved)}.",
            *choices,
        ],
    )


@kind("Counting dimensions")
def counting(dice: Dice) -> Problem:
    n, p = dice.integer(2, 9), dice.integer(2, 9)
    r = min(n, p) - dice.choice([0, 0, 1, 2])
    dice.require(r > 0)
    slips = {
        "Subtract the rank from the number of columns, not of rows.": n - r,
        "That is the rank: the dimension of the column space.": r,
    }
    reach = "fills it, and every $b$ is reached" if r == n else "misses some $b$"
    return Problem(
        question=f"A matrix $A$ has {n} rows and {p} columns, and its rank is {r}. "
        "What is its nullity? Does $Ax = b$ have a solution for every $b$?",
        given={"n": n, "p": p, "r": r},
        parts=[
            ask.number("Nullity", p - r, slips=slips),
            ask.yes_or_no(
                "Always a solution", r == n, slip="Compare the rank with the rows."
            ),
        ],
        steps=[
            "Rank and nullity add up to the number of columns, so the nullity is "
            f"${p} - {r} = {p - r}$.",
            rf"The outputs lie in $\mathbb{{R}}^{n}$. The column space has dimension "
            f"{r}, so it {reach}.",
        ],
    )
