# SPDX-License-Identifier: MIT
"""On MicroPython: run out of memory at every point of updates and merges, and lose nothing."""

import gc

from examples import KINDS, example
from micropython import heap_lock, heap_unlock
from support import stream

from auc_lite import from_bytes, to_bytes


def starved(spare, action, *args):
    """Whether `action` ran out of memory with about `spare` blocks free."""
    ballast = None
    if not spare:
        heap_lock()
    else:
        gc.collect()
        kept = bytearray(32 * spare)
        for size in (4096, 256, 0):
            try:
                while True:
                    ballast = [ballast, size and bytearray(size)]
            except MemoryError:
                pass
        del kept
    try:
        action(*args)
        return False
    except MemoryError:
        return True
    finally:
        if not spare:
            heap_unlock()
        while ballast:  # Cut every link, since a stale pointer to one would keep the rest alive.
            link, ballast = ballast, ballast[0]
            link[0] = link[1] = None


def check(obj, action, *args):
    """Give `action` more and more memory until it succeeds; how often it failed."""
    twin = from_bytes(to_bytes(obj))
    getattr(twin, action)(*args)
    method, before, spare = getattr(obj, action), to_bytes(obj), 0
    failures = 0
    while starved(spare, method, *args):
        assert to_bytes(obj) == before, (obj, action, args, spare)
        spare += 1 + spare // 3
        failures += 1
    assert to_bytes(obj) == to_bytes(twin), (obj, action, args)
    return failures


def main():
    for name in KINDS:
        obj, failures = example(name), 0
        for i, (label, score) in enumerate(stream(60, 5)):
            if name == "pending":
                failures += check(obj, "add", i, (score, i))
            elif name == "rolling":
                obj.advance(300 + 5 * i)  # Time may pass even if the sample then fails.
                failures += check(obj, "update", label, score, 300 + 5 * i - 70 * label)
            elif name in ("bucket", "weighted", "grid"):
                failures += check(obj, "update", label, score / 2 + 0.5, 1 << i)
                if i % 20 == 0:
                    failures += check(obj, "merge", example(name))
                    failures += check(obj, "update", label, score, 0.5 ** (i + 3))
            else:
                failures += check(obj, "update", label, score)
        assert failures, name
    print("nothing lost")


main()
