# SPDX-License-Identifier: MIT
"""Dealing many scores into ranges first, because many short sorts beat one long one."""

from math import floor

from .._platform import const
from .._platform.lists import are_plain_numbers, by_class

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Sequence

MANY_SCORES = 20000  # Dealing pays from about here.


def score_piles(
    classes: "Sequence[int]", scores: "Any", count: int = 2
) -> "Iterable[Sequence[Any]]":
    """`by_class` for each range of scores, from the lowest range up.

    The piles of many scores are of the same type as `scores`, which may be an array.
    """
    if len(scores) > MANY_SCORES and are_plain_numbers(scores):
        sample = sorted(scores[:: len(scores) // 200 + 1])
        low, high = sample[1], sample[-2]  # About the 1st percentile and the 99th.
        if -1e300 < low < high < 1e300 and float(high) - low > 1e-300:
            # The ranges are equally wide between those, with one more beyond each.
            low, high, ranges = float(low), float(high), min(len(scores) // 100, 4000) // count + 1
            scale = ranges / (high - low)
            piles = [[scores[:0] for _ in range(ranges + 2)] for _ in range(count)]
            for own, score in zip(classes, scores):
                if score > low and score < high:
                    piles[own][floor((score - low) * scale)].append(score)
                else:
                    piles[own][0 if score <= low else -1].append(score)
            return zip(*piles)
    return [by_class(classes, scores, count)]
