# SPDX-License-Identifier: MIT
"""Collector: how a sample passes the input rules and gets into any class that takes samples."""

from .._input.rules import checked_label, checked_number, is_positive_label
from .._platform import INF, LOWEST, NAN, Shareable, const, locked

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any

    from .._input.rules import Label


class Collector(Shareable):
    """The base of everything with an `update`. A subclass stores the sample in `_add`."""

    if TYPE_CHECKING:

        def _add(self, is_positive: bool, score: float, extra: Any) -> Any:
            """Store a valid sample, with the lock held. `extra` is its weight or its time."""

    def __init__(self, pos_label: "Label") -> None:
        super().__init__()
        self.restore_labels(pos_label, None)

    def labels(self) -> "tuple[Label, Label]":
        """`pos_label`, and without one which of 0 and -1 has come, if either has."""
        known = self._negative_label
        return self.pos_label, known if self.pos_label is None and known == known else None

    def restore_labels(self, pos_label: "Label", known_negative: "Label") -> None:
        self.pos_label = None if pos_label is None else checked_label(pos_label)
        # The two labels already checked. A sample that has one of them skips the label rules.
        self._positive_label = 1 if pos_label is None else self.pos_label
        self._negative_label = NAN if known_negative is None else known_negative

    def _take(self, y_true: "Label", y_score: object, extra: object = None) -> "Any":
        """Add one sample. A refused sample changes nothing."""
        is_positive: bool | None
        try:
            if y_true == self._negative_label:
                is_positive = False
            else:
                is_positive = True if y_true == self._positive_label else None
        except (TypeError, ValueError):  # Arrays and nulls can refuse to be compared.
            is_positive = None
        if is_positive is None:
            return self._take_new_label(y_true, y_score, extra)
        if type(y_score) is not float or not LOWEST < y_score < INF:
            y_score = checked_number(y_score)
        lock = self._lock
        if lock is None:
            return self._add(is_positive, y_score, extra)
        with lock:
            return self._add(is_positive, y_score, extra)

    @locked
    def _take_new_label(self, y_true: "Label", y_score: object, extra: object) -> "Any":
        label = checked_label(y_true)
        is_positive = is_positive_label(label, self.pos_label, self._negative_label)
        result = self._add(is_positive, checked_number(y_score), extra)
        if not is_positive:
            self._remember_negative(label)
        return result

    def _remember_negative(self, label: "Label") -> None:
        if self.pos_label is None:
            self._negative_label = int(label)
        elif type(label) in (str, int, bool, float):  # Other kinds might be changed in place.
            self._negative_label = label
