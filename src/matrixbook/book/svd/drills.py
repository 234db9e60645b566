"""Drills on the singular value decomposition."""

import math
from dataclasses import dataclass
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
    frac,
    kind,
    norm,
    null_space,
    row_reduce,
    same_span,
    sqrt,
    tex,
    total,
    up_to_sign,
)

NOT_UNIT = "The direction is right. Now divide by the length."
ROOTS = r"Those are the eigenvalues of $A^\top A$. Take their square roots."


@dataclass(frozen=True)
class Factors:
    """A matrix of whole numbers with two columns, and its thin SVD."""

    A: Any
    sigmas: list[Any]
    us: list[Any]
    vs: list[Any]

    def written(self, count: int = 2) -> str:
        lines = [
            rf"\sigma_{i} &= {sigma}, \\ u_{i} &= {factored(u)}, \\ "
            rf"v_{i} &= {factored(v)}"
            for i, sigma, u, v in zip(
                range(1, count + 1), self.sigmas, self.us, self.vs
            )
        ]
        return r"\begin{aligned} " + r", \\[6pt] ".join(lines) + r". \end{aligned}"


def _whole(v: Any) -> Any:
    """The shortest vector of whole numbers that points the same way as v."""
    v = v / abs(v).max()
    return v * math.lcm(*(entry.denominator for entry in v))


def _factors(dice: Dice, rows: int, largest: int) -> Factors:
    """Add two layers, so that AᵀA has whole eigenvalues, none above `largest`."""
    outputs = dice.perpendicular(rows, 2, largest=2)
    x, y = dice.choice([(1, 1), (1, -1), (1, 2), (2, 1), (2, -1), (1, -2)])
    inputs = [exact([x, y]), exact([-y, x])]
    # Fifths and halves give the smallest whole matrices, where they cancel.
    length = x * x + y * y
    a, b = np.outer(outputs[0], inputs[0]), np.outer(outputs[1], inputs[1])
    whole_a, whole_b = a.astype(int), b.astype(int)
    sizes = [int(u @ u) for u in outputs]
    weights = [
        (i, j)
        for i in range(1, 16)
        for j in range(1, 16)
        if j * j * sizes[1] < i * i * sizes[0] <= largest * length
        and not np.any((i * whole_a + j * whole_b) % length)
    ]
    dice.require(weights)
    i, j = dice.choice(weights)
    A = (i * a + j * b) / length
    dice.require(all(any(row) for row in A))
    vs = [v / norm(v) for v in inputs]
    return Factors(A, [norm(A @ v) for v in vs], [u / norm(u) for u in outputs], vs)


def _steps_to_singular_values(A: Any, sigmas: list[Any]) -> list[str]:
    G = A.T @ A
    (a, b), (_, d) = G
    high, low = (sigma**2 for sigma in sigmas)
    polynomial = combination(
        [1, -(a + d), a * d - b * b], [r"\lambda^2", r"\lambda", ""]
    )
    return [
        rf"Take the dot products of the columns: $$A^\top A = {tex(G)}.$$",
        rf"Its characteristic polynomial is $$\begin{{aligned}} &({a} - \lambda)({d} - "
        rf"\lambda) - {b * b} \\ &= {polynomial} \\ &= (\lambda - {high})(\lambda - "
        rf"{low}). \end{{aligned}}$$",
        rf"The singular values are the square roots of ${high}$ and ${low}$: "
        rf"$\sigma_1 = {sigmas[0]}$ and $\sigma_2 = {sigmas[1]}$.",
    ]


def _ask_singular_values(sigmas: list[Any]) -> Any:
    slips = {
        ROOTS: [sigma**2 for sigma in sigmas],
        "Those are the right values. List the larger first.": sigmas[::-1],
    }
    return ask.numbers(r"$\sigma_1, \sigma_2$", sigmas, slips=slips)


@kind("Singular values")
def singular_values(dice: Dice) -> Problem:
    f = _factors(dice, 2, largest=50)
    return Problem(
        question=f"Find the singular values of $$A = {tex(f.A)}.$$",
        given={"A": f.A},
        parts=[_ask_singular_values(f.sigmas)],
        steps=_steps_to_singular_values(f.A, f.sigmas),
    )


