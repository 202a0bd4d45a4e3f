# SPDX-License-Identifier: MIT
"""The reader: text goes in as it arrives, and batches of samples come out."""

from __future__ import annotations

import re

from .. import Refusal
from .batches import Batch, Converter
from .cells import NUMBER
from .columns import Reading
from .json_rows import cut_json
from .layout import SEARCHED, Layout, find_layout, header_cells, named_layout, row_shape
from .rows import LINE_LIMIT, Problem, cut_rows

PATIENCE = 30  # After this many rows of numbers with no layout, no header is going to come.


class Reader:
    """Reads one file. It raises Refusal only if the file as a whole cannot be read.

    `earlier` is the layout to use if the file has no header.
    """

    def __init__(self, reading: Reading, earlier: Layout | None = None) -> None:
        self.layout: Layout | None = None
        self.rows = 0
        self.line = 1  # The number of the line on which `unfinished` begins.
        self.unfinished = ""  # Text held back until the rest of its row, or a header, arrives.
        self.reading, self._earlier = reading, earlier
        self._why_no_layout: str | None = None
        self._is_line_too_long = False

    def _use(self, layout: Layout) -> None:
        """Read the following rows with this layout."""
        if layout != self.layout:
            self.layout = layout
            self._converter = Converter(layout, self.reading)

    def resume(self, start: str, line: int) -> None:
        """Prepare to go on from `line`, with the earlier layout, in a file that has this `start`.

        The start shows how the file writes labels and numbers, which a few new rows may not.
        """
        self.read(start)
        self.line, self.unfinished = line, ""
        if self._earlier:
            self._use(self._earlier)

    def doubt(self) -> str | None:
        """Say why the rows so far should not be trusted, if they should not."""
        return self._converter.doubt() if self.layout else self._why_no_layout

    def read(self, text: str, is_last: bool = False) -> list[Batch]:
        """Read the next piece of the file, which may end anywhere."""
        if self._is_line_too_long:
            self._is_line_too_long = "\n" not in text
            text = "" if self._is_line_too_long else text[text.index("\n") :]
        self.unfinished += text + "\n" * is_last
        batches = []
        # Without a header, the first lines may be noise, so the layout is a guess until rows fit.
        if self.layout is None or (self.layout.header is None and self.rows < 3):
            batches.append(Batch(self._find_layout(is_last)))
        if self.layout is not None:
            batches += self._read_sections(self.layout, is_last)
        if len(self.unfinished) > LINE_LIMIT:
            message = f"it is over the limit of {LINE_LIMIT:,} characters"
            batches.append(Batch([Problem(self.line, message)]))
            self._take(len(self.unfinished))
            self._is_line_too_long = True
        return batches

    def _take(self, size: int) -> str:
        """Remove the first `size` characters from the text that is held, and return them."""
        taken, self.unfinished = self.unfinished[:size], self.unfinished[size:]
        self.line += taken.count("\n")
        return taken

    def _find_layout(self, is_last: bool) -> list[Problem]:
        """Look for the layout, and pass over the lines above the rows."""
        *lines, last = self.unfinished.split("\n")
        if re.match(r"\s*\[\s*\{", last):  # A JSON array may be all on one endless line.
            lines.append(last)
        try:
            layout, above = find_layout(lines, self.reading, self._earlier)
        except Refusal as error:
            if self.layout is None and any(map(str.strip, lines)):
                self._why_no_layout = str(error)
                numeric = sum(map(bool, map(row_shape, lines[:SEARCHED])))
                if is_last or numeric > PATIENCE or len(lines) > SEARCHED:
                    raise
            return []
        self._use(layout)
        titles = [
            Problem(self.line + i, "this row is above the header: put the header first")
            if layout.fits(line)
            else Problem(self.line + i, "not a header or a row that fits one", "title")
            for i, line in enumerate(lines[:above])
            if line.strip() and header_cells(line, layout.separator or ",") != layout.header
        ]
        self._take(sum(len(line) + 1 for line in lines[:above]))
        return titles

    def _read_sections(self, layout: Layout, is_last: bool) -> list[Batch]:
        """Read all that is held. The header may come again, as after a reboot, in any order."""
        batches = []
        name = layout.name(layout.needed[0]).lower()
        if layout.separator and layout.header and name in self.unfinished.lower():
            size = 0  # The characters since the last header.
            for line in self.unfinished.split("\n")[:-1]:
                again = self._header_again(line, layout) if name in line.lower() else None
                if again:
                    batches.append(self._read_rows(layout, size, True))
                    self._take(len(line) + 1)
                    self._use(again)
                    layout = again
                size = 0 if again else size + len(line) + 1
        return [*batches, self._read_rows(layout, len(self.unfinished), is_last)]

    def _header_again(self, line: str, layout: Layout) -> Layout | None:
        line = line.lstrip("\ufeff")
        header = header_cells(line, layout.separator)
        if header == layout.header:
            return layout
        if any(map(NUMBER.match, header)):
            return None
        return named_layout(line, layout.separator, self.reading)

    def _read_rows(self, layout: Layout, size: int, is_last: bool) -> Batch:
        text = self.unfinished[:size]
        if layout.separator:
            table = cut_rows(
                text, self.line, layout.separator, layout.width, layout.needed, is_last
            )
        else:
            table = cut_json(text, self.line, layout.header or [], is_last)
        self._take(size - len(table.unfinished))
        batch = self._converter.convert(table)
        self.rows += len(batch.labels)
        return batch
