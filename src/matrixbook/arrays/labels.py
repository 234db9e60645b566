"""The row and column labels of tables, read without importing pandas.

Arithmetic pairs numbers by position. Where labels say that the positions do not match,
the input is refused.
"""

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

from matrixbook.arrays.frames import columns_of, is_frame

Names: TypeAlias = tuple[Hashable, ...] | None


def column_names(X: Any, name: str = "X") -> Names:
    """Return the columns of a DataFrame, a named Series or a list of labelled rows."""
    if is_frame(X):
        found = tuple(column.name for column in columns_of(X, name))
        return None if found == ("",) else found
    if hasattr(X, "columns"):
        return tuple(X.columns)
    if row_labels(X) is not None:
        return None if X.name is None else (X.name,)
    if not isinstance(X, Sequence):
        return None
    if set(map(type, X)) <= {list, tuple, float, int}:  # spare a long list the search
        return None
    rows = [(i, names) for i, row in enumerate(X) if (names := _entry_names(row))]
    for i, names in rows:
        if names != rows[0][1]:
            raise ValueError(
                f"row {i} of {name} has the columns {list(names)}, "
                f"but row {rows[0][0]} has {list(rows[0][1])}"
            )
    return rows[0][1] if rows else None


def check_columns(X: Any, names: Names, name: str = "X") -> None:
    """Refuse X if it names its columns, and they are not these, in this order."""
    found = column_names(X, name)
    if names is None or found is None or found == names:
        return
    if _is_one_row(X, names):
        return  # its name labels the row, not a column
    missing = [column for column in names if column not in found]
    extra = [column for column in found if column not in names]
    detail = (
        f"missing {missing}, unexpected {extra}"
        if missing or extra
        else f"expected the order {list(names)}, got {list(found)}"
    )
    raise ValueError(f"the columns of {name} are not the fitted ones: {detail}")


def check_rows(X: Any, y: Any, x_name: str = "X", y_name: str = "y") -> None:
    """Refuse two objects of one length if both label their rows, and differently."""
    left, right = row_labels(X), row_labels(y)
    if left is None or right is None or left.equals(right):
        return
    left, right = left.astype(object), right.astype(object)  # compare labels, not types
    if left.equals(right):
        return
    for i, (ours, theirs) in enumerate(zip(left, right)):
        if not left[i : i + 1].equals(right[i : i + 1]):
            raise ValueError(
                f"the row labels of {x_name} and {y_name} differ: row {i} is {ours!r} "
                f"in {x_name} and {theirs!r} in {y_name}. To pair the rows by label, "
                f"pass {y_name}.loc[{x_name}.index]; by position, {y_name}.to_numpy()"
            )


def row_name(data: Any, row: int) -> str:
    """Name a row by its label, and by its position too where that differs."""
    index = row_labels(data)
    label = row if index is None else index[row : row + 1].tolist()[0]
    if isinstance(label, int) and label == row:
        return f"row {row}"
    return f"row {repr(label) if isinstance(label, str) else label} (position {row})"


def is_table(data: Any) -> bool:
    """Say whether this is a table or a column, of pandas, Polars or Arrow."""
    return row_labels(data) is not None or is_frame(data)


def row_labels(data: Any) -> Any:
    """Return the index of a pandas DataFrame or Series, and otherwise None."""
    index = getattr(data, "index", None)  # a list has a method of this name
    return index if hasattr(index, "equals") else None


def _entry_names(row: Any) -> Names:
    """Return the labels of a Series or the fields of a named tuple."""
    index = row_labels(row)
    return getattr(row, "_fields", None) if index is None else tuple(index)


def _is_one_row(X: Any, names: tuple[Hashable, ...]) -> bool:
    is_series = row_labels(X) is not None and X.ndim == 1
    return is_series and len(X) == len(names) and set(X.index) == set(names)
