# SPDX-License-Identifier: MIT
"""Numbers, strings and tuples as bytes. It knows nothing of the classes that they come from."""

from struct import pack, unpack

from .._input.saved import require
from .._platform import INF, LOWEST, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

# Each value begins with a count. An even one is twice an int, and an odd one is one of these.
SINGLE, DOUBLE, NEGATIVE, NONE, TEXT, BYTES, TUPLE, SINGLES, DOUBLES = range(1, 19, 2)
LARGEST_SINGLE: float = unpack("<f", b"\xff\xff\x7f\x7f")[0]
COUNT_BITS = 14000  # This is enough for the square of the widest ratio of two float weights.


def write_count(out: bytearray, count: int) -> None:
    """Seven bits a byte, lowest first. The top bit of a byte says that more follow."""
    if count > 127 and count >> COUNT_BITS:
        raise ValueError("cannot save a number of more than %d bits" % COUNT_BITS)
    while count > 127:
        out.append(count & 127 | 128)
        count >>= 7
    out.append(count)


def _write_floats(out: bytearray, floats: "tuple[float, ...]", tag: int) -> None:
    """Use 4 bytes for each if that changes none. The tag for 8 bytes is always the next one."""
    if not all(LOWEST < x < INF for x in floats):
        raise ValueError("cannot save a number that is not finite")
    form = "<%df" % len(floats)
    is_single = (
        max(map(abs, floats)) <= LARGEST_SINGLE and unpack(form, pack(form, *floats)) == floats
    )
    out.append(tag if is_single else tag + 2)
    if tag == SINGLES:
        write_count(out, len(floats))
    out.extend(pack(form if is_single else form[:-1] + "d", *floats))


def write_value(out: bytearray, value: "Any", depth: int = 0) -> None:
    if type(value) is int or type(value) is bool:
        if value < 0:
            out.append(NEGATIVE)
        write_count(out, -value if value < 0 else 2 * value)
    elif isinstance(value, float):
        _write_floats(out, (value,), SINGLE)
    elif value is None:
        out.append(NONE)
    elif isinstance(value, (str, bytes)):
        out.append(TEXT if isinstance(value, str) else BYTES)
        raw = value.encode() if isinstance(value, str) else value
        write_count(out, len(raw))
        out.extend(raw)
    elif isinstance(value, tuple) and set(map(type, value)) == {float}:
        _write_floats(out, value, SINGLES)
    elif isinstance(value, tuple) and depth < 4:
        out.append(TUPLE)
        write_count(out, len(value))
        for item in value:
            write_value(out, item, depth + 1)
    elif hasattr(value, "__int__") and value == int(value):
        write_value(out, int(value))
    else:
        raise TypeError("cannot save %r: use an int, a float or a string" % (value,))


class Decoder:
    """Reads `data` from the start, and refuses to read past its end."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, size: int) -> bytes:
        self.at += size
        require(self.at <= len(self.data))
        return self.data[self.at - size : self.at]

    def count(self) -> int:
        count = shift = 0
        while self.at < len(self.data) and shift < COUNT_BITS:
            byte = self.data[self.at]
            self.at += 1
            count |= (byte & 127) << shift
            if byte < 128:
                return count
            shift += 7
        require(False)
        return 0

    def floats(self, number: int, is_double: bool) -> "tuple[float, ...]":
        raw = self.take(number * (8 if is_double else 4))
        floats: tuple[float, ...] = unpack("<%d%s" % (number, "d" if is_double else "f"), raw)
        if LOWEST < sum(floats) < INF:
            return floats
        require(all(x == x for x in floats))
        # A double that is too large for a board becomes its largest float.
        limits = {True: LARGEST_SINGLE, False: -LARGEST_SINGLE}
        return tuple(x if LOWEST < x < INF else limits[x > 0] for x in floats)

    def value(self, depth: int = 0) -> "Any":
        tag = self.count()
        if not tag & 1:
            return tag >> 1
        if tag <= DOUBLE:
            return self.floats(1, tag == DOUBLE)[0]
        if tag == NONE:
            return None
        size = self.count()
        require(tag <= DOUBLES and depth <= 4)
        if tag == NEGATIVE:
            return -size
        if tag >= SINGLES:
            return self.floats(size, tag == DOUBLES)
        if tag == TUPLE:
            require(size <= len(self.data))
            return tuple([self.value(depth + 1) for _ in range(size)])
        return self.take(size).decode() if tag == TEXT else self.take(size)
