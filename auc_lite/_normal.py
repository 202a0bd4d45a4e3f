# SPDX-License-Identifier: MIT
"""The normal distribution's tails, and the root finder that inverts them."""

from math import erfc

from ._compat import INF, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Callable


def two_sided_p(z: float) -> float:
    return erfc(abs(z) * 0.7071067811865476)


def z_score(difference: float, error: float) -> float:
    """difference / error; with no error, a difference is certain and none is none."""
    return difference / error if error else difference and difference * INF


def last_where(holds: "Callable[[float], bool]", inside: float, outside: float) -> float:
    """By bisection, how far from `inside` towards `outside` the condition holds."""
    for _ in range(52):
        middle = (inside + outside) / 2
        if middle in (inside, outside):
            break
        if holds(middle):
            inside = middle
        else:
            outside = middle
    return inside
