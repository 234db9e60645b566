"""Drills on projection, orthonormal bases, Gram–Schmidt and complements."""

from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    combination,
    equal,
    exact,
    factored,
    identity,
    kind,
    norm,
    null_space,
    products,
    row_reduce,
    same_span,
    tex,
    up_to_scale,
    up_to_sign,
)

# Whole columns, at right angles, that share one whole length.
FRAMES = [
    [[3, -4], [4, 3]],
    [[2, -2, 1], [2, 1, -2], [1, 2, 2]],
    [[2, -2, 1], [2, 1, -2], [1, 2, 2]],
    [[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]],
]


def _frame(dice: Dice, sizes: tuple[int, ...]) -> tuple[Any, Any]:
    """One of the frames, shuffled and with random signs, and its columns' length."""
    W = exact(dice.shuffled(dice.choice(f for f in FRAMES if len(f) in sizes)))
    W = exact(dice.shuffled(W * dice.vector(len(W), -1, 1, zero=False)[:, None]))
    W = exact(dice.shuffled(W.T)).T * dice.vector(len(W), -1, 1, zero=False)
    return W, norm(W[:, 0])


def _named(letter: str, vectors: Any) -> str:
    *others, last = [
        f"${letter}_{j + 1} = {factored(v)}$" for j, v in enumerate(vectors)
    ]
    return f"{', '.join(others)} and {last}" if others else last


def _measuring(W: Any, length: Any, x: Any, name: str) -> list[str]:
    """The dot product of x with each column of W / length."""
    return [
        rf"Multiply and add, then divide by {length}: ${products(w, x)} = {w @ x}$, "
        rf"so $q_{j + 1}^\top {name} = {w @ x / length}$."
        for j, w in enumerate(W.T)
    ]


def _shadow(b: Any, a: Any) -> Any:
    return a * (a @ b) / (a @ a)


@kind("Projection onto a line")
def onto_line(dice: Dice) -> Problem:
    n = dice.choice([2, 2, 3])
    a, b = dice.vector(n, -3, 3, zero=False), dice.vector(n, -6, 6)
    t = (a @ b) / (a @ a)
    b_hat, r = t * a, b - t * a
    dice.require(t != 0 and t.denominator <= 2 and any(r))
    slips = {
        r"Divide by $a^\top a$: the vector $a$ is not of length 1.": (a @ b) * a,
        r"Divide by $a^\top a$, not by its square root.": (a @ b) * a / norm(a),
        "That is the projection of $a$ onto the line through $b$.": _shadow(a, b),
        "That is the residual.": r,
    }
    backwards = {r"The residual is $b - \hat b$, in that order.": -r}
    return Problem(
        question=f"Project $b = {tex(b)}$ onto the line through $a = {tex(a)}$, and "
        "find the residual.",
        given={"a": a, "b": b},
        parts=[
            ask.vector(r"$\hat b$", b_hat, slips=slips),
            ask.vector("$r$", r, slips=backwards),
        ],
        steps=[
            rf"$a^\top b = {products(a, b)} = {a @ b}$.",
            rf"$a^\top a = {products(a, a)} = {a @ a}$.",
            rf"Their ratio is $t = {t}$, so $\hat b = ta = {tex(b_hat)}$.",
            rf"The residual is $r = b - \hat b = {tex(r)}$.",
            rf"Check: $a^\top r = {products(a, r)} = 0$.",
        ],
    )


@kind("Coordinates by dot products")
def coordinates(dice: Dice) -> Problem:
    W, length = _frame(dice, (2, 3))
    Q = W / length
    x = dice.vector(len(W), -7, 7)
    c = Q.T @ x
    dice.require(all(entry.is_integer for entry in c) and np.count_nonzero(c) > 1)
    slips = {
        "Remember the fraction in front of each basis vector.": W.T @ x,
        r"That is $Qx$. The coordinates are $Q^\top x$.": Q @ x,
    }
    return Problem(
        question=f"Find the coordinates of $x = {tex(x)}$ in the orthonormal basis "
        f"{_named('q', Q.T)}.",
        given={"Q": Q, "x": x},
        parts=[ask.vector("$c$", c, slips=slips)],
        steps=[
            *_measuring(W, length, x, "x"),
            f"So $c = {tex(c)}$. As a check, the squares of its entries add up to "
            f"${c @ c}$, and so do those of $x$.",
        ],
    )


