"""Blocks of rows in, checked float64 blocks out, one at a time.

Errors name the block, and then the row within it. Both are counted from 0.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from matrixbook.arrays import Array, as_matrix, as_table, precision
from matrixbook.arrays.frames import unframed
from matrixbook.arrays.labels import Names, column_names


class FileBlocks:
    """The array in a .npy file. Each loop reads it from the start, `rows` at a time."""

    def __init__(self, path: str | PathLike, rows: int) -> None:
        self.path, self.rows = Path(path).absolute(), rows
        self._name = str(path)
        self._open()  # refuse a bad file where it is named

    def __iter__(self) -> Iterator[NDArray[Any]]:
        shape = self._open().shape
        for start in range(0, shape[0], self.rows):
            yield self._read(start, shape)

    def _read(self, start: int, shape: tuple[int, ...]) -> NDArray[Any]:
        # A map that stayed open would keep every page that it had read in memory.
        table = self._open()
        if table.shape != shape:
            raise ValueError(f"{self._name} changed while it was being read")
        # pandas cannot work with the other byte order. A narrow type stays narrow.
        return np.array(table[start : start + self.rows], table.dtype.newbyteorder("="))

    def _open(self) -> NDArray[Any]:
        def refusal(fault: str) -> ValueError:
            advice = "Write one array of numbers with np.save"
            return ValueError(f"{self._name} {fault}. {advice}")

        try:
            table = np.lib.format.open_memmap(self.path, mode="r")
        except ValueError as error:
            raise refusal(f"is not a whole .npy file of numbers ({error})") from None
        if table.dtype.kind not in "biuf" or table.ndim == 0:
            found = f"{table.dtype} in the shape {table.shape}"
            raise refusal(f"holds {found}, not rows of real numbers")
        spare = self.path.stat().st_size - table.offset - table.nbytes
        if spare:
            raise refusal(f"has {spare:,} more bytes after its first array")
        return table


@contextmanager
def used_up(blocks: Iterable[Any]) -> Iterator[None]:
    """If the reading fails, leave no tail that a second fit could take for the whole.

    An iterator is closed. One that cannot be, such as a `zip`, is read to its end.
    """
    try:
        yield
    except BaseException as error:
        if isinstance(blocks, Iterator):
            with suppress(Exception):  # the first error is the one to report
                getattr(blocks, "close", lambda: None)()
                if isinstance(error, Exception):  # an interrupt must stop the reading
                    for _ in blocks:
                        pass
        raise


def checked_blocks(
    blocks: Iterable[Any], *, pairs: bool
) -> Iterator[tuple[Array, Array, Names]]:
    """Yield each block, its columns' precision, and the names of X's, once known.

    With `pairs`, each block is (X, y), and comes out as X with y for a last column.
    Blocks with no rows are passed over, since a filter may leave some.
    """
    if isinstance(blocks, str | bytes | PathLike) or not np.iterable(blocks):
        raise ValueError(
            f"expected blocks of rows, not this {type(blocks).__name__}. "
            "read_blocks(path) gives those of a .npy file"
        )
    p, names = None, None
    for index, block in enumerate(blocks):
        try:
            parts = _split(block, pairs)
            shapes = [_shape(part, name) for part, name in zip(parts, "Xy")]
            if all(shape[:1] == (0,) for shape in shapes):
                continue
            # A table passed whole would be read as many flat blocks, one to a row.
            flat_is_column = shapes[1] if pairs else isinstance(blocks, FileBlocks)
            width = _width(shapes[0], bool(flat_is_column))
            p, names = p or width, names or column_names(parts[0])
            _compare(width, column_names(parts[0]), p, names)
            A = as_table(*parts) if pairs else as_matrix(block)
        except ValueError as error:
            raise ValueError(f"block {index}: {error}") from None
        yield A, precision(*parts), names


def dask_blocks(table: Any) -> list[Any]:
    """Return a Dask array as delayed blocks of whole rows."""
    if hasattr(table, "to_dask_array"):
        raise ValueError("table is a Dask DataFrame: pass table.to_dask_array()")
    if not hasattr(table, "rechunk") or not hasattr(table, "to_delayed"):
        raise ValueError(
            f"table must be a Dask array, not this {type(table).__name__}. "
            'To get Dask: pip install "dask[array,distributed]"'
        )
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(
            f"table must have rows and columns, but has shape {table.shape}"
        )
    return list(table.rechunk({1: -1}).to_delayed().ravel())


def _split(block: Any, pairs: bool) -> tuple[Any, ...]:
    if not pairs:
        return (block,)
    if not (isinstance(block, tuple | list) and len(block) == 2):
        raise ValueError(
            f"expected a pair (X, y), not this {type(block).__name__}. "
            "Write a single block as [(X, y)]"
        )
    return tuple(block)


def _shape(part: Any, name: str) -> tuple[int, ...]:
    part = unframed(part, name)
    try:
        return np.shape(part)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length") from None


def _width(shape: tuple[int, ...], flat_is_column: bool) -> int:
    if len(shape) == 1 and flat_is_column:
        return 1
    if len(shape) != 2:
        raise ValueError(
            f"X must have rows and columns, but has shape {shape}. Write a "
            "single block in a list of its own, and a single column as x[:, None]"
        )
    return shape[1]


def _compare(width: int, found: Names, p: int, names: Names) -> None:
    if names is not None and found is not None and found != names:
        raise ValueError(
            f"X has the columns {list(found)}, but earlier blocks have {list(names)}"
        )
    if width != p:
        raise ValueError(f"X has {width} column(s), but earlier blocks have {p}")
