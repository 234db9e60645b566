"""An instructor's own exercise and drill. Students never receive this file."""

import numpy as np

from matrixbook.exercises.drills.kit import Problem, ask, kind, products, tex
from matrixbook.exercises.exercise import Exercise


def tables(rng):
    yield (np.array([[3.0, 4.0], [0.0, -2.0]]),)
    yield (rng.normal(size=(5, 3)),)


EXERCISES = {
    "row_lengths": Exercise(
        inputs=tables,
        answer=lambda X: np.linalg.norm(X, axis=1),
        mistakes={"Take the square root.": lambda X: np.sum(X**2, axis=1)},
    )
}


@kind("A squared length")
def squared_length(dice):
    v = dice.vector(3, zero=False)
    slips = {"Square each entry before you add.": sum(v) ** 2}
    return Problem(
        question=f"Find the squared length of $v = {tex(v)}$.",
        given={"v": v},
        parts=[ask.number("The squared length", v @ v, slips=slips)],
        steps=[f"Multiply $v$ by itself: ${products(v, v)} = {v @ v}$."],
    )
