# SPDX-License-Identifier: MIT
"""Source: the answers that every collector and every Tally can give."""

from .._platform import const, ratio

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable

    Totals = tuple[int, int, int]
    Pairs = tuple[int, int, int, int, int]
    PairsAndCounts = tuple[Pairs, Iterable[tuple[int, int]]]

NOT_A_SOURCE = "need a collector, a class's m[label] or Tally.from_samples(...), not a %s"


class Source:
    """Anything that has an AUC. Its `tally()` gives the counts at each score.

    A *pair* is one positive sample and one negative. The positive earns 2 points if its score
    is the higher and 1 for a tie, so the AUC is its points over 2 * negatives * positives.
    All of these are ints. With fractional weights, a sample of weight 1 counts as `unit`.
    """

    if TYPE_CHECKING:

        def totals(self) -> Totals:
            """(negatives, positives, unit)"""

        def pairs(self) -> Pairs:
            """The least and the most points that the positives can have, and then `totals()`."""

        def pairs_and_counts(self) -> PairsAndCounts:
            """`pairs()`, and the (negatives, positives) of each row of the Tally, with no list."""

    def get(self) -> float:
        """The AUC, which is the middle of `bounds()`. It is NaN until both classes have come."""
        least, most, negatives, positives, _ = self.pairs()
        return ratio(least + most, 4 * negatives * positives)

    def bounds(self) -> "tuple[float, float]":
        """(low, high): the exact AUC of these samples is always inside."""
        least, most, negatives, positives, _ = self.pairs()
        return ratio(least, 2 * negatives * positives), ratio(most, 2 * negatives * positives)

    @property
    def negatives(self) -> float:
        """The total weight of the negatives. It is an int while all weights are whole."""
        count, _, unit = self.totals()
        return as_weight(count, unit)

    @property
    def positives(self) -> float:
        """The total weight of the positives. It is an int while all weights are whole."""
        _, count, unit = self.totals()
        return as_weight(count, unit)

    def __repr__(self) -> str:
        counts = self.positives or "no", self.negatives or "no"
        return "<%s: AUC %g, %s positives, %s negatives>" % (
            (type(self).__name__, self.get()) + counts
        )


def as_weight(count: int, unit: int) -> float:
    return count if unit == 1 else ratio(count, unit)
