# SPDX-License-Identifier: MIT
"""scikit-learn's score functions on plain sequences, and the AUC of each feature."""

from ._columns import checked_columns, plainly_finite, quick_bits
from ._compat import BOARD, const
from ._lists import as_list, sort_order
from ._metrics import average_precision, checked_fpr, partial_auc
from ._shapes import classes_of, column_of, table_of, warn_one_class
from ._tally import tally_of_columns

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, overload

if TYPE_CHECKING or not BOARD:
    from ._batch import batch_auc


def _binary_auc(
    labels: "Any", scores: "Any", weights: "Any", pos_label: object = None, max_fpr: float = 1
) -> float:
    sides, scores, counts, unit = checked_columns(labels, scores, weights, pos_label)
    if not BOARD and counts is None and max_fpr == 1:
        return batch_auc(sides, scores)
    return partial_auc(tally_of_columns(sides, scores, counts, unit), max_fpr)


def _binary_precision(
    labels: "Any", scores: "Any", weights: "Any", pos_label: object = None
) -> float:
    return average_precision(tally_of_columns(*checked_columns(labels, scores, weights, pos_label)))


def _implied_positive(labels: "list[Any]", greater: bool) -> object:
    """The pos_label that scikit-learn reads into numeric labels, or None for the usual rule."""
    if not BOARD and quick_bits(labels):
        return None
    classes = classes_of(labels)
    if isinstance(classes[0], (str, bytes)) or all(label in (-1, 0, 1) for label in classes):
        return None
    if len(classes) > 2:
        raise ValueError(
            "y_true has %d classes, with %r the last: pass a column of scores for each, or set"
            " pos_label" % (len(classes), classes[-1])
        )
    return classes[-1] if greater else 1 if 1 in classes or len(classes) == 1 else None


def _check_average(average: object) -> None:
    if average not in ("macro", "weighted", "micro", "samples", None):
        raise ValueError("average %r must be macro, weighted, micro, samples or None" % (average,))


def _is_undefined(result: "Any") -> bool:
    return any(x != x for x in result) if type(result) is list else result != result


if TYPE_CHECKING:

    @overload
    def roc_auc_score(
        y_true: "Iterable[Any]",
        y_score: "Iterable[Any]",
        *,
        average: str = ...,
        sample_weight: "Iterable[Any] | None" = ...,
        max_fpr: "float | None" = ...,
        multi_class: str = ...,
        labels: "Iterable[Any] | None" = ...,
        pos_label: object = ...,
    ) -> float: ...

    @overload
    def roc_auc_score(
        y_true: "Iterable[Any]",
        y_score: "Iterable[Any]",
        *,
        average: None,
        sample_weight: "Iterable[Any] | None" = ...,
        max_fpr: "float | None" = ...,
        multi_class: str = ...,
        labels: "Iterable[Any] | None" = ...,
        pos_label: object = ...,
    ) -> "float | list[float]": ...


