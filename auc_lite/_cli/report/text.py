# SPDX-License-Identifier: MIT
"""A report for people: lines and tables of text, which the terminal and the page both show."""

from __future__ import annotations

from math import isnan
from typing import Iterator, NamedTuple

from .. import printable
from .results import Report, Summary


class Section(NamedTuple):
    title: str
    table: list[list[str]]  # Its first row is the header.
    remark: str = ""


def rate(x: float) -> str:
    return "undefined" if isnan(x) else f"{x:.2e}" if 0 < x < 0.001 else f"{x:.4f}"


def _count(x: float) -> str:
    return format(x, "," if isinstance(x, int) else ",.10g")


def _rows(count: int) -> str:
    return f"{count:,} row" + "s" * (count != 1)


def _span(ends: tuple[float, float] | None) -> str:
    return f"{ends[0]:.4f} to {ends[1]:.4f}" if ends and not isnan(ends[0]) else "-"


def auc_text(summary: Summary) -> str:
    interval = _span(summary["interval"])
    return rate(summary["auc"]) + f" (95% interval {interval})" * (interval != "-")


def change_text(baseline: Summary) -> str:
    """Describe the baseline and the change since, as in "0.9000 in old.csv; now worse: ..."."""
    text = rate(baseline["auc"]) + f" in {baseline['name']}" * ("positives" in baseline)
    if isnan(baseline["p"]):
        return text + "; a change cannot be tested"
    verdict = "now worse" if baseline["worse"] else "now better"
    verdict = verdict if baseline["p"] < 0.05 else "no clear change"
    test = f"p = {baseline['p']:.2g}, " + ("paired" if baseline["paired"] else "unpaired")
    if not isnan(baseline["low"]):
        test = f"95% interval {baseline['low']:+.4f} to {baseline['high']:+.4f}, {test}"
    return f"{text}; {verdict}: {baseline['difference']:+.4f} ({test})"


def _confusion(at: dict[str, float], lower_is_positive: bool) -> str:
    rates = f"recall {rate(at['recall'])}, precision {rate(at['precision'])}, FPR {rate(at['fpr'])}"
    counts = ", ".join(f"{x.upper()} {_count(at[x])}" for x in ("tp", "fp", "fn", "tn"))
    return f"score {'<=' if lower_is_positive else '>='} {at['threshold']!r}: {rates} ({counts})"


def facts(report: Report) -> dict[str, str]:
    """Write the report's single figures, each under its name."""
    kind = "Macro " if "classes" in report else "Pooled " if "within_auc" in report else ""
    lines = {kind + "AUC": auc_text(report)}
    if not report["exact"]:
        lines["Bounds"] = _span(report["bounds"])
    if "weighted_auc" in report:
        lines["Weighted AUC"] = rate(report["weighted_auc"]) + " (by the size of each class)"
    if "baseline" in report:
        lines["Baseline"] = "AUC " + change_text(report["baseline"])
    if "weighting" in report:
        weighting = f" (weighting: {report['weighting']})"
        lines["Within-group AUC"] = rate(report["within_auc"]) + weighting
    elif "within_auc" in report:
        lines["Within-device AUC"] = rate(report["within_auc"])
    if "gini" in report:
        lines.update(Gini=rate(report["gini"]), KS=rate(report["ks"]))
        lines["Average precision"] = rate(report["average_precision"])
    if "partial_auc" in report:
        limit = f" (standardized, to FPR {report['max_fpr']:g})"
        lines["Partial AUC"] = rate(report["partial_auc"]) + limit
    if "positives" in report:
        for side, total in (("positive", report["positives"]), ("negative", report["negatives"])):
            labels = [x for x in report.get("labels", ()) if x["class"] == side]
            spelled = ", ".join(f"{x['label'][:40]!r} in {_rows(x['rows'])}" for x in labels)
            lines[side.title() + "s"] = _count(total) + f" (label {spelled})" * bool(labels)
    if "label" in report:
        roles = [role for role in ("label", "score") if report.get(role)]
        lines["Columns"] = ", ".join(f"{role} {report[role]!r}" for role in roles)
    if report.get("skipped"):
        lines["Skipped"] = f"{_rows(report['skipped'])} with a missing label or score"
    if "matching" in report:
        counts = [f"{key.replace('_', ' ')} {n:,}" for key, n in report["matching"].items() if n]
        lines["Ids"] = ", ".join(counts) or "all matched, one to one"
    if "best_threshold" in report and not isnan(report["auc"]):
        best = _confusion(report["best_threshold"], report["lower_is_positive"])
        nothing = "none does better than calling every row negative"
        lines["Best threshold"] = best if report["best_threshold"]["tp"] else nothing
    if "threshold" in report:
        lines["Your threshold"] = _confusion(report["threshold"], report["lower_is_positive"])
    if "assumes" in report:
        lines["Intervals assume"] = report["assumes"]
    return lines


