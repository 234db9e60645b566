"""Array-like in, checked float64 array out.

Errors name the argument and the place. Rows and columns are counted from 0, and a
DataFrame's go by their labels. A result may share memory with its argument, so
treat it as read-only.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from matrixbook.arrays import advice
from matrixbook.arrays.frames import columns_of, is_frame, unframed
from matrixbook.arrays.labels import (
    Names,
    check_columns,
    check_rows,
    column_names,
    is_table,
    row_name,
)

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
SVD: TypeAlias = tuple[Array, Array, Array]  # U, s, Vt

EPS = 2.0**-52  # machine precision: the gap between 1 and the next float64
FLAT_HINT = ". A flat array is one column: write a single row as [row]"

# Found by name, since NumPy, pandas and Narwhals each have types of their own.
NARROW_TYPES = {
    "bfloat16": 2.0**-7,
    "float16": 2.0**-10,
    "halffloat": 2.0**-10,
    "float32": 2.0**-23,
    "float[pyarrow]": 2.0**-23,
}


def as_matrix(
    X: ArrayLike, name: str = "X", *, gaps: bool = False, empty: bool = False
) -> Array:
    """Return X as a finite n × p matrix. A flat X is one column.

    With `gaps`, a missing value in any spelling becomes NaN. With `empty`, X may have
    no rows.
    """
    A = as_floats(X, name, gaps=gaps, empty=empty)
    fine = ~np.isinf(A) if gaps else np.isfinite(A)
    if not fine.all():
        index = tuple(np.argwhere(~fine)[0])
        if np.isnan(A[index]):
            raise _refusal(X, name, "a missing value (NaN)", index, _gap_advice(X))
        raise _refusal(X, name, "an infinite value", index)
    return A if A.ndim == 2 else A[:, None]


def as_vector(y: ArrayLike, name: str = "y", *, empty: bool = False) -> Array:
    """Return y, flat or a single column, as a flat finite vector."""
    A = as_matrix(y, name, empty=empty)
    if A.shape[1] != 1:
        raise ValueError(
            f"{name} must be flat or a single column, but has shape {A.shape}"
        )
    return A[:, 0]


def as_table(X: ArrayLike, y: ArrayLike) -> Array:
    """Return a new matrix that holds the columns of X, and then y."""
    features, target = as_matrix(X), as_vector(y)
    if len(features) != len(target):
        raise ValueError(
            f"X and y differ in length: X has {len(features)} rows "
            f"and y has {len(target)}"
        )
    check_rows(X, y)
    return np.column_stack([features, target])


def as_pair(A: ArrayLike, B: ArrayLike) -> tuple[Array, Array]:
    """Return two matrices with the same columns. Either may have no rows."""
    left, right = as_matrix(A, "A", empty=True), as_matrix(B, "B", empty=True)
    ours, theirs = column_names(A, "A"), column_names(B, "B")
    if ours and theirs and ours != theirs and np.ndim(A) == np.ndim(B) == 2:
        raise ValueError(
            f"the columns of A and B differ: A has {list(ours)}, B has {list(theirs)}"
        )
    if not len(left) or not len(right):
        return left[:, :0], right[:, :0]
    if left.shape[1] != right.shape[1]:
        raise ValueError(
            f"A has {left.shape[1]} column(s), but B has {right.shape[1]}"
            + (FLAT_HINT if 1 in (np.ndim(A), np.ndim(B)) else "")
        )
    return left, right


def as_new_rows(X: ArrayLike, p: int, names: Names = None, name: str = "X") -> Array:
    """Return X as a matrix, if its columns are the p that a model was fitted to."""
    check_columns(X, names, name)
    A = as_matrix(X, name, empty=True)
    if len(A) == 0 and np.ndim(X) == 1:  # [] is no rows, of any width
        return np.empty((0, p))
    if A.shape[1] != p:
        raise ValueError(
            f"{name} has {A.shape[1]} column(s), but the fitted model takes {p}"
            + (FLAT_HINT if A.shape == (p, 1) else "")
        )
    return A


def as_floats(
    data: ArrayLike, name: str, *, gaps: bool = False, empty: bool = False
) -> Array:
    """Return one or two dimensions of float64, which may hold NaN and infinities."""
    A = _as_array(data, name)
    if A.size == 0 and not (empty and len(A) == 0):
        raise ValueError(f"{name} is empty: its shape is {A.shape}")
    column_names(data, name)  # refuses rows that disagree about them
    hidden = np.ma.getmaskarray(A) if np.ma.is_masked(A) else None
    if hidden is not None and not gaps:
        raise _refusal(data, name, "a missing (masked) value", np.argwhere(hidden)[0])

    A = np.asarray(A)
    if A.dtype.kind not in "biuf":
        A = A if A.dtype.kind in "OmM" else _as_objects(data)
        if not all(map(is_numeric, set(map(type, A.flat)))):
            missing = np.zeros(A.shape, bool) if hidden is None else hidden.copy()
            for index, value in np.ndenumerate(A):
                missing[index] |= gaps and _is_missing(value)
                if not (missing[index] or is_numeric(type(value))):
                    raise _not_a_number(data, name, A, index)
            A = np.where(missing, np.nan, A.astype(object))
    try:
        A = A.astype(np.float64, copy=False)
    except OverflowError:
        raise ValueError(f"{name} has a number too large for float64") from None
    return A if hidden is None else np.where(hidden, np.nan, A)


def precision(*tables: Any) -> Array:
    """Return the machine precision at which each column of the tables was stored.

    It is EPS except in a narrow type such as float32, whose rounding stays in the
    numbers when they are widened. Check the tables first.
    """
    return np.concatenate([_column_eps(table) for table in tables])


def in_range(
    values: Array, what: str, nonzero: NDArray[np.bool_] | bool = False
) -> Array:
    """Return a result, unless it overflowed, or underflowed where it is `nonzero`."""
    too_large = not np.isfinite(values).all()
    too_small = nonzero is not False and np.any(nonzero & (np.abs(values) < 2.0**-1022))
    if too_large or too_small:
        size = "large" if too_large else "small"
        raise ValueError(f"{what} would be too {size} for float64: rescale the data")
    return values


def is_numeric(kind: type) -> bool:
    """Say whether values of this type are real numbers. Booleans are."""
    # NumPy counts a time span as an integer, though its unit would be lost.
    return issubclass(kind, Real | Decimal | np.bool_) and kind is not np.timedelta64


def describe(value: object) -> str:
    """Say, for an error message, what this is that should have been a number."""
    if _is_missing(value):
        return f"a missing value ({value})"
    if isinstance(value, str | bytes):
        return f"text ({value!r:.40}) in place of a number"
    if isinstance(value, complex | np.complexfloating):
        return f"a complex number ({value})"
    return f"a value of type {type(value).__name__} in place of a number"


def _is_missing(value: object) -> bool:
    kind = type(value).__name__
    return value is None or kind in ("NAType", "NaTType", "MaskedConstant")


def _gap_advice(data: object) -> str:
    return advice.GAPS if is_table(data) else ""


def _not_a_number(
    data: object, name: str, A: NDArray[Any], index: tuple[int, ...]
) -> ValueError:
    """Refuse the entry at `index` or, if that is text, the entry that made it so."""
    value = A[index]
    if _is_missing(value):
        return _refusal(data, name, describe(value), index, _gap_advice(data))
    if not isinstance(value, str):
        return _refusal(data, name, describe(value), index, advice.for_value(value))
    # One word makes a file's reader keep the whole column, or the table, as text.
    words = (
        (at, entry)
        for at, entry in np.ndenumerate(A)
        if isinstance(entry, str) and not advice.reads_as_number(entry)
    )
    index, value = next(words, (index, value))
    entries = A if A.ndim == 1 else A[:, index[1]]
    column = (v for v in entries if not _is_missing(v) and v == v)
    is_data = name in ("X", "y") or is_table(data)
    remedy = advice.for_text(str(value), column, name == "y") if is_data else ""
    return _refusal(data, name, describe(str(value)), index, remedy)


def _refusal(
    data: object, name: str, cause: str, index: Iterable[Any], remedy: str = ""
) -> ValueError:
    row, *columns = (int(i) for i in index)
    names = column_names(data)
    place = "".join(f", column {names[j] if names else j!r}" for j in columns)
    fault = f"{name} has {cause} at {row_name(data, row)}{place}"
    return ValueError(f"{fault}. {remedy}" if remedy else fault)


def _as_array(data: Any, name: str) -> NDArray[Any]:
    """Return a flat or two-dimensional array, of any type."""
    if isinstance(data, str | PathLike):
        text = fspath(data)
        raise ValueError(
            f"{name} must hold numbers, but is the name {text!r:.200}. Read a file "
            "with table = pd.read_csv(name), and pass columns of it: table[name]"
        )
    data = unframed(data, name)
    if hasattr(data, "toarray"):
        raise ValueError(f"{name} is sparse: pass {name}.toarray()")
    if hasattr(data, "__dask_graph__"):  # converting it directly would drop a mask
        data = data.compute()
    try:
        # Only np.ma keeps the masks of rows that come in a sequence.
        nested = isinstance(data, Sequence) and not isinstance(data, str | bytes)
        A = np.ma.asarray(list(data)) if nested else np.asanyarray(data)
    except ValueError as error:
        raise ValueError(f"the rows of {name} differ in length") from error
    if A.ndim not in (1, 2):
        raise ValueError(
            f"{name} must have one or two dimensions, but this "
            f"{type(data).__name__} has shape {A.shape}"
        )
    return A


def _as_objects(data: Any) -> NDArray[np.object_]:
    """Keep each entry's own type: one odd one turns a whole array into text."""
    return np.asarray(data.astype(object) if hasattr(data, "astype") else data, object)


def _column_eps(table: Any) -> Array:
    if is_frame(table):
        return np.array([_eps(column.dtype) for column in columns_of(table)])
    if hasattr(table, "columns") and hasattr(table, "dtypes"):
        return np.array([_eps(kind) for kind in table.dtypes])
    if getattr(table, "dtype", object) != np.dtype(object):
        return np.full(table.shape[1] if table.ndim == 2 else 1, _eps(table.dtype))
    first: Any = next(iter(table), 0.0)  # with no type of its own, its first row speaks
    if getattr(first, "dtype", object) != np.dtype(object):
        return np.full(np.size(first), _eps(first.dtype))
    kinds: list[Any] = [type(x) for x in (first if np.ndim(first) else [first])]
    return np.array([_eps(kind) for kind in kinds])


@lru_cache(64, typed=True)  # naming a type is slow, and a wide table repeats a few
def _eps(kind: Any) -> float:
    label = str(getattr(getattr(kind, "categories", None), "dtype", kind)).lower()
    return next((eps for name, eps in NARROW_TYPES.items() if name in label), EPS)
