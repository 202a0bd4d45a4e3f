# SPDX-License-Identifier: MIT
"""On a desktop, GridAUC adds an ordinary sample to its bucket without taking the lock.

Such samples go to the *open* grid. Whoever takes the lock closes that grid first, so that it stays
as it is. Once a reader has been given a grid, the next sample opens a copy of it.
"""

from math import floor

from .._input.rules import checked_number
from .._platform import const, locked
from .._platform.desktop import ONE, SWITCHES_ONLY_AT_CALLS
from .summarising import SummarisingCollector

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from .._input.rules import Label


class CountingCollector(SummarisingCollector):
    def __init__(self, pos_label: "Label") -> None:
        super().__init__(pos_label)
        self._open: Any = None
        self._is_shared = False  # Whether a reader may have the grid.
        self._float_unit = 1.0

    @locked
    def summary(self) -> "Any":
        """The summary of every sample so far. Callers must not change it."""
        self._open, self._is_shared = None, True
        return self._summary

    @locked
    def restart(self, summary: "Any") -> None:
        self._open = None
        super().restart(summary)

    def _add(self, side: int, score: float, weight: object) -> None:
        self._open = None
        if self._is_shared:
            self._summary, self._is_shared = self._summary.copy(), False
        super()._add(side, score, weight)
        grid = self._summary
        if not grid.exact and grid.unit < 1e300:
            self._float_unit, self._open = float(grid.unit), grid

    if SWITCHES_ONLY_AT_CALLS:

        def update(self, y_true: "Label", y_score: "Any", weight: "Any" = 1) -> None:
            """Add one sample. A refused sample changes nothing."""
            if type(y_score) is not float:
                y_score = checked_number(y_score)
            grid = self._open
            try:  # This is `Grid.add` written out. Anything unusual falls through to `_take`.
                if grid is not None and grid.low <= y_score and y_score <= grid.high:
                    counts = grid.counts[self._sides[y_true]]
                    i = floor((y_score - grid.low) * grid.scale)
                    if weight is ONE:
                        count = grid.unit
                    elif type(weight) is float and weight > 0.0:
                        scaled = weight * self._float_unit
                        count = floor(scaled) if scaled.is_integer() else None
                    else:
                        count = weight * grid.unit if type(weight) is int and weight > 0 else None
                    # No call comes between this test and the sum, so no other thread can either.
                    if grid is self._open and count is not None:
                        counts[i] += count
                        return
            except (LookupError, TypeError):
                pass
            self._take(y_true, y_score, weight)
