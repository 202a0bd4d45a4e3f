# SPDX-License-Identifier: MIT
"""On a desktop, BucketAUC holds samples back in lists and counts them in bulk.

Appending to a list is quick and needs no lock. Counting builds a new sketch and never changes
the old one, so a thread can go on reading a sketch after it has let go of the lock.
"""

from itertools import chain
from operator import delitem

from .._input.amounts import checked_weight
from .._input.columns import are_plain_weights, counts_of, plain_classes
from .._input.rules import checked_label, checked_number
from .._platform import INF, LOWEST, const
from .._platform.desktop import ONE
from .._platform.lists import are_plain_numbers, by_class
from .sketch_bulk import absorbed
from .sketch_running import RunningPairs
from .summarising import SummarisingCollector

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterator

    from .._input.rules import Label
    from .._tally.source import Pairs, Totals
    from .sketch import Sketch
    from .sketch_bulk import Batch


def _as_batches(held: "list[list[float]]", least_unit: int) -> "tuple[list[Batch], int]":
    """Each class's held samples, and the unit in which their weights are whole counts."""
    if not (held[2] or held[3] or least_unit > 1):
        return [(held[0], None), (held[1], None)], 1
    scores = []
    weights: list[float] = []
    for unweighted, weighted in zip(held, held[2:]):
        scores.append(unweighted + weighted[::2])
        weights += [1] * len(unweighted)
        weights += weighted[1::2]
    counts, unit = counts_of(weights)
    if unit < least_unit:
        factor, unit = least_unit // unit, least_unit
        counts = [count * factor for count in counts]
    return [(scores[0], counts[: len(scores[0])]), (scores[1], counts[len(scores[0]) :])], unit


class HoldingCollector(SummarisingCollector):
    bins: int
    _running: "RunningPairs | None"
    _countdown: "Iterator[int]"  # It has an item for each sample that is sure to leave room.

    def __init__(self, pos_label: "Label") -> None:
        super().__init__(pos_label)
        # The negatives' scores and the positives'. Then the same for weighted samples, whose
        # lists have each score followed by its weight.
        self._held: list[list[float]] = [[], [], [], []]

    def restart(self, summary: "Any") -> None:
        with self._lock:
            self._replace(summary, list(map(len, self._held)))
            self.restore_labels(self.pos_label, None)

    def update(self, y_true: "Label", y_score: "Any", weight: "Any" = 1) -> None:
        """Add one sample. A refused sample changes nothing."""
        if type(y_score) is not float or not (y_score > LOWEST and y_score < INF):
            y_score = checked_number(y_score)
        try:  # A new label, or anything that is refused, falls through to `_take`.
            if weight is ONE:
                self._unweighted[y_true].append(y_score)
            elif (type(weight) is float and weight > 0.0 and weight < INF) or (
                type(weight) is int and weight > 0
            ):
                self._weighted[y_true].extend((y_score, weight))
            else:
                self._hold(self._sides[y_true], y_score, weight)
            for _ in self._countdown:  # Return while there is room. No counter is quicker.
                return
        except (KeyError, TypeError):
            is_held = False
        else:
            is_held = True
        if is_held:
            self._count_if_full()
        else:
            self._take(y_true, y_score, weight)

    def restore_labels(self, pos_label: "Label", known_negative: "Label") -> None:
        self._unweighted: dict[Label, list[float]] = {}  # The lists of each label already checked.
        self._weighted: dict[Label, list[float]] = {}
        super().restore_labels(pos_label, known_negative)

    def _hold(self, side: int, score: float, weight: object) -> None:
        weight = checked_weight(weight)
        if weight == 1:
            self._held[side].append(score)
        elif weight:
            self._held[side + 2] += score, weight

    def _add(self, side: int, score: float, weight: object) -> None:
        self._hold(side, score, weight)
        if len(self._unweighted) < len(self._sides):
            for label, own in self._sides.items():
                self._weighted[label] = self._held[own + 2]
                self._unweighted[label] = self._held[own]
        self._count_if_full()

    def _count_if_full(self) -> None:
        held = self._held
        room = min(64 * self.bins, 1 << 18) - len(held[0]) - len(held[1])
        room -= (len(held[2]) + len(held[3])) // 2
        self._countdown = iter(range(room - 1))
        if room <= 0:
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
        with self._lock:
            is_positive = plain_classes(labels, *self.labels())
            if not is_positive:
                return False
            if 0 in is_positive:
                self._remember(checked_label(labels[is_positive.index(0)]), 0)
            classes = by_class(is_positive, scores)
            if weights:
                rows = map(zip, classes, by_class(is_positive, weights))
                classes = [[], []] + [list(chain.from_iterable(pairs)) for pairs in rows]
            list(map(list.extend, self._held, classes))  # One step, which Ctrl-C cannot split.
            self._count_if_full()
        return True

    def summary(self) -> "Any":
        """The summary of every sample so far. Callers must not change it."""
        with self._lock:
            before, held = self._summary, list(map(list.copy, self._held))
            if any(held):
                lengths = list(map(len, held))
                batches, unit = _as_batches(held, before.unit)
                start: Any = self._combined([before], unit) if unit > before.unit else before
                after = absorbed(start, batches)
                if self._running and self._running.sketch is start:
                    self._running.pass_on(after)
                if self._summary is before:  # Otherwise a signal handler has done this meanwhile.
                    self._replace(after, lengths)
            return self._summary

    def totals(self) -> "Totals":
        return self.pairs()[2:]

    def pairs(self) -> "Pairs":
        """If few samples have come since the last read, only their pairs are counted."""
        with self._lock:
            running, held = self._running, self._held
            self._running = None  # It is set again once it is whole, in case of Ctrl-C.
            if not running or running.sketch is not self._summary:
                running = RunningPairs(self._summary)
            if held[2] or held[3] or not running.catch_up(held[0], held[1]):
                running = RunningPairs(self.summary())
            self._running = running
            return running.pairs()

    def _replace(self, summary: "Sketch", lengths: "list[int]") -> None:
        """Switch to `summary` and let go of this many held samples, in one step of C code.

        Ctrl-C cannot come between the two, and samples that other threads just added stay held.
        """
        self._running, self._countdown = None, iter(range(0))
        switch = map(setattr, [self], ["_summary"], [summary])
        list(chain(switch, map(delitem, self._held, map(slice, lengths))))