@kind("An orthogonal matrix or not")
def is_orthogonal(dice: Dice) -> Problem:
    W, length = _frame(dice, (2, 3))
    fault = dice.choice(["none", "none", "length", "angle"])
    if fault == "length":
        length = dice.choice([1, length * length])
        slip = "The columns are at right angles, but how long are they?"
        end = "The diagonal does not hold ones, so the columns are not of length 1."
    elif fault == "angle":
        W[dice.integer(0, len(W) - 1), dice.integer(0, len(W) - 1)] *= -1
        slip = "The columns have length 1, but take the dot product of each pair."
        end = (
            "An entry off the diagonal is not zero, so two columns are not orthogonal."
        )
    else:
        slip = "Check each dot product again, with the fraction in front."
        end = "That is the identity, so $Q$ is an orthogonal matrix."
    Q = W / length
    return Problem(
        question=f"Is this an orthogonal matrix? $$Q = {factored(Q)}$$",
        given={"Q": Q},
        parts=[
            ask.yes_or_no("Orthogonal", equal(Q.T @ Q, identity(len(Q))), slip=slip)
        ],
        steps=[
            "Take the dot product of every column with every column. Any fraction in "
            "front belongs to both columns, so it gets squared. "
            rf"$$Q^\top Q = {tex(Q.T @ Q)}$$",
            end,
        ],
    )


@kind("Projection onto a plane")
def onto_plane(dice: Dice) -> Problem:
    W, length = _frame(dice, (3, 4))
    b = W @ dice.vector(len(W), -2, 2, zero=False)
    W = W[:, :2]
    Q = W / length
    c = Q.T @ b
    b_hat, r = Q @ c, b - Q @ c
    slips = {
        r"Those are the weights $Q^\top b$. Now combine $q_1$ and $q_2$.": c,
        "That is the projection onto $q_1$ alone. Add that onto $q_2$.": c[0] * Q[:, 0],
        "That is the residual.": r,
        "The fraction counts twice: in the weight, and in the vector.": W @ c,
    }
    miscounts = {
        "That is the square of the distance.": r @ r,
        r"That is the length of $\hat b$. Measure $b - \hat b$.": norm(b_hat),
    }
    return Problem(
        question=f"A plane has the orthonormal basis {_named('q', Q.T)}. Project "
        f"$b = {tex(b)}$ onto it. How far is $b$ from the plane?",
        given={"Q": Q, "b": b},
        parts=[
            ask.vector(r"$\hat b$", b_hat, slips=slips),
            ask.number("Distance", norm(r), slips=miscounts),
        ],
        steps=[
            *_measuring(W, length, b, "b"),
            rf"Combine: $\hat b = {combination(c, ['q_1', 'q_2'])}$, which is "
            f"${tex(c[0] * Q[:, 0])} + {tex(c[1] * Q[:, 1])} = {tex(b_hat)}$.",
            rf"The residual is $b - \hat b = {tex(r)}$. Its squares add up to "
            f"${r @ r}$, so the distance is ${norm(r)}$.",
        ],
    )


@kind("Gram–Schmidt")
def gram_schmidt(dice: Dice) -> Problem:
    n, count = dice.choice([(2, 2), (3, 2), (3, 2), (3, 3), (4, 3)])
    while True:
        ws = dice.perpendicular(n, count, largest=2 if n == 3 else 5 - n)
        mix = np.triu(dice.matrix(count, count, -2, 2, zero=False), 1)
        vectors = list((exact(ws).T @ (exact(mix) + identity(count))).T)
        if max(abs(a).max() for a in vectors) <= 7 and all(ws[0] != 0):
            break
    qs = [w / norm(w) for w in ws]
    steps = [f"Keep the first vector: $w_1 = {tex(ws[0])}$."]
    for j, a in enumerate(vectors[1:], start=1):
        ts = [(w @ a) / (w @ w) for w in ws[:j]]
        steps += [
            rf"Project $a_{j + 1}$ onto $w_{i + 1}$. Since $w_{i + 1}^\top a_{j + 1} = "
            rf"{w @ a}$ and $w_{i + 1}^\top w_{i + 1} = {w @ w}$, "
            f"the multiple is ${t}$."
            for i, (w, t) in enumerate(zip(ws, ts))
        ]
        names = [f"a_{j + 1}", *(f"w_{i + 1}" for i in range(j))]
        rest = combination([1, *(-t for t in ts)], names)
        steps.append(f"Subtract: $w_{j + 1} = {rest} = {tex(ws[j])}$.")
    steps.append(f"Divide each $w$ by its length: {_named('q', qs)}.")

    def with_last(w: Any) -> list[Any] | None:
        return [*ws[:-1], w] if any(w) else None

    *earlier, a = vectors
    slips = {
        "List $w_1$ too. It is $a_1$, unchanged.": ws[1:],
        "Subtract the projection. You added it.": with_last(2 * a - ws[-1]),
        r"Each multiple needs dividing by $w^\top w$.": with_last(
            a - sum((w @ a) * w for w in ws[:-1])
        ),
        "Project onto $w_2$, not onto the original $a_2$.": with_last(
            a - sum(_shadow(a, v) for v in earlier)
        ),
    }
    unscaled = {
        "List $q_1$ too. It is $w_1$ divided by its length.": qs[1:],
        "Now divide each by its length.": ws,
        "Divide by the length, not by its square.": [w / (w @ w) for w in ws],
    }
    return Problem(
        question=f"Apply Gram–Schmidt to {_named('a', vectors)}, in that order. List "
        "the orthogonal vectors $w_j$, and then the orthonormal vectors $q_j$.",
        given={"vectors": vectors},
        variant=f"{count} vectors in R^{n}",
        parts=[
            ask.vectors("The $w_j$", ws, judge=up_to_scale, slips=slips),
            ask.vectors("The $q_j$", qs, judge=up_to_sign, slips=unscaled),
        ],
        steps=steps,
    )


