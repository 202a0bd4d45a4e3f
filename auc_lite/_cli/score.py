# SPDX-License-Identifier: MIT
"""The score command."""

from __future__ import annotations

import gc
import os
from argparse import Namespace

from . import Refusal
from .output import check_paths, print_report
from .report import score_report
from .samples import Samples


def _check(options: Namespace) -> None:
    if options.time is None and (options.period or options.time_format):
        raise Refusal("--period and --time-format need --time COLUMN")
    if options.max_fpr is not None and not 0 < options.max_fpr <= 1:
        raise Refusal("--max-fpr %r must be above 0 and at most 1" % options.max_fpr)
    if options.threshold != options.threshold:
        raise Refusal("--threshold must be a number")
    if options.save and len(options.score or ()) > 1:
        raise Refusal("--save keeps one model: give one --score")
    for inputs in (options.files, [options.baseline] if options.baseline else []):
        check_paths(inputs, [options.save, options.html])


def run(options: Namespace) -> int:
    _check(options)
    gc.disable()  # Rows make no cycles, and looking for some would take a third of the time.
    baseline = None
    if options.baseline:
        alone = {
            **vars(options),
            "by": None,
            "time": None,
            "score": options.score and options.score[:1],
        }
        baseline = Samples([options.baseline], Namespace(**alone)).pooled()
    samples = Samples(options.files, options)
    tally = samples.pooled()
    report = score_report(samples, tally, baseline, options)
    page = None
    if options.html:
        from .page import as_page

        page = as_page(report, tally, samples, options.files).encode("utf-8", "replace")
    if options.save or page:
        from .._platform.files import replace_file
        from .._state.files import save

        if options.save:
            save(samples.sketch(), options.save)
        if page:
            replace_file(os.path.realpath(options.html), [page])
    print_report(report, options)
    return 0
