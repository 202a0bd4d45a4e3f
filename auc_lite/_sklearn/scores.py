# SPDX-License-Identifier: MIT
"""scikit-learn's score functions on plain sequences, and the AUC of each feature."""

from .._input.amounts import checked_choice
from .._input.columns import checked_columns, distinct_labels
from .._input.rows import as_list, named_columns, one_column
from .._input.rules import checked_label
from .._input.tables import column_of, columns_of
from .._metrics.curves import average_precision, checked_fpr, partial_auc
from .._platform import const, ratio
from .._platform.lists import as_bits
from .._tally.batch import batch_pairs
from .._tally.tally import tally_of_columns
from .classes import classes_of, warn_one_class

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, SupportsFloat, overload

    from .._input.rows import Column
    from .._input.rules import Label

    Weights = Iterable[SupportsFloat] | None

AVERAGES = ("macro", "weighted", "micro", "samples", None)
ONE_COLUMN_ONLY = "pos_label is for one column of scores: pass only the positive class's"


def _binary_auc(
    is_positive: bytearray, scores: "list[float]", counts: "list[int] | None", unit: int
) -> float:
    points, _, negatives, positives, _ = batch_pairs(is_positive, scores, counts, unit)
    return ratio(points, 2 * negatives * positives)


def _binary_precision(
    is_positive: bytearray, scores: "list[float]", counts: "list[int] | None", unit: int
) -> float:
    return average_precision(tally_of_columns(is_positive, scores, counts, unit))


def _implied_positive(labels: "Column", is_greater: bool) -> "Label":
    """The pos_label that scikit-learn reads into numeric labels, or None for the usual rule."""
    classes = [0] if as_bits(labels) else classes_of(labels)
    if isinstance(classes[0], (str, bytes)) or all(label in (-1, 0, 1) for label in classes):
        return None
    if len(classes) > 2:
        raise ValueError(
            "y_true has %d classes, with %r the last: pass a column of scores for each, or set"
            " pos_label" % (len(classes), classes[-1])
        )
    return classes[-1] if is_greater else 1 if 1 in classes or len(classes) == 1 else None


def _has_nan(result: "float | list[float]") -> bool:
    return any(x != x for x in (result if isinstance(result, list) else [result]))


if TYPE_CHECKING:

    @overload
    def roc_auc_score(
        y_true: Column,
        y_score: Column,
        *,
        average: str = ...,
        sample_weight: Weights = ...,
        max_fpr: float | None = ...,
        multi_class: str = ...,
        labels: Iterable[Label] | None = ...,
        pos_label: Label = ...,
    ) -> float: ...

    @overload
    def roc_auc_score(
        y_true: Column, y_score: Column, *, average: None, **options: object
    ) -> float | list[float]: ...


def roc_auc_score(  # type: ignore[misc]
    y_true: "Column",
    y_score: "Column",
    *,
    average: "str | None" = "macro",
    sample_weight: "Weights" = None,
    max_fpr: "float | None" = None,
    multi_class: str = "raise",
    labels: "Iterable[Label] | None" = None,
    pos_label: "Label" = None,
) -> "float | list[float]":
    """The exact ROC AUC, with scikit-learn's parameters, and `pos_label` for binary labels.

    Scores are one column for binary labels, and a row for each sample otherwise. The result is
    a float, or a list if there are several columns and `average=None`. It costs O(n log n).

    >>> roc_auc_score(["ok", "ok", "fault", "fault"], [0.2, 0.6, 0.4, 0.8], pos_label="fault")
    0.75
    """
    checked_choice(average, "average", AVERAGES)
    checked_choice(multi_class, "multi_class", ("raise", "ovr", "ovo"))
    limit = 1 if max_fpr is None else checked_fpr(max_fpr)
    metric = _binary_auc if limit == 1 else lambda *x: partial_auc(tally_of_columns(*x), limit)
    truth, scores = columns_of(y_true, "y_true"), columns_of(y_score, "y_score")
    weights = None if sample_weight is None else column_of(sample_weight, "sample_weight")
    result: float | list[float]
    if len(truth) == len(scores) == 1:
        own = as_bits(truth[0]) or truth[0]  # Bytes are quicker to look through twice.
        pos_label = _implied_positive(own, True) if pos_label is None else pos_label
        result = metric(*checked_columns(own, scores[0], weights, pos_label))
    elif pos_label is not None:
        raise ValueError(ONE_COLUMN_ONLY)
    else:
        from .averages import averaged, multiclass_auc

        if len(truth) > 1:
            result = averaged(metric, truth, scores, weights, average)
        elif limit < 1:
            raise ValueError("max_fpr is not supported for multiclass labels")
        else:
            result = multiclass_auc(metric, truth[0], scores, weights, average, multi_class, labels)
    if _has_nan(result):
        warn_one_class("the AUC")
    return result


