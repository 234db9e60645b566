"""Checks on the arguments that are not data: numbers, counts, switches, functions."""

import math
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from matrixbook.arrays import Array, as_vector, describe, is_numeric


def as_number(
    value: Any,
    name: str,
    *,
    least: float = -math.inf,
    above: float = -math.inf,
    most: float = math.inf,
    below: float = math.inf,
) -> float:
    """Return one finite real number within the limits. A boolean is a slip."""
    value = _unwrapped(value)
    if _is_boolean(value):
        raise ValueError(f"{name} must be a number, not {value}")
    if np.iterable(value) and not isinstance(value, str | bytes):
        kind = type(value).__name__
        raise ValueError(f"{name} must be a single number, not this {kind}")
    if not is_numeric(type(value)):
        raise ValueError(f"{name} has {describe(value)}")
    try:
        number = float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for float64") from None
    if not math.isfinite(number):
        cause = "a missing value (NaN)" if math.isnan(number) else "an infinite value"
        raise ValueError(f"{name} has {cause}")
    for holds, rule in [
        (number >= least, f"at least {least:g}"),
        (number > above, f"above {above:g}"),
        (number <= most, f"at most {most:g}"),
        (number < below, f"below {below:g}"),
    ]:
        if not holds:
            raise ValueError(f"{name} must be {rule}, not {value}")
    return number


def as_count(
    value: Any, name: str, least: int, most: float = math.inf, why: str = ""
) -> int:
    """Return a whole number from least to most; `why` explains the upper limit."""
    value = _unwrapped(value)
    if not is_whole(value):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    count = int(value)
    if count < least:
        raise ValueError(f"{name} must be at least {least}, not {count}")
    if count > most:
        raise ValueError(f"{name} is {count}, but {why or f'the most is {most}'}")
    return count


def as_flag(value: Any, name: str) -> bool:
    """Return True or False. Anything else is refused, since "no" would count as yes."""
    if not (_is_boolean(value) or is_whole(value) and value in (0, 1)):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def as_penalty(lam: Any, name: str = "lam") -> float:
    """Return a single penalty, 0 or more."""
    value = as_number(lam, name)
    if value < 0:
        raise ValueError(f"{name} has a negative value, {value:g}: λ must be 0 or more")
    return value


def as_penalties(lams: ArrayLike, name: str = "lams") -> Array:
    """Return one penalty or several as a new flat vector, none of them negative."""
    if not np.iterable(lams):
        return np.array([as_penalty(lams, name)])
    values = as_vector(lams, name).copy()
    if any(_is_boolean(_unwrapped(lam)) for lam in np.asarray(lams, object).flat):
        raise ValueError(f"{name} must hold numbers, not True or False")
    if values.min() < 0:
        place = f" at position {values.argmin()}" if len(values) > 1 else ""
        raise ValueError(
            f"{name} has a negative value{place}, {values.min():g}: λ must be 0 or more"
        )
    return values


def as_product(multiply: Any, x: Array) -> tuple[Array, Any]:
    """Return multiply(x) as a vector of x's length, and also as it came."""
    if not callable(multiply):
        raise ValueError("multiply must be a function: for a matrix A, pass A.dot")
    product = multiply(x.copy())
    y = as_vector(product, "multiply(x)")
    if len(y) != len(x):
        raise ValueError(f"multiply turned {len(x)} entries into {len(y)}")
    return y, product


def _unwrapped(value: Any) -> Any:
    """Take the number out of an array of no dimensions. A masked one stays masked."""
    return value[()] if isinstance(value, np.ndarray) and value.ndim == 0 else value


def _is_boolean(value: object) -> bool:
    return isinstance(value, bool | np.bool_)


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool | np.timedelta64)
