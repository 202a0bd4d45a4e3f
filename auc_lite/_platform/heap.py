# SPDX-License-Identifier: MIT
"""Looking after a board's heap, which is small and is never compacted."""

import gc

from . import BOARD, INF

HEAP: float = gc.mem_free() + gc.mem_alloc() if BOARD else INF  # type: ignore[attr-defined]
IS_TIGHT = HEAP < 500000  # A larger heap has room to spare, and takes long to collect.


def collect_garbage() -> None:
    """On a board, the next objects then fill the lowest holes and leave long free runs whole."""
    if IS_TIGHT:
        gc.collect()


def move_together(scores: "list[float]") -> None:
    """On a board, open up long runs of free memory by moving these floats out of the way.

    Each float is an object of its own. They were made at many different times, so they lie all
    over the heap, and copies of them will not.
    """
    if IS_TIGHT and type(scores) is list:  # A packed array has no objects in it.
        collect_garbage()
        for i in range(len(scores)):
            scores[i] = scores[i] if scores[i] is INF else scores[i] * 1


def fits_in_heap(words: int) -> bool:
    """Whether this many list items could ever fit. A desktop's lists grow only as samples come."""
    return 4 * words < HEAP


def packed(column: "list[float]") -> object:
    """The narrowest array that holds `column` unchanged, or else a tuple, for reading only."""
    from array import array

    kinds = set(map(type, column))
    for code in "fd" if kinds == {float} else "BHI" if kinds == {int} else "":
        try:
            narrow = array(code, column)
        except OverflowError:  # CircuitPython raises where MicroPython wraps round.
            continue
        if list(narrow) == column:
            return narrow
    return tuple(column)
