# SPDX-License-Identifier: MIT
"""What is saved of the kinds that are not sketches. Each reader loads its own class."""

from ._codec import read_labels, require, write_labels
from ._compat import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._codec import Reader, Writer
    from ._drift import DriftMonitor
    from ._grid import GridAUC
    from ._pending import PendingScores
    from ._window import WindowAUC


def _write_grid(out: "Writer", grid: "GridAUC") -> None:
    out.values(grid.low, grid.high)
    out.counts(grid._unit, grid.bins)
    for i in range(grid.bins):
        out.counts(grid._negatives[i], grid._positives[i])
    write_labels(out, grid)


def _read_grid(data: "Reader") -> "GridAUC":
    from ._grid import GridAUC

    low, high, unit = data.number(), data.number(), data.unit()
    grid = GridAUC(low, high, bins=data.length())
    grid._unit = unit
    for i in range(grid.bins):
        grid._negatives[i] = data.count()
        grid._positives[i] = data.count()
    read_labels(data, grid)
    return grid


def _write_window(out: "Writer", window: "WindowAUC") -> None:
    held = sum(window._totals())
    out.counts(window.size, held)
    for at in range(window._next - held, window._next):
        out.number(window._scores[at], window._sides[at])
    write_labels(out, window)


def _read_window(data: "Reader") -> "WindowAUC":
    from ._lists import sort_order
    from ._window import WindowAUC

    window = WindowAUC(data.count())
    sides = bytearray(data.length())
    scores = [0.0] * len(sides)
    require(len(sides) <= window.size)
    for i in range(len(sides)):
        sides[i] = data.flags(2)
        scores[i] = data.number()
    for i in sort_order(scores):  # In this order no insertion moves anything.
        window.update(sides[i], scores[i])
    for i, score in enumerate(scores):
        window._sides[i] = sides[i]
        window._scores[i] = score
    read_labels(data, window)
    return window


def _write_drift(out: "Writer", monitor: "DriftMonitor") -> None:
    out.values(monitor._given, monitor.min_drop, monitor.false_alarms_per_million)
    out.counts(monitor.samples, monitor.alarms, monitor._judged, *monitor._learned + monitor._since)
    out.values(monitor._recovery)
    for evidence, best, run in monitor._detectors:
        out.values(evidence, best)
        out.counts(*run)
    for scores in monitor._block:
        out.counts(len(scores))
        out.values(*scores)
    write_labels(out, monitor)


def _read_drift(data: "Reader") -> "DriftMonitor":
    from ._drift import DROPS, KEPT, DriftMonitor

    monitor = DriftMonitor(data.value())
    monitor.min_drop = data.number()
    monitor.false_alarms_per_million = data.number()
    monitor.samples, monitor.alarms, monitor._judged = data.counts(3)
    monitor._learned, monitor._since = data.counts(5), data.counts(5)
    monitor._recovery = data.number()
    monitor._detectors = [(data.number(), data.number(), data.counts(5)) for _ in DROPS]
    monitor._block = [[data.number() for _ in range(data.length())] for _ in (0, 1)]
    require(monitor.min_drop > 0 < monitor.false_alarms_per_million)
    require(max(map(len, monitor._block)) <= KEPT)
    for _, blocks, weight, loss, square in [monitor._learned] + [d[2] for d in monitor._detectors]:
        require(blocks <= weight and loss * loss <= square * weight)
    read_labels(data, monitor)
    return monitor


def _write_pending(out: "Writer", pending: "PendingScores") -> None:
    out.counts(pending.capacity, pending.dropped, len(pending))
    for item in pending._waiting.items():
        out.values(*item)


def _read_pending(data: "Reader") -> "PendingScores":
    from ._pending import PendingScores

    pending = PendingScores(data.count())
    pending.dropped = data.count()
    for _ in range(data.length()):
        pending.add(data.value(), data.value())
    return pending


LAYOUTS = {
    "GridAUC": (_write_grid, _read_grid),
    "WindowAUC": (_write_window, _read_window),
    "DriftMonitor": (_write_drift, _read_drift),
    "PendingScores": (_write_pending, _read_pending),
}
