# SPDX-License-Identifier: MIT
"""What `watch` remembers between runs, saved as one file so that its parts always agree."""

from __future__ import annotations

import json
import os
import re
import sys
from argparse import Namespace
from contextlib import contextmanager, suppress
from typing import Iterator

from ..._collect.rolling import RollingAUC
from ..._collect.window import WindowAUC
from ..._monitor.alarm import DriftMonitor
from ..._state.files import load_with_note, save_with_note
from ..._state.messages import from_bytes, to_bytes
from .. import OLD_NOTE, Refusal
from ..read.columns import plain
from ..read.layout import Layout
from .log import Place

SECONDS = {"hour": 3600, "day": 86400, "week": 604800}


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other runs away from the state at `path`. The lock ends with the process, if killed."""
    folder, name = os.path.split(os.path.realpath(path))
    with open(os.path.join(folder, f".{name}.lock"), "ab") as lock:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise Refusal(f"another watch is using {path}: this run has read nothing") from None
        for other in os.listdir(folder):  # A run that was killed while saving leaves such a file.
            if re.fullmatch(rf"\.{re.escape(name)}\.\w+\.tmp", other):
                os.remove(os.path.join(folder, other))
        yield


class State:
    """The rolling AUC, the alarm, and how far and with which columns the log has been read."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self.rolling: WindowAUC | RollingAUC
        if options.time is None:
            self.rolling = WindowAUC(options.window)
        else:
            self.rolling = RollingAUC(SECONDS[options.period], options.periods)
        self.monitor = DriftMonitor(options.baseline, min_drop=options.min_drop)
        self.place = Place()
        self.layout: Layout | None = None
        self.alarm_time: int | None = None
        try:
            if options.state:
                self._resume(options.state)
        except FileNotFoundError:  # The first run. Only `load` can tell, as it may find a spare.
            pass
        except (ValueError, TypeError, KeyError) as error:
            raise Refusal(f"cannot resume from {options.state}: {error}") from None

    def _resume(self, path: str) -> None:
        options = self._options
        rolling, data = load_with_note(path)
        monitor: object = self.monitor
        if not data and os.path.exists(path + OLD_NOTE):
            with open(path + OLD_NOTE, "rb") as file:
                data = file.read()
        if data:
            note = json.loads(data)
            monitor = from_bytes(bytes.fromhex(note["monitor"]))
            self.place = Place(*[int(note.get(key, 0)) for key in vars(self.place)])
            if not getattr(monitor, "samples", True):
                return  # No sample depends on the earlier options yet.
            self.layout = Layout(**note["layout"]) if note.get("layout") else None
            self.alarm_time = note.get("alarm_time")
            if note["reading"] != [options.pos_label, options.lower_is_positive]:
                raise ValueError("it has another --pos-label or --lower-is-positive")
        is_same_kind = isinstance(rolling, type(self.rolling)) and rolling.pos_label is None
        if not (is_same_kind and isinstance(monitor, DriftMonitor)):
            held, kept = type(rolling).__name__, type(self.rolling).__name__
            raise ValueError(f"it holds a {held}, and watch with these options keeps a {kept}")
        for option, saved, asked in (
            ("window", getattr(rolling, "size", None), options.window),
            ("period", getattr(rolling, "period", None), SECONDS[options.period]),
            ("periods", getattr(rolling, "periods", None), options.periods),
            ("baseline", monitor.given_baseline, options.baseline),
            ("min-drop", monitor.min_drop, options.min_drop),
        ):
            if option.replace("-", "_") in options.given and asked != saved:
                raise ValueError(f"it has another --{option}: leave that out, or start a new state")
        self.rolling, self.monitor = rolling, monitor

    def check_columns(self, layout: Layout) -> None:
        """Refuse a layout whose columns are not those that the state's samples came from."""
        for role in ("label", "score", "predicted", "time"):
            before, now = (" ".join(x.names(role)) for x in (self.layout or layout, layout))
            if plain(before) != plain(now):
                raise Refusal(
                    f"the samples so far were read with --{role} {before or 'none'}, and these"
                    f" would be with {now or 'none'}: keep the same column, or start a new state"
                )

    def save(self) -> None:
        options = self._options
        note = {
            "monitor": to_bytes(self.monitor).hex(),
            "alarm_time": self.alarm_time,
            "reading": [options.pos_label, options.lower_is_positive],
            "layout": self.layout and vars(self.layout),
            **vars(self.place),
        }
        save_with_note(self.rolling, options.state, json.dumps(note).encode())
        with suppress(FileNotFoundError):
            os.remove(options.state + OLD_NOTE)
