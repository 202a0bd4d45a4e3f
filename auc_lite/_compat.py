# SPDX-License-Identifier: MIT
"""What collectors need that CPython and MicroPython do differently.

A board keeps each sorted column at its full length, padded at the end, so that inserting and
removing never allocate and so never fail. Elsewhere a column has one slot of padding.
"""

import sys

const = int  # MicroPython's compiler drops a block under `if NAME:` after `NAME = const(0)`.

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable

    __all__ = ["bisect_left", "bisect_right"]

BOARD = sys.implementation.name == "micropython"
INF = float("inf")
LOWEST = -INF  # Negating a float allocates on a board.
NAN = INF - INF

if TYPE_CHECKING or not BOARD:
    from bisect import bisect_left, bisect_right
    from operator import truediv

    divide: "Callable[[int, int], float]" = truediv
    insert_at = list.insert
else:
    from math import ldexp

    def bisect_left(items: "Any", x: "Any", ties: bool = False) -> int:
        low = 0
        high = len(items)
        while low < high:
            middle = (low + high) >> 1
            if items[middle] <= x if ties else items[middle] < x:
                low = middle + 1
            else:
                high = middle
        return low

    def bisect_right(items: "Any", x: "Any") -> int:
        return bisect_left(items, x, True)

    def divide(a: int, b: int) -> float:
        """Round once. MicroPython's own a / b rounds each int first, perhaps to infinity."""
        digits = 53 if float(16777217) > 16777216 else 24
        shift = digits + 4 * (len(hex(b)) - len(hex(a)) + 1)
        a = (a << max(shift, 0)) // (b << max(-shift, 0))
        while a >> digits > 1:
            a >>= 1
            shift -= 1
        return ldexp((a + 1) >> 1, 1 - shift)

    def insert_at(items: "list[Any]", i: int, x: "Any") -> None:
        items.pop()
        items.insert(i, x)


def ratio(a: int, b: int) -> float:
    """a / b for counts of any size; NaN when b is 0."""
    return divide(a, b) if b else NAN
