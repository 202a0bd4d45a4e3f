# SPDX-License-Identifier: MIT
"""What every collector and Tally can answer, and how a sample gets in.

Plainly valid input passes a quick guard here, so a board loads `_rules` only for anything else.
"""

from ._compat import BOARD, INF, LOWEST, NAN, const, ratio

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Sequence

    from ._tally import Tally

ONE = 1  # `weight is ONE` is the quickest way to know that no weight was given.

if TYPE_CHECKING or not BOARD:
    from ._rules import take_checked as take_slowly
else:

    def take_slowly(*args: "Any") -> "Any":
        from ._rules import take_checked

        return take_checked(*args)


def checked_size(size: "Any", name: str, low: int, high: int) -> int:
    if type(size) is int and low <= size <= high:
        return size
    from ._rules import checked_whole

    return checked_whole(size, name, low, high)


class Source:
    """Counts are ints, `_unit` to a sample of weight 1. A pair counts 2, and a tied pair 1."""

    _unit = 1

    if TYPE_CHECKING:

        def tally(self) -> "Tally": ...

        def _totals(self) -> "Sequence[int]":
            """The counts of negatives and of positives."""

        def _pairs(self) -> "tuple[int, int, int]":
            """The least and the most that the positives can have won, and all there was to win."""

    def get(self) -> float:
        """The AUC, which is the middle of `bounds()`. NaN until both classes have come."""
        low, high, pairs = self._pairs()
        return ratio(low + high, 2 * pairs)

    def bounds(self) -> "tuple[float, float]":
        """(low, high): the exact AUC of these samples is always inside."""
        low, high, pairs = self._pairs()
        return ratio(low, pairs), ratio(high, pairs)

    def _weight(self, count: int) -> float:
        return count if self._unit == 1 else ratio(count, self._unit)

    @property
    def negatives(self) -> float:
        """The total weight of the negatives: an int while all weights are whole."""
        return self._weight(self._totals()[0])

    @property
    def positives(self) -> float:
        """The total weight of the positives: an int while all weights are whole."""
        return self._weight(self._totals()[1])

    def __repr__(self) -> str:
        return "<%s: AUC %g, %s positives, %s negatives>" % (
            type(self).__name__,
            self.get(),
            self.positives or "no",
            self.negatives or "no",
        )


class Collector:
    """Takes samples. `_yes` and `_no` are labels known to be valid."""

    _unit = 1

    if TYPE_CHECKING:
        update: Callable[..., object]

        def _add(self, side: int, score: float, count: int) -> "Any": ...

        def _refine(self, unit: int) -> None:
            """Count in this finer unit from now on."""

    def __init__(self, pos_label: object) -> None:
        self.pos_label = self._yes = pos_label
        self._no: Any = NAN
        if pos_label is None:
            self._yes = 1
        else:
            from ._rules import checked_label

            checked_label(pos_label)

    def _take(self, y_true: object, y_score: "Any", weight: "Any" = 1) -> "Any":
        """Add one sample. A refused sample changes nothing."""
        if (
            (type(y_true) is int or type(y_true) is bool)
            and (type(y_score) is float or type(y_score) is int)
            and LOWEST < y_score < INF
            and type(weight) is int
            and weight >= 0
        ):
            if y_true == self._yes:
                return self._add(1, y_score, weight * self._unit)
            if y_true == 0 and self._no != -1:
                result = self._add(0, y_score, weight * self._unit)
                self._no = 0
                return result
        return take_slowly(self, y_true, y_score, weight)

    def update_many(
        self,
        y_true: "Iterable[object]",
        y_score: "Iterable[Any]",
        sample_weight: "Iterable[Any] | None" = None,
    ) -> None:
        """`update` for each row. If one is refused, those before it are in and no later one is."""
        from ._feed import each_row

        each_row(self.update, y_true, y_score, sample_weight)
