"""The checks of `arrays`, for input with any number of axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from matrixbook.arrays import Array, as_floats
from matrixbook.arrays.frames import is_frame


def as_tensor(data: Any, name: str, *, minus_infinity: bool = False) -> Array:
    """Return finite float64 numbers in the shape of `data`, which may be empty.

    With `minus_infinity`, entries of −∞ pass too.
    """
    A = _read(data, name)
    fine = np.inf > A if minus_infinity else np.isfinite(A)
    if not fine.all():
        index = tuple(np.argwhere(~fine)[0].tolist())
        cause = "a missing value (NaN)" if np.isnan(A[index]) else "an infinite value"
        place = f" at position {list(index)}" if index else ""
        raise ValueError(f"{name} has {cause}{place}")
    return A


def _read(data: Any, name: str) -> Array:
    if type(data) is np.ndarray and data.dtype.kind in "biuf":
        return data.astype(np.float64, copy=False)
    axes = _count_axes(data)
    if axes == 0:
        single = data.reshape(1) if isinstance(data, np.ndarray) else [data]
        return as_floats(single, name).reshape(())
    if axes <= 2:
        return as_floats(data, name, empty=True)
    parts = [_read(part, f"{name}[{i}]") for i, part in enumerate(data)]
    if len({part.shape for part in parts}) > 1:
        raise ValueError(f"the parts of {name} differ in shape")
    return np.stack(parts) if parts else np.empty(data.shape)


def _count_axes(data: Any) -> int:
    """Unlike `np.ndim`, leave ragged lists for a better message to refuse."""
    if isinstance(data, Sequence) and not isinstance(data, str | bytes):
        return 1 + (_count_axes(data[0]) if data else 0)
    return 2 if is_frame(data) else np.ndim(data)