def _cells(row: Summary, shows_bounds: bool) -> dict[str, str]:
    """Write one row of a table of AUCs, as a cell for each heading that applies to it."""
    cells = {"AUC": rate(row["auc"])}
    if row["interval"]:
        cells["95% interval"] = _span(row["interval"])
    if shows_bounds:
        cells["Bounds"] = _span(row["bounds"])
    if "positives" in row:
        cells.update(Positives=_count(row["positives"]), Negatives=_count(row["negatives"]))
    if "difference" in row and not isnan(row["difference"]):
        cells.update(Baseline=rate(row["baseline_auc"]), Change=f"{row['difference']:+.4f}")
    if row.get("worse") or ("z" in row and not isnan(row["p"])):
        cells[""] = "worse" if row.get("worse") else f"p = {row['p']:.2g}"
    return cells


def _auc_section(title: str, kind: str, rows: list[Summary], remark: str = "") -> Section:
    shows_bounds = not all(row.get("exact") for row in rows)
    cells = [{kind: row["name"] or "(empty)", **_cells(row, shows_bounds)} for row in rows]
    header = sorted({heading: None for row in cells for heading in row}, key=lambda x: not x)
    table = [header, *[[row.get(heading, "") for heading in header] for row in cells]]
    return Section(title, table, remark if "" in header else "")


def sections(report: Report) -> Iterator[Section]:
    """Write the report's tables."""
    if "scores" in report:
        remark = "p: the paired DeLong test against the best"
        yield _auc_section("Models", "Score", report["scores"], remark)
    if "classes" in report:
        yield _auc_section("Each class against the rest", "Class", report["classes"])
    if "groups" in report:
        remark = "worse: clearly below the same group in the baseline"
        title, table, remark = _auc_section("Groups", "Group", report["groups"], remark)
        shown, count = len(report["groups"]), report["group_count"]
        more = f"The {shown} worst of {count:,} groups: --all-groups shows the rest. "
        yield Section(title, table, (more * (shown < count) + remark).strip())
    if "devices" in report:
        yield _auc_section("Devices", "State", report["devices"])
    if "periods" in report:
        usual = "the baseline" if "baseline" in report else "all rows"
        remark = f"worse: below {usual} by more than chance and the usual spread of periods explain"
        yield _auc_section("Periods", f"Period ({report['timezone']})", report["periods"], remark)
    if "buckets" in report:
        ends = {row[end] for row in report["buckets"] for end in ("from", "to")}
        # Use the fewest digits that tell the ends apart.
        n = min([17] + [n for n in range(4, 17) if len({f"{x:.{n}g}" for x in ends}) == len(ends)])
        table = [["Scores", "Negatives", "Positives", "Rate"]]
        for row in report["buckets"]:
            counts = _count(row["negatives"]), _count(row["positives"])
            table.append([f"{row['from']:.{n}g} to {row['to']:.{n}g}", *counts, rate(row["rate"])])
        yield Section("Score ranges", table)


def as_text(report: Report) -> str:
    lines = [f"{name:18} {printable(value)}" for name, value in facts(report).items()]
    lines += map(printable, report["notes"])
    for _, table, remark in sections(report):
        table = [[printable(cell) for cell in row] for row in table]
        widths = [min(max(map(len, column)), 60) for column in zip(*table)]
        lines.append("")
        for name, *cells in table:
            cells = [name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
            lines.append("  ".join(cells).rstrip())
        lines += [remark] * bool(remark)
    return "\n".join(lines) + "\n"
