# SPDX-License-Identifier: MIT
"""The command. `read/` turns files into samples, and `report/` turns results into output."""

from __future__ import annotations

import sys
from contextlib import contextmanager
from typing import Iterator

ERROR = 2  # The exit status for bad input or options.
WORSE = 3  # The exit status for a failed gate or an alarm.
OLD_NOTE = ".watch"  # In release 0.1.0, `watch` kept a second file with this ending by its state.


class Refusal(Exception):
    """Bad input or options, explained for the person who gave them."""


def shown_name(path: str) -> str:
    return "standard input" if path == "-" else path


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Put the name of the file at the start of any refusal, the library's included."""
    try:
        yield
    except (Refusal, ValueError) as error:
        raise Refusal(f"{shown_name(path)}: {error}") from None


def printable(text: str) -> str:
    """Spell out the characters of `text` that could steer a terminal, as in \\x1b."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)