if TYPE_CHECKING:

    @overload
    def average_precision_score(
        y_true: Column,
        y_score: Column,
        *,
        average: str = ...,
        pos_label: Label = ...,
        sample_weight: Weights = ...,
    ) -> float: ...

    @overload
    def average_precision_score(
        y_true: Column, y_score: Column, *, average: None, **options: object
    ) -> float | list[float]: ...


def average_precision_score(  # type: ignore[misc]
    y_true: "Column",
    y_score: "Column",
    *,
    average: "str | None" = "macro",
    pos_label: "Label" = 1,
    sample_weight: "Weights" = None,
) -> "float | list[float]":
    """Average precision, with scikit-learn's parameters. Shapes are as for `roc_auc_score`."""
    checked_choice(average, "average", AVERAGES)
    truth, scores = columns_of(y_true, "y_true"), columns_of(y_score, "y_score")
    weights = None if sample_weight is None else column_of(sample_weight, "sample_weight")
    result: float | list[float]
    if len(truth) == len(scores) == 1:
        pos_label = _implied_positive(truth[0], False) if pos_label == 1 else pos_label
        columns = checked_columns(truth[0], scores[0], weights, pos_label)
        if not any(columns[0]) and pos_label is not None and len(distinct_labels(truth[0])) == 2:
            present = sorted(map(repr, map(checked_label, distinct_labels(truth[0]))))
            raise ValueError("pos_label=%r is not one of %s" % (pos_label, " and ".join(present)))
        result = _binary_precision(*columns)
    elif pos_label != 1:
        raise ValueError(ONE_COLUMN_ONLY)
    else:
        from .averages import averaged, class_numbers, indicators

        if len(truth) == 1:
            truth = indicators(
                class_numbers(truth[0], classes_of(truth[0]), len(scores)), len(scores)
            )
        result = averaged(_binary_precision, truth, scores, weights, average)
    if _has_nan(result):
        warn_one_class("average precision")
    return result


def feature_auc(
    y_true: "Iterable[Label]",
    columns: "Column",
    *,
    sample_weight: "Weights" = None,
    pos_label: "Label" = None,
) -> "list[tuple[Label, float]]":
    """(name, AUC) for each column of a dict or data frame, with the furthest from 0.5 first.

    A column that falls as the label rises shows as below 0.5.
    """
    named = named_columns(columns)
    if named is None:
        raise TypeError("columns must be {name: column} or a data frame")
    labels = as_list(one_column(y_true))
    is_positive, _, counts, unit = checked_columns(
        labels, [0] * len(labels), sample_weight, pos_label
    )
    labels, found = list(is_positive), []
    try:
        for name, column in named:
            found.append(
                (name, _binary_auc(is_positive, checked_columns(labels, column)[1], counts, unit))
            )
    except (TypeError, ValueError) as error:
        refusal = error
    else:
        if _has_nan([area for _, area in found]):
            warn_one_class("each AUC")
            return found
        return [
            found[i] for i in sorted(range(len(found)), key=lambda i: (-abs(found[i][1] - 0.5), i))
        ]
    raise type(refusal)("column %r, %s" % (name, refusal))
