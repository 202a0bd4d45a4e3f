# SPDX-License-Identifier: MIT
"""Opening a file, a pipe or a serial port, and decoding its bytes."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import re
import zlib
from contextlib import contextmanager, suppress
from typing import Iterator

from .. import Refusal

CHUNK = 1 << 16  # The most bytes to read at once.
OTHER_FORMATS = {  # The first bytes of files that hold no text, and what to do with them.
    rb"PAR1\x15": "a Parquet file: export it as CSV",
    rb"PK\x03\x04": "an Excel workbook or a zip archive: save the sheet as CSV, or unpack it",
    rb"\xd0\xcf\x11\xe0": "an Excel workbook: save the sheet as CSV",
    rb"AUCL[\x01-\x08]": "a saved state, not rows: open it with merge",
}


def _open_descriptor(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOCTTY", 0))  # A serial port is not our terminal.


@contextmanager
def open_bytes(path: str) -> Iterator[io.BufferedIOBase]:
    """Open `path`, or standard input for "-", and unpack it if it is gzipped."""
    with open(
        0 if path == "-" else path, "rb", closefd=path != "-", opener=_open_descriptor
    ) as raw:
        if raw.isatty() and not (os.isatty(0) and os.path.sameopenfile(raw.fileno(), 0)):
            # A serial port echoes, and takes some noise for its end, unless it is in raw mode.
            with suppress(ImportError):  # Windows has neither these modules nor the problem.
                import termios
                import tty

                tty.setraw(raw.fileno(), termios.TCSANOW)
        start = raw.peek(5)
        for signature, advice in OTHER_FORMATS.items():
            if re.match(signature, start):
                raise Refusal("this is " + advice)
        try:
            yield gzip.GzipFile(fileobj=raw) if start.startswith(b"\x1f\x8b") else raw
        except (EOFError, OSError, zlib.error) as error:
            raise Refusal(f"cannot be read to its end: {error}") from None


def new_decoder(encoding: str, errors: str) -> io.IncrementalNewlineDecoder:
    """Make a decoder that takes bytes a chunk at a time, and ends every line with "\\n"."""
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)


def read_text(path: str, encoding: str, errors: str = "strict") -> Iterator[str]:
    """Yield the text of `path` as it arrives. A piece may end in the middle of a line."""
    decoder = new_decoder(encoding, errors)
    with open_bytes(path) as file:
        try:
            yield from map(decoder.decode, iter(lambda: file.read1(CHUNK), b""))
            yield decoder.decode(b"", True)
        except UnicodeError:
            raise Refusal(
                f"this is not {encoding.replace('utf-8-sig', 'UTF-8')} text: give --encoding, such"
                " as cp1252 or utf-16, or save it as UTF-8 CSV"
            ) from None
