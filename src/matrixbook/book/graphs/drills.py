"""Drills on adjacency matrices, random walks, Laplacians and k-means."""

from itertools import combinations, permutations
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit import (
    Dice,
    Problem,
    ask,
    exact,
    frac,
    kind,
    tex,
    total,
)


def _arrows(dice: Dice, n: int, count: int) -> tuple[str, Any]:
    """A directed graph, as a list in words and as its adjacency matrix."""
    pairs = sorted(dice.sample(list(permutations(range(n), 2)), count))
    A = np.zeros((n, n), int)
    A[tuple(np.transpose(pairs))] = 1
    return ", ".join(rf"${i} \to {j}$" for i, j in pairs), exact(A)


@kind("An adjacency matrix", default="4 arrows")
def adjacency(dice: Dice) -> Problem:
    listed, A = _arrows(dice, 4, dice.integer(3, 5))
    arriving = A.sum(axis=0)
    return Problem(
        question=f"A graph on the nodes 0 to 3 has the arrows {listed}. Write its "
        "adjacency matrix and its in-degrees.",
        given={"listed": listed},
        variant=f"{A.sum()} arrows",
        parts=[
            ask.matrix("$A$", A, slips={"The row is where the arrow starts.": A.T}),
            ask.vector(
                "In-degrees",
                arriving,
                slips={"Those are the out-degrees.": A.sum(axis=1)},
            ),
        ],
        steps=[
            f"An arrow from $i$ to $j$ puts a 1 at $(i, j)$: $$A = {tex(A)}.$$",
            f"Arrows that arrive at a node are in its column. The columns add up to "
            f"${tex(arriving)}$.",
        ],
    )


@kind("A step of PageRank", default="3 arrows, 1 dangling")
def pagerank_step(dice: Dice) -> Problem:
    listed, A = _arrows(dice, 3, dice.integer(3, 4))
    x = 12 * dice.vector(3, 1, 3)
    followed, steps = exact([0, 0, 0]), []
    for i, row in enumerate(A):
        if row.sum() == 0:
            steps.append(f"Node {i} is dangling, so nobody follows an arrow from it.")
            continue
        each = x[i] / 2 / row.sum()
        followed = followed + each * row
        steps.append(
            f"Half of node {i}'s {x[i]} readers follow an arrow, which sends "
            f"${tex(each * row)}$ to the three nodes."
        )
    rest = x.sum() - followed.sum()
    slips = {
        "Now spread the readers who followed no arrow.": followed,
        "The readers at a dangling node all jump.": followed + x.sum() / 6,
    }
    return Problem(
        question=f"Nodes 0, 1 and 2 have the arrows {listed}, and hold ${tex(x)}$ "
        rf"readers. Where are they after one step with $\alpha = {frac(1, 2)}$?",
        given={"A": A, "x": x},
        variant=f"{A.sum()} arrows, {sum(not any(row) for row in A)} dangling",
        parts=[ask.vector("The crowd", followed + rest / 3, slips=slips)],
        steps=[
            *steps,
            f"Together that is ${tex(followed)}$. The other {rest} readers jump, "
            f"{rest / 3} to each node, which makes ${tex(followed + rest / 3)}$.",
        ],
    )


@kind("A Laplacian")
def laplacian(dice: Dice) -> Problem:
    pairs = sorted(dice.sample(list(combinations(range(4), 2)), dice.integer(3, 4)))
    x = dice.vector(4, -2, 3)
    links = np.zeros((4, 4), int)
    links[tuple(np.transpose(pairs))] = 1
    W = exact(links + links.T)
    D = exact(np.diag((links + links.T).sum(axis=1)))
    gaps = exact([x[i] - x[j] for i, j in pairs])
    listed = ", ".join(f"{i}–{j}" for i, j in pairs)
    slips = {"Subtract $W$ from $D$.": W - D, "An edge gives $-1$.": D + W}
    return Problem(
        question=f"Nodes 0 to 3 have the edges {listed}, each of weight 1. Write the "
        rf"Laplacian, and find $x^\top L x$ for $x = {tex(x)}$.",
        given={"W": W, "x": x},
        variant=f"{len(pairs)} edges",
        parts=[
            ask.matrix("$L$", D - W, slips=slips),
            ask.number(
                r"$x^\top L x$",
                gaps @ gaps,
                slips={"Count each edge once.": 2 * (gaps @ gaps)},
            ),
        ],
        steps=[
            f"The degrees are ${tex(W.sum(axis=1))}$. They go on the diagonal.",
            f"Each edge puts $-1$ in two places: $$L = {tex(D - W)}.$$",
            f"Across the edges, in order, $x$ differs by ${tex(gaps)}$.",
            f"The squares add up to ${total(gaps * gaps)} = {gaps @ gaps}$.",
        ],
    )


@kind("A round of k-means")
def k_means_round(dice: Dice) -> Problem:
    x = exact(sorted(dice.sample(range(16), 5)))
    centres = exact(sorted(dice.sample(list(x), 2)))
    border = centres.sum() / 2
    dice.require(all(value != border for value in x))
    low, high = exact([v for v in x if v < border]), exact([v for v in x if v > border])
    moved = exact([low.sum() / len(low), high.sum() / len(high)])
    slips = {
        "Divide each sum by the size of its own group.": exact([low.sum(), high.sum()])
        / 5,
        "Now move each centre to the mean of its group.": centres,
    }
    return Problem(
        question=f"Five points on a line lie at ${tex(x)}$, and two centres at "
        f"${tex(centres)}$. Where are the centres after one round of k-means?",
        given={"x": x, "centres": centres},
        parts=[ask.vector("The centres", moved, slips=slips)],
        steps=[
            f"The border lies halfway between the centres, at ${border}$.",
            f"Those below it have the mean $({total(low)})/{len(low)} = {moved[0]}$.",
            f"Those above it have the mean $({total(high)})/{len(high)} = {moved[1]}$.",
        ],
    )
