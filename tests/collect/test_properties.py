# SPDX-License-Identifier: MIT
"""Collectors and shortcuts against pair counting in fractions, on whatever Hypothesis draws."""

import copy
import math
import pickle
import random
import tracemalloc
from array import array
from decimal import Decimal
from fractions import Fraction

import pytest
import streams
from hypothesis import given, settings
from hypothesis import strategies as st

import auc_lite as lib
from auc_lite._collect.sketch import Sketch

labels = st.integers(0, 1)
scores = st.one_of(
    st.integers(-3, 3),
    st.floats(-1, 1),
    st.floats(allow_nan=False, allow_infinity=False),
    st.integers(2**53 - 2, 2**53 + 2),
)
weights = st.one_of(st.just(1), st.integers(0, 5), st.floats(0, 1e300))
rows = st.lists(st.tuples(labels, scores), max_size=60)
weighted_rows = st.lists(st.tuples(labels, scores, weights), max_size=40)


def brute(rows):
    rows = [(row[0], row[1], Fraction(row[2] if row[2:] else 1)) for row in rows]
    pairs = [(p, n, a * b) for y, p, a in rows if y for z, n, b in rows if not z]
    total = sum(weight for _, _, weight in pairs)
    won = sum(weight * ((p > n) + (p >= n)) for p, n, weight in pairs)
    return float(won / total / 2) if total else math.nan


def same(a, b):
    return a == b or (a != a and b != b)


def fed(collector, rows):
    for row in rows:
        collector.update(*row)
    return collector


@given(rows, st.integers(1, 12))
def test_window_is_brute_force(rows, size):
    window = lib.WindowAUC(size)
    for i, row in enumerate(rows, 1):
        window.update(*row)
        assert same(window.get(), brute(rows[max(0, i - size) : i]))
    assert same(window.get(), window.tally().auc())


def test_a_large_window_is_exact():
    rows = streams.samples("heavy ties", 8000, 0.4)
    assert fed(lib.WindowAUC(3000), rows).get() == streams.exact_auc(rows[-3000:])


@pytest.mark.filterwarnings("ignore:only one class")
@given(weighted_rows.filter(bool))
def test_batch_is_brute_force(rows):
    y, s, w = zip(*rows)
    assert same(lib.roc_auc_score(y, s), brute(zip(y, s)))
    assert same(lib.Tally.from_samples(y, s).auc(), brute(zip(y, s)))
    assert same(lib.roc_auc_score(y, s, sample_weight=w), brute(rows))


@pytest.mark.parametrize("shape", streams.SHAPES)
def test_a_large_batch_is_exact(shape):
    rows = streams.samples(shape, 60000, 0.3 if len(shape) % 2 else 0.8)
    assert lib.roc_auc_score(*zip(*rows)) == streams.exact_auc(rows)
    rows += [(0, 1e308), (1, -1e308), (1, 10**400)]
    assert lib.roc_auc_score(*zip(*rows)) == streams.exact_auc(rows)


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(2, 12), weighted_rows, st.booleans()), min_size=1, max_size=4)
)
def test_bounds_hold_after_any_mix(shards):
    sketch, seen = lib.BucketAUC(shards[0][0]), []
    for bins, rows, merged in shards:
        sketch = sketch.merge(fed(lib.BucketAUC(bins), rows)) if merged else fed(sketch, rows)
        seen += rows
        want, (low, high) = brute(seen), sketch.bounds()
        assert 0 <= low <= want <= high <= 1 or (want != want and low != low)
        tally = sketch.tally()
        assert all(a[0] < b[0] for a, b in zip(tally, list(tally)[1:]))
        assert (tally.negatives, tally.positives) == (sketch.negatives, sketch.positives)
        assert lib.to_bytes(lib.from_bytes(lib.to_bytes(sketch))) == lib.to_bytes(sketch)


@given(weighted_rows)
def test_exact_while_the_scores_fit(rows):
    sketch = fed(lib.BucketAUC(max(2, len({row[1] for row in rows}))), rows)
    assert all(same(x, brute(rows)) for x in (*sketch.bounds(), *sketch.merge(sketch).bounds()))
    assert sketch.tally().exact


@given(st.lists(st.tuples(labels, st.floats(-1, 2), weights), max_size=30), st.integers(1, 9))
def test_grids_merge_bit_for_bit(rows, bins):
    whole, *parts = [
        fed(lib.GridAUC(-1, 2, bins=bins), part) for part in (rows, rows[1::2], rows[::2])
    ]
    assert lib.to_bytes(parts[0].merge(parts[1])) == lib.to_bytes(whole)
    assert whole.bounds()[0] <= brute(rows) <= whole.bounds()[1] or brute(rows) != brute(rows)


ORDERS = {"shuffled": list, **streams.ORDINARY_ORDERS, **streams.HOSTILE_ORDERS}


