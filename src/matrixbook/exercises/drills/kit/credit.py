"""Which parts of an answer earn their share of a drill's points."""

from collections.abc import Sequence
from itertools import permutations, product
from typing import Any

import numpy as np

from matrixbook.exercises.drills.kit.judges import free
from matrixbook.exercises.drills.kit.marking import mark
from matrixbook.exercises.drills.kit.problem import Problem, fault_of_whole


def right_parts(problem: Problem, texts: Sequence[str]) -> list[bool]:
    """A part that only the whole can settle is tried with the key's other parts."""
    marks = mark(problem, texts)
    if marks.status == "passed":
        return [True] * len(texts)
    right = [each.status == "right" for each in marks.parts]
    labels = tuple(part.label for part in problem.parts)
    for index, each in enumerate(marks.parts):
        if each.status == "waiting":
            options = [
                _reordered(part.answer) if part.judge is free else [part.answer]
                for part in problem.parts
            ]
            read = problem.parts[index].read
            options[index] = [
                read(texts[index], d, labels) for d in ("exact", "rounded")
            ]
            right[index] = not all(
                fault_of_whole(problem, v) for v in product(*options)
            )
    if all(right):  # Each could be right, but they do not belong together.
        right[-1] = False
    return right


def _reordered(value: Any) -> list[Any]:
    """Eigenvalues, and the columns that go with them, may come in any order."""
    if np.ndim(value) != 2 or value.shape[1] > 4:
        return [value]
    orders = [list(order) for order in permutations(range(value.shape[1]))]
    both = [value[o][:, o] for o in orders if len(value) == len(o)]
    return [value[:, order] for order in orders] + both
