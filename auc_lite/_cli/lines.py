# SPDX-License-Identifier: MIT
"""A live log, one line at a time."""

from __future__ import annotations

import io
import os
import re
import sys
import time
from argparse import Namespace
from stat import S_ISREG
from zlib import crc32

from . import Refusal
from .cells import Labels, Numbers
from .layout import LINE_LIMIT, NUMBER, Layout, find_layout, named_layout, split
from .names import wanted_columns
from .text import printable
from .times import seconds_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

PATIENCE = 30  # Rows without a layout, after which the columns must be what is wrong.


class Garbled(Exception):
    """A line that is not a sample, in a log that may go on."""


class Log:
    """The lines of a stream, and `place`: how much has been read, and its checksum."""

    def __init__(self, text: io.TextIOWrapper, options: Namespace) -> None:
        self._text = text
        self._path = options.file
        self._is_file = S_ISREG(os.fstat(text.fileno()).st_mode)  # Gzip claims to seek on a pipe.
        self._follow = options.follow and self._is_file and options.file != "-"
        self._resumes = options.state and self._is_file
        self.place = [0, 0]
        self.rotated = False

    def _is_rotated(self) -> bool:
        try:
            now = os.stat(self._path)
        except FileNotFoundError:  # Renamed, and the next has not begun.
            return False
        file = self._text.fileno()
        return now.st_ino != os.fstat(file).st_ino or now.st_size < os.lseek(file, 0, os.SEEK_CUR)

    def has_read(self, place: list[int]) -> bool:
        """Whether this is a file that begins with what an earlier run read up to `place`."""
        if not self._is_file:
            return False
        left, checksum = place[0], 0
        block = " "
        while left > 0 and block:
            block = self._text.read(min(left, 1 << 16))
            left, checksum = left - len(block), crc32(block.encode(), checksum)
        self._text.seek(0)
        return (left, checksum) == (0, place[1])

    def __iter__(self) -> Iterator[str]:
        """Each line, cut short if it is over the limit."""
        line = ""
        while True:
            part = self._text.readline(LINE_LIMIT)
            if len(line) <= LINE_LIMIT:
                line += part
            if part.endswith("\n"):
                yield line
                line = ""
            elif not part and self._follow and not self.rotated:
                time.sleep(0.2)
                self.rotated = self._is_rotated()
            elif not part:
                if line and self._resumes and not self.rotated:
                    print(
                        "the last line is unfinished, so it waits for the next run", file=sys.stderr
                    )
                elif line:
                    yield line
                return

    def mark(self, line: str) -> None:
        self.place = [self.place[0] + len(line), crc32(line.encode(), self.place[1])]


class LineReader:
    """Turns lines into samples. The header may come late, again after a reboot, or never."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._wanted = wanted_columns(options)
        self._readers: list[Callable[[str], Any]] = [
            Labels(options.pos_label).one,
            Numbers(";").one,
            lambda cell: seconds_of(cell, options.time_format),
        ]
        self._layout: Layout | None = None
        self._above = ""
        self._announced: set[str] = set()
        self._successes = self._failures = 0
        self.unresolved: Refusal | None = None  # Why the columns are not yet known.

    @property
    def settled(self) -> bool:
        return self._successes >= 3

    def sample(self, line: str) -> tuple[int, float, int] | None:
        """(side, score, seconds), or None for a line that rightly has none. Raises Garbled."""
        try:
            if len(line) > LINE_LIMIT:
                raise Refusal("over the limit of %d characters" % LINE_LIMIT)
            found = self._parse(line) if line.strip() else None
        except Refusal as error:
            header = named_layout(line[:LINE_LIMIT], 0, self._wanted)
            if header and not line.lstrip().startswith("{"):
                self._layout, self._successes, self.unresolved = header, 3, None
                return None
            if not self.settled:
                self._layout, self._above = None, line
            if self.unresolved and self._failures > PATIENCE:
                raise self.unresolved from None
            raise Garbled(str(error)) from None
        self._successes += found is not None
        return found

    def _parse(self, line: str) -> tuple[int, float, int] | None:
        if self._layout is None:
            try:
                above = "" if line.lstrip().startswith("{") else self._above
                self._layout = find_layout([above, line], self._wanted)
            except Refusal as error:
                if line.lstrip().startswith("{"):  # Perhaps the log's other kind of record.
                    self.unresolved = error
                    raise
                self._failures += bool(NUMBER.match(re.split("[,;\t]", line)[-1]))
                self.unresolved = self.unresolved if self._failures > 1 else error
                raise Refusal("not a header or a row that fits one") from None
            self._successes, self.unresolved = 3 * (self._layout.skip == 2), None
        layout = self._layout
        if layout.separator:
            cells = layout.cells(split(line, layout.separator))
        else:
            cells = layout.cells_of_json(line)
        if cells is None:
            return None
        values: list[Any] = []
        for read, name, cell in zip(self._readers, layout.names, cells):
            try:
                values.append(read(cell))
            except Refusal as error:
                problem = "%r %s" % (cell[:60], error) if cell.strip() else "empty"
                raise Refusal("column %r: %s" % (name, problem)) from None
        if self._options.pos_label is not None and cells[0] not in self._announced:
            self._announced.add(cells[0])
            side = ("negative", "positive")[values[0]]
            print(printable("label %r counts as %s" % (cells[0][:60], side)), file=sys.stderr)
        sign = -1 if self._options.lower_is_positive else 1
        return values[0], sign * values[1], values[2] if len(values) > 2 else 0
