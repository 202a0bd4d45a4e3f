# SPDX-License-Identifier: MIT
"""Saved state is input too: it may be damaged, so each value is checked as a class reads it."""

from .._platform import const
from .._platform.heap import fits_in_heap
from .rules import checked_number, checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterator


class StateError(ValueError):
    """The data is not saved state that this release can open: cut, damaged, foreign or newer."""


def require(condition: object) -> None:
    if not condition:
        raise StateError("the saved state is damaged: its contents do not add up")


class Saved:
    """The values that `to_state` yielded, for `from_state` to read back in the same order."""

    require = staticmethod(require)

    def __init__(self, values: "Iterator[object]", size: int) -> None:
        """`size` is the number of bytes that the values were decoded from."""
        self._values = values
        self._size = size

    def value(self) -> "Any":
        """The next value, of whatever type."""
        for value in self._values:
            return value
        raise StateError("the saved state is damaged: it ends too soon")

    def rest(self) -> "list[object]":
        return list(self._values)

    def number(self) -> float:
        return checked_number(self.value(), "saved number")

    def numbers(self) -> "tuple[float, ...]":
        numbers: tuple[float, ...] = self.value()
        require(type(numbers) is tuple and set(map(type, numbers)) <= {int, float})
        return numbers

    def integer(self) -> int:
        value: int = self.value()
        require(type(value) is int)
        return value

    def count(self) -> int:
        count = self.integer()
        require(count >= 0)
        return count

    def unit(self) -> int:
        unit = self.count()
        require(unit and not unit & (unit - 1))
        return unit

    def length(self) -> int:
        """A number of items that follow. Each takes a byte or more, which limits the number."""
        return checked_size(self.value(), "saved length", 0, self._size)

    def labels(self) -> "tuple[Any, Any]":
        """What `Collector.labels` gave."""
        pos_label, known_negative = self.value(), self.value()
        require(known_negative in (None, 0, -1))
        return pos_label, known_negative

    def capacity(self, words_each: int) -> int:
        """A number of slots that a board sets aside at once, whether they are in use or not."""
        count = self.count()
        if not fits_in_heap(count * words_each):
            raise StateError("the saved state has %d slots, too many for this heap" % count)
        return count
