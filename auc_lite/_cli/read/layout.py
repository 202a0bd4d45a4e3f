# SPDX-License-Identifier: MIT
"""Working out from a file's first lines how it is laid out, and where its rows begin."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from .. import Refusal
from .cells import NUMBER, meaning
from .columns import Reading, Wanted, choose, fitting
from .json_rows import JSON_START, json_names
from .rows import split

SEPARATORS = "\t;,| "  # In order of preference, since a number may hold a comma and a title spaces.
SEARCHED = 1000  # The number of lines in which to look for the header.


@dataclass
class Layout:
    separator: str  # Empty for JSON.
    header: list[str] | None
    width: int
    chosen: dict[str, list[int]]  # The indexes of each role's columns.

    @property
    def scores(self) -> list[int]:
        """The columns of scores: one for each model, or one for each class."""
        return self.chosen.get("score", self.chosen.get("class-scores", []))

    @property
    def needed(self) -> list[int]:
        """The columns without which a line is not a row: the first score and the label."""
        return self.scores[:1] + self.chosen.get("label", [])

    def fits(self, line: str) -> bool:
        """Tell whether `line` is plainly one of this layout's rows."""
        cells = split(line, self.separator or ",")
        if len(cells) != self.width or not self.separator:
            return False
        return all(NUMBER.match(cells[i]) or meaning(cells[i]) in (0, 1) for i in self.needed)

    def name(self, index: int) -> str:
        return (self.header[index] if self.header else "") or str(index + 1)

    def names(self, role: str) -> list[str]:
        return [self.name(index) for index in self.chosen.get(role, ())]

    def classes(self, reading: Reading) -> list[str]:
        """List the classes of --class-scores: "cat" for the column p_cat under the prefix p_."""
        prefix = next((x.given for x in reading.wanted if x.role == "class-scores"), None) or ""
        return [name[len(prefix) :].lstrip("_. ") for name in self.names("class-scores")]


def new_layout(separator: str, header: list[str] | None, width: int, reading: Reading) -> Layout:
    return Layout(separator, header, width, choose(header, width, reading))


def header_cells(line: str, separator: str) -> list[str]:
    """Cut a header into names. NumPy begins its header with "# "."""
    return [cell.strip() for cell in split(re.sub(r"^# (?=\w)", "", line), separator)]


def named_layout(line: str, separator: str, reading: Reading) -> Layout | None:
    """Return the layout if `line` is a header that names the label and the score."""
    main = [x for x in reading.wanted if x.role in ("label", "score", "class-scores")]
    named = [x for x in main if not (x.given or "").isdecimal()]
    if len(named) < len(main) and not any(x.given for x in named):
        return None  # One usual name is too little to go by: a cell "y" may be a row's "yes".
    header = header_cells(line, separator)
    if all(fitting(header, wanted, reading.positive) for wanted in named):
        return new_layout(separator, header, len(header), reading)
    return None


def row_shape(line: str, separators: str = SEPARATORS) -> tuple[str, int] | None:
    """Return the separator and the number of cells, if `line` has cells with a number in one."""
    for separator in separators:
        cells = split(line, separator)
        if len(cells) > 1 and any(map(NUMBER.match, cells)):
            return separator, len(cells)
    return None


def find_layout(lines: list[str], reading: Reading, earlier: Layout | None) -> tuple[Layout, int]:
    """Return the layout, and the number of lines above the first row.

    `earlier` is the layout of the log that this file continues, for a file with no header.
    """
    filled = [(i, line) for i, line in enumerate(lines[:SEARCHED]) if line.strip(" \t;,")]
    separators = SEPARATORS
    stated = re.match(r'(?i)"?sep=(.)', filled[0][1]) if filled else None
    if stated:
        separators, filled = stated.group(1), filled[1:]
    if not filled:
        raise Refusal("there are no rows")
    if earlier and earlier.fits(filled[0][1]):
        return earlier, 0
    for i, line in filled:
        names = json_names("\n".join(lines[i:])) if JSON_START.match(line) else []
        if names:
            return new_layout("", names, len(names), reading), i
        below = lines[i + 1 : i + 4]
        for separator in separators:
            # R quotes the names of the columns and of the rows, and gives the second no heading.
            first, width = "".join(below[:1]), len(split(line, separator))
            is_from_r = line[0] == first[:1] == '"' and row_shape(first) == (separator, width + 1)
            layout = named_layout(f'""{separator}{line}' if is_from_r else line, separator, reading)
            # A title may mention the label and the score, but no rows of its width follow it.
            if layout and (separator != " " or (" ", layout.width) in map(row_shape, below)):
                return layout, i + 1
    return _layout_of_numbers(filled, separators, reading, earlier)


def _layout_of_numbers(
    lines: list[tuple[int, str]], separators: str, reading: Reading, earlier: Layout | None
) -> tuple[Layout, int]:
    """No line has the names, so the header, if any, is what stands above the first numbers."""
    shapes = [row_shape(line, separators) for _, line in lines]
    # --positives may be a bare list of scores. A first line "1,87" could be one cell or two.
    may_be_list = reading.wanted[0] == Wanted("score", None) and (reading.decimal or not shapes[0])
    if may_be_list and all(NUMBER.match(line) for _, line in lines[1:]):
        shapes = [("\t", 1) if NUMBER.match(line) else None for _, line in lines]
    if not any(shapes):
        first = lines[0][1]
        if "\0" in first:
            raise Refusal("this is not UTF-8 text: give --encoding, such as utf-16")
        header = max((header_cells(first, separator) for separator in separators), key=len)
        choose(header, 0, reading)  # This says which name is missing.
        raise Refusal(f"found no rows under {first[:60]!r}")
    separator, width = Counter(filter(None, shapes)).most_common(1)[0][0]
    start = next(i for i, shape in enumerate(shapes) if shape and shape[0] == separator)
    header = header_cells(lines[start - 1][1], separator) if start else []
    if earlier and len(header) != width:
        return earlier, 0
    if len(header) >= min(width, 2):
        return new_layout(separator, header, len(header), reading), lines[start][0]
    return new_layout(separator, None, width, reading), lines[start][0]
