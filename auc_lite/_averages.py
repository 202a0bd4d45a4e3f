# SPDX-License-Identifier: MIT
"""A binary metric averaged over labels or classes, in scikit-learn's ways."""

from ._columns import checked_columns
from ._compat import NAN, const, divide
from ._lists import as_list, compress, mul
from ._shapes import classes_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    Metric = Callable[[Any, Any, Any], float]
    Columns = list[tuple[bytearray, list[float]]]


def _mean(values: "list[float]", counts: "Sequence[int]") -> float:
    """A weighted mean, in which a value of no weight may be NaN."""
    total = sum(counts)
    terms = [value * divide(count, total) for value, count in zip(values, counts) if count]
    return sum(terms) if total else NAN


def _counts_of(weights: "list[Any] | None", rows: int) -> "list[int]":
    return checked_columns([0] * rows, [0] * rows, weights)[2] or [1] * rows


def _check_shapes(truth: "list[Any]", scores: "list[Any]") -> None:
    if len(truth) != len(scores):
        raise ValueError("y_true has %d rows and y_score has %d" % (len(truth), len(scores)))


def indicators(truth: "list[Any]", classes: "list[Any]", width: int) -> "list[list[int]]":
    """A row for each sample, with 1 in the column of its class."""
    if len(classes) != width or width < 3:
        raise ValueError(
            "y_score has %d columns for %d classes: pass one for each of three or more classes,"
            " or only the positive class's of two" % (width, len(classes))
        )
    rows = {label: [int(label == other) for other in classes] for label in classes}
    return [rows[label] for label in truth]


def multilabel_average(
    metric: "Metric",
    truth: "list[Any]",
    scores: "list[Any]",
    weights: "list[Any] | None",
    average: "str | None",
) -> "float | list[float]":
    _check_shapes(truth, scores)
    width = len(truth[0])
    if not isinstance(scores[0], list) or len(scores[0]) != width:
        raise ValueError("y_true has %d columns, so y_score needs as many" % width)
    counts = _counts_of(weights, len(truth))
    columns = _columns_of(truth, scores)
    if average == "samples":
        return _mean([metric(*pair, None) for pair in zip(truth, scores)], counts)
    return _over_columns(metric, columns, counts, bool(weights), average)


def _columns_of(truth: "list[Any]", scores: "list[Any]") -> "Columns":
    """Each column's sides and scores. Checked by column, so that a refusal names the sample."""
    return [checked_columns(*pair)[:2] for pair in zip(zip(*truth), zip(*scores))]


def _over_columns(
    metric: "Metric", columns: "Columns", counts: "list[int]", weighted: bool, average: "str | None"
) -> "float | list[float]":
    width = len(columns)
    if average == "micro":
        every_side = [side for sides, _ in columns for side in sides]
        every_score = [score for _, column in columns for score in column]
        return metric(every_side, every_score, counts * width if weighted else None)
    values = [
        metric(list(sides), column, counts if weighted else None) for sides, column in columns
    ]
    if average == "weighted":
        return _mean(values, [sum(map(mul, sides, counts)) for sides, _ in columns])
    return sum(values) / width if average else values


def multiclass_auc(
    metric: "Metric",
    truth: "list[Any]",
    scores: "list[Any]",
    weights: "list[Any] | None",
    average: "str | None",
    multi_class: str,
    labels: "Any",
) -> "float | list[float]":
    _check_shapes(truth, scores)
    classes = present = classes_of(truth)
    if labels is not None:
        classes = as_list(labels)
        if classes_of(classes) != classes or not set(present) <= set(classes):
            raise ValueError("labels must be ascending and distinct, and hold all of y_true's")
    rows = indicators(truth, classes, len(scores[0]))
    if multi_class == "raise":
        raise ValueError("y_true is multiclass: set multi_class to 'ovr' or 'ovo'")
    columns = _columns_of(rows, scores)
    for i, row in enumerate(scores):
        if abs(sum(row) - 1) > 1e-8 + 1e-5 * abs(sum(row)):
            raise ValueError("row %d: multiclass scores must be probabilities that sum to 1" % i)
    if multi_class == "ovr" and average != "samples":
        return _over_columns(
            metric, columns, _counts_of(weights, len(rows)), bool(weights), average
        )
    if average not in ("macro", "weighted"):
        kind = ValueError if average else NotImplementedError
        raise kind("average=%r is not supported with multi_class=%r" % (average, multi_class))
    if weights is not None:
        raise ValueError("sample_weight is not supported with multi_class='ovo'")
    columns = [column for column in columns if any(column[0])]
    values, sizes = [], []
    # Hand and Till: each ordered pair of classes, by the first one's score.
    for own, column in columns:
        positives = list(compress(column, own))
        for other, _ in columns:
            if other is not own:
                pair = list(compress(column, other)) + positives
                sides = [0] * (len(pair) - len(positives)) + [1] * len(positives)
                values.append(metric(sides, pair, None))
                sizes.append(len(pair) if average == "weighted" else 1)
    return _mean(values, sizes)
