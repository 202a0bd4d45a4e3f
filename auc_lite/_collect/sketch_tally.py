# SPDX-License-Identifier: MIT
"""Turn sketches into a Tally.

Samples between two edges have lost their scores, so they get one row, halfway between.
"""

from .._platform import const
from .sketch_merge import united_pairs, united_rows

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterator, Sequence

    from .._tally.source import PairsAndCounts
    from .._tally.tally import Tally
    from .sketch import Sketch


def _halfway(low: float, high: float) -> float:
    """The middle of `low` and `high`, or `high` if there is no score between them."""
    are_ints = type(low) is type(high) is int
    middle = (low + high) // 2 if are_ints else float(low) / 2 + float(high) / 2
    return middle if low < middle < high else high


def _tally_rows(
    sketches: "Sequence[Sketch]", unit: int
) -> "Iterator[tuple[int, int, float, bool]]":
    """(negatives, positives, score, whether the row is a gap's) in ascending order.

    A sample that may lie in several gaps counts half in the first of them and half in the last.
    """
    previous = 0.0
    halves0 = halves1 = 0  # Twice the count of each class that is not yet in a row.
    for edge, ends0, equal0, starts0, ends1, equal1, starts1 in united_rows(sketches, unit):
        (gap0, halves0), (gap1, halves1) = divmod(halves0 + ends0, 2), divmod(halves1 + ends1, 2)
        middle = _halfway(previous, edge) if gap0 or gap1 else edge
        if middle != edge:
            yield gap0, gap1, middle, True
            gap0 = gap1 = 0
        yield gap0 + equal0, gap1 + equal1, edge, False
        previous, halves0, halves1 = edge, halves0 + starts0, halves1 + starts1


def _finest_unit(sketches: "Sequence[Sketch]") -> int:
    return max([1] + [sketch.unit for sketch in sketches])


def pairs_and_counts_of(sketches: "Sequence[Sketch]") -> "PairsAndCounts":
    unit = _finest_unit(sketches)
    return united_pairs(sketches, unit), (row[:2] for row in _tally_rows(sketches, unit))


def tally_of_sketches(sketches: "Sequence[Sketch]") -> "Tally":
    from .._tally.tally import Tally

    unit = _finest_unit(sketches)
    scores, negatives, positives, is_range = [], [], [], bytearray()
    for n, p, score, is_gap in _tally_rows(sketches, unit):
        scores.append(score)
        negatives.append(n)
        positives.append(p)
        is_range.append(is_gap)
    is_exact = all(sketch.exact for sketch in sketches)
    rounded = None if is_exact else (united_pairs(sketches, unit), is_range)
    return Tally(scores, negatives, positives, unit, rounded)
