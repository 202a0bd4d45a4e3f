# SPDX-License-Identifier: MIT
"""Labels, numbers and names as people write them.

Each kind of column reads a list of cells and returns their values, with the reason for each cell
that it refused. A refused cell gets a placeholder, so that the columns stay in step.
"""

from __future__ import annotations

import re
from collections import Counter
from contextlib import suppress
from math import isfinite
from typing import Callable, Dict, TypeVar
from unicodedata import normalize

from .. import Refusal

T = TypeVar("T")
Refused = Dict[str, Refusal]

LABEL_LIMIT = 1000
SPELLINGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "positive", "pos"), 1),
    **dict.fromkeys(("false", "f", "no", "n", "negative", "neg"), 0),
}
MISSING = ("", "nan", "-nan", "na", "n/a", "null", "<na>", "#n/a", "\\n")
NUMBER = re.compile(r"\s*[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?%?\s*$")
WHOLE = re.compile(r"[-+]?\d{1,30}([.,]0*)?$|[-+]?\d([.,]0+)?e\+00$")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,]\d{3})+$")
MARKS = {"point": (".", ","), "comma": (",", "."), None: ("", "")}  # Decimal, and thousands.
# What each of these options asks of its numbers, and what to say of one that fails.
RANGES: dict[str, tuple[Callable[[float], bool], str]] = {
    "weight": (lambda x: x >= 0, "is below 0"),
    "count": (
        lambda x: x >= 0 and not x % 1,
        "is not whole, or is below 0: for a fraction, use --weight",
    ),
    "confidence": (
        lambda x: 0 <= x <= 1 or 50 <= x <= 100,
        "is not a confidence from 0 to 1, which --predicted needs",
    ),
}
MIXED_NEGATIVES = "mixes 0 with -1: remove the unknown rows, or name the positive with --pos-label"


class Missing(Refusal):
    """A label or score that is absent, where other refusals are for one that is wrong."""


def read_each(read: Callable[[str], T], cells: list[str], blank: T) -> tuple[list[T], Refused]:
    """Call `read` once for each different cell. `blank` is the placeholder."""
    values = dict.fromkeys(cells, blank)
    refused = {}
    for cell in values:
        try:
            values[cell] = read(cell)
        except Refusal as error:
            refused[cell] = error.with_traceback(None)
    return list(map(values.__getitem__, cells)), refused


def meaning(label: str) -> int | str:
    """Return what all spellings of a label share: 1 for "1.0" and "Yes", "fault" for " FAULT"."""
    label = normalize("NFKC", label).strip().casefold().replace("\N{MINUS SIGN}", "-")
    return int(re.split("[.,e]", label)[0]) if WHOLE.match(label) else SPELLINGS.get(label, label)


class Labels:
    """Reads labels as 1 for positive and 0 for negative or, given `classes`, as a class's index."""

    def __init__(self, pos_label: str | None, classes: list[str]) -> None:
        self._positive = None if pos_label is None else meaning(pos_label)
        self._classes = {meaning(name): i for i, name in enumerate(classes)}
        self._rows: Counter[int | str] = Counter()  # The labels met, with the rows of 0 and -1.

    def read(self, cells: list[str]) -> tuple[list[int], Refused]:
        for cell in set(cells):
            if meaning(cell) in (0, -1):
                self._rows[meaning(cell)] += cells.count(cell)
        return read_each(self._read_one, cells, 0)

    def _read_one(self, cell: str) -> int:
        label = meaning(cell)
        if label in self._classes:
            return self._classes[label]
        if label in MISSING and label != self._positive:
            raise Missing("is missing")
        if "\N{REPLACEMENT CHARACTER}" in cell:
            raise Refusal("is not text in this encoding: noise, or give --encoding")
        if self._classes:
            raise Refusal("is a class that has no column of scores: check --class-scores")
        if self._positive is not None:
            if label not in self._rows and len(self._rows) >= LABEL_LIMIT:
                raise Refusal(f"is past the limit of {LABEL_LIMIT} different labels: check --label")
            self._rows.setdefault(label, 0)
            return int(label == self._positive)
        if label not in (1, 0, -1):
            raise Refusal(
                "is not 0/1, true/false or yes/no: name the positive label with --pos-label, or"
                " give --class-scores for many classes"
            )
        # Where both 0 and -1 appear, the rarer one probably means "unknown".
        if label == (0 if self._rows[-1] > self._rows[0] else -1):
            raise Refusal(MIXED_NEGATIVES)
        return int(label == 1)


