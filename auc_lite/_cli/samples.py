# SPDX-License-Identifier: MIT
"""Files into samples: kept whole up to a limit, and in sketches after it."""

from __future__ import annotations

from argparse import Namespace
from collections import defaultdict
from itertools import compress
from operator import neg
from unicodedata import normalize

from .._collect.bucket import BucketAUC
from .._tally.tally import Tally, tally_of
from . import Refusal
from .cells import Labels, Numbers
from .names import wanted_columns
from .table import Table, open_bytes, open_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator, Sequence

    from .._tally.source import Source

EXACT_ROWS = 1 << 20  # A full spreadsheet.
GROUP_LIMIT = 100000
POOLED_BINS = 1024


class Groups:
    """Gives each name as one shared string, in the letter case that it first had."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._first: dict[str, str] = {}
        self.joined = ""  # A name that was spelled in another case too.

    def one(self, cell: str) -> str:
        name = cell.strip()
        key = normalize("NFKC", name).casefold()
        if len(self._first) == GROUP_LIMIT and key not in self._first:
            raise Refusal("is past the limit of %d groups or periods" % GROUP_LIMIT)
        first = self._names[name] = self._first.setdefault(key, name)
        self.joined = self.joined if first == name else first
        return first

    def many(self, names: list[str]) -> list[str]:
        try:
            return list(map(self._names.__getitem__, names))
        except KeyError:
            return list(map(self.one, names))


class Samples:
    """The rows of some files. Groups and periods are scored by the first score column."""

    def __init__(self, paths: list[str], options: Namespace) -> None:
        self._options = options
        self._wanted = wanted_columns(options)
        self._roles = [option for option, _ in self._wanted]
        self._columns: list[Any] = [bytearray()] + [[] for _ in self._roles[1:]]
        self.groups = {role: Groups() for role in ("--by", "--time")}
        self._sketches: dict[tuple[int, str | None], BucketAUC] = {}
        self.labels = Labels(options.pos_label)
        self.names: list[str] = []  # Of the score columns.
        self.label_name = ""
        self.rows = self.skipped = 0
        for path in paths:
            name = "standard input" if path == "-" else path
            try:
                with open_bytes(path) as raw, open_text(raw, options.encoding) as text:
                    self._read(Table(raw, text, name))
            except Refusal as error:
                raise Refusal("%s: %s" % (name, error)) from None
        if not self.rows:
            raise Refusal("%s: no row has both a label and a score" % ", ".join(paths))
        if self._sketches:
            self._spill()

    def _read(self, table: Table) -> None:
        layout = table.layout(self._wanted)
        scores = self._roles.count("--score")
        self.names = self.names or layout.names[1 : 1 + scores]
        self.label_name = self.label_name or layout.names[0]
        readers = [self._reader(role, layout.separator) for role in self._roles]
        for lines, columns in table.batches(layout):
            try:
                values = [reader.many(cells) for reader, cells in zip(readers, columns)]
            except Refusal:
                keep = [all(map(str.strip, cells)) for cells in zip(*columns[: 1 + scores])]
                self.skipped += keep.count(False)
                columns = [list(compress(cells, keep)) for cells in columns]
                values = _checked(readers, columns, list(compress(lines, keep)), layout.names)
            self.labels.count(columns[0])
            self._extend(values)
        for reader, name in zip(readers, layout.names):
            if isinstance(reader, Numbers):
                try:
                    reader.finish()
                except Refusal as error:
                    raise Refusal("column %r: %s" % (name, error)) from None

    def _reader(self, role: str, separator: str) -> Any:
        if role == "--time":
            from .times import Periods

            return Periods(
                self._options.period or "day", self._options.time_format, self.groups[role].one
            )
        if role == "--weight":
            return Numbers(separator, 0)
        return {"--label": self.labels, "--score": Numbers(separator), **self.groups}[role]

    def _extend(self, values: list[Any]) -> None:
        self.rows += len(values[0])
        for role, column, new in zip(self._roles, self._columns, values):
            flip = role == "--score" and self._options.lower_is_positive
            column.extend(map(neg, new) if flip else new)
        if len(self._columns[0]) > (EXACT_ROWS // 4 if self._sketches else EXACT_ROWS):
            self._spill()

    def _parts(self, at: int) -> Iterator[tuple[str | None, list[Any]]]:
        """(name, [sides, scores, weights]) for each group in column `at`, or for its scores."""
        is_score = self._roles[at] == "--score"
        columns: list[Any] = [self._columns[0], self._columns[at if is_score else 1], self.weights]
        if is_score:
            yield None, [list(columns[0]), *columns[1:]]
            return
        rows = defaultdict(list)
        for i, name in enumerate(self._columns[at]):
            rows[name].append(i)
        for name, own in rows.items():
            yield name, [column and list(map(column.__getitem__, own)) for column in columns]

    def _spill(self) -> None:
        for at, role in enumerate(self._roles):
            if role not in ("--label", "--weight"):
                for name, columns in self._parts(at):
                    if (at, name) not in self._sketches:
                        self._sketches[at, name] = BucketAUC(POOLED_BINS if name is None else 256)
                    self._sketches[at, name].update_many(*columns)
                    self._sketches[at, name].totals()  # Many groups must not each hold a batch.
        for column in self._columns:
            column.clear()

    @property
    def weights(self) -> list[float] | None:
        return self._columns[self._roles.index("--weight")] if "--weight" in self._roles else None

    @property
    def whole(self) -> list[Any] | None:
        """The sides and then each score column, unless there were too many rows to keep."""
        return None if self._sketches else self._columns[: 1 + len(self.names)]

    def _sources(self, at: int) -> Iterator[tuple[Any, Source]]:
        if self._sketches:
            return ((name, sketch) for (i, name), sketch in self._sketches.items() if i == at)
        return ((name, Tally.from_samples(*columns)) for name, columns in self._parts(at))

    def pooled(self, score: int = 0) -> Tally:
        return tally_of(next(self._sources(1 + score))[1])

    def grouped(self, role: str) -> Iterator[tuple[str, Source]]:
        return self._sources(self._roles.index(role))

    def sketch(self) -> BucketAUC:
        """A default sketch of the first score."""
        sketch = BucketAUC()
        if self._sketches:
            return sketch.merge(self._sketches[1, None])
        sketch.update_many(*next(self._parts(1))[1])
        return sketch


def _checked(
    readers: list[Any], columns: list[list[str]], lines: Sequence[int], names: list[str]
) -> list[Any]:
    """Read the columns, or name the first bad cell."""
    try:
        return [reader.many(cells) for reader, cells in zip(readers, columns)]
    except Refusal:
        for line, row in zip(lines, zip(*columns)):
            for reader, name, cell in zip(readers, names, row):
                try:
                    reader.one(cell)
                except Refusal as error:
                    raise Refusal(
                        "line %d, column %r: %r %s" % (line, name, cell[:60], error)
                    ) from None
        raise
