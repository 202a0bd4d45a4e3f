# SPDX-License-Identifier: MIT
from support import NAN, brute_auc, contains, near, refused, stream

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
    rolling.advance(10**10)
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


DAY = 86400
NOW = 800000000


def timed(count, start, step, seed=1, lift=0.5):
    return [(y, s, start + i * step) for i, (y, s) in enumerate(stream(count, seed, lift))]


def rolled(*parts):
    rolling = lib.RollingAUC(DAY // 4, 4, bins=4)
    for rows in parts:
        for label, score, now in rows:
            rolling.update(label, score, now)
    return rolling


def expected_counts(rows):
    numbers = [now // (DAY // 4) for _, _, now in rows]
    shown = range(max(min(numbers), max(numbers) - 3), max(numbers) + 1)
    return [(number * DAY // 4, numbers.count(number)) for number in shown]


def test_the_order_of_arrival_does_not_matter():
    for days in (1, 2, 5, 30):
        rows = timed(300, NOW, days * DAY // 300)
        orders = [[rows[i * stride % 300] for i in range(300)] for stride in (7, 77, 133, 211)]
        for order in [rows, rows[::-1]] + orders:
            assert counts(rolled(order)) == expected_counts(rows), days


def test_strays_are_dropped_and_leave_no_mark():
    before, after = timed(100, NOW, 600), timed(20, NOW + 60000, 600, 2)
    want = rolled(before, after)
    for strays in (
        timed(40, NOW - 30 * DAY, 60, 3, -1),
        timed(400, NOW - 30 * DAY, 600, 3, -1),  # Long enough to look like a clock set back.
        timed(150, 0, 1) + timed(150, 9 * DAY, 1) + timed(150, 19 * DAY, 1) + timed(150, 0, 1),
        timed(1, NOW + 2 * DAY, 1),
        timed(3, NOW + 60000 + DAY * 3 // 4, 1),  # As from a wrong time zone.
        timed(5, NOW + 400 * DAY, 1),
        timed(5, NOW + 400 * DAY, 100 * DAY),
        timed(5, NOW + 900 * DAY, -100 * DAY),
    ):
        rolling = rolled(before, strays, after)
        assert (counts(rolling), rolling.bounds()) == (counts(want), want.bounds())
        assert rolling.dropped == len(strays)


def test_a_stray_does_not_capture_the_window_when_its_time_comes():
    rows = timed(400, NOW, 600)
    rolling = rolled(rows[:50], timed(1, NOW + 3 * DAY, 1), rows[50:])
    assert (counts(rolling), rolling.dropped) == (expected_counts(rows), 1)


def test_the_window_follows_a_gap_at_once():
    later = timed(1, NOW + 9 * DAY, 1)
    rolling = rolled(timed(100, NOW, 600), later)
    assert (counts(rolling), rolling.dropped) == (expected_counts(later), 0)


def test_the_window_follows_a_clock_that_restarts_within_100_samples():
    for epoch in (0, 662688000):
        rows = timed(150, epoch, 10)
        rolling = rolled(timed(100, NOW, 600), rows)
        assert (counts(rolling), rolling.dropped) == (expected_counts(rows[99:]), 99)


def test_a_clock_that_was_ahead_for_long_loses_no_live_sample():
    rows = timed(300, NOW, 60)
    rolling = rolled(rows[:100], timed(50, NOW + 400 * DAY, 60), rows[100:])
    assert (counts(rolling), rolling.dropped) == (expected_counts(rows), 50)


def test_a_device_whose_clock_stays_wrong_does_not_capture_the_window():
    rows, wrong = timed(600, NOW, 100), timed(60, NOW + 400 * DAY, 1000)
    rolling = rolled(*[rows[i * 10 :][:5] + [wrong[i]] + rows[i * 10 + 5 :][:5] for i in range(60)])
    assert (counts(rolling), rolling.dropped) == (expected_counts(rows), 60)


def test_a_stray_just_before_a_merge_costs_nothing():
    rows, stray = timed(100, NOW, 600), timed(1, NOW + 400 * DAY, 1)
    for ours, theirs in ((rows[::2] + stray, rows[1::2]), (rows[::2], rows[1::2] + stray)):
        merged = rolled(ours).merge(rolled(theirs))
        assert (counts(merged), merged.dropped) == (expected_counts(rows), 1)


def test_milliseconds_are_refused():
    refused(ValueError, "milliseconds", rolled().update, 1, 0.5, 1799019000000)
    refused(ValueError, "milliseconds", rolled().advance, 1799019000000)


def test_merging_goes_period_by_period():
    rows = timed(200, NOW, 600)
    early, late = rows[:150:2], rows[1:150:2] + rows[150:]
    kept = [(y, s) for y, s, now in rows if now >= expected_counts(rows)[0][0]]
    for ours, theirs in ((early, late), (late, early), ([], rows), (rows, [])):
        merged = rolled(ours).merge(rolled(theirs))
        assert counts(merged) == expected_counts(rows)
        contains(merged.bounds(), brute_auc(kept))
    refused(ValueError, "period=60", rolled().merge, lib.RollingAUC(60))
    refused(TypeError, "BucketAUC", rolled().merge, lib.BucketAUC(2))
