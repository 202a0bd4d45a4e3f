# SPDX-License-Identifier: MIT
"""The merge command."""

from __future__ import annotations

import os
from argparse import Namespace

from .._bucket import BucketAUC
from .._grid import GridAUC
from .._ranks import unite
from .._rolling import RollingAUC
from .._source import Source
from .._spreading import tally_of_sketches
from .._storage import SPARE, load, save
from .._window import WindowAUC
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


def _sketches_of(state: Source) -> list[BucketAUC]:
    if isinstance(state, BucketAUC):
        return [state]
    if isinstance(state, RollingAUC):
        return state._shown()
    assert isinstance(state, WindowAUC)
    sketch = BucketAUC()
    for score, negatives, positives in state.tally():
        sketch.update(0, score, negatives)
        sketch.update(1, score, positives)
    return [sketch]


def run(options: Namespace) -> int:
    paths = _files(options.states, options.save)
    check_paths(paths, [options.save])
    states: dict[str, Any] = {}
    grid, sketches = None, []
    for path in paths:
        try:
            state = states[path] = load(path)
            first = states[paths[0]]
            if not isinstance(state, Source):
                raise Refusal("holds a %s, which has no AUC to merge" % type(state).__name__)
            if states[path]._yes != first._yes:
                raise Refusal("its pos_label is not %r, as in %s" % (first._yes, paths[0]))
            if isinstance(state, GridAUC) != isinstance(first, GridAUC):
                raise Refusal("a GridAUC merges only with others, unlike %s" % paths[0])
            if isinstance(state, GridAUC):
                grid = grid or GridAUC(
                    first.low, first.high, bins=first.bins, pos_label=first.pos_label
                )
                grid.merge(state)
            else:
                sketches += _sketches_of(state)
        except (Refusal, ValueError) as error:
            raise Refusal("%s: %s" % (path, error)) from None
    report = summary(grid or tally_of_sketches(sketches))
    report["devices"], report["within_auc"] = each_and_within(states.items())
    report["notes"] = [] if report["interval"] else ["No interval: some weights are fractional."]
    if options.save:
        pooled = BucketAUC()
        for sketch in sketches:
            unite(pooled, [pooled, sketch], max(pooled._unit, sketch._unit))
        pooled.pos_label, pooled._yes = first.pos_label, first._yes
        save(grid or pooled, options.save)
    print_report(report, options)
    return 0
