# SPDX-License-Identifier: MIT
"""The merge command."""

from __future__ import annotations

import os
from argparse import Namespace

from .._collect.pooling import pooled_collector, pooled_tally
from .._state.files import SPARE, load, save
from .._tally.source import Source
from . import Refusal
from .output import check_paths, print_report
from .report import each_and_within, summary
from .watch import PROGRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _files(paths: list[str], output: str | None) -> list[str]:
    found = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(path)
        elif output and os.path.realpath(path) == os.path.dirname(os.path.realpath(output)):
            raise Refusal(
                "--save %s would be counted again by the next merge of %s" % (output, path)
            )
        else:
            found += [
                os.path.join(path, name) for name in sorted(os.listdir(path)) if name[0] != "."
            ]
    found = [path for path in found if not path.endswith((SPARE, PROGRESS))]
    if not found:
        raise Refusal("found no saved state in " + ", ".join(paths))
    return found


def run(options: Namespace) -> int:
    paths = _files(options.states, options.save)
    check_paths(paths, [options.save])
    states: dict[str, Any] = {}
    for path in paths:
        try:
            state = states[path] = load(path)
            if not isinstance(state, Source):
                raise Refusal("holds a %s, which has no AUC to merge" % type(state).__name__)
        except (Refusal, ValueError) as error:
            raise Refusal("%s: %s" % (path, error)) from None
    report = summary(pooled_tally(list(states.values())))
    report["devices"], report["within_auc"] = each_and_within(states.items())
    report["notes"] = [] if report["interval"] else ["No interval: some weights are fractional."]
    if options.save:
        save(pooled_collector(list(states.values())), options.save)
    print_report(report, options)
    return 0
