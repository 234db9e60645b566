"""Drills on matrices: products, maps, transposes and traces."""

from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    column,
    exact,
    kind,
    products,
    sqrt,
    tex,
    total,
)

NO_PRODUCT = "no product"
RIGID_MAPS = {
    "turns the plane a quarter turn anticlockwise": [[0, -1], [1, 0]],
    "turns the plane a quarter turn clockwise": [[0, 1], [-1, 0]],
    "turns the plane a half turn": [[-1, 0], [0, -1]],
    "reflects the plane in the horizontal axis": [[1, 0], [0, -1]],
    "reflects the plane in the vertical axis": [[-1, 0], [0, 1]],
    "reflects the plane in the line through $(0, 0)$ and $(1, 1)$": [[0, 1], [1, 0]],
}


def _pair(A: Any, B: Any) -> str:
    return rf"$$A = {tex(A)}, \quad B = {tex(B)}.$$"


def _entries(A: Any, B: Any) -> list[str]:
    """A step for each entry of AB."""
    return [
        f"Row {i + 1} of $A$ with column {j + 1} of $B$: "
        f"${products(row, col)} = {row @ col}$."
        for i, row in enumerate(A)
        for j, col in enumerate(B.T)
    ]


def _factors(dice: Dice, n: int, p: int, m: int) -> tuple[Any, Any]:
    A, B = dice.matrix(n, p, -2, 4), dice.matrix(p, m, -2, 4)
    dice.require(all(any(col) for col in (*A.T, *B.T)))
    return A, B


@kind("A matrix times a vector", default="A 2x3, x in R^3")
def matrix_times_vector(dice: Dice) -> Problem:
    n, p = dice.choice([(2, 2), (2, 2), (3, 2), (2, 3), (3, 3)])
    A, x = dice.matrix(n, p, -3, 4), dice.vector(p, -3, 3, zero=False)
    slips = {
        "You dotted $x$ with the columns. Dot it with each row.": (
            A.T @ x if n == p else None
        ),
        "Those are the products. Add them up along each row.": A * x,
        "Keep the rows' results apart: $Ax$ is a vector.": sum(A @ x),
        "Keep the signs of the entries of $x$.": A @ abs(x),
    }
    return Problem(
        question=rf"Find $Ax$ for $$A = {tex(A)}, \quad x = {column(x)}.$$",
        given={"A": A, "x": x},
        parts=[ask.vector("$Ax$", A @ x, slips=slips)],
        steps=[
            f"$A$ has {p} columns and $x$ has {p} entries, so the product exists. "
            f"It has {n} entries, one for each row.",
            *(
                f"Row {i + 1} with $x$: ${products(row, x)} = {row @ x}$."
                for i, row in enumerate(A)
            ),
        ],
    )


@kind("The matrix of a map")
def matrix_of_map(dice: Dice) -> Problem:
    k = dice.integer(2, 5)
    reshapings = {
        f"multiplies every width by {k}": [[k, 0], [0, 1]],
        f"multiplies every height by {k}": [[1, 0], [0, k]],
        f"makes everything {k} times as large": [[k, 0], [0, k]],
    }
    stages = [dice.choice(RIGID_MAPS.items()), dice.choice(reshapings.items())]
    (first, rows), (second, later_rows) = dice.shuffled(stages)
    F, G = exact(rows), exact(later_rows)
    M = G @ F
    slips = {
        "Where $e_1$ and $e_2$ land are the columns, not the rows. If you wrote them "
        "as columns, check the order of the stages and the direction of any turn.": M.T,
        "That does the two stages in the other order.": F @ G,
        "That is the first stage alone. Follow both arrows through the second.": F,
        "That is the second stage alone. Start with the first.": G,
    }
    return Problem(
        question=f"A linear map first {first}, and then {second}. Find its matrix.",
        given={"first": first, "second": second},
        parts=[ask.matrix("The matrix", M, slips=slips)],
        steps=[
            *(
                f"The first stage takes $e_{j + 1} = {tex(e)}$ to ${tex(F @ e)}$, and "
                f"the second takes that to ${tex(M @ e)}$."
                for j, e in enumerate(exact([[1, 0], [0, 1]]))
            ),
            f"Write the two end points as columns: $${tex(M)}.$$",
        ],
    )


