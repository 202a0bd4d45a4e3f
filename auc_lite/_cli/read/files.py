# SPDX-License-Identifier: MIT
"""Reading a finished file to its end, where one bad line is an error."""

from __future__ import annotations

import sys
import time
from dataclasses import replace
from itertools import chain
from typing import Iterator

from .. import Refusal, printable
from .batches import Batch
from .cells import id_key, meaning
from .columns import Reading
from .reader import Reader
from .text import read_text


def read_file(path: str, reader: Reader, encoding: str) -> Iterator[Batch]:
    """Yield the batches of `path`. On a terminal, a long read shows its progress."""
    name = "standard input" if path == "-" else path
    due = time.monotonic() + 1 if sys.stderr.isatty() else float("inf")
    is_shown = False
    try:
        for text in chain(read_text(path, encoding), [None]):
            for batch in reader.read(text or "", is_last=text is None):
                for line, message, kind in batch.problems:
                    if kind == "bad":
                        raise Refusal(
                            f"line {line}{',' if message.startswith('column') else ':'} {message}"
                        )
                yield batch
            if time.monotonic() > due:
                due, is_shown = time.monotonic() + 0.2, True
                print(
                    f"\r{printable(name)[-40:]}: {reader.line:,} lines",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
        doubt = reader.doubt()
        if doubt or reader.layout is None:
            raise Refusal(doubt or "there are no rows")
    except Refusal as error:
        raise Refusal(f"{name}: {error}") from None
    finally:
        if is_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


class LabelFile:
    """The labels of --labels by id, and a count of the ids that did not match one to one."""

    def __init__(self, path: str, reading: Reading) -> None:
        self._labels: dict[str, str] = {}
        self._repeated = 0
        # Many classes are checked beside their scores, so until then any label will do.
        pos_label = "1" if reading.wanted[1].role == "class-scores" else reading.pos_label
        wanted = [x for x in reading.wanted if x.role in ("label", "on")]
        reader = Reader(replace(reading, wanted=wanted, pos_label=pos_label))
        for batch in read_file(path, reader, reading.encoding):
            for cell, label in zip(*batch.texts.get("on", ()), *batch.texts.get("label", ())):
                key = id_key(cell)
                if key in self._labels and meaning(self._labels[key]) != meaning(label):
                    raise Refusal(f"{path}: the id {key!r} has two different labels: remove one")
                self._repeated += key in self._labels
                self._labels[key] = label
        self._labels.pop("", None)
        self.name = reader.layout.names("label")[0] if reader.layout else ""
        self._used: set[str] = set()
        self._matched = self._unmatched = 0

    def find(self, ids: list[str]) -> list[str]:
        """Return the label of each id, or an empty cell if it has none."""
        keys = list(map(id_key, ids))
        found = [key for key in keys if key in self._labels]
        self._used.update(found)
        self._matched += len(found)
        self._unmatched += len(ids) - len(found)
        return [self._labels.get(key, "") for key in keys]

    def counts(self) -> dict[str, int]:
        return {
            "unmatched_scores": self._unmatched,
            "unmatched_labels": len(self._labels) - len(self._used),
            "repeated_scores": self._matched - len(self._used),
            "repeated_labels": self._repeated,
        }
