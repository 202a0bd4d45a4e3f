# SPDX-License-Identifier: MIT
"""Cutting CSV and its relatives into cells, so that every line is in a row or is reported."""

from __future__ import annotations

import csv
from typing import Callable, Iterator, NamedTuple, Sequence

from .cells import NUMBER

LINE_LIMIT = 1_000_000  # Characters.
csv.field_size_limit(4 * LINE_LIMIT)


class Problem(NamedTuple):
    """A line that gave no sample. It is "bad", "missing" a label or a score, or a "title"."""

    line: int
    message: str
    kind: str = "bad"


class Table(NamedTuple):
    """Some rows, cut into cells."""

    lines: Sequence[int]  # The number of the line on which each row begins.
    column: Callable[[int], list[str]]  # Gives the cells of the column with this index.
    problems: list[Problem]
    unfinished: str  # The end of the text, which needs more text to become a row.


def _csv_rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def split(line: str, separator: str) -> list[str]:
    """Cut one line into cells. The csv module of Python 3.7 cannot take a NUL."""
    line = line.replace("\0", "\N{REPLACEMENT CHARACTER}")
    return next(_csv_rows([line.strip() if separator == " " else line], separator), [])


def _is_row(line: str, separator: str, width: int, needed: list[int]) -> bool:
    """Tell whether `line` would be a row by itself. `needed` begins with a column of numbers."""
    return any(
        len(cells) > max(needed)
        and NUMBER.match(cells[needed[0]])
        and (len(cells) >= width or all(NUMBER.match(cells[i]) for i in needed))
        for cells in (split(line, separator), split(line.replace('"', ""), separator))
    )


def cut_rows(
    text: str, first_line: int, separator: str, width: int, needed: list[int], is_last: bool
) -> Table:
    """Cut `text` into rows of `width` cells. `needed` lists the columns of the score and label."""
    end = text.rfind("\n") + 1
    text, unfinished = text[:end], text[end:]
    if '"' not in text and separator != " ":
        # A shortcut for plain rows: cut them all at once, with each line's end as one more cell.
        count, step = text.count("\n"), width + 1
        cells = text.replace("\n", f"{separator}\n{separator}").split(separator)[:-1]
        is_regular = len(cells) == count * step and cells[width::step].count("\n") == count
        if is_regular and all(cells[needed[0] :: step]):
            numbers = range(first_line, first_line + count)
            return Table(numbers, lambda i: cells[i::step], [], unfinished)

    text = text.replace("\0", "\N{REPLACEMENT CHARACTER}")
    lines = [(x.strip() if separator == " " else x) + "\n" for x in text.split("\n")]
    rows, starts, problems = [], [], []
    at = 0  # The index of the line on which the next row begins.
    last = len(lines) - 1  # This line is empty, and only a quote left open reaches into it.
    reader = _csv_rows(lines, separator)
    while at < last:
        row = next(reader)
        size = 1 + "".join(row).count("\n")
        if size > 1:
            # A quoted cell may hold line breaks. If it holds whole rows, the quote is a stray.
            own = lines[at : at + size]
            is_stray = sum(_is_row(line, separator, width, needed) for line in own) > 1
            if is_stray or (at + size > last and is_last):
                message = "a quote is left open and runs on past the row: close it or remove it"
                problems.append(Problem(first_line + at, message))
                at += 1
                reader = _csv_rows(lines[at:], separator)
                continue
            if at + size > last:
                unfinished = text.split("\n", at)[-1] + unfinished
                break
        if len(row) != width and (separator == " " or "".join(row[width:]).strip()) and row:
            advice = "is a cell missing, or is a separator in a cell without quotes?"
            problems.append(
                Problem(first_line + at, f"{len(row)} cells for {width} columns: {advice}")
            )
        elif "".join(row).strip():
            rows.append(row if len(row) >= width else row + [""] * (width - len(row)))
            starts.append(first_line + at)
        at += size
    return Table(starts, lambda i: [row[i] for row in rows], problems, unfinished)