@kind("A whole SVD")
def whole_svd(dice: Dice) -> Problem:
    f = _factors(dice, 3, largest=40)
    A = f.A
    w = _whole(null_space(A.T)[0])
    dice.require(abs(w).max() <= 3)
    u3 = w / norm(w)
    steps = _steps_to_singular_values(A, f.sigmas)
    v_parts, u_parts, u_steps = [], [], []
    for i, sigma, u, v in zip((1, 2), f.sigmas, f.us, f.vs):
        shifted = A.T @ A - exact(np.eye(2, dtype=int)) * sigma**2
        x = _whole(v)
        steps.append(
            rf"For $\lambda = {sigma**2}$, the first row of $A^\top A - \lambda I$ "
            f"says ${combination(shifted[0], 'xy')} = 0$. One solution is ${tex(x)}$. "
            f"Divide by its length: $v_{i} = {factored(v)}$."
        )
        u_steps.append(
            f"$A$ sends ${tex(x)}$ to ${tex(A @ x)}$. Divide by ${norm(x)}$ to get "
            rf"$Av_{i}$, and then by $\sigma_{i} = {sigma}$: $$u_{i} = {factored(u)}.$$"
        )
        slips = {NOT_UNIT: x, "That belongs to the other singular value.": f.vs[2 - i]}
        v_parts.append(ask.vector(f"$v_{i}$", v, judge=up_to_sign, slips=slips))
        slips = {
            rf"That is $Av_{i}$. Divide it by $\sigma_{i}$.": A @ v,
            rf"Divide by $\sigma_{i}$, not by its square.": A @ v / sigma**2,
            NOT_UNIT: _whole(u),
        }
        u_parts.append(ask.vector(f"$u_{i}$", u, judge=up_to_sign, slips=slips))
    rows = exact([_whole(u) for u in f.us])
    steps += [
        *u_steps,
        "The last vector is perpendicular to $u_1$ and $u_2$. Leave out their factors, "
        f"and look for the null space of the matrix with those rows: $${tex(rows)}.$$",
        *row_reduce(rows, reduced=True).steps,
        f"One solution is ${tex(w)}$. Divide by its length: $u_3 = {factored(u3)}$.",
    ]

    def verify(sigmas: Any, v1: Any, v2: Any, u1: Any, u2: Any, _: Any) -> str | None:
        for i, u, v in (1, u1, v1), (2, u2, v2):
            if u @ A @ v < 0:
                return (
                    rf"Your $v_{i}$ and $u_{i}$ give $Av_{i} = -\sigma_{i} u_{i}$. "
                    "Reverse one of them."
                )
        return None

    return Problem(
        question=rf"Find an SVD of $$A = {tex(A)}.$$ Give the singular values, the two "
        "columns of $V$ and the three columns of $U$.",
        given={"A": A},
        parts=[
            _ask_singular_values(f.sigmas),
            *v_parts,
            *u_parts,
            ask.vector("$u_3$", u3, judge=up_to_sign, slips={NOT_UNIT: w}),
        ],
        steps=steps,
        verify=verify,
    )


@kind("The shapes of the factors")
def shapes(dice: Dice) -> Problem:
    n, p = dice.sample([2, 3, 4, 5, 6, 8, 10, 50, 200], 2)
    thin, m = dice.choice([True, False]), min(n, p)
    width, height = (m, m) if thin else (n, p)
    other = "That is its shape in the " + ("full" if thin else "thin") + " SVD."
    call = "np.linalg.svd(A, full_matrices=False)" if thin else "np.linalg.svd(A)"
    return Problem(
        question=f"`A` has shape `({n}, {p})`. What are the shapes of `U`, `s` and "
        f"`Vt` after `U, s, Vt = {call}`?",
        given={"n": n, "p": p, "form": "thin" if thin else "full"},
        variant="thin" if thin else "full",
        parts=[
            ask.shape("`U`", (n, width), slips={other: (n, n if thin else m)}),
            ask.shape(
                "`s`",
                (m,),
                slips={
                    r"That is $\Sigma$. NumPy gives its diagonal.": (
                        width,
                        height,
                    ),
                    "The diagonal is as long as the shorter side.": (max(n, p),),
                },
            ),
            ask.shape(
                "`Vt`",
                (height, p),
                slips={
                    other: (p if thin else m, p),
                    "That is the shape of $V$. NumPy returns its transpose.": (
                        p,
                        height,
                    ),
                },
            ),
        ],
        steps=[
            rf"There are $\min({n}, {p}) = {m}$ singular values, in a flat array.",
            f"Each $u_i$ is an output, with ${n}$ entries, and stands in a column of "
            f"`U`. Each $v_i$ is an input, with ${p}$ entries, and lies in a row of "
            "`Vt`.",
            f"The thin SVD keeps ${m}$ of each, one for every singular value."
            if thin
            else "The full SVD keeps a whole basis of each, so both are square.",
        ],
    )


