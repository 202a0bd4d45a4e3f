# SPDX-License-Identifier: MIT
"""Turning rows of cells into columns of samples, and setting aside the rows that are not."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Callable

from .cells import Labels, Missing, Numbers, Refused, T
from .columns import Reading
from .doubts import Doubts
from .layout import Layout
from .rows import Problem, Table
from .times import read_times


@dataclass
class Batch:
    """Some good rows, as columns, and the lines among them that gave no sample."""

    problems: list[Problem]
    labels: list[int] = field(default_factory=list)  # 1 for positive, or the index of the class.
    scores: list[list[float]] = field(default_factory=list)  # A column for each model or class.
    weights: list[float] = field(default_factory=list)
    times: list[int] = field(default_factory=list)
    texts: dict[str, list[list[str]]] = field(default_factory=dict)  # Cells as written, by role.


def _positive_class_score(is_predicted_positive: int, confidence: float) -> float:
    share = confidence / 100 if confidence > 1 else confidence
    # The rounding makes 1 - 0.9 equal to 0.1, and is too fine to tie any two confidences.
    return share if is_predicted_positive else round(1 - share, 16)


class Converter:
    """Converts the rows of one layout."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self._layout, self._reading = layout, reading
        self._labels = Labels(reading.pos_label, layout.classes(reading))
        self._predicted = Labels(reading.pos_label, [])
        # Beside a predicted class, the one score is a confidence, which has a range of its own.
        kinds = [
            ("confidence" if "predicted" in layout.chosen else "score", i) for i in layout.scores
        ]
        kinds += [(role, i) for role in ("weight", "count") for i in layout.chosen.get(role, ())]
        self._numbers = [(i, Numbers(x, layout.separator, reading.decimal)) for x, i in kinds]
        self._doubts = Doubts(layout, reading)

    def doubt(self) -> str | None:
        """Say why the rows so far should not be trusted, if they should not."""
        for index, numbers in self._numbers:
            if numbers.doubt():
                return f"column {self._layout.name(index)!r}: {numbers.doubt()}"
        return self._doubts.message()

    def convert(self, table: Table) -> Batch:
        """Convert every column, and then take out each row in which some cell was refused."""
        layout, chosen, reading = self._layout, self._layout.chosen, self._reading
        faults: dict[int, Problem] = {}  # By the index of the row.
        roles = {"label", "by", "cluster", "on"}.intersection(chosen)
        texts = {role: list(map(table.column, chosen[role])) for role in roles}
        if reading.find_labels:
            (ids,) = texts.get("on", [[""] * len(table.lines)])
            texts["label"] = [reading.find_labels(ids)]

        def read(i: int | None, convert: Callable[[list[str]], tuple[list[T], Refused]]) -> list[T]:
            """Read column `i`, or for None the labels. Note each row that has a refused cell."""
            cells = texts["label"][0] if i is None else table.column(i)
            name = "".join(layout.names("label")) or "label" if i is None else layout.name(i)
            values, refused = convert(cells)
            for row, cell in enumerate(cells) if refused else ():
                if cell in refused:
                    kind = "missing" if isinstance(refused[cell], Missing) else "bad"
                    if row not in faults or kind == "missing":  # Then the rest does not matter.
                        message = f"column {name!r}: {cell[:60]!r} {refused[cell]}"
                        faults[row] = Problem(table.lines[row], message, kind)
            return values

        def kept(column: list[T]) -> list[T]:
            return [x for row, x in enumerate(column) if row not in faults] if faults else column

        labels, times = read(None, self._labels.read), []
        scores = [read(i, numbers.read) for i, numbers in self._numbers]
        weights = scores.pop() if len(scores) > len(layout.scores) else []
        for i in chosen.get("predicted", ()):
            scores[0] = list(map(_positive_class_score, read(i, self._predicted.read), scores[0]))
        for i in chosen.get("time", ()):
            times = read(i, partial(read_times, reading.time_format, reading.zone))
        scores, times = list(map(kept, scores)), kept(times)
        self._doubts.look(lambda i: kept(table.column(i)), scores[0] if scores else [], times)
        if reading.lower_is_positive:
            scores = [[-score for score in column] for column in scores]
        texts = {role: list(map(kept, columns)) for role, columns in texts.items()}
        problems = sorted([*table.problems, *faults.values()])
        return Batch(problems, kept(labels), scores, kept(weights), times, texts)
