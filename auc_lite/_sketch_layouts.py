# SPDX-License-Identifier: MIT
"""What is saved of a BucketAUC and of a RollingAUC."""

from ._bucket import BucketAUC
from ._codec import INTEGER, read_labels, require, write_labels
from ._compat import BOARD, bisect_left, const
from ._sketch import sure_pairs

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from ._codec import Reader, Writer
    from ._rolling import RollingAUC

# An edge's flags. Without TIES, it equals one sample, a negative unless POSITIVE.
FRESH, POSITIVE, TIES, DOUBT = 1, 2, 4, 8


def _write_sketch(out: "Writer", sketch: BucketAUC) -> None:
    sketch._totals()
    edges, below0, equal0, doubt0, below1, equal1, doubt1 = sketch._columns
    fresh = sketch._fresh
    out.counts(sketch._unit, int(sketch._exact), sketch._used)
    for credit in sketch._credit:
        out.body(INTEGER, credit)
    for i in range(sketch._used):
        flags = TIES if equal0[i] + equal1[i] != 1 else POSITIVE * equal1[i]
        flags += DOUBT if doubt0[i] or doubt1[i] else 0
        flags += FRESH if fresh[bisect_left(fresh, edges[i])] == edges[i] else 0
        out.number(edges[i], flags)
        out.counts(below0[i], below1[i])
        if flags & TIES:
            out.counts(equal0[i], equal1[i])
        if flags & DOUBT:
            out.counts(doubt0[i], doubt1[i])


def _read_sketch(data: "Reader", bins: int) -> BucketAUC:
    sketch = BucketAUC(bins)
    sketch._unit, sketch._exact = data.unit(), data.count() > 0
    used = sketch._used = data.length()
    require(used <= max(bins, 3))
    sketch._credit = [data.body(INTEGER), data.body(INTEGER)]
    if not BOARD:
        sketch._columns = [column * (used + 1) for column in sketch._columns]
    edges, below0, equal0, doubt0, below1, equal1, doubt1 = sketch._columns
    fresh, collided = 0, False
    for i in range(used):
        flags = data.flags(16)
        edges[i] = data.number()
        below0[i], below1[i] = data.counts(2)
        equal0[i], equal1[i] = (
            data.counts(2) if flags & TIES else (0, 1) if flags & POSITIVE else (1, 0)
        )
        if flags & DOUBT:
            doubt0[i], doubt1[i] = data.counts(2)
        if flags & FRESH:
            require(fresh + 1 < len(sketch._fresh))
            sketch._fresh[fresh] = edges[i]
            fresh += 1
        require(
            edges[i - 1] <= edges[i] if i else below0[0] + below1[0] + doubt0[0] + doubt1[0] == 0
        )
        collided = collided or (i > 0 and edges[i - 1] == edges[i])
    sketch._counts = [sum(below0) + sum(equal0), sum(below1) + sum(equal1)]
    require(all(min(row[1:]) >= 0 for row in sketch._rows()))
    low, high, pairs = sketch._pairs()
    require(0 <= low <= high <= pairs)
    if collided:
        _join_equal_edges(sketch, low, high)
    return sketch


def _join_equal_edges(sketch: BucketAUC, low: int, high: int) -> None:
    """Merge edges that single precision has made equal.

    The new bounds hold for the scores both as they were and as this interpreter reads them.
    """
    from ._ranks import fill_sketch

    rows: list[Any] = []
    for row in map(list, sketch._rows()):
        if rows and rows[-1][0] == row[0]:
            before = rows.pop()
            for at in (1, 4):  # The weight that ends below an edge, equals it, and starts above.
                inside = min(before[at + 2], row[at])
                row[at] += before[at] - inside
                row[at + 1] += before[at + 1] + inside
                row[at + 2] += before[at + 2] - inside
        rows.append(row)
    unit = sketch._unit
    sketch.reset()
    fill_sketch(sketch, rows)
    new_low, new_high, _ = sure_pairs(rows, [0, 0])
    sketch._credit = [min(new_high - high, 0), min(low - new_low, 0)]
    sketch._unit, sketch._exact = unit, False


def _write_bucket(out: "Writer", bucket: BucketAUC) -> None:
    out.counts(bucket.bins)
    _write_sketch(out, bucket)
    write_labels(out, bucket)


def _read_bucket(data: "Reader") -> BucketAUC:
    bucket = _read_sketch(data, data.count())
    read_labels(data, bucket)
    return bucket


def _write_rolling(out: "Writer", rolling: "RollingAUC") -> None:
    out.counts(rolling.period, rolling.periods, rolling.bins, rolling.dropped, rolling._strays)
    out.values(rolling._newest, rolling._first_stray)
    out.counts(len(rolling._sketches))
    for number in sorted(rolling._sketches):
        out.body(INTEGER, number)
        _write_sketch(out, rolling._sketches[number])
    write_labels(out, rolling)


def _read_rolling(data: "Reader") -> "RollingAUC":
    from ._rolling import RollingAUC

    period, periods, bins, dropped, strays = data.counts(5)
    rolling = RollingAUC(period, periods, bins=bins)
    rolling.dropped, rolling._strays = dropped, strays
    rolling._newest, rolling._first_stray = data.value(), data.number()
    require(rolling._newest is None or type(rolling._newest) is int)
    for _ in range(data.length()):
        number = data.body(INTEGER)
        sketch = rolling._sketches[number] = _read_sketch(data, bins)
        require(sketch._unit == 1 and len(rolling._sketches) <= periods)
        if BOARD:
            rolling._make_room(sketch)
    read_labels(data, rolling)
    return rolling


SKETCH_LAYOUTS = {
    "BucketAUC": (_write_bucket, _read_bucket),
    "RollingAUC": (_write_rolling, _read_rolling),
}
