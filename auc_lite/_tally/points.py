# SPDX-License-Identifier: MIT
"""The positives' points, straight from each class's scores."""

from .._platform import INF, bisect_right
from .._platform.lists import sort


def _points_against(scores: "list[float]", others: "list[float]") -> int:
    """The points that `scores` earn against `others`. Both are sorted."""
    others = others + [INF]
    total = tied = below = through = 0
    for score in scores:
        while others[below] < score:
            below += 1
        total += below
        if others[below] == score:
            if through <= below:
                through = bisect_right(others, score)
            tied += through - below
    return 2 * total + tied


def sorted_points(negatives: "list[float]", positives: "list[float]") -> int:
    """The positives' points. Sorts both lists, then loops over the shorter one."""
    sort(negatives)
    sort(positives)
    if len(positives) <= len(negatives):
        return _points_against(positives, negatives)
    return 2 * len(negatives) * len(positives) - _points_against(negatives, positives)
