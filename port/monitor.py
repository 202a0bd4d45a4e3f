# SPDX-License-Identifier: MIT
"""A device that wakes, scores, matches late labels, raises an alarm, reports, saves and sleeps.

Copy it to the board as main.py. The readings are made up, and go bad after twenty hours.
"""

import random
from errno import ENOENT

from auc_lite import (
    BucketAUC,
    DriftMonitor,
    PendingScores,
    RollingAUC,
    StateError,
    load,
    save,
    to_bytes,
)

STATE = "device.auc"
AWAKE = 300  # Readings between sleeps.
INTERVAL = 12  # Seconds between readings.
SLEEP = 10  # Seconds of deep sleep.
DELAY = 20  # Readings until a label comes.


def is_faulty(reading: int) -> bool:
    return reading * 7 % 10 < 3


def model(reading: int) -> float:
    is_noticed = is_faulty(reading) and reading < 20 * AWAKE
    return random.getrandbits(16) / 65536 + (0.5 if is_noticed else 0)


def send(payload: bytes) -> None:
    """Hand the payload to your radio here. The server opens it with `from_bytes` and merges it."""
    print("uplink of", len(payload), "bytes")


def resume() -> tuple:
    try:
        return load(STATE)
    except OSError as error:
        if error.args[0] != ENOENT:  # Anything but "no such file" must not start us afresh.
            raise
    except StateError as error:
        print("starting afresh:", error)
    hourly, monitor = RollingAUC(bins=16), DriftMonitor(baseline=0.875)
    return hourly, monitor, PendingScores(2 * DELAY), BucketAUC(20), 0, 0


def wake() -> None:
    # Many boards' clocks restart after deep sleep, so the time is saved with everything else.
    hourly, monitor, pending, lifetime, first, now = resume()
    random.seed(first + 1)
    for reading in range(first, first + AWAKE):
        now += INTERVAL  # A real device adds the time since it woke, from `time.ticks_ms`.
        pending.add(reading, (model(reading), now))
        held = pending.pop(reading - DELAY) if reading >= DELAY else None
        if held is not None:
            label, (score, scored_at) = is_faulty(reading - DELAY), held
            hourly.update(label, score, now=scored_at)
            lifetime.update(label, score)
            if monitor.update(label, score, now=scored_at):
                print("ALARM: AUC %.2f since sample %d" % (monitor.auc_since, monitor.start))
    print(monitor.samples, "samples, AUC %.3f over the last day" % hourly.get())
    # One file holds it all, so a power cut cannot leave the parts out of step.
    save((hourly, monitor, pending, lifetime, first + AWAKE, now + SLEEP), STATE)
    send(to_bytes(lifetime, max_bytes=222))  # The most that a LoRaWAN packet carries.


wake()
try:
    from machine import deepsleep
except ImportError:  # This is not a board, so run the program again to wake it.
    pass
else:
    deepsleep(1000 * SLEEP)  # The board starts main.py again when it wakes.
