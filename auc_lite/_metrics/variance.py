# SPDX-License-Identifier: MIT
"""DeLong's variance of an AUC. Sums are exact ints, so nothing overflows or cancels.

A sample's *placement* is twice the count of the other class below it, plus the count tied with
it. The AUC is a mean of placements, so its variance follows from theirs.
"""

from .._platform import const, ratio
from .._platform.lists import accumulate, add, compress, mul, sub

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.tally import Tally


def require_whole(unit: int) -> None:
    if unit > 1:
        raise ValueError(
            "here weights are repeat counts, so they must be whole: see robust_interval"
        )


def placements(others: "list[int]", wanted: "list[int]") -> "list[int]":
    """The placement of each row of a Tally that is `wanted`, among the counts in `others`."""
    through = list(compress(accumulate(others), wanted))
    return list(map(sub, map(add, through, through), compress(others, wanted)))


def variance_of_mean(values: "list[int]", counts: "list[int]", scale: int) -> float:
    """The sampling variance of the mean of values / scale, each value repeated `counts` times."""
    size = sum(counts)
    spread = size * sum(map(mul, map(mul, values, counts), values))
    spread -= sum(map(mul, values, counts)) ** 2
    return ratio(spread, size * size * (size - 1) * scale * scale)


def delong_variance(tally: "Tally") -> float:
    """It is NaN with fewer than two samples of either class."""
    require_whole(tally.totals()[2])
    _, negatives, positives = tally.columns()
    return sum(
        variance_of_mean(placements(others, own), list(compress(own, own)), 2 * sum(others))
        for own, others in ((negatives, positives), (positives, negatives))
    )
