# SPDX-License-Identifier: MIT
"""The score command."""

from __future__ import annotations

import gc
import os
from argparse import Namespace
from dataclasses import replace
from typing import Callable

from .._collect.bucket import BucketAUC
from .._platform.files import replace_file
from .._state.files import save
from . import WORSE, Refusal, warn
from .options import rate, reading_of
from .paths import check_paths
from .read.cells import NUMBER
from .read.columns import Reading, Wanted
from .read.files import LabelFile
from .read.times import zone_named
from .report.compare import gate_failure
from .report.data import print_report
from .report.measure import Baseline, part_summary, score_report
from .report.summaries import summary
from .samples import Samples

# Each option that makes sense only with one of some others.
NEEDS = {
    "labels": "on",
    "on": "labels baseline",
    "positives": "negatives",
    "negatives": "positives",
    "fail_if_worse": "baseline",
    "timezone": "time",
    "weighting": "by",
    "all_groups": "by",
}
# Each option that makes no sense with any of some others.
EXCLUDES = {
    "weight": "count",
    "positives": "files labels label pos_label class_scores",
    "max_fpr": "min_recall",
    "class_scores": "score pos_label predicted by time baseline threshold max_fpr min_recall"
    " buckets save",
}


def _check(options: Namespace) -> None:
    given = {name for name, value in vars(options).items() if value or type(value) in (float, str)}

    def flag(name: str) -> str:
        return "FILE" if name == "files" else "--" + name.replace("_", "-")

    for name in sorted(given):
        if name in NEEDS and given.isdisjoint(NEEDS[name].split()):
            raise Refusal(f"{flag(name)} needs " + " or ".join(map(flag, NEEDS[name].split())))
        for other in given.intersection(EXCLUDES.get(name, "").split()):
            raise Refusal(f"{flag(name)} cannot be used with {flag(other)}")
    if given.isdisjoint(["files", "positives"]):
        raise Refusal("give a FILE, or --positives FILE and --negatives FILE")
    if options.max_fpr == 0 or options.threshold != options.threshold:
        raise Refusal("--max-fpr must be above 0, and --threshold must be a number")
    if (options.save or options.predicted not in (None, "none")) and len(options.score or ()) > 1:
        raise Refusal("--save and --predicted are for one model: give one --score")


def _reading(options: Namespace) -> Reading:
    reading = reading_of(options)
    reading.zone = zone_named(options.timezone or "UTC")
    if options.class_scores is not None:
        reading.wanted[1] = Wanted("class-scores", options.class_scores)
    reading.wanted += [Wanted("by", name) for name in options.by or ()]
    for role in ("weight", "count", "cluster", "on"):
        if getattr(options, role) is not None:
            reading.wanted.append(Wanted(role, getattr(options, role)))
    if options.baseline and options.on is None:
        reading.wanted.append(Wanted("on", None, is_optional=True))
    return reading


def _read(
    paths: list[str], reading: Reading, options: Namespace
) -> tuple[Samples, LabelFile | None]:
    """Read `paths` or, if there are none, the files of --positives and --negatives."""
    labels = LabelFile(options.labels, reading) if options.labels else None
    samples = Samples(reading, options.period or "day")

    def read_unlabelled(path: str, find_labels: Callable[[list[str]], list[str]]) -> None:
        samples.read(path, replace(reading, wanted=reading.wanted[1:], find_labels=find_labels))

    for path in paths:
        read_unlabelled(path, labels.find) if labels else samples.read(path, reading)
    for path in [] if paths else options.positives:
        read_unlabelled(path, lambda ids: ["positive"] * len(ids))
    for path in [] if paths else options.negatives:
        read_unlabelled(path, lambda ids: ["negative"] * len(ids))
    if not samples.rows:
        advice = f": do its ids match those of {options.labels}?" if labels else ""
        raise Refusal(f"{', '.join(paths)}: no row has both a label and a score{advice}")
    samples.finish()
    samples.label_name = labels.name if labels else samples.label_name
    return samples, labels


def _is_state(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(5) in (b"AUCL\1", b"AUCL\2")


def _baseline(reading: Reading, options: Namespace) -> Baseline:
    name = options.baseline
    if NUMBER.match(name) and not os.path.exists(name):
        try:
            auc = rate(name)
        except ValueError:
            raise Refusal(f"--baseline {name} is neither a file nor an AUC from 0 to 1") from None
        return Baseline({"name": name, "auc": auc, "interval": (auc, auc)})
    if _is_state(name):
        from .merge import load_collector

        collector = load_collector(name, None)
        if not hasattr(collector, "tally"):
            raise Refusal(f"{name} holds many classes, and a baseline has two")
        return Baseline(summary(name, collector.tally()), collector.tally())
    # The baseline needs only the first model's scores, and may lack the groups and the times.
    wanted = [x for x in reading.wanted if x.role != "score" or x is reading.wanted[1]]
    wanted = [Wanted(x.role, x.given, x.is_optional or x.role in ("by", "time")) for x in wanted]
    samples = _read([name], replace(reading, wanted=wanted), options)[0]
    tally = samples.models[0].tally()
    return Baseline({**part_summary(samples.models[0], tally), "name": name}, tally, samples)


def run(options: Namespace) -> int:
    _check(options)
    files = options.files or options.positives + options.negatives
    for inputs in (files, [options.baseline], [options.labels]):
        check_paths(list(filter(None, inputs)), [options.save, options.html])
    gc.disable()  # Rows make no cycles, and looking for some would take a third of the time.
    reading = _reading(options)
    baseline = _baseline(reading, options) if options.baseline else None
    samples, labels = _read(options.files, reading, options)
    part = samples.models[0]
    tally = part.tally(bool(options.html or options.buckets or options.threshold is not None))
    report = score_report(samples, tally, baseline, options)
    if labels:
        report["matching"] = labels.counts()
    if options.fail_if_worse or options.fail_under is not None:
        report["failure"] = gate_failure(report, options)
        report["passed"] = not report["failure"]
    if options.html:
        from .report.page import as_page

        page = as_page(report, samples.models, tally, baseline and baseline.tally, files)
        replace_file(os.path.realpath(options.html), [page.encode("utf-8", "replace")])
    if options.save:
        save(BucketAUC().merge(part.move_to_sketch(256)), options.save)
    print_report(report, options)
    if report.get("failure"):
        warn(f"auc-lite: failed: {report['failure']}")
        return WORSE
    return 0
