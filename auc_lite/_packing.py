# SPDX-License-Identifier: MIT
"""A board's resting sketches, kept in arrays that can be read but not updated."""

from array import array

from ._compat import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from ._sketch import Sketch


def _smallest(column: "list[Any]", codes: str) -> "Any":
    """The narrowest array that holds `column` unchanged; a board's arrays wrap silently."""
    for code in codes:
        packed = array(code, column)
        if list(packed) == column:
            return packed
    return tuple(column)


def pack_sketch(sketch: "Sketch") -> None:
    edges = sketch._columns[0]
    if type(edges) is list:
        codes = "fd" if all(type(edge) is float for edge in edges) else ""
        counts = [_smallest(c, "BHI" if max(c) >> 30 == 0 else "") for c in sketch._columns[1:]]
        sketch._columns = [_smallest(edges, codes)] + counts


def unpack_sketch(sketch: "Sketch") -> None:
    sketch._columns = [list(column) for column in sketch._columns]