# Orthogonal matrices in thirds and in sevenths, so that no basis holds a root.
FRAMES = [[[1, 2, 2], [2, 1, -2], [2, -2, 1]], [[2, 3, 6], [3, -6, 2], [6, 2, -3]]]


def _frame(dice: Dice) -> Any:
    frame = dice.choice(FRAMES)
    rows = [dice.choice([1, -1]) * exact(row) for row in frame]
    Q = exact(dice.shuffled(exact(dice.shuffled(rows)).T))
    dice.require(not equal(abs(Q), abs(Q.T)))
    return Q / norm(Q[0])


@kind("A subspace from the SVD", default="null space")
def subspace(dice: Dice) -> Problem:
    U, Vt, r = _frame(dice), _frame(dice), dice.integer(1, 2)
    s = sorted(dice.sample(range(1, 10), r), reverse=True) + [0] * (3 - r)
    first, rest = slice(r), slice(r, 3)
    name, letter, part, others = dice.choice(
        [
            ("column space", "u", first, rest),
            ("left null space", "u", rest, first),
            ("row space", "v", first, rest),
            ("null space", "v", rest, first),
        ]
    )
    ours, theirs = (U.T, Vt) if letter == "u" else (Vt, U.T)
    place = "columns of $U$" if letter == "u" else r"rows of $V^\top$"
    side = "outputs" if letter == "u" else "inputs"
    basis = [_whole(vector) for vector in ours[part]]
    names = " and ".join(f"${letter}_{i}$" for i in range(1, 4)[part])
    slips = {
        "That is the orthogonal complement of this space.": ours[others],
        f"The {name} lies among the {side}, so look at the {place}.": theirs[part],
        f"The right matrix, read the wrong way: take {place}.": ours.T[part],
    }
    return Problem(
        question=rf"A matrix has singular values ${s[0]}$, ${s[1]}$ and ${s[2]}$, with "
        rf"$$U = {factored(U)},$$ $$V^\top = {factored(Vt)}.$$ Find its rank, and a "
        f"basis of its {name}.",
        given={"U": U, "s": s, "Vt": Vt, "space": name},
        variant=name,
        parts=[
            ask.number(
                "Rank", r, slips={"Count only the values that are not zero.": 3}
            ),
            ask.vectors("Basis", basis, judge=same_span, slips=slips),
        ],
        steps=[
            f"The rank is the number of singular values that are not zero: ${r}$.",
            f"The {name} lies among the {side}, so we want {place}: those whose "
            f"singular value is {'not ' if part is first else ''}zero. That means "
            f"{names}.",
            "A basis need not have length 1, so we may leave out the fraction in "
            "front.",
        ],
    )


@kind("The best approximation of rank 1")
def rank_one(dice: Dice) -> Problem:
    f = _factors(dice, 3, largest=100)
    (high, low), u, v = f.sigmas, f.us[0], f.vs[0]
    table = np.outer(_whole(u), _whole(v))
    A1 = high * np.outer(u, v)
    dice.require(all(entry.is_integer for entry in A1.flat))
    lengths = norm(_whole(u)), norm(_whole(v))
    slips = {
        r"That is $u_1 v_1^\top$. Multiply it by $\sigma_1$.": A1 / high,
        "That is the second layer, which is the one to drop.": f.A - A1,
        r"That is $\sigma_1 v_1 u_1^\top$. It must have the shape of $A$.": A1.T,
    }
    errors = {
        "That is the square of the error.": low**2,
        "That is the norm of the layer that is kept.": high,
    }
    return Problem(
        question=f"The matrix $$A = {tex(f.A)}$$ has $${f.written()}$$ Find its best "
        "approximation $A_1$ of rank 1, and the error in the Frobenius norm.",
        given={"A": f.A},
        parts=[
            ask.matrix("$A_1$", A1, slips=slips),
            ask.number(r"$\lVert A - A_1 \rVert_F$", low, slips=errors),
        ],
        steps=[
            r"Keep the first layer, $\sigma_1 u_1 v_1^\top$. Gather its three factors: "
            rf"$$\frac{{{high}}}{{{lengths[0]} \cdot {lengths[1]}}} = "
            f"{high / lengths[0] / lengths[1]}.$$",
            f"Multiply the outer product of ${tex(_whole(u))}$ and ${tex(_whole(v))}$, "
            f"which is $${tex(table)},$$ by that factor: $$A_1 = {tex(A1)}.$$",
            f"The error is the one singular value that was dropped, ${low}$. To "
            f"check, the squared entries of $$A - A_1 = {tex(f.A - A1)}$$ add up to "
            f"${low**2}$.",
        ],
    )


