# SPDX-License-Identifier: MIT
"""Saved state as bytes in memory, for uplinks, queues and RTC memory."""

from struct import pack, unpack

from .._input.rules import checked_size
from .._platform import const
from .encoding import LARGEST_SINGLE
from .frame import frame_size, framed, unframed, values_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any


def _as_single(score: float) -> float:
    can_round = type(score) is float and abs(score) <= LARGEST_SINGLE
    return float(unpack("<f", pack("<f", score))[0]) if can_round else score


def to_bytes(obj: "Any", max_bytes: "int | None" = None) -> bytes:
    """The state of a collector or monitor, or of a tuple or list of them, for `from_bytes`.

    A BucketAUC that takes more than `max_bytes` is saved with fewer edges. Its AUC and bounds
    stay the same, and only later updates and merges are coarser. Anything else is refused.
    """
    data = b"".join(framed(values_of(obj)))
    if max_bytes is None or len(data) <= checked_size(max_bytes, "max_bytes", 0, 1 << 40):
        return data
    if hasattr(obj, "with_sketch"):
        from .._collect.sketch_merge import coarser_sketches

        for sketch in coarser_sketches(obj.summary(), max_bytes // 4, _as_single):
            data = b"".join(framed(values_of(obj.with_sketch(sketch))))
            if len(data) <= max_bytes:
                return data
    raise ValueError("this state needs %d bytes, and max_bytes is %d" % (len(data), max_bytes))


def from_bytes(data: "bytes | bytearray | memoryview") -> "Any":
    """The object that `to_bytes` was given. Padding after it is ignored; damage is a StateError."""
    view = memoryview(data)

    def read(at: int, length: int) -> bytes:
        return bytes(view[at : at + length])

    return unframed(read, frame_size(read, len(view)))[0]
