# SPDX-License-Identifier: MIT
"""Single values of other types than int and float: numpy's, Arrow's, Decimal and the like."""

from .._platform import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

NUMPY_NUMBERS = ("float64", "float32", "float16", "int64", "int32", "int16", "int8", "uint8")


def unwrapped(value: "Any", name: str) -> "Any":
    """The Python value inside a library's scalar. Its kinds of null all become None."""
    if hasattr(value, "as_py"):  # Arrow
        value = value.as_py()
    shape = getattr(value, "shape", ())
    if type(value) is list or set(shape) - {1}:
        raise TypeError("%s %r is not one value" % (name, value))
    if hasattr(value, "tolist") and getattr(getattr(value, "dtype", 0), "kind", "f") not in "mM":
        value = value.tolist()  # numpy and torch. Times stay, as they would turn into ints.
        for _ in shape:  # A model's output for one sample is often an array of one item.
            value = value[0]
    return None if type(value).__name__ == "NAType" else value  # pandas


def as_number(value: "Any", name: str) -> "Any":
    """`value` as a float or an int, or as it came if those would round it."""
    value = unwrapped(value, name)
    kind = type(value)
    if isinstance(value, float):
        return float(value)
    if kind is bool or isinstance(value, int):
        return int(value)
    is_time = hasattr(value, "dtype") and value.dtype.kind != "f"
    if not hasattr(value, "__float__") or is_time or kind.__name__ == "complex":
        raise TypeError("%s %r is not a number" % (name, value))
    # Decimal("0.1") becomes a float too, since no other short Decimal becomes the same one.
    is_short_decimal = kind.__name__ == "Decimal" and kind(repr(float(value))) == value
    return float(value) if is_short_decimal or float(value) == value else value
