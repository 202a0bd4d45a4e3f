# SPDX-License-Identifier: MIT
"""Tally: the counts at each score, which every metric reads."""

from .._platform import INF, const
from .._platform.lists import (
    accumulate,
    compress,
    flipped,
    gather,
    mul,
    ne,
    sort,
    sort_order,
    steps,
    sub,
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


def _sorted_together(bits: bytearray, scores: "list[float]") -> "tuple[bytearray, list[float]]":
    """Both columns in order of score. Sorting each class and merging beats sorting indices."""
    is_positive, merged = bytearray(len(scores)), []
    for negatives, positives in score_piles(bits, scores):
        sort(negatives)
        sort(positives)
        negatives.append(INF)
        below = 0
        for score in positives:
            while negatives[below] < score:
                merged.append(negatives[below])
                below += 1
            is_positive[len(merged)] = 1
            merged.append(score)
        merged += negatives[below:-1]
        del negatives[:], positives[:]  # Freeing them is quickest while they are still in cache.
    return is_positive, merged


def tally_of_columns(
    is_positive: "Sequence[int]",
    scores: "list[float]",
    counts: "list[int] | None" = None,
    unit: int = 1,
) -> Tally:
    """The Tally of columns that have passed the input rules."""
    if counts is None:
        bits = is_positive if isinstance(is_positive, bytearray) else bytearray(list(is_positive))
        bits, scores = _sorted_together(bits, scores)
        negatives, positives = list(flipped(bits)), list(bits)
    else:
        order = sort_order(scores)
        order = [i for i in order if counts[i]] if 0 in counts else order
        scores, counts = gather(scores, order), gather(counts, order)
        positives = list(map(mul, gather(is_positive, order), counts))
        negatives = list(map(sub, counts, positives))
    if not all(map(ne, scores, scores[1:])):
        is_last_of_its_score = list(map(ne, scores, scores[1:])) + [True]
        scores = list(compress(scores, is_last_of_its_score))
        negatives = steps(list(compress(accumulate(negatives), is_last_of_its_score)))
        positives = steps(list(compress(accumulate(positives), is_last_of_its_score)))
    return Tally(scores, negatives, positives, unit)
