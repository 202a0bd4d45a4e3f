# SPDX-License-Identifier: MIT
"""Reading a finished file to its end, where one bad line is an error."""

from __future__ import annotations

import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import chain
from typing import Iterator

from .. import Refusal, naming, printable, shown_name
from .batches import Batch
from .cells import id_keys, meaning
from .columns import Reading
from .reader import Reader
from .text import read_text


def read_file(path: str, reader: Reader) -> Iterator[Batch]:
    """Yield the batches of `path`. On a terminal, a long read shows its progress."""
    due = time.monotonic() + 1 if sys.stderr.isatty() else float("inf")
    try:
        with naming(path):
            for text in chain(read_text(path, reader.reading.encoding), [None]):
                for batch in reader.read(text or "", is_last=text is None):
                    for line, message, kind in batch.problems:
                        if kind == "bad":
                            mark = "," if message.startswith("column") else ":"
                            raise Refusal(f"line {line}{mark} {message}")
                    yield batch
                if time.monotonic() > due:
                    _show(f"{printable(shown_name(path))[-40:]}: {reader.line:,} lines")
            if reader.doubt() or reader.layout is None:
                raise Refusal(reader.doubt() or "there are no rows")
    finally:
        if time.monotonic() > due:
            _show("")


def _show(progress: str) -> None:
    print(f"\r{progress}\x1b[K", end="", file=sys.stderr, flush=True)


class LabelFile:
    """The labels of --labels by id, and a count of the ids that did not match one to one."""

    def __init__(self, path: str, reading: Reading) -> None:
        self._labels: dict[str, str] = {}
        self._asked: Counter[str] = Counter()  # How many scores have had each of those ids.
        self._repeated = self._scores = 0
        # Many classes are checked beside their scores, so until then any label will do.
        pos_label = "1" if reading.wanted[1].role == "class-scores" else reading.pos_label
        wanted = [x for x in reading.wanted if x.role in ("label", "on")]
        reader = Reader(replace(reading, wanted=wanted, pos_label=pos_label))
        for batch in read_file(path, reader):
            ids, labels = batch.texts.get("on", ()), batch.texts.get("label", ())
            for key, label in zip(*map(id_keys, ids), *labels):
                if key in self._labels and meaning(self._labels[key]) != meaning(label):
                    raise Refusal(f"{path}: the id {key!r} has two different labels: remove one")
                self._repeated += key in self._labels
                self._labels[key] = label
        self._labels.pop("", None)
        self.name = reader.layout.names("label")[0] if reader.layout else ""

    def find(self, ids: list[str]) -> list[str]:
        """Return the label of each id, or an empty cell if it has none."""
        keys = id_keys(ids)
        self._scores += len(keys)
        self._asked.update(filter(self._labels.__contains__, keys))
        return [self._labels.get(key, "") for key in keys]

    def counts(self) -> dict[str, int]:
        matches = self._asked.values()
        return {
            "unmatched_scores": self._scores - sum(matches),
            "unmatched_labels": len(self._labels) - len(matches),
            "repeated_scores": sum(matches) - len(matches),
            "repeated_labels": self._repeated,
        }
