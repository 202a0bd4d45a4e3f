# SPDX-License-Identifier: MIT
"""A report as one HTML page that needs nothing else, and opens with the answer."""

from __future__ import annotations

import os
from html import escape
from math import isnan

from ... import plot
from ..._tally.tally import Tally
from .. import printable
from ..parts import Part
from .results import Report, Summary
from .text import auc_text, facts, rate, sections

TOP = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.4 system-ui, sans-serif; color: #222; background: #fff; max-width: 900px;
  margin: 1.5em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.35em; border-left: 6px solid #0072B2; padding-left: .6em }
h1.worse { border-color: #D55E00 } h2 { font-size: 1.1em; margin-top: 1.6em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2em .8em .2em 0; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child, .facts td { text-align: left; vertical-align: top }
.facts { margin: 1.5em 0 } .facts th { width: 11em } tr.worse { color: #A84300; font-weight: 600 }
.scrolls { overflow-x: auto; white-space: nowrap } svg { max-width: 100%; height: auto }
.narrow { display: none }
@media (max-width: 640px) {
  .wide { display: none } .narrow { display: block } .facts th { width: 6.5em }
}
</style>
"""


def _tag(tag: str, text: str, is_worse: bool = False) -> str:
    return f"<{tag}{' class=worse' * is_worse}>{escape(printable(text))}</{tag}>"


def _worse(rows: list[Summary], kind: str) -> str:
    names = [row["name"][:40] for row in rows if row.get("worse")]
    more = f" and {len(names) - 3} more" * (len(names) > 3)
    return f" Worse {kind}{'s' * (len(names) > 1)}: {', '.join(names[:3])}{more}." * bool(names)


def _verdict(report: Report) -> tuple[str, bool]:
    """Return the answer in a sentence, and whether it is bad news."""
    auc, baseline = auc_text(report), report.get("baseline")
    if report.get("failure"):
        return f"The check failed: {report['failure']}.", True
    if isnan(report["auc"]):
        return "There is no AUC, because a class has no rows.", True
    if baseline and not isnan(baseline["p"]):
        how = "worse" if baseline["worse"] else "better"
        how = f"ranks {how} than" if baseline["p"] < 0.05 else "is not clearly different from"
        against = f"AUC {auc} against {rate(baseline['auc'])}"
        return f"The model {how} the baseline: {against}.", baseline["worse"]
    if not report["interval"]:
        return f"The model's {'macro ' * ('classes' in report)}AUC is {auc}.", False
    low, high = report["interval"]
    if low > 0.5:
        return f"The model ranks better than chance: AUC {auc}.", False
    how = "ranks the wrong way round" if high < 0.5 else "is not clearly better than chance"
    return f"The model {how}: AUC {auc}.", True


def _pictures(report: Report, models: list[Part], tally: Tally, before: Tally | None) -> list[str]:
    """Draw the curves of the best models or the worst classes, and the first model's scores."""
    ranked = report.get("scores") or sorted(report.get("classes", ()), key=lambda x: x["auc"])
    names = [row["name"] for row in ranked[: len(plot.COLOURS) - bool(before)]]
    curves = {x.name: x.tally(True) for x in models if x.name in names} or {models[0].name: tally}
    pictures = [plot.roc({**curves, "the baseline": before} if before else curves), plot.pr(curves)]
    if "classes" in report:
        return [_tag("p", f"The curves show the {len(names)} worst classes."), *pictures]
    axis = "Negated score" if report["lower_is_positive"] else "Score"
    pictures += [plot.distributions(tally, axis), plot.calibration(tally, axis)]
    shown = f"The curves are of the best {len(names)} models. All else is of {models[0].name!r}."
    return [_tag("p", shown) * bool(names), *pictures]


def as_page(
    report: Report, models: list[Part], tally: Tally, before: Tally | None, files: list[str]
) -> str:
    title = "AUC of " + ", ".join(map(os.path.basename, files))
    verdict, is_bad = _verdict(report)
    worse = _worse(report.get("periods", []), "period") + _worse(report.get("groups", []), "group")
    html = [TOP, _tag("title", title), _tag("h1", verdict, is_bad or bool(worse))]
    passed = "The check passed. " if report.get("passed") else ""
    html += [_tag("p", x) for x in [(passed + worse).strip(), title, *report["notes"]] if x]
    if "periods" in report:
        rows = [(row["name"], row["auc"], row["interval"]) for row in report["periods"]]
        marked = {row["name"] for row in report["periods"] if row["worse"]}
        usual = report["baseline"]["auc"] if "baseline" in report else None
        for size, width in (("wide", 796), ("narrow", 270)):
            chart = plot.over_time(rows, baseline=usual, worse=marked, width=width)
            html.append(f'<div class="{size}">{chart}</div>')
    html.append('<table class="facts">')
    html += [f"<tr>{_tag('th', name)}{_tag('td', x)}</tr>" for name, x in facts(report).items()]
    html += ["</table>", *_pictures(report, models, tally, before)]
    for heading, (header, *table), remark in sections(report):
        html += [_tag("h2", heading), '<div class="scrolls"><table><tr>']
        html += [_tag("th", cell) for cell in header]
        for row in table:
            html.append("<tr class=worse>" if row[-1] == "worse" else "<tr>")
            html += [_tag("td", cell) for cell in row]
        html += ["</table></div>", _tag("p", remark)]
    return "\n".join(html) + "\n</html>\n"
