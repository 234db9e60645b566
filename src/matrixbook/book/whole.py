"""Checks for tasks whose input may well be whole numbers, though the result is not."""

from typing import Any

import numpy as np

from matrixbook.exercises.exercise import Exercise, Function

CUT = (
    "An array of whole numbers drops the fraction of whatever is stored in it. "
    "`copy` and `zeros_like` keep that type: use `.astype(float)` or `np.zeros`."
)


def with_whole(whole: list[Any], cut: Function | None = None, **check: Any) -> Exercise:
    """Add the input `whole`, its lists made arrays, and the mistake that it shows.

    A tuple becomes a list of arrays. `cut` makes the mistake, where that does more than
    drop the result's fractions.
    """
    inputs, answer = check.pop("inputs"), check["answer"]
    given = tuple(map(_argument, whole))
    types = [np.array(a).dtype for a in given]

    def mistake(*arguments: Any) -> Any:
        if [np.array(a).dtype for a in arguments] != types:
            return answer(*arguments)
        return cut(*arguments) if cut else np.trunc(answer(*arguments).round(9))

    check["mistakes"] |= {CUT: mistake}
    return Exercise(lambda rng: [*inputs(rng), given], **check)


def _argument(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(np.array(value))
    return np.array(value) if isinstance(value, list) else value
