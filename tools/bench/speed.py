# SPDX-License-Identifier: MIT
"""The collectors and the batch AUC beside what people would use instead."""

from __future__ import annotations

from argparse import Namespace
from functools import partial
from typing import Any, Callable, Iterator

import streams
from datasketches import tdigest_double
from river.metrics import ROCAUC
from river.utils import Rolling
from sklearn.metrics import roc_auc_score

import auc_lite as lib

from . import agree, figure, race, table


def one_by_one(new: Callable[[], Any], labels: Any, scores: Any, weights: Any) -> float:
    metric = new()
    if weights:
        for y, s, w in zip(labels, scores, weights):
            metric.update(y, s, w)
    else:
        for y, s in zip(labels, scores):
            metric.update(y, s)
    return metric.get()


def asking(new: Callable[[], Any], labels: Any, scores: Any) -> float:
    metric = new()
    for y, s in zip(labels, scores):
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
    def make(count: int, rate: float = 0.3) -> streams.Rows:
        return streams.samples("probabilities", count, rate, seed=11)

    for name, rows in (
        ("1,000,000 shuffled", make(10**6)),
        ("100,000 shuffled", make(10**5)),
        ("10,000 shuffled", make(10**4)),
        ("100,000, 2% positives", make(10**5, 0.02)),
        ("100,000, two decimals", [(y, round(s, 2)) for y, s in make(10**5)]),
        ("100,000 sorted", streams.ORDINARY_ORDERS["ascending"](make(10**5))),
        ("100,000 drifting", streams.ORDINARY_ORDERS["drifting"](make(10**5))),
        ("100,000 weighted", make(10**5)),
    ):
        y, s = columns(rows)
        w = [1 + i % 4 for i in range(len(y))] if "weighted" in name else None
        news = partial(ROCAUC, decimals=3), lib.BucketAUC, partial(lib.GridAUC, 0, 1)
        runners = [partial(one_by_one, new, y, s, w) for new in news]
        times, answers = race(*runners, partial(at_once, y, s, w), partial(digests, y, s))
        agree(answers[1:4], answers[0], 1e-3)
        ranks = [answers[4][0].get_rank(x) for label, x in rows if label]
        agree(answers[3], sum(ranks) / len(ranks), 0.02)
        ratios = times[0] / times[1], times[0] / times[2], times[4] / times[3]
        yield [name, figure(times[1] / len(y) * 1e9), *(f"{x:.2f}" for x in ratios)]


def window_rows() -> Iterator[list[str]]:
    y, s = columns(streams.samples("probabilities", 100000, 0.3, seed=12))
    for size in (100, 1000, 10000):
        news = partial(Rolling, ROCAUC, window_size=size), partial(lib.WindowAUC, size)
        times, answers = race(*[partial(asking, new, y, s) for new in news])
        agree(*answers)
        yield [f"{size:,}", figure(times[1] / len(y) * 1e9), f"{times[0] / times[1]:.2f}"]


def batch_rows() -> Iterator[list[str]]:
    import numpy
    from rapidstats.metrics import roc_auc

    for count in (100, 1000, 10**4, 10**5, 10**6):
        lists = columns(streams.samples("probabilities", count, 0.3, seed=13))
        arrays = [numpy.array(column) for column in lists]
        times, answers = race(
            *[partial(f, *x) for x in (lists, arrays) for f in (lib.roc_auc_score, roc_auc_score)],
            partial(roc_auc, *arrays),
        )
        agree(answers, answers[1])
        ratios = times[1] / times[0], times[3] / times[2], times[4] / times[2]
        yield [f"{count:,}", figure(times[0] * 1e6), *map(figure, ratios)]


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
