"""Drills on adapters and the loss on an answer."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    bracket,
    frac,
    kind,
    products,
    tex,
)


@kind("A row through an adapter", first_in="smaller_models")
def adapted_row(dice: Dice) -> Problem:
    h, B = dice.vector(3, -2, 3), dice.vector(3, -2, 2)
    C, W = dice.vector(2, -2, 3, zero=False), dice.matrix(3, 2, -1, 2)
    amount = h @ B
    dice.require(amount != 0)
    result = h @ W + amount * C
    slips = {
        "That is the correction alone. Add $hW$.": amount * C,
        "That is $hW$. Add the adapter's correction.": h @ W,
        "Multiply $C$ by $hB$ before you add it.": h @ W + C,
    }
    return Problem(
        question=f"An adapter has the column $B = {tex(B)}$ and the row "
        f"$C = {tex(C)}$. Find $h(W + BC)$ for the row $h = {tex(h)}$, where "
        f"$$W = {tex(W)}.$$",
        given={"h": h, "W": W, "B": B, "C": C},
        parts=[ask.vector("$h(W + BC)$", result, slips=slips)],
        steps=[
            f"Dot $h$ with each column of $W$: $hW = {tex(h @ W)}$.",
            f"Measure $h$ along $B$: ${products(h, B)} = {amount}$.",
            "The correction is "
            rf"${bracket(amount)} \cdot {tex(C)} = {tex(amount * C)}$.",
            f"Add the two: ${tex(result)}$.",
        ],
    )


@kind("The loss on an answer", default="an answer of 3 tokens")
def answer_loss(dice: Dice) -> Problem:
    prompt, answer = dice.integer(2, 5), dice.integer(2, 4)
    losses = [dice.integer(1, 9) for _ in range(prompt + answer - 1)]
    scored = losses[prompt - 1 :]
    dice.require(sum(scored) % answer == 0)
    mean = sum(scored) // answer
    first = "The last row of the prompt guesses the first token of the answer."
    slips = {
        first: frac(sum(scored[1:]), answer - 1),
        "That scores the prompt too.": frac(sum(losses), len(losses)),
        "That is the sum. Take the mean.": sum(scored),
    }
    return Problem(
        question=f"A prompt of {prompt} tokens is followed by an answer of {answer}, "
        "counting its end marker. From row 0 on, the rows' guesses at the next token "
        f"have the losses $${', '.join(map(str, losses))}.$$ Which is the first row "
        "that is scored, and what is the loss on the answer?",
        given={"prompt": prompt, "answer": answer, "losses": tuple(losses)},
        variant=f"an answer of {answer} tokens",
        parts=[
            ask.number("first row", prompt - 1, slips={first: prompt}),
            ask.number("loss", mean, slips=slips),
        ],
        steps=[
            f"The answer starts at position {prompt}, which row {prompt - 1} guesses.",
            f"From that row on, the losses add up to "
            f"${' + '.join(map(str, scored))} = {sum(scored)}$.",
            f"Their mean is ${sum(scored)}/{answer} = {mean}$.",
        ],
    )


@kind("The size of a set of adapters")
def adapter_size(dice: Dice) -> Problem:
    p, q = 10 * dice.integer(3, 9), 10 * dice.integer(2, 6)
    k, layers = dice.integer(2, 4), dice.integer(2, 6)
    one = k * (p + q)
    slips = {
        "That is for one layer.": one,
        "That is for rank 1.": layers * (p + q),
        "That counts $B$ alone. Add $C$.": layers * k * p,
    }
    return Problem(
        question=rf"In each of {layers} layers, one ${p} \times {q}$ matrix gets an "
        f"adapter of rank {k}. How many numbers are trained?",
        given={"p": p, "q": q, "k": k, "layers": layers},
        parts=[ask.number("numbers", layers * one, slips=slips)],
        steps=[
            rf"$B$ is ${p} \times {k}$, and $C$ is ${k} \times {q}$.",
            f"One adapter has ${p * k} + {k * q} = {one}$ numbers.",
            rf"In all there are ${layers} \cdot {one} = {layers * one}$.",
        ],
    )


@kind("The gradients of an adapter")
def factor_gradients(dice: Dice) -> Problem:
    B, C = dice.vector(2, -2, 3, zero=False), dice.vector(2, -2, 3, zero=False)
    D = dice.matrix(2, 2, -2, 3)
    dice.require(D[0, 1] != D[1, 0] and any(B != C))
    other = "Each factor's gradient uses the other factor."
    for_B = {other: D @ B, "Dot $C$ with the rows of $D$, not its columns.": C @ D}
    for_C = {other: C @ D, "Dot $B$ with the columns of $D$, not its rows.": D @ B}
    return Problem(
        question=f"An adapter has the column $B = {tex(B)}$ and the row "
        f"$C = {tex(C)}$. The gradient with respect to $W + BC$ is $$D = {tex(D)}.$$ "
        "Find the gradients with respect to $B$ and $C$.",
        given={"B": B, "C": C, "D": D},
        parts=[
            ask.vector(r"$\nabla_B L$", D @ C, slips=for_B),
            ask.vector(r"$\nabla_C L$", B @ D, slips=for_C),
        ],
        steps=[
            rf"Dot each row of $D$ with $C$: $DC^\top = {tex(D @ C)}$.",
            rf"Dot each column of $D$ with $B$: $B^\top D = {tex(B @ D)}$.",
        ],
    )
