# SPDX-License-Identifier: MIT
"""WindowAUC: the exact AUC of the latest samples."""

from .._input.rules import checked_number, checked_size
from .._platform import (
    INF,
    LOWEST,
    NAN,
    PADS_LISTS,
    bisect_left,
    bisect_right,
    const,
    inserter,
    locked,
    padded,
    ratio,
    remove_at,
    small_ints,
)
from .._tally.source import Source
from .collector import Collector

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator, SupportsFloat

    from .._input.rules import Label
    from .._input.saved import Saved
    from .._tally.source import Pairs, PairsAndCounts, Totals
    from .._tally.tally import Tally

UNUSED = 2  # In place of a class, this marks a slot of the ring that no sample has reached.


class WindowAUC(Source, Collector):
    """The exact AUC of the last `size` samples.

    Each class is kept sorted, and an int counts the positives' points, so no error builds up.
    An update is four binary searches and two memory moves. `get()` is O(1).

    >>> m = WindowAUC(3)
    >>> m.update_many([1, 0, 0, 1], [0.1, 0.2, 0.4, 0.3])
    >>> m.get()
    0.5
    """

    def __init__(self, size: int = 1000, *, pos_label: "Label" = None) -> None:
        self.size = checked_size(size, "size", 1, 10000000)
        self._insert = inserter(self.size)
        super().__init__(pos_label)
        self.reset()

    @locked
    def reset(self) -> None:
        """Forget every sample."""
        # The samples in order of arrival form a ring, in which `_next` is the oldest.
        scores = padded(INF, self.size - 1)
        classes = small_ints(bytes([UNUSED]) * len(scores))
        negatives, positives = padded(INF, self.size), padded(INF, self.size)
        # No call comes between these stores, so neither can Ctrl-C.
        self._scores, self._classes, self._auc = scores, classes, NAN
        self._sorted_negatives, self._sorted_positives = negatives, positives
        self._next = self._negatives = self._positives = self._points = 0
        self.restore_labels(self.pos_label, None)

    def update(self, y_true: "Label", y_score: "SupportsFloat") -> None:
        """Add one sample, and drop the oldest if full. A refused sample changes nothing."""
        score: Any = y_score
        if type(score) is not float or not (score > LOWEST and score < INF):
            score = checked_number(score)
        try:
            side = self._sides[y_true]
        except (KeyError, TypeError):
            side = None
        if side is None:
            side = self._take(y_true, score)  # This only checks the label: see `_add`.
        lock = self._lock
        try:  # On CPython 3.11, `with lock` would make the whole update an eighth slower.
            if lock is not None:
                lock.acquire()
            negatives = self._sorted_negatives
            positives = self._sorted_positives
            at = self._next
            try:
                old = self._scores[at]
            except IndexError:  # On a desktop, the ring grows until it has its full size.
                self._grow()
                old = INF
            old_side = self._classes[at]
            n = self._negatives
            p = self._positives
            # A sample earns 2 points for each of the other class below it, and 1 for each tie.
            if side:
                rank = bisect_left(negatives, score)
                rank += bisect_right(negatives, score) if negatives[rank] == score else rank
                points = self._points + rank
                p += 1
            else:
                rank = bisect_left(positives, score)
                rank += bisect_right(positives, score) if positives[rank] == score else rank
                points = self._points + (2 * p - rank)
                n += 1
            if old_side != UNUSED:
                other = negatives if old_side else positives
                rank = bisect_left(other, old)
                rank += bisect_right(other, old) if other[rank] == old else rank
                if old_side != side and score <= old:  # The new sample is not in that list yet.
                    rank += 2 if score < old else 1
                if old_side:
                    points -= rank
                    p -= 1
                else:
                    points -= 2 * p - rank
                    n -= 1
            try:  # Nothing from here on allocates on a board, but Ctrl-C can come at any point.
                if old_side != UNUSED:
                    leaving = positives if old_side else negatives
                    remove_at(leaving, bisect_left(leaving, old))
                insert = self._insert
                insert(positives if side else negatives, score)
                self._scores[at] = score
                self._classes[at] = side
                self._next = at + 1 if at + 1 < self.size else 0
                self._points, self._negatives, self._positives = points, n, p
                if lock is not None:  # Where there are threads, this lets `get` skip the lock.
                    self._auc = points / (2 * n * p) if n and p else NAN
            except BaseException:
                self._scores[at], self._classes[at], self._next = old, old_side, at
                self._recount()
                raise
            if lock is not None:
                lock.release()
        except BaseException:  # Ctrl-C could come inside a `finally`, before its release.
            try:
                if lock is not None:
                    lock.release()
            except RuntimeError:  # It came before the lock was taken, or after it was released.
                pass
            raise

    def update_many(self, y_true: "Iterable[Label]", y_score: "Iterable[SupportsFloat]") -> None:
        """`update` for each row. If one is refused, those before it are in and no later one is."""
        from .._input.rows import feed

        feed(self.update, (y_true, y_score, None))

    def _add(self, side: int, score: float, _: object) -> int:
        """`update` comes here only to learn a new label's class. It adds the sample itself."""
        return side

    def _grow(self) -> None:
        length = min(2 * len(self._scores), self.size)
        self._classes += bytes([UNUSED]) * (length - len(self._classes))
        self._scores += [INF] * (length - len(self._scores))

    def _recount(self) -> None:
        """Work out everything else again from the ring."""
        from .._tally.points import sorted_points

        classes = self._sorted_negatives, self._sorted_positives
        for column in classes:
            del column[:]  # A board keeps the list's memory, so nothing here needs a large block.
        for score, side in zip(self._scores, self._classes):
            if side != UNUSED:
                classes[side].append(score)
        self._negatives, self._positives = map(len, classes)
        self._points = sorted_points(*classes)
        for column in classes:
            for _ in range(self.size + 1 - len(column) if PADS_LISTS else 1):
                column.append(INF)
        self._auc = super().get()

    def get(self) -> float:
        """The AUC of the samples in the window. It is NaN while they are all of one class."""
        if self._lock is None:
            return ratio(self._points, 2 * self._negatives * self._positives)
        return self._auc

    def totals(self) -> "Totals":
        return self.pairs()[2:]

    @locked
    def pairs(self) -> "Pairs":
        return self._points, self._points, self._negatives, self._positives, 1

    @locked
    def pairs_and_counts(self) -> "PairsAndCounts":
        from .._tally.points import counts_at_each_score

        classes = self._sorted_negatives, self._sorted_positives
        is_shared = self._lock is not None
        return self.pairs(), counts_at_each_score(*map(list, classes) if is_shared else classes)

    @locked
    def tally(self) -> "Tally":
        """A snapshot of the counts at each score."""
        from .._tally.tally import tally_of_columns

        n, p = self._negatives, self._positives
        scores = self._sorted_negatives[:n] + self._sorted_positives[:p]
        return tally_of_columns(bytes(n) + b"\1" * p, scores)

    def to_state(self) -> "Iterator[object]":
        """From the oldest, 24 samples at a time: their classes as bits, then their scores."""
        held = self._negatives + self._positives
        yield from (self.size, held)
        for start in range(self._next - held, self._next, 24):
            slots = range(start, min(start + 24, self._next))
            yield sum([self._classes[at] << bit for bit, at in enumerate(slots)])
            yield tuple([self._scores[at] for at in slots])
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "WindowAUC":
        window = WindowAUC(saved.capacity(3))
        held, at = saved.length(), 0
        saved.require(held <= window.size)
        while len(window._scores) < held:
            window._grow()
        while at < held:
            bits = saved.count()
            for score in saved.numbers():
                window._scores[at], window._classes[at] = score, bits & 1
                at, bits = at + 1, bits >> 1
        window._next = held % window.size
        saved.require(at == held)
        window._recount()
        window.restore_labels(*saved.labels())
        return window
