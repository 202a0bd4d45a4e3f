# SPDX-License-Identifier: MIT
"""What only a desktop Python loads: the lock that lets threads share an object, and C helpers."""

import bisect
import sys
from _thread import RLock
from operator import truediv

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Iterable, TypeVar

    Method = TypeVar("Method", bound=Callable[..., object])

divide: "Callable[[int, int], float]" = truediv
ONE = 1  # `weight is ONE` is the quickest way to learn that no weight was given.

# In these versions of CPython, the GIL passes to another thread only at a call or a loop's end.
SWITCHES_ONLY_AT_CALLS = (
    sys.implementation.name == "cpython"
    and (3, 10) <= sys.version_info < (3, 16)
    and "free-threading" not in sys.version
)


def _insort_by_slice(items: "list[float]", x: float) -> None:
    i = bisect.bisect_left(items, x)
    items[i:i] = (x,)  # A slice moves the rest as one block, and `insort` item by item.


def inserter(size: int) -> "Callable[[list[float], float], None]":
    """The quickest function that puts a number in its place in a sorted list of this size."""
    return bisect.insort if size < 2000 else _insort_by_slice


def locked(method: "Method") -> "Method":
    """Make a method of a `Shareable` run with the object's lock held."""

    def with_lock(self: "Shareable", *args: object, **options: object) -> object:
        with self._lock:
            return method(self, *args, **options)

    with_lock.__dict__["__wrapped__"] = method  # Importing functools for this would slow start-up.
    with_lock.__name__, with_lock.__doc__ = method.__name__, method.__doc__
    return with_lock  # type: ignore[return-value]


class Shareable:
    """An object with a lock of its own, which it holds while it is saved, pickled or copied."""

    if TYPE_CHECKING:

        def to_state(self) -> "Iterable[object]":
            """Yield the numbers, strings and tuples from which `from_state` rebuilds this."""

    def __init__(self) -> None:
        self._lock = RLock()

    @locked
    def saved_values(self) -> "Iterable[object]":
        return list(self.to_state())

    @locked
    def __getstate__(self) -> object:
        from copy import deepcopy

        return deepcopy({name: value for name, value in vars(self).items() if name != "_lock"})

    def __setstate__(self, fields: "dict[str, object]") -> None:
        self._lock = RLock()
        for name, value in fields.items():
            setattr(self, name, value)