class Numbers:
    """Reads one column of numbers, which has decimal points or decimal commas but not both."""

    def __init__(self, role: str, separator: str, decimal: str | None) -> None:
        self._role, self._separator = role, separator
        self._mark, self._thousands = MARKS[decimal]
        self._is_mark_certain = bool(decimal)
        self._has_whole = False
        self._ambiguous = ""  # A cell such as "1,234", which could be either of two numbers.

    def read(self, cells: list[str]) -> tuple[list[float], Refused]:
        numbers, refused = self._read_any(cells)
        if self._role in RANGES:
            is_valid, otherwise = RANGES[self._role]
            refused.update(
                (x, Refusal(otherwise)) for x, n in zip(cells, numbers) if not is_valid(n)
            )
        return numbers, refused

    def _read_any(self, cells: list[str]) -> tuple[list[float], Refused]:
        # A shortcut: `float` reads the cells alone if they hold no mark that is still in question.
        text = "\n".join(cells)
        in_question = ",.".replace(self._mark, "") if self._is_mark_certain else ",."
        if not any(character in text for character in in_question + "_"):
            with suppress(ValueError):
                plain = text.replace(",", ".").split("\n") if self._mark == "," else cells
                numbers = list(map(float, plain))
                if len(numbers) == len(cells) and sum(map(abs, numbers)) < 2**53:
                    self._has_whole |= bool(numbers)
                    return numbers, {}
        gaps = {x for x in cells if len(x) < 5 and x.lower() in MISSING}
        if gaps and self._is_mark_certain:  # Once they are filled, the shortcut may do.
            numbers, refused = self._read_any(["0" if x in gaps else x for x in cells])
            return numbers, {**refused, **read_each(self._read_one, [*gaps], 0.0)[1]}
        return read_each(self._read_one, cells, 0.0)

    def _read_one(self, cell: str) -> float:
        text = normalize("NFKC", cell).strip().replace("\N{MINUS SIGN}", "-")
        if text.lower() in MISSING or text == "None":
            raise (Refusal if self._role in ("weight", "count") else Missing)("is missing")
        if self._thousands and THOUSANDS.match(text.partition(self._mark)[0]):
            text = text.replace(self._thousands, "")
        try:
            number = float(text.replace(",", ".").replace("_", "?").replace("%", "e-2"))
        except ValueError:
            advice = ": if it has thousands separators, give --decimal point or --decimal comma"
            raise Refusal("is not a number" + advice * bool(NUMBER.match(text))) from None
        if not isfinite(number):
            raise Refusal("is not a finite number: empty the cell to skip the row")
        mark = "," if "," in text else "." if "." in text else ""
        if not mark:
            self._has_whole = True
            # A float would round a whole number this large, and so could tie it with another.
            return int(text) if abs(number) >= 2**53 and text.lstrip("+-").isdecimal() else number
        self._mark = self._mark or mark
        if mark != self._mark:
            raise Refusal(
                f"has {mark!r} where the decimal mark is {self._mark!r}: if one of them separates"
                " thousands, give --decimal point or --decimal comma"
            )
        if (mark == "," or self._separator == ";") and THOUSANDS.match(text):
            self._ambiguous = self._ambiguous or cell
        else:
            self._is_mark_certain = True
        return number

    def doubt(self) -> str | None:
        """Say why the numbers so far may have been misread, if they may."""
        # Cells that all have the ambiguous form rank alike in either reading.
        matters = self._has_whole or self._separator != ";"
        if self._ambiguous and matters and not self._is_mark_certain:
            return (
                f"{self._ambiguous!r} could have a decimal mark or a thousands separator: give"
                " --decimal point or --decimal comma"
            )
        return None


def id_keys(cells: list[str]) -> list[str]:
    """Return ids without the ".0" that pandas adds to whole numbers in a column with gaps."""
    return [x[:-2] if x[-2:] == ".0" and x[:-2].isdecimal() else x for x in map(str.strip, cells)]


def group_key(name: str) -> str:
    """Return what all spellings of a group's name share.

    "North", "north" and "NORTH" are ways to write one word. "aB3" and "Ab3" are not words, but
    ids, whose case tells them apart.
    """

    def fold(match: re.Match[str]) -> str:
        word = match.group()
        return word.casefold() if word.isalpha() and (word.isupper() or word.istitle()) else word

    return re.sub(r"[^\W_]+", fold, normalize("NFKC", name))
