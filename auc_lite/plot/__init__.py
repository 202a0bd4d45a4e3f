# SPDX-License-Identifier: MIT
"""Pictures of any collector or Tally, as SVG. Not for boards.

Each function returns an `Svg`: a string that Jupyter shows inline, with a `save(path)` method.
Its size does not grow with the number of samples.
"""

from __future__ import annotations

from bisect import bisect_left
from datetime import datetime, timezone
from itertools import accumulate
from math import nan
from typing import Container, Iterable, Mapping, Optional, Tuple

from .._collect.rolling import RollingAUC
from .._metrics.calibration import calibration_points
from .._metrics.curves import average_precision
from .._platform import ratio
from .._tally.source import Source
from .._tally.tally import Tally, tally_of
from ._svg import COLOURS, Chart, Svg, ticks

__all__ = ["COLOURS", "Svg", "calibration", "distributions", "over_time", "pr", "roc"]

_GUIDE = 'stroke="#777" stroke-dasharray="3 4"'
_UNIT = ticks(0, 1, 5)
_Period = Tuple[str, float, Optional[Tuple[float, float]]]  # A name, an AUC and its interval.


def _short(name: str) -> str:
    return name if len(name) <= 27 else name[:12] + "\N{HORIZONTAL ELLIPSIS}" + name[-14:]


def _named(sources: Source | Mapping[str, Source]) -> list[tuple[str, Tally]]:
    if not hasattr(sources, "items"):
        return [("", tally_of(sources))]
    if len(sources.items()) > len(COLOURS):
        raise ValueError("one picture can tell at most %d curves apart" % len(COLOURS))
    return [(_short(str(name)) + ": ", tally_of(source)) for name, source in sources.items()]