def roc_auc_score(
    y_true: "Iterable[Any]",
    y_score: "Iterable[Any]",
    *,
    average: "str | None" = "macro",
    sample_weight: "Iterable[Any] | None" = None,
    max_fpr: "float | None" = None,
    multi_class: str = "raise",
    labels: "Iterable[Any] | None" = None,
    pos_label: object = None,
) -> "Any":
    """The exact ROC AUC, with scikit-learn's parameters, and `pos_label` for binary labels.

    Scores are one column for binary labels, and a row for each sample otherwise. The result is
    a float, or with `average=None` and several columns a list. O(n log n).

    >>> roc_auc_score(["ok", "ok", "fault", "fault"], [0.2, 0.6, 0.4, 0.8], pos_label="fault")
    0.75
    """
    _check_average(average)
    if multi_class not in ("raise", "ovr", "ovo"):
        raise ValueError("multi_class %r must be 'raise', 'ovr' or 'ovo'" % (multi_class,))
    limit = 1 if max_fpr is None else checked_fpr(max_fpr)
    truth, outputs = table_of(y_true, "y_true")
    scores, width = table_of(y_score, "y_score")
    weights = None if sample_weight is None else column_of(sample_weight, "sample_weight")
    result: Any
    if outputs == width == 1:
        is_plain = not BOARD and pos_label is None and weights is None and limit == 1
        sides = quick_bits(truth) if is_plain else None
        if sides and len(sides) == len(scores) and plainly_finite(scores):
            result = batch_auc(sides, scores)
        else:
            pos_label = _implied_positive(truth, True) if pos_label is None else pos_label
            result = _binary_auc(truth, scores, weights, pos_label, limit)
    elif pos_label is not None:
        raise ValueError("pos_label is for one column of scores: pass only the positive class's")
    else:
        from ._averages import multiclass_auc, multilabel_average

        def metric(truth: "Any", scores: "Any", weights: "Any") -> float:
            return _binary_auc(truth, scores, weights, None, limit)

        if outputs > 1:
            result = multilabel_average(metric, truth, scores, weights, average)
        elif limit < 1:
            raise ValueError("max_fpr is not supported for multiclass labels")
        else:
            result = multiclass_auc(metric, truth, scores, weights, average, multi_class, labels)
    if _is_undefined(result):
        warn_one_class("the AUC")
    return result


if TYPE_CHECKING:

    @overload
    def average_precision_score(
        y_true: "Iterable[Any]",
        y_score: "Iterable[Any]",
        *,
        average: str = ...,
        pos_label: object = ...,
        sample_weight: "Iterable[Any] | None" = ...,
    ) -> float: ...

    @overload
    def average_precision_score(
        y_true: "Iterable[Any]",
        y_score: "Iterable[Any]",
        *,
        average: None,
        pos_label: object = ...,
        sample_weight: "Iterable[Any] | None" = ...,
    ) -> "float | list[float]": ...


def average_precision_score(
    y_true: "Iterable[Any]",
    y_score: "Iterable[Any]",
    *,
    average: "str | None" = "macro",
    pos_label: object = 1,
    sample_weight: "Iterable[Any] | None" = None,
) -> "Any":
    """Average precision, with scikit-learn's parameters; shapes as for `roc_auc_score`."""
    _check_average(average)
    truth, outputs = table_of(y_true, "y_true")
    scores, width = table_of(y_score, "y_score")
    weights = None if sample_weight is None else column_of(sample_weight, "sample_weight")
    result: Any
    if outputs == width == 1:
        if pos_label == 1:
            pos_label = _implied_positive(truth, False)
        result = _binary_precision(truth, scores, weights, pos_label)
    elif pos_label != 1:
        raise ValueError("pos_label is for one column of scores: pass only the positive class's")
    else:
        from ._averages import indicators, multilabel_average

        if outputs == 1:
            truth = indicators(truth, classes_of(truth), width)
        result = multilabel_average(_binary_precision, truth, scores, weights, average)
    if _is_undefined(result):
        warn_one_class("average precision")
    return result


def feature_auc(
    y_true: "Iterable[Any]",
    columns: "Any",
    *,
    sample_weight: "Iterable[Any] | None" = None,
    pos_label: object = None,
) -> "list[tuple[Any, float]]":
    """(name, AUC) for each of {name: column} taken as a score, the furthest from 0.5 first.

    A column that falls as the label rises shows as below 0.5.
    """
    if not hasattr(columns, "items"):
        raise TypeError("columns must be {name: column} or a data frame")
    labels = as_list(y_true)
    weights = None if sample_weight is None else as_list(sample_weight)
    sides = checked_columns(labels, [0] * len(labels), weights, pos_label)[0]
    labels = list(sides)
    found = []
    for name, column in columns.items():
        try:
            found.append((name, _binary_auc(labels, column, weights)))
        except (TypeError, ValueError) as error:
            refusal = error
            break
    else:
        if _is_undefined([area for _, area in found]):
            warn_one_class("each AUC")
            return found
        order = sort_order([(-abs(area - 0.5), i) for i, (_, area) in enumerate(found)])
        return [found[i] for i in order]
    raise type(refusal)("column %r, %s" % (name, refusal))
