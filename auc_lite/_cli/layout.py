# SPDX-License-Identifier: MIT
"""How a log's lines are cut into cells, worked out from its first lines."""

from __future__ import annotations

import csv
import json
import re

from . import Refusal
from .names import choose, fitting

LINE_LIMIT = 1000000
SEPARATORS = "\t;,"
NUMBER = re.compile(r"\s*[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?%?\s*$")

csv.field_size_limit(LINE_LIMIT)
_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode


def split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]


def record_of(line: str) -> dict[str, object]:
    try:
        record = _decode(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise Refusal("%r is not a JSON object" % line.strip()[:60])
    return record


class Layout:
    """`separator` is empty for JSON Lines. `skip` is the number of lines above the data."""

    def __init__(
        self,
        separator: str,
        skip: int,
        header: list[str] | None,
        width: int,
        wanted: list[tuple[str, str | None]],
    ) -> None:
        self.separator = separator
        self.skip = skip
        self.header = header
        self.width = width
        self.chosen = choose(header and [name.strip() for name in header], width, wanted)
        self.names = [(header and header[i].strip()) or str(i + 1) for i in self.chosen]

    def cells(self, row: list[str]) -> list[str] | None:
        """The chosen cells of a row; None for an empty row, or the header again."""
        if row == self.header or not "".join(row).strip():
            return None
        if "".join(row[self.width :]).strip():
            raise Refusal(
                "%d cells for %d columns: is a comma or separator in a cell without quotes?"
                % (len(row), self.width)
            )
        return [row[i] if i < len(row) else "" for i in self.chosen]

    def cells_of_json(self, line: str) -> list[str] | None:
        if not line.strip():
            return None
        record = record_of(line)
        values = [record.get((self.header or [])[i]) for i in self.chosen]
        return [x if isinstance(x, str) else "" if x is None else json.dumps(x) for x in values]


def named_layout(
    line: str, skip: int, wanted: list[tuple[str, str | None]], separators: str = SEPARATORS
) -> Layout | None:
    """The layout if `line` is a header that names the label and the score."""
    for separator in separators:
        cells = split(line, separator)
        names = [cell.strip() for cell in cells]
        if not any(map(NUMBER.match, [given or "" for _, given in wanted[:2]])) and all(
            fitting(names, *column) for column in wanted[:2]
        ):
            return Layout(separator, skip, cells, len(cells), wanted)
    return None


def find_layout(lines: list[str], wanted: list[tuple[str, str | None]]) -> Layout:
    filled = [(i, line) for i, line in enumerate(lines) if line.strip(" \t\r\n;,")]
    if not filled:
        raise Refusal("there are no rows")
    first = filled[0][1].strip()
    if "\0" in first:
        raise Refusal("this is not UTF-8 text: save it as CSV, or give --encoding, such as utf-16")
    keys: dict[str, object] = {}
    skip = 0
    for i, line in filled:
        try:
            skip, record = skip if keys else i, record_of(line)
            keys.update(record)
        except Refusal:  # Above the first record it is a title. Below, reading the rows reports it.
            pass
    if keys:
        return Layout("", 0 if first.startswith("{") else skip, list(keys), len(keys), wanted)
    if re.match(r'\{$|\[$|\[\s*\{|\{"', first):
        raise Refusal("this is JSON, but not JSON Lines: put one object on each line")
    separators = SEPARATORS
    stated = re.match(r'(?i)"?sep=(.)', filled[0][1])
    if stated:
        separators, filled = stated.group(1), filled[1:]
    for i, line in filled:
        layout = named_layout(line, i + 1, wanted, separators)
        if layout:
            return layout
    # No line has the names, so the header, if any, is what stands above the first numbers.
    above = ""
    for i, line in filled:
        for separator in separators:
            cells, header = split(line, separator), split(above, separator)
            if len(cells) > 1 and any(map(NUMBER.match, cells)):
                if len(header) < 2:
                    return Layout(separator, i, None, len(cells), wanted)
                return Layout(separator, i, header, len(header), wanted)
        above = line
    header = max((split(first, separator) for separator in separators), key=len)
    if len(header) > 1:
        choose([name.strip() for name in header], 0, wanted)
    raise Refusal(
        "found no rows of cells separated by commas, semicolons or tabs in %r" % first[:60]
    )