@kind("The shape of a product")
def product_shape(dice: Dice) -> Problem:
    n, p, m, other = dice.sample(range(2, 8), 4)
    both, one, neither = ((n, p), (p, n)), ((n, p), (p, m)), ((n, p), (other, p))
    A, B = dice.shuffled(dice.choice([both, one, one, one, neither]))
    parts, steps = [], []
    for name, left, right in (("AB", A, B), ("BA", B, A)):
        outer, inner = (left[0], right[1]), (left[1], right[0])
        answer: Any = outer
        if inner[0] == inner[1]:
            verdict = rf"They agree, so ${name}$ is ${outer[0]} \times {outer[1]}$."
            slips: dict[str, Any] = {
                "The inner sizes agree, so there is a product.": NO_PRODUCT,
                "The inner sizes vanish. Keep the outer ones.": inner,
                "The rows come from the left matrix, and come first.": outer[::-1],
            }
        else:
            answer, verdict = NO_PRODUCT, "They differ, so there is no product."
            slips = {"Those are the outer sizes, but do the inner ones agree?": outer}
        words = {
            NO_PRODUCT: ["none", "no", "undefined", "does not exist", "impossible"]
        }
        parts.append(ask.shape(f"${name}$", answer, slips=slips, words=words))
        steps.append(
            rf"${name}$ is ${left[0]} \times {left[1]}$ times ${right[0]} \times "
            f"{right[1]}$. The inner sizes are {inner[0]} and {inner[1]}. {verdict}"
        )
    return Problem(
        question=rf"$A$ is ${A[0]} \times {A[1]}$ and $B$ is ${B[0]} \times {B[1]}$. "
        "Give the shapes of $AB$ and $BA$, or say that there is no product.",
        given={"A": A, "B": B},
        parts=parts,
        steps=steps,
    )


@kind("A matrix product", default="A 2x3, B 3x2")
def product(dice: Dice) -> Problem:
    n, p, m = dice.choice([(2, 2, 2), (2, 2, 2), (2, 3, 2), (3, 2, 2), (2, 2, 3)])
    A, B = _factors(dice, n, p, m)
    slips = {
        "That is the Hadamard product. Dot each row of $A$ with each column of $B$.": (
            A * B if n == p == m else None
        ),
        "That is $BA$. Take rows from $A$ and columns from $B$.": (
            B @ A if n == m else None
        ),
        "You dotted rows with rows. Go down the columns of $B$.": (
            A @ B.T if p == m else None
        ),
        "The numbers are right but misplaced. Row $i$ of $A$ makes row $i$ of $AB$.": (
            (A @ B).T
        ),
        "Keep the signs of the entries of $A$.": abs(A) @ B,
        "Keep the signs of the entries of $B$.": A @ abs(B),
    }
    return Problem(
        question=f"Find $AB$ for {_pair(A, B)}",
        given={"A": A, "B": B},
        parts=[ask.matrix("$AB$", A @ B, slips=slips)],
        steps=[
            rf"The inner sizes are both {p}, and $AB$ is ${n} \times {m}$.",
            *_entries(A, B),
        ],
    )


