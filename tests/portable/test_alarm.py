# SPDX-License-Identifier: MIT
from support import NAN, brute_auc, near, refused, stream

import auc_lite as lib

GOOD = 0.875  # The AUC of `stream`, which is 1 - (1 - lift) ** 2 / 2.


def alarms(monitor, rows):
    return [monitor.samples for label, score in rows if monitor.update(label, score)]


def test_one_alarm_for_a_drop_and_then_recovery():
    for baseline in (None, GOOD):
        monitor = lib.DriftMonitor(baseline)
        assert (monitor.learning, monitor.given_baseline) == (baseline is None, baseline)
        assert not alarms(monitor, stream(4000))
        assert not monitor.learning and monitor.start is None
        near(monitor.auc_since, NAN)
        (raised,) = alarms(monitor, stream(3000, 2, 0.125))
        assert 4000 < raised < 4500 and monitor.alarm and abs(monitor.start - 4000) < 150
        near(monitor.auc_since, 1 - 0.875**2 / 2, 0.03)
        assert not alarms(monitor, stream(2500, 3)) and not monitor.alarm
        near(monitor.baseline, GOOD, 0.015)
        assert not alarms(monitor, stream(2000, 5))
        assert len(alarms(monitor, stream(500, 4, 0))) == 1 and monitor.alarms == 2
        monitor.reset()
        assert (monitor.samples, monitor.alarms, monitor.alarm) == (0, 0, False)
        assert monitor.given_baseline == baseline


def test_its_figures_are_the_auc_of_their_rows():
    monitor, rows = lib.DriftMonitor(), list(stream(1530)) + list(stream(583, 2, 0))
    assert not alarms(monitor, rows[:1530])
    near(monitor.baseline, brute_auc(rows[:1530]), 0.003)
    assert len(alarms(monitor, rows[1530:])) == 1
    near(monitor.baseline, brute_auc(rows[: monitor.start]), 0.003)
    near(monitor.auc_since, brute_auc(rows[monitor.start :]), 0.003)


def test_an_alarm_says_when_the_drop_began():
    monitor, untimed = lib.DriftMonitor(), lib.DriftMonitor()
    refused(ValueError, "time", monitor.update, 1, 0.5, NAN)
    refused(ValueError, "milliseconds", monitor.update_many, [1], [0.5], 1800000000000)
    for count, lift in ((2000, 0.5), (400, 0)):
        assert monitor.start_time is None
        labels, scores = [[row[i] for row in stream(count, 1, lift)] for i in (0, 1)]
        times = [1800000000 + 60 * (monitor.samples + i) for i in range(count)]
        assert monitor.update_many(labels, scores, times) == (lift == 0)
        untimed.update_many(labels, scores)
    assert monitor.start_time == 1800000000 + 60 * monitor.start
    assert (untimed.start, untimed.start_time) == (monitor.start, None)


def test_shifts_and_class_balance_raise_no_alarm():
    monitor = lib.DriftMonitor(GOOD)
    assert not alarms(monitor, stream(3000))
    for seed, shift in enumerate((-5, 5, 0, -0.25), 2):
        assert not alarms(monitor, ((y, s + shift) for y, s in stream(1730, seed)))
    fewer = (row for i, row in enumerate(stream(3000, 9)) if not row[0] or i % 8 == 0)
    assert not alarms(monitor, fewer)


def test_a_further_drop_raises_another_alarm_and_a_partial_recovery_clears_none():
    monitor = lib.DriftMonitor()
    assert not alarms(monitor, stream(5000))
    assert len(alarms(monitor, stream(3000, 2, 0.25))) == 1
    assert len(alarms(monitor, stream(2000, 3, -0.125))) == 1 and monitor.start >= 7900
    near(monitor.auc_since, 0.875**2 / 2, 0.04)
    assert not alarms(monitor, stream(3000, 4, 0.25)) and monitor.alarm


def test_a_model_that_was_never_good_is_reported():
    for baseline, lift in ((None, 0), (None, -0.5), (GOOD, 0.25)):
        monitor = lib.DriftMonitor(baseline)
        assert len(alarms(monitor, stream(4000, 1, lift))) == 1
        assert (monitor.alarm, monitor.start, monitor.learning) == (True, 0, baseline is None)
        near(monitor.baseline, baseline)
        assert not alarms(monitor, stream(4500, 2)) and not (monitor.alarm or monitor.learning)
        near(monitor.baseline, GOOD, 0.02)


def test_a_drop_that_stays_above_the_given_baseline_is_no_alarm():
    monitor = lib.DriftMonitor(0.7)
    assert not alarms(monitor, stream(3000)) + alarms(monitor, stream(2000, 2, 0.3))
    assert len(alarms(monitor, stream(2000, 3, 0))) == 1


def test_a_perfect_model_may_slip_a_little():
    monitor = lib.DriftMonitor()
    assert not alarms(monitor, stream(3000, 1, 1)) and monitor.baseline > 0.997
    assert not alarms(monitor, stream(2000, 2, 0.875))
    assert len(alarms(monitor, stream(500, 3, 0.375))) == 1


def test_a_long_wait_for_the_other_class_takes_no_more_memory():
    monitor = lib.DriftMonitor()
    assert not alarms(monitor, ((0, score) for _, score in stream(5499, 1, 0)))
    assert len(lib.to_bytes(monitor)) < 5500
    monitor.update(1, 0.75)
    near(monitor.baseline, 0.75, 0.04)


def test_a_restored_monitor_goes_on_as_the_saved_one():
    monitor, twin = lib.DriftMonitor(), lib.DriftMonitor()
    for seed, lift in enumerate([0.5] * 6 + [0] * 2 + [0.5] * 4, 1):
        twin = lib.from_bytes(lib.to_bytes(twin))
        for label, score in stream(531, seed, lift):
            assert twin.update(label, score, seed) == monitor.update(label, score, seed)
        assert (repr(twin), twin.start_time) == (repr(monitor), monitor.start_time)
    assert (monitor.alarms, monitor.alarm) == (1, False)
    assert lib.to_bytes(twin) == lib.to_bytes(monitor)


def test_int_scores_that_no_float_tells_apart():
    rows = [(label, 2**60 + int(score * 40)) for label, score in stream(1230)]
    monitor = lib.DriftMonitor()
    assert not alarms(monitor, rows[:620])
    monitor = lib.from_bytes(lib.to_bytes(monitor))
    assert not alarms(monitor, rows[620:])
    near(monitor.baseline, brute_auc(rows), 0.003)


def test_large_ints_among_floats_leave_a_state_that_opens():
    monitor = lib.DriftMonitor()
    for i, (label, score) in enumerate(stream(1120)):
        monitor.update(label, (float if i % 2 else int)(2**25 + int(score * 30)))
    assert lib.from_bytes(lib.to_bytes(monitor)).samples == 1120
