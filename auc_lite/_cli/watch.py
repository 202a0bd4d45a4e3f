# SPDX-License-Identifier: MIT
"""The watch command."""

from __future__ import annotations

import json
import os
import signal
import sys
import time
import zlib
from argparse import Namespace

from .._collect.rolling import RollingAUC
from .._collect.window import WindowAUC
from .._monitor.alarm import DriftMonitor
from .._platform.files import replace_file
from .._state.files import load, save
from .._state.frame import from_bytes, to_bytes
from . import Refusal
from .lines import Garbled, LineReader, Log
from .output import as_json, check_paths
from .table import open_bytes, open_text
from .text import printable, rate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ALARM = 3
STOPS = ("SIGINT", "SIGTERM", "SIGHUP")
PROGRESS = ".watch"  # Beside the state: the monitor, and how far the log has been read.
SECONDS = {"hour": 3600, "day": 86400, "week": 604800}
PRINT_EVERY, SAVE_EVERY = 10, 60  # Seconds, while samples come.


class Watch:
    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.rolling: Any
        if options.time is None:
            self.rolling = WindowAUC(1000 if options.window is None else options.window)
        else:
            periods = 24 if options.periods is None else options.periods
            self.rolling = RollingAUC(SECONDS[options.period or "hour"], periods)
        min_drop = 0.05 if options.min_drop is None else options.min_drop
        self.monitor = DriftMonitor(options.baseline, min_drop=min_drop)
        self.reading = [options.pos_label, options.lower_is_positive]
        self.place = [0, 0]
        self.problem = ""  # What was wrong with the last garbled line.
        self.garbled = 0
        self.busy = self.stopping = self.alarmed = False
        self.printed_at = self.saved_at = time.monotonic()
        if options.state:
            try:
                self._resume(options.state)
            except (
                FileNotFoundError
            ):  # The first run. Only `load` knows, as a cut may leave a spare.
                pass
            except (ValueError, TypeError, KeyError) as error:
                raise Refusal("cannot resume from %s: %s" % (options.state, error)) from None

    def _resume(self, path: str) -> None:
        rolling, monitor = load(path), self.monitor
        if os.path.exists(path + PROGRESS):
            with open(path + PROGRESS, "rb") as file:
                progress = json.load(file)
            monitor = from_bytes(bytes.fromhex(progress["monitor"]))
            if progress["reading"] != self.reading:
                raise ValueError("it has another --pos-label or --lower-is-positive")
            self.place = [int(progress["characters"]), int(progress["crc32"])]
        if type(rolling) is not type(self.rolling) or rolling.pos_label is not None:
            kinds = type(rolling).__name__, type(self.rolling).__name__
            raise ValueError("it holds a %s, and watch with these options keeps a %s" % kinds)
        for option, saved, asked, name in (
            ("window", rolling, self.rolling, "size"),
            ("period", rolling, self.rolling, "period"),
            ("periods", rolling, self.rolling, "periods"),
            ("baseline", monitor, self.monitor, "given_baseline"),
            ("min_drop", monitor, self.monitor, "min_drop"),
        ):
            if getattr(self.options, option) is not None and getattr(saved, name) != getattr(
                asked, name
            ):
                flag = "--" + option.replace("_", "-")
                raise ValueError("it has another %s: leave that out, or start a new state" % flag)
        self.rolling, self.monitor = rolling, monitor

    def save(self) -> None:
        if self.options.state:
            characters, crc32 = self.place
            monitor = to_bytes(self.monitor).hex()
            progress = {
                "monitor": monitor,
                "characters": characters,
                "crc32": crc32,
                "reading": self.reading,
            }
            save(self.rolling, self.options.state)
            replace_file(self.options.state + PROGRESS, [json.dumps(progress).encode()])
        self.saved_at = time.monotonic()

    def stop(self, *_: object) -> None:
        """A signal ends a wait at once, and anything else when it is done."""
        self.stopping = True
        if not self.busy:
            self.busy = True
            raise KeyboardInterrupt

    def show(self, event: str) -> None:
        rolling, monitor = self.rolling, self.monitor
        self.printed_at = time.monotonic()
        status = {
            "event": event,
            "samples": monitor.samples,
            "auc": rolling.get(),
            "positives": rolling.positives,
            "negatives": rolling.negatives,
            "garbled": self.garbled,
            "too_old": getattr(rolling, "dropped", 0),
            **{
                key: getattr(monitor, key)
                for key in ("baseline", "learning", "alarm", "start", "auc_since")
            },
        }
        text = "baseline %s" % rate(monitor.baseline) + " (learning)" * monitor.learning
        if monitor.alarm:
            since = "local AUC %s since sample %d" % (rate(monitor.auc_since), monitor.start or 0)
            text = "%s: %s, %s" % ("ALARM" if event == "alarm" else "still worse", since, text)
        text = "recovered, " * (event == "recovered") + text
        for key in ("garbled", "too_old"):
            text += ", %d %s" % (status[key], key.replace("_", " ")) if status[key] else ""
        line = "%8d samples  AUC %s  %s" % (monitor.samples, rate(status["auc"]), text)
        self.busy = self.stopping  # The state is whole here, and a full pipe may block for ever.
        print(as_json(status) if self.options.json else line, flush=True)

    def add(self, side: int, score: float, seconds: int) -> None:
        self.rolling.update(side, score, *[seconds] * (self.options.time is not None))
        was_alarm = self.monitor.alarm
        if self.monitor.update(side, score):
            self.alarmed = True
            self.show("alarm")
        elif was_alarm and not self.monitor.alarm:
            self.show("recovered")
        elif (
            self.monitor.samples % self.options.every == 0
            or time.monotonic() > self.printed_at + PRINT_EVERY
        ):
            self.show("status")
        if time.monotonic() > self.saved_at + SAVE_EVERY:
            self.busy = True
            self.save()

    def follow(self, log: Log, reader: LineReader) -> None:
        seen = self.place[0] if log.has_read(self.place) else 0
        if self.place[0] and not seen and self.options.file != "-":
            print("this is not the log last read, so all of it counts as new", file=sys.stderr)
        for number, line in enumerate(log, 1):
            self.busy = True
            is_new = log.place[0] >= seen
            log.mark(line)
            if is_new:
                self.place = log.place
            try:
                sample = reader.sample(line)
                if sample and is_new:
                    self.add(*sample)
            except Garbled as error:
                if is_new:
                    self.garbled += 1
                    self.problem = str(error)
                    print(printable("line %d: %s" % (number, error)), file=sys.stderr)
            self.busy = False
            if self.stopping:
                return
        if reader.unresolved:
            raise reader.unresolved


