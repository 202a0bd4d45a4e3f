# SPDX-License-Identifier: MIT
"""The Tally of sketches: a best guess at where the weight in their gaps lies."""

from ._compat import const
from ._lists import accumulate
from ._ranks import united_pairs, united_rows
from ._tally import Tally

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Sequence

    from ._sketch import Sketch


def _spread(starts: "list[int]", ends: "list[int]", unit: int) -> "list[int]":
    """One class's weight in each gap, from the weight that starts and that ends in each.

    Splits nest, so ends match starts as brackets do. Weight that may lie in several gaps is
    shared as the weight that surely lies in them is, each gap counting one sample more.
    """
    sure = [min(pair) + unit for pair in zip(starts, ends)]
    before = list(accumulate([0] + sure))
    scale = 4 * before[-1] ** 2  # Fine enough that all the rounding adds up to less than a half.
    changes = [0] * len(before)
    started = []
    for last, left in enumerate(ends):
        if starts[last]:
            started.append((last, starts[last]))
        while left:
            first, weight = started.pop()
            if weight > left:
                started.append((first, weight - left))
                weight = left
            left -= weight
            rate = weight * scale // (before[last + 1] - before[first])
            changes[first] += rate
            changes[last + 1] -= rate
    rate, carried = 0, scale // 2
    for i, size in enumerate(sure):
        rate += changes[i]
        sure[i], carried = divmod(carried + size * rate, scale)
    return sure


def _between(low: float, high: float) -> float:
    """Halfway from `low` to `high`, or `high` if there is no score between them."""
    are_ints = type(low) is type(high) is int
    middle = (low + high) // 2 if are_ints else float(low) / 2 + float(high) / 2
    return middle if low < middle < high else high


def tally_of_sketches(sketches: "Sequence[Sketch]") -> Tally:
    """A row for each edge, and one in the middle of each gap that holds any weight."""
    unit = max([1] + [sketch._unit for sketch in sketches])
    columns: list[list[Any]] = [[], [], [0], [], [], [0]]
    edges = []
    for row in united_rows(sketches, unit):
        edges.append(row[0])
        for k in range(6):
            columns[k].append(row[k + 1])
    ends0, equal0, starts0, ends1, equal1, starts1 = columns
    gaps = _spread(starts0, ends0, unit), _spread(starts1, ends1, unit)
    scores: list[float] = []
    negatives, positives, mixed = [], [], bytearray()
    for i, edge in enumerate(edges):
        n, p = gaps[0][i], gaps[1][i]
        middle = _between(scores[-1], edge) if n or p else edge
        if middle != edge:
            scores.append(middle)
            negatives.append(n)
            positives.append(p)
            mixed.append(1)
            n = p = 0
        scores.append(edge)
        negatives.append(n + equal0[i])
        positives.append(p + equal1[i])
        mixed.append(0)
    tally = Tally(scores, negatives, positives, unit)
    if not all(sketch._exact for sketch in sketches):
        tally._approximate(united_pairs(sketches, unit), mixed)
    return tally
