# SPDX-License-Identifier: MIT
"""What can be read straight from each class's sorted scores, without making a Tally."""

from .._platform import INF, bisect_right, const
from .._platform.lists import sort

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterator


def _points_against(scores: "list[float]", others: "list[float]") -> int:
    """The points that `scores` earn against `others`. Both are sorted."""
    others.append(INF)
    total = tied = below = through = 0
    other = others[0]
    for score in scores:
        while other < score:
            below += 1
            other = others[below]
        total += below
        if other == score:
            if through <= below:
                through = bisect_right(others, score)
            tied += through - below
    others.pop()
    return 2 * total + tied


def sorted_points(negatives: "list[float]", positives: "list[float]") -> int:
    """The positives' points. Sorts both lists, then loops over the shorter one."""
    sort(negatives)
    sort(positives)
    if len(positives) <= len(negatives):
        return _points_against(positives, negatives)
    return 2 * len(negatives) * len(positives) - _points_against(negatives, positives)


def counts_at_each_score(
    negatives: "list[float]", positives: "list[float]"
) -> "Iterator[tuple[int, int]]":
    """How many of each list have each score. Both lists are sorted, and end in infinity."""
    n = p = 0
    while negatives[n] < INF or positives[p] < INF:
        score, first_n, first_p = min(negatives[n], positives[p]), n, p
        while negatives[n] == score:
            n += 1
        while positives[p] == score:
            p += 1
        yield n - first_n, p - first_p
