# SPDX-License-Identifier: MIT
"""Any collector or monitor to bytes and back: the frame around each kind's layout."""

from binascii import crc32
from struct import pack, unpack

from ._codec import Reader, StateError, Writer, require
from ._compat import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

MAGIC = b"AUCL"
VERSION = 1
HEADER = 10
KINDS = ("BucketAUC", "GridAUC", "WindowAUC", "RollingAUC", "DriftMonitor", "PendingScores")


def _layout(name: str) -> "tuple[Any, Any]":
    """The writer and the reader of a kind. A board loads only those that it uses."""
    if name in ("BucketAUC", "RollingAUC"):
        from ._sketch_layouts import SKETCH_LAYOUTS

        return SKETCH_LAYOUTS[name]
    from ._layouts import LAYOUTS

    return LAYOUTS[name]


def _kind_of(cls: type) -> "int | None":
    if cls.__name__ in KINDS:
        return KINDS.index(cls.__name__)
    for base in cls.__bases__:
        kind = _kind_of(base)
        if kind is not None:
            return kind
    return None


def to_bytes(obj: object) -> bytes:
    """The whole state of a collector, DriftMonitor or PendingScores, for `from_bytes` anywhere."""
    kind = _kind_of(type(obj))
    if kind is None:
        raise TypeError("cannot save a %s: only %s" % (type(obj).__name__, ", ".join(KINDS)))
    out = Writer()
    _layout(KINDS[kind])[0](out, obj)
    data = MAGIC + pack("<BBI", VERSION, kind, HEADER + len(out.data) + 4) + bytes(out.data)
    return data + pack("<I", crc32(data))


def check_size(header: bytes, size: int) -> None:
    """Refuse data of this size with this beginning, before any more of it is read."""
    if len(header) < HEADER or header[:4] != MAGIC or not header[4]:
        raise StateError("this is not saved AUC state, or its beginning is damaged")
    if header[4] != VERSION:
        raise StateError("the state is format %d, and this release reads 1: upgrade" % header[4])
    stated = unpack("<I", header[6:HEADER])[0]
    if size != stated:
        raise StateError("the saved state is damaged: %d bytes, not %d" % (size, stated))


def checked_frame(data: bytes) -> bytes:
    check_size(data, len(data))
    if pack("<I", crc32(memoryview(data)[:-4])) != data[-4:]:
        raise StateError("the saved state is damaged: its checksum is wrong")
    return data


def from_bytes(data: "bytes | bytearray | memoryview") -> "Any":
    """The object that `to_bytes` was given. Raises StateError unless `data` is whole."""
    data = checked_frame(data if type(data) is bytes else bytes(memoryview(data)))
    require(data[5] < len(KINDS))
    reader = Reader(data, HEADER, len(data) - 4)
    try:
        obj = _layout(KINDS[data[5]])[1](reader)
    except (TypeError, ValueError, OverflowError) as error:
        reason = error
    else:
        require(reader.at == reader.end)
        return obj
    if isinstance(reason, StateError):
        raise reason
    raise StateError("the saved state cannot be opened here: %s" % reason)
