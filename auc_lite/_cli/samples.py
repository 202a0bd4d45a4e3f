# SPDX-License-Identifier: MIT
"""The samples that `score` has read: kept whole up to a limit, and in sketches after it."""

from __future__ import annotations

from array import array
from collections import Counter
from datetime import timedelta, tzinfo
from typing import Callable, Hashable, Iterable, TypeVar

from . import Refusal
from .parts import Columns, Part
from .read.batches import Batch
from .read.cells import MIXED_NEGATIVES, group_key, id_keys, meaning
from .read.columns import Reading
from .read.files import LabelFile, read_file
from .read.layout import Layout
from .read.reader import Reader
from .read.times import EPOCH, PERIOD_NAMES

Mark = TypeVar("Mark", bound=Hashable)

EXACT_ROWS = 1 << 20  # A full spreadsheet.
EXACT_SCORES = 1 << 24  # In all columns together.
GROUP_LIMIT = 100_000


class Samples:
    """Rows from any number of files, as parts. Groups and periods use the first model's scores."""

    def __init__(
        self, files: dict[str, Reading], label_file: LabelFile | None, period: str
    ) -> None:
        self.models: list[Part] = []  # One for each column of scores, which may be a class's.
        self.groups: dict[str, Part] = {}  # By `group_key`, as are the periods.
        self.periods: dict[str, Part] = {}
        self.label_file, self.label_name = label_file, label_file.name if label_file else ""
        self.respelled = ""  # A group that came in two spellings.
        self.skipped = 0
        self.spellings: Counter[str] = Counter()  # The rows of each label as it is written.
        self._period = PERIOD_NAMES[period]
        self._parts_by_mark: dict[Hashable, Part] = {}
        for path, reading in files.items():
            self._read(path, reading)
        self.rows = sum(self.spellings.values())
        if not self.rows:
            advice = ": do its ids match those of --labels?" if label_file else ""
            raise Refusal(f"{', '.join(files)}: no row has both a label and a score{advice}")
        if self.models[0].sketch:
            self._move_to_sketches()

    def _read(self, path: str, reading: Reading) -> None:
        reader = Reader(reading)
        for batch in read_file(path, reader):
            self.skipped += sum(problem.kind == "missing" for problem in batch.problems)
            if batch.labels and reader.layout:
                self._prepare(reader.layout, reader.layout.classes(reading), path)
                self._add(batch, reading.zone)
        is_mixed = {0, -1} <= set(map(meaning, self.spellings))
        if is_mixed and reading.pos_label is None and not self._classes:
            raise Refusal(f"{path}: the label {MIXED_NEGATIVES}")

    def _prepare(self, layout: Layout, classes: list[str], path: str) -> None:
        if not self.models:
            self.label_name, self._classes = (
                "".join(layout.names("label")) or self.label_name,
                classes,
            )
            self._columns = Columns(len(layout.scores), set(layout.chosen))
            for i, name in enumerate(classes or layout.names("score")):
                self.models.append(Part(name, self._columns, i, None, i if classes else None))
        if classes != self._classes:
            raise Refusal(f"{path}: its classes, or their order, differ from those before it")

    def _add(self, batch: Batch, zone: tzinfo) -> None:
        def period_name(quarter: int) -> str:
            return (EPOCH + timedelta(minutes=15 * quarter)).astimezone(zone).strftime(self._period)

        columns, texts = self._columns, batch.texts
        cells = zip(*texts.get("by", ()))
        self._enrol(self.groups, cells, lambda row: " / ".join(map(str.strip, row)))
        # No time zone splits a quarter of an hour, so each of those needs naming only once.
        quarters = [seconds // 900 for seconds in batch.times]
        self._enrol(self.periods, quarters, period_name)
        self.spellings.update(texts["label"][0])
        columns.labels.fromlist(batch.labels)
        columns.weights.fromlist(batch.weights)
        for column, role in ((columns.clusters, "cluster"), (columns.ids, "on")):
            column.extend(map(hash, id_keys(texts[role][0]) if role in texts else ()))
        for i, scores in enumerate(batch.scores):
            packed = array("d", scores)
            is_rounded = packed.tolist() != scores  # Only a whole number past 2**53 would be.
            if is_rounded and isinstance(columns.scores[i], array):
                columns.scores[i] = list(columns.scores[i])
            columns.scores[i].extend(scores if is_rounded else packed)
        # The sketch of a small group would take more room than its rows.
        limit = min(max(EXACT_ROWS, 32 * len(self.groups)), EXACT_SCORES // len(self.models))
        if len(columns.labels) > (limit // 4 if self.models[0].sketch else limit):
            self._move_to_sketches()

    def _enrol(
        self, parts: dict[str, Part], marks: Iterable[Mark], name_of: Callable[[Mark], str]
    ) -> None:
        """Put each coming row in the one of `parts` that its mark, its cells or its time, names."""
        for row, mark in enumerate(marks, len(self._columns.labels)):
            part = self._parts_by_mark.get(mark)
            if part is None:
                new = Part(name_of(mark), self._columns, 0, array("I"))
                part = self._parts_by_mark[mark] = parts.setdefault(group_key(new.name), new)
                self.respelled = self.respelled if part.name == new.name else part.name
            assert part.rows is not None
            part.rows.append(row)
        if len(parts) > GROUP_LIMIT:
            raise Refusal(f"there are more than {GROUP_LIMIT:,} groups or periods")

    def _move_to_sketches(self) -> None:
        for part in (*self.models, *self.groups.values(), *self.periods.values()):
            if part.rows is None or part.rows:
                part.move_to_sketch(1024 if part.rows is None else 256)
        self._columns.clear()
