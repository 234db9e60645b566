import math
import re

import numpy as np

STATES = [
    {"first": first, "second": second}
    for first, second in [
        ("4, 3", "4"),
        ("4, 3", "(4, 1)"),
        ("6", "6, 1"),
        ("2 × 1 × 3", "[2, 3, 1]"),
        ("", ""),
        ("", "5,"),
        ("0, 3", "1"),
        ("0", "2"),
        ("9999,9999,9999,9999", "1"),
        ("1, 2, 3, 4, 5", "1"),
        ("10000", "1"),
        ("3", "-1"),
        ("2.5", "3"),
        ("three", "<b>3</b>"),
    ]
]


def readouts(state, data):
    shapes = [re.findall(r"[^ ,()\[\]x×]+", state[key]) for key in ("first", "second")]
    words = shapes[0] + shapes[1]
    if max(map(len, shapes)) > 4 or any(len(w) > 4 or not w.isdigit() for w in words):
        advice = "Type up to four whole numbers below 10000, with commas between."
        return {"result": advice}
    try:
        result = np.broadcast_shapes(*(tuple(map(int, shape)) for shape in shapes))
    except ValueError:
        return {"result": "these shapes do not broadcast"}
    return {"result": str(result), "entries": str(math.prod(result))}
