# SPDX-License-Identifier: MIT
"""Input with a row of values for each sample: nested lists, 2-D arrays and data frames."""

from .._platform import const
from .rows import as_list, named_columns, one_column

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .rows import Column


def rows_of(table: "Column") -> "Column":
    """Something to iterate over by row. Iterating over a data frame would give its names."""
    if len(getattr(table, "shape", ())) != 2:
        return table
    named = named_columns(table)
    return list(zip(*[as_list(column) for _, column in named])) if named else as_list(table)


def _is_row(value: object) -> bool:
    if isinstance(value, (list, tuple, bytearray, memoryview)):
        return True
    # `array` has no attribute to know it by on a board, and 0-d arrays are single values.
    return type(value).__name__ == "array" or bool(
        getattr(value, "ndim", hasattr(value, "to_list"))
    )


def columns_of(values: "Column", name: str) -> "list[list[Column]]":
    """The columns of a table as lists. A plain column is a table with one."""
    rows = as_list(one_column(rows_of(values)))
    if not rows:
        raise ValueError("%s is empty" % name)
    if type(rows[0]) is float or type(rows[0]) is int or not _is_row(rows[0]):
        return [rows]
    width = len(rows[0])
    if not set(map(type, rows)) <= {list, tuple} or set(map(len, rows)) != {width} or not width:
        for i, row in enumerate(rows):
            if not _is_row(row) or len(row) != width or not width:
                raise ValueError("row %d: the rows of %s must have one length, above 0" % (i, name))
        rows = list(map(as_list, rows))
    # Copies of a column's floats lie side by side in memory, where they sort much faster.
    return [
        [row[i] * 1.0 if type(row[i]) is float else row[i] for row in rows] for i in range(width)
    ]


def column_of(values: "Column", name: str) -> "list[Column]":
    columns = columns_of(values, name)
    if len(columns) > 1:
        raise ValueError("%s has %d columns: pass only the positive class's" % (name, len(columns)))
    return columns[0]
