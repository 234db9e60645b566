"""Carry a returned value as JSON, which runs nothing when it is read."""

import base64
from numbers import Number
from typing import Any

import numpy as np

NUMERIC = "biufc"


def encode(value: Any) -> Any:
    if value is None or type(value) in (str, bool, int, float):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple | list):
        kind = "tuple" if isinstance(value, tuple) else "list"
        return {kind: [encode(part) for part in value]}
    array = np.asarray(value)
    if array.dtype == object and all(isinstance(x, Number) for x in array.flat):
        array = np.real_if_close(array.astype(complex))
    if array.dtype.kind not in NUMERIC:
        return {"other": type(value).__name__, "text": repr(value)[:300]}
    if array.dtype.char in "gG":  # Each kind of processor lays these out its own way.
        array = array.astype(complex if array.dtype.kind == "c" else float)
    data = base64.b64encode(array.tobytes()).decode()
    return {"dtype": array.dtype.str, "shape": array.shape, "data": data}


def decode(value: Any) -> Any:
    """Raises ValueError or TypeError on anything that `encode` could not have made."""
    match value:
        case None | str() | int() | float():
            return value
        case {"tuple": list(parts)}:
            return tuple(map(decode, parts))
        case {"list": list(parts)}:
            return list(map(decode, parts))
        case {"other": str(name), "text": str(text)}:
            return type(name, (), {"__repr__": lambda self: text})()
        case {"dtype": str(dtype), "shape": list(shape), "data": str(data)}:
            if np.dtype(dtype).kind in NUMERIC:
                array = np.frombuffer(base64.b64decode(data), dtype)
                return array.reshape(shape).copy()[()]
    raise ValueError("not plain data")
