# SPDX-License-Identifier: MIT
"""The tails of the normal and Student's distributions, and the search that inverts them."""

from math import log, sqrt

from .._input.rules import checked_number
from .._platform import INF, const
from .._platform.optional import erfc

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Callable


def two_sided_p(z: float) -> float:
    return erfc(abs(z) * 0.7071067811865476)


def z_score(difference: float, error: float) -> float:
    """difference / error. With no error, any difference is certain and no difference gives 0."""
    return difference / error if error else difference and difference * INF


def normal_score(t: float, freedom: float) -> float:
    """The z whose normal tail equals the tail of Student's `t`, by G. W. Hill's expansion.

    The tail is within 1% from two degrees of `freedom`, which need not be whole, for t up to 4.
    """
    if abs(t) > 1e12:
        t = 1e12 if t > 0 else -1e12
    x, a = t * t / freedom, freedom - 0.5
    y, b = a * (log(1 + x) if x > 1e-3 else x * (1 - x * (0.5 - x / 3))), 48 * a * a
    series = (((-0.4 * y - 3.3) * y - 24) * y - 85.5) / (0.8 * y * y + 100 + b) + y + 3
    return (series / b + 1) * (sqrt(y) if t > 0 else -sqrt(y))


def last_where(holds: "Callable[[float], bool]", inside: float, outside: float) -> float:
    """How far the condition holds from `inside` towards `outside`, found by bisection."""
    for _ in range(52):
        middle = (inside + outside) / 2
        if middle in (inside, outside):
            break
        if holds(middle):
            inside = middle
        else:
            outside = middle
    return inside


def critical_z(level: float) -> float:
    """The z within which this share of a normal distribution lies: 1.96 for 0.95."""
    if not 0 < checked_number(level, "level") < 1:
        raise ValueError("level %r must be between 0 and 1, such as 0.95" % level)
    if level == 0.95:  # A report may ask this for each of many groups.
        return 1.959963984540054
    tails = 1 - float(level)
    return last_where(lambda z: two_sided_p(z) >= tails, 0.0, 9.0)
