# SPDX-License-Identifier: MIT
"""The values that saved state is made of, as bytes. docs/format.md describes them."""

from struct import pack, unpack

from ._compat import INF, LOWEST, NAN, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from ._source import Collector

SINGLE, DOUBLE, INTEGER, NONE, TEXT, BYTES, TUPLE = range(7)
LARGEST_SINGLE: float = unpack("<f", b"\xff\xff\x7f\x7f")[0]
COUNT_BITS = 14000  # Enough for the square of the widest ratio of two float weights.


class StateError(ValueError):
    """The data is not saved state that this release can open: cut, damaged, foreign or newer."""


def require(condition: object) -> None:
    if not condition:
        raise StateError("the saved state is damaged: its contents do not add up")


def tag_of(x: "Any") -> int:
    if isinstance(x, float):
        return (
            SINGLE if abs(x) <= LARGEST_SINGLE and unpack("<f", pack("<f", x))[0] == x else DOUBLE
        )
    if x is None:
        return NONE
    for tag, kind in ((TEXT, str), (BYTES, bytes), (TUPLE, tuple)):
        if isinstance(x, kind):
            return tag
    if type(x) in (int, bool) or (hasattr(x, "__int__") and x == int(x)):
        return INTEGER
    if hasattr(x, "__float__") and x == float(x):
        return tag_of(float(x))
    raise TypeError("cannot save %r: use an int, a float or a string" % (x,))


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()

    def counts(self, *counts: int) -> None:
        for count in counts:
            if count >> COUNT_BITS:
                raise ValueError("cannot save a number of more than %d bits" % COUNT_BITS)
            while count > 127:
                self.data.append(count & 127 | 128)
                count >>= 7
            self.data.append(count)

    def body(self, tag: int, x: "Any") -> None:
        if tag <= DOUBLE:
            self.data.extend(pack("<d" if tag else "<f", x))
        elif tag == INTEGER:
            self.counts(-2 * int(x) - 1 if x < 0 else 2 * int(x))
        elif tag == TUPLE:
            self.counts(len(x))
            self.values(*x)
        elif tag != NONE:
            x = x.encode() if tag == TEXT else x
            self.counts(len(x))
            self.data.extend(x)

    def number(self, x: float, flags: int) -> None:
        """A score, with `flags` sharing the byte of its tag."""
        tag = tag_of(x)
        self.data.append(flags << 3 | tag)
        self.body(tag, x)

    def values(self, *values: object) -> None:
        for x in values:
            self.data.append(tag_of(x))
            self.body(self.data[-1], x)


class Reader:
    def __init__(self, data: "bytes", start: int, end: int) -> None:
        self.data = data
        self.at = start
        self.end = end

    def take(self, size: int) -> bytes:
        self.at += size
        require(self.at <= self.end)
        return self.data[self.at - size : self.at]

    def count(self) -> int:
        count = shift = 0
        while True:
            require(self.at < self.end and shift < COUNT_BITS)
            byte = self.data[self.at]
            self.at += 1
            count |= (byte & 127) << shift
            if byte < 128:
                return count
            shift += 7

    def length(self) -> int:
        """A number of items that follow, each of at least a byte."""
        length = self.count()
        require(length <= self.end - self.at)
        return length

    def body(self, tag: int, depth: int = 0) -> "Any":
        if tag <= DOUBLE:
            x = unpack("<d" if tag else "<f", self.take(4 << tag))[0]
            require(x == x)
            # A double that is too large for a board becomes its largest float.
            return x if LOWEST < x < INF else LARGEST_SINGLE if x > 0 else -LARGEST_SINGLE
        if tag == INTEGER:
            count = self.count()
            return ~(count >> 1) if count & 1 else count >> 1
        if tag == NONE:
            return None
        require(tag <= TUPLE and depth < 4)
        if tag == TUPLE:
            return tuple(self.value(depth + 1) for _ in range(self.length()))
        raw = self.take(self.length())
        return raw.decode() if tag == TEXT else raw

    def value(self, depth: int = 0) -> "Any":
        return self.body(self.count(), depth)

    def counts(self, number: int) -> "tuple[int, ...]":
        return tuple(self.count() for _ in range(number))

    def unit(self) -> int:
        unit = self.count()
        require(unit and not unit & (unit - 1))
        return unit

    def flags(self, limit: int) -> int:
        """The flags of the number that comes next."""
        require(self.at < self.end and self.data[self.at] >> 3 < limit)
        return self.data[self.at] >> 3

    def number(self) -> "Any":
        tag = self.count() & 7
        require(tag <= INTEGER)
        return self.body(tag)


def write_labels(out: Writer, collector: "Collector") -> None:
    met = collector.pos_label is None and collector._no == collector._no
    out.values(collector.pos_label, collector._no if met else None)


def read_labels(data: Reader, collector: "Collector") -> None:
    pos_label, negative = data.value(), data.value()
    require(negative in (None, 0, -1))
    collector.pos_label = pos_label
    collector._yes = 1 if pos_label is None else pos_label
    collector._no = NAN if negative is None else negative
