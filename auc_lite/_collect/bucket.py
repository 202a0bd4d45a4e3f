# SPDX-License-Identifier: MIT
"""BucketAUC, the default collector. `sketch.py` explains how it works."""

from .._input.rules import checked_size
from .._platform import HOLDS_SAMPLES, const
from .sketch import Sketch

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Callable, Iterator

    from .._input.rules import Label
    from .._input.saved import Saved
    from .._tally.tally import Tally
    from .holding import Batch

if TYPE_CHECKING or HOLDS_SAMPLES:
    from .holding import HoldingCollector as BucketBase
else:
    from .summarising import SummarisingCollector as BucketBase


class BucketAUC(BucketBase):
    """Streaming AUC in fixed memory, for scores of any range or shape.

    It is exact until it has seen more than `bins` different scores. After that, `bounds()`
    contains the exact AUC. An update costs about O(log bins), and `get()` O(bins).

    >>> m = BucketAUC()
    >>> m.update_many([0, 0, 1, 1], [3.5, 12, 9, 250])
    >>> m.get(), m.bounds()
    (0.75, (0.75, 0.75))
    """

    def __init__(self, bins: int = 256, *, pos_label: "Label" = None) -> None:
        self.bins = checked_size(bins, "bins", 2, 100000)
        super().__init__(pos_label)
        self.reset()

    def reset(self) -> None:
        """Forget every sample."""
        self._start(Sketch(self.bins))

    def merge(self, other: "BucketAUC") -> "BucketAUC":
        """Add the other's samples to this one and return it. Their `bins` may differ."""
        self._merge(other, BucketAUC)
        return self

    def _combined(self, summaries: "list[Sketch]", unit: int) -> Sketch:
        from .sketch_merge import merged_sketch

        return merged_sketch(summaries, self.bins, unit)

    def _absorbed(self, old: Sketch, batches: "list[Batch]") -> Sketch:
        from .sketch_bulk import absorbed

        return absorbed(old, batches)

    def tally(self) -> "Tally":
        """A snapshot of the counts at each score."""
        from .sketch_tally import tally_of_sketches

        return tally_of_sketches([self.summary()])

    def coarser_copies(self, most_edges: int) -> "Iterator[BucketAUC]":
        """Yield one copy again and again with fewer edges, until only the two ends are left."""
        from .sketch_merge import prune

        copy, sketch = BucketAUC(2), self.summary().copy()
        copy.bins, copy._summary = self.bins, sketch
        copy.restore_labels(*self.labels())
        while sketch.size > 2:
            sketch.bins = max(min(sketch.size - 1 - sketch.size // 16, most_edges), 2)
            prune(sketch, sketch.bins)
            yield copy

    def convert_lists(self, convert: "Callable[[list[float]], object]") -> None:
        """Store the sketch's lists in another form. Only `list` lets it be updated."""
        self._summary = self._summary.copy(convert)

    def to_state(self) -> "Iterator[object]":
        from .sketch_state import sketch_values

        yield self.bins
        yield from sketch_values(self.summary())
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "BucketAUC":
        from .sketch_state import restored_sketch

        bins = checked_size(saved.capacity(7), "bins", 2, 100000)
        bucket = BucketAUC(2)  # A board has no room to spare for a second sketch of full size.
        bucket.bins = bins
        bucket._start(restored_sketch(saved, bins))
        bucket.restore_labels(*saved.labels())
        return bucket
