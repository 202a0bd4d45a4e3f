# SPDX-License-Identifier: MIT
"""Share each kind of object between threads that update, read, merge, save and pickle it.

Arguments: the updates that each of 8 threads makes. It prints the names that came out right.
"""

import pickle
import signal
import sys
import threading
from itertools import cycle

import streams

import auc_lite as lib

THREADS, UPDATES = 8, int(sys.argv[1])
ROWS = [(y, round(s, 4)) for y, s in streams.samples("probabilities", UPDATES, 0.3)]
WANT, POSITIVES = streams.exact_auc(ROWS), THREADS * sum(y for y, _ in ROWS)
failures = []
threading.excepthook = failures.append


def together(workers, readers):
    """Run the workers to their ends, and call the readers in turn all the while."""

    def read():
        for reader in cycle(readers):
            reader()
            if not any(thread.is_alive() for thread in threads):
                return

    threads = [threading.Thread(target=worker) for worker in workers]
    reading = [threading.Thread(target=read) for _ in range(2)]
    for thread in threads + reading:
        thread.start()
    for thread in threads + reading:
        thread.join()
    assert not failures, failures


def copies_of(obj):
    return [
        lambda: repr(lib.from_bytes(lib.to_bytes(obj))),
        lambda: repr(pickle.loads(pickle.dumps(obj))),
    ]


def check_collector(obj, update, update_many, view=lambda obj: obj):
    def one_by_one():
        for label, score in ROWS:
            update(label, score)

    def in_batches():
        for start in range(0, UPDATES, 100):
            update_many(*zip(*ROWS[start : start + 100]))

    def read():
        low, high = view(obj).bounds()
        assert not (low < 0 or low > high or high > 1 or view(obj).get() > 1)
        lib.average_precision(view(obj))

    together([one_by_one] * (THREADS - 1) + [in_batches], [read, *copies_of(obj)])
    assert (view(obj).positives, view(obj).negatives) == (POSITIVES, THREADS * UPDATES - POSITIVES)
    assert view(obj).bounds()[0] <= WANT <= view(obj).bounds()[1]
    print(type(obj).__name__)


def check_opposite_merges(new):
    """They must not deadlock. The objects stay empty, so that their counts cannot blow up."""
    a, b = new(), new()
    together(
        [lambda x=x, y=y: [x.merge(y) for _ in range(300)] for x, y in ((a, b), (b, a))], [a.get]
    )


def check_merging_into_a_busy_collector(obj, one):
    one.update(1, 0.5, 0.5)
    updating = [lambda: [obj.update(y, s) for y, s in ROWS]] * 2
    together([*updating, lambda: [obj.merge(one) for _ in range(40)]], [obj.get])
    assert obj.positives == 2 * POSITIVES // THREADS + 20


def check_weights_that_change_the_unit(obj):
    def update(first):
        for i, (label, score) in enumerate(ROWS):
            obj.update(label, score, 0.5 ** ((first + i) * 30 // UPDATES) if i % 3 else 2)

    together([lambda k=k: update(k) for k in range(THREADS)], [obj.get])
    shared = obj.totals()
    obj.reset()
    for k in range(THREADS):
        update(k)
    assert obj.totals() == shared


def check_ctrl_c_frees_a_window():
    window = lib.WindowAUC(20)
    window.update_many([0, 1], [0.1, 0.2])
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for trial in range(500):
        try:
            signal.setitimer(signal.ITIMER_REAL, 1e-4 + trial * 1e-7)
            while True:
                window.update(1, 0.5)
        except KeyboardInterrupt:
            other = threading.Thread(target=window.update, args=(0, 0.4), daemon=True)
        other.start()
        other.join(60)
        assert not other.is_alive()


def main():
    check_ctrl_c_frees_a_window()
    sys.setswitchinterval(1e-6)
    for obj in (lib.BucketAUC(32), lib.GridAUC(0, 1, bins=32), lib.WindowAUC(THREADS * UPDATES)):
        check_collector(obj, obj.update, obj.update_many)
    timed = lib.RollingAUC(1, 40, bins=16)  # In no order are times 0 to 9 a jump, and so strays.
    check_collector(
        timed,
        lambda y, s: timed.update(y, s, int(s * 1e4) % 10),
        lambda y, s: timed.update_many(y, s, 3),
    )
    many = lib.MulticlassAUC(2, bins=16)
    check_collector(
        many,
        lambda y, s: many.update(y, (-s, s)),
        lambda y, s: many.update_many(y, [(-x, x) for x in s]),
        lambda obj: obj[1],
    )
    for new in (lib.BucketAUC, lambda: lib.GridAUC(0, 1, bins=8)):
        check_merging_into_a_busy_collector(new(), new())
        check_weights_that_change_the_unit(new())
    for new in (lib.BucketAUC, lib.RollingAUC, lambda: lib.MulticlassAUC(2)):
        check_opposite_merges(new)

    monitor, pending = lib.DriftMonitor(), lib.PendingScores(50)
    together([lambda: [monitor.update(*row) for row in ROWS]] * THREADS, copies_of(monitor))
    assert monitor.samples == THREADS * UPDATES
    print("DriftMonitor")

    def add_and_pop(first):
        for key in range(first, THREADS * UPDATES, THREADS):
            pending.add(key, 0.5)
            pending.pop(key - 5 * THREADS)

    together([lambda k=k: add_and_pop(k) for k in range(THREADS)], copies_of(pending))
    assert pending.missed == pending.dropped + len(pending)  # There were as many pops as adds.
    print("PendingScores")


main()
