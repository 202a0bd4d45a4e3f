# SPDX-License-Identifier: MIT
"""A report as one HTML page that needs nothing else."""

from __future__ import annotations

import os
from html import escape

from .. import plot
from .text import facts, printable, sections

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._tally.source import Source
    from .._tally.tally import Tally
    from .report import Report
    from .samples import Samples

TOP = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%s</title>
<style>
body { font: 15px/1.4 system-ui, sans-serif; color: #222; background: #fff; max-width: 900px;
  margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.4em } h2 { font-size: 1.1em; margin-top: 1.6em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2em .8em .2em 0; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child, .facts td { text-align: left }
.facts { margin-bottom: 1.5em } .facts th { white-space: nowrap }
svg { max-width: 100%%; height: auto }
</style>
"""


def _text(text: str) -> str:
    return escape(printable(text))


def _row(cells: list[str], tag: str) -> str:
    return "<tr>%s</tr>" % "".join("<%s>%s</%s>" % (tag, _text(cell), tag) for cell in cells)


def as_page(report: Report, tally: Tally, samples: Samples, files: list[str]) -> str:
    title = _text("AUC of " + ", ".join(map(os.path.basename, files)))
    parts = [TOP % title, "<h1>%s</h1>" % title, '<table class="facts">']
    parts += ["<tr><th>%s</th><td>%s</td></tr>" % (name, _text(x)) for name, x in facts(report)]
    parts += ["</table>"] + ["<p>%s</p>" % _text(note) for note in report["notes"]]
    best = [row["name"] for row in report.get("scores", ())][: len(plot.COLOURS)] or samples.names
    models: dict[str, Source] = {
        name: samples.pooled(i) if i else tally
        for i, name in enumerate(samples.names)
        if name in best
    }
    if "scores" in report:
        shown = "The curves show the best %d models, and the other pictures %r."
        parts.append("<p>%s</p>" % _text(shown % (len(models), report["score"])))
    axis = "Negated score" if report["lower_is_positive"] else "Score"
    parts += [plot.roc(models), plot.pr(models)]
    parts += [plot.distributions(tally, axis), plot.calibration(tally, axis)]
    if "periods" in report:
        rows = report["periods"]
        parts.append(plot.over_time([(row["name"], row["auc"], row["interval"]) for row in rows]))
    for heading, (header, *rows), remark in sections(report):
        parts += ["<h2>%s</h2><table>" % heading, _row(header, "th")]
        parts += [_row(row, "td") for row in rows] + ["</table><p>%s</p>" % _text(remark)]
    return "\n".join(parts) + "\n</html>\n"
