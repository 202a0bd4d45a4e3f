# SPDX-License-Identifier: MIT
"""The score command."""

from __future__ import annotations

import gc
import os
from argparse import Namespace
from dataclasses import replace

from .._collect.bucket import BucketAUC
from .._platform.files import replace_file
from .._state.files import save
from . import WORSE, Refusal, warn
from .options import rate, reading_of
from .paths import check_paths
from .read.cells import NUMBER
from .read.columns import Reading, Wanted
from .read.files import LabelFile
from .report.compare import gate_failure
from .report.data import print_report
from .report.measure import Baseline, measured, score_report
from .report.results import summary
from .samples import Samples


def _read(paths: list[str], reading: Reading, options: Namespace) -> Samples:
    """Read `paths` or, if there are none, the files of --positives and --negatives."""
    labels = LabelFile(options.labels, reading) if options.labels else None
    unlabelled = replace(reading, wanted=reading.wanted[1:])
    if paths:
        own = replace(unlabelled, find_labels=labels.find) if labels else reading
        files = dict.fromkeys(paths, own)
    else:
        positive = replace(unlabelled, find_labels=lambda ids: ["positive"] * len(ids))
        negative = replace(unlabelled, find_labels=lambda ids: ["negative"] * len(ids))
        files = dict.fromkeys(options.positives, positive)
        files.update(dict.fromkeys(options.negatives, negative))
    return Samples(files, labels, options.period)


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
    samples = _read([name], replace(reading, wanted=wanted), options)
    found, tally = measured(samples.models[0])
    return Baseline({**found, "name": name}, tally, samples)


def run(options: Namespace) -> int:
    if not (options.files or options.positives):
        raise Refusal("give a FILE, or --positives FILE and --negatives FILE")
    if options.max_fpr == 0 or options.threshold != options.threshold:
        raise Refusal("--max-fpr must be above 0, and --threshold must be a number")
    if (options.save or options.predicted not in (None, "none")) and len(options.score or ()) > 1:
        raise Refusal("--save and --predicted are for one model: give one --score")
    files = options.files or options.positives + options.negatives
    for inputs in (files, [options.baseline], [options.labels]):
        check_paths(list(filter(None, inputs)), [options.save, options.html])
    gc.disable()  # Rows make no cycles, and looking for some would take a third of the time.
    reading = reading_of(options)
    if options.baseline and options.on is None:
        reading.wanted.append(Wanted("on", None, is_optional=True))
    baseline = _baseline(reading, options) if options.baseline else None
    samples = _read(options.files, reading, options)
    part = samples.models[0]
    found, tally = measured(
        part, bool(options.html or options.buckets or "threshold" in options.given)
    )
    report = score_report(samples, found, tally, baseline, options)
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
