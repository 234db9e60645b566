"""Drills on Jacobians, reverse mode and optimisers."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    combination,
    decimal,
    exact,
    frac,
    kind,
    products,
    tex,
    total,
)


@kind("A Jacobian")
def jacobian(dice: Dice) -> Problem:
    p, q, r, s = dice.vector(4, -3, 4, zero=False)
    a, b = dice.vector(2, -2, 4, zero=False)
    J = exact([[2 * p * a, q], [r * b + s, r * a]])
    slips = {
        "That is the transpose. Each output has a row, and each input a column.": J.T,
        "The derivative of $a^2$ is $2a$.": exact([[p * a, q], J[1]]),
        "The derivative of $ab$ with respect to one factor is the other factor.": exact(
            [J[0], [r * a + s, r * b]]
        ),
    }
    return Problem(
        question=f"Find the Jacobian of $u = {combination([p, q], ['a^2', 'b'])}$ and "
        f"$v = {combination([r, s], ['ab', 'a'])}$ at $(a, b) = ({a}, {b})$.",
        given={"weights": exact([p, q, r, s]), "point": exact([a, b])},
        parts=[ask.matrix("$J$", J, slips=slips)],
        steps=[
            f"The partial derivatives of $u$ are ${combination([2 * p], 'a')}$ and "
            f"${q}$. They make the first row.",
            f"Those of $v$ are ${combination([r, s], ['b', ''])}$ and "
            f"${combination([r], 'a')}$. They make the second.",
            f"Put in $a = {a}$ and $b = {b}$: $$J = {tex(J)}.$$",
        ],
    )


@kind("A gradient through a chain")
def chain(dice: Dice) -> Problem:
    J1, J2 = dice.matrix(2, 2, -2, 3), dice.matrix(2, 2, -2, 3)
    g = dice.vector(2, -2, 3, zero=False)
    middle = J2.T @ g
    first = J1.T @ middle
    dice.require(any(first != 0))
    slips = {
        "Going back, the last step comes first.": J2.T @ J1.T @ g,
        "A gradient comes back through the transposes: use the columns.": J1 @ J2 @ g,
        "That carries a nudge forwards. Go back, with transposes.": J2 @ J1 @ g,
    }
    return Problem(
        question=f"A first step and then a second have the Jacobians $$J_1 = {tex(J1)},"
        rf" \quad J_2 = {tex(J2)}.$$ The gradient at the end is $g = {tex(g)}$. Find "
        "the gradient at the input.",
        given={"J1": J1, "J2": J2, "g": g},
        parts=[ask.vector("gradient", first, slips=slips)],
        steps=[
            f"Dot the columns of $J_{k}$ with ${tex(v)}$: "
            + " and ".join(f"${products(c, v)} = {c @ v}$" for c in J.T)
            + "."
            for k, J, v in [(2, J2, g), (1, J1, middle)]
        ],
    )


@kind("The cost of each order")
def cost(dice: Dice) -> Problem:
    n, p = dice.choice([5, 6, 8, 10, 20]), dice.choice([2, 3, 4, 5, 10])
    q = dice.choice([2, 3, 4, 5, 10])
    forward, reverse = q * p * n + q * n, q * p + p * n
    other = "That is the other order."
    half = "There are two products to pay for."
    return Problem(
        question=rf"$J_1$ is ${p} \times {n}$, $J_2$ is ${q} \times {p}$ and $J_3$ is "
        rf"$1 \times {q}$. Count the multiplications in $J_3 (J_2 J_1)$, which is "
        "forward mode, and in $(J_3 J_2) J_1$, which is reverse mode.",
        given={"shapes": ((1, q), (q, p), (p, n))},
        parts=[
            ask.number("forward", forward, slips={other: reverse, half: q * p * n}),
            ask.number("reverse", reverse, slips={other: forward, half: q * p}),
        ],
        steps=[
            rf"$J_2 J_1$ takes ${q} \cdot {p} \cdot {n} = {q * p * n}$, and is "
            rf"${q} \times {n}$. Multiplying it by $J_3$ takes ${q} \cdot {n} = "
            f"{q * n}$ more, making ${forward}$.",
            rf"$J_3 J_2$ takes ${q} \cdot {p} = {q * p}$, and is $1 \times {p}$. "
            rf"Multiplying it by $J_1$ takes ${p} \cdot {n} = {p * n}$ more, making "
            f"${reverse}$.",
        ],
    )


@kind("Reverse mode on a graph")
def graph(dice: Dice) -> Problem:
    a, b = dice.vector(2, -3, 5, zero=False)
    twice = dice.choice("ab")
    u = a * b
    v = u + (a if twice == "a" else b)
    dice.require(v != 0)
    g_u = v + u
    via_u = {"a": g_u * b, "b": g_u * a}
    parts = [
        ask.number(
            f"$g_{name}$",
            via_u[name] + (u if name == twice else 0),
            slips={
                f"${name}$ is used twice. Add the message from $v$.": via_u[name],
                "$u$ is used twice. Add both its messages before it sends its own.": (
                    v * other + (u if name == twice else 0)
                ),
                "A product sends its gradient times the other parent.": (
                    g_u * own + (u if name == twice else 0)
                ),
            },
        )
        for name, own, other in [("a", a, b), ("b", b, a)]
    ]
    return Problem(
        question=f"Let $u = ab$, $v = u + {twice}$ and $L = uv$. Find the partial "
        f"derivatives $g_a$ and $g_b$ of $L$ at $a = {a}$ and $b = {b}$.",
        given={"point": exact([a, b]), "twice": twice},
        parts=parts,
        steps=[
            f"Forwards, $u = {u}$ and $v = {v}$.",
            f"The product $L$ sends $v = {v}$ to $u$, and $u = {u}$ to $v$.",
            f"The sum $v$ has $g_v = {u}$, and sends it to both $u$ and ${twice}$.",
            f"Now $u$ has heard from both its users: $g_u = {total([v, u])} = {g_u}$.",
            rf"It sends ${g_u} \cdot {bracket(b)} = {g_u * b}$ to $a$, and "
            rf"${g_u} \cdot {bracket(a)} = {g_u * a}$ to $b$.",
            f"Add the two messages to ${twice}$: $g_{twice} = "
            f"{total([via_u[twice], u])} = {via_u[twice] + u}$.",
        ],
    )


@kind("Undoing a broadcast")
def broadcast(dice: Dice) -> Problem:
    n, p = dice.choice([(2, 3), (3, 2), (3, 3)])
    G = dice.matrix(n, p, -3, 5)
    shape = dice.choice([(p,), (1, p), (n, 1)])
    is_column = shape == (n, 1)
    groups, others = (G, G.T) if is_column else (G.T, G)
    sums = groups.sum(axis=1)
    dice.require(any(sums != 0))
    way = "across a row" if is_column else "down a column"
    slips = {
        f"You summed the other way. Each entry of $b$ was copied {way}.": others.sum(1),
        "Messages are added, not averaged.": sums / groups.shape[1],
    }
    return Problem(
        question=f"An array `b` of shape `{shape}` is added to a table of shape "
        f"`{(n, p)}`. The gradient of the result is $$G = {tex(G)}.$$ Find the "
        "entries of the gradient of `b`.",
        given={"G": G, "shape": shape},
        variant=f"G {n}x{p}, b a {'column' if is_column else 'row'}",
        parts=[ask.vector("gradient", sums, slips=slips)],
        steps=[
            f"Each entry of `b` was copied {way}, so it gets all the messages there.",
            "The sums are "
            + ", ".join(f"${total(group)} = {group.sum()}$" for group in groups)
            + ".",
        ],
    )


@kind("The first step of SGD and of Adam")
def first_step(dice: Dice) -> Problem:
    eta = frac(1, dice.choice([2, 4, 5, 10]))
    g = dice.vector(2, -6, 6, zero=False) * exact(dice.shuffled([1, 20]))
    signs = g / abs(g)
    uphill = "A step goes against the gradient."
    adam_slips = {
        uphill: eta * signs,
        "That is SGD. Adam divides each entry by its own size.": -eta * g,
        "Correct both averages, and take the root of the second.": -eta / g,
    }
    return Problem(
        question=f"The first gradient is $g = {tex(g)}$, and the step size is "
        rf"$\eta = {decimal(eta)}$. By what vector does plain SGD move the weights, "
        "and by what vector does Adam?",
        given={"g": g, "eta": eta},
        parts=[
            ask.vector("SGD", -eta * g, slips={uphill: eta * g}),
            ask.vector("Adam", -eta * signs, slips=adam_slips),
        ],
        steps=[
            rf"SGD moves by $-\eta g = {tex(-eta * g)}$.",
            r"At the first step Adam's corrected averages are $\hat m = g$ and "
            rf"$\hat s = g^2$, so $\sqrt{{\hat s}} = {tex(abs(g))}$.",
            rf"Dividing entry by entry gives ${tex(signs)}$, and $-\eta$ times that "
            f"is ${tex(-eta * signs)}$.",
        ],
    )
