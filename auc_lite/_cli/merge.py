# SPDX-License-Identifier: MIT
"""The merge command."""

from __future__ import annotations

import os
from argparse import Namespace
from typing import TYPE_CHECKING

from .._collect.bucket import BucketAUC
from .._collect.grid import GridAUC
from .._collect.multiclass import MulticlassAUC
from .._collect.pooling import pooled_collector, pooled_tally
from .._collect.rolling import RollingAUC
from .._collect.window import WindowAUC
from .._metrics.groups import within_auc
from .._state.files import SPARE, load, save
from . import OLD_NOTE, Refusal, naming
from .paths import check_paths
from .report.data import print_report
from .report.results import Report, average_of_classes, natural_order, summary

if TYPE_CHECKING:
    from .._collect.pooling import Poolable

COLLECTORS = (BucketAUC, GridAUC, RollingAUC, WindowAUC, MulticlassAUC)


def _devices(paths: list[str], output: str | None) -> list[str]:
    """List a path for each device. A spare file stands for its device, whose `load` may use it."""
    found = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(path)
        elif output and os.path.realpath(path) == os.path.dirname(os.path.realpath(output)):
            raise Refusal(f"--save {output} would be counted again by the next merge of {path}")
        else:
            found += [os.path.join(path, name) for name in os.listdir(path) if name[0] != "."]
    spared = {path[: -len(SPARE)] for path in found if path.endswith(SPARE)}.difference(found)
    devices = [*spared, *[path for path in found if not path.endswith((SPARE, OLD_NOTE))]]
    if not devices:
        raise Refusal("found no saved state in " + ", ".join(paths))
    return sorted(devices, key=natural_order)


def load_collector(path: str, item: int | None) -> Poolable | MulticlassAUC:
    """Load the collector at `path`, which may be saved with others, or with an alarm."""
    with naming(path):
        saved = load(path)
    objects = saved if isinstance(saved, (tuple, list)) else [saved]
    collectors = [x for x in objects if isinstance(x, COLLECTORS)]
    if not collectors:
        raise Refusal(f"{path} holds a {type(saved).__name__}, which has no AUC")
    if len(collectors) == 1:
        return collectors[0]
    if item is None or not 1 <= item <= len(collectors):
        kinds = ", ".join(f"{i} {type(x).__name__}" for i, x in enumerate(collectors, 1))
        raise Refusal(f"{path} holds collectors that may overlap: merge --item picks from {kinds}")
    return collectors[item - 1]


def _merge_binary(states: dict[str, Poolable], options: Namespace) -> Report:
    collectors = list(states.values())
    try:
        report = summary("", pooled_tally(collectors))
    except ValueError:
        for path, state in states.items():  # Try them one at a time, to name the one that misfits.
            with naming(path):
                pooled_tally([collectors[0], state])
        raise
    del report["name"]
    report["devices"] = [summary(path, state.tally()) for path, state in states.items()]
    report["within_auc"] = within_auc(collectors)
    report["notes"] = [] if report["interval"] else ["No interval: some weights are fractional."]
    if options.save:
        save(pooled_collector(collectors), options.save)
    return report


def _merge_classes(states: dict[str, MulticlassAUC], options: Namespace) -> Report:
    first = next(iter(states.values()))
    pooled = MulticlassAUC(first.classes, bins=first.bins)
    for path, state in states.items():
        with naming(path):
            pooled.merge(state)
    tallies = {x: pooled_tally([state[x] for state in states.values()]) for x in first.classes}
    report = average_of_classes([summary(str(label), tally) for label, tally in tallies.items()])
    report["devices"] = [
        {"name": path, "auc": state.get(), "interval": None, "bounds": state.bounds()}
        for path, state in states.items()
    ]
    if options.save:
        save(pooled, options.save)
    return report


def run(options: Namespace) -> int:
    paths = _devices(options.states, options.save)
    check_paths(paths, [options.save])
    states = {path: load_collector(path, options.item) for path in paths}
    many = {path: x for path, x in states.items() if isinstance(x, MulticlassAUC)}
    binary = {path: x for path, x in states.items() if not isinstance(x, MulticlassAUC)}
    if many and binary:
        raise Refusal(f"{min(many)} has many classes and {min(binary)} two: merge them apart")
    print_report(_merge_classes(many, options) if many else _merge_binary(binary, options), options)
    return 0
