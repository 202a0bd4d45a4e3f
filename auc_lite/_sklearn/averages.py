# SPDX-License-Identifier: MIT
"""A binary metric averaged over several columns of labels or classes, in scikit-learn's ways."""

from .._input.columns import checked_columns
from .._input.rows import as_list
from .._input.rules import checked_label
from .._platform import NAN, const, divide
from .._platform.lists import mul
from .._tally.batch import points_of_class
from .classes import classes_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Callable, Iterable, Sequence

    from .._input.rows import Column
    from .._input.rules import Label

    # It takes is_positive, scores, counts and unit, as `checked_columns` gives them.
    Metric = Callable[[bytearray, list[float], list[int] | None, int], float]
    Table = list[Column]  # A list of columns.


def _mean(values: "list[float]", counts: "Sequence[int]") -> float:
    """A weighted mean, in which a value of no weight may be NaN."""
    total = sum(counts)
    terms = [value * divide(count, total) for value, count in zip(values, counts) if count]
    return sum(terms) if total else NAN


def class_numbers(labels: "list[Label]", classes: "list[Label]", width: int) -> "list[int]":
    """Each label's place among the classes, which is the column that has its class's scores."""
    if len(classes) != width or width < 3:
        raise ValueError(
            "y_score has %d columns for %d classes: pass one for each of three or more classes,"
            " or only the positive class's of two" % (width, len(classes))
        )
    places = {label: i for i, label in enumerate(classes)}
    return [places[label if label in places else checked_label(label)] for label in labels]


def indicators(numbers: "list[int]", width: int) -> "Table":
    """A column for each class, with 1 in the rows that belong to it."""
    columns = [bytearray(len(numbers)) for _ in range(width)]
    for i, number in enumerate(numbers):
        columns[number][i] = 1
    return columns


def averaged(
    metric: "Metric", truth: "Table", scores: "Table", weights: object, average: "str | None"
) -> "float | list[float]":
    if len(truth) != len(scores):
        raise ValueError("y_true has %d columns, so y_score needs as many" % len(truth))
    checked = [checked_columns(own, column, weights) for own, column in zip(truth, scores)]
    classes, columns, (counts, *_), (unit, *_) = zip(*checked)
    if average == "micro":
        every_score = [score for column in columns for score in column]
        every_class = bytearray(b"".join(map(bytes, classes)))
        return metric(every_class, every_score, counts and counts * len(columns), unit)
    each = counts or [1] * len(columns[0])
    if average == "samples":
        rows = zip(map(bytearray, zip(*classes)), map(list, zip(*columns)))
        return _mean([metric(own, row, None, 1) for own, row in rows], each)
    values = [metric(own, column, counts, unit) for own, column in zip(classes, columns)]
    if average == "weighted":
        return _mean(values, [sum(map(mul, own, each)) for own in classes])
    return sum(values) / len(values) if average else values


def multiclass_auc(
    metric: "Metric",
    y_true: "list[Label]",
    scores: "Table",
    weights: object,
    average: "str | None",
    multi_class: str,
    labels: "Iterable[Label] | None",
) -> "float | list[float]":
    classes = present = classes_of(y_true)
    if labels is not None:
        classes = as_list(labels)
        if classes_of(classes) != classes or not set(present) <= set(classes):
            raise ValueError("labels must be ascending and distinct, and hold all of y_true's")
    numbers = class_numbers(y_true, classes, len(scores))
    if multi_class == "raise":
        raise ValueError("y_true is multiclass: set multi_class to 'ovr' or 'ovo'")
    if multi_class == "ovr" and average != "samples":
        return averaged(metric, indicators(numbers, len(scores)), scores, weights, average)
    if average not in ("macro", "weighted"):
        kind = ValueError if average else NotImplementedError
        raise kind("average=%r is not supported with multi_class=%r" % (average, multi_class))
    if weights is not None:
        raise ValueError("sample_weight is not supported with multi_class='ovo'")
    values, counts = [], []
    # Hand and Till's measure: each ordered pair of classes, by the first one's score.
    for own, column in enumerate(scores):
        column = checked_columns(bytearray(len(numbers)), column)[1]
        points, sizes = points_of_class(own, numbers, column, len(scores))
        for other, size in enumerate(sizes):
            if other != own and size and sizes[own]:
                values.append(divide(points[other], 2 * size * sizes[own]))
                counts.append(size + sizes[own] if average == "weighted" else 1)
    return _mean(values, counts)
