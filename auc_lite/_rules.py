# SPDX-License-Identifier: MIT
"""The input rules. A sample's *side* is 0 for a negative and 1 for a positive."""

from ._compat import BOARD, INF, LOWEST, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from ._source import Collector


def checked_label(label: "Any") -> "Any":
    if type(label) is list or getattr(label, "ndim", False):
        raise TypeError("label %r is not one value" % (label,))
    try:
        if label is not None and label == label:
            return label
    except TypeError:  # pandas.NA is neither true nor false.
        pass
    raise ValueError("label %r is missing: drop the sample" % (label,))


def side_of(label: "Any", pos_label: object, negative: object) -> int:
    """The side of `label`. `negative` is a negative label met before, if there was one."""
    checked_label(label)
    if pos_label is not None:
        return 1 if label == pos_label else 0
    if label == 1:
        return 1
    if label != 0 and label != -1:
        raise ValueError(
            "label %r is not 0, 1 or -1: name the positive one in pos_label" % (label,)
        )
    if negative == -1 - int(label):
        raise ValueError("labels 0 and -1 are mixed: drop the unknown ones, or set pos_label")
    return 0


def remember_negative(collector: "Collector", label: "Any") -> None:
    if collector.pos_label is None:
        collector._no = int(label)
    elif type(label) is str or type(label) is int:  # Other kinds might be changed in place.
        collector._no = label


def checked_real(x: "Any", name: str = "score") -> "Any":
    """`x` as a Python float or int, or as it came where those would round it."""
    kind = type(x)
    if kind is not float and kind is not int:
        if isinstance(x, float):
            x = float(x)
        elif kind is bool:
            x = int(x)
        elif (
            not hasattr(x, "__float__")
            or getattr(x, "ndim", False)
            or getattr(getattr(x, "dtype", None), "kind", "f") not in "biuf"
            or isinstance(x, str)
            or kind.__name__ == "complex"
        ):
            raise TypeError("%s %r is not a number" % (name, x))
        elif hasattr(x, "__index__") and x % 1 == 0:
            x = int(x)
        elif float(x) == x or (kind.__name__ == "Decimal" and kind(repr(float(x))) == x):
            x = float(x)  # Decimal("0.1") too: no other such Decimal becomes the same float.
    if x == x and LOWEST < x < INF:
        return x
    raise ValueError("%s %r is not finite" % (name, x))


def checked_between(x: "Any", name: str, low: float, high: float) -> float:
    if not low <= checked_real(x, name) <= high:
        raise ValueError("%s %r must be from %r to %r" % (name, x, low, high))
    return float(x)


def checked_whole(x: "Any", name: str, low: float, high: float) -> int:
    if not low <= checked_real(x, name) <= high or x % 1:
        raise ValueError("%s %r must be a whole number from %r to %r" % (name, x, low, high))
    return int(x)


def counted_weight(weight: "Any", unit: int) -> "tuple[int, int]":
    """(count, finer) with weight == count / finer, where finer is `unit` times a power of two.

    All counts are ints in such a unit, so sums of weights neither round nor stop growing.
    """
    weight = checked_real(weight, "weight")
    if weight < 0:
        raise ValueError("weight %r is negative" % weight)
    if type(weight) is int:
        return weight * unit, unit
    if BOARD:
        parts = 1
        while weight % 1:
            weight *= 2
            parts *= 2
        count = int(weight)
    else:
        count, parts = float(weight).as_integer_ratio()
    return (count, parts) if parts > unit else (count * (unit // parts), unit)


def take_checked(collector: "Collector", label: "Any", score: "Any", weight: "Any") -> "Any":
    """Add one sample to `collector` if it passes every rule."""
    side = side_of(label, collector.pos_label, collector._no)
    score = checked_real(score)
    count, unit = counted_weight(weight, collector._unit)
    if unit != collector._unit:
        collector._add(side, score, 0)  # A refusal must come before the unit changes.
        collector._refine(unit)
    result = collector._add(side, score, count)
    if not side:
        remember_negative(collector, label)
    return result
