# SPDX-License-Identifier: MIT
"""DriftMonitor beside the chunk rule on every kind of stream, and on real ones."""

from __future__ import annotations

from argparse import Namespace
from copy import deepcopy
from random import Random
from statistics import geometric_mean, mean
from typing import NamedTuple

from dependent_streams import DEPENDENT_KINDS, KINDS, ChunkRule, rows_of
from streams import Rows, exact_auc

from auc_lite import DriftMonitor

from . import real_files, table

USUAL, DROPS = 0.85, (0.75, 0.65, 0.5)
RUNS = 60
REFERENCE, GOOD = 20000, 100000  # The good rows that both rules learn from, and those that follow.
PATIENCE = 30000  # A drop that is still missed after so many rows counts as found there.
STEP = 50  # The monitor decides only after each block of this many rows.


class Outcome(NamedTuple):
    false_alarms: tuple[int, int]  # Here and below: the monitor's, and the chunk rule's.
    rows_in_alarm: int
    delays: list[tuple[int, int]]  # For each of DROPS.
    error: float  # The larger of `baseline`'s and `auc_since`'s, over 5,000 rows each.


def follow(monitor: DriftMonitor, rows: Rows, until_alarm: bool = False) -> int:
    """Feed the rows, and return how many of them came during an alarm."""
    in_alarm = 0
    for i in range(0, len(rows), STEP):
        in_alarm += STEP * monitor.alarm
        if monitor.update_many(*zip(*rows[i : i + STEP])) and until_alarm:
            break
    return in_alarm


def trial(kind: str, seed: int) -> Outcome:
    """Odd seeds give the monitor the true baseline, and even ones let it learn its own."""
    good = rows_of(kind, seed, {0: USUAL}, REFERENCE + GOOD)
    monitor, rule = DriftMonitor(USUAL if seed % 2 else None), ChunkRule(good[:REFERENCE])
    follow(monitor, good[:5000])
    is_learned = not (seed % 2 or monitor.alarms)
    error = abs(monitor.baseline - exact_auc(good[:5000])) if is_learned else 0
    follow(monitor, good[5000:REFERENCE])
    begins, delays = REFERENCE + Random(seed).randrange(1000), []
    for auc in DROPS if not monitor.alarm else ():
        rows = rows_of(kind, seed, {0: USUAL, begins: auc}, REFERENCE + PATIENCE)
        twin, theirs = deepcopy(monitor), next(rule.alarms(rows[REFERENCE:]), PATIENCE)
        follow(twin, rows[REFERENCE:], until_alarm=True)
        delays.append((max(twin.samples - begins, 0), REFERENCE + theirs - begins))
        follow(twin, rows[twin.samples :][: 5000 * (auc == DROPS[1])])
        if twin.alarm and twin.samples - twin.start >= 5000:
            error = max(error, abs(twin.auc_since - exact_auc(rows[twin.start : twin.samples])))
    before, in_alarm = monitor.alarms, follow(monitor, good[REFERENCE:])
    theirs = len(list(rule.alarms(good[REFERENCE:])))
    return Outcome((monitor.alarms - before, theirs), in_alarm, delays, error)


def compare(kind: str, figures: dict[str, tuple[float, float, float]]) -> list[str]:
    """A row of the table. Both rates, and how much sooner the monitor is, also go to `figures`."""
    outcomes = [trial(kind, seed) for seed in range(RUNS)]
    ours, theirs = (1e6 / GOOD * mean(x) for x in zip(*(o.false_alarms for o in outcomes)))
    by_drop = zip(*(o.delays for o in outcomes if o.delays))
    delays = [tuple(map(mean, zip(*pairs))) for pairs in by_drop]
    sooner = geometric_mean(rule / monitor for monitor, rule in delays)
    figures[kind] = ours, theirs, sooner
    return [
        kind,
        f"{ours:.1f} ({theirs:.1f})",
        f"{mean(o.rows_in_alarm for o in outcomes) / GOOD:.1%}",
        *(f"{monitor:,.0f} ({rule:,.0f})" for monitor, rule in delays),
        f"{sooner:.2f}",
        f"{max(o.error for o in outcomes):.4f}",
    ]


def events(rows: Rows) -> list[str]:
    monitor, found = DriftMonitor(), []
    for row in rows:
        was_alarm = monitor.alarm
        if monitor.update(*row):
            found.append(f"alarm at {monitor.samples:,}, since {monitor.start:,}")
        elif was_alarm and not monitor.alarm:
            found.append(f"cleared at {monitor.samples:,}")
    return [f"{exact_auc(rows):.3f}", f"{monitor.baseline:.3f}", "; ".join(found) or "none"]


def run(options: Namespace) -> None:
    figures: dict[str, tuple[float, float, float]] = {}
    header = ["Stream", "False alarms per million", "In alarm", *(f"To {auc:.2f}" for auc in DROPS)]
    table([*header, "Times sooner", "Largest error"], (compare(kind, figures) for kind in KINDS))
    ours, theirs, sooner = zip(*(figures[kind] for kind in DEPENDENT_KINDS))
    print(f"\nOver the dependent kinds: {mean(ours):.1f} ({mean(theirs):.1f}) false alarms", end="")
    print(f" per million, and {geometric_mean(sooner):.2f} times sooner.")
    real = ([name, *events(rows)] for name, rows in real_files(options.data).items())
    table(["File", "AUC", "Baseline at the end", "Alarms"], real)
