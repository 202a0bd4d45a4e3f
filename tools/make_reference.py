# SPDX-License-Identifier: MIT
"""Write tests/portable/reference.jsonl from scikit-learn, SciPy and pair counting in fractions.

Nothing here imports auc_lite. Inputs are multiples of 1/64, which single precision holds exactly.
Each line is the versions, or a "data" set, or a "call" on the last data with what it must give.
"""

from __future__ import annotations

import json
import math
import os
import random
import sys
import warnings
from fractions import Fraction
from statistics import mean, variance
from typing import Any, Iterator

import environments as env


def plain(x: Any) -> Any:
    """JSON that MicroPython reads: NaN is null, and infinity a string."""
    x = x.tolist() if hasattr(x, "tolist") else x
    if isinstance(x, (list, tuple)):
        return [plain(item) for item in x]
    return None if x != x else "inf" if x == math.inf else float(f"{float(x):.15g}")


def placements(y: list[int], s: list[float]) -> list[list[Fraction]]:
    """For each negative, then each positive, the share of its pairs that are ranked rightly."""
    classes = [[x for label, x in zip(y, s) if label == side] for side in (0, 1)]
    won = [[Fraction((p > n) + (p >= n), 2) for p in classes[1]] for n in classes[0]]
    return [[mean(row) for row in won], [mean(column) for column in zip(*won)]]


def clustered_test(y: list[int], gains: list[list[Fraction]], clusters: list[int]) -> list[float]:
    """Obuchowski's variance of a difference, with each cluster's leverage allowed for."""
    from scipy import stats

    difference, pulls, effective = mean(gains[0]), dict.fromkeys(clusters, 0.0), []
    for side, values in enumerate(gains):
        own = [cluster for label, cluster in zip(y, clusters) if label == side]
        for cluster, value in zip(own, values):
            leverage = own.count(cluster) / len(own)
            pulls[cluster] += (value - difference) / len(own) / math.sqrt(1 - leverage)
        effective.append(len(own) ** 2 / sum(own.count(cluster) ** 2 for cluster in pulls))
    z = difference / math.hypot(*pulls.values())
    return [z, 2 * stats.t.sf(abs(z), min(effective) - 1)]


def grouped_calls(y: list[int], s: list[float], w: Any) -> Iterator[tuple]:
    import pandas as pd
    from sklearn.metrics import roc_auc_score

    groups = [i % 3 for i in range(len(y))]
    frame = pd.DataFrame({"y": y, "s": s, "w": w or 1.0, "group": groups}).query("w > 0")
    parts = [part for _, part in frame.groupby("group") if part.y.nunique() == 2]
    areas = [roc_auc_score(part.y, part.s, sample_weight=part.w) for part in parts]
    for weighting, weights in (
        ("equal", [1] * len(parts)),
        ("samples", [part.w.sum() for part in parts]),
        ("pairs", [part.groupby("y").w.sum().prod() for part in parts]),
    ):
        want = sum(a * b for a, b in zip(areas, weights)) / sum(weights)
        yield "grouped_auc", {"groups": groups, "weighting": weighting}, want


def binary_calls(y: list[int], s: list[float], t: list[float], w: Any) -> Iterator[tuple]:
    import numpy as np
    from scipy import optimize, special, stats
    from sklearn import calibration, isotonic, metrics

    weighted = {"sample_weight": w}
    for drop in (True, False):
        options = {"drop_intermediate": drop}
        yield "roc_curve", options, metrics.roc_curve(y, s, **options, **weighted)
        if any(y):
            curve = metrics.precision_recall_curve(y, s, **options, **weighted)
            yield "precision_recall_curve", options, curve
    for max_fpr in (None, 0.125, 0.7):
        area = metrics.roc_auc_score(y, s, max_fpr=max_fpr, **weighted)
        yield "roc_auc_score", {"max_fpr": max_fpr}, area
    if len(set(y)) == 1:
        return
    yield from grouped_calls(y, s, w)
    yield "average_precision_score", {}, metrics.average_precision_score(y, s, **weighted)
    fpr, tpr, thresholds = metrics.roc_curve(y, s, drop_intermediate=False, **weighted)
    yield "auc", {}, metrics.auc(fpr, tpr)
    yield "ks_statistic", {}, max(abs(tpr - fpr))
    yield "best_threshold", {}, thresholds[np.argmax(np.round(tpr - fpr, 12))]
    yield "best_threshold", {"max_fpr": 0.25}, thresholds[np.argmax(tpr * (fpr <= 0.25))]
    reach = np.flatnonzero(fpr == fpr[tpr >= 0.75].min())[-1]
    yield "best_threshold", {"min_recall": 0.75}, thresholds[reach]
    called = [int(x >= 0.5) for x in s]
    counts = metrics.confusion_matrix(y, called, **weighted).ravel().tolist()
    rates = metrics.precision_recall_fscore_support(y, called, average="binary", **weighted)[:3]
    yield "at_threshold", {"threshold": 0.5}, counts + list(rates)
    probes = [-1, 0.25, 0.3125, 0.5078125, 0.75, 2]
    fit = isotonic.IsotonicRegression(out_of_bounds="clip").fit(s, y, **weighted)
    yield "fit_isotonic", {"at": probes}, fit.predict(probes)
    ys, xs, ws = np.array(y), np.array(s), np.array(w or [1.0] * len(y))
    targets = np.where(ys, 1 - 1 / (ws @ ys + 2), 1 / (ws @ (1 - ys) + 2))

    def gradient(ab: Any) -> list[float]:
        errors = ws * (special.expit(ab[0] * xs + ab[1]) - targets)
        return [errors @ xs, errors.sum()]

    a, b = optimize.root(gradient, [0, 0], tol=1e-13).x
    yield "fit_platt", {"at": probes}, special.expit(a * np.array(probes) + b)
    if any(x % 1 for x in w or ()):
        return
    y, s, t = (np.repeat(column, w or 1).tolist() for column in (y, s, t))
    rates, means = calibration.calibration_curve(y, s, n_bins=4)
    yield "calibration_points", {"bins": 4}, list(zip(means, rates))
    classes = [[x for label, x in zip(y, s) if label == side] for side in (1, 0)]
    yield "mann_whitney", {}, list(stats.mannwhitneyu(*classes, method="asymptotic"))
    own, other = placements(y, s), placements(y, t)
    area, error = mean(own[0]), math.sqrt(sum(variance(side) / len(side) for side in own))
    yield "collectors", {}, area
    yield "standard_error", {}, error
    ends = np.clip(float(area) + stats.norm.ppf([0.05, 0.95]) * error, 0, 1)
    yield "confidence_interval", {"level": 0.9, "method": "delong"}, ends
    gains = [[a - b for a, b in zip(*pair)] for pair in zip(own, other)]
    z = mean(gains[0]) / math.sqrt(sum(variance(side) / len(side) for side in gains))
    yield "delong_test", {}, [z, 2 * stats.norm.sf(abs(z))]
    if not w:
        clusters = [i * i % 19 for i in range(len(y))]
        yield "clustered_test", {"clusters": clusters}, clustered_test(y, gains, clusters)
    z = mean(gains[0]) / math.sqrt(sum(variance(side) / len(side) for side in own + other))
    yield "compare_auc", {"method": "delong"}, [mean(gains[0]), 2 * stats.norm.sf(abs(z))]


