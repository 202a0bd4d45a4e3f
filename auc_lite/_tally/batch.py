# SPDX-License-Identifier: MIT
"""A shortcut to the pairs of a batch, which skips making its Tally and gives the same numbers."""

from .._platform import const
from .points import sorted_points
from .ranges import score_piles
from .tally import tally_of_columns

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Sequence

    from .source import Pairs


def points_of_class(
    own: int, classes: "Sequence[int]", scores: "list[float]", count: int
) -> "tuple[list[int], list[int]]":
    """The points that class `own` earns against each of `count` classes, and their sizes."""
    points, below = [0] * count, [0] * count
    for piles in score_piles(classes, scores, count):
        ours = piles[own]
        for other, theirs in enumerate(piles):
            if other != own:
                points[other] += sorted_points(theirs, ours) + 2 * below[other] * len(ours)
                below[other] += len(theirs)
                del theirs[:]  # Freeing them is quickest while they are still in cache.
        below[own] += len(ours)
        del ours[:]
    return points, below


def batch_pairs(
    is_positive: bytearray, scores: "list[float]", counts: "list[int] | None", unit: int
) -> "Pairs":
    """`tally_of_columns(...).pairs()`, but quicker when there are no weights."""
    if counts is not None:
        return tally_of_columns(is_positive, scores, counts, unit).pairs()
    (points, _), (negatives, positives) = points_of_class(1, is_positive, scores, 2)
    return points, points, negatives, positives, 1
