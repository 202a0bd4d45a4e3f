# SPDX-License-Identifier: MIT
"""Which classes a column of labels has, read the way scikit-learn's functions read it."""

from .._input.columns import distinct_labels
from .._input.rows import each_row
from .._input.rules import checked_label
from .._platform import const
from .._platform.optional import warn

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._input.rules import Label


def _checked_class(label: "Label", _: object = None) -> "Label":
    label = checked_label(label)
    if not isinstance(label, (str, bytes)) and label % 1:
        raise ValueError("label %r is not a class: are y_true and y_score swapped?" % label)
    return label


def classes_of(labels: "list[Label]") -> "list[Label]":
    """The different labels in ascending order. They must be whole numbers, or all strings."""
    try:
        classes = set(map(_checked_class, distinct_labels(labels)))
    except (TypeError, ValueError):
        each_row(_checked_class, [labels, labels])  # Again, to name the row.
        raise
    if len({isinstance(label, str) for label in classes}) > 1:
        raise ValueError("the labels mix strings and numbers: set pos_label, or convert them")
    return sorted(classes)


def warn_one_class(result: str) -> None:
    warn("only one class is present, so %s is NaN: are pos_label and the weights right?" % result)
