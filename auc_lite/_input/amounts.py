# SPDX-License-Identifier: MIT
"""The input rules for weights, times and settings."""

from .._platform import const
from .rules import checked_number

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Sequence

LATEST_TIME = 10**11  # As seconds since 1970, this is after the year 5000.


def checked_weight(weight: object) -> float:
    number = checked_number(weight, "weight")
    if number < 0:
        raise ValueError("weight %r is negative" % number)
    return number if type(number) is int else float(number)


def as_counts(weights: "Sequence[float]") -> "tuple[list[int], int]":
    """(counts, unit) for checked weights, where each weight is exactly its count / unit.

    For example [2, 0.25] gives ([8, 1], 4). The unit is the least power of two that will do.
    Collectors add up counts, so their sums never round and never stop growing.
    """
    fractions = []
    for weight in weights:
        parts = 1
        while weight % 1:
            weight *= 2
            parts *= 2
        fractions.append((int(weight), parts))
    unit = max([1] + [parts for _, parts in fractions])
    return [count * (unit // parts) for count, parts in fractions], unit


def checked_seconds(now: object) -> int:
    """A time in whole seconds, rounded down."""
    seconds = checked_number(now, "time")
    if abs(seconds) >= LATEST_TIME:
        raise ValueError("time %r looks like milliseconds or finer: pass seconds" % seconds)
    if type(seconds) is float and abs(seconds) + 1 == abs(seconds):
        raise ValueError("time %r has lost its seconds as a float: pass an int" % seconds)
    return int(seconds // 1)


def checked_between(value: object, name: str, low: float, high: float) -> float:
    number = checked_number(value, name)
    if not low <= number <= high:
        raise ValueError("%s %r must be from %r to %r" % (name, value, low, high))
    return float(number)


def checked_choice(value: object, name: str, choices: "tuple[object, ...]") -> None:
    if value not in choices:
        raise ValueError("%s %r must be one of %s" % (name, value, ", ".join(map(repr, choices))))
