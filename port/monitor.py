# SPDX-License-Identifier: MIT
"""A device that wakes, scores, matches late labels, raises an alarm, saves and sleeps.

Copy it to the board as main.py. The readings are made up, and go bad after six hours.
"""

import random
from errno import ENOENT

from auc_lite import DriftMonitor, PendingScores, RollingAUC, StateError, load, save

AWAKE = 300  # Readings between sleeps, one every 12 seconds.
DELAY = 20  # Readings until a label comes.


def is_faulty(reading: int) -> bool:
    return reading * 7 % 10 < 3


def model(reading: int) -> float:
    return random.getrandbits(16) / 65536 + (
        0.5 if is_faulty(reading) and reading < 6 * AWAKE else 0
    )


def resume(path: str, kind: type, **settings: float) -> object:
    try:
        return load(path)
    except OSError as error:
        if error.args[0] != ENOENT:  # Anything but "no such file" must not start us afresh.
            raise
    except StateError as error:
        print("starting", path, "afresh:", error)
    return kind(**settings)


def wake() -> None:
    pending = resume("pending.auc", PendingScores, capacity=2 * DELAY)
    hourly = resume("hourly.auc", RollingAUC, bins=32)
    monitor = resume("monitor.auc", DriftMonitor, baseline=0.875)
    first = monitor.samples + len(pending)  # A real device has a clock and its own ids.
    random.seed(first + 1)
    for reading in range(first, first + AWAKE):
        pending.add(reading, (model(reading), 12 * reading))
        held = pending.pop(reading - DELAY)
        if held is not None:
            label, (score, scored_at) = is_faulty(reading - DELAY), held
            hourly.update(label, score, now=scored_at)
            if monitor.update(label, score):
                print("ALARM: AUC %.2f since sample %d" % (monitor.auc_since, monitor.start))
    print(monitor.samples, "samples, AUC %.3f over the last day" % hourly.get())
    # Pending first: a cut between the files then loses a few samples, and counts none twice.
    save(pending, "pending.auc")
    save(hourly, "hourly.auc")
    save(monitor, "monitor.auc")


wake()
try:
    from machine import deepsleep
except ImportError:  # Not a board: run the program again to wake it.
    pass
else:
    deepsleep(10000)  # The board starts main.py again when it wakes.
