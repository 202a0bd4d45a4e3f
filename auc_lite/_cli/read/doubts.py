# SPDX-License-Identifier: MIT
"""Noticing that a column is not what it seems, where every cell is valid but the AUC is wrong."""

from __future__ import annotations

import re
from math import inf
from operator import lt
from typing import Callable

from .cells import LABEL_LIMIT, MISSING, NUMBER, meaning
from .columns import PREDICTED_CLASS, USUAL_NAMES, Reading, matching
from .layout import Layout


def _is_fraction(label: int | str) -> bool:
    return isinstance(label, str) and bool(NUMBER.match(label))


class Doubts:
    """Gathers evidence from the columns that were not chosen, a batch of rows at a time."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self._layout, self._positive = layout, reading.positive
        header, given = layout.header or [], {x.role: x.given for x in reading.wanted}
        used = {*layout.scores, *layout.needed}
        self._unused = set(range(layout.width)).difference(*layout.chosen.values())
        sure, vague = (set(matching(header, x)) - used for x in USUAL_NAMES["label"])

        # Other columns that could be the truth, and those that have differed from the label.
        self._truths = sure | vague if given.get("label", "") is None else set()
        self._vague_truths = vague
        self._differing: set[int] = set()

        # While the scores look like two classes: those values, and the columns of finer numbers.
        self._may_be_classes = given.get("score", "") is None
        self._values: set[float] = set()
        self._finer: set[int] = set()

        # For each column that could hold the predicted class: the range of each class's scores.
        self._predicted = layout.chosen.get("predicted", [])
        is_open = "score" in given and "predicted" not in given and not reading.lower_is_positive
        named = set(matching(header, PREDICTED_CLASS)) - used - self._truths if is_open else set()
        self._ranges: dict[int, dict[int | str, tuple[float, float]]]
        self._ranges = {i: {} for i in (*named, *self._predicted)}
        self._is_confidence = self._predicted or "conf" in "".join(layout.names("score")).lower()

        # How often the time has stepped each way from one row to the next.
        self._last_time: list[int] = []
        self._forward = self._back = 0

    def look_at_order(self, times: list[int]) -> None:
        times = self._last_time + times
        self._forward += sum(map(lt, times, times[1:]))
        self._back += sum(map(lt, times[1:], times))
        self._last_time = times[-1:]

    def look(self, column: Callable[[int], list[str]], scores: list[float]) -> None:
        """Take in some good rows, given as a way to get each column and as their first scores."""
        for i in list(self._truths):
            cells = set(zip(column(self._layout.chosen["label"][0]), column(i)))
            pairs = [(meaning(label), meaning(other)) for label, other in cells]
            known = {0, 1, *MISSING, *[label for label, _ in pairs]}
            if i in self._vague_truths and any(other not in known for _, other in pairs):
                self._truths.remove(i)  # This `y` is a coordinate, or this `class` is a ticket's.
            elif any(label != other and other not in MISSING for label, other in pairs):
                self._differing.add(i)

        if self._may_be_classes:
            self._values.update(scores)
            self._may_be_classes = len(self._values) <= 2 and not any(x % 1 for x in self._values)
        if self._may_be_classes and not self._finer:
            self._finer = {i for i in self._unused if self._is_finer(i, set(column(i)))}

        # A confidence in the predicted one of two classes is never below a half.
        if self._ranges and not self._is_confidence:
            is_high = all(0.5 <= score <= 1 or 50 <= score <= 100 for score in scores)
            self._ranges = self._ranges if is_high else {}
        for i, ranges in self._ranges.items():
            for cell, score in set(zip(column(i), scores)):
                if meaning(cell) not in MISSING:
                    low, high = ranges.get(meaning(cell), (score, score))
                    ranges[meaning(cell)] = min(low, score), max(high, score)
        for i, ranges in list(self._ranges.items()):
            if len(ranges) > LABEL_LIMIT or any(map(_is_fraction, ranges)):
                del self._ranges[i]  # These are no classes.

    def _is_finer(self, index: int, cells: set[str]) -> bool:
        is_named_so = re.search("(?i)score|prob|logit|conf|risk", self._layout.name(index))
        return any(map(_is_fraction, map(meaning, cells))) or bool(is_named_so and len(cells) > 2)

    def message(self) -> str | None:
        """Say what seems wrong with the rows so far, if anything does."""
        name, names = self._layout.name, self._layout.names
        for i in sorted(self._truths & self._differing):
            return (
                f"both {names('label')[0]!r} and {name(i)!r} could be the true label, and they"
                f" differ: choose with --label, as in --label {name(i)!r}"
            )
        if self._may_be_classes and self._finer:
            finer = ", ".join(repr(name(i)) for i in sorted(self._finer)[:10])
            return (
                f"{names('score')[0]!r} holds classes and not scores: choose with --score. The"
                f" columns of finer numbers are {finer}"
            )
        for i, ranges in self._ranges.items():
            # A true score would be higher in every row that is predicted positive than in the rest.
            lowest = ranges.get(self._positive, (inf, inf))[0]
            overlaps = any(ranges[x][1] > lowest for x in ranges if x != self._positive)
            seems = f"{names('score')[0]!r} seems to be the confidence in the class in {name(i)!r}"
            if len(ranges) > 2 and (overlaps or self._predicted):
                return f"{seems}, and an AUC of many classes needs a score for each: --class-scores"
            if overlaps and not self._predicted:
                return (
                    f"{seems}: give --predicted {name(i)!r} to convert it, or --predicted none if"
                    " it is already the positive class's score"
                )
        if self._back > 4 * self._forward:
            return (
                "the rows go newest first, and an alarm needs them oldest first: reverse them, or"
                " use score --time, which takes any order"
            )
        return None
