# SPDX-License-Identifier: MIT
"""Reading arguments as scikit-learn's functions do: their shapes, classes and warnings."""

from ._compat import BOARD, const
from ._feed import each_row
from ._lists import as_list
from ._rules import checked_label

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any


def _is_row(value: "Any") -> bool:
    return isinstance(value, (list, tuple)) or bool(
        getattr(value, "ndim", hasattr(value, "typecode"))
    )


def table_of(values: "Any", name: str) -> "tuple[list[Any], int]":
    """(values, 1) for a column, even one of one-item rows; else (rows, their width)."""
    rows = as_list(values, True)
    if not rows:
        raise ValueError("%s is empty" % name)
    if type(rows[0]) in (int, float) or not _is_row(rows[0]):
        return rows, 1
    width = len(rows[0])
    for i, row in enumerate(rows):
        if not _is_row(row) or len(row) != width or not width:
            raise ValueError("row %d: the rows of %s must have one length, above 0" % (i, name))
    return ([row[0] for row in rows], 1) if width == 1 else (list(map(as_list, rows)), width)


def column_of(values: "Any", name: str) -> "list[Any]":
    column, width = table_of(values, name)
    if width > 1:
        raise ValueError("%s has %d columns: pass only the positive class's" % (name, width))
    return column


def _check_class(label: "Any", _: object) -> None:
    if not isinstance(checked_label(label), (str, bytes)) and label % 1:
        raise ValueError("label %r is not a class: are y_true and y_score swapped?" % label)


def classes_of(labels: "list[Any]") -> "list[Any]":
    """The distinct labels, ascending: whole numbers, or strings."""
    classes: set[Any] = set()
    for start in range(0, len(labels), 1024):  # In steps, as a set of many NaNs is slow.
        step = labels[start : start + 1024]
        try:
            for label in set(step) - classes:
                _check_class(label, None)
                classes.add(label)
        except (TypeError, ValueError):
            each_row(_check_class, step, step, None, start)  # Again, to name the row.
            raise
    if len({isinstance(label, str) for label in classes}) > 1:
        raise ValueError("the labels mix strings and numbers: set pos_label, or convert them")
    return sorted(classes)


def warn_one_class(result: str) -> None:
    if not BOARD:
        import warnings

        warnings.warn(
            "only one class is present, so %s is NaN: is pos_label right?" % result,
            RuntimeWarning,
            3,
        )
