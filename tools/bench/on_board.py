# SPDX-License-Identifier: MIT
"""On MicroPython: time each collector's update beside a bare histogram increment."""

import gc
import random
from array import array
from time import ticks_diff, ticks_us

import auc_lite as lib

COUNT = 20000


class Histogram:
    def __init__(self) -> None:
        self.counts = [[0] * 256, [0] * 256]

    def update(self, label: int, score: float) -> None:
        self.counts[label][int(score * 255)] += 1


class Hourly:
    def __init__(self) -> None:
        self.rolling = lib.RollingAUC(COUNT // 24, bins=32)
        self.now = 0

    def update(self, label: int, score: float) -> None:
        self.now += 1
        self.rolling.update(label, score, self.now)


def mean_time(new: "type", labels: bytes, scores: array) -> float:
    obj = new()
    gc.collect()
    start = ticks_us()
    for i in range(COUNT):
        obj.update(labels[i], scores[i])
    return ticks_diff(ticks_us(), start) / COUNT


def slowest(new: "type", labels: bytes, scores: array) -> int:
    """Without garbage collection, whose time depends on the whole heap."""
    obj, worst = new(), 0
    for i in range(COUNT):
        if i % 500 == 0:
            gc.collect()
        start = ticks_us()
        obj.update(labels[i], scores[i])
        worst = max(worst, ticks_diff(ticks_us(), start))
    return worst


def main() -> None:
    random.seed(1)
    labels = bytes(int(random.random() < 0.3) for _ in range(COUNT))
    shuffled = array("f", [0] * COUNT)
    for i, label in enumerate(labels):
        shuffled[i] = (random.random() + 0.3 * label) / 1.3
    ascending, descending = array("f", shuffled), array("f", shuffled)
    for i in range(COUNT):
        ascending[i] = descending[~i] = i / COUNT
    bare = None
    for name, new in (
        ("Bare histogram", Histogram),
        ("`GridAUC(0, 1)`", lambda: lib.GridAUC(0, 1)),
        ("`BucketAUC()`", lib.BucketAUC),
        ("`WindowAUC(1000)`", lib.WindowAUC),
        ("`RollingAUC(bins=32)`", Hourly),
        ("`DriftMonitor()`", lib.DriftMonitor),
    ):
        orders = shuffled, ascending, descending
        times = [min(mean_time(new, labels, scores) for _ in range(3)) for scores in orders]
        bare = bare or times[0]
        worst = min(slowest(new, labels, shuffled) for _ in range(3))
        print(
            "%s|%.1f|%.1f|%d|%.1f|%.1f"
            % (name, times[0], times[0] / bare, worst, times[1], times[2])
        )
    window = lib.WindowAUC(1000)
    for i in range(1000):
        window.update(labels[i], shuffled[i])
    data, best = lib.to_bytes(window), 1 << 29
    for _ in range(20):
        start = ticks_us()
        lib.from_bytes(data)
        best = min(best, ticks_diff(ticks_us(), start))
    print("Opening a saved `WindowAUC(1000)`|%d||||" % best)


main()
