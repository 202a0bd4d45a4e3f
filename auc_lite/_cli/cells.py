# SPDX-License-Identifier: MIT
"""Labels and numbers as people write them. A refusal says what is wrong with the one cell."""

from __future__ import annotations

import re
from collections import Counter
from math import isfinite

from .._input.rules import is_positive_label
from . import Refusal

LABEL_LIMIT = 1000
SPELLINGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "positive", "pos"), 1),
    **dict.fromkeys(("false", "f", "no", "n", "negative", "neg"), 0),
}
MISSING = ("nan", "na", "n/a", "null", "<na>", "#n/a", "\\n")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}$")


def _meaning(text: str) -> object:
    """What is the same in every spelling of a label."""
    text = text.strip().casefold()
    if re.match(r"[-+]?\d{1,30}([.,]0*)?$|[-+]?\d[.,]0+e\+00$", text):
        return int(re.split("[.,]", text)[0])
    return SPELLINGS.get(text, text)


class Labels:
    """Turns labels into sides, and keeps a count of each."""

    def __init__(self, pos_label: str | None) -> None:
        self._positive = None if pos_label is None else _meaning(pos_label)
        self._negative: object = None
        self._sides: dict[str, int] = {}
        self._counts: Counter[str] = Counter()

    def one(self, cell: str) -> int:
        if cell in self._sides:
            return self._sides[cell]
        meaning = _meaning(cell)
        if not meaning and meaning != 0 or (meaning in MISSING and meaning != self._positive):
            raise Refusal("is a missing label: empty the cell to skip the row")
        if "\N{REPLACEMENT CHARACTER}" in cell:
            raise Refusal("is not text in this encoding: noise, or give --encoding")
        if len(self._sides) == LABEL_LIMIT:
            raise Refusal("is past the limit of %d different labels: check --label" % LABEL_LIMIT)
        try:
            side = int(is_positive_label(meaning, self._positive, self._negative))
        except ValueError:
            problem = (
                "mixes 0 with -1" if meaning in (0, -1) else "is not 0/1, true/false or yes/no"
            )
            raise Refusal(problem + ": name the positive label with --pos-label") from None
        if not side:
            self._negative = meaning
        self._sides[cell] = side
        return side

    def many(self, cells: list[str]) -> bytes:
        try:
            return bytes(map(self._sides.__getitem__, cells))
        except KeyError:
            return bytes(map(self.one, cells))

    def count(self, cells: list[str]) -> None:
        self._counts.update(cells)

    def counted(self) -> list[dict[str, object]]:
        """Each label as first spelled, with its rows and class; the positives come first."""
        spelled: dict[object, str] = {}
        rows: Counter[str] = Counter()
        for cell, count in self._counts.items():
            rows[spelled.setdefault(_meaning(cell), cell)] += count
        return [
            {"label": cell.strip(), "rows": count, "class": ("negative", "positive")[side]}
            for side in (1, 0)
            for cell, count in rows.most_common()
            if self._sides[cell] == side
        ]


class Numbers:
    """Reads one column, which has decimal points or decimal commas but not both."""

    def __init__(self, separator: str, least: float = float("-inf")) -> None:
        self._separator = separator
        self._least = least
        self._mark = ""
        self._is_decimal = self._has_whole = False  # What the cells so far have shown.
        self._doubtful = ""

    def one(self, cell: str) -> float:
        text = cell.strip().replace("\N{MINUS SIGN}", "-")
        mark = "," if "," in text else "." if "." in text else ""
        try:
            number = float(text.replace(",", ".").replace("_", "?").replace("%", "e-2"))
        except ValueError:
            raise Refusal("is not a number") from None
        if not isfinite(number):
            raise Refusal("is not a finite number: empty the cell to skip the row")
        if number < self._least:
            raise Refusal("is below %g" % self._least)
        if mark and mark != (self._mark or mark):
            raise Refusal(
                "has %r where earlier rows have %r as the decimal mark" % (mark, self._mark)
            )
        self._mark = self._mark or mark
        if not mark:
            self._has_whole = True
        elif THOUSANDS.match(text) and (mark == "," or self._separator == ";"):
            self._doubtful = self._doubtful or cell
        else:
            self._is_decimal = True
        return int(text) if abs(number) >= 2**53 and text.lstrip("+-").isdecimal() else number

    def many(self, cells: list[str]) -> list[float]:
        text = "\n".join(cells)
        unknown = ",." if not self._is_decimal else ",.".replace(self._mark, "")
        if not any(mark in text for mark in unknown + "_"):
            try:
                plain = text.replace(",", ".").split("\n") if self._mark == "," else cells
                numbers = list(map(float, plain))
            except ValueError:
                pass
            else:
                ordinary = sum(map(abs, numbers)) < 2**53 and len(numbers) == len(cells)
                if ordinary and (self._least < 0 or min(numbers, default=0) >= self._least):
                    self._has_whole = self._has_whole or bool(numbers)
                    return numbers
        return list(map(self.one, cells))

    def finish(self) -> None:
        if self._doubtful and not self._is_decimal and (self._has_whole or self._separator != ";"):
            raise Refusal(
                "%r could have a decimal mark or a thousands separator: save the numbers with"
                " a decimal point, no separator, and commas between the cells" % self._doubtful
            )
