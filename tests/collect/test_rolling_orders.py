# SPDX-License-Identifier: MIT
import random
from collections import Counter

import pytest

import auc_lite as lib


@pytest.mark.parametrize("days", [0.5, 1.1, 2, 10, 30])
def test_any_shuffle_gives_the_same_periods(days):
    times = [1800000000 + int(i * days * 86400 / 1500) for i in range(1500)]
    hours = Counter(time // 3600 * 3600 for time in times)
    want = sorted(hours.items())[-24:]
    for seed in range(25):
        rolling = lib.RollingAUC(bins=2)
        rolling.update_many([0] * 1500, times, random.Random(seed).sample(times, 1500))
        assert [(period.start, period.negatives) for period in rolling.history()] == want, seed


def test_frequent_reads_agree_with_the_tally():
    rng, rolling = random.Random(1), lib.RollingAUC(50, 4, bins=4)
    for now in range(400):
        rolling.update(now % 2, rng.random(), now - 120 * (now % 37 == 36))
        assert repr(rolling.bounds()) == repr(rolling.tally().bounds())
