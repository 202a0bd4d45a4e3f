# SPDX-License-Identifier: MIT
"""The input rules for whole columns.

Each quick check only ever says "plainly valid". Anything else goes row by row through `_rules`.
"""

from math import floor, frexp

from ._compat import BOARD, INF, NAN, const
from ._feed import each_row
from ._lists import as_list, compress, eq, mul
from ._rules import checked_label, checked_real, counted_weight, side_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable

OTHER_SIDE = b"\1" + bytes(255)


def plainly_finite(numbers: "list[Any]") -> bool:
    """True only if all are Python's own finite numbers, as then their sum is one too."""
    try:
        total = sum(numbers)
    except (TypeError, ValueError, ArithmeticError):
        return False
    return type(total) in (int, float) and -INF < total < INF


def quick_bits(labels: "list[Any]") -> "bytearray | None":
    """The labels as bytes if all are the ints 0 and 1."""
    try:
        sides = bytearray(labels)
    except (TypeError, ValueError):
        return None
    return None if sides.translate(None, b"\0\1") else sides


def quick_sides(labels: "list[Any]", pos_label: object, negative: object) -> "bytearray | None":
    sides = quick_bits(labels) if pos_label is None and negative != -1 else None
    if sides:
        return sides
    known: dict[object, int] = {}
    try:
        for start in range(0, len(labels), 1024):  # In steps, as a set of many NaNs is slow.
            for label in set(labels[start : start + 1024]).difference(known):
                known[label] = side_of(label, pos_label, negative)
                negative = negative if known[label] else label
        return bytearray(map(known.__getitem__, labels))
    except (TypeError, ValueError):
        return None


def _quick_counts(weights: "list[Any]") -> "tuple[list[int], int] | None":
    least = min(weights) if plainly_finite(weights) else -1
    if least < 0:
        return None
    if all(map(eq, map(floor, weights), weights)):
        return list(map(floor, weights)), 1
    shift = 53 - frexp(least or min(filter(None, weights)))[1]
    try:
        return list(map(floor, map(mul, weights, [2.0**shift] * len(weights)))), 1 << shift
    except (OverflowError, ValueError):  # Too wide a range for floats to scale.
        return None


def checked_columns(
    y_true: "Iterable[object]",
    y_score: "Iterable[Any]",
    sample_weight: "Iterable[Any] | None" = None,
    pos_label: object = None,
) -> "tuple[bytearray, list[float], list[int] | None, int]":
    """(sides, scores, counts or None, unit) for valid columns."""
    if pos_label is not None:
        checked_label(pos_label)
    labels, scores = as_list(y_true), as_list(y_score)
    weights = None if sample_weight is None else as_list(sample_weight)
    if not BOARD and 0 < len(labels) == len(scores) == len(labels if weights is None else weights):
        quick = quick_sides(labels, pos_label, NAN)
        counted = (None, 1) if weights is None else _quick_counts(weights)
        if quick and counted and plainly_finite(scores):
            return quick, scores, counted[0], counted[1]
    sides, checked, fractions, negative = bytearray(), [], [], NAN

    def take(label: "Any", score: "Any", weight: "Any" = None) -> None:
        nonlocal negative
        sides.append(side_of(label, pos_label, negative))
        checked.append(checked_real(score))
        if weights:
            fractions.append(counted_weight(weight, 1))
        if not sides[-1]:
            negative = label

    each_row(take, labels, scores, weights)
    if not weights:
        return sides, checked, None, 1
    unit = max(parts for _, parts in fractions)
    return sides, checked, [count * (unit // parts) for count, parts in fractions], unit


def by_class(sides: bytearray, scores: "list[float]") -> "list[list[float]]":
    """The negatives' scores and the positives'. Not for boards."""
    return [list(compress(scores, keep)) for keep in (sides.translate(OTHER_SIDE), sides)]
