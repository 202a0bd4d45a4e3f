# SPDX-License-Identifier: MIT
"""Several sketches read as one, or merged into one."""

from .._platform import HOLDS_SAMPLES, bisect_left, const
from .sketch import Sketch, sure_pairs

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator, Sequence

    from .._tally.source import Pairs
    from .sketch import Row

if TYPE_CHECKING or HOLDS_SAMPLES:
    next_or = next
else:

    def next_or(rows: "Iterator[Row]", default: None) -> "Row | None":
        for row in rows:  # On older boards, `next` takes no default.
            return row
        return default


def united_rows(sketches: "Sequence[Sketch]", unit: int) -> "Iterator[Row]":
    """The rows of all the sketches in order, added up at equal edges. It builds no list."""
    if len(sketches) > 1:
        half = len(sketches) // 2
        return _interleaved(united_rows(sketches[:half], unit), united_rows(sketches[half:], unit))
    if not sketches:
        return iter(())
    rows: Iterator[Any] = sketches[0].rows()
    factor = unit // sketches[0].unit
    if factor > 1:
        rows = (row[:1] + tuple(count * factor for count in row[1:]) for row in rows)
    return rows


def _interleaved(left: "Iterator[Row]", right: "Iterator[Row]") -> "Iterator[Row]":
    a = next_or(left, None)
    for b in right:
        while a and a[0] < b[0]:
            yield a
            a = next_or(left, None)
        if a and a[0] == b[0]:
            yield a[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5], a[6] + b[6]
            a = next_or(left, None)
        else:
            yield b
    if a:
        yield a
        yield from left


def united_credit(sketches: "Sequence[Sketch]", unit: int) -> "list[int]":
    return [sum(s.credit[side] * (unit // s.unit) ** 2 for s in sketches) for side in (0, 1)]


def united_pairs(sketches: "Sequence[Sketch]", unit: int) -> "Pairs":
    return sure_pairs(united_rows(sketches, unit), united_credit(sketches, unit), unit)


def sketch_of_rows(rows: "Iterable[Row]", bins: int, unit: int) -> Sketch:
    """The inverse of `Sketch.rows`. The result has no credit, and may have over `bins` edges."""
    sketch = Sketch(bins, unit)
    (below0, below1), (equal0, equal1), (doubt0, doubt1) = sketch.below, sketch.equal, sketch.doubt
    columns: list[list[Any]] = [sketch.edges, below0, below1, equal0, equal1, doubt0, doubt1]
    open0 = open1 = 0  # The samples whose range has started and has not yet ended.
    for edge, ends0, at0, starts0, ends1, at1, starts1 in rows:
        i = sketch.size
        if i + 1 == len(sketch.edges):
            for column in columns:
                column.append(column[-1])
        sketch.edges[i], below0[i], below1[i], equal0[i], equal1[i] = edge, ends0, ends1, at0, at1
        doubt0[i], doubt1[i] = open0 - ends0, open1 - ends1
        open0, open1 = doubt0[i] + starts0, doubt1[i] + starts1
        sketch.size += 1
    sketch.counts = [sum(below0) + sum(equal0), sum(below1) + sum(equal1)]
    return sketch


def copied(sketch: Sketch, convert: "Callable[[Any], Any]" = list) -> Sketch:
    """An equal sketch, whose lists have each been passed through `convert`."""
    new = Sketch(3, sketch.unit)
    new.bins, new.size, new.exact = sketch.bins, sketch.size, sketch.exact
    new.last_gap, new.streak = sketch.last_gap, sketch.streak
    new.edges, new.counts, new.credit = convert(sketch.edges), sketch.counts[:], sketch.credit[:]
    new.below, new.equal, new.doubt = [
        list(map(convert, columns)) for columns in (sketch.below, sketch.equal, sketch.doubt)
    ]
    return new


def coarser_sketches(
    sketch: Sketch, most_edges: int, shorter: "Callable[[float], float]"
) -> "Iterator[Sketch]":
    """Yield one copy again and again with fewer edges, until only the two ends are left."""
    sketch = copied(sketch)
    sketch.last_gap = sketch.streak = 0
    for i in range(1, sketch.size - 1):  # Edges that take fewer bytes leave room for more of them.
        edge, short = sketch.edges[i], shorter(sketch.edges[i])
        if short != edge and sketch.edges[i - 1] < short < sketch.edges[i + 1]:
            sketch.add_edge(i + (short > edge), short)
            sketch.remove_edge(i + (short < edge))
    while sketch.size > 2:
        sketch.bins = max(min(sketch.size - 1 - sketch.size // 16, most_edges), 2)
        prune(sketch, sketch.bins)
        yield sketch


def prune(sketch: Sketch, size: int, spared: "Sequence[float]" = ()) -> None:
    """Remove the cheapest edges until `size` are left, and keep those at the `spared` scores."""
    from .._platform.lists import compress, sort_order

    while sketch.size > size:
        excess = sketch.size - size
        costs = list(map(sketch.cost, range(1, sketch.size - 1)))
        kept = {bisect_left(sketch.edges, score) - 1 for score in spared}
        going = bytearray(sketch.size)
        for i in [i + 1 for i in sort_order(costs) if i not in kept][: excess + size // 8]:
            # A removal changes its neighbours' costs, so they wait for the next pass.
            if excess and not going[i - 1] and not going[i + 1]:
                going[i] = 1
                excess -= 1
        for i in reversed(list(compress(range(sketch.size), going))):
            sketch.remove_edge(i)


def merged_sketch(sketches: "Sequence[Sketch]", bins: int, unit: int) -> Sketch:
    """A new sketch of `bins` edges with the samples of all these, counted in `unit`."""
    whole = sketch_of_rows(united_rows(sketches, unit), bins, unit)
    whole.credit = united_credit(sketches, unit)
    whole.exact = all(sketch.exact for sketch in sketches)
    prune(whole, whole.bins)
    # A board's lists keep their length when items go, so give back what the union took.
    return copied(whole, lambda column: column[: whole.bins + 1])


def with_equal_edges_joined(sketch: Sketch, least: int, most: int) -> Sketch:
    """Join edges that were different doubles, and that a board has rounded to the same float.

    The new bounds hold both for the scores as they were and for the rounded ones.
    """
    rows: list[Any] = []
    for row in map(list, sketch.rows()):
        if rows and rows[-1][0] == row[0]:
            lower = rows.pop()
            for ends, equal, starts in ((1, 2, 3), (4, 5, 6)):
                between = min(lower[starts], row[ends])
                row[ends] += lower[ends] - between
                row[equal] += lower[equal] + between
                row[starts] += lower[starts] - between
        rows.append(row)
    joined = sketch_of_rows(rows, sketch.bins, sketch.unit)
    new_least, new_most = sure_pairs(rows, [0, 0], sketch.unit)[:2]
    joined.credit, joined.exact = [min(new_most - most, 0), min(least - new_least, 0)], False
    return joined
