"""The rows that each fold of a cross-validation holds out, and those it trains on."""

from typing import Any

import numpy as np

from matrixbook.arrays import Indices
from matrixbook.arrays.arguments import as_count, is_whole
from matrixbook.arrays.frames import unframed
from matrixbook.arrays.labels import row_labels


def as_folds(
    folds: Any, n: int, X: Any, y: Any
) -> tuple[list[Indices], list[Indices] | None]:
    """Return each fold's held-out rows, and its training rows if not all the others.

    A count deals out the rows in the order `default_rng(0).permutation(n)`. A pandas
    Index holds the row labels of X or y, and anything else holds positions.
    """
    if n < 2:
        raise ValueError(f"cross-validation needs at least 2 rows, but X has {n}")
    if isinstance(folds, str):
        if folds != "loo":
            raise ValueError(
                f'folds must be a count, a list of index arrays or "loo", not {folds!r}'
            )
        return list(np.arange(n)[:, None]), None
    if not np.iterable(folds):
        why = f"there cannot be more folds than the {n} rows"
        count = as_count(folds, "folds", 2, n, why)
        return np.array_split(np.random.default_rng(0).permutation(n), count), None
    index = row_labels(y) if row_labels(X) is None else row_labels(X)
    given = [_parts(fold, f"folds[{i}]") for i, fold in enumerate(folds)]
    if not given:
        raise ValueError("folds is empty. A splitter's split can be read only once")
    _refuse_bare_labels([rows for fold in given for _, rows in fold], index)
    checked = [[_as_rows(*part, n, index) for part in fold] for fold in given]
    for i, (*train, test) in enumerate(checked):
        if not train and len(test) == n:
            raise ValueError(
                f"folds[{i}] holds out every row, leaving none to train on"
            )
        if train and len(both := np.intersect1d(train[0], test)):
            raise ValueError(f"folds[{i}] both trains and tests on row {both[0]}")
    held_out = [fold[-1] for fold in checked]
    if all(len(fold) == 1 or sum(map(len, fold)) == n for fold in checked):
        return held_out, None
    return held_out, [
        train[0] if train else np.delete(np.arange(n), test) for *train, test in checked
    ]


def _parts(fold: Any, name: str) -> list[tuple[str, Any]]:
    """Name a fold's one list of rows, or the two of a pair. An Index stays one."""
    is_pair = isinstance(fold, tuple | list) and len(fold) == 2
    parts = {name: fold}
    if is_pair and all(map(np.iterable, fold)):
        parts = {f"{name}[{i}]": rows for i, rows in enumerate(fold)}
    for name, rows in parts.items():
        if not hasattr(rows, "get_indexer"):
            parts[name] = list(unframed(rows, name)) if np.iterable(rows) else [None]
            if not all(map(is_whole, parts[name])):
                raise ValueError(
                    f"{name} must be a flat list of whole row numbers, not a mask or "
                    "labels. Give labels as a pandas Index"
                )
    return list(parts.items())


def _refuse_bare_labels(parts: list[Any], index: Any) -> None:
    """Refuse numbers such as `group.index.tolist()`, if the rows were reordered.

    They give themselves away by running in the order of the table's labels, as ten
    positions hardly do by chance.
    """
    bare = [rows for rows in parts if isinstance(rows, list) and len(rows) > 1]
    if index is None or index.is_monotonic_increasing or not index.is_unique:
        return
    places = (index.get_indexer(rows) for rows in bare)
    in_order = all(at[0] >= 0 and np.all(np.diff(at) > 0) for at in places)
    if in_order and sum(len(rows) - 1 for rows in bare) >= 10:
        raise ValueError(
            "folds seems to hold row labels, but plain numbers are positions. Pass "
            "labels as a pandas Index, such as group.index; if these are positions, "
            "call reset_index(drop=True) on X and y"
        )


def _as_rows(name: str, given: Any, n: int, index: Any) -> Indices:
    if not len(given):
        raise ValueError(f"{name} is empty")
    if not isinstance(given, list):
        if index is None or not index.is_unique:
            fault = (
                "X and y have none" if index is None else "the table's labels repeat"
            )
            raise ValueError(
                f"{name} holds row labels, but {fault}. Pass X as a DataFrame with a "
                "label for each row, or pass positions: np.flatnonzero(mask)"
            )
        labels, given = given, index.get_indexer(given)
        if given.min() < 0:
            raise ValueError(
                f"{name} holds {labels.tolist()[given.argmin()]!r}, which labels no row"
            )
    for row in (min(given), max(given)):
        if not 0 <= row < n:
            raise ValueError(f"{name} holds row {row}, but rows run from 0 to {n - 1}")
    rows, counts = np.unique(given, return_counts=True)
    if counts.max() > 1:
        raise ValueError(f"{name} holds row {rows[counts.argmax()]} more than once")
    return rows.astype(np.intp)
