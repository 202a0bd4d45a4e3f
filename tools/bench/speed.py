# SPDX-License-Identifier: MIT
"""The collectors and the batch AUC beside what people would use instead."""

from __future__ import annotations

import random
from argparse import Namespace
from functools import partial
from itertools import chain, count
from typing import Any, Callable, Iterator

import numpy
import pandas
import streams
from datasketches import tdigest_double
from river.metrics import ROCAUC
from river.utils import Rolling
from scipy import special
from sklearn.metrics import roc_auc_score

import auc_lite as lib

from . import agree, figure, race, table

RIVER = partial(ROCAUC, decimals=3)


def one_by_one(new: Callable[[], Any], labels: Any, scores: Any, weights: Any) -> float:
    metric = new()
    if weights:
        for y, s, w in zip(labels, scores, weights):
            metric.update(y, s, w)
    else:
        for y, s in zip(labels, scores):
            metric.update(y, s)
    return metric.get()


def asking(metric: Any, labels: Any, scores: Any, every: int) -> float:
    if every == 1:
        for y, s in zip(labels, scores):
            metric.update(y, s)
            auc = metric.get()
        return auc
    for start in range(0, len(labels), every):
        for y, s in zip(labels[start : start + every], scores[start : start + every]):
            metric.update(y, s)
        auc = metric.get()
    return auc


def at_once(labels: Any, scores: Any, weights: Any) -> float:
    sketch = lib.BucketAUC()
    sketch.update_many(labels, scores, weights)
    return sketch.get()


def digests(labels: Any, scores: Any) -> list[Any]:
    classes = [tdigest_double(200), tdigest_double(200)]
    for y, s in zip(labels, scores):
        classes[y].update(s)
    return classes


def columns(rows: streams.Rows) -> tuple[list[int], list[float]]:
    """With the floats made afresh in this order, as reading a file would leave them."""
    return [y for y, _ in rows], [s * 1.0 for _, s in rows]


def stream_rows() -> Iterator[list[str]]:
    def make(size: int, rate: float = 0.3) -> streams.Rows:
        return streams.samples("probabilities", size, rate, seed=11)

    rng = random.Random(11)
    for name, rows, w in (
        ("1,000,000", make(10**6), None),
        ("100,000", make(10**5), None),
        ("10,000", make(10**4), None),
        ("1,000", make(10**3), None),
        ("2% positives", make(10**5, 0.02), None),
        ("Two decimals", [(y, round(s, 2)) for y, s in make(10**5)], None),
        ("Sorted", streams.ORDINARY_ORDERS["ascending"](make(10**5)), None),
        ("Drifting", streams.ORDINARY_ORDERS["drifting"](make(10**5)), None),
        ("Whole weights", make(10**5), [1 + i % 4 for i in range(10**5)]),
        ("Fractional weights", make(10**5), [rng.uniform(0.1, 3) for _ in range(10**5)]),
    ):
        y, s = columns(rows)
        news = RIVER, lib.BucketAUC, partial(lib.GridAUC, 0, 1)
        runners = [partial(one_by_one, new, y, s, w) for new in news]
        times, answers = race(*runners, partial(at_once, y, s, w), partial(digests, y, s))
        agree(answers[1:4], answers[0], 1e-3)
        ranks = [answers[4][0].get_rank(x) for label, x in rows if label]
        agree(answers[3], sum(ranks) / len(ranks), 0.02)
        ratios = times[0] / times[1], times[0] / times[2], times[4] / times[3]
        yield [name, figure(times[1] / len(y) * 1e9), *(f"{x:.2f}" for x in ratios)]


class Hourly:
    """A RollingAUC whose samples come a second apart."""

    def __init__(self) -> None:
        self.rolling, self.times = lib.RollingAUC(), count()
        self.get = self.rolling.get

    def update(self, label: int, score: float) -> None:
        self.rolling.update(label, score, next(self.times))


def reading_rows() -> Iterator[list[str]]:
    """How dashboards read: each collector, asked after so many updates, beside River asked so."""
    y, s = columns(streams.samples("probabilities", 90000, 0.3, seed=12))
    news = {"`BucketAUC`": lib.BucketAUC, "`GridAUC`": partial(lib.GridAUC, 0, 1)}
    for name, new in {**news, "`RollingAUC`": Hourly}.items():
        row = [name]
        for every, length in ((1, 500), (100, 10000), (10000, 60000)):
            filled = [make() for make in (RIVER, new)]
            for metric in filled:
                asking(metric, y[:30000], s[:30000], 30000)
            part = y[30000:][:length], s[30000:][:length]
            times, answers = race(*[partial(asking, x, *part, every) for x in filled], rounds=3)
            agree(*answers, 0.03)  # They may have had different numbers of turns.
            row.append(f"{times[1] / length * 1e6:.3g} ({figure(times[0] / times[1])})")
        yield row


