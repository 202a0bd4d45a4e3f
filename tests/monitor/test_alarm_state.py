# SPDX-License-Identifier: MIT
"""The monitor's state stays whole: in bulk, in threads, under interrupts and across an upgrade."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from dependent_streams import rows_of

from auc_lite import DriftMonitor, from_bytes, to_bytes

KIND = "Independent, 30% positives"
ROWS = rows_of(KIND, 0, {0: 0.875, 3000: 0.5, 4000: 0.875}, 7000)
# Format 1 monitors with min_drop=0.0625, after 4,000 rows at 0.875 and then 1,000 at chance.
OLD_ALARMS = {
    None: (
        "4155434c0104a600000003000000803d0000008040882701ff269c1ede03b0ed01e086d3078487b6cc50f007"
        "81018040aaaf8a089ce6ebb0a1010117183078074a3b400000000000000000803f0000000000000000000000"
        "0000803f00000000000000000000000000803f00000000000900e0d2433f0020838e3e000082743f0000dcb1"
        "3d008008f53d0020b2dd3e006045ba3e00207a073f0080a6cc3e00030200c923eb98"
    ),
    0.875: (
        "4155434c01049f000000000000603f000000803d0000008040882701ff260000000000f00781018040aaaf8a"
        "089ce6ebb0a10101eca080ea1f083b400000000000000000803f00000000000000000000000000803f000000"
        "00000000000000000000803f00000000000900e0d2433f0020838e3e000082743f0000dcb13d008008f53d00"
        "20b2dd3e006045ba3e00207a073f0080a6cc3e0003020065691b5d"
    ),
}


@pytest.mark.parametrize("size", [1, 49, 177, 7000])
@pytest.mark.parametrize("names", [(0, 1), (-1, 1), ("no", "yes")])
def test_update_many_equals_update(size, names):
    single, bulk = (DriftMonitor(pos_label="yes" if "yes" in names else None) for _ in range(2))
    rows = [(names[label], score, i + 0.5) for i, (label, score) in enumerate(ROWS)]
    for i in range(0, len(rows), size):
        raised = [single.update(*row) for row in rows[i : i + size]]
        assert bulk.update_many(*zip(*rows[i : i + size])) == any(raised)
        assert bulk.start_time == single.start_time
    assert single.alarms == 1 and to_bytes(bulk) == to_bytes(single)


@pytest.mark.parametrize("column, bad", [(0, 2), (1, float("nan")), (2, 1e12), (2, "noon")])
def test_update_many_stops_at_a_refused_row(column, bad):
    columns, monitor = [*map(list, zip(*ROWS[:300])), list(range(300))], DriftMonitor()
    columns[column][120] = bad
    with pytest.raises((ValueError, TypeError), match="row 120"):
        monitor.update_many(*columns)
    assert monitor.samples == 120


def interrupted(lines, action, *args):
    """Whether Ctrl-C came, after this many lines of the monitor's own code."""

    def trace(frame, event, _):
        nonlocal lines
        lines -= event == "line" and "_monitor" in frame.f_code.co_filename
        if lines < 0:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action(*args)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


def test_an_interrupted_update_holds_its_sample_or_does_not():
    """The updates tried are those that end a chunk, raise the alarm and clear it."""
    monitor, interrupts = DriftMonitor(), 0
    for row in ROWS:
        before = pickle.dumps(monitor) if monitor.samples % 50 == 49 else None
        was_alarm = monitor.alarm
        monitor.update(*row)
        if monitor.alarm != was_alarm or monitor.samples == 500:
            allowed, lines = (to_bytes(pickle.loads(before)), to_bytes(monitor)), 0
            twin = pickle.loads(before)
            while interrupted(lines, twin.update, *row):
                assert to_bytes(twin) in allowed
                twin, lines, interrupts = pickle.loads(before), lines + 7, interrupts + 1
    assert interrupts > 100


def test_threads_count_every_sample_once():
    monitor, rows = DriftMonitor(), rows_of(KIND, 1, {0: 0.875}, 6000)

    def work(first):
        for i in range(first, len(rows), 400):
            for row in rows[i : i + 30]:
                monitor.update(*row)
            monitor.update_many(*zip(*rows[i + 30 : i + 100]))
            assert from_bytes(to_bytes(monitor)).baseline > 0.7

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(0, 400, 100)))
    finally:
        sys.setswitchinterval(interval)
    assert monitor.samples == len(rows)


@pytest.mark.parametrize("baseline", OLD_ALARMS)
def test_a_format_1_alarm_stands_until_the_ranking_recovers(baseline):
    monitor = from_bytes(bytes.fromhex(OLD_ALARMS[baseline]))
    assert (monitor.given_baseline, monitor.min_drop) == (baseline, 0.0625)
    assert (monitor.false_alarms_per_million, monitor.samples, monitor.alarms) == (4, 5000, 1)
    assert monitor.alarm and monitor.start == 3983
    monitor.update_many(*zip(*rows_of(KIND, 2, {0: 0.6}, 5000)))
    assert monitor.alarm and monitor.auc_since == pytest.approx(0.6, abs=0.03)
    monitor.update_many(*zip(*rows_of(KIND, 3, {0: 0.875}, 8000)))
    assert (monitor.alarm, monitor.alarms, monitor.learning) == (False, 1, False)
    assert monitor.baseline == pytest.approx(0.875, abs=0.02)