def _read_once(watch: Watch) -> bool:
    """Read the log to its end; True if another has since taken its name."""
    options = watch.options
    with open_bytes(options.file) as raw:
        if raw.isatty() and not (os.isatty(0) and os.path.sameopenfile(raw.fileno(), 0)):
            import termios
            import tty

            # Otherwise the port echoes, and noise can read as its end.
            tty.setraw(raw.fileno(), termios.TCSANOW)
        try:
            with open_text(raw, options.encoding, "replace") as text:
                log = Log(text, options)
                watch.follow(log, LineReader(options))
        except BrokenPipeError:
            raise
        except (EOFError, OSError, zlib.error) as error:
            watch.show("end")
            raise Refusal("%s cannot be read to its end: %s" % (options.file, error)) from None
    return log.rotated


def run(options: Namespace) -> int:
    if len(options.score or ()) > 1 or options.every < 1:
        raise Refusal("watch takes one --score, and an --every of at least 1")
    if options.time is None and (options.period or options.periods or options.time_format):
        raise Refusal("--period, --periods and --time-format need --time COLUMN")
    if options.time is not None and options.window is not None:
        raise Refusal("give --window or --time, not both")
    check_paths([options.file], [options.state, options.state and options.state + PROGRESS])
    watch = Watch(options)
    before = watch.monitor.samples
    stops = [getattr(signal, name) for name in STOPS if hasattr(signal, name)]
    try:
        for number in stops:
            signal.signal(number, watch.stop)
        while _read_once(watch) and not watch.stopping:
            pass
    except KeyboardInterrupt:
        pass
    finally:
        watch.busy = True
        if watch.monitor.samples > before:
            watch.save()
        for number in stops:
            signal.signal(number, signal.SIG_DFL)
    if watch.garbled and watch.monitor.samples == before:
        raise Refusal("no line was a sample. The last: " + watch.problem)
    watch.show("end")
    return ALARM if watch.alarmed or watch.monitor.alarm else 0
