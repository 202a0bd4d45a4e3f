# SPDX-License-Identifier: MIT
"""The alarm on streams whose rows depend on each other. The benchmark measures it more finely."""

from statistics import geometric_mean

import pytest
from dependent_streams import DEPENDENT_KINDS, ChunkRule, rows_of
from streams import exact_auc

from auc_lite import DriftMonitor

INDEPENDENT = "Independent, 30% positives"


def feed(monitor, rows):
    return monitor.update_many(*zip(*rows))


def first_alarm(monitor, rows):
    return next(i for i, row in enumerate(rows, 1) if monitor.update(*row))


@pytest.mark.parametrize("baseline", [None, 0.85])
@pytest.mark.parametrize("kind", DEPENDENT_KINDS)
def test_one_alarm_from_the_drop_to_the_recovery(kind, baseline):
    rows = rows_of(kind, 0, {0: 0.85, 20000: 0.5, 28000: 0.85}, 40000)
    monitor = DriftMonitor(baseline)
    assert not feed(monitor, rows[:20000])
    assert monitor.baseline == pytest.approx(baseline or exact_auc(rows[:20000]), abs=0.005)
    assert feed(monitor, rows[20000:28000]) and monitor.alarm
    assert monitor.start == pytest.approx(20000, abs=2000)
    assert monitor.auc_since == pytest.approx(exact_auc(rows[monitor.start : 28000]), abs=0.005)
    feed(monitor, rows[28000:])
    assert (monitor.alarms, monitor.alarm) == (1, False)


@pytest.mark.parametrize(
    "kind, times_sooner",
    [(INDEPENDENT, 2.5), ("Correlated noise, 0.99", 2), ("Districts of 50", 2)],
)
def test_it_is_sooner_than_the_chunk_rule(kind, times_sooner):
    ratios = []
    for seed, auc in enumerate((0.75, 0.65, 0.5) * 2):
        rows = rows_of(kind, seed, {0: 0.85, 20000: auc}, 40000)
        monitor, rule = DriftMonitor(0.85), ChunkRule(rows[:20000])
        feed(monitor, rows[:20000])
        ratios.append(next(rule.alarms(rows[20000:]), 20000) / first_alarm(monitor, rows[20000:]))
    assert geometric_mean(ratios) > times_sooner


@pytest.mark.parametrize("kind", ["Districts of 50", "Seasons of 10,000"])
def test_a_shift_in_level_is_no_shortfall_from_the_given_baseline(kind):
    rows, monitor = rows_of(kind, 0, {0: 0.85}, 36000), DriftMonitor(0.85)
    feed(monitor, [(y, s + 3 * (i > 20200)) for i, (y, s) in enumerate(rows)])
    assert monitor.alarms <= 1 and not monitor.alarm


def test_the_setting_steers_the_false_alarms():
    rows, counts = rows_of("Independent, 5% positives", 0, {0: 0.85}, 300000), []
    for rate in 2, 200:
        monitor = DriftMonitor(false_alarms_per_million=rate)
        feed(monitor, rows)
        counts.append(monitor.alarms)
    assert counts[0] <= 1 and 10 <= counts[1] <= 200 * 0.3


def test_a_drop_that_only_distant_pairs_show_is_found():
    """Each 100 rows get an offset of their own, which leaves the AUC of neighbours as it was."""
    rows = rows_of(INDEPENDENT, 0, {0: 0.85}, 13000)
    monitor = DriftMonitor()
    assert not feed(monitor, rows[:10000])
    assert feed(monitor, [(y, s + i // 100 % 5) for i, (y, s) in enumerate(rows[10000:])])
    assert monitor.alarm


def test_a_drop_that_only_neighbours_show_is_no_lasting_alarm():
    monitor = DriftMonitor()
    feed(monitor, rows_of("Correlated noise, 0.9", 0, {0: 0.85}, 20000))
    feed(monitor, rows_of(INDEPENDENT, 0, {0: 0.85}, 20000))
    assert monitor.alarms <= 1 and not monitor.alarm


def test_an_alarm_after_a_lucky_start_does_not_freeze_the_baseline():
    """The first 3,000 rows are the best six chunks of a stream whose AUC wanders widely."""
    rows = rows_of("Frames repeated 5 to 30 times", 1, {0: 0.85}, 60000)
    chunks = sorted((rows[i : i + 500] for i in range(0, 15000, 500)), key=exact_auc)
    monitor = DriftMonitor(false_alarms_per_million=10)
    feed(monitor, [row for chunk in chunks[-6:] for row in chunk])
    assert monitor.baseline > 0.92
    assert feed(monitor, rows[15000:])
    assert monitor.baseline == pytest.approx(0.85, abs=0.03)


def test_a_drop_is_found_among_rare_positives():
    rows = rows_of("Independent, 5% positives", 0, {0: 0.85, 60000: 0.5}, 75000)
    rows = [row for i, row in enumerate(rows) if not row[0] or i % 10 == 0]
    monitor = DriftMonitor()
    assert not feed(monitor, rows[:57000])
    assert monitor.baseline == pytest.approx(exact_auc(rows[:57000]), abs=0.01)
    assert feed(monitor, rows[57000:])