def matrix_calls(y: list[Any], s: list[list[float]], w: Any) -> Iterator[tuple]:
    import numpy as np
    from sklearn import metrics

    is_multilabel = isinstance(y[0], list)
    averages = ["macro", "weighted", "micro", None] + ["samples"] * is_multilabel
    calls = [("average_precision_score", {"average": average}) for average in averages]
    more = [{}, {"max_fpr": 0.5}] if is_multilabel else [{"multi_class": "ovr"}]
    calls += [("roc_auc_score", {"average": a, **extra}) for a in averages for extra in more]
    if not is_multilabel and not w:
        calls += [("roc_auc_score", {"average": a, "multi_class": "ovo"}) for a in averages[:2]]
        calls += [("roc_auc_score", {"multi_class": "ovo", "labels": sorted(set(y))})]
    for name, options in calls:
        yield (
            name,
            options,
            getattr(metrics, name)(np.array(y), np.array(s), sample_weight=w, **options),
        )


def lines() -> Iterator[dict[str, Any]]:
    import numpy
    import scipy
    import sklearn

    yield {"versions": {m.__name__: m.__version__ for m in (numpy, scipy, sklearn)}}
    rng = random.Random(2027)

    def scores(y: list[int], levels: int, separation: float) -> list[float]:
        raw = [rng.gauss(0.5 + separation * (label - 0.5), 0.2) for label in y]
        return [min(1, max(0, round(x * levels) / levels)) for x in raw]

    def with_calls(data: dict[str, Any], calls: Any) -> Iterator[dict[str, Any]]:
        yield {"data": data}
        for name, options, want in calls(*data.values()):
            yield {"call": name, "options": options, "want": plain(want)}

    for size, levels, separation, weights, labels in (
        (20, 64, 0.25, None, (0, 1)),
        (30, 4, 0.25, None, (0, 0, 1)),
        (16, 64, -0.2, None, (0, 1, 1)),
        (12, 64, 0.9, None, (0, 1)),
        (20, 16, 0.2, (0, 1, 2, 5), (0, 1)),
        (20, 16, 0.2, (0, 0.125, 1, 2.75), (0, 1)),
        (5, 16, 0, None, (0,)),
        (5, 16, 0, None, (1,)),
    ):
        y = [rng.choice(labels) for _ in range(size)]
        w = weights and [rng.choice(weights) for _ in y]
        data = {"y": y, "s": scores(y, levels, separation), "t": scores(y, 8, 0.1), "w": w}
        yield from with_calls(data, binary_calls)
    for weighted in (False, True):
        w = [rng.choice((0.5, 1, 3)) for _ in range(14)] if weighted else None
        y = [rng.choice([2, 3, 5, 8] if weighted else "abcd") for _ in range(10)]
        y += [2, 3, 5, 8] if weighted else list("abcd")
        cuts = [[0, *sorted(rng.randrange(17) for _ in range(3)), 16] for _ in y]
        s = [[(b - a) / 16 for a, b in zip(row, row[1:])] for row in cuts]
        yield from with_calls({"y": y, "s": s, "w": w}, matrix_calls)
        y = [rng.sample([0, 1, rng.randrange(2)], 3) for _ in range(14)]
        s = [scores(row, 8, 0.2) for row in y]
        yield from with_calls({"y": y, "s": s, "w": w}, matrix_calls)


if __name__ == "__main__":
    python = env.peers()
    if sys.executable != str(python):
        os.execv(python, [str(python), __file__])
    warnings.simplefilter("ignore")
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines())
    (env.ROOT / "tests" / "portable" / "reference.jsonl").write_text(text)
