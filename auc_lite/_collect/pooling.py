# SPDX-License-Identifier: MIT
"""Collectors of different kinds read as one, as the `merge` command needs."""

from .._platform import const
from .bucket import BucketAUC
from .grid import GridAUC
from .merging import merged_labels
from .rolling import RollingAUC
from .sketch_tally import tally_of_sketches
from .window import WindowAUC

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Sequence, Union

    from .._tally.tally import Tally
    from .sketch import Sketch

    Poolable = Union[BucketAUC, GridAUC, RollingAUC, WindowAUC]


def _sketches_of(collectors: "Sequence[Poolable]") -> "list[Sketch]":
    sketches: list[Sketch] = []
    for collector in collectors:
        merged_labels(BucketAUC(pos_label=collectors[0].pos_label), collector)
        if isinstance(collector, GridAUC):
            raise ValueError("a GridAUC merges only with other GridAUCs")
        if isinstance(collector, WindowAUC):
            scores, negatives, positives = collector.tally().columns()
            collector = BucketAUC()
            labels = [0] * len(scores) + [1] * len(scores)
            collector.update_many(labels, scores * 2, negatives + positives)
        sketches += (
            collector.sketches() if isinstance(collector, RollingAUC) else [collector.summary()]
        )
    return sketches


def pooled_collector(collectors: "Sequence[Poolable]") -> "BucketAUC | GridAUC":
    """A new collector with the samples of all: a GridAUC if they are, or a default BucketAUC."""
    first = collectors[0]
    grids = [collector for collector in collectors if isinstance(collector, GridAUC)]
    if isinstance(first, GridAUC) and len(grids) == len(collectors):
        grid = GridAUC(first.low, first.high, bins=first.bins, pos_label=first.pos_label)
        for other in grids:
            grid.merge(other)
        return grid
    bucket = BucketAUC(pos_label=first.pos_label)
    for sketch in _sketches_of(collectors):
        bucket.merge_summary(sketch, bucket)
    return bucket


def pooled_tally(collectors: "Sequence[Poolable]") -> "Tally":
    """The Tally of all their samples. Nothing is pruned, so its bounds are as tight as can be."""
    if isinstance(collectors[0], GridAUC):
        return pooled_collector(collectors).tally()
    return tally_of_sketches(_sketches_of(collectors))
