# SPDX-License-Identifier: MIT
"""BucketAUC, the default collector. `sketch.py` explains how it works."""

from .._input.rules import checked_size
from .._platform import HOLDS_SAMPLES, const
from .sketch import Sketch

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterator

    from .._input.rules import Label
    from .._input.saved import Saved
    from .._tally.source import PairsAndCounts
    from .._tally.tally import Tally

if TYPE_CHECKING or HOLDS_SAMPLES:
    from .holding import HoldingCollector as BucketBase
else:
    from .summarising import SummarisingCollector as BucketBase


def checked_bins(bins: object) -> int:
    return checked_size(bins, "bins", 2, 100000)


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
        self.bins = checked_bins(bins)
        super().__init__(pos_label)
        self.reset()

    def reset(self) -> None:
        """Forget every sample."""
        self.restart(Sketch(self.bins))

    def merge(self, other: "BucketAUC") -> "BucketAUC":
        """Add the other's samples to this one and return it. Their `bins` may differ."""
        self._merge(other, BucketAUC)
        return self

    def _combined(self, summaries: "list[Sketch]", unit: int) -> Sketch:
        from .sketch_merge import merged_sketch

        return merged_sketch(summaries, self.bins, unit)

    def _tidy_sketch(self) -> Sketch:
        """The sketch, after making room on a board for the code that is about to read it."""
        from .._platform.heap import move_together

        sketch: Sketch = self.summary()
        move_together(sketch.edges)
        return sketch

    def tally(self) -> "Tally":
        """A snapshot of the counts at each score."""
        sketch = self._tidy_sketch()
        from .sketch_tally import tally_of_sketches

        return tally_of_sketches([sketch])

    def pairs_and_counts(self) -> "PairsAndCounts":
        sketch = self._tidy_sketch()
        from .sketch_tally import pairs_and_counts_of

        return pairs_and_counts_of([sketch])

    def with_sketch(self, sketch: Sketch) -> "BucketAUC":
        """A new collector with this one's settings and labels, around another sketch."""
        bucket = BucketAUC(2)  # A board has no room to spare for a sketch that it would throw away.
        bucket.bins = self.bins
        bucket.restart(sketch)
        bucket.restore_labels(*self.labels())
        return bucket

    def to_state(self) -> "Iterator[object]":
        sketch = self._tidy_sketch()
        from .sketch_state import sketch_values

        yield self.bins
        yield from sketch_values(sketch)
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "BucketAUC":
        from .sketch_state import restored_sketch

        model = BucketAUC(2)
        model.bins = checked_bins(saved.capacity(7))
        sketch = restored_sketch(saved, model.bins)
        model.restore_labels(*saved.labels())
        return model.with_sketch(sketch)