def window_rows() -> Iterator[list[str]]:
    for size in (100, 1000, 10000, 100000):
        y, s = columns(streams.samples("probabilities", max(100000, 2 * size), 0.3, seed=12))
        news = partial(Rolling, ROCAUC, window_size=size), partial(lib.WindowAUC, size)
        times, answers = race(
            *[lambda new=new, y=y, s=s: asking(new(), y, s, 1) for new in news], rounds=5
        )
        agree(*answers)
        yield [f"{size:,}", figure(times[1] / len(y) * 1e9), f"{times[0] / times[1]:.2f}"]


def monitor_rows() -> Iterator[list[str]]:
    y, s = columns(streams.samples("probabilities", 100000, 0.3, seed=12))

    def timed(new: Callable[[], Any]) -> None:
        metric = new()
        for now, (label, score) in enumerate(zip(y, s)):
            metric.update(label, score, now)

    for new in (lib.RollingAUC, lib.DriftMonitor):
        times, _ = race(partial(one_by_one, RIVER, y, s, None), partial(timed, new))
        name = f"`{new.__name__}.update`, {times[1] / len(y) * 1e6:.1f} µs"
        yield [name, "River's `ROCAUC`, which does less", figure(times[0] / times[1])]


def multiclass_rows() -> Iterator[list[str]]:
    rng = numpy.random.default_rng(13)
    labels = rng.integers(10, size=100000)
    rows = special.softmax(rng.normal(size=(100000, 10)) + 2 * numpy.eye(10)[labels], axis=1)
    want, labels, rows = (
        roc_auc_score(labels, rows, multi_class="ovr"),
        labels.tolist(),
        rows.tolist(),
    )

    def theirs() -> float:
        metrics = [RIVER() for _ in range(10)]
        for label, row in zip(labels, rows):
            for k, metric in enumerate(metrics):
                metric.update(label == k, row[k])
        return sum(metric.get() for metric in metrics) / 10

    ours = partial(one_by_one, partial(lib.MulticlassAUC, 10), labels, rows, None)
    times, answers = race(theirs, ours, rounds=3)
    name = f"`MulticlassAUC.update`, 10 classes, error {abs(answers[1] - want):.0e}"
    yield [name, "A River `ROCAUC` a class", figure(times[0] / times[1])]

    y, s = columns(streams.samples("probabilities", 10**6, 0.3, seed=13))
    users = rng.integers(100000, size=10**6).tolist()

    def with_pandas() -> float:
        groups = pandas.DataFrame({"y": y, "s": s, "user": users}).groupby("user")
        found = [(roc_auc_score(g.y, g.s), len(g)) for _, g in groups if 0 < g.y.sum() < len(g)]
        return sum(auc * size for auc, size in found) / sum(size for _, size in found)

    times, answers = race(with_pandas, partial(lib.grouped_auc, y, s, users), rounds=1)
    agree(*answers)
    name = "`grouped_auc`, a million rows in 100,000 groups"
    yield [name, "pandas `groupby` with scikit-learn", figure(times[0] / times[1])]


def batch_rows() -> Iterator[list[str]]:
    from rapidstats.metrics import roc_auc

    for size in (100, 1000, 10**4, 10**5, 10**6):
        lists = columns(streams.samples("probabilities", size, 0.3, seed=13))
        arrays = [numpy.array(column) for column in lists]
        times, answers = race(
            *[partial(f, *x) for x in (lists, arrays) for f in (lib.roc_auc_score, roc_auc_score)],
            partial(roc_auc, *arrays),
        )
        agree(answers, answers[1])
        ratios = times[1] / times[0], times[3] / times[2], times[4] / times[2]
        yield [f"{size:,}", figure(times[0] * 1e6), *map(figure, ratios)]


def run(options: Namespace) -> None:
    header = [
        "`BucketAUC.update` vs River",
        "`GridAUC.update` vs River",
        "`update_many` vs t-digest",
    ]
    table(["Samples", "`BucketAUC.update`, ns", *header], stream_rows())
    table(["`WindowAUC` size", "Update and get, ns", "vs River"], window_rows())
    header = ["Lists vs scikit-learn", "Arrays vs scikit-learn", "Arrays vs rapidstats"]
    table(["`roc_auc_score` rows", "From lists, µs", *header], batch_rows())
    table(["µs a sample (vs River)", "Read every 1", "Every 100", "Every 10,000"], reading_rows())
    table(["Work", "Peer", "Times faster"], chain(monitor_rows(), multiclass_rows()))
