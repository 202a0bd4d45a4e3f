# SPDX-License-Identifier: MIT
"""Merging and tallying a GridAUC, which a board that only collects never loads."""

from ._compat import const
from ._grid import GridAUC
from ._merging import merged_negative

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._tally import Tally


def add_grids(into: GridAUC, grids: "list[GridAUC]", unit: int) -> None:
    """Set `into` to the sum of `grids`, counted in `unit`."""
    negatives, positives = [0] * into.bins, [0] * into.bins
    for grid in grids:
        factor = unit // grid._unit
        for i in range(into.bins):
            negatives[i] += grid._negatives[i] * factor
            positives[i] += grid._positives[i] * factor
    into._negatives, into._positives, into._unit = negatives, positives, unit


def merge_grids(mine: GridAUC, other: GridAUC) -> None:
    negative = merged_negative(mine, other, GridAUC)
    grids = [(grid.low, grid.high, grid.bins) for grid in (other, mine)]
    if grids[0] != grids[1]:
        names = tuple("GridAUC(%r, %r, bins=%d)" % grid for grid in grids)
        raise ValueError("cannot merge %s into %s: the grids must be the same" % names)
    add_grids(mine, [mine, other], max(mine._unit, other._unit))
    mine._no = negative


def tally_of_grid(grid: GridAUC) -> "Tally":
    from ._tally import tally_of_columns

    sides, scores, counts = [], [], []
    for i in range(grid.bins):
        for side, count in enumerate((grid._negatives[i], grid._positives[i])):
            if count:
                sides.append(side)
                scores.append(grid.low + i / grid._scale)
                counts.append(count)
    tally = tally_of_columns(sides, scores, counts, grid._unit)
    if counts:
        tally._approximate(grid._pairs(), b"\1" * len(tally))
    return tally
