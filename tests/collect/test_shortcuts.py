# SPDX-License-Identifier: MIT
"""Each shortcut for speed gives what the plain way gives."""

import math
import random
from collections import Counter
from enum import Enum
from fractions import Fraction

import pytest
import streams

import auc_lite as lib
from auc_lite._collect.grid import Grid

ORDERS = {"shuffled": list, **streams.ORDINARY_ORDERS, **streams.HOSTILE_ORDERS}


@pytest.mark.parametrize("order", ORDERS)
def test_frequent_reads_keep_the_bounds_and_agree_with_a_saved_copy(order):
    rng = random.Random(order)
    rows = ORDERS[order](streams.samples(rng.choice(list(streams.SHAPES)), 1500, 0.4))
    sketch, restored, at = lib.BucketAUC(8), lib.BucketAUC(8), 0
    while at < len(rows):
        step, weight = rng.choice([1, 1, 1, 3, 8, 9, 150]), rng.choice([1] * 9 + [1.0])
        for label, score in rows[at : at + step]:
            sketch.update(label, score, weight)
            restored.update(label, score, weight)
        at += step
        answer = sketch.bounds()
        assert repr(restored.bounds()) == repr(answer)
        if sketch.positives and sketch.negatives:
            assert answer[0] <= streams.exact_auc(rows[:at]) <= answer[1]
            if rng.random() < 0.2:
                restored = lib.from_bytes(lib.to_bytes(sketch))
                assert sketch.bounds() == sketch.tally().bounds() == answer


def test_a_first_read_is_exact():
    rows, sketch = streams.samples("logits", 5000, 0.3), lib.BucketAUC()
    sketch.update_many(*zip(*rows))
    assert sketch.bounds() == (streams.exact_auc(rows),) * 2 == sketch.tally().bounds()


@pytest.mark.parametrize("shape", streams.SHAPES)
def test_a_rolling_read_is_that_of_all_the_periods_united(shape):
    rng, rolling = random.Random(shape), lib.RollingAUC(50, 5, bins=8)
    for now, (label, score) in enumerate(streams.samples(shape, 600, 0.3)):
        rolling.update(label, score, now - rng.choice([0, 0, 0, 0, 70]))
        assert rolling.pairs() == rolling.tally().pairs()


@pytest.mark.parametrize(("low", "high", "bins"), [(0, 1, 256), (0, 49, 1), (-0.3, 1e3, 7)])
def test_a_grid_counts_without_the_lock_as_it_does_with_it(low, high, bins):
    rng, collector, plain = random.Random(bins), lib.GridAUC(low, high, bins=bins), Counter()
    ends = [low + (high - low) * i / bins for i in range(bins)] + [high]
    for i in range(3000):
        score = rng.choice([rng.uniform(low, high), rng.choice(ends)])
        label, weight = rng.randrange(2), rng.choice([1, 1, 0, 3, 0.5, 2.0**60, rng.random()])
        collector.update(label, score, weight)
        plain[label, Grid(low, high, bins).bucket(score)] += Fraction(weight)
        if i % 100 == 0:
            snapshot = collector.summary()
            before = repr(snapshot.counts)
        assert repr(snapshot.counts) == before
    for bad in (math.nextafter(low, -1), math.nextafter(high, 1e9), math.nan, math.inf):
        with pytest.raises(ValueError, match="score"):
            collector.update(1, bad)
    for bad in (-1, -0.5, math.nan, math.inf):
        with pytest.raises(ValueError, match="weight"):
            collector.update(1, high / 2, bad)
    grid = collector.summary()
    for side in (0, 1):
        assert grid.counts[side] == [plain[side, i] * grid.unit for i in range(bins)]


def test_a_grid_is_exact_until_a_score_of_some_weight_is_not_whole():
    grid = lib.GridAUC(0, 4, bins=4)
    for _ in range(3):
        for row in (0, 1), (1, 1), (1, 1.5, 0), (1, 3.0), (0, 3, 2):
            grid.update(*row)
    assert grid.bounds() == (5 / 12, 5 / 12)
    grid.update(1, 1.5)
    assert not grid.tally().exact
    grid.reset()
    for row in (0, 1), (1, 1), (1, 1), (1, 1.5):
        grid.update(*row)
    assert grid.bounds() == (0, 1)


def test_labels_of_other_kinds_and_more_than_are_remembered():
    kinds = Enum("Kinds", "ok fault")
    many = [f"class {i}" for i in range(70)]
    for labels in (list(kinds), many, [{0}, {1}]):
        rows = [(label, (i + k) % 7 / 8) for k in range(9) for i, label in enumerate(labels)]
        want = streams.exact_auc([(int(label == labels[-1]), score) for label, score in rows])
        for new in (lib.BucketAUC, lib.WindowAUC, lambda **options: lib.GridAUC(0, 1, **options)):
            collector = new(pos_label=labels[-1])
            for row in rows:
                collector.update(*row)
            assert collector.get() == want


@pytest.mark.parametrize("shape", streams.SHAPES)
def test_a_large_tally_has_each_score_once(shape):
    rows = streams.samples(shape, 25000, 0.3 if len(shape) % 2 else 0.8)
    for more in ([], [(0, 1e308), (1, -1e308)], [(1, 10**400), (0, 2**53 + 1), (1, 2.0**53)]):
        counts = Counter(rows + more)
        want = [(s, counts[0, s], counts[1, s]) for s in sorted({s for _, s in counts})]
        assert list(lib.Tally.from_samples(*zip(*rows, *more))) == want
    weighted = lib.Tally.from_samples(*zip(*rows, *more), [2] * counts.total())
    assert list(weighted) == [(s, 2 * n, 2 * p) for s, n, p in want]


def test_a_large_multiclass_batch():
    rng = random.Random(1)
    labels = [rng.randrange(3) for _ in range(21000)]
    scores = [[round(rng.gauss(k == label, 1), 3) for k in range(3)] for label in labels]

    def auc(own, others):
        rows = [(int(y == own), s[own]) for y, s in zip(labels, scores) if y == own or y in others]
        return streams.exact_auc(rows)

    each = lib.roc_auc_score(labels, scores, multi_class="ovr", average=None)
    assert each == [auc(own, range(3)) for own in range(3)]
    pairs = [auc(a, [b]) for a in range(3) for b in range(3) if a != b]
    found = lib.roc_auc_score(labels, scores, multi_class="ovo")
    assert found == pytest.approx(sum(pairs) / 6, abs=1e-14)
