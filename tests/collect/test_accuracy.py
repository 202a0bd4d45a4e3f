# SPDX-License-Identifier: MIT
"""The accuracy that the manual promises, on a few streams. The benchmark measures it on many."""

import random
from statistics import NormalDist

import pytest
import streams

import auc_lite as lib


def sketch_of(rows, bins=256):
    sketch = lib.BucketAUC(bins)
    sketch.update_many(*zip(*rows))
    return sketch


def check(source, rows, error, half_width):
    want, (low, high) = streams.exact_auc(rows), source.bounds()
    assert low <= want <= high
    assert abs(source.get() - want) <= error
    assert (high - low) / 2 <= half_width


@pytest.mark.parametrize("rate", [0.015, 0.9])
@pytest.mark.parametrize("shape", streams.SHAPES)
def test_shuffled(shape, rate):
    rows = streams.samples(shape, 100000, rate, seed=7)
    sketch = sketch_of(rows)
    check(sketch, rows, 1e-4, 3e-3)
    assert len(lib.to_bytes(sketch)) < 6000
    assert len(lib.to_bytes(sketch_of(rows[:20000], 32))) < 1000


@pytest.mark.parametrize("order", [*streams.ORDINARY_ORDERS, *streams.HOSTILE_ORDERS])
def test_orders(order):
    arrange = {**streams.ORDINARY_ORDERS, **streams.HOSTILE_ORDERS}[order]
    rows = arrange(streams.samples("logits", 100000, 0.3, seed=7))
    check(
        sketch_of(rows), rows, *((3e-4, 4e-3) if order in streams.ORDINARY_ORDERS else (5e-3, 1e-2))
    )


def test_shards():
    rows = streams.samples("click rates", 100000, 0.05, seed=7)
    shards, chained = [sketch_of(rows[i::256]) for i in range(256)], lib.BucketAUC()
    for shard in shards:
        chained.merge(shard)
    check(chained, rows, 1e-3, 1e-2)
    while shards[1:]:
        shards = [a.merge(b) for a, b in zip(shards[::2], shards[1::2])]
    check(shards[0], rows, 1e-3, 3e-2)


def test_rolling():
    rows = streams.samples("tight cluster", 48000, 0.2, seed=7)
    rolling = lib.RollingAUC()
    rolling.update_many(*zip(*rows), now=[i * 18 // 10 for i in range(48000)])
    check(rolling, rows, 2e-3, 3e-2)


def test_the_top_of_the_ranking():
    rows = streams.samples("probabilities", 100000, 0.01, seed=7, separation=2.5)
    labels = [y for y, _ in sorted(rows, key=lambda row: -row[1])]
    places = [i for i, y in enumerate(labels, 1) if y]
    precision = sum(k / place for k, place in enumerate(places, 1)) / len(places)
    allowed = 0.01 * labels.count(0)
    area = sum(max(0, allowed - (place - k)) for k, place in enumerate(places, 1))
    sketch = sketch_of(rows)
    assert lib.average_precision(sketch) == pytest.approx(precision, abs=0.005)
    want = area / allowed / len(places)
    assert lib.partial_auc(sketch, 0.01, False) / 0.01 == pytest.approx(want, abs=0.005)


@pytest.mark.parametrize(("auc", "negatives"), [(0.6, 20), (0.97, 20), (0.97, 400)])
def test_coverage(auc, negatives):
    rng, covered = random.Random(7), 0
    labels, separation = [1] * 20 + [0] * negatives, 2**0.5 * NormalDist().inv_cdf(auc)
    for _ in range(1500):
        tally = lib.Tally.from_samples(labels, [rng.gauss(separation * y, 1) for y in labels])
        low, high = lib.confidence_interval(tally)
        assert 0 <= low < high <= 1
        covered += low <= auc <= high
    assert 0.93 <= covered / 1500 <= 0.99


def test_many_merges_into_a_small_sketch():
    rows, small = streams.samples("logits", 60000, 0.3, seed=7), lib.BucketAUC(32)
    for i in range(200):
        small.merge(sketch_of(rows[i::200], 32))
    check(small, rows, 5e-3, 0.1)