@kind("The triangle of a QR factorisation")
def triangle(dice: Dice) -> Problem:
    W, length = _frame(dice, (2, 3, 4))
    W = W[:, :2]
    shift = dice.integer(-2, 2, zero=False)
    A = W @ exact([[dice.integer(1, 2), shift], [0, dice.integer(1, 2)]])
    dice.require(abs(A).max() <= 11)
    Q = W / length
    R = Q.T @ A
    slips = {
        r"That is $A^\top Q$. The zero belongs below the diagonal.": R.T,
        "Remember the fraction in front of $Q$.": W.T @ A,
    }
    entries = [
        rf"$R_{{{i + 1}{j + 1}}} = q_{i + 1}^\top a_{j + 1} = "
        f"({products(W[:, i], A[:, j])}) / {length} = {R[i, j]}$."
        for i, j in [(0, 0), (0, 1), (1, 1)]
    ]
    return Problem(
        question="Gram–Schmidt turned the columns of $A$ into those of $Q$. Find the "
        rf"$R$ with $A = QR$. $$A = {tex(A)}, \quad Q = {factored(Q)}$$",
        given={"A": A, "Q": Q},
        parts=[ask.matrix("$R$", R, slips=slips)],
        steps=[
            r"Since $R = Q^\top A$, each entry is a dot product. Below the diagonal, "
            "$R_{21} = 0$, because $q_2$ was made orthogonal to $a_1$.",
            *entries,
        ],
    )


@kind("An orthogonal complement")
def complement(dice: Dice) -> Problem:
    n, count = dice.choice([(3, 2), (3, 2), (3, 1), (4, 2)])
    A = dice.of_rank(count, n, count, largest=5)
    form = row_reduce(A, reduced=True)
    basis = null_space(A)
    free = [j for j in range(n) if j not in form.pivots]
    signs = exact([1 if j in free else -1 for j in range(n)])
    slips = {
        "Check the dot products. A term changes its sign as it crosses the equals "
        "sign.": [signs * z for z in basis],
        f"The two dimensions must add up to {n}, so you need another vector.": basis[
            :1
        ],
    }
    steps = [
        "The complement is the null space of the matrix with these vectors as rows: "
        f"$${tex(A)}$$",
        *form.steps,
    ]
    for z in basis:
        values = " and ".join(f"$x_{k + 1} = {z[k]}$" for k in free)
        steps.append(f"Choose {values}. The equations then give ${tex(z)}$.")
    return Problem(
        question="Find a basis of the orthogonal complement of the span of "
        f"{_named('v', A)}.",
        given={"vectors": list(A)},
        variant=f"{'a line' if count == 1 else 'a plane'} in R^{n}",
        parts=[ask.vectors("Basis", basis, judge=same_span, slips=slips)],
        steps=steps,
    )


@kind("Four dimensions")
def four_dimensions(dice: Dice) -> Problem:
    n, p = dice.sample(range(2, 10), 2)
    r = dice.integer(1, min(n, p))
    slips = {
        "The two null spaces have changed places. The null space holds inputs, with an "
        "entry for each column.": [r, n - r, r, p - r],
        "Rows and columns may be dependent. Both spans have the rank as their "
        "dimension.": [n, p - r, p, n - r],
    }
    return Problem(
        question=f"A matrix has {n} rows and {p} columns, and its rank is {r}. List "
        "the dimensions of its row space, null space, column space and left null "
        "space, in that order.",
        given={"n": n, "p": p, "r": r},
        parts=[ask.numbers("Dimensions", [r, p - r, r, n - r], slips=slips)],
        steps=[
            f"The row space and the column space both have dimension {r}.",
            "The null space is the complement of the row space in "
            rf"$\mathbb{{R}}^{p}$, so its dimension is ${p} - {r} = {p - r}$.",
            "The left null space is the complement of the column space in "
            rf"$\mathbb{{R}}^{n}$, so its dimension is ${n} - {r} = {n - r}$.",
        ],
    )
