# SPDX-License-Identifier: MIT
"""Tally: the counts at each score, which every metric reads."""

from .._platform import INF, LOWEST, const
from .._platform.lists import (
    accumulate,
    gather,
    mul,
    sort,
    sort_order,
)
from .ranges import score_piles
from .source import NOT_A_SOURCE, Source, as_weight

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, Sequence, SupportsFloat

    from .._input.rules import Label
    from .source import Pairs, PairsAndCounts, Totals


class Tally(Source):
    """A snapshot of samples as rows of (score, negatives, positives), in ascending score order.

    `exact` is False once a collector has rounded any score. The AUC and its bounds are then that
    collector's own.

    >>> t = Tally.from_samples([0, 1, 1], [0.2, 0.2, 0.9])
    >>> list(t), t.auc()
    ([(0.2, 1, 1), (0.9, 0, 1)], 0.75)
    """

    def __init__(
        self,
        scores: "list[float]",
        negatives: "list[int]",
        positives: "list[int]",
        unit: int = 1,
        rounded: "tuple[Pairs, Sequence[int]] | None" = None,
    ) -> None:
        """A collector that rounds passes its `pairs()`, and 1 for each row that is a range."""
        self._columns = scores, negatives, positives
        self._totals = sum(negatives), sum(positives), unit
        self._pairs = rounded[0] if rounded else None
        self._is_range = rounded[1] if rounded else ()
        self.exact = rounded is None

    @staticmethod
    def from_samples(
        y_true: "Iterable[Label]",
        y_score: "Iterable[SupportsFloat]",
        sample_weight: "Iterable[SupportsFloat] | None" = None,
        pos_label: "Label" = None,
    ) -> "Tally":
        """The exact Tally of a batch, in O(n log n)."""
        from .._input.columns import checked_columns

        return tally_of_columns(*checked_columns(y_true, y_score, sample_weight, pos_label))

    def columns(self) -> "tuple[list[float], list[int], list[int]]":
        """The scores, and the counts of each class at them. Callers must not change the lists."""
        return self._columns

    def range_rows(self) -> "Sequence[int]":
        """1 for each row that stands for a range of scores. It is empty for an exact Tally."""
        return self._is_range

    def totals(self) -> "Totals":
        return self._totals

    def pairs(self) -> "Pairs":
        if self._pairs is None:
            _, negatives, positives = self._columns
            points = 2 * sum(map(mul, positives, accumulate(negatives)))
            points -= sum(map(mul, positives, negatives))
            self._pairs = (points, points) + self._totals
        return self._pairs

    def pairs_and_counts(self) -> "PairsAndCounts":
        return self.pairs(), zip(self._columns[1], self._columns[2])

    def auc(self) -> float:
        """The AUC, or NaN if a class is missing."""
        return self.get()

    def tally(self) -> "Tally":
        return self

    def __len__(self) -> int:
        return len(self._columns[0])

    def __iter__(self) -> "Iterator[tuple[float, float, float]]":
        unit = self._totals[2]
        return ((s, as_weight(n, unit), as_weight(p, unit)) for s, n, p in zip(*self._columns))


def tally_of(source: Source) -> Tally:
    """The Tally of a metric's argument, which a user may have got wrong."""
    if not hasattr(source, "tally"):
        raise TypeError(NOT_A_SOURCE % type(source).__name__)
    tally: Tally = source.tally()
    return tally


def _unweighted_tally(is_positive: "Sequence[int]", all_scores: "list[float]") -> Tally:
    """Sorting each class and merging the two is nearly twice as fast as sorting the rows."""
    piles = score_piles(is_positive, all_scores)
    scores: list[float] = []
    # Each row starts out as one negative.
    negatives, positives = [1] * (len(all_scores) + 1), [0] * len(all_scores)
    for negative_scores, positive_scores in piles:
        for own in negative_scores, positive_scores:
            sort(own)
            own.append(INF)
        rest = iter(positive_scores)
        positive, last = next(rest), LOWEST
        for negative in negative_scores:
            while positive < negative:
                if positive == last:
                    positives[len(scores) - 1] += 1
                else:
                    row, last = len(scores), positive
                    negatives[row], positives[row] = 0, 1
                    scores.append(positive)
                positive = next(rest)
            if negative == last:
                negatives[len(scores) - 1] += 1
            else:
                last = negative
                scores.append(negative)
        scores.pop()  # The infinity.
        del negative_scores[:], positive_scores[:]  # This is quickest while they are in cache.
    del negatives[len(scores) :], positives[len(scores) :]
    return Tally(scores, negatives, positives)


def tally_of_columns(
    is_positive: "Sequence[int]",
    scores: "list[float]",
    counts: "list[int] | None" = None,
    unit: int = 1,
) -> Tally:
    """The Tally of columns that have passed the input rules."""
    if counts is None:
        return _unweighted_tally(is_positive, scores)
    order = sort_order(scores)
    distinct: list[float] = []
    columns: list[list[int]] = [[0] * len(order), [0] * len(order)]
    row, last = -1, LOWEST
    for start in range(0, len(order), 1024):  # A part this short stays in the processor's cache.
        part = order[start : start + 1024]
        for own, score, count in zip(*[gather(x, part) for x in (is_positive, scores, counts)]):
            if count:
                if score != last:
                    distinct.append(score)
                    row, last = row + 1, score
                columns[own][row] += count
    return Tally(distinct, columns[0][: row + 1], columns[1][: row + 1], unit)
