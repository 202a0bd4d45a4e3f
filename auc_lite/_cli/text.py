# SPDX-License-Identifier: MIT
"""A report for people: lines and tables of text, which the terminal and the page both show."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Report = dict[str, Any]
    Section = tuple[str, list[list[str]], str]  # A title, a table with its header, and a remark.


def printable(text: str) -> str:
    """`text` with what could steer a terminal spelled out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def rate(x: float) -> str:
    return "undefined" if x != x else "%.2e" % x if 0 < x < 0.001 else "%.4f" % x


def _count(x: float) -> str:
    return format(x, "," if isinstance(x, int) else ",.10g")


def _rows(count: int) -> str:
    return _count(count) + " row" + "s" * (count > 1)


def _span(ends: tuple[float, float] | None) -> str:
    return "%.4f to %.4f" % ends if ends and ends[0] == ends[0] else "-"


def _confusion(report: Report, key: str) -> str:
    c = report[key]
    if key == "best_threshold" and not c["tp"]:
        return "none does better than calling every row negative"
    return "score %s %r: recall %s, precision %s, FPR %s (TP %s, FP %s, FN %s, TN %s)" % (
        "<=" if report["lower_is_positive"] else ">=",
        c["threshold"],
        *[rate(c[name]) for name in ("recall", "precision", "fpr")],
        *[_count(c[name]) for name in ("tp", "fp", "fn", "tn")],
    )


def _change(baseline: Report) -> str:
    text = "AUC %s in %s" % (rate(baseline["auc"]), baseline["name"])
    if not baseline.get("p", -1) >= 0:
        return text + "; a change cannot be tested"
    verdict = "worse" if baseline["high"] < 0 else "better" if baseline["low"] > 0 else ""
    change = "%(difference)+.4f (95%% interval %(low)+.4f to %(high)+.4f, p = %(p).2g)" % baseline
    return "%s; %s: %s" % (text, "now " + verdict if verdict else "no clear change", change)


def facts(report: Report) -> list[tuple[str, str]]:
    auc = rate(report["auc"])
    if _span(report["interval"]) != "-":
        auc += " (95%% interval %s)" % _span(report["interval"])
    lines = [("Pooled AUC" if "within_auc" in report else "AUC", auc)]
    if not report["exact"]:
        lines.append(("Bounds", _span(report["bounds"])))
    for key, name in (
        ("within_auc", "Within-device AUC" if "devices" in report else "Within-group AUC"),
        ("gini", "Gini"),
        ("ks", "KS"),
        ("average_precision", "Average precision"),
    ):
        if key in report:
            lines.append((name, rate(report[key])))
    if "partial_auc" in report:
        partial = "%s (standardized, to FPR %g)" % (rate(report["partial_auc"]), report["max_fpr"])
        lines.append(("Partial AUC", partial))
    for side in ("positive", "negative"):
        labels = [
            "%r in %s" % (row["label"][:40], _rows(row["rows"]))
            for row in report.get("labels", ())
            if row["class"] == side
        ]
        spelled = " (label %s)" % ", ".join(labels) if labels else ""
        lines.append((side.title() + "s", _count(report[side + "s"]) + spelled))
    if "score" in report:
        lines.append(("Columns", "label %(label)r, score %(score)r" % report))
    if report.get("skipped"):
        lines.append(("Skipped", "%s with an empty label or score" % _rows(report["skipped"])))
    if "best_threshold" in report and report["auc"] == report["auc"]:
        lines.append(("Best threshold", _confusion(report, "best_threshold")))
    if "threshold" in report:
        lines.append(("Your threshold", _confusion(report, "threshold")))
    if "baseline" in report:
        lines.append(("Baseline", _change(report["baseline"])))
    return lines


def _auc_table(kind: str, rows: list[Report]) -> list[list[str]]:
    bounds = not all(row["exact"] for row in rows)
    table = [[kind, "AUC", "95% interval", *["Bounds"] * bounds, "Positives", "Negatives", ""]]
    for row in rows:
        remark = "p = %.2g" % row["p"] if "p" in row else "worse" if row.get("worse") else ""
        spans = [_span(row["interval"]), *[_span(row["bounds"])] * bounds]
        counts = [_count(row["positives"]), _count(row["negatives"])]
        table.append([row["name"] or "(empty)", rate(row["auc"]), *spans, *counts, remark])
    return table


def sections(report: Report) -> list[Section]:
    found = []
    usual = "the baseline's" if "baseline" in report else "that of all rows"
    for key, title, kind, remark in (
        ("scores", "Models", "Score", "p: the paired DeLong test against the best"),
        ("groups", "Groups", "Group", ""),
        ("devices", "Devices", "State", ""),
        ("periods", "Periods", "Period (UTC)", "worse: its whole interval is below " + usual),
    ):
        if key in report:
            table = _auc_table(kind, report[key])
            found.append((title, table, remark if any(row[-1] for row in table) else ""))
    if "buckets" in report:
        ends = {row[end] for row in report["buckets"] for end in ("from", "to")}
        digits = next(
            (n for n in range(4, 17) if len({f"{x:.{n}g}" for x in ends}) == len(ends)), 17
        )
        table = [["Scores", "Negatives", "Positives", "Rate"]]
        for row in report["buckets"]:
            scores = "%.*g to %.*g" % (digits, row["from"], digits, row["to"])
            table.append(
                [scores, _count(row["negatives"]), _count(row["positives"]), rate(row["rate"])]
            )
        found.append(("Score ranges", table, ""))
    return found


def as_text(report: Report) -> str:
    lines = ["%-18s %s" % (name, printable(value)) for name, value in facts(report)]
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
