# SPDX-License-Identifier: MIT
"""Turning rows of cells into columns of samples, and setting aside the rows that are not."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Callable, List

from .. import Refusal
from .cells import Labels, Missing, Numbers, Refused, T
from .columns import Reading
from .doubts import Doubts
from .layout import Layout
from .rows import Problem, Table
from .times import read_times

FindLabels = Callable[[List[str]], List[str]]  # Takes the rows' ids, and gives their labels.


@dataclass
class Batch:
    """Some good rows, as columns, and the lines among them that gave no sample."""

    problems: list[Problem]
    labels: list[int] = field(default_factory=list)  # 1 for positive, or the index of the class.
    scores: list[list[float]] = field(default_factory=list)  # A column for each model or class.
    weights: list[float] = field(default_factory=list)
    times: list[int] = field(default_factory=list)
    texts: dict[str, list[list[str]]] = field(default_factory=dict)  # Other columns, by role.
    spellings: Counter[str] = field(default_factory=Counter)  # The rows of each label as written.


def class_names(layout: Layout, reading: Reading) -> list[str]:
    """List the classes of --class-scores: "cat" for the column p_cat under the prefix p_."""
    prefix = next((x.given for x in reading.wanted if x.role == "class-scores"), None) or ""
    return [name[len(prefix) :].lstrip("_. ") for name in layout.names("class-scores")]


class Converter:
    """Converts the rows of one layout."""

    def __init__(self, layout: Layout, reading: Reading, find_labels: FindLabels | None) -> None:
        self._layout, self._reading, self._find_labels = layout, reading, find_labels
        self._labels = Labels(reading.pos_label, class_names(layout, reading))
        self._predicted = Labels(reading.pos_label, [])
        self._weight = layout.chosen.get("weight", layout.chosen.get("count", []))
        self._numbers = {
            i: Numbers(layout.separator, reading.decimal) for i in layout.scores + self._weight
        }
        self._doubts = Doubts(layout, reading)

    def doubt(self) -> str | None:
        """Say why the rows so far should not be trusted, if they should not."""
        for index, numbers in self._numbers.items():
            if numbers.doubt():
                return f"column {self._layout.name(index)!r}: {numbers.doubt()}"
        return self._doubts.message()

    def convert(self, table: Table) -> Batch:
        """Convert every column, and then take out each row in which some cell was refused."""
        faults: dict[int, Problem] = {}  # By the index of the row.
        self._table, self._faults = table, faults
        batch = self._convert_all()

        def kept(column: list[T]) -> list[T]:
            return [x for row, x in enumerate(column) if row not in faults] if faults else column

        if faults:
            batch = Batch(
                sorted([*batch.problems, *faults.values()]),
                kept(batch.labels),
                list(map(kept, batch.scores)),
                kept(batch.weights),
                kept(batch.times),
                {role: list(map(kept, columns)) for role, columns in batch.texts.items()},
                Counter(kept(batch.texts["label"][0])),
            )
        self._doubts.look(lambda i: kept(table.column(i)), batch.scores[0] if batch.scores else [])
        if self._reading.needs_oldest_first:
            self._doubts.look_at_order(batch.times)
        if self._reading.lower_is_positive:
            batch.scores = [[-score for score in scores] for scores in batch.scores]
        return batch

    def _convert_all(self) -> Batch:
        chosen, reading, column = self._layout.chosen, self._reading, self._table.column
        batch = Batch(self._table.problems)
        for role in {"label", "by", "cluster", "on"}.intersection(chosen):
            batch.texts[role] = list(map(column, chosen[role]))
        if self._find_labels:
            (ids,) = batch.texts.get("on", [[""] * len(self._table.lines)])
            batch.texts["label"] = [self._find_labels(ids)]
        (cells,) = batch.texts["label"]
        batch.spellings = Counter(cells)
        batch.labels, refused = self._labels.read(cells, batch.spellings)
        self._note(refused, cells, (self._layout.names("label") or ["label"])[0])
        batch.scores = [self._read(i, self._numbers[i].read) for i in self._layout.scores]
        for i in chosen.get("predicted", ()):
            is_positive = self._read(i, lambda cells: self._predicted.read(cells, Counter(cells)))
            batch.scores[0] = [x / 100 if 50 <= x <= 100 else x for x in batch.scores[0]]
            outside = "is not a confidence from 0 to 1, which --predicted needs"
            self._require(self._layout.scores[0], batch.scores[0], lambda x: 0 <= x <= 1, outside)
            # The rounding makes 1 - 0.9 equal to 0.1, and is too fine to tie any two confidences.
            pairs = zip(is_positive, batch.scores[0])
            batch.scores[0] = [x if yes else round(1 - x, 16) for yes, x in pairs]
        for i in self._weight:
            batch.weights = self._read(i, self._numbers[i].read, may_be_missing=False)
            self._require(i, batch.weights, lambda x: x >= 0, "is below 0")
            if "count" in chosen:
                self._require(i, batch.weights, lambda x: not x % 1, "is not whole: use --weight")
        for i in chosen.get("time", ()):
            batch.times = self._read(i, lambda x: read_times(x, reading.time_format, reading.zone))
        return batch

    def _read(
        self,
        index: int,
        read: Callable[[list[str]], tuple[list[T], Refused]],
        may_be_missing: bool = True,
    ) -> list[T]:
        cells = self._table.column(index)
        values, refused = read(cells)
        if not may_be_missing:
            refused = {cell: Refusal(str(error)) for cell, error in refused.items()}
        self._note(refused, cells, self._layout.name(index))
        return values

    def _require(
        self, index: int, values: list[float], is_valid: Callable[[float], bool], otherwise: str
    ) -> None:
        cells = self._table.column(index)
        refused = {cell: Refusal(otherwise) for cell, x in zip(cells, values) if not is_valid(x)}
        self._note(refused, cells, self._layout.name(index))

    def _note(self, refused: Refused, cells: list[str], name: str) -> None:
        """Record a fault in each row that holds a refused cell."""
        for row, cell in enumerate(cells) if refused else ():
            if cell in refused:
                kind = "missing" if isinstance(refused[cell], Missing) else "bad"
                if row not in self._faults or kind == "missing":  # Then the rest does not matter.
                    message = f"column {name!r}: {cell[:60]!r} {refused[cell]}"
                    self._faults[row] = Problem(self._table.lines[row], message, kind)