@kind("What the singular values tell")
def norms_and_condition(dice: Dice) -> Problem:
    s = sorted(dice.sample([1, 2, 3, 4, 5, 6, 8, 10, 12, 20], 4), reverse=True)
    k = dice.integer(1, 2)
    squares = [sigma**2 for sigma in s[k:]]
    kappa = frac(s[0], s[-1])
    dice.require(kappa.is_integer and sum(squares) < 100)
    return Problem(
        question=rf"A $4 \times 4$ matrix $A$ has the singular values ${s[0]}, {s[1]}, "
        f"{s[2]}, {s[3]}$. Find the error of its truncated SVD $A_{k}$ in both norms, "
        "and its condition number.",
        given={"s": s, "k": k},
        variant=f"truncated to rank {k}",
        parts=[
            ask.number(
                rf"$\lVert A - A_{k} \rVert_2$",
                s[k],
                slips={"That layer is kept. Take the largest one dropped.": s[k - 1]},
            ),
            ask.number(
                rf"$\lVert A - A_{k} \rVert_F$",
                sqrt(sum(squares)),
                slips={
                    "Add the squares, and then take the root.": sum(s[k:]),
                    "Now take the square root.": sum(squares),
                },
            ),
            ask.number(
                r"$\kappa$",
                kappa,
                slips={
                    "Divide the largest by the smallest, not the reverse.": 1 / kappa,
                    r"That is the condition number of $A^\top A$.": kappa**2,
                },
            ),
        ],
        steps=[
            f"$A - A_{k}$ holds the dropped layers, whose singular values are "
            f"${', '.join(map(str, s[k:]))}$. Its spectral norm is the largest, "
            f"${s[k]}$.",
            "Its Frobenius norm is the root of the sum of their squares: "
            rf"$\sqrt{{{total(squares)}}} = {sqrt(sum(squares))}$.",
            "The condition number is "
            rf"$\sigma_1 / \sigma_4 = {s[0]} / {s[3]} = {kappa}$.",
        ],
    )


@kind("A pseudoinverse")
def pseudoinverse(dice: Dice) -> Problem:
    f, r = _factors(dice, 3, largest=50), dice.integer(1, 2)
    layers = list(zip(f.sigmas, f.us, f.vs))[:r]
    A: Any = sum(sigma * np.outer(u, v) for sigma, u, v in layers)
    plus: Any = sum(np.outer(v, u) / sigma for sigma, u, v in layers)
    dice.require(all(entry.is_integer for entry in A.flat))
    dice.require(math.lcm(*(entry.denominator for entry in plus.flat)) <= 60)
    steps = [
        r"Each layer $\sigma_i u_i v_i^\top$ is undone by $v_i u_i^\top / \sigma_i$, "
        r"which is $2 \times 3$."
    ]
    for i, (sigma, u, v) in enumerate(layers, 1):
        x, y = _whole(v), _whole(u)
        below = sigma * norm(x) * norm(y)
        steps.append(
            rf"In layer ${i}$ the divisors multiply to ${sigma} \cdot {norm(x)} \cdot "
            rf"{norm(y)} = {below}$, so $$\frac{{v_{i} u_{i}^\top}}{{\sigma_{i}}} = "
            rf"\frac{{1}}{{{below}}} {tex(np.outer(x, y))}.$$"
        )
    steps.append(
        f"Add the two, over a common denominator: $$A^+ = {factored(plus)}.$$"
        if r == 2
        else r"Since $\sigma_2 = 0$, there is no second layer to undo. That is all."
    )
    slips = {
        r"Divide by each $\sigma_i$, where $A$ multiplies by it.": A.T,
        r"That is the transpose. The pseudoinverse is $2 \times 3$.": plus.T,
        "You left out the singular values.": sum(np.outer(v, u) for _, u, v in layers),
        "That undoes only the first layer.": np.outer(f.vs[0], f.us[0]) / f.sigmas[0],
    }
    return Problem(
        question=f"The matrix $$A = {tex(A)}$$ has rank ${r}$, with $${f.written(r)}$$ "
        "Find its pseudoinverse.",
        given={"A": A},
        variant=f"rank {r}",
        parts=[ask.matrix("$A^+$", plus, slips=slips)],
        steps=steps,
    )
