# SPDX-License-Identifier: MIT
"""Feeding samples to the rolling AUC and the alarm, and saying how they stand."""

from __future__ import annotations

import sys
import time
from argparse import Namespace
from datetime import timedelta
from typing import Callable

from .. import warn
from ..read.batches import Batch
from ..read.times import EPOCH
from ..report.data import as_json
from ..report.text import rate
from .state import State

PRINT_EVERY = 10  # The most seconds between lines, while samples come.
MONITOR_KEYS = ("baseline", "learning", "alarm", "start", "auc_since")


def _iso_time(seconds: float | None) -> str | None:
    return None if seconds is None else f"{EPOCH + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%SZ}"


class Meter:
    """Lines wait for `flush`, so that a full pipe cannot stall a batch that is half counted."""

    def __init__(self, state: State, options: Namespace) -> None:
        self._state, self._options = state, options
        self.new_samples = self._garbled = 0
        self.last_problem = ""
        self.has_alarmed = False
        self._lines: list[str] = []
        self._warnings: list[str] = []
        self._announced: set[str] = set()
        self._print_due = time.monotonic() + PRINT_EVERY

    def add(self, batch: Batch) -> None:
        for line, message, _ in batch.problems:
            self._garbled += 1
            self.last_problem = message
            self._warnings.append(f"line {line}: {message}")
        if not batch.labels:
            return
        if self._options.pos_label is not None:
            self._announce(batch)
        self.new_samples += len(batch.labels)
        monitor, every = self._state.monitor, self._options.every
        roll: Callable[..., None] = self._state.rolling.update
        update, was_alarm = monitor.update, monitor.alarm
        # Each row is a label and a score, and with --time a time.
        rows = zip(batch.labels, batch.scores[0], *[batch.times] * bool(batch.times))
        for count, row in enumerate(rows, monitor.samples + 1):
            roll(*row)
            if update(*row):
                self._state.alarm_time = int(row[2]) if batch.times else None
                self.has_alarmed = was_alarm = True
                self.report("alarm")
            elif was_alarm and not monitor.alarm:
                was_alarm = False
                self.report("recovered")
            elif count % every == 0:
                self.report("status")
        if time.monotonic() > self._print_due:
            self.report("status")

    def _announce(self, batch: Batch) -> None:
        """Say what each new label counts as, since under --pos-label a typo is a negative."""
        for cell, label in dict(zip(batch.texts["label"][0], batch.labels)).items():
            if cell not in self._announced:
                self._announced.add(cell)
                side = "positive" if label else "negative"
                self._warnings.append(f"label {cell[:60]!r} counts as {side}")

    def report(self, event: str) -> None:
        rolling, monitor = self._state.rolling, self._state.monitor
        self._print_due = time.monotonic() + PRINT_EVERY
        unused = {"garbled": self._garbled, "too_old": getattr(rolling, "dropped", 0)}
        began = _iso_time(monitor.start_time) if monitor.alarm else None
        raised = _iso_time(self._state.alarm_time) if monitor.alarm else None
        if self._options.json:
            status = {"event": event, "samples": monitor.samples, "auc": rolling.get()}
            status.update(positives=rolling.positives, negatives=rolling.negatives, **unused)
            status.update((key, getattr(monitor, key)) for key in MONITOR_KEYS)
            self._lines.append(as_json({**status, "start_time": began, "alarm_time": raised}))
            return
        text = f"baseline {rate(monitor.baseline)}" + " (learning)" * monitor.learning
        if monitor.alarm:
            word = "ALARM" if event == "alarm" else "still worse"
            text = f"{word}: AUC {rate(monitor.auc_since)} since sample {monitor.start}, {text}"
            text += f", began {began}, raised {raised}" if began and raised else ""
        text = "recovered, " * (event == "recovered") + text
        text += "".join(f", {n} {key.replace('_', ' ')}" for key, n in unused.items() if n)
        self._lines.append(f"{monitor.samples:8} samples  AUC {rate(rolling.get())}  {text}")

    def flush(self) -> None:
        warnings, lines, self._warnings, self._lines = self._warnings, self._lines, [], []
        for warning in warnings:
            warn(warning)
        sys.stdout.write("".join(line + "\n" for line in lines))
        sys.stdout.flush()
