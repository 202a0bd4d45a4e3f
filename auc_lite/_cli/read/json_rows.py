# SPDX-License-Identifier: MIT
"""Cutting JSON into cells. Each object is a row, whether on a line of its own or in an array.

A nested value's column has a dotted name: {"out": {"p": [0.9, 0.1]}} has out.p.0 and out.p.1.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from itertools import chain

from .rows import Problem, Table

JSON_START = re.compile(r'\s*(\[\s*$|\[?\s*\{\s*("|$))')
BETWEEN_ROWS = re.compile(r"[\s,\[\]]*")
# Numbers stay text, so that they are read by the same rules as those in a CSV file.
_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).raw_decode


def _flatten(value: object, name: str, cells: dict[str, str]) -> dict[str, str]:
    """Put each plain value inside `value` into `cells`, under its dotted name."""
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(item, str):
                cells[f"{name}{key}"] = item
            else:
                _flatten(item, f"{name}{key}.", cells)
    else:
        cells[name[:-1]] = "" if value is None else "true" if value else "false"
    return cells


def _regular_lines(text: str) -> list[dict[str, str]]:
    """A shortcut: the cells of each line if every line is one object, and otherwise nothing."""
    array = "[" + text.replace("}\n{", "},\n{") + "]"
    with suppress(ValueError, TypeError, RecursionError):
        rows, end = _decode(array)
        if end == len(array) and len(rows) == text.count("\n"):
            are_flat = set(map(type, chain.from_iterable(map(dict.values, rows)))) == {str}
            return [row if are_flat else _flatten(row, "", {}) for row in rows]
    return []


def _objects(
    text: str, line: int, is_last: bool
) -> tuple[list[int], list[dict[str, str]], list[Problem], str]:
    """Return the line and the cells of each object in `text`, the problems, and what is left."""
    whole = text[: text.rfind("\n") + 1]
    rows = _regular_lines(whole)
    lines = list(range(line, line + len(rows)))
    problems: list[Problem] = []
    start, end = 0, len(whole) if rows else 0
    while True:
        gap = BETWEEN_ROWS.match(text, end)
        end = gap.end() if gap else end
        line += text.count("\n", start, end)
        start = end
        try:
            value, end = _decode(text, start)
            if isinstance(value, dict):
                rows.append(_flatten(value, "", {}))
                lines.append(line)
                continue
        except (ValueError, RecursionError) as error:
            end = getattr(error, "pos", start)
        # A fault in the very last line may be only that the rest has not arrived yet.
        if start == len(text) or (text.find("\n", end) < 0 and not is_last):
            return lines, rows, problems, text[start:]
        end = text.index("\n", start)
        problems.append(Problem(line, f"{text[start:end][:60]!r} is not a whole JSON object"))


def json_names(text: str) -> list[str]:
    """List the columns that any object in `text` has."""
    return list({name: None for row in _objects(text, 1, False)[1] for name in row})


def cut_json(text: str, first_line: int, names: list[str], is_last: bool) -> Table:
    """Cut `text` into rows with the columns `names`. A value that a row lacks is an empty cell."""
    lines, rows, problems, unfinished = _objects(text, first_line, is_last)
    return Table(lines, lambda i: [row.get(names[i], "") for row in rows], problems, unfinished)
