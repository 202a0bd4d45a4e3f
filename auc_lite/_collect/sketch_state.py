# SPDX-License-Identifier: MIT
"""A sketch as values to save, and back."""

from .._platform import const
from .._platform.heap import move_together
from .sketch import Sketch

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterator

    from .._input.saved import Saved


def sketch_values(sketch: Sketch) -> "Iterator[object]":
    """Many counts are 0, so each edge has a mask with a bit for each count that follows."""
    yield from (sketch.unit, 16 * sketch.last_gap + 2 * sketch.streak + sketch.exact)
    yield from (sketch.credit[0], sketch.credit[1], sketch.size)
    columns = sketch.below + sketch.equal + sketch.doubt
    for i in range(sketch.size):
        yield sketch.edges[i]
        yield sum([1 << bit for bit in range(6) if columns[bit][i]])
        yield from [column[i] for column in columns if column[i]]


def restored_sketch(saved: "Saved", bins: int) -> Sketch:
    sketch = Sketch(bins, saved.unit())
    sketch.last_gap, rest = divmod(saved.count(), 16)
    sketch.streak, exact = divmod(rest, 2)
    sketch.exact, sketch.credit = exact > 0, [saved.integer(), saved.integer()]
    size, columns = saved.length(), sketch.below + sketch.equal + sketch.doubt
    saved.require(size <= sketch.bins)
    has_equal_edges = False
    for i in range(size):
        edge, mask = saved.number(), saved.count()
        if i:
            saved.require(sketch.edges[i - 1] <= edge)
            has_equal_edges = has_equal_edges or sketch.edges[i - 1] == edge
        sketch.add_edge(i, edge)
        for bit in range(6):
            columns[bit][i] = saved.count() if mask >> bit & 1 else 0
    move_together(sketch.edges)
    sketch.counts = [sum(sketch.below[side]) + sum(sketch.equal[side]) for side in (0, 1)]
    saved.require(not any(column[0] for column in sketch.below + sketch.doubt))
    saved.require(all(row[3] >= 0 and row[6] >= 0 for row in sketch.rows()))
    least, most, negatives, positives, _ = sketch.pairs()
    saved.require(0 <= least <= most <= 2 * negatives * positives)
    if not has_equal_edges:
        return sketch
    from .sketch_merge import with_equal_edges_joined

    return with_equal_edges_joined(sketch, least, most)
