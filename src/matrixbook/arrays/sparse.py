"""SciPy sparse matrices in, checked. SciPy is imported only once one has arrived."""

import sys
from typing import Any, TypeAlias

import numpy as np

Sparse: TypeAlias = Any  # naming SciPy's types would import it


def is_sparse(A: object) -> bool:
    module = sys.modules.get("scipy.sparse")
    return module is not None and bool(module.issparse(A))


def as_sparse(A: Sparse, name: str, *, empty: bool = False) -> Sparse:
    """Return a new finite float64 `csr_array`. Entries stored twice are added."""
    from scipy.sparse import coo_array, csr_array

    if A.ndim != 2:
        raise ValueError(f"{name} must have two dimensions, but has shape {A.shape}")
    if 0 in A.shape and not empty:
        raise ValueError(f"{name} is empty: its shape is {A.shape}")
    if A.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {A.dtype}")
    if A.format == "coo":  # widen first: repeats would overflow a narrow type
        A = coo_array((A.data.astype(float), (A.row, A.col)), shape=A.shape)
    checked = csr_array(A, dtype=float, copy=True)
    checked.sum_duplicates()
    if (bad := np.flatnonzero(~np.isfinite(checked.data))).size:
        missing = np.isnan(checked.data[bad[0]])
        cause = "a missing value (NaN)" if missing else "an infinite value"
        row = np.searchsorted(checked.indptr, bad[0], side="right") - 1
        raise ValueError(
            f"{name} has {cause} at row {row}, column {checked.indices[bad[0]]}"
        )
    return checked
