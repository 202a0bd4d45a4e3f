# SPDX-License-Identifier: MIT
"""The input rules for one sample. Every collector and function goes through these."""

from .._platform import INF, LOWEST, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable

    Label = Any  # Users' labels can be of any type that compares with `==`.

# The types of number that never round as a float or an int. numpy's are added as they are met.
EXACT_CONVERSIONS: "dict[type, Callable[[Any], float]]" = {float: float, int: int, bool: int}


def plain(value: object, name: str) -> "Label":
    """`value` as one of Python's own types, if it is another library's scalar."""
    kind = type(value)
    if kind is int or kind is float or kind is bool or kind is str:
        return value
    from .foreign import unwrapped

    return unwrapped(value, name)


def checked_label(label: "Label") -> "Label":
    label = plain(label, "label")
    if label is None or label != label:
        raise ValueError("label %r is missing: drop the sample" % label)
    return label


def is_positive_label(label: "Label", pos_label: "Label", known_negative: "Label") -> bool:
    """The class of a checked label. `known_negative` is a negative label that came earlier."""
    if pos_label is not None:
        return bool(label == pos_label)
    if label != 1 and label != 0 and label != -1:
        raise ValueError("label %r is not 0, 1 or -1: set pos_label" % (label,))
    if label != 1 and known_negative == -1 - label:
        raise ValueError("labels 0 and -1 are mixed: drop one, or set pos_label")
    return bool(label == 1)


def checked_number(value: object, name: str = "score") -> float:
    """A finite number, as a float or an int unless those would round it."""
    convert = EXACT_CONVERSIONS.get(type(value))
    if convert:
        number = convert(value)
    else:
        from .foreign import NUMPY_NUMBERS, as_number

        number = as_number(value, name)
        if type(value).__name__ in NUMPY_NUMBERS:
            EXACT_CONVERSIONS[type(value)] = type(number)
    if number == number and LOWEST < number < INF:
        return number
    raise ValueError("%s %r is not finite" % (name, number))


def checked_size(size: object, name: str, low: int, high: int) -> int:
    number = checked_number(size, name)
    if not low <= number <= high or number % 1:
        raise ValueError("%s %r must be a whole number from %d to %d" % (name, size, low, high))
    return int(number)
