# SPDX-License-Identifier: MIT
"""Operations on whole lists. They are C code on a desktop, and plain Python on a board."""

from math import floor, frexp

from . import BOARD, INF, NAN, const, divide

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, Sequence

    from . import Item

    __all__ = ["accumulate", "add", "compress", "mul", "ne", "sub"]

if TYPE_CHECKING or not BOARD:
    from itertools import accumulate, compress
    from operator import add, itemgetter, mul, ne, sub

    sort = list.sort

    def gather(items: "Sequence[Item]", indices: "list[int]") -> "list[Item]":
        """The items at these indices. In C their cache misses overlap, which halves the time."""
        return list(itemgetter(*indices)(items)) if indices[1:2] else [items[i] for i in indices]

    def as_bits(labels: "list[int]") -> "bytearray | None":
        """The labels as bytes, if they are all the ints 0 and 1."""
        try:
            bits = bytearray(labels)
        except (TypeError, ValueError):
            return None
        return None if bits.translate(None, b"\0\1") else bits

    def are_plain_numbers(numbers: "list[float]") -> bool:
        """True only if all are Python's own finite numbers, since then their sum is one too."""
        try:
            total = sum(numbers)
        except (TypeError, ValueError, ArithmeticError):
            return False
        return type(total) in (int, float) and -INF < total < INF

    def as_fractions(weights: "list[float]") -> "tuple[list[int], int] | None":
        """Plain weights as numerators over the least power of two, if floats can scale them."""
        if type(sum(weights)) is int:
            return weights, 1
        if not any(weight % 1 for weight in weights):
            return list(map(floor, weights)), 1
        shift = 53 - frexp(min(weights) or min(filter(None, weights)))[1]
        try:
            scale = 2.0**shift
            counts = [floor(weight * scale) for weight in weights]
        except (OverflowError, ValueError):
            return None
        spare = shift
        for count in counts:
            while count % (1 << spare):
                spare -= 1
            if not spare:
                return counts, 1 << shift
        return [count >> spare for count in counts], 1 << (shift - spare)

else:

    def accumulate(items: "Iterable[int]") -> "Iterator[int]":
        total = 0
        for item in items:
            total += item
            yield total

    def compress(items: "Iterable[Item]", keep: "Iterable[object]") -> "Iterator[Item]":
        return (item for item, kept in zip(items, keep) if kept)

    def add(a: float, b: float) -> float:
        return a + b

    def mul(a: float, b: float) -> float:
        return a * b

    def ne(a: float, b: float) -> bool:
        return a != b

    def sub(a: float, b: float) -> float:
        return a - b

    def sort(items: "list[Item]", key: "object" = None) -> None:
        """Shuffle first, because a board's quicksort takes quadratic time on ordered input."""
        state = 1
        for i in range(1, len(items)):
            state = (state * 1021 + 221591) & 0xFFFFF
            j = (state >> 3) % (i + 1)
            items[i], items[j] = items[j], items[i]
        items.sort(key=key)

    def gather(items: "Sequence[Item]", indices: "list[int]") -> "list[Item]":
        return [items[i] for i in indices]

    def _cannot_tell(_: object) -> None:
        """A board has no quick checks of a column, so every row goes through the input rules."""

    are_plain_numbers = as_fractions = as_bits = _cannot_tell


def by_class(
    classes: "Iterable[int]", values: "Iterable[Item]", count: int = 2
) -> "list[list[Item]]":
    """The values of each class in turn. Of two classes, 0 is the negatives and 1 the positives."""
    piles: list[list[Item]] = [[] for _ in range(count)]
    for own, value in zip(classes, values):
        piles[own].append(value)
    return piles


def sort_order(keys: "Sequence[float]") -> "list[int]":
    """The indices of `keys` from the lowest key to the highest. Equal keys come in any order."""
    order = list(range(len(keys)))
    sort(order, key=getattr(keys, "__getitem__", lambda i: keys[i]))
    return order


def shares(counts: "Sequence[int]", total: int) -> "list[float]":
    """Each count / total, or NaNs if that is 0."""
    return list(map(divide, counts, [total] * len(counts))) if total else [NAN] * len(counts)
