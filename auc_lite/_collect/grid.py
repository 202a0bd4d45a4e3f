# SPDX-License-Identifier: MIT
"""GridAUC: equal-width buckets over a known range."""

from math import ceil, floor

from .._input.rules import checked_size
from .._platform import HOLDS_SAMPLES, INF, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterator

    from .._input.rules import Label
    from .._input.saved import Saved
    from .._tally.source import Pairs, PairsAndCounts, Totals
    from .._tally.tally import Tally

if TYPE_CHECKING or HOLDS_SAMPLES:
    from .counting import CountingCollector as GridBase
else:
    from .summarising import SummarisingCollector as GridBase


class Grid:
    """The summary inside a GridAUC: each class's count in each bucket."""

    def __init__(self, low: float, high: float, bins: int, unit: int = 1) -> None:
        self.low, self.high, self.bins, self.unit = low, high, bins, unit
        self.scale = bins / (high - low) if low < high else 0.0
        if not 0 < self.scale < INF:
            raise ValueError("cannot cut the range from low=%r up to high=%r" % (low, high))
        self.counts = [[0] * bins, [0] * bins]
        # True while every score has been a whole number with a bucket to itself, as a quantised
        # model's are. Samples that share a bucket are then surely tied.
        self.exact = self.scale >= 1

    def bucket(self, score: float) -> int:
        if not self.low <= score <= self.high:
            raise ValueError(
                "score %r is outside %r to %r: widen the range or use BucketAUC"
                % (score, self.low, self.high)
            )
        i = floor(((score if type(score) is float else float(score)) - self.low) * self.scale)
        return i if i < self.bins else self.bins - 1

    def lowest_score(self, i: int) -> float:
        """The lower end of bucket i, or while the grid is exact, the whole number in it."""
        score = self.low + i / self.scale
        if self.exact:
            score = max(ceil(score) - 1, ceil(self.low))  # It starts low, in case of rounding.
            while score + 1 <= self.high and self.bucket(score) < i:
                score += 1
        return score

    def add(self, side: int, score: float, count: int) -> None:
        i, exact = self.bucket(score), self.exact
        if exact and count:  # The score must be a whole number, and the lowest one in its bucket.
            exact = not score % 1 and (score - 1 < self.low or self.bucket(score - 1) < i)
        self.counts[side][i] += count
        self.exact = exact

    def copy(self) -> "Grid":
        grid = Grid(self.low, self.high, self.bins, self.unit)
        grid.counts, grid.exact = list(map(list, self.counts)), self.exact
        return grid

    def totals(self) -> "Totals":
        return sum(self.counts[0]), sum(self.counts[1]), self.unit

    def pairs(self) -> "Pairs":
        negatives = won = shared = 0
        for n, p in zip(*self.counts):
            won += p * negatives
            shared += p * n
            negatives += n
        doubt = 0 if self.exact else shared
        return (2 * won + shared - doubt, 2 * won + shared + doubt) + self.totals()


class GridAUC(GridBase):
    """Streaming AUC from `bins` equal buckets over [low, high]. Other scores are refused.

    It is the smallest collector, and it merges bit for bit in any order. Scores that share a
    bucket cannot be ranked, so check that `bounds()` is narrow enough. An update costs O(1).

    >>> m = GridAUC(0, 1, bins=10)
    >>> m.update_many([0, 0, 1, 1], [0.1, 0.52, 0.58, 0.9])
    >>> m.get(), m.bounds()
    (0.875, (0.75, 1.0))
    """

    def __init__(
        self, low: float, high: float, *, bins: int = 256, pos_label: "Label" = None
    ) -> None:
        self.bins = checked_size(bins, "bins", 1, 10000000)
        super().__init__(pos_label)
        self.low = float(low)
        self.high = float(high)
        self.reset()

    def reset(self) -> None:
        """Forget every sample."""
        self.restart(Grid(self.low, self.high, self.bins))

    def merge(self, other: "GridAUC") -> "GridAUC":
        """Add the samples of another with the same grid to this one, and return it."""
        self._merge(other, GridAUC)
        return self

    def _combined(self, summaries: "list[Grid]", unit: int) -> Grid:
        whole = Grid(self.low, self.high, self.bins, unit)
        for grid in summaries:
            shapes = (grid.low, grid.high, grid.bins), (self.low, self.high, self.bins)
            if shapes[0] != shapes[1]:
                names = tuple("GridAUC(%r, %r, bins=%d)" % shape for shape in shapes)
                raise ValueError("cannot merge %s into %s: the grids must be the same" % names)
            factor, whole.exact = unit // grid.unit, whole.exact and grid.exact
            for total, counts in zip(whole.counts, grid.counts):
                for i, count in enumerate(counts):
                    total[i] += count * factor
        return whole

    def tally(self) -> "Tally":
        """A snapshot with a row for each bucket in use, scored by the bucket's lower end."""
        from .._tally.tally import Tally, tally_of_columns

        grid: Grid = self.summary()
        used = [i for i, counts in enumerate(zip(*grid.counts)) if any(counts)]
        scores = [grid.lowest_score(i) for i in used]
        counts = [own[i] for own in grid.counts for i in used]
        # This joins buckets that are too narrow for floats to tell their ends apart.
        tally = tally_of_columns(
            bytes(len(used)) + b"\1" * len(used), scores * 2, counts, grid.unit
        )
        if grid.exact or not used:
            return tally
        scores, negatives, positives = tally.columns()
        return Tally(scores, negatives, positives, grid.unit, (grid.pairs(), b"\1" * len(tally)))

    def pairs_and_counts(self) -> "PairsAndCounts":
        grid: Grid = self.summary()
        return grid.pairs(), zip(grid.counts[0], grid.counts[1])

    def to_state(self) -> "Iterator[object]":
        grid: Grid = self.summary()
        yield from (grid.low, grid.high, grid.bins, grid.unit, int(grid.exact))
        for counts in zip(*grid.counts):
            yield from counts
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "GridAUC":
        collector = GridAUC(saved.number(), saved.number(), bins=saved.length())
        grid: Grid = collector.summary()
        grid.unit, grid.exact = saved.unit(), saved.count() > 0 and grid.exact
        for i in range(grid.bins):
            grid.counts[0][i], grid.counts[1][i] = saved.count(), saved.count()
        collector.restore_labels(*saved.labels())
        return collector
