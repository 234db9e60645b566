"""Polars and Arrow tables and columns, read by Narwhals once one has arrived."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def is_frame(data: object) -> bool:
    """Say whether this is a table or a column of Polars or Arrow."""
    homes = {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
    return bool(homes & {"polars", "pyarrow"}) and (
        np.iterable(data) or hasattr(data, "collect")
    )


def columns_of(data: Any, name: str = "X") -> list[Any]:
    """Return each column as a Narwhals series. One that has no name is called ""."""
    import narwhals as nw

    if hasattr(data, "collect"):
        raise ValueError(f"{name} is a query that has not run: pass {name}.collect()")
    if hasattr(data, "read_all"):
        raise ValueError(f"{name} is a stream of tables: pass {name}.read_all()")
    if hasattr(data, "column_names"):  # Narwhals reads no batch, and no repeated name
        return [columns_of(c)[0].alias(n) for c, n in zip(data, data.column_names)]
    if hasattr(data, "buffers"):  # nor an Arrow column that is all in one piece
        from pyarrow import chunked_array

        data = chunked_array([data])
    read = nw.from_native(data, allow_series=True)
    return [read] if isinstance(read, nw.Series) else list(read.iter_columns())


def unframed(data: Any, name: str) -> Any:
    """Return a table or column as the array that pandas would give, and else `data`."""
    if not is_frame(data):
        return data
    columns = [_entries(column) for column in columns_of(data, name)]
    if not hasattr(data, "schema"):
        return columns[0]
    return np.array(columns).T if columns else np.empty((len(data), 0))


def _entries(column: Any) -> NDArray[Any]:
    """Numbers have NaN for a gap. Anything else keeps its type, for the refusal."""
    kind = str(column.dtype)
    is_number = kind.startswith(("Float", "Int", "UInt")) and "128" not in kind
    if is_number or (kind == "Boolean" and not column.null_count()):
        return column.to_numpy()
    return np.fromiter(column.to_list(), object, len(column))
