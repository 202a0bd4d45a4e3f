# SPDX-License-Identifier: MIT
"""A file as batches of columns of text."""

from __future__ import annotations

import csv
import io
import os
import sys
import time
import zlib
from itertools import accumulate, chain, islice
from operator import itemgetter

from . import Refusal
from .layout import LINE_LIMIT, Layout, find_layout
from .text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator, Sequence

    Batch = tuple[Sequence[int], list[list[str]]]

BATCH = 2048
SEARCHED = 200  # Lines in which to look for the header.


def _open(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOCTTY", 0))  # A serial port is not our terminal.


def open_bytes(path: str) -> io.BufferedReader:
    return open(0 if path == "-" else path, "rb", closefd=path != "-", opener=_open)


def open_text(raw: io.BufferedReader, encoding: str, errors: str = "strict") -> io.TextIOWrapper:
    source: Any = raw
    if raw.peek(2)[:2] == b"\x1f\x8b":
        import gzip

        source = gzip.GzipFile(fileobj=raw)
    try:
        return io.TextIOWrapper(source, encoding, errors)
    except LookupError:
        raise Refusal("--encoding %s is not a known text encoding" % encoding) from None


class Table:
    """Refusals from here do not name the file. `name` is for the progress line."""

    def __init__(self, raw: io.BufferedReader, text: io.TextIOWrapper, name: str) -> None:
        self._name = name
        self._raw = raw
        self._text = text
        self._lines = chain.from_iterable(self._blocks())

    def _blocks(self) -> Iterator[io.StringIO]:
        size = os.fstat(self._raw.fileno()).st_size
        line = 0
        due = time.monotonic() + 1 if sys.stderr.isatty() else float("inf")
        shown = False
        try:
            while True:
                block = self._text.read(1 << 16) + self._text.readline(LINE_LIMIT + 1)
                if not block:
                    return
                line += block.count("\n", 0, -1) + 1
                if len(block.rstrip("\n")) - block.rfind("\n", 0, -1) > LINE_LIMIT + 1:
                    raise Refusal("line %d is over the limit of %d characters" % (line, LINE_LIMIT))
                if time.monotonic() > due:
                    due, shown = time.monotonic() + 0.2, True
                    share = " (%d%%)" % (100 * self._raw.tell() // size) if size else ""
                    name = printable(self._name)[-40:]
                    print(f"\r{name}: {line:,} lines{share}", end="", file=sys.stderr, flush=True)
                yield io.StringIO(block)
        except UnicodeError as error:
            if getattr(error, "object", b"")[:4] == b"AUCL":
                raise Refusal("this is a saved state, not rows: open it with merge") from None
            raise Refusal(
                "this is not %s text: give --encoding, such as cp1252 or utf-16, or save it as"
                " UTF-8 CSV" % self._text.encoding.replace("utf-8-sig", "UTF-8")
            ) from None
        except (EOFError, OSError, zlib.error) as error:
            raise Refusal("cannot be read to its end: %s" % error) from None
        finally:
            if shown:
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def layout(self, wanted: list[tuple[str, str | None]]) -> Layout:
        head = list(islice(self._lines, SEARCHED))
        layout = find_layout(head, wanted)
        self._lines = chain(head[layout.skip :], self._lines)
        return layout

    def batches(self, layout: Layout) -> Iterator[Batch]:
        """(each row's line number, the chosen columns), without the empty rows."""
        if not layout.separator:
            numbered = enumerate(self._lines, layout.skip + 1)
            for batch in iter(lambda: list(islice(numbered, BATCH)), []):
                yield _row_by_row(batch, layout.cells_of_json, len(layout.chosen))
            return
        reader = csv.reader(
            self._lines, delimiter=layout.separator, skipinitialspace=True, strict=True
        )
        while True:
            first = layout.skip + reader.line_num + 1
            rows: list[list[str]] = []
            try:
                rows.extend(islice(reader, BATCH))
            except csv.Error as error:
                line = _starts(first, rows)[-1]
                hint = "" if "NUL" in str(error) else ": is a quote left open?"
                raise Refusal("line %d: %s%s" % (line, error, hint)) from None
            if not rows:
                return
            lines: Sequence[int] = range(first, layout.skip + reader.line_num + 1)
            if len(lines) != len(rows):
                lines = _starts(first, rows)
                for line, row in zip(lines, rows) if layout.separator == "\t" else ():
                    if any("\t" in cell.partition("\n")[2] for cell in row):
                        raise Refusal("line %d: a quote runs on into the next rows" % line)
            if set(map(len, rows)) == {layout.width}:
                columns = [list(map(itemgetter(i), rows)) for i in layout.chosen]
                if all(columns[0]) and layout.names[1] not in columns[1]:
                    yield lines, columns
                    continue
            yield _row_by_row(zip(lines, rows), layout.cells, len(layout.chosen))


def _starts(first: int, rows: list[list[str]]) -> list[int]:
    """The line on which each row starts, and the next: a quoted cell may hold line breaks."""
    return list(accumulate([first] + [1 + "".join(row).count("\n") for row in rows]))


def _row_by_row(
    numbered: Iterable[tuple[int, Any]], cells_of: Callable[[Any], list[str] | None], width: int
) -> Batch:
    lines, kept = [], []
    for line, row in numbered:
        try:
            cells = cells_of(row)
        except Refusal as error:
            raise Refusal("line %d: %s" % (line, error)) from None
        if cells:
            lines.append(line)
            kept.append(cells)
    return lines, [list(map(itemgetter(i), kept)) for i in range(width)]
