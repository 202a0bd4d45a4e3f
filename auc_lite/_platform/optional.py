# SPDX-License-Identifier: MIT
"""Parts of the standard library that small firmwares leave out, each with a stand-in."""

from math import exp

from . import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterator

    from . import Item

    __all__ = ["OrderedDict", "crc32", "erfc"]

try:
    from binascii import crc32
except ImportError:

    def crc32(data: bytes, crc: int = 0) -> int:  # type: ignore[misc]
        """zlib's checksum, worked in two halves so that no step needs a long integer."""
        high, low = (crc >> 16) ^ 0xFFFF, (crc & 0xFFFF) ^ 0xFFFF
        for byte in data:
            low ^= byte
            for _ in range(8):
                odd = low & 1
                low = (low >> 1 | (high & 1) << 15) ^ 0x8320 * odd
                high = high >> 1 ^ 0xEDB8 * odd
        return (high ^ 0xFFFF) << 16 | low ^ 0xFFFF


try:
    from math import erfc
except ImportError:

    def erfc(x: float) -> float:  # type: ignore[misc]
        """For x >= 0: by the power series near 0, and by Laplace's continued fraction beyond."""
        density, tail = exp(-x * x) * 0.5641895835477563, 0.0  # The factor is 1 / sqrt(pi).
        for k in range(100, 0, -1):
            tail = 1 + tail * x * x / (k + 0.5) if x < 1.5 else k / 2 / (x + tail)
        return 1 - 2 * x * density * tail if x < 1.5 else density / (x + tail)


try:
    from collections import OrderedDict
except ImportError:

    class OrderedDict(dict):  # type: ignore[no-redef, type-arg]
        """Just enough of it for PendingScores, which adds each new key with `setdefault`."""

        def __init__(self) -> None:
            super().__init__()
            self._order: list[object] = []

        def setdefault(self, key: object, value: object = None) -> None:
            self._order.append(key)
            self[key] = value

        def pop(self, key: object) -> object:  # type: ignore[override]
            self._order.remove(key)
            return super().pop(key)

        def __iter__(self) -> "Iterator[object]":
            return iter(self._order)


def move_to_end(ordered: "OrderedDict[Item, object]", key: "Item") -> None:
    if hasattr(ordered, "move_to_end"):
        ordered.move_to_end(key)
    else:
        ordered.setdefault(key, ordered.pop(key))


def warn(message: str) -> None:
    """Warn the caller of a public function, where there is a `warnings` module."""
    try:
        import warnings
    except ImportError:
        return
    warnings.warn(message, RuntimeWarning, 4)
