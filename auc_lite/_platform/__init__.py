# SPDX-License-Identifier: MIT
"""Everything that differs between a desktop Python and a board's is settled in this folder.

This file has the few things that every collector needs. A board loads the others on demand.
"""

const = int  # MicroPython's compiler drops a block under `if NAME:` after `NAME = const(0)`.

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Sequence, TypeVar

    Item = TypeVar("Item")

    __all__ = ["Shareable", "bisect_left", "bisect_right", "divide", "inserter", "locked"]

try:
    int("9" * 30)
except (OverflowError, ValueError):
    raise ImportError("auc_lite needs a firmware with long integers")

# MicroPython and its forks lack this method, along with threads' locks and most of the C library.
BOARD = not hasattr(float, "as_integer_ratio")
HOLDS_SAMPLES = not BOARD  # Holding samples back to sort them pays where memory is plentiful.
PACKS_LISTS = PADS_LISTS = BOARD  # Where it is scarce, see `heap.packed` and `padded`.

INF = float("inf")
LOWEST = -INF  # It has a name because negating a float allocates on a board.
NAN = INF - INF

if TYPE_CHECKING or not BOARD:
    from bisect import bisect_left, bisect_right

    from .desktop import Shareable, divide, inserter, locked

    insert_at = list.insert
    remove_at = list.pop
    small_ints = list  # It is quicker to index than a bytearray, which is smaller.

    def padded(fill: "Item", capacity: int) -> "list[Item]":
        """An empty list for `insert_at` and `remove_at`. It always ends in one `fill`."""
        return [fill]

else:
    from math import ldexp

    small_ints = bytearray

    def padded(fill: "Item", capacity: int) -> "list[Item]":
        """On a board the list has its full length from the start, so it never allocates."""
        return [fill] * (capacity + 1)

    def insert_at(items: "list[Item]", i: int, item: "Item") -> None:
        items.pop()
        items.insert(i, item)

    def remove_at(items: "list[Item]", i: int) -> None:
        del items[i]
        items.append(items[-1])

    def bisect_left(items: "Sequence[float]", x: float, past_ties: bool = False) -> int:
        low = 0
        high = len(items)
        while low < high:
            middle = (low + high) >> 1
            if items[middle] <= x if past_ties else items[middle] < x:
                low = middle + 1
            else:
                high = middle
        return low

    def bisect_right(items: "Sequence[float]", x: float) -> int:
        return bisect_left(items, x, True)

    def inserter(size: int) -> object:
        return lambda items, x: insert_at(items, bisect_left(items, x), x)

    def divide(a: int, b: int) -> float:
        """a / b, rounded once. A board's own `/` rounds each int first, perhaps to infinity."""
        digits = 53 if float(16777217) > 16777216 else 24
        shift = digits + 4 * (len(hex(b)) - len(hex(a)) + 1)
        a = (a << max(shift, 0)) // (b << max(-shift, 0))
        while a >> digits > 1:
            a >>= 1
            shift -= 1
        return ldexp((a + 1) >> 1, 1 - shift)

    def locked(method: "Item") -> "Item":
        return method

    class Shareable:
        """A board has no lock, and saves its values one by one as `to_state` yields them."""

        def __init__(self) -> None:
            self._lock = None

        def __enter__(self) -> None:
            """So that `with self._lock or self` works, and does nothing."""

        def __exit__(self, kind: object, error: object, traceback: object) -> None:
            pass

        def saved_values(self) -> "Iterable[object]":
            return self.to_state()


def ratio(a: int, b: int) -> float:
    """a / b for counts of any size, or NaN when b is 0."""
    return divide(a, b) if b else NAN


def import_name(module: str, name: str) -> object:
    """A name from a module such as "._input.rules", wherever the package has been copied to."""
    return getattr(__import__(__name__[: -len("._platform")] + module, None, None, (name,)), name)
