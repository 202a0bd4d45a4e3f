# SPDX-License-Identifier: MIT
"""One well-used object of each kind. format1/ holds them as release 0.1.0 saved them."""

from support import HERE, stream

import auc_lite as lib

KINDS = {
    "bucket": lambda: lib.BucketAUC(16),
    "weighted": lambda: lib.BucketAUC(16, pos_label=1),
    "grid": lambda: lib.GridAUC(0, 2, bins=16),
    "window": lambda: lib.WindowAUC(50),
    "rolling": lambda: lib.RollingAUC(40, 4, bins=8),
    "drift": lambda: lib.DriftMonitor(min_drop=0.125),
    "pending": lambda: lib.PendingScores(6),
}


def go_on(name, obj, start, end):
    """Feed rows `start` to `end` of one stream."""
    for i, (label, score) in enumerate(stream(end)):
        if i < start:
            continue
        if name == "pending":
            obj.add("é%d" % i if i % 2 == 0 else i, (score, -i, b"\xff") if label else score)
        elif name == "rolling":
            obj.update(label, score, now=i - 50 * label)
        elif name == "weighted":
            obj.update(label, score, (i % 5) / 4)
        else:
            obj.update(label, score if i % 7 else 1)
    return obj


def example(name):
    return go_on(name, KINDS[name](), 0, 300)


def fixture(name):
    return lib.load(HERE + "format1/" + name + ".auc")
