# SPDX-License-Identifier: MIT
"""Turn sketches into a Tally.

Samples between two edges have lost their scores, so they get one row, halfway between.
"""

from .._platform import const
from .._tally.tally import Tally
from .sketch_merge import united_pairs, united_rows

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Sequence

    from .sketch import Sketch


def _halfway(low: float, high: float) -> float:
    """The middle of `low` and `high`, or `high` if there is no score between them."""
    are_ints = type(low) is type(high) is int
    middle = (low + high) // 2 if are_ints else float(low) / 2 + float(high) / 2
    return middle if low < middle < high else high


def tally_of_sketches(sketches: "Sequence[Sketch]") -> Tally:
    """A sample that may lie in several gaps counts half in the first and half in the last."""
    unit = max([1] + [sketch.unit for sketch in sketches])
    scores: list[float] = []
    negatives, positives, is_range = [], [], bytearray()
    halves0 = halves1 = 0  # Twice the count of each class that is not yet in a row.
    for edge, ends0, equal0, starts0, ends1, equal1, starts1 in united_rows(sketches, unit):
        (gap0, halves0), (gap1, halves1) = divmod(halves0 + ends0, 2), divmod(halves1 + ends1, 2)
        middle = _halfway(scores[-1], edge) if gap0 or gap1 else edge
        rows = [(middle, gap0, gap1), (edge, equal0, equal1)]
        for score, n, p in rows if middle != edge else [(edge, gap0 + equal0, gap1 + equal1)]:
            scores.append(score)
            negatives.append(n)
            positives.append(p)
            is_range.append(score != edge)
        halves0 += starts0
        halves1 += starts1
    if all(sketch.exact for sketch in sketches):
        return Tally(scores, negatives, positives, unit)
    return Tally(scores, negatives, positives, unit, (united_pairs(sketches, unit), is_range))
