# SPDX-License-Identifier: MIT
"""Tally: the counts by score that every metric reads."""

from ._compat import const
from ._lists import accumulate, compress, gather, mul, ne, sort_order, steps, sub
from ._source import Source

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator, Sequence


class Tally(Source):
    """A snapshot of samples as rows of (score, negatives, positives), in ascending score order.

    `exact` is False once a sketch has rounded anything; `bounds()` are then the sketch's.

    >>> t = Tally.from_samples([0, 1, 1], [0.2, 0.2, 0.9])
    >>> list(t), t.auc()
    ([(0.2, 1, 1), (0.9, 0, 1)], 0.75)
    """

    def __init__(
        self, scores: "list[float]", negatives: "list[int]", positives: "list[int]", unit: int = 1
    ) -> None:
        self._scores = scores
        self._negatives = negatives
        self._positives = positives
        self._unit = unit
        self._counts = sum(negatives), sum(positives)
        self._known: tuple[int, int, int] | None = None
        self._mixed: Sequence[int] = ()  # 1 for each row that stands for a range of scores
        self._leads: list[int] | None = None  # These two are kept for the metrics that share them.
        self._variance: float | None = None
        self.exact = True

    @staticmethod
    def from_samples(
        y_true: "Iterable[object]",
        y_score: "Iterable[Any]",
        sample_weight: "Iterable[Any] | None" = None,
        pos_label: object = None,
    ) -> "Tally":
        """The exact Tally of a batch, in O(n log n)."""
        from ._columns import checked_columns

        return tally_of_columns(*checked_columns(y_true, y_score, sample_weight, pos_label))

    def _approximate(self, pairs: "tuple[int, int, int]", mixed: "Sequence[int]") -> None:
        self._known = pairs
        self._mixed = mixed
        self.exact = False

    def _totals(self) -> "tuple[int, int]":
        return self._counts

    def _pairs(self) -> "tuple[int, int, int]":
        if self._known is None:
            won = 2 * sum(map(mul, self._positives, accumulate(self._negatives)))
            won -= sum(map(mul, self._positives, self._negatives))
            self._known = won, won, 2 * self._counts[0] * self._counts[1]
        return self._known

    def auc(self) -> float:
        """The AUC; NaN if a class is missing."""
        return self.get()

    def tally(self) -> "Tally":
        return self

    def __len__(self) -> int:
        return len(self._scores)

    def __iter__(self) -> "Iterator[tuple[float, float, float]]":
        weight = self._weight
        return zip(self._scores, map(weight, self._negatives), map(weight, self._positives))


def tally_of_columns(
    sides: "Sequence[int]", scores: "list[float]", counts: "list[int] | None" = None, unit: int = 1
) -> Tally:
    """The Tally of columns that have passed the input rules."""
    return tally_in_order(sort_order(scores), sides, scores, counts, unit)


def tally_in_order(
    order: "list[int]",
    sides: "Sequence[int]",
    scores: "list[float]",
    counts: "list[int] | None",
    unit: int = 1,
) -> Tally:
    if counts is not None and 0 in counts:
        order = [i for i in order if counts[i]]
    scores = gather(scores, order)
    positives = gather(sides, order)
    if counts is None:
        counts = [1] * len(order)
    else:
        counts = gather(counts, order)
        positives = list(map(mul, positives, counts))
    ends = list(map(ne, scores, scores[1:]))
    if not all(ends):
        ends.append(True)
        scores = list(compress(scores, ends))
        counts = steps(list(compress(accumulate(counts), ends)))
        positives = steps(list(compress(accumulate(positives), ends)))
    return Tally(scores, list(map(sub, counts, positives)), positives, unit)
