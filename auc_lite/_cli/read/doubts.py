# SPDX-License-Identifier: MIT
"""Noticing that a column is not what it seems, where every cell is valid but the AUC is wrong."""

from __future__ import annotations

import re
from math import inf
from operator import itemgetter, lt
from typing import Callable

from .cells import LABEL_LIMIT, MISSING, NUMBER, meaning
from .columns import PREDICTED_CLASS, USUAL_NAMES, Reading, matching
from .layout import Layout


def _is_fraction(cell: str) -> bool:
    return bool(NUMBER.match(cell)) and isinstance(meaning(cell), str)


class Doubts:
    """Gathers evidence from the columns that were not chosen, a batch of rows at a time."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self._layout, self._reading = layout, reading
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

        # For each column that could hold the predicted class: each class's least and most score.
        self._predicted = layout.chosen.get("predicted", [])
        is_open = "score" in given and "predicted" not in given and not reading.lower_is_positive
        named = set(matching(header, PREDICTED_CLASS)) - used - self._truths if is_open else set()
        self._extremes: dict[int, list[tuple[str, float]]]
        self._extremes = {i: [] for i in (*named, *self._predicted)}
        self._is_confidence = self._predicted or "conf" in "".join(layout.names("score")).lower()

        # How often the time has stepped each way from one row to the next.
        self._last_time: list[int] = []
        self._forward = self._back = 0

    def look(
        self, column: Callable[[int], list[str]], scores: list[float], times: list[int]
    ) -> None:
        """Take in some good rows: a way to get each column, their first scores and their times."""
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
        if not (self._is_confidence or all(0.5 <= x <= 1 or 50 <= x <= 100 for x in scores)):
            self._extremes.clear()
        for i, extremes in list(self._extremes.items()):
            rising = sorted([*extremes, *zip(column(i), scores)], key=itemgetter(1))
            most, least = dict(rising), dict(reversed(rising))
            self._extremes[i] = [*most.items(), *least.items()]
            if len(most) > LABEL_LIMIT or any(map(_is_fraction, most)):
                del self._extremes[i]  # These are no classes.

        if self._reading.needs_oldest_first:
            times = self._last_time + times
            self._forward += sum(map(lt, times, times[1:]))
            self._back += sum(map(lt, times[1:], times))
            self._last_time = times[-1:]

    def _is_finer(self, index: int, cells: set[str]) -> bool:
        is_named_so = re.search("(?i)score|prob|logit|conf|risk", self._layout.name(index))
        return any(map(_is_fraction, cells)) or bool(is_named_so and len(cells) > 2)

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
        for i, extremes in self._extremes.items():
            ends = [(meaning(x), score) for x, score in extremes if meaning(x) not in MISSING]
            # A true score would be higher in every row that is predicted positive than in the rest.
            lowest = min((score for x, score in ends if x == self._reading.positive), default=inf)
            overlaps = any(score > lowest for x, score in ends if x != self._reading.positive)
            seems = f"{names('score')[0]!r} seems to be the confidence in the class in {name(i)!r}"
            if len(dict(ends)) > 2 and (overlaps or self._predicted):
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
