# SPDX-License-Identifier: MIT
from support import near, stream

import auc_lite as lib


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
