# SPDX-License-Identifier: MIT
"""Every value that tools/make_reference.py wrote."""

import json

from support import HERE, SINGLE, TOLERANCE, contains, near

import auc_lite as lib


def calls(*names):
    found = set()
    with open(HERE + "reference.jsonl") as file:
        for line in file:
            line = json.loads(line)
            if "data" in line:
                data = line["data"]
            elif line.get("call") in names:
                found.add(line["call"])
                yield line["call"], data, line["options"], line["want"]
    assert len(found) == len(names)


def tally(data, column="s"):
    return lib.Tally.from_samples(data["y"], data[column], data["w"])


def test_scores():
    for name, data, options, want in calls("roc_auc_score", "average_precision_score"):
        near(getattr(lib, name)(data["y"], data["s"], sample_weight=data["w"], **options), want)


def test_curves():
    for name, data, options, want in calls("roc_curve", "precision_recall_curve"):
        near(getattr(lib, name)(data["y"], data["s"], sample_weight=data["w"], **options), want)
        if name == "roc_curve" and not options["drop_intermediate"]:
            near(lib.roc_points(tally(data)), list(zip(*want)))
        elif not options["drop_intermediate"]:
            near(lib.pr_points(tally(data))[::-1], list(zip(want[1], want[0], want[2])))
    for _, data, _, want in calls("auc"):
        fpr, tpr, _ = lib.roc_curve(data["y"], data["s"], sample_weight=data["w"])
        near([lib.auc(fpr, tpr), lib.auc(fpr[::-1], tpr[::-1])], [want, want])


def test_collectors():
    for _, data, _, want in calls("collectors"):
        bucket, window = lib.BucketAUC(32), lib.WindowAUC(100)
        grid, small = lib.GridAUC(0, 1, bins=8), lib.BucketAUC(4)
        for collector in (bucket, grid, small):
            collector.update_many(data["y"], data["s"], data["w"])
            contains(collector.bounds(), want)
        for i, label in enumerate(data["y"]):
            for _ in range(data["w"][i] if data["w"] else 1):
                window.update(label, data["s"][i])
        for exact in (bucket, window, tally(data)):
            near((exact.get(), exact.tally().auc()) + exact.bounds(), [want] * 4)


def test_thresholds():
    for _, data, options, want in calls("at_threshold"):
        c = lib.at_threshold(tally(data), **options)
        near([c.tn, c.fp, c.fn, c.tp, c.precision, c.recall, c.f1], want)
    for _, data, options, want in calls("best_threshold"):
        near(lib.best_threshold(tally(data), **options).threshold, want)


def test_statistics():
    names = "ks_statistic", "mann_whitney", "standard_error", "confidence_interval"
    for name, data, options, want in calls(*names):
        near(getattr(lib, name)(tally(data), **options), want)
    for _, data, _, want in calls("delong_test"):
        near(lib.delong_test(data["y"], data["s"], data["t"], sample_weight=data["w"]), want)
    for _, data, options, want in calls("compare_auc"):
        result = lib.compare_auc(tally(data), tally(data, "t"), **options)
        near([result.difference, result.p], want)


def test_groups_and_clusters():
    for _, data, options, want in calls("grouped_auc"):
        near(lib.grouped_auc(data["y"], data["s"], sample_weight=data["w"], **options), want)
    for _, data, options, want in calls("clustered_test"):
        z, p = lib.delong_test(data["y"], data["s"], data["t"], **options)
        near(z, want[0])
        near(p, want[1], 5e-4)  # Student's tail is an expansion.


def test_calibration():
    for _, data, options, want in calls("calibration_points"):
        near([point[:2] for point in lib.calibration_points(tally(data), **options)], want)
    for name, data, options, want in calls("fit_isotonic", "fit_platt"):
        fit = getattr(lib, name)(tally(data))
        tolerance = TOLERANCE if name == "fit_isotonic" else 1e-5 if SINGLE else 1e-7
        near([fit(score) for score in options["at"]], want, tolerance)
