# SPDX-License-Identifier: MIT
"""Finding what is still unread in a log that grows and rotates.

A log rotates when it is renamed, or copied and emptied, and begins afresh. So a file is known by
its text and not by its name: the one to go on with is the one that begins with all that was read.
"""

from __future__ import annotations

import os
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from gzip import GzipFile
from typing import Iterator
from zlib import crc32

from .. import Refusal, warn
from ..read.text import CHUNK, new_decoder, open_bytes


@dataclass(frozen=True)
class Place:
    """How much of a file has been read, and what that file was like at the time."""

    characters: int = 0
    crc32: int = 0
    inode: int = 0
    modified: int = 0  # In nanoseconds.

    def after(self, text: str) -> Place:
        checksum = crc32(text.encode(errors="replace"), self.crc32)
        return replace(self, characters=self.characters + len(text), crc32=checksum)


class Rotated(Exception):
    """The path no longer leads to the file that was being read."""


class LogFile:
    """One file of a log. It is open only while there is text to read, so Windows can rename it."""

    def __init__(self, path: str, encoding: str) -> None:
        self.path = path
        self.place = Place()
        self.holds_place = False  # Whether the next run is to go on from this file.
        self.lines_skipped = 0
        self._decoder = new_decoder(encoding, "replace")
        self._offset = 0
        self._tail = b""  # The bytes just before the offset.
        # If a writer keeps its offset in a file that is emptied, zeros fill the space before it.
        texts = (text.lstrip("\0") for text in self._chunks())
        self.start = self._unread = next(filter(None, texts), "")

    def _chunks(self) -> Iterator[str]:
        with suppress(FileNotFoundError), open_bytes(self.path) as file:
            inode = os.fstat(file.fileno()).st_ino
            while self.place.inode in (0, inode):
                modified = os.fstat(file.fileno()).st_mtime_ns
                self.place = replace(self.place, inode=inode, modified=modified)
                # Reading the tail again shows if the file was emptied, even if it has since grown.
                file.seek(self._offset - len(self._tail))
                data = file.read(len(self._tail) + CHUNK)
                if not data.startswith(self._tail):
                    break
                new = data[len(self._tail) :]
                if not new:
                    return
                self._offset += len(new)
                self._tail = b"" if isinstance(file, GzipFile) else data[-4096:]  # It seeks slowly.
                yield self._decoder.decode(new)
        raise Rotated

    def texts(self) -> Iterator[str]:
        """Yield the text that has not been yielded or skipped yet."""
        unread, self._unread = self._unread, ""
        yield unread
        yield from self._chunks()

    def skip_to(self, place: Place) -> bool:
        """Pass over the text up to `place`, and tell whether it is the text that was read then."""
        for text in self.texts():
            left = place.characters - self.place.characters
            self.place = self.place.after(text[:left])
            self.lines_skipped += text.count("\n", 0, left)
            if len(text) >= left:
                self._unread = text[left:]
                self.holds_place = self.place.crc32 == place.crc32
                break
        return self.holds_place


def _files_beside(path: str) -> dict[str, os.stat_result]:
    """List the other files in the log's folder, from the oldest."""
    found = {}
    with suppress(OSError), os.scandir(os.path.dirname(path)) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_file(follow_symlinks=False) and entry.path != path:
                    found[entry.path] = os.stat(entry.path)

    def age(other: str) -> tuple[bool, int, int]:
        # The oldest files are gzipped first, which may renew their times. Where the times are
        # equal, log.2 is older than log.1.
        number = re.search(r"\.(\d{1,3})(\.\D+)?$", other)
        return not other.endswith(".gz"), found[other].st_mtime_ns, -int(number[1] if number else 0)

    return {other: found[other] for other in sorted(sorted(found), key=age)}


def _rotations(path: str, others: dict[str, os.stat_result]) -> dict[str, int]:
    """Give the inode of each file named like log.csv.1, log.2.csv or log-20260105.csv.gz."""
    stem, extension = map(re.escape, os.path.splitext(path))
    stamp = r"(\.\d+|[-._]\d{4}[-._:T\d]*)"  # Not as in log-2.csv, which may be another log.
    pattern = rf"{stem}({extension}{stamp}|{stamp}{extension})(\.gz)?"
    return {other: others[other].st_ino for other in others if re.fullmatch(pattern, other)}


def _first_resumed(paths: list[str], place: Place, encoding: str) -> list[LogFile]:
    """Return the first of `paths` that begins with what was read, ready to go on, or nothing."""
    for path in dict.fromkeys(paths) if place.characters else ():
        with suppress(OSError, Refusal):
            file = LogFile(path, encoding)
            if file.skip_to(place):
                return [file]
    return []


def unread_files(log: str, place: Place, encoding: str) -> tuple[Place, list[LogFile]]:
    """List the files that may hold rows after `place`, in order, each ready at its first new row.

    The place that comes with them is `place`, unless no file matches that.
    """
    if log == "-":
        return place, _first_resumed([log], place, encoding) or [LogFile(log, encoding)]
    path = os.path.realpath(log)
    others = _files_beside(path)
    rotations = _rotations(path, others)
    recent = [x for x in others if others[x].st_mtime_ns >= place.modified or x in rotations]
    renamed = [x for x in others if others[x].st_ino == place.inode]
    itself = [path] if os.path.exists(path) else []
    resumed = _first_resumed([*renamed, *itself, *reversed(recent)], place, encoding)
    if resumed and resumed[0].path == path:
        return place, resumed
    is_lost = place.characters and not resumed
    if is_lost or not (resumed or place.modified):
        # Begin with the log itself. The files that it has already rotated into are history.
        place = Place(modified=1 + max([0] + [others[x].st_mtime_ns for x in rotations]))
    names = list(others)[list(others).index(resumed[0].path) + 1 if resumed else 0 :]
    names = [x for x in names if x in rotations and others[x].st_mtime_ns >= place.modified]
    later = [LogFile(x, encoding) for x in names + itself]
    if rotations != _rotations(path, _files_beside(path)):
        raise Rotated  # It happened just now, so the list may have a gap.
    if is_lost and later:
        warn(f"{log} is not the file last read, nor is that one beside it, so rows may be missing")
    # Halfway through a rotation, a file and its copy both exist. The later name gets the rows.
    copies = [a for a, b in zip(later, later[1:]) if b.start.startswith(a.start)]
    return place, resumed + [file for file in later if file not in copies]
