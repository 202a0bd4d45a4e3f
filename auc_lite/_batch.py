# SPDX-License-Identifier: MIT
"""A shortcut to the AUC of an unweighted batch on CPython, equal to its Tally's."""

from math import floor

from ._columns import by_class
from ._compat import INF, bisect_right, ratio


def _twice_below(scores: "list[float]", others: "list[float]") -> int:
    """For each of `scores`, twice the `others` below it plus those equal to it. Sorts both."""
    scores.sort()
    others.sort()
    others.append(INF)
    total = tied = below = through = 0
    for score in scores:
        while others[below] < score:
            below += 1
        total += below
        if others[below] == score:
            if through <= below:
                through = bisect_right(others, score, below)
            tied += through - below
    return 2 * total + tied


def _cells(sides: bytearray, scores: "list[float]") -> "list[list[list[float]]]":
    """The samples by class in ascending ranges of score, each small enough to sort in cache."""
    from collections import defaultdict

    sample = sorted(scores[:: len(scores) // 100])
    cells: tuple[dict[int, list[float]], ...] = (defaultdict(list), defaultdict(list))
    try:
        scale = 2 * len(scores) ** 0.5 / float(sample[90] - sample[10])
        for side, score in zip(sides, scores):
            cells[side][floor(score * scale)].append(score)
    except (ArithmeticError, TypeError, ValueError):  # Too narrow or too wide a spread to scale.
        return [by_class(sides, scores)]
    return [[cell.pop(key, []) for cell in cells] for key in sorted(set(cells[0]).union(cells[1]))]


def batch_auc(sides: bytearray, scores: "list[float]") -> float:
    won = n = p = 0
    for negatives, positives in (
        _cells(sides, scores) if len(scores) > 20000 else [by_class(sides, scores)]
    ):
        cell_n, cell_p = len(negatives), len(positives)
        if cell_p <= cell_n:
            won += _twice_below(positives, negatives) if cell_p else 0
        else:
            won += 2 * cell_n * cell_p - (_twice_below(negatives, positives) if cell_n else 0)
        won += 2 * cell_p * n
        n += cell_n
        p += cell_p
        del negatives[:], positives[:]  # While they are still in cache.
    return ratio(won, 2 * n * p)
