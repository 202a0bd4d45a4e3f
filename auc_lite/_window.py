# SPDX-License-Identifier: MIT
"""WindowAUC: the exact AUC of the latest samples."""

from ._compat import BOARD, INF, LOWEST, NAN, bisect_left, bisect_right, const, divide, insert_at
from ._source import Collector, Source, checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable

    from ._tally import Tally

if TYPE_CHECKING or not BOARD:
    from bisect import insort
else:

    def insort(items: "list[float]", x: float) -> None:
        insert_at(items, bisect_left(items, x), x)


class WindowAUC(Source, Collector):
    """The exact AUC of the last `size` samples.

    Each class is kept sorted, and an integer counts the pairs won, so no error builds up.
    An update is four binary searches and two memory moves; `get()` is O(1).

    >>> m = WindowAUC(3)
    >>> m.update_many([1, 0, 0, 1], [0.1, 0.2, 0.4, 0.3])
    >>> m.get()
    0.5
    """

    def __init__(self, size: int = 1000, *, pos_label: object = None) -> None:
        self.pos_label = pos_label
        self.size = checked_size(size, "size", 1, 10000000)
        self.reset()

    def reset(self) -> None:
        """Forget every sample."""
        size = self.size
        # Each class sorted, then a ring in order of arrival. Side 2 marks a slot not yet used.
        self._sorted0, self._sorted1, self._scores, self._sides = (
            [INF] * (size + 1 if BOARD else 1),
            [INF] * (size + 1 if BOARD else 1),
            [INF] * size,
            bytearray(b"\2" * size) if BOARD else [2] * size,
        )
        self._next = self._negatives = self._positives = self._won = 0
        super().__init__(self.pos_label)

    def update(self, y_true: object, y_score: "Any") -> None:
        """Add one sample, and drop the oldest if full. A refused sample changes nothing."""
        try:
            side = 0 if y_true == self._no else 1 if y_true == self._yes else -1
        except TypeError:  # A label that cannot be compared.
            side = -1
        if side < 0 or type(y_score) is not float or not LOWEST < y_score < INF:
            side, y_score = self._take(y_true, y_score)
        negatives = self._sorted0
        positives = self._sorted1
        at = self._next
        old = self._scores[at]
        old_side = self._sides[at]
        # A sample's pairs follow from its rank in the other class: twice those below, plus ties.
        # The old sample's pair with the new one goes in with the new and out with the old.
        other = negatives if side else positives
        rank = bisect_left(other, y_score)
        rank += bisect_right(other, y_score) if other[rank] == y_score else rank
        won = self._won + (rank if side else 2 * self._positives - rank)
        if old_side < 2:
            other = negatives if old_side else positives
            rank = bisect_left(other, old)
            rank += bisect_right(other, old) if other[rank] == old else rank
            if old_side != side and y_score <= old:
                rank += 2 if y_score < old else 1
            # Nothing below this sum allocates on a board, so a MemoryError changes nothing.
            if old_side:
                won -= rank
                own = positives
                self._positives -= 1
            else:
                won -= 2 * (self._positives + side) - rank
                own = negatives
                self._negatives -= 1
            del own[bisect_left(own, old)]
            if BOARD:
                own.append(INF)
        if side:
            own = positives
            self._positives += 1
        else:
            own = negatives
            self._negatives += 1
        if self.size < 2000 or BOARD:
            insort(own, y_score)
        else:
            rank = bisect_left(own, y_score)
            own[rank:rank] = (y_score,)  # One memmove, where `insort` copies item by item.
        self._won = won
        self._scores[at] = y_score
        self._sides[at] = side
        self._next = (at + 1) % self.size

    def _add(self, side: int, score: float, count: int) -> "tuple[int, float]":
        return side, score  # `update` does the rest itself, which saves a call on each sample.

    def update_many(  # type: ignore[override]
        self, y_true: "Iterable[object]", y_score: "Iterable[Any]"
    ) -> None:
        """`update` for each row. If one is refused, those before it are in and no later one is."""
        super().update_many(y_true, y_score)

    def get(self) -> float:
        """The AUC of the samples in the window; NaN while it holds only one class."""
        pairs = 2 * self._negatives * self._positives
        return divide(self._won, pairs) if pairs else NAN

    def _totals(self) -> "tuple[int, int]":
        return self._negatives, self._positives

    def _pairs(self) -> "tuple[int, int, int]":
        return self._won, self._won, 2 * self._negatives * self._positives

    def tally(self) -> "Tally":
        """A snapshot of the counts by score."""
        from ._tally import tally_of_columns

        n, p = self._totals()
        return tally_of_columns(bytes(n) + b"\1" * p, self._sorted0[:n] + self._sorted1[:p])
