# SPDX-License-Identifier: MIT
"""scikit-learn's curve functions, on plain sequences and returning lists."""

from .._input.rules import checked_number
from .._input.tables import column_of
from .._metrics.curves import from_the_top, precisions
from .._platform import NAN, const
from .._platform.lists import add, are_plain_numbers, compress, mul, ne, shares, sub
from .._tally.tally import Tally
from .classes import warn_one_class

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, SupportsFloat

    from .._input.rules import Label

    Curve = tuple[list[float], list[float], list[float]]


def _changes(values: "list[int]") -> "list[bool]":
    """For each value but the last, whether the next one differs."""
    return list(map(ne, values, values[1:]))


def _kept(
    keep: "list[int]", false: "list[int]", true: "list[int]", thresholds: "list[float]"
) -> "tuple[list[int], list[int], list[float]]":
    return list(compress(false, keep)), list(compress(true, keep)), list(compress(thresholds, keep))


def roc_curve(
    y_true: "Iterable[Label]",
    y_score: "Iterable[SupportsFloat]",
    *,
    pos_label: "Label" = None,
    sample_weight: "Iterable[SupportsFloat] | None" = None,
    drop_intermediate: bool = True,
) -> "Curve":
    """(fpr, tpr, thresholds), from an infinite threshold down to the lowest score.

    `drop_intermediate` leaves out each point that has the same step before and after it.
    """
    labels, scores = column_of(y_true, "y_true"), column_of(y_score, "y_score")
    tally = Tally.from_samples(labels, scores, sample_weight, pos_label)
    false, true, thresholds = from_the_top(tally)
    if not (false[-1] and true[-1]):
        warn_one_class("a rate")
    if drop_intermediate and len(tally) > 2:
        bends = map(add, _changes(tally.columns()[1][-2::-1]), _changes(tally.columns()[2][-2::-1]))
        keep = [1, 1] + list(bends) + [1]
        false, true, thresholds = _kept(keep, false, true, thresholds)
    return shares(false, false[-1]), shares(true, true[-1]), thresholds


def precision_recall_curve(
    y_true: "Iterable[Label]",
    y_score: "Iterable[SupportsFloat]",
    *,
    pos_label: "Label" = None,
    sample_weight: "Iterable[SupportsFloat] | None" = None,
    drop_intermediate: bool = False,
) -> "Curve":
    """(precision, recall, thresholds) by ascending threshold, then precision 1 at recall 0.

    `drop_intermediate` leaves out each point that has the recall of both its neighbours.
    """
    labels, scores = column_of(y_true, "y_true"), column_of(y_score, "y_score")
    tally = Tally.from_samples(labels, scores, sample_weight, pos_label)
    false, true, thresholds = from_the_top(tally)
    false, true, thresholds = false[:0:-1], true[:0:-1], thresholds[:0:-1]
    positives = tally.totals()[1]
    if not positives:
        warn_one_class("recall")
    if drop_intermediate and len(tally) > 2:
        gains = tally.columns()[2]
        keep = [1] + list(map(add, gains, gains[1:-1])) + [1]
        false, true, thresholds = _kept(keep, false, true, thresholds)
    return (
        precisions(false, true) + [1.0],
        shares(true, positives) + [0.0 if true else NAN],
        thresholds,
    )


def _coordinates(values: "Iterable[SupportsFloat]", name: str) -> "list[float]":
    column = column_of(values, name)
    if are_plain_numbers(column):
        return column
    # NaN passes through, so that the curve of one class has a NaN area.
    return [value if value != value else float(checked_number(value, name)) for value in column]


def auc(x: "Iterable[SupportsFloat]", y: "Iterable[SupportsFloat]") -> float:
    """The area under the points by the trapezoidal rule; `x` must only rise or only fall."""
    xs, ys = _coordinates(x, "x"), _coordinates(y, "y")
    if len(xs) != len(ys) or len(xs) < 2:
        raise ValueError("x and y need one length, at least 2, not %d and %d" % (len(xs), len(ys)))
    widths = list(map(sub, xs[1:], xs))
    area = float(sum(map(mul, widths, map(add, ys, ys[1:])))) / 2
    if not min(widths) < 0:
        return area
    if max(widths) > 0:
        raise ValueError("x is neither increasing nor decreasing: sort the points by x")
    return -area
