# SPDX-License-Identifier: MIT
"""On MicroPython: print the bytes that importing and using one class take, as JSON.

Arguments: the class, the number of samples, and then its own (or its `bins`, if a keyword).
"""

import gc
import sys


def feed(obj, count, timed, has_rows):
    """The bytes that updates allocated, and how many of them allocated any."""
    state, allocated, allocating = 1, 0, 0
    for i in range(count):
        state = (state * 1021 + 221591) & 0xFFFFF
        label = 1 if state % 10 < 3 else 0
        score = (state / 1048576 + 0.3 * label) / 1.3
        watched = i >= count - 500  # Asking is slow.
        before = gc.mem_alloc() if watched else 0
        if has_rows:
            obj.update(state % 4, [score, 1 - score, score * score, score / 2])
        elif timed:
            obj.update(label, score, i * 864 // (count // 100))
        else:
            obj.update(label, score)
        if watched:
            grown = max(gc.mem_alloc() - before, 0)
            allocated += grown
            allocating += grown > 0
    return allocated / 500, allocating / 500


def steps(name, count, *args):
    """The heap is collected at each yield. WebAssembly can do that only between calls."""
    copies = 8 if name == "GridAUC" else 1  # Its margin is smaller than what stale pointers hold.
    kept = [None] * (1 + copies)
    yield
    before = gc.mem_alloc()
    kind = getattr(__import__("auc_lite"), name)
    yield
    imported = gc.mem_alloc() - before
    timed = name == "RollingAUC"
    for i in range(1 + copies):  # The first loads what the others will need.
        if i == 1:
            yield
            before = gc.mem_alloc()
        if name == "MulticlassAUC":
            kept[i] = kind(4, bins=args[0])
        else:
            kept[i] = kind(bins=args[0]) if timed else kind(*args)
        allocated, allocating = feed(kept[i], count if i else 2000, timed, name == "MulticlassAUC")
        repr(kept[i])
    yield
    state = (gc.mem_alloc() - before) // copies
    print(
        '{"import": %d, "state": %d, "allocated": %r, "allocating": %r, "answer": "%s"}'
        % (imported, state, allocated, allocating, repr(kept[1]))
    )


remaining = steps(sys.argv[1], *map(int, sys.argv[2:]))
if sys.platform != "webassembly":
    for _ in remaining:
        gc.collect()
