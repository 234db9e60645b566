"""Keep one run's slips, such as `np.dot = a @ b`, from reaching the next run."""

import importlib
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import ModuleType

import numpy as np

from matrixbook.course import PRINT_OPTIONS


@contextmanager
def undone_afterwards(imports: Iterable[str]) -> Iterator[None]:
    """Put back every module's attributes, and NumPy's settings.

    The dotted names in `imports` are loaded first, so that they are covered too.
    """
    for name in ["numpy.random", "numpy.linalg", *imports]:
        for module_name in (name.rpartition(".")[0], name):
            if module_name.startswith(("numpy", "matrixbook", "math", "random")):
                with suppress(ImportError):  # The run itself reports it.
                    importlib.import_module(module_name)
    modules = [m for m in list(sys.modules.values()) if type(m) is ModuleType]
    saved = [(vars(module), dict(vars(module))) for module in modules]
    try:
        with (
            warnings.catch_warnings(),
            np.errstate(),
            np.printoptions(**PRINT_OPTIONS),
        ):
            yield
    finally:
        # With no built-in function, since the run may have replaced those as well.
        for attributes, before in saved:
            attributes.update(before)
