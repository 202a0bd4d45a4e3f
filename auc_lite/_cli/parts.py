# SPDX-License-Identifier: MIT
"""Rows held in compact columns, and the part of them that one AUC is about."""

from __future__ import annotations

from array import array
from dataclasses import dataclass
from typing import MutableSequence, Sequence, TypeVar

from .._collect.bucket import BucketAUC
from .._tally.tally import Tally, tally_of_columns
from .short_tally import ShortTally

T = TypeVar("T")

SHORT_FROM = 1000  # With more rows than this, a ShortTally is worth making.


class Columns:
    """A column that no option asked for stays empty. Clusters and ids are kept as hashes."""

    def __init__(self, score_columns: int, roles: set[str]) -> None:
        self.has_sampling_weights = "weight" in roles  # Those of --count are repeat counts.
        self.are_plain = roles.isdisjoint(["weight", "cluster"])  # The usual interval fits.
        self.labels, self.weights = array("H" if "class-scores" in roles else "B"), array("d")
        self.clusters, self.ids = array("q"), array("q")
        self.scores: list[MutableSequence[float]] = [array("d") for _ in range(score_columns)]

    def clear(self) -> None:
        del self.labels[:], self.weights[:], self.clusters[:], self.ids[:]
        self.scores = [array("d") for _ in self.scores]


@dataclass
class Part:
    """One column of scores, over some of the rows. If they were too many, it is only a sketch."""

    name: str
    columns: Columns
    column: int = 0
    rows: MutableSequence[int] | None = None  # None stands for all of them.
    positive: int | None = None  # With many classes, the one that is set against the rest.
    sketch: BucketAUC | None = None

    def pick(self, column: Sequence[T]) -> Sequence[T]:
        return column if self.rows is None or not column else [column[i] for i in self.rows]

    @property
    def labels(self) -> Sequence[int]:
        labels = self.pick(self.columns.labels)
        return labels if self.positive is None else bytes(map(self.positive.__eq__, labels))

    @property
    def scores(self) -> Sequence[float]:
        return self.pick(self.columns.scores[self.column])

    @property
    def weights(self) -> Sequence[float] | None:
        return self.pick(self.columns.weights) or None

    @property
    def clusters(self) -> Sequence[int] | None:
        """Each row's cluster. A row with a sampling weight is one draw, like a cluster of one."""
        alone = range(len(self.labels)) if self.columns.has_sampling_weights else None
        return self.pick(self.columns.clusters) or alone

    def move_to_sketch(self, bins: int) -> BucketAUC:
        """Add the rows that are held to the sketch, so that the columns can be cleared."""
        self.sketch = self.sketch or BucketAUC(bins)
        self.sketch.update_many(self.labels, self.scores, self.weights)
        self.sketch.summary()  # Until then, it may hold the samples themselves.
        self.rows = None if self.rows is None else array("I")
        return self.sketch

    def tally(self, needs_every_score: bool = False) -> Tally:
        if self.sketch:
            return self.sketch.tally()
        labels, scores = self.labels, self.scores
        if self.columns.weights:
            return Tally.from_samples(labels, scores, self.weights)
        are_floats = isinstance(self.columns.scores[self.column], array)
        if len(scores) > SHORT_FROM and are_floats and not needs_every_score:
            return ShortTally(labels, scores)
        return tally_of_columns(labels, list(scores))
