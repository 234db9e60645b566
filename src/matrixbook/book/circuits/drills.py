"""Drills on the copying circuit, a head's two matrices, and shares of a logit."""

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    exact,
    kind,
    products,
    tex,
    total,
)


@kind("The copying circuit by hand", default="8 letters")
def induction(dice: Dice) -> Problem:
    text = "".join(dice.choice("abc") for _ in range(dice.integer(7, 9)))
    last = text[-1]
    found = [j for j in range(1, len(text)) if text[j - 1] == last]
    dice.require(2 <= len(found) <= 4 and len(set(text)) == 3)

    def shares(places: list[int]) -> object:
        counts = exact([sum(text[j] == letter for j in places) for letter in "abc"])
        return counts / len(places)

    slips = {
        "Those are the earlier copies. The head looks one place after each.": shares(
            [j - 1 for j in found]
        ),
        "Every match has the same score, so they share the weight.": shares(found[-1:]),
    }
    return Problem(
        question=f"The copying circuit reads `{text}`. Each position has noted the "
        "letter before it. The last position shares its weight equally among those "
        "whose note is its own letter, and fetches their letters. How much of `a`, `b` "
        "and `c` does it fetch?",
        given={"text": text},
        variant=f"{len(text)} letters",
        parts=[ask.vector("shares of a, b and c", shares(found), slips=slips)],
        steps=[
            f"The last letter is `{last}`. Counting from 0, the positions that come "
            f"just after `{last}` are {', '.join(map(str, found))}.",
            f"Their own letters are {', '.join(f'`{text[j]}`' for j in found)}, and "
            f"each gets the weight $1/{len(found)}$.",
            f"Add up the weights of each letter: ${tex(shares(found))}$.",
        ],
    )


@kind("The matrix behind a head", first_in="attention")
def score_matrix(dice: Dice) -> Problem:
    W_Q, W_K = dice.matrix(2, 1, -2, 3), dice.matrix(2, 1, -2, 3)
    x, z = dice.vector(2, -1, 2), dice.vector(2, -1, 2)
    M = W_Q @ W_K.T
    score = x @ M @ z
    swapped = {"The token that asks stands on the left of $M$.": z @ M @ x}
    return Problem(
        question=rf"A head has $d = 1$, no biases, and $$W_Q = {tex(W_Q)}, \quad W_K = "
        rf"{tex(W_K)}.$$ Find $M = W_Q W_K^\top$, and the score that the token "
        f"${tex(x)}$ gives to the token ${tex(z)}$.",
        given={"W_Q": W_Q, "W_K": W_K, "x": x, "z": z},
        parts=[
            ask.matrix("$M$", M, slips={"That is the transpose.": M.T}),
            ask.number("score", score, slips=swapped),
        ],
        steps=[
            "Entry $(i, j)$ is entry $i$ of $W_Q$ times entry $j$ of $W_K$: "
            f"$$M = {tex(M)}.$$",
            f"The row ${tex(x)}$ times $M$ is ${tex(x @ M)}$.",
            f"Dot that with the other token: ${products(x @ M, z)} = {score}$.",
        ],
    )


@kind("What a head writes")
def written(dice: Dice) -> Problem:
    W_V, W_O = dice.matrix(2, 1, -2, 3), dice.matrix(1, 2, -2, 3)
    z = dice.vector(2, -2, 3)
    N = W_V @ W_O
    dice.require((z @ N).any())
    return Problem(
        question=rf"A head has $d = 1$ and $$W_V = {tex(W_V)}, \quad W_O = {tex(W_O)}."
        f"$$ Find $N = W_V W_O$. A token puts all its weight on the row ${tex(z)}$. "
        "What does the head add to that token's row?",
        given={"W_V": W_V, "W_O": W_O, "z": z},
        parts=[
            ask.matrix("$N$", N, slips={"That is the transpose.": N.T}),
            ask.vector(
                "added", z @ N, slips={"The row stands on the left of $N$.": N @ z}
            ),
        ],
        steps=[
            "Entry $(i, j)$ is entry $i$ of $W_V$ times entry $j$ of $W_O$: "
            f"$$N = {tex(N)}.$$",
            f"The row's value is ${products(z, W_V[:, 0])} = {z @ W_V[:, 0]}$.",
            f"That many times $W_O$ is ${tex(z @ N)}$, which is the row times $N$.",
        ],
    )


@kind("Shares of a logit")
def shares(dice: Dice) -> Problem:
    x = exact(dice.choice([[1, 7], [7, 1], [-1, 7], [7, -1], [5, 5], [5, -5]]))
    first, second = dice.vector(2, -2, 4), dice.vector(2, -2, 4)
    third, e = x - first - second, dice.vector(2, -2, 3, zero=False)
    dots = exact([first @ e, second @ e, third @ e])
    return Problem(
        question=f"The last row of a stream is the sum of the parts ${tex(first)}$, "
        f"${tex(second)}$ and ${tex(third)}$. The gains are 1, and a token has the "
        f"embedding ${tex(e)}$. Find each part's share of that token's logit.",
        given={"first": first, "second": second, "third": third, "e": e},
        parts=[
            ask.vector(
                "shares",
                dots / 5,
                slips={"Now divide by the root mean square of the whole row.": dots},
            )
        ],
        steps=[
            f"The whole row is ${tex(x)}$. Its squares have the mean "
            f"$({total(x * x)})/2 = 25$, so its root mean square is 5.",
            f"Dot each part with the embedding: ${tex(dots)}$.",
            f"Divide each by 5: $${tex(dots / 5)}.$$",
        ],
    )