@kind("A product by layers")
def layers(dice: Dice) -> Problem:
    A, B = _factors(dice, 2, 2, dice.choice([2, 2, 3]))
    parts, steps = [], []
    for k, (u, v) in enumerate(zip(A.T, B)):
        layer = np.outer(u, v)
        slips = {
            "The column of $A$ goes down the side, and the row of $B$ along the top.": (
                layer.T
            ),
            "Take a column of $A$, not a row.": np.outer(A[k], v),
            "Take a row of $B$, not a column.": np.outer(u, B[:, k]),
            "Take a column of $A$ and a row of $B$, not a row and a column.": (
                np.outer(A[k], B[:, k])
            ),
            "That is the whole product. Give one layer.": A @ B,
            f"That is the other layer. Use column {k + 1} and row {k + 1}.": (
                A @ B - layer
            ),
        }
        parts.append(ask.matrix(f"Layer {k + 1}", layer, slips=slips))
        steps.append(
            f"Column {k + 1} of $A$ is ${tex(u)}$ and row {k + 1} of $B$ is "
            f"${tex(v)}$. Write down that row times ${u[0]}$, and beneath it that row "
            f"times ${u[1]}$: $${tex(layer)}.$$"
        )
    return Problem(
        question=f"Find the two outer products that add up to $AB$, for {_pair(A, B)}",
        given={"A": A, "B": B},
        parts=parts,
        steps=[*steps, f"As a check, they add up to $$AB = {tex(A @ B)}.$$"],
    )


@kind("The transpose of a product")
def transpose_of_product(dice: Dice) -> Problem:
    n, m = dice.choice([(2, 2), (2, 2), (3, 2), (2, 3)])
    A, B = _factors(dice, n, 2, m)
    answer = (A @ B).T
    dice.require(not np.array_equal(answer, A @ B))
    slips = {
        "That is $AB$. Now turn its rows into columns.": A @ B,
        r"That is $A^\top B^\top$. Transposing a product reverses the order.": (
            A.T @ B.T if n == m else None
        ),
        "That is $BA$. Reverse the order, and also transpose each matrix.": (
            B @ A if n == m else None
        ),
    }
    return Problem(
        question=rf"Find $(AB)^\top$ for {_pair(A, B)}",
        given={"A": A, "B": B},
        parts=[ask.matrix(r"$(AB)^\top$", answer, slips=slips)],
        steps=[
            *_entries(A, B),
            f"Together these make $$AB = {tex(A @ B)}.$$",
            "Write its rows as columns. The reversed product gives the same: "
            rf"$$\begin{{aligned}} B^\top A^\top &= {tex(B.T)} {tex(A.T)} \\ "
            rf"&= {tex(answer)}. \end{{aligned}}$$",
        ],
    )


@kind("A trace and a Frobenius norm")
def trace_and_norm(dice: Dice) -> Problem:
    n = dice.choice([2, 2, 3])
    small = dice.pythagorean(4, longest=9).reshape(2, 2)
    A = small if n == 2 else dice.matrix(3, 3, -3, 3)
    diagonal, squares = A.diagonal(), sum((A * A).flat)
    size = sqrt(squares)
    dice.require(size.is_integer)
    trace_slips = {
        "Add only the diagonal, not every entry.": sum(A.flat),
        "The diagonal starts at the top left corner.": sum(A[::-1].diagonal()),
        "The trace keeps the signs.": sum(abs(diagonal)),
    }
    norm_slips = {
        "That is the sum of the squares. Take its square root.": squares,
        "Square the entries before you add them.": sum(abs(A).flat),
    }
    rows = [
        f"${' + '.join(f'{bracket(x, power=True)}^2' for x in row)} = {row @ row}$"
        for row in A
    ]
    return Problem(
        question=f"Find the trace and the Frobenius norm of $$A = {tex(A)}.$$",
        given={"A": A},
        parts=[
            ask.number("Trace", sum(diagonal), slips=trace_slips),
            ask.number("Frobenius norm", size, slips=norm_slips),
        ],
        steps=[
            f"The trace adds the diagonal: ${total(diagonal)} = {sum(diagonal)}$.",
            f"Add the squares in each row: {', then '.join(rows)}.",
            "Add those, and take the root: "
            rf"$\sqrt{{{total(row @ row for row in A)}}} = {size}$.",
        ],
    )
