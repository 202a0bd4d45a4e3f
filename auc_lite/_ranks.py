# SPDX-License-Identifier: MIT
"""Sketches read together: their union, and their merge.

A sketch's rows are additive, so a union is the rows of all in edge order, summed at equal edges.
"""

from ._compat import const
from ._merging import merged_negative
from ._sketch import Sketch, sure_pairs

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator, Sequence

    from ._sketch import Row


def united_rows(sketches: "Sequence[Sketch]", unit: int = 1) -> "Iterator[Row]":
    if len(sketches) > 1:
        half = len(sketches) // 2
        return _interleaved(united_rows(sketches[:half], unit), united_rows(sketches[half:], unit))
    if not sketches:
        return iter(())
    sketches[0]._totals()
    rows: Iterator[Any] = sketches[0]._rows()
    factor = unit // sketches[0]._unit
    if factor > 1:
        rows = (row[:1] + tuple(count * factor for count in row[1:]) for row in rows)
    return rows


def _next_row(rows: "Iterator[Row]") -> "Any":
    for row in rows:  # Older boards' `next` takes no default.
        return row
    return None


def _interleaved(left: "Iterator[Row]", right: "Iterator[Row]") -> "Iterator[Any]":
    a = _next_row(left)
    for b in right:
        while a and a[0] < b[0]:
            yield a
            a = _next_row(left)
        if a and a[0] == b[0]:
            yield a[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5], a[6] + b[6]
            a = _next_row(left)
        else:
            yield b
    if a:
        yield a
        yield from left


def _credit_of(sketches: "Sequence[Sketch]", unit: int) -> "list[int]":
    for sketch in sketches:
        sketch._totals()
    return [sum(s._credit[side] * (unit // s._unit) ** 2 for s in sketches) for side in (0, 1)]


def united_pairs(sketches: "Sequence[Sketch]", unit: int = 1) -> "tuple[int, int, int]":
    return sure_pairs(united_rows(sketches, unit), _credit_of(sketches, unit))


def fill_sketch(sketch: Sketch, rows: "Iterable[Row]") -> None:
    """Put `rows` in a sketch that was just reset, which then may hold more than `bins` edges."""
    columns = sketch._columns
    n = p = doubt0 = doubt1 = used = 0
    for edge, ends0, equal0, starts0, ends1, equal1, starts1 in rows:
        if used + 1 == len(columns[0]):
            for column in columns:
                column.append(column[-1])
        doubt0 -= ends0
        doubt1 -= ends1
        for column, value in zip(columns, (edge, ends0, equal0, doubt0, ends1, equal1, doubt1)):
            column[used] = value
        doubt0 += starts0
        doubt1 += starts1
        n += ends0 + equal0
        p += ends1 + equal1
        used += 1
    sketch._used = used
    sketch._counts = [n, p]


def adopt(mine: Sketch, other: Sketch) -> None:
    """Take over the other's samples, without copying and so without failing."""
    mine._columns = other._columns
    mine._fresh = other._fresh
    mine._counts = other._counts
    mine._credit = other._credit
    mine._used = other._used
    mine._exact = other._exact
    mine._unit = other._unit


def unite(into: Sketch, sketches: "Sequence[Sketch]", unit: int) -> None:
    """Set `into` to all the samples of `sketches`, counted in `unit`."""
    whole = Sketch(None)
    bins = whole.bins = into.bins
    whole.reset()
    length = len(whole._columns[0])
    whole._unit = unit
    whole._credit = _credit_of(sketches, unit)
    whole._exact = all(sketch._exact for sketch in sketches)
    fill_sketch(whole, united_rows(sketches, unit))
    while whole._used > max(bins, 3):
        whole._prune([0] * min(whole._used - bins + bins // 32, whole._used - 2))
    for k in range(7):  # Give back the room that the union took.
        whole._columns[k] = whole._columns[k][: max(length, whole._used + 1)]
    adopt(into, whole)


def merge_sketches(mine: Sketch, other: Sketch, kind: type) -> None:
    negative = merged_negative(mine, other, kind)
    if any(other._totals()):
        unite(mine, [mine, other], max(mine._unit, other._unit))
    mine._no = negative
