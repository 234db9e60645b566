"""Remember a namespace, so that a run can go on from there and not from the top.

The objects themselves are kept, and their contents are put back in place. So two names
for one list still are so, and a view of an array stays a view.
"""

import random
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from types import BuiltinMethodType, CellType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from numpy import generic, ndarray, set_printoptions, seterr
from numpy.random import BitGenerator, Generator, RandomState

from matrixbook.running.stand_ins import Absent

LARGEST = 200_000_000  # bytes of arrays
FIXED = (int, float, complex, str, bytes, type(None), generic, ModuleType, Absent)
SETTINGS: list[tuple[Any, Any]] = [
    (np.get_printoptions, lambda options: set_printoptions(**options)),
    (np.geterr, lambda options: seterr(**options)),
    (np.random.get_state, np.random.set_state),
    (random.getstate, random.setstate),
]


class Checkpoint:
    """Arrays that have not changed since the checkpoint `before` share its copies."""

    def __init__(self, namespace: dict[str, Any], before: "Checkpoint | None" = None):
        self._whole, self._bytes = True, 0
        self._copies: dict[int, Any] = {}
        self._forms: list[tuple[Any, Any]] = []
        self._earlier = before._copies if before else {}
        self._steps: list[Callable[[], Any]] = [
            partial(put, get()) for get, put in SETTINGS
        ]
        for module in list(sys.modules.values()):  # against a slip such as `np.dot = 0`
            if type(module) is ModuleType:
                self._steps.append(partial(vars(module).update, dict(vars(module))))
        seen: dict[int, Any] = {}
        waiting: list[Any] = [namespace, warnings.filters]
        while waiting and self._whole:
            value = waiting.pop()
            if not isinstance(value, FIXED) and id(value) not in seen:
                seen[id(value)] = value
                waiting += self._save(value)
                if not isinstance(value, type) and hasattr(value, "__dict__"):
                    waiting.append(vars(value))

    @property
    def whole(self) -> bool:
        """False if something cannot be put back: an iterator, or an array's shape."""
        return self._whole and all(
            (a.shape, a.dtype) == form for a, form in self._forms
        )

    def restore(self) -> None:
        for step in self._steps:
            step()

    def _save(self, value: Any) -> Iterable[Any]:
        """Note how to put back what a value holds, and return the values inside it."""
        add = self._steps.append
        match value:
            case ndarray():
                self._save_array(value)
                return [value.base, *(value.flat if value.dtype == object else [])]
            case dict():
                self._steps += [value.clear, partial(value.update, dict(value))]
                return [*value, *value.values()]
            case set() | list() | deque() | bytearray():
                fill = value.update if isinstance(value, set) else value.extend
                self._steps += [value.clear, partial(fill, list(value))]
                return value
            case tuple() | frozenset():
                return value
            case Generator():
                return [value.bit_generator]
            case BitGenerator():
                add(partial(setattr, value, "state", value.state))
            case RandomState():
                add(partial(value.set_state, value.get_state(legacy=False)))
            case random.Random():
                add(partial(value.setstate, value.getstate()))
            case FunctionType():
                return [value.__closure__, value.__defaults__, value.__kwdefaults__]
            case CellType() if value != CellType():
                add(partial(setattr, value, "cell_contents", value.cell_contents))
                return [value.cell_contents]
            case MethodType() | BuiltinMethodType():
                return [value.__self__]
            case partial():
                return [value.func, value.args, value.keywords]
            case type() if value.__module__.startswith(("__main__", "matrixbook")):
                add(partial(_refill_class, value, dict(vars(value))))
                return [v for k, v in vars(value).items() if not k.startswith("__")]
            case _ if _has_hidden_state(value):
                self._whole = False
        return ()

    def _save_array(self, array: Any) -> None:
        self._forms.append((array, (array.shape, array.dtype)))
        if isinstance(array.base, ndarray) or not array.flags.writeable:
            return
        self._bytes += array.nbytes
        if self._bytes > LARGEST:
            self._whole = False
            return
        copy = self._copies[id(array)] = self._earlier.get(id(array))
        if copy is None or _contents(copy) != _contents(array):
            copy = self._copies[id(array)] = array.copy()
        self._steps += [
            partial(array.setflags, True),
            partial(array.__setitem__, ..., copy),
        ]


def _contents(array: Any) -> tuple[Any, ...]:
    return array.shape, array.dtype, array.tobytes()


def _has_hidden_state(value: Any) -> bool:
    kind = type(value)
    if getattr(value, "closed", False) or getattr(value, "gi_frame", kind) is None:
        return False  # a file or a generator that is finished with
    if kind.__module__ == "__main__" and vars(kind).get("__slots__"):
        return True
    changes = (
        "__next__",
        "cache_clear",
        *["__setitem__"] * (not hasattr(value, "__dict__")),
    )
    return any(hasattr(kind, name) for name in changes)


def _refill_class(kind: type, attributes: dict[str, Any]) -> None:
    for name in vars(kind).keys() - attributes.keys():
        delattr(kind, name)
    for name, value in attributes.items():
        if vars(kind).get(name, kind) is not value:
            setattr(kind, name, value)
