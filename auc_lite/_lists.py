# SPDX-License-Identifier: MIT
"""Whole-list operations: C code on CPython, and stand-ins for what a board lacks.

Apart from `_compat` because a board that only collects never loads it.
"""

from ._compat import BOARD, NAN, const, divide
from ._feed import one_column

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator, Sequence

    __all__ = ["accumulate", "add", "compress", "eq", "mul", "ne", "sub"]

if TYPE_CHECKING or not BOARD:
    from itertools import accumulate, compress
    from operator import add, eq, itemgetter, mul, ne, sub
else:

    def accumulate(items: "Iterable[int]") -> "Iterator[int]":
        total = 0
        for item in items:
            total += item
            yield total

    def compress(items: "Iterable[Any]", keep: "Iterable[Any]") -> "Iterator[Any]":
        return (item for item, kept in zip(items, keep) if kept)

    def add(a: "Any", b: "Any") -> "Any":
        return a + b

    def eq(a: "Any", b: "Any") -> "Any":
        return a == b

    def mul(a: "Any", b: "Any") -> "Any":
        return a * b

    def ne(a: "Any", b: "Any") -> "Any":
        return a != b

    def sub(a: "Any", b: "Any") -> "Any":
        return a - b


def sort_order(keys: "Sequence[Any]") -> "list[int]":
    """The indices of `keys` from lowest key to highest; equal keys come in any order."""
    order = list(range(len(keys)))
    if not BOARD:
        order.sort(key=keys.__getitem__)
        return order
    # MicroPython's quicksort is quadratic on ordered input, so shuffle first.
    state = 1
    for i in range(1, len(order)):
        state = (state * 1021 + 221591) & 0xFFFFF
        j = (state >> 3) % (i + 1)
        order[i], order[j] = order[j], order[i]
    order.sort(key=lambda i: keys[i])
    return order


def gather(items: "Sequence[Any]", order: "list[int]") -> "list[Any]":
    """The items at these indices. In C the cache misses overlap, which is most of the time."""
    if BOARD or len(order) < 2:
        return [items[i] for i in order]
    return list(itemgetter(*order)(items))


def as_list(column: "Any", table: bool = False) -> "list[Any]":
    """A list of Python's own values, or of a `table`'s rows. numpy and pandas convert theirs."""
    if type(column) is list:
        return column
    if not (table and len(getattr(column, "shape", ())) == 2):
        column = one_column(column)
    elif hasattr(column, "to_numpy"):
        column = column.to_numpy()
    return list(column.tolist() if hasattr(column, "tolist") else column)


def steps(running: "list[Any]") -> "list[Any]":
    """The inverse of `accumulate`."""
    return list(map(sub, running, [0] + running))


def shares(counts: "list[int]", total: int) -> "list[float]":
    return list(map(divide, counts, [total] * len(counts))) if total else [NAN] * len(counts)