@settings(max_examples=80)
@given(
    st.sampled_from(list(streams.SHAPES)),
    st.sampled_from(["shuffled"] * 8 + list(ORDERS)),
    st.sampled_from([2, 3, 8, 20, 64]),
    st.sampled_from([0.02, 0.3, 0.9]),
    st.randoms(use_true_random=False),
)
def test_bounds_hold_however_samples_are_batched(shape, order, bins, rate, rng):
    rows = ORDERS[order](streams.samples(shape, 3000, rate, rng.randrange(1000)))
    want, weighted = streams.exact_auc(rows), lib.BucketAUC(bins)
    singly, batched, as_on_a_board = (
        fed(lib.BucketAUC(bins), rows),
        lib.BucketAUC(bins),
        Sketch(bins),
    )
    cuts = [0, *sorted(rng.sample(range(1, len(rows)), 9)), len(rows)]
    for start, end in zip(cuts, cuts[1:]):
        batched.update_many(*zip(*rows[start:end]))
        weighted.update_many(*zip(*[(y, s, 0.3 + y) for y, s in rows[start:end]]))
        if rng.random() < 0.5:
            batched.get(), weighted.get()
    for label, score in rows:
        as_on_a_board.add(label, score, 1)
    least, most, n, p, _ = as_on_a_board.pairs()
    bounds = [sketch.bounds() for sketch in (singly, batched, weighted)]
    for low, high in [*bounds, (least / (2 * n * p), most / (2 * n * p))]:
        assert low <= want <= high
    assert (batched.negatives, batched.positives) == (singly.negatives, singly.positives) == (n, p)


@given(rows, st.sampled_from([(2, 0.5), (None, 0.5), (1, math.nan), (0, "1"), (1, 0.5, -1)]))
def test_a_refused_call_changes_nothing(rows, bad):
    for collector in (fed(lib.BucketAUC(4), rows), fed(lib.WindowAUC(5), rows)):
        before = lib.to_bytes(collector)
        with pytest.raises((TypeError, ValueError)):
            collector.update(*bad)
        assert lib.to_bytes(collector) == before


@pytest.mark.parametrize("asks", [False, True])
@pytest.mark.parametrize(
    "new",
    [lambda: lib.BucketAUC(16), lambda: lib.WindowAUC(100), lambda: lib.GridAUC(0, 1, bins=16)],
)
def test_memory_stops_growing(new, asks):
    rng, collector, peaks = random.Random(1), new(), []
    tracemalloc.start()
    try:
        for count in (3000, 20000):
            for i in range(count):
                collector.update(i % 2, rng.random())
                if asks and i % 100 == 0:
                    collector.get()
            peaks.append(tracemalloc.get_traced_memory()[1])
    finally:
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 8000


def test_copies_go_on_like_the_original():
    from examples import KINDS, example, go_on

    for name in KINDS:
        objects = [example(name), copy.deepcopy(example(name)), copy.copy(example(name))]
        objects.append(pickle.loads(pickle.dumps(example(name))))
        assert len({lib.to_bytes(go_on(name, obj, 300, 500)) for obj in objects}) == 1


class Column:
    """Like a numpy column, as far as the package may know."""

    def __init__(self, values):
        self.values = values

    def tolist(self):
        return list(self.values)

    def __len__(self):
        return len(self.values)

    def __getitem__(self, where):
        return Column(self.values[where]) if isinstance(where, slice) else self.values[where]


class Series(Column):
    """Like a pandas column, which only `iloc` indexes by position."""

    def __init__(self, values):
        self.values = values
        self.iloc = type("Indexer", (), {"__getitem__": lambda _, where: Series(values[where])})()

    def __iter__(self):
        return iter(self.values)

    __getitem__ = None


@pytest.mark.parametrize(
    "wrap",
    [
        tuple,
        iter,
        Column,
        Series,
        lambda x: array("f", x),
        lambda x: map(Decimal, x),
        lambda x: map(Fraction, x),
    ],
)
def test_kinds_of_column(wrap):
    y, s = [0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]
    sketch = lib.BucketAUC()
    sketch.update_many(wrap(y), wrap(s))
    assert sketch.get() == lib.roc_auc_score(wrap(y), wrap(s)) == 0.75


def test_fractions_are_not_rounded():
    third = Fraction(1, 3)
    assert lib.roc_auc_score([0, 1], [third, third + Fraction(1, 10**30)]) == 1


def test_a_grid_takes_a_long_decimal():
    assert fed(lib.GridAUC(0, 1), [(0, 0.1), (1, Decimal(1) / 3)]).get() == 1


def test_short_decimals_can_be_saved():
    sketch = fed(lib.BucketAUC(), [(0, Decimal("0.1")), (1, Decimal("0.10")), (1, Decimal("0.3"))])
    assert lib.from_bytes(lib.to_bytes(sketch)).get() == 0.75


def test_one_class_warns():
    with pytest.warns(RuntimeWarning, match="one class"):
        assert math.isnan(lib.roc_auc_score([0, 0], [0.1, 0.2]))


@settings(max_examples=400)
@given(st.sampled_from(["bucket", "grid", "window", "rolling", "drift", "pending"]), st.data())
def test_a_resealed_change_is_refused_or_usable(name, data):
    from examples import fixture
    from support import sealed

    blob = bytearray(lib.to_bytes(fixture(name))[:-4])
    blob[data.draw(st.integers(5, len(blob) - 1))] = data.draw(st.integers(0, 255))
    try:
        obj = lib.from_bytes(sealed(bytes(blob)))
    except lib.StateError:
        return
    assert type(obj).__name__ in repr(obj)
