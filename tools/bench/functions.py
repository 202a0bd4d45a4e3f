# SPDX-License-Identifier: MIT
"""Every other public function, from columns to answer, beside its counterpart if it has one."""

from __future__ import annotations

from argparse import Namespace
from functools import partial
from typing import Any, Callable, Iterator

import numpy as np
import streams
from scipy import stats
from sklearn import calibration, isotonic, metrics

import auc_lite as lib
from auc_lite import plot

from . import agree, figure, race, table
from .speed import columns

tally = lib.Tally.from_samples


def classes(y: Any, s: Any) -> list[Any]:
    y, s = np.asarray(y), np.asarray(s)
    return [s[y == 1], s[y == 0]]


def youden(y: Any, s: Any, w: Any) -> float:
    fpr, tpr, _ = metrics.roc_curve(y, s, sample_weight=w)
    return np.max(tpr - fpr)


def our_youden(y: Any, s: Any, w: Any) -> float:
    best = lib.best_threshold(tally(y, s, w))
    return best.tpr - best.fpr


def platt(y: Any, s: Any, w: Any) -> float:
    return calibration._SigmoidCalibration().fit(s, y, w and np.array(w)).predict([0.5])[0]


def named(name: str, part: Any = None, **options: Any) -> list[Callable[..., Any]]:
    def call(module: Any, y: Any, s: Any, w: Any) -> Any:
        result = getattr(module, name)(y, s, sample_weight=w, **options)
        return result if part is None else result[part]

    return [partial(call, lib), partial(call, metrics)]


# Those whose counterpart takes no weights are marked with a star.
PAIRS = {
    "`roc_auc_score`": named("roc_auc_score"),
    "`roc_auc_score(max_fpr)`": named("roc_auc_score", max_fpr=0.1),
    "`average_precision_score`": named("average_precision_score"),
    "`roc_curve`": named("roc_curve", slice(2)),
    "`precision_recall_curve`": named("precision_recall_curve", 0),
    "`auc` *": [
        lambda y, s, w, f=f: f(list(range(len(s))), s) / len(s) for f in (lib.auc, metrics.auc)
    ],
    "`best_threshold`": [our_youden, youden],
    "`at_threshold`": [
        lambda y, s, w: lib.at_threshold(tally(y, s, w), 0.5).tpr,
        lambda y, s, w: metrics.confusion_matrix(
            y, np.asarray(s) >= 0.5, sample_weight=w, normalize="true"
        )[1, 1],
    ],
    "`ks_statistic` *": [
        lambda y, s, w: lib.ks_statistic(tally(y, s)),
        lambda y, s, w: stats.ks_2samp(*classes(y, s), method="asymp").statistic,
    ],
    "`mann_whitney` *": [
        lambda y, s, w: lib.mann_whitney(tally(y, s)),
        lambda y, s, w: stats.mannwhitneyu(*classes(y, s), method="asymptotic"),
    ],
    "`calibration_points` *": [
        lambda y, s, w: [point[1] for point in lib.calibration_points(tally(y, s))],
        lambda y, s, w: calibration.calibration_curve(y, s, n_bins=10)[0],
    ],
    "`fit_isotonic`": [
        lambda y, s, w: lib.fit_isotonic(tally(y, s, w))(0.5),
        lambda y, s, w: isotonic.IsotonicRegression().fit(s, y, w).predict([0.5])[0],
    ],
    "`fit_platt`": [lambda y, s, w: lib.fit_platt(tally(y, s, w))(0.5), platt],
}


