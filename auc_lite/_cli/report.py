# SPDX-License-Identifier: MIT
"""The library's answers about some samples, as one dict for every way of printing them."""

from __future__ import annotations

from argparse import Namespace

from .._metrics.curves import average_precision, ks_statistic, partial_auc
from .._metrics.groups import within_auc
from .._metrics.intervals import compare_auc, confidence_interval
from .._metrics.significance import delong_test
from .._metrics.thresholds import at_threshold, best_threshold
from .._tally.tally import tally_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator

    from .._metrics.thresholds import Confusion
    from .._tally.source import Source
    from .._tally.tally import Tally
    from .samples import Samples

    Report = dict[str, Any]


def summary(source: Source) -> Report:
    tally = tally_of(source)
    return {
        "auc": tally.auc(),
        "interval": confidence_interval(tally) if tally.totals()[2] == 1 else None,
        "bounds": tally.bounds(),
        "exact": tally.exact,
        "positives": tally.positives,
        "negatives": tally.negatives,
    }


def _natural(row: Report) -> tuple[int, float, str]:
    try:
        number = float(row["name"])
    except ValueError:
        return 1, 0, row["name"].casefold() + "\0" + row["name"]
    return (0, number, row["name"]) if number == number else (1, 0, row["name"])


def each_and_within(sources: Iterable[tuple[str, Source]]) -> tuple[list[Report], float]:
    """Each source's summary, sorted by name, and the AUC within them. Holds one at a time."""
    rows = []

    def noted() -> Iterator[Source]:
        for name, source in sources:
            rows.append({"name": name, **summary(source)})
            yield source

    within = within_auc(noted())
    return sorted(rows, key=_natural), within


def _confusion(confusion: Confusion, sign: int) -> Report:
    return {**vars(confusion), "threshold": sign * confusion.threshold + 0}


def _models(samples: Samples, first: Report, notes: list[str]) -> list[Report]:
    """Each score column, best first, and each of the others tested against the best."""
    rows = [
        {"name": name, **(summary(samples.pooled(i)) if i else first)}
        for i, name in enumerate(samples.names)
    ]
    order = sorted(range(len(rows)), key=lambda i: -rows[i]["auc"])
    columns = samples.whole
    if not columns:
        notes.append("No paired test: it needs every row, and there are too many to keep.")
    elif first["interval"]:
        for i in order[1:]:
            rows[i]["z"], rows[i]["p"] = delong_test(
                columns[0], columns[1 + i], columns[1 + order[0]], sample_weight=samples.weights
            )
    return [rows[i] for i in order]


def _buckets(tally: Tally, sign: int) -> list[Report]:
    from .._metrics.calibration import score_ranges
    from .._tally.source import as_weight

    rows = []
    for start, end, sizes in score_ranges(tally, 10, "quantile"):
        low, high = sorted(sign * tally.columns()[0][i] + 0 for i in (start, end - 1))
        positives = sum(tally.columns()[2][start:end])
        rows.append(
            {
                "from": low,
                "to": high,
                "negatives": as_weight(sum(sizes) - positives, tally.totals()[2]),
                "positives": as_weight(positives, tally.totals()[2]),
                "rate": positives / sum(sizes),
            }
        )
    return rows[::sign]


def _notes(report: Report, options: Namespace) -> list[str]:
    notes = []
    for name in ("positives", "negatives"):
        if not report[name]:
            notes.append("There are no %s, so there is no AUC. Check --pos-label." % name)
    if not report["interval"]:
        notes.append("No interval or test: they need whole weights, and some are fractional.")
    elif report["interval"][1] < 0.5:
        fix = "without" if options.lower_is_positive else "with"
        notes.append(
            "The scores rank the wrong way round: try %s --lower-is-positive, or check --pos-label."
            % fix
        )
    if not report["exact"]:
        notes.append(
            "Too many rows to keep, so these are estimates. The exact AUC is in the bounds."
        )
    return notes


def score_report(
    samples: Samples, tally: Tally, baseline: Tally | None, options: Namespace
) -> Report:
    sign = -1 if options.lower_is_positive else 1
    pooled = summary(tally)
    report = {
        **pooled,
        "gini": 2 * tally.auc() - 1,
        "ks": ks_statistic(tally),
        "average_precision": average_precision(tally),
        "best_threshold": _confusion(best_threshold(tally, max_fpr=options.max_fpr), sign),
        "label": samples.label_name,
        "score": samples.names[0],
        "lower_is_positive": options.lower_is_positive,
        "rows": samples.rows,
        "skipped": samples.skipped,
        "labels": samples.labels.counted(),
        "notes": _notes(pooled, options),
    }
    if tally.columns()[0] in ([0, 1], [-1, 0]):
        report["notes"].append("The scores are only 0 and 1: is there a column of probabilities?")
    if samples.groups["--by"].joined:
        joined = samples.groups["--by"].joined
        report["notes"].append(
            "Names that differ only in case, as %r does, are one group." % joined
        )
    if options.threshold is not None:
        report["threshold"] = _confusion(at_threshold(tally, sign * options.threshold), sign)
    if options.max_fpr is not None:
        report.update(max_fpr=options.max_fpr, partial_auc=partial_auc(tally, options.max_fpr))
    if baseline is not None:
        report["baseline"] = {"name": options.baseline, **summary(baseline)}
        if report["interval"] and report["baseline"]["interval"]:
            report["baseline"].update(vars(compare_auc(tally, baseline)))
    if len(samples.names) > 1:
        report["scores"] = _models(samples, pooled, report["notes"])
    if options.by is not None:
        report["groups"], report["within_auc"] = each_and_within(samples.grouped("--by"))
    if options.time is not None:
        report["periods"] = each_and_within(samples.grouped("--time"))[0]
        if report["periods"][-1]["name"] < "1971":
            report["notes"].append(
                "The times were read as epoch seconds: if not, give --time-format."
            )
        usual = report.get("baseline", report)["interval"]
        for row in report["periods"]:
            row["worse"] = bool(usual and row["interval"] and row["interval"][1] < usual[0])
    if options.buckets:
        report["buckets"] = _buckets(tally, sign)
    return report
