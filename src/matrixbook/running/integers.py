"""Make whole numbers 64 bits wide, as in Jupyter, where NumPy's own are 32."""

import ast
import gc
import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

# What these return is widened.
MAKERS = """
    array asarray asanyarray arange linspace fromiter fromfunction loadtxt genfromtxt
    zeros ones empty full zeros_like ones_like empty_like full_like eye identity tri
    diag tile repeat reshape append where indices concatenate stack vstack hstack
    column_stack block sort unique bincount count_nonzero flatnonzero argmax argmin
    argsort searchsorted issubdtype
"""
# These could overflow on the way, so their operands are widened first.
ARITHMETIC = {
    1: "sum prod cumsum cumprod",
    2: "dot vdot inner outer kron cross convolve",
}
PLAIN = (list, tuple, range, int)
NARROW = (np.int32, np.intc)
METHODS = "astype sum cumsum argmax argmin argsort"


def use_64_bits() -> None:
    for name in MAKERS.split():
        setattr(np, name, _widened(getattr(np, name)))
    for operands, names in ARITHMETIC.items():
        for name in names.split():
            setattr(np, name, _widened(getattr(np, name), operands))
    np.linalg.matrix_power = _widened(np.linalg.matrix_power, 1)
    np.random.randint = _widened(np.random.randint)
    for name in METHODS.split():
        _methods(np.ndarray)[name] = _widened(getattr(np.ndarray, name))

    reduceat = np.ufunc.reduceat  # Unlike the rest of NumPy, it refuses wide indices.
    _methods(np.ufunc)["reduceat"] = lambda self, array, indices, *more, **options: (
        reduceat(self, array, np.asarray(indices, np.intp), *more, **options)
    )
    vars(sys)["_clear_internal_caches"]()
    # Or every array of whole numbers would print "dtype=int64".
    sys.modules["numpy._core.arrayprint"]._typelessdata.append(np.int64)


def _methods(kind: type) -> dict[str, Any]:
    """The dictionary behind a compiled type, which refuses `setattr`."""
    return gc.get_referents(vars(kind))[0]


def compare_widely(statement: ast.AST) -> None:
    """Read `A.dtype == int` as `A.dtype == "int64"`, which no patch to NumPy can do."""
    for node in ast.walk(statement):
        match node:
            case ast.Compare(ast.Attribute(attr="dtype"), _, others):
                for kinds in (others, getattr(others[0], "elts", [])):
                    for i, kind in enumerate(kinds):
                        if ast.unparse(kind) in ("int", "'int'"):
                            kinds[i] = ast.copy_location(ast.Constant("int64"), kind)


def _widened(function: Callable[..., Any], operands: int = 0) -> Any:
    def wide(value: Any, place: int = operands) -> Any:
        if place < operands and type(value) in PLAIN:
            return np.array(value)
        is_int = value is int or (type(value) is str and value == "int")
        return np.int64 if is_int else value

    kinds = {type, str, *(PLAIN if operands else ())}

    # Most calls have nothing to widen, and some are made a million times.
    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        if "dtype" in options:
            options["dtype"] = wide(options["dtype"])
        if not kinds.isdisjoint(map(type, arguments)):
            arguments = tuple(map(wide, arguments, range(len(arguments))))
        result = function(*arguments, **options)
        if getattr(getattr(result, "dtype", None), "type", None) not in NARROW:
            return result
        asked = any(map(_is_narrow, [*arguments, *options.values()]))
        return result if asked else result.astype(np.int64)

    return call


def _is_narrow(value: Any) -> bool:
    """Whether this is a 32-bit integer, an array of them, or a name of their type."""
    if isinstance(value, np.ndarray | np.generic | np.dtype):
        return getattr(value, "dtype", value) == np.int32
    names = (*NARROW, "int32", "intp", "i4", "<i4", "i", "l")
    return isinstance(value, type | str) and value in names
