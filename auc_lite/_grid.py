# SPDX-License-Identifier: MIT
"""GridAUC: equal-width buckets over a known range."""

from math import floor

from ._compat import INF, const
from ._source import ONE, Collector, Source, checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from ._tally import Tally


class GridAUC(Source, Collector):
    """Streaming AUC from `bins` equal buckets over [low, high]. Other scores are refused.

    The smallest and fastest collector, and it merges bit for bit in any order. Scores that share
    a bucket cannot be ranked, so check that `bounds()` is narrow enough. An update costs O(1).

    >>> m = GridAUC(0, 1, bins=10)
    >>> m.update_many([0, 0, 1, 1], [0.1, 0.52, 0.58, 0.9])
    >>> m.get(), m.bounds()
    (0.875, (0.75, 1.0))
    """

    def __init__(
        self, low: float, high: float, *, bins: int = 256, pos_label: object = None
    ) -> None:
        self.pos_label = pos_label
        self.bins = checked_size(bins, "bins", 1, 10000000)
        self.low, self.high = float(low), float(high)
        self._scale = self.bins / (self.high - self.low) if self.low < self.high else 0.0
        if not 0 < self._scale < INF:
            raise ValueError("cannot cut the range from low=%r up to high=%r" % (low, high))
        self.reset()

    def reset(self) -> None:
        """Forget every sample."""
        self._negatives, self._positives = [0] * self.bins, [0] * self.bins
        self._unit = 1
        super().__init__(self.pos_label)

    def update(self, y_true: object, y_score: "Any", weight: "Any" = 1) -> None:
        """Add one sample. A refused sample changes nothing."""
        if weight is ONE and type(y_score) is float and self.low <= y_score < self.high:
            i = floor((y_score - self.low) * self._scale)
            try:
                if y_true == self._no:
                    self._negatives[i] += self._unit
                    return
                if y_true == self._yes:
                    self._positives[i] += self._unit
                    return
            except (TypeError, IndexError):
                pass
        self._take(y_true, y_score, weight)

    def _add(self, side: int, score: float, count: int) -> None:
        if not self.low <= score <= self.high:
            raise ValueError(
                "score %r is outside %r to %r: widen the range or use BucketAUC"
                % (score, self.low, self.high)
            )
        i = min(floor((float(score) - self.low) * self._scale), self.bins - 1)
        (self._positives if side else self._negatives)[i] += count

    def _refine(self, unit: int) -> None:
        from ._grids import add_grids

        add_grids(self, [self], unit)

    def _totals(self) -> "tuple[int, int]":
        return sum(self._negatives), sum(self._positives)

    def _pairs(self) -> "tuple[int, int, int]":
        below = won = shared = 0
        for i in range(self.bins):
            won += self._positives[i] * below
            shared += self._positives[i] * self._negatives[i]
            below += self._negatives[i]
        return 2 * won, 2 * (won + shared), 2 * below * sum(self._positives)

    def merge(self, other: "GridAUC") -> "GridAUC":
        """Add the samples of another with the same grid to this one, and return it."""
        from ._grids import merge_grids

        merge_grids(self, other)
        return self

    def tally(self) -> "Tally":
        """A snapshot with a row for each bucket in use, scored by the bucket's lower end."""
        from ._grids import tally_of_grid

        return tally_of_grid(self)
