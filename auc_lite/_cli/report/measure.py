# SPDX-License-Identifier: MIT
"""Filling in the report of `score` with the library's answers about the samples."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from typing import Iterator, NamedTuple

from ..._metrics.calibration import score_ranges
from ..._metrics.clusters import robust_interval
from ..._metrics.curves import average_precision, ks_statistic, partial_auc
from ..._metrics.groups import within_auc
from ..._metrics.thresholds import Confusion, at_threshold, best_threshold
from ..._tally.source import as_weight
from ..._tally.tally import Tally
from ..parts import Part
from ..read.cells import meaning
from ..samples import Samples
from ..short_tally import ShortTally
from .compare import change, is_worse_period, paired_test, period_spread
from .results import Report, Summary, average_of_classes, natural_order, summary

GROUPS_SHOWN = 10


class Baseline(NamedTuple):
    """What to compare with. A saved state has no samples, and a number has no tally either."""

    summary: Summary
    tally: Tally | None = None
    samples: Samples | None = None


def measured(part: Part, needs_every_score: bool = False) -> tuple[Summary, Tally]:
    """Return the summary of `part`, with the interval that its rows call for, and its Tally."""
    interval = None
    if not (part.columns.are_plain or part.sketch):  # Before the Tally, to halve the memory.
        clusters = part.clusters if part.columns.clusters else None  # None is far quicker.
        interval = robust_interval(
            part.labels, part.scores, clusters=clusters, sample_weight=part.weights
        )
    tally = part.tally(needs_every_score)
    found = summary(part.name, tally, part.columns.are_plain)
    found["interval"] = found["interval"] or interval
    return found, tally


def part_summary(part: Part) -> Summary:
    return measured(part)[0]


def score_report(
    samples: Samples, found: Summary, tally: Tally, baseline: Baseline | None, options: Namespace
) -> Report:
    """Answer everything that the options ask. `found` and `tally` are those of the first model."""
    first, before = samples.models[0], baseline.samples if baseline else None
    summaries = [found, *map(part_summary, samples.models[1:])]
    if options.class_scores is not None:
        report = average_of_classes(summaries)
    else:
        report = {**summaries[0], **_curve_figures(tally, options), "score": first.name}
        del report["name"]
        report["labels"] = _label_counts(samples, options)
        report["notes"] = list(_notes(report, samples, tally, options))
        if len(summaries) > 1:
            report["scores"] = _ranked_models(summaries, samples.models)
    report.update(label=samples.label_name, rows=samples.rows, skipped=samples.skipped)
    report.update(lower_is_positive=options.lower_is_positive, assumes=_assumed(options))
    if baseline:
        compared = change(report, baseline.summary, first, before.models[0] if before else None)
        report["baseline"] = {**baseline.summary, **compared}
    if options.by:
        _add_groups(report, samples.groups, before.groups if before else {}, options)
    if options.time is not None:
        periods = [part_summary(samples.periods[name]) for name in sorted(samples.periods)]
        good = list(map(part_summary, before.periods.values())) if before else []
        usual = report.get("baseline", report)
        report["period_spread"] = spread = period_spread(periods, good, usual["auc"])
        report["periods"] = [{**x, "worse": is_worse_period(x, usual, spread)} for x in periods]
        report["timezone"] = options.timezone
    if samples.label_file:
        report["matching"] = samples.label_file.counts()
    return report


def _assumed(options: Namespace) -> str:
    if options.cluster:
        return f"rows with different {options.cluster!r} are independent"
    if options.weight:
        return f"rows are independent, and {options.weight!r} is a sampling weight (else --count)"
    if options.count:
        return f"each row stands for {options.count!r} independent samples (else --weight)"
    return "rows are independent (if several share a patient or user, give --cluster)"


def _curve_figures(tally: Tally, options: Namespace) -> Report:
    sign = -1 if options.lower_is_positive else 1

    def figures(confusion: Confusion) -> dict[str, float]:
        return {**vars(confusion), "threshold": sign * confusion.threshold + 0}

    best = best_threshold(tally, max_fpr=options.max_fpr, min_recall=options.min_recall)
    found: Report = {"gini": 2 * tally.auc() - 1, "ks": ks_statistic(tally)}
    mean = tally.average_precision if isinstance(tally, ShortTally) else average_precision(tally)
    found.update(average_precision=mean, best_threshold=figures(best))
    if options.threshold is not None:
        found["threshold"] = figures(at_threshold(tally, sign * options.threshold))
    if options.max_fpr is not None:
        found["max_fpr"] = options.max_fpr
        found["partial_auc"] = partial_auc(tally, options.max_fpr)
    if options.buckets:
        found["buckets"] = list(_buckets(tally, sign))[::sign]
    return found


def _buckets(tally: Tally, sign: int) -> Iterator[dict[str, float]]:
    (scores, _, positives), unit = tally.columns(), tally.totals()[2]
    for start, end, sizes in score_ranges(tally, 10, "quantile"):
        low, high = sorted(sign * scores[i] + 0 for i in (start, end - 1))
        size, hits = sum(sizes), sum(positives[start:end])
        weights = {"negatives": as_weight(size - hits, unit), "positives": as_weight(hits, unit)}
        yield {"from": low, "to": high, **weights, "rate": hits / size}


def _label_counts(samples: Samples, options: Namespace) -> list[dict[str, str | int]]:
    """List each label as it was first spelled, with its rows and class. Positives come first."""
    first: dict[int | str, str] = {}
    rows: Counter[str] = Counter()
    for cell, count in samples.spellings.items():
        rows[first.setdefault(meaning(cell), cell.strip())] += count
    return [
        {"label": label, "rows": count, "class": side}
        for side in ("positive", "negative")
        for label, count in rows.most_common()
        if (meaning(label) == meaning(options.pos_label or "1")) == (side == "positive")
    ]


def _ranked_models(summaries: list[Summary], parts: list[Part]) -> list[Summary]:
    """Put the best model first, and test each of the others against it."""
    ranked = sorted(zip(summaries, parts), key=lambda pair: -pair[0]["auc"])
    for found, part in ranked[1:]:
        if not part.sketch:
            found["z"], found["p"] = paired_test(part, ranked[0][1].scores)
    return [found for found, _ in ranked]


def _add_groups(
    report: Report, groups: dict[str, Part], earlier: dict[str, Part], options: Namespace
) -> None:
    aucs: dict[str, float] = {}

    def tallies() -> Iterator[Tally]:
        for key, part in groups.items():
            tally = part.tally()
            aucs[key] = tally.auc() if tally.auc() >= 0 else 2  # An undefined AUC goes last.
            yield tally

    report["weighting"] = options.weighting
    report["within_auc"] = within_auc(tallies(), weighting=report["weighting"])
    report["group_count"], report["groups"] = len(groups), []
    shown = None if options.all_groups or options.json or options.csv else GROUPS_SHOWN
    for key in sorted(groups, key=lambda key: (aucs[key], natural_order(key)))[:shown]:
        found = part_summary(groups[key])
        if key in earlier:
            was = part_summary(earlier[key])
            found["baseline_auc"] = was["auc"]
            found.update(change(found, was, groups[key], earlier[key]))
        report["groups"].append(found)


def _notes(report: Report, samples: Samples, tally: Tally, options: Namespace) -> Iterator[str]:
    """Say what a reader should know before trusting the numbers."""
    for name, weight in (("positives", tally.positives), ("negatives", tally.negatives)):
        if not weight:
            yield f"There are no {name}, so there is no AUC. Check --pos-label."
    if report["interval"] and report["interval"][1] < 0.5:
        fix = f"try {'without' if options.lower_is_positive else 'with'} --lower-is-positive"
        yield f"The scores rank the wrong way round: {fix}, or check --pos-label."
    if report["auc"] == 1 and samples.rows >= 100:
        yield "The ranking is perfect: check that the label is the truth, and not a prediction."
    scores = tally.columns()[0]
    if scores in ([0, 1], [-1, 0]):
        yield "The scores are only 0 and 1: is there a column of probabilities?"
    if scores and 0.5 <= scores[0] < scores[-1] <= 1 and options.predicted is None:
        yield "No score is below 0.5: if they are confidences in a class, give --predicted COLUMN."
    if samples.models[0].sketch:
        yield "Too many rows to keep: these are estimates, without tests that need every row."
    if samples.respelled:
        yield f"Names that differ only in case, as {samples.respelled!r} does, are one group."
