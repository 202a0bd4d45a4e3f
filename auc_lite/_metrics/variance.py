# SPDX-License-Identifier: MIT
"""DeLong's variance of an AUC. Sums are exact ints, so nothing overflows or cancels.

A sample's *placement* is twice the count of the other class below it, plus the count tied with
it. The AUC is a mean of placements, so its variance follows from theirs.
"""

from .._platform import const, ratio
from .._tally.source import NOT_A_SOURCE

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.source import Pairs, Source


def require_whole(unit: int) -> None:
    if unit > 1:
        raise ValueError(
            "here weights are repeat counts, so they must be whole: see robust_interval"
        )


def variance_of_mean(size: int, total: int, squares: int, others: int) -> float:
    """One class's part of the variance, from its count and the sums of placements and squares."""
    return ratio(size * squares - total * total, size * size * (size - 1) * 4 * others * others)


def delong_variance(source: "Source") -> "tuple[Pairs, float]":
    """The source's `pairs()`, and the variance, which is NaN unless each class has two samples.

    It reads the rows of the Tally as they come, so it works on a board whose heap is nearly full.
    """
    if not hasattr(source, "pairs_and_counts"):
        raise TypeError(NOT_A_SOURCE % type(source).__name__)
    pairs, counts = source.pairs_and_counts()
    require_whole(pairs[4])
    negatives = positives = total0 = total1 = squares0 = squares1 = 0
    for n, p in counts:
        if n:
            placement = 2 * positives + p
            total0 += n * placement
            squares0 += n * placement * placement
        if p:
            placement = 2 * negatives + n
            total1 += p * placement
            squares1 += p * placement * placement
        negatives += n
        positives += p
    variance = variance_of_mean(negatives, total0, squares0, positives)
    return pairs, variance + variance_of_mean(positives, total1, squares1, negatives)
