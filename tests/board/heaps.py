# SPDX-License-Identifier: MIT
"""On MicroPython: programs that must finish in a small heap, with no help from `gc`.

Arguments: the program's name, and how many times it goes round. It works in the current folder.
"""

import random
import sys

import auc_lite as lib

# A program imports its names at the top, while the heap is still in one piece.
NAMES = {"with_an_interval": "confidence_interval", "rolling": "confidence_interval"}
getattr(lib, NAMES.get(sys.argv[1], "BucketAUC"))
getattr(lib, "RollingAUC" if sys.argv[1] == "rolling" else "save")


def fill_and_save(rounds, ask, reloads):
    sketch = lib.BucketAUC()
    for _ in range(rounds):
        for _ in range(1000):
            label = random.getrandbits(8) < 77
            sketch.update(label, random.random() + label / 2)
        lib.save(sketch, "sketch.auc")
        ask(sketch)
        if reloads:
            sketch = lib.load("sketch.auc")  # The old sketch and the new one are both alive.


def saved_and_loaded(rounds, ask=lib.BucketAUC.bounds, reloads=False):
    fill_and_save(rounds, ask, reloads)
    sketch = lib.load("sketch.auc")
    low, high = ask(sketch)
    assert sketch.positives + sketch.negatives == 1000 * rounds and low < high < low + 0.1


def with_an_interval(rounds):
    saved_and_loaded(rounds, lambda sketch: lib.confidence_interval(sketch))


def reloaded_each_time(rounds):
    saved_and_loaded(rounds, reloads=True)


def rolling(rounds):
    hourly = lib.RollingAUC(bins=32)
    for hour in range(rounds):
        for second in range(0, 3600, 12):
            label = random.getrandbits(8) < 77
            hourly.update(label, random.random() + label / 2, 3600 * hour + second)
        low, high = lib.confidence_interval(hourly)
        assert low < hourly.bounds()[0] <= hourly.get() < high
        assert len(hourly.history()) == min(hour + 1, 24)


def device(rounds):
    """The example in port/, which has to be on the path, without ever sleeping."""
    from monitor import wake

    for _ in range(rounds - 1):
        wake()


random.seed(1)
globals()[sys.argv[1]](int(sys.argv[2]))
print("finished")
