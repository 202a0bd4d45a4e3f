# SPDX-License-Identifier: MIT
"""Objects to bytes and back, a small piece at a time, inside a frame that shows any damage."""

from struct import pack

from .._input.saved import Saved, StateError, require
from .._platform import const, import_name
from .._platform.heap import collect_garbage
from .._platform.optional import crc32
from .encoding import Decoder, write_count, write_value

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator

    Read = Callable[[int, int], bytes]  # It gives up to this many bytes from this position.

MAGIC = b"AUCL"
VERSION = 2
PIECE = 100  # A piece ends with the first value that takes it past this many bytes.
# A saved object begins with its place in this list, so new kinds go at the end.
KINDS = ["BucketAUC", "GridAUC", "WindowAUC", "RollingAUC", "DriftMonitor", "PendingScores"]
KINDS += ["MulticlassAUC", "tuple", "list", "object"]


def _kind_of(cls: type) -> int:
    if cls.__name__ in KINDS:
        return KINDS.index(cls.__name__)
    return min([len(KINDS)] + [_kind_of(base) for base in cls.__bases__])


def values_of(obj: "Any", is_inner: bool = False) -> "Iterator[object]":
    """A tuple or list may hold plain values too, such as a device's clock."""
    if hasattr(obj, "saved_values"):
        yield _kind_of(type(obj))
        yield from obj.saved_values()
    elif is_inner:
        yield from (KINDS.index("object"), obj)
    elif isinstance(obj, (tuple, list)):
        yield from (KINDS.index("list" if isinstance(obj, list) else "tuple"), len(obj))
        for item in obj:
            yield from values_of(item, True)
    else:
        raise TypeError("cannot save a %s: only %s" % (type(obj).__name__, ", ".join(KINDS[:-1])))


def _object_of(saved: Saved, is_inner: bool = False) -> "Any":
    name = KINDS[saved.count()]
    if name in ("tuple", "list"):
        require(not is_inner)
        items = [_object_of(saved, True) for _ in range(saved.length())]
        return items if name == "list" else tuple(items)
    if name == "object":
        require(is_inner)
        return saved.value()
    kind: Any = import_name("", name)
    return kind.from_state(saved)


def framed(*parts: "Iterable[object]") -> "Iterator[bytes]":
    """The frame around these values, in pieces. Each but the first and last has its length."""
    piece, data = bytearray(), MAGIC + bytes([VERSION])
    checksum = crc32(data)
    yield data
    for values in parts:
        for value in values:
            write_value(piece, value)
            if len(piece) > PIECE:
                data, piece = _with_length(piece), bytearray()
                checksum = crc32(data, checksum)
                yield data
    data = (_with_length(piece) if piece else b"") + b"\0"
    yield data + pack("<I", crc32(data, checksum))


def _with_length(piece: bytearray) -> bytes:
    length = bytearray()
    write_count(length, len(piece))
    return bytes(length + piece)


def _pieces(read: "Read", size: int) -> "Iterator[tuple[bytes, bytes]]":
    """(its length as written, its values) for each piece, up to the empty one at the end."""
    at, length = len(MAGIC) + 1, 1
    while length:
        head = Decoder(read(at, 5))
        length = head.count()
        if at + head.at + length + 4 > size:
            raise StateError("the saved state is damaged: it ends too soon")
        yield head.data[: head.at], read(at + head.at, length)
        at += head.at + length


def frame_size(read: "Read", size: int) -> int:
    """Check the frame at the start of `size` bytes, and return its length."""
    header = read(0, len(MAGIC) + 1)
    if len(header) <= len(MAGIC) or header[:-1] != MAGIC or not header[-1]:
        raise StateError("this is not saved AUC state, or its beginning is damaged")
    if header[-1] > VERSION:
        raise StateError("the state is format %d, which needs a newer release" % header[-1])
    if header[-1] == 1:
        from .format1 import old_pieces as pieces
    else:
        pieces = _pieces
    end, checksum = len(header), crc32(header)
    for length, values in pieces(read, size):
        end, checksum = end + len(length) + len(values), crc32(values, crc32(length, checksum))
    if read(end, 4) != pack("<I", checksum):
        raise StateError("the saved state is damaged: its checksum is wrong")
    return end + 4


def _values(read: "Read", size: int) -> "Iterator[object]":
    for _, piece in _pieces(read, size):
        decoder = Decoder(piece)
        while decoder.at < len(piece):
            yield decoder.value()


def unframed(read: "Read", size: int) -> "tuple[Any, bytes]":
    """The object in a frame that `frame_size` has checked, and the note after it, if any."""
    if read(len(MAGIC), 1)[0] == 1:
        from .format1 import migrated_values as values
    else:
        values = _values
    collect_garbage()
    saved = Saved(values(read, size), size)
    try:
        obj, rest = _object_of(saved), saved.rest()
    except StateError:
        raise
    except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
        reason = str(error)
    else:
        note = rest[0] if rest else b""
        require(type(note) is bytes and len(rest) < 2)
        return obj, note  # type: ignore[return-value]
    raise StateError("the saved state cannot be opened here: " + reason)
