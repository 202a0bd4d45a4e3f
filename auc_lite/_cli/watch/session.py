# SPDX-License-Identifier: MIT
"""One run of `watch`. Whenever it saves, the counts hold exactly the rows before the place."""

from __future__ import annotations

import os
import signal
import stat
import time
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

from .. import WORSE, Refusal, naming, warn
from ..options import reading_of
from ..read.layout import new_layout
from ..read.reader import Reader
from ..read.text import read_text
from .log import LogFile, Rotated, unread_files
from .meter import Meter
from .state import State

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
SAVE_EVERY, POLL_EVERY = 60, 0.2  # Seconds.
ENOUGH_TO_JUDGE = 200  # After this many rows, a doubt about the file ends the run at once.


def _signature(path: str) -> tuple[int, int, int] | None:
    """Return something that changes when the file at `path` does."""
    with suppress(FileNotFoundError):
        status = os.stat(path)
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def _is_stream(path: str) -> bool:
    """Tell a pipe or a serial port from a log, which may be missing while it rotates."""
    try:
        return not stat.S_ISREG(os.stat(0 if path == "-" else path).st_mode)
    except OSError as error:  # Windows may refuse to describe a port that it will open.
        return not isinstance(error, FileNotFoundError)


class Session:
    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._reading = replace(reading_of(options), needs_oldest_first=True)
        self._state = State(options)
        self._meter = Meter(self._state, options)
        self._reader = Reader(self._reading)
        self._save_due = float("-inf")  # The first samples are saved at once.
        self._should_save = False
        self._is_counting = self._is_stopping = False

    def run(self) -> int:
        path, meter = self._options.file, self._meter
        stops = [x for x in STOPS if signal.getsignal(x) != signal.SIG_IGN]  # As nohup has SIGHUP.
        try:
            with naming(path):
                with suppress(KeyboardInterrupt):
                    for number in stops:
                        signal.signal(number, self._stop)
                    (self._read_stream if _is_stream(path) else self._read_log)()
                    self._is_stopping = True
                self._check_doubt()
        except Refusal:
            self._should_save &= meter.new_samples > 0
            raise
        finally:
            self._is_stopping = True
            self._save()
            for number in stops:
                signal.signal(number, signal.SIG_DFL)
        if meter.last_problem and not meter.new_samples:
            raise Refusal("no line was a sample. The last: " + meter.last_problem)
        meter.report("end")
        meter.flush()
        return WORSE if meter.has_alarmed or self._state.monitor.alarm else 0

    def _stop(self, *_: object) -> None:
        """Handle a signal. It ends the run at once, unless a batch is half counted."""
        was_stopping, self._is_stopping = self._is_stopping, True
        if not (self._is_counting or was_stopping):
            raise KeyboardInterrupt

    def _read_stream(self) -> None:
        self._begin(None)
        for text in read_text(self._options.file, self._reading.encoding, "replace"):
            self._take(text, None)
        self._take("", None, is_last=True)

    def _read_log(self) -> None:
        path, state = self._options.file, self._state
        follows = self._options.follow and path != "-"
        files: list[LogFile] = []
        has_waited = False
        while True:
            before = _signature(path)
            try:
                # Until the place is in the log itself, rows may still reach the rotated file.
                last = files[-1] if files and files[-1].holds_place else None
                if last and last.path == os.path.realpath(path):
                    files = [last]
                else:
                    place, files = unread_files(path, state.place, self._reading.encoding)
                    self._should_save |= bool(files) and place != state.place
                    state.place = place if files else state.place
                for i, file in enumerate(files):
                    if file is not last:
                        self._begin(file)
                    for text in file.texts():
                        self._take(text, file)
                    # A writer may finish its line at any time until it moves on to a later file.
                    has_ended = any(later.start for later in files[i + 1 :])
                    if has_ended or not (follows or self._options.state):
                        self._take("", file, is_last=True)
            except Rotated:
                files = []
                continue
            if not (files or has_waited):
                raise Refusal("No such file or directory")
            if not follows:
                if self._reader.layout and self._reader.unfinished.strip():
                    warn("the last line is unfinished, so it waits for the next run")
                return
            has_waited = True
            while _signature(path) == before:
                self._save_if_due()
                time.sleep(POLL_EVERY)

    def _begin(self, file: LogFile | None) -> None:
        """Start to read `file`, or a stream. Without a header, it has the last file's columns."""
        if self._reader.rows:
            self._check_doubt()
        saved = self._state.layout
        layout = saved and new_layout(saved.separator, saved.header, saved.width, self._reading)
        self._reader = Reader(self._reading, layout)
        if file and file.holds_place:
            self._reader.resume(file.start[: file.place.characters], file.lines_skipped + 1)

    def _take(self, text: str, file: LogFile | None, is_last: bool = False) -> None:
        """Count the rows that `text` completes, and move the place past them."""
        reader, state, meter = self._reader, self._state, self._meter
        offered = reader.unfinished + text
        batches = reader.read(text, is_last)
        if reader.layout:
            state.check_columns(reader.layout)
        if is_last or reader.rows >= ENOUGH_TO_JUDGE:
            self._check_doubt()
        self._is_counting = True
        for batch in batches:
            meter.add(batch)
        has_samples = any(batch.labels for batch in batches)
        if has_samples:
            state.layout, self._should_save = reader.layout, not reader.doubt()
        if file:
            file.place = file.place.after(offered[: -len(reader.unfinished) or None])
            # Every file of a log has the same header, so only a row can tell this one apart.
            kinds = {problem.kind for batch in batches for problem in batch.problems}
            file.holds_place |= has_samples or bool(kinds - {"title"})
            state.place = file.place if file.holds_place else state.place
        self._is_counting = False
        if self._is_stopping:
            raise KeyboardInterrupt
        meter.flush()
        if has_samples:
            self._save_if_due()

    def _check_doubt(self) -> None:
        doubt = self._reader.doubt()
        if doubt:
            raise Refusal(doubt)

    def _save_if_due(self) -> None:
        if time.monotonic() >= self._save_due:
            self._save()

    def _save(self) -> None:
        # If every line has been refused, the options are probably wrong, and the lines must wait.
        is_refused = self._meter.last_problem and not self._meter.new_samples
        if self._options.state and self._should_save and not (self._is_counting or is_refused):
            self._state.save()
            self._should_save = False
            if self._meter.new_samples:
                self._save_due = time.monotonic() + SAVE_EVERY
