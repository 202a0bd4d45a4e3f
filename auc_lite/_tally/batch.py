# SPDX-License-Identifier: MIT
"""A shortcut to the pairs of a batch, which skips making its Tally and gives the same numbers."""

from math import floor

from .._platform import const
from .._platform.lists import by_class
from .points import sorted_points
from .tally import tally_of_columns

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .source import Pairs


def _score_ranges(is_positive: bytearray, scores: "list[float]") -> "list[list[list[float]]]":
    """Each class's scores in ascending ranges, small enough to sort in the processor's cache."""
    if len(scores) > 20000:
        sample = sorted(scores[:: len(scores) // 100])
        try:
            from collections import defaultdict

            classes: list[dict[int, list[float]]] = [defaultdict(list), defaultdict(list)]
            scale = 2 * len(scores) ** 0.5 / float(sample[90] - sample[10])
            for side, score in zip(is_positive, scores):
                classes[side][floor(score * scale)].append(score)
            keys = sorted(set(classes[0]).union(classes[1]))
            return [[ranges.pop(key, []) for ranges in classes] for key in keys]
        except (ArithmeticError, TypeError, ValueError, ImportError):
            pass  # The scores are spread too narrowly or too widely to be scaled.
    return [by_class(is_positive, scores)]


def batch_pairs(
    is_positive: bytearray, scores: "list[float]", counts: "list[int] | None", unit: int
) -> "Pairs":
    """`tally_of_columns(...).pairs()`, but quicker when there are no weights."""
    if counts is not None:
        return tally_of_columns(is_positive, scores, counts, unit).pairs()
    points = negatives_below = 0
    for negatives, positives in _score_ranges(is_positive, scores):
        points += sorted_points(negatives, positives) + 2 * negatives_below * len(positives)
        negatives_below += len(negatives)
        del negatives[:], positives[:]  # Freeing them is quickest while they are still in cache.
    return points, points, negatives_below, len(scores) - negatives_below, 1
