# SPDX-License-Identifier: MIT
"""On a desktop, BucketAUC and GridAUC hold samples back in lists and count them in bulk.

Appending to a list is quick and needs no lock. Counting builds a new summary and never changes
the old one, so a thread can go on reading a summary after it has let go of the lock.
"""

from itertools import chain
from operator import delitem
from sys import float_info

from .._input.amounts import checked_weight
from .._input.columns import are_plain_weights, counts_of, plain_classes
from .._input.rules import checked_label
from .._platform import INF, const
from .._platform.lists import are_plain_numbers, by_class
from .summarising import SummarisingCollector

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Sequence, SupportsFloat

    from .._input.rules import Label
    from .summarising import Summary

    # One class's scores in order of arrival, and their counts unless each has a weight of 1.
    Batch = tuple[list[float], list[int] | None]

ONE = 1  # `weight is ONE` is the quickest way to learn that no weight was given.


def _as_batches(held: "list[list[float]]", least_unit: int) -> "tuple[list[Batch], int]":
    """Each class's held samples, and the unit in which their weights are whole counts."""
    if not (held[2] or held[3] or least_unit > 1):
        return [(held[0], None), (held[1], None)], 1
    scores, weights = [], []
    for plain, weighted in zip(held, held[2:]):
        scores.append(plain + weighted[::2])
        weights += [1] * len(plain) + weighted[1::2]
    counts, unit = counts_of(weights)
    if unit < least_unit:
        factor, unit = least_unit // unit, least_unit
        counts = [count * factor for count in counts]
    return [(scores[0], counts[: len(scores[0])]), (scores[1], counts[len(scores[0]) :])], unit


class HoldingCollector(SummarisingCollector):
    if TYPE_CHECKING:
        bins: int

        def _absorbed(self, summary: Any, batches: list[Batch]) -> Summary:
            """A new summary with the negatives' and the positives' batch added."""

    def __init__(self, pos_label: "Label") -> None:
        super().__init__(pos_label)
        # The negatives' scores and the positives'. Then the same for weighted samples, whose
        # lists have each score followed by its weight.
        self._held: list[list[float]] = [[], [], [], []]
        self._negatives, self._positives = self._held[:2]
        self._lowest, self._highest = -float_info.max, float_info.max

    def _check_range(self, scores: "Sequence[float]") -> None:
        """A subclass that takes only some scores narrows the two limits, and refuses here."""

    def restart(self, summary: "Summary") -> None:
        with self._lock:
            self._room = min(32 * self.bins, 1 << 17)  # A list of this length is counted.
            self._replace(summary, list(map(len, self._held)))
            self.restore_labels(self.pos_label, None)

    def update(
        self, y_true: "Label", y_score: "SupportsFloat", weight: "SupportsFloat" = 1
    ) -> None:
        """Add one sample. A refused sample changes nothing."""
        try:
            if y_true == self._negative_label:
                held = self._negatives
            elif y_true == self._positive_label:
                held = self._positives
            else:
                held = None
        except (TypeError, ValueError):
            held = None
        if (
            held is not None
            and (type(y_score) is float or type(y_score) is int)
            and self._lowest <= y_score
            and y_score <= self._highest
        ):
            if weight is ONE:
                held.append(y_score)
                if len(held) >= self._room:
                    self.summary()
                return
            if (type(weight) is int and weight > 0) or (
                type(weight) is float and 0.0 < weight < INF
            ):
                held = self._held[2 if held is self._negatives else 3]
                held += y_score, weight
                if len(held) >= 2 * self._room:
                    self.summary()
                return
        self._take(y_true, y_score, weight)

    def _add(self, is_positive: bool, score: float, weight: object) -> None:
        weight = checked_weight(weight)
        self._check_range([score])
        held = self._held[is_positive + 2 * (weight != 1)]
        held += (score,) if weight == 1 else (score, weight) if weight else ()
        if len(held) >= self._room:
            self.summary()

    def _take_lists(
        self, labels: "list[Label]", scores: "list[float]", weights: "list[float] | None" = None
    ) -> bool:
        """Take these rows at once if all of them are plainly valid."""
        if not len(labels) == len(scores) == len(scores if weights is None else weights):
            return False
        if not are_plain_numbers(scores) or (
            weights and not (are_plain_weights(weights) and all(weights))
        ):
            return False
        try:
            self._check_range(scores)
        except ValueError:
            return False
        with self._lock:
            is_positive = plain_classes(labels, self.pos_label, self._negative_label)
            if not is_positive:
                return False
            if 0 in is_positive:
                self._remember_negative(checked_label(labels[is_positive.index(0)]))
            classes = by_class(is_positive, scores)
            if weights:
                rows = map(zip, classes, by_class(is_positive, weights))
                classes = [[], []] + [list(chain.from_iterable(pairs)) for pairs in rows]
            list(map(list.extend, self._held, classes))  # One step, which Ctrl-C cannot split.
            if max(map(len, self._held)) >= self._room:
                self.summary()
        return True

    def summary(self) -> "Any":
        """The summary of every sample so far. Callers must not change it."""
        with self._lock:
            before, held = self._summary, list(map(list.copy, self._held))
            if any(held):
                lengths = list(map(len, held))
                batches, unit = _as_batches(held, before.unit)
                start = self._combined([before], unit) if unit > before.unit else before
                after = self._absorbed(start, batches)
                if self._summary is before:  # Otherwise a signal handler has done this meanwhile.
                    self._replace(after, lengths)
            return self._summary

    def _replace(self, summary: "Summary", lengths: "list[int]") -> None:
        """Switch to `summary` and let go of this many held samples, in one step of C code.

        Ctrl-C cannot come between the two, and samples that other threads just added stay held.
        """
        switch = map(setattr, [self], ["_summary"], [summary])
        list(chain(switch, map(delitem, self._held, map(slice, lengths))))
