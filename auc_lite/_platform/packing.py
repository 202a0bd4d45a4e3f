# SPDX-License-Identifier: MIT
"""How a board keeps a list that it reads but no longer changes: as a small array."""

from array import array


def packed(column: "list[float]") -> "object":
    """The narrowest array that holds `column` unchanged, or else a tuple."""
    kinds = set(map(type, column))
    for code in "fd" if kinds == {float} else "BHI" if kinds == {int} else "":
        try:
            narrow = array(code, column)
        except OverflowError:  # CircuitPython raises where MicroPython wraps round.
            continue
        if list(narrow) == column:
            return narrow
    return tuple(column)
