# SPDX-License-Identifier: MIT
"""scikit-learn's curve functions, on plain sequences and returning lists."""

from .._input.columns import checked_columns
from .._input.rules import checked_number
from .._input.tables import column_of
from .._platform import INF, NAN, const, divide
from .._platform.lists import (
    accumulate,
    add,
    are_plain_numbers,
    as_bits,
    compress,
    mul,
    ne,
    shares,
    sub,
)
from .._tally.tally import tally_of_columns
from .classes import warn_one_class

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Sequence, SupportsFloat

    from .._input.rules import Label

    Curve = tuple[list[float], list[float], list[float]]


def _counted(
    y_true: "Iterable[Label]",
    y_score: "Iterable[SupportsFloat]",
    weights: object,
    pos_label: "Label",
) -> "tuple[list[float], Sequence[int], list[int], list[int] | None]":
    """From the highest score down: the scores, the running count, and each class's own counts.

    The negatives' counts are None if they follow from the positives', as each row is one sample.
    """
    labels, scores = column_of(y_true, "y_true"), column_of(y_score, "y_score")
    tally = tally_of_columns(*checked_columns(labels, scores, weights, pos_label))
    scores, negatives, positives = tally.columns()
    for column in tally.columns():
        column.reverse()  # Nobody else has this Tally.
    if sum(tally.totals()[:2]) == len(tally):
        return scores, range(1, len(tally) + 1), positives, None
    return scores, list(accumulate(map(add, negatives, positives))), positives, negatives


def _changes(counts: "list[int]") -> bytes:
    """For each count but the last, 1 if the next one differs from it and otherwise 0."""
    bits = as_bits(counts)
    if not bits:
        return bytes(map(ne, counts, counts[1:]))
    number = int.from_bytes(bits, "big")  # One XOR then compares them all.
    return (number ^ number >> 8).to_bytes(len(bits), "big")[1:]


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
    thresholds, called, positives, negatives = _counted(y_true, y_score, sample_weight, pos_label)
    true: Iterable[int] = accumulate(positives)
    if drop_intermediate and len(thresholds) > 2:
        bends = _changes(positives)
        if negatives:
            bends = bytes(map(add, bends, _changes(negatives)))
        keep = b"\1" + bends[1:] + b"\1"
        thresholds, called = list(compress(thresholds, keep)), list(compress(called, keep))
        true = compress(true, keep)
    true = list(true)
    false, true = [0] + list(map(sub, called, true)), [0] + true
    if not (false[-1] and true[-1]):
        warn_one_class("a rate")
    return shares(false, false[-1]), shares(true, true[-1]), [INF] + thresholds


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
    thresholds, called, positives, _ = _counted(y_true, y_score, sample_weight, pos_label)
    true = list(accumulate(positives))
    total = true[-1] if true else 0
    if not total:
        warn_one_class("recall")
    if drop_intermediate and len(true) > 2:
        keep = [1] + list(map(add, positives[1:], positives[2:])) + [1]
        thresholds = list(compress(thresholds, keep))
        called, true = list(compress(called, keep)), list(compress(true, keep))
    precision, recall = list(map(divide, true, called)), shares(true, total)
    for column, end in ((precision, [1.0]), (recall, [0.0 if true else NAN]), (thresholds, [])):
        column.reverse()
        column += end
    return precision, recall, thresholds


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
