# SPDX-License-Identifier: MIT
"""Telling whether an AUC is worse than another, and whether a gate has passed."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from itertools import compress
from math import erfc, hypot, isnan, nan, sqrt
from typing import Sequence

from ..._metrics.significance import delong_test
from ..parts import Part
from .results import Report, Summary
from .text import change_text, rate

Z = 1.959963984540054  # A 95% interval reaches this many standard errors each way.


def _reach(summary: Summary) -> tuple[float, float]:
    """Return how far the interval reaches below the AUC and above it, or NaN if there is none."""
    low, high = summary["interval"] or (nan, nan)
    return summary["auc"] - low, high - summary["auc"]


def paired_test(part: Part, other: Sequence[float]) -> tuple[float, float]:
    """Return (z, p) for the scores of `part` against `other` scores of the same rows."""
    labels, weights = part.labels, part.weights
    return delong_test(labels, part.scores, other, sample_weight=weights, clusters=part.clusters)


def _is_sorted(part: Part) -> bool:
    scores = list(compress(part.scores, part.labels))
    return len(set(scores)) > 5 and sorted(scores) in (scores, scores[::-1])


def _scores_of_the_same_rows(part: Part, other: Part) -> Sequence[float] | None:
    """Return the scores of `other` in the order of `part`, if both are of the same rows.

    They are if they have the same labels, either for the same ids or in the same order.
    """
    labels, ids = list(part.labels), part.pick(part.columns.ids)
    if len(labels) != len(other.labels):
        return None
    rows = dict(zip(other.pick(other.columns.ids), other.rows or range(len(labels))))
    if len(rows) == len(labels) and rows.keys() == set(ids):
        other = replace(other, rows=[rows[key] for key in ids])
    elif _is_sorted(part) and _is_sorted(other):
        return None  # Each file was sorted by its own scores, so the order says nothing.
    is_same = labels == list(other.labels) and list(part.weights or ()) == list(other.weights or ())
    return other.scores if is_same else None


def change(now: Summary, before: Summary, part: Part, earlier: Part | None) -> Summary:
    """Describe the change to `now`, the summary of `part`, from `before`, that of `earlier`."""
    difference = now["auc"] - before["auc"]
    scores = earlier and _scores_of_the_same_rows(part, earlier)
    if scores:
        z, p = paired_test(part, scores)
        # With clusters, p comes from Student's t, so an interval from z would be too narrow.
        below = above = Z * abs(difference / z) if z and not part.columns.clusters else nan
    else:  # The errors of different rows are independent, so their squares add.
        (down, up), (before_down, before_up) = _reach(now), _reach(before)
        below, above = hypot(down, before_up), hypot(up, before_down)
        z = Z * difference / (above if difference < 0 else below) if difference else 0 * below
        p = erfc(abs(z) / sqrt(2))
    return {
        "difference": difference,
        "low": difference - below,
        "high": difference + above,
        "p": p,
        "paired": bool(scores),
        "worse": difference < 0 and p < 0.05,
    }


def period_spread(periods: list[Summary], good: list[Summary], usual: float) -> float:
    """Estimate how much the AUC of periods differs, beyond sampling, when nothing is wrong.

    The `good` periods of a baseline show that directly, around the `usual` AUC. Without them, it
    is taken from the typical step between neighbours, which one lasting drop does not change.
    """
    from statistics import mean, median_low  # It is slow to load, and few runs need it.

    periods, good = ([x for x in rows if sum(_reach(x)) >= 0] for rows in (periods, good))
    if len(good) >= 3:
        variance = mean((x["auc"] - usual) ** 2 - _sampling_variance(x) for x in good)
    elif len(periods) >= 5:
        # Half of the steps between normal values are under 0.954 standard deviations.
        step = median_low(abs(a["auc"] - b["auc"]) for a, b in zip(periods, periods[1:]))
        variance = (step / 0.954) ** 2 - median_low(map(_sampling_variance, periods))
    else:
        variance = 0
    return sqrt(max(0, variance))


def _sampling_variance(summary: Summary) -> float:
    return (sum(_reach(summary)) / (2 * Z)) ** 2


def is_worse_period(period: Summary, usual: Summary, spread: float) -> bool:
    """Tell whether a period is lower than both intervals and the spread of periods can explain."""
    drop: float = usual["auc"] - period["auc"]
    return drop > hypot(_reach(period)[1] + _reach(usual)[0], Z * spread)


def gate_failure(report: Report, options: Namespace) -> str | None:
    """Say in one line why a gate has failed, if one has."""
    auc = report["auc"]
    if isnan(auc):
        return "the AUC is undefined, because a class has no rows"
    if options.fail_under is not None and auc < options.fail_under:
        shown = rate(auc) if float(rate(auc)) < options.fail_under else repr(auc)
        return f"the AUC, {shown}, is under {options.fail_under}"
    if options.fail_if_worse and (report["baseline"]["worse"] or isnan(report["baseline"]["p"])):
        return f"the AUC is {rate(auc)}, against the baseline's {change_text(report['baseline'])}"
    return None
