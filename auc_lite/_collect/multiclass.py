# SPDX-License-Identifier: MIT
"""MulticlassAUC: one BucketAUC for each class against the rest."""

from .._input.amounts import checked_choice, checked_weight
from .._input.rows import as_list, feed
from .._input.rules import checked_label, checked_number, checked_size
from .._platform import Shareable, const, locked, ratio
from .._platform.lists import are_plain_numbers
from .bucket import BucketAUC, checked_bins

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, SupportsFloat

    from .._input.rows import Column
    from .._input.rules import Label
    from .._input.saved import Saved

MOST_CLASSES = 100000


class MulticlassAUC(Shareable):
    """Streaming one-against-rest AUC for a model that gives a score for each class.

    `classes` is their number, or their labels in the order of a row's scores. The scores may be
    probabilities, logits or int8 outputs, since only the order within each column matters.

    >>> m = MulticlassAUC(["yes", "no", "noise"])
    >>> m.update_many(["yes", "no", "no"], [[90, -20, 5], [10, 30, 0], [95, 25, 7]])
    >>> m["yes"].get(), m["no"].get(), m.get()
    (0.5, 1.0, 0.75)
    """

    def __init__(self, classes: "int | Iterable[Label]", *, bins: int = 64) -> None:
        super().__init__()
        if isinstance(classes, (str, set, frozenset)):
            raise TypeError("classes must be a number, or a list of labels in the scores' order")
        if type(classes) is int or isinstance(classes, float) or getattr(classes, "ndim", 1) == 0:
            classes = range(checked_size(classes, "classes", 2, MOST_CLASSES))
        self.classes = tuple(map(checked_label, as_list(classes)))
        self._places = {label: i for i, label in enumerate(self.classes)}
        if len(self._places) != checked_size(len(self.classes), "classes", 2, MOST_CLASSES):
            raise ValueError("classes has a label twice")
        self.bins = checked_bins(bins)
        self._buckets = [BucketAUC(bins) for _ in self.classes]

    def reset(self) -> None:
        """Forget every sample."""
        self._restart([BucketAUC(self.bins) for _ in self.classes])

    @locked
    def _restart(self, buckets: "list[BucketAUC]") -> None:
        """Give every class the sketch of its place in `buckets`. Ctrl-C cannot stop it halfway."""
        try:
            for own, bucket in zip(self._buckets, buckets):
                own.restart(bucket.summary())
        except KeyboardInterrupt:
            self._restart(buckets)
            raise

    def __getitem__(self, label: "Label") -> BucketAUC:
        """That class's own collector. Every metric and picture works on it."""
        return self._buckets[self._places[checked_label(label)]]

    def __iter__(self) -> "Iterator[Label]":
        return iter(self.classes)

    def update(self, y_true: "Label", scores: "Column", weight: "SupportsFloat" = 1) -> None:
        """Add one sample, with a row of scores or {label: score}. A refused one changes nothing."""
        place = self._places.get(checked_label(y_true))
        if place is None:
            raise ValueError("label %r is not one of the classes" % (y_true,))
        row = scores if type(scores) is list else self._row_of(scores)
        if len(row) != len(self.classes):
            raise ValueError("got %d scores for %d classes" % (len(row), len(self.classes)))
        if not are_plain_numbers(row):
            row = list(map(checked_number, row))
        self._add(place, row, checked_weight(weight))

    def _row_of(self, scores: "Column") -> "list[float]":
        if isinstance(scores, dict):
            if set(scores) != set(self.classes):
                raise ValueError("got scores for %r, which are not the classes" % list(scores))
            return [scores[label] for label in self.classes]
        if isinstance(scores, (int, float, set)):
            raise TypeError("%r is not a row with a score for each class" % (scores,))
        is_batch_of_one = tuple(getattr(scores, "shape", ()))[:-1] == (1,)  # As models give it.
        return as_list(scores)[0] if is_batch_of_one else as_list(scores)

    @locked
    def _add(self, place: int, row: "list[float]", weight: float) -> None:
        labels = [0] * len(row)
        labels[place] = 1
        try:
            for bucket, label, score in zip(self._buckets, labels, row):
                bucket.update(label, score, weight)
        except BaseException:  # Ctrl-C. If the first class has the sample, give it to them all.
            totals = [(sum(bucket.totals()[:2]), bucket.totals()[2]) for bucket in self._buckets]
            for bucket, label, score, total in zip(self._buckets, labels, row, totals):
                if total != totals[0]:
                    bucket.update(label, score, weight)
            raise

    def update_many(
        self,
        y_true: "Iterable[Label]",
        rows: "Column",
        sample_weight: "Iterable[SupportsFloat] | None" = None,
    ) -> None:
        """`update` for each row. If one is refused, those before it are in and no later one is."""
        from .._input.tables import rows_of

        feed(self.update, (y_true, rows_of(rows), sample_weight))

    @locked
    def _average(self, average: str) -> "tuple[int, int, int]":
        """The least and the most that the average can be, as fractions of the third number."""
        checked_choice(average, "average", ("macro", "weighted"))
        low = high = weights = 0
        whole = 1
        for bucket in self._buckets:
            least, most, negatives, positives, _ = bucket.pairs()
            if negatives and positives:
                weight, points = (
                    positives if average == "weighted" else 1,
                    2 * negatives * positives,
                )
                low = low * points + weight * least * whole
                high = high * points + weight * most * whole
                whole *= points
                weights += weight
        return low, high, whole * weights

    def get(self, average: str = "macro") -> float:
        """The mean AUC of the classes seen so far. "weighted" weighs each by its samples."""
        low, high, whole = self._average(average)
        return ratio(low + high, 2 * whole)

    def bounds(self, average: str = "macro") -> "tuple[float, float]":
        """(low, high): the exact average for these samples is always inside."""
        low, high, whole = self._average(average)
        return ratio(low, whole), ratio(high, whole)

    def merge(self, other: "MulticlassAUC") -> "MulticlassAUC":
        """Add the samples of another with the same classes, in any order, and return this one."""
        from .merging import require_kind

        require_kind(other, MulticlassAUC)
        if set(other.classes) != set(self.classes):
            raise ValueError("cannot merge classes %r into %r" % (other.classes, self.classes))
        self._merge_buckets(other.copy_of_buckets())
        return self

    @locked
    def copy_of_buckets(self) -> "dict[Label, BucketAUC]":
        return {label: BucketAUC(self.bins).merge(self[label]) for label in self.classes}

    @locked
    def _merge_buckets(self, theirs: "dict[Label, BucketAUC]") -> None:
        ours = self.copy_of_buckets()
        self._restart([ours[label].merge(theirs[label]) for label in self.classes])

    def __repr__(self) -> str:
        unseen = ", ".join(repr(label) for label in self.classes if not self[label].positives)
        note = ", not seen yet: " + unseen if unseen else ""
        return "<MulticlassAUC: macro AUC %g, %d classes%s>" % (self.get(), len(self.classes), note)

    def to_state(self) -> "Iterator[object]":
        yield from (self.classes, self.bins)
        for bucket in self._buckets:
            yield from bucket.to_state()

    @staticmethod
    def from_state(saved: "Saved") -> "MulticlassAUC":
        # The smallest sketches stand in at first, so that a board never holds two full sets.
        collector = MulticlassAUC(tuple(saved.value()), bins=2)
        collector.bins = checked_bins(saved.count())
        collector._buckets = [BucketAUC.from_state(saved) for _ in collector.classes]
        return collector