def _outline(tally: Tally) -> list[tuple[int, int]]:
    """List the false and true positives at just enough thresholds for a curve to look whole."""
    false, true = ([0, *accumulate(reversed(counts))] for counts in tally.columns()[1:])
    rows = {0}
    for counts in (false, true):
        for i in range(1, 251):
            row = bisect_left(counts, -(-i * counts[-1] // 250))
            rows.update((row, max(row - 1, 0)))
    return [(false[row], true[row]) for row in sorted(rows)]


def _value(name: str, value: float) -> str:
    return "%s %.4f" % (name, value) if value == value else "needs both classes"


def roc(sources: Source | Mapping[str, Source]) -> Svg:
    """Draw the ROC curve of one source, or of each in {name: source}."""
    chart = Chart("ROC curve", "False positive rate", "True positive rate", _UNIT, _UNIT)
    for name, tally in _named(sources):
        n, p, _ = tally.totals()
        points = [(ratio(false, n), ratio(true, p)) for false, true in _outline(tally)]
        chart.series(points, name + _value("AUC", tally.auc()))
    chart.series([(0, 0), (1, 1)], "chance", _GUIDE)
    return chart.svg()


def pr(sources: Source | Mapping[str, Source]) -> Svg:
    """Draw precision against recall, in the steps that average precision sums."""
    curves, chances = [], set()
    for name, tally in _named(sources):
        n, p, _ = tally.totals()
        points, recall = [], 0.0
        for false, true in _outline(tally)[1:]:
            precision = ratio(true, true + false)
            points += [(recall, precision), (ratio(true, p), precision)]
            recall = ratio(true, p)
        curves.append((points, name + _value("average precision", average_precision(tally))))
        chances.add(ratio(p, n + p))
    if len(chances) == 1:
        curves.append(([(x, max(chances)) for x in (0, 1)], "chance"))
    # A rare class's precision would lie flat on a full axis. Its first few hits may go off the top.
    top = min(1.0, 2 * max([0.0] + [y for points, _ in curves for x, y in points if x > 0.05])) or 1
    chart = Chart("Precision and recall", "Recall", "Precision", _UNIT, ticks(0, top, 5))
    for points, name in curves:
        scaled = [(x, min(y / top, 1)) for x, y in points]
        chart.series(scaled, name, _GUIDE if name == "chance" else None)
    return chart.svg()


def distributions(source: Source, axis: str = "Score") -> Svg:
    """Draw each class's histogram. The outer 0.5% of a class, if far out, is in the end bars."""
    tally = tally_of(source)
    scores = tally.columns()[0] or [0.0]
    running = [[0, *accumulate(counts)] for counts in tally.columns()[1:]]
    inner = [
        float(scores[bisect_left(counts, counts[-1] * k // 200 + 1) - 1])
        for counts in running
        if counts[-1]
        for k in (1, 199)
    ]
    low, high = float(scores[0]), float(scores[-1])
    if inner and 0 < max(inner) - min(inner) < high / 2 - low / 2:
        low, high = min(inner), max(inner)
        axis += " (outliers are in the end bars)"
    bars = 20 if low < high else 1
    step = high / bars - low / bars  # Each cut is a hair low, so that rounded scores fall alike.
    cuts = [bisect_left(scores, low + (i - 1e-6) * step) for i in range(1, bars)]
    rows = [0, *cuts, len(tally)]
    heights = [[ratio(c[b] - c[a], c[-1]) for a, b in zip(rows, rows[1:])] for c in running]
    top = 1.05 * max([0.01] + [h for h in heights[0] + heights[1] if h == h])
    chart = Chart("Scores by class", axis, "Share of the class", ticks(low, high), ticks(0, top))
    for name, own in zip(("negatives", "positives"), heights):
        steps = [((i + k) / bars, h / top) for i, h in enumerate(own) for k in (0, 1)]
        chart.series([(0, 0 * own[0]), *steps, (1, 0 * own[0])], name)
    return chart.svg()


def calibration(source: Source, axis: str = "Score") -> Svg:
    """Draw the share of positives against the mean score, in ten ranges of equal weight."""
    tally = tally_of(source)
    points = calibration_points(tally, strategy="quantile")
    low, high = (points[0][0], points[-1][0]) if points else (0, 1)
    top, scores = 1.0, tally.columns()[0]
    are_probabilities = not points or 0 <= scores[0] <= scores[-1] <= 1
    if are_probabilities:
        low = 0
        high = top = min(1.0, 1.2 * max([high] + [share for _, share, _ in points])) or 1.0
    span = high / 2 - low / 2
    placed = [((x / 2 - low / 2) / span if span else 0.5, y / top) for x, y, _ in points]
    x_label = "Mean " + axis.lower()
    chart = Chart("Calibration", x_label, "Share of positives", ticks(low, high), ticks(0, top))
    chart.series(placed, "ranges of about a tenth of the samples")
    chart.dots(placed)
    if are_probabilities:
        chart.series([(0, 0), (1, 1)], "calibrated", _GUIDE)
    return chart.svg()


def over_time(
    periods: RollingAUC | Iterable[_Period],
    *,
    baseline: float | None = None,
    worse: Container[str] = (),
    width: int = 796,
) -> Svg:
    """Draw the AUC of each period of a RollingAUC, or of each (name, AUC, interval or None).

    `baseline` is an AUC to draw a line at, and `worse` has the names of periods to mark. Past 300
    periods, each place on the axis shows the lowest of those that share it.
    """
    if isinstance(periods, RollingAUC):
        form = "%Y-%m-%d" + " %H:%M" * (periods.period % 86400 > 0)
        form += ":%S" * (periods.period % 60 > 0)
        periods = [
            (datetime.fromtimestamp(period.start, timezone.utc).strftime(form), period.auc, None)
            for period in periods.history()
        ]
    rows = list(periods)
    size = len(rows) // 301 + 1
    rows = [
        min(rows[i : i + size], key=lambda row: row[1] if row[1] == row[1] else 2)
        for i in range(0, len(rows), size)
    ]
    places = [(i + 0.5) / len(rows) for i in range(len(rows))]
    seen = [baseline, *[x for _, auc, ends in rows for x in (auc, *(ends or ()))]]
    low = max(0, min([0.9, *[x for x in seen if x is not None and x == x]]) - 0.02)

    def height(auc: float) -> float:
        return (auc - low) / (1 - low)

    # A character of a name takes about 10 pixels, with its share of the gap between names.
    every = 10 * len(rows) * max([8] + [len(str(row[0])) for row in rows]) // width + 1
    x = [(at, str(row[0])) for at, row in zip(places, rows)][every // 2 :: every]
    y_label = "AUC" if size == 1 else f"Lowest AUC of each {size} periods"
    chart = Chart("AUC over time", "Period", y_label, x, ticks(low, 1), width)
    bars = [(at, height(y)) for at, row in zip(places, rows) for y in (*(row[2] or ()), nan)]
    if any(ends for _, _, ends in rows):
        chart.series(bars, "95% interval", 'stroke="#9cc9e3" stroke-width="4"')
    if baseline is not None:
        chart.series([(0, height(baseline)), (1, height(baseline))], "baseline", _GUIDE)
    points = [(at, height(row[1])) for at, row in zip(places, rows)]
    chart.series(points, "AUC", f'stroke="{COLOURS[0]}" stroke-width="2"')
    chart.dots(points, 7 if 8 * len(points) <= width else 3)
    marked = [point for point, row in zip(points, rows) if row[0] in worse]
    if marked:
        chart.marks(marked, "worse")
    return chart.svg()
