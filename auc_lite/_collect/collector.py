# SPDX-License-Identifier: MIT
"""Collector: how a sample passes the input rules and gets into any class that takes samples."""

from .._input.rules import checked_label, checked_number, is_positive_label
from .._platform import INF, LOWEST, Shareable, const, locked

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from .._input.rules import Label


class Collector(Shareable):
    """The base of everything with an `update`. A subclass stores the sample in `_add`."""

    if TYPE_CHECKING:

        def _add(self, side: int, score: float, extra: Any) -> Any:
            """Store a valid sample, with the lock held. `extra` is its weight or its time.

            `side` is its class: 0 for negative, and 1 for positive.
            """

    def __init__(self, pos_label: "Label") -> None:
        super().__init__()
        self.restore_labels(pos_label, None)

    def labels(self) -> "tuple[Label, Label]":
        """`pos_label`, and without one which of 0 and -1 has come, if either has."""
        if self.pos_label is not None:
            return self.pos_label, None
        return None, 0 if 0 in self._sides else -1 if -1 in self._sides else None

    def restore_labels(self, pos_label: "Label", known_negative: "Label") -> None:
        self.pos_label = None if pos_label is None else checked_label(pos_label)
        # The class of each label already checked. A sample that has one skips the label rules.
        self._sides: dict[Label, int] = {} if known_negative is None else {known_negative: 0}

    def _take(self, y_true: "Label", y_score: object, extra: object = None) -> "Any":
        """Add one sample. A refused sample changes nothing."""
        if type(y_score) is not float or not (y_score > LOWEST and y_score < INF):
            y_score = checked_number(y_score)
        try:
            side = self._sides.get(y_true)
        except TypeError:  # An array cannot be a key.
            side = None
        if side is None:
            return self._take_new_label(checked_label(y_true), y_score, extra)
        lock = self._lock
        if lock is None:
            return self._add(side, y_score, extra)
        with lock:
            return self._add(side, y_score, extra)

    @locked
    def _take_new_label(self, label: "Label", score: float, extra: object) -> "Any":
        side = int(is_positive_label(label, *self.labels()))
        result = self._add(side, score, extra)
        self._remember(label, side)
        return result

    def _remember(self, label: "Label", side: int) -> None:
        if self.pos_label is None:
            self._sides[int(label)] = side
        elif len(self._sides) < 64:
            try:
                self._sides[label] = side
            except TypeError:  # It cannot be a key, so it is checked each time.
                pass
