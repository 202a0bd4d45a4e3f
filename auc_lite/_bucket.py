# SPDX-License-Identifier: MIT
"""BucketAUC, the default collector. `_sketch` holds the method."""

from ._compat import BOARD, const
from ._source import checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._tally import Tally

if TYPE_CHECKING or not BOARD:
    from ._buffered import BufferedSketch as BucketBase
else:
    from ._sketch import Sketch as BucketBase


class BucketAUC(BucketBase):
    """Streaming AUC in fixed memory, for scores of any range or shape.

    Exact while it has seen no more than `bins` distinct scores. After that `bounds()` contains
    the exact AUC. An update costs about O(log bins), and `get()` O(bins).

    >>> m = BucketAUC()
    >>> m.update_many([0, 0, 1, 1], [3.5, 12, 9, 250])
    >>> m.get(), m.bounds()
    (0.75, (0.75, 0.75))
    """

    def __init__(self, bins: int = 256, *, pos_label: object = None) -> None:
        self.pos_label = pos_label
        self.bins = checked_size(bins, "bins", 2, 100000)
        self.reset()

    def merge(self, other: "BucketAUC") -> "BucketAUC":
        """Add the other's samples to this one and return it. Their `bins` may differ."""
        from ._ranks import merge_sketches

        merge_sketches(self, other, BucketAUC)
        return self

    def tally(self) -> "Tally":
        """A snapshot of the counts by score."""
        from ._spreading import tally_of_sketches

        return tally_of_sketches([self])