def paired_rows() -> Iterator[list[str]]:
    small = streams.samples("probabilities", 1000, 0.3, seed=14)
    large = streams.samples("probabilities", 100000, 0.3, seed=14)
    inputs = [
        (*columns(small[:100]), None),
        (*columns(small), None),
        (*columns([(y, round(s, 2)) for y, s in small]), None),
        (*columns(streams.ORDINARY_ORDERS["ascending"](small)), None),
        (*columns(small), [0.1 + i % 7 / 3 for i in range(1000)]),
        (*map(np.array, columns(small)), None),
        (*columns(large), None),
        (*columns(large), [0.1 + i % 7 / 3 for i in range(100000)]),
    ]
    for name, pair in PAIRS.items():
        row = [name.rstrip(" *")]
        for y, s, w in inputs:
            if w and name.endswith("*"):
                row.append("")
                continue
            times, answers = race(*[partial(f, y, s, w) for f in pair])
            if name == "`roc_curve`":  # The peer's rounding keeps a few more points of a line.
                answers = [metrics.auc(*curve) for curve in answers]
            agree(*answers, 1e-3 if "platt" in name else 1e-9)
            row.append(figure(times[1] / times[0]))
        yield row


def multiclass_rows() -> Iterator[list[str]]:
    rng = np.random.default_rng(15)
    for options in (
        {"multi_class": "ovr"},
        {"multi_class": "ovo"},
        {"average": "micro"},
        {"average": "samples"},
    ):
        row = [", ".join(f"`{key}={value}`" for key, value in options.items())]
        for count in (100, 1000, 3000 if "samples" in options.values() else 100000):
            y, s = rng.integers(4, size=count), rng.dirichlet([1] * 4, count).tolist()
            y = (y if "multi_class" in options else np.eye(4, dtype=int)[y]).tolist()
            runners = [partial(m.roc_auc_score, y, s, **options) for m in (lib, metrics)]
            times, answers = race(*runners, rounds=5)
            agree(*answers)
            row.append(figure(times[1] / times[0]))
        yield row


def feed(obj: Any, y: Any, s: Any, *more: Any) -> Any:
    obj.update_many(y, s, *more)
    return obj


def pending(y: Any, s: Any) -> None:
    store = lib.PendingScores()
    for key, score in enumerate(s):
        store.add(key, score)
        store.pop(key - 100)


ALONE = {
    "`Tally.from_samples`": tally,
    "`roc_points`, `pr_points`": lambda y, s: [
        f(tally(y, s)) for f in (lib.roc_points, lib.pr_points)
    ],
    "`confidence_interval`": lambda y, s: lib.confidence_interval(tally(y, s)),
    "`compare_auc`": lambda y, s: lib.compare_auc(tally(y, s), tally(y, s[::-1])),
    "`delong_test`": lambda y, s: lib.delong_test(y, s, s[::-1]),
    "`feature_auc`, two columns": lambda y, s: lib.feature_auc(y, {"a": s, "b": s[::-1]}),
    "`RollingAUC`, fed and asked": lambda y, s: feed(
        lib.RollingAUC(len(y) // 24), y, s, range(len(y))
    ).get(),
    "`DriftMonitor`, fed": lambda y, s: feed(lib.DriftMonitor(), y, s),
    "`PendingScores`, add and pop": pending,
    "`BucketAUC`, fed, saved, opened, merged": lambda y, s: lib.BucketAUC().merge(
        lib.from_bytes(lib.to_bytes(feed(lib.BucketAUC(), y, s)))
    ),
    "`plot.roc`": lambda y, s: plot.roc(tally(y, s)),
}


def alone_rows() -> Iterator[list[str]]:
    inputs = [columns(streams.samples("probabilities", n, 0.3, 16)) for n in (10**3, 10**5)]
    for name, function in ALONE.items():
        times = [race(partial(function, *data), rounds=5)[0][0] for data in inputs]
        yield [name, *(figure(1000 * seconds) for seconds in times)]


def run(options: Namespace) -> None:
    kinds = ["100", "1,000", "tied", "sorted", "weighted", "arrays", "100,000", "weighted"]
    table(["vs scikit-learn or SciPy", *kinds], paired_rows())
    table(["`roc_auc_score`, 4 columns", "100", "1,000", "Large"], multiclass_rows())
    table(["Milliseconds", "1,000 rows", "100,000"], alone_rows())
