# SPDX-License-Identifier: MIT
"""On a desktop, GridAUC adds an ordinary sample to its bucket without taking the lock.

Such samples go to the *open* counts. Whoever takes the lock closes those first, so that they stay
as they are. Once a reader has been given a grid, the next sample opens a copy of it.
"""

from math import floor

from .._input.amounts import checked_weight
from .._input.rules import checked_number
from .._platform import const, locked
from .._platform.desktop import ONE, SWITCHES_ONLY_AT_CALLS
from .summarising import SummarisingCollector

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from .._input.rules import Label

MOST_KNOWN = 65536  # The scores whose buckets are remembered: all those of a 16-bit model.


class CountingCollector(SummarisingCollector):
    low: float
    high: float

    def __init__(self, pos_label: "Label") -> None:
        super().__init__(pos_label)
        # The grid's counts for each label already checked. While this is empty, they are closed.
        self._open: dict[Label, list[int]] = {}

    @locked
    def summary(self) -> "Any":
        """The summary of every sample so far. Callers must not change it."""
        self._open.clear()
        self._is_shared = True  # Whether a reader may have the grid.
        return self._summary

    @locked
    def restart(self, summary: "Any") -> None:
        self._open.clear()
        self._is_shared, self._scale, self._unit, self._float_unit = False, summary.scale, 1, 1.0
        # The bucket of a score from `low` up to `_limit` is worked out. Others are looked up, and
        # so are all while the grid is exact, since a new score may put an end to that.
        self._limit = self.low
        self._known_buckets: dict[float, int] = {}
        super().restart(summary)

    def _add(self, side: int, score: float, weight: object) -> None:
        self._open.clear()
        if self._is_shared:
            self._summary, self._is_shared = self._summary.copy(), False
        weight = checked_weight(weight)
        super()._add(side, score, weight)
        grid = self._summary
        self._limit = self.low if grid.exact else self.high
        if score >= self._limit and weight and len(self._known_buckets) < MOST_KNOWN:
            self._known_buckets[score] = grid.bucket(score)
        if grid.unit < 1e300:  # A float can hold it.
            self._unit, self._float_unit = grid.unit, float(grid.unit)
            self._open = {label: grid.counts[own] for label, own in self._sides.items()}

    if SWITCHES_ONLY_AT_CALLS:

        def update(self, y_true: "Label", y_score: "Any", weight: "Any" = 1) -> None:
            """Add one sample. A refused sample changes nothing."""
            if type(y_score) is not float:
                y_score = checked_number(y_score)
            opened = self._open  # If anything read below goes out of date, this will be empty.
            try:  # This is `Grid.add` written out. Anything unusual falls through to `_take`.
                if not (y_score >= self.low and y_score < self._limit):
                    i = self._known_buckets[y_score]
                else:
                    i = floor((y_score - self.low) * self._scale)
                # No call comes inside any of these sums, so no other thread can either.
                if weight is ONE:
                    opened[y_true][i] += self._unit
                    return
                if type(weight) is float:
                    scaled = weight * self._float_unit
                    # It must be whole, as every float past 2**52 is.
                    if scaled > 2.0**52 or (scaled > 0.0 and scaled.is_integer()):
                        count = floor(scaled)
                        opened[y_true][i] += count
                        return
                elif type(weight) is int and weight > 0:
                    opened[y_true][i] += weight * self._unit
                    return
            except (LookupError, TypeError, OverflowError):
                pass
            self._take(y_true, y_score, weight)
