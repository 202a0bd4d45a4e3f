# SPDX-License-Identifier: MIT
from support import NAN, brute_auc, contains, fed, near, refused, stream

import auc_lite as lib


def counts(rolling):
    return [(period.start, period.positives + period.negatives) for period in rolling.history()]


def test_periods_fill_late_and_leave():
    rolling = lib.RollingAUC(10, 3, bins=8)
    rolling.update_many([0, 1, 0, 1], [0.1, 0.2, 0.8, 0.9], [0, 9, 20, 29])
    near(rolling.history(), [(0, 1, 1, 1), (10, NAN, 0, 0), (20, 1, 1, 1)])
    assert rolling.get() == 0.75
    rolling.update(1, 0.0, now=5)
    assert counts(rolling) == [(0, 3), (10, 0), (20, 2)]
    assert rolling.get() == 0.5
    rolling.advance(30)
    rolling.update(1, 0.0, now=9)
    rolling.advance(0)
    assert (counts(rolling), rolling.dropped, rolling.get()) == ([(20, 2), (30, 0)], 1, 1)
    rolling.advance(10**15)
    near(rolling.get(), NAN)
    assert rolling.history() == []


def test_bounds_hold_over_periods():
    rows = list(stream(300))
    rolling = lib.RollingAUC(50, 4, bins=8)
    times = [max(0, i - 60 * (i % 3)) for i in range(300)]
    for (label, score), now in zip(rows, times):
        rolling.update(label, score, now=now)
    kept = [row for row, now in zip(rows, times) if now >= 100]
    contains(rolling.bounds(), brute_auc(kept))
    assert rolling.positives + rolling.negatives == len(kept)
    assert sum(n + p for _, n, p in rolling.tally()) == len(kept)


def test_one_wild_time_costs_only_a_while():
    for wild in (1500, 10**12):
        rolling = lib.RollingAUC(10, 20, bins=4)
        rolling.update_many([0, 1], [0.1, 0.9], 1000)
        rolling.update(0, 0.5, now=wild)
        for now in range(1001, 1041):
            rolling.update(0, 0.2, now=now)
        assert rolling.dropped == 32
        assert counts(rolling) == [(1000, 2), (1010, 0), (1020, 0), (1030, 7), (1040, 1)]


def test_a_backlog_of_late_labels_leaves_the_window_alone():
    rolling = lib.RollingAUC(10, 3, bins=4)
    rolling.update_many([0, 1], [0.1, 0.9], 1000)
    rolling.update_many([0, 1] * 100, [0.9, 0.1] * 100, range(760, 960))
    assert (rolling.get(), rolling.dropped) == (1, 200)


def test_a_clock_that_restarts_or_sticks():
    for step, dropped in ((1, 32 + 1), (0, 1000)):
        rolling = lib.RollingAUC(10, 3, bins=4)
        rolling.update(1, 0.0, now=5000)
        for i in range(1002):
            rolling.update(i % 2, i % 2, now=i * step)
        assert (rolling.dropped, rolling.get()) == (dropped, 1)


def alarms(monitor, rows):
    return [monitor.samples for label, score in rows if monitor.update(label, score)]


def test_one_alarm_for_a_drop_and_then_recovery():
    for baseline in (None, 0.875):
        monitor = lib.DriftMonitor(baseline)
        assert monitor.learning == (baseline is None)
        assert not alarms(monitor, stream(4000))
        assert not monitor.learning and monitor.start is None
        near(monitor.baseline, 0.875, 0.03)
        (raised,) = alarms(monitor, stream(3000, 2, 0.125))
        assert 4000 < raised < 4500 and monitor.alarm and abs(monitor.start - 4000) < 150
        near(monitor.auc_since, 1 - 0.875**2 / 2, 0.04)
        assert not alarms(monitor, stream(5000, 3)) and not monitor.alarm
        assert len(alarms(monitor, stream(500, 4, 0))) == 1


def test_shifts_and_class_balance_raise_no_alarm():
    monitor = lib.DriftMonitor(0.875)
    for seed, shift in enumerate((0, -5, 5, 0, -0.25), 1):
        assert not alarms(monitor, ((y, s + shift) for y, s in stream(600, seed)))
    fewer = (row for i, row in enumerate(stream(3000, 9)) if not row[0] or i % 8 == 0)
    assert not alarms(monitor, fewer)


def test_late_labels():
    pending, auc = lib.PendingScores(), lib.BucketAUC(8)
    for key, score in zip("abcde", (0.2, 0.6, 0.4, 0.8, 0.5)):
        pending.add(key, score)
    labels = zip("dacb", (1, 0, 1, 0))
    near([fed(auc, [(y, pending.pop(key))]).get() for key, y in labels], [NAN, 1, 1, 0.75])
    assert len(pending) == 1 and "e" in pending


def test_a_full_store_drops_the_oldest():
    pending = lib.PendingScores(3)
    for key in (1, b"two", b"3", 1, 4):
        pending.add(key, (0.5, 2**40))
    refused(ValueError, "nan", pending.add, 5, NAN)
    refused(TypeError, "key", pending.add, 1.5, 0.5)
    assert (pending.dropped, pending.pop(b"two"), pending.pop(1)) == (1, None, (0.5, 2**40))
    assert len(pending) == 2
