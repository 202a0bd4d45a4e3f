# SPDX-License-Identifier: MIT
"""Any library's columns as plain lists, and as rows that are named when one is refused."""

from .._platform import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator

    Column = Any  # A user's list, array, series, data frame or other iterable.

END = object()
SLICE = 32768  # The rows that `update_many` converts at a time.


def named_columns(table: "Column") -> "list[tuple[object, Column]] | None":
    """The (name, column) pairs of a dict or of a pandas, Polars or Arrow table."""
    names = getattr(table, "column_names", getattr(table, "columns", None))
    if hasattr(table, "items") and (names is not None or not hasattr(table, "shape")):
        return list(table.items())
    return None if names is None else [(name, table[name]) for name in names]


def one_column(values: "Column") -> "Column":
    """`values`, or their only column if they are a table."""
    if isinstance(values, (dict, set)) or values is None:
        raise TypeError("a %s is not a column: pass values in row order" % type(values).__name__)
    shape = tuple(getattr(values, "shape", ()))
    if len(shape) < 2:
        return values
    if shape[1:] != (1,):
        raise ValueError("need one column, not a table of shape %r" % (shape,))
    columns = named_columns(values)
    return columns[0][1] if columns else [row[0] for row in values.tolist()]


def as_list(values: "Column") -> "list[Column]":
    """A list of Python's own values. A library's array converts its values itself."""
    if type(values) is list:
        return values
    for method in ("tolist", "to_pylist", "to_list"):
        if hasattr(values, method):
            converted: list[Column] = getattr(values, method)()
            return converted
    return list(values)


def _ended(column: "Iterable[object]") -> "Iterator[object]":
    # `yield from` would close the caller's generator along with this one.
    for value in column:  # noqa: UP028
        yield value
    yield END


def each_row(take: "Callable[..., object]", columns: "list[Column]", row: int = 0) -> None:
    """Call `take` with each row in turn, and read no further than a row that it refuses."""
    try:
        if all(type(column) is list and len(column) == len(columns[0]) for column in columns):
            for _ in map(take, *columns):  # The same as below, in half the time.
                row += 1
            return
        for values in zip(*map(_ended, columns)):
            if values[0] is END or values[1] is END or values[-1] is END:
                if all(value is END for value in values):
                    return
                raise ValueError("the columns differ in length")
            take(*values)
            row += 1
    except (TypeError, ValueError) as error:
        refusal = error
    raise (TypeError if isinstance(refusal, TypeError) else ValueError)(
        "row %d: %s" % (row, refusal)
    )


def _slices(columns: "list[Column]") -> "Iterator[list[Column]]":
    """Cut columns into lists of a size that bounds memory. Iterators are passed on as they are."""
    sliceable: list[Column] = [getattr(column, "iloc", column) for column in columns]
    if all(
        isinstance(c, (list, tuple)) or hasattr(c, "to_numpy") or hasattr(c, "tolist")
        for c in columns
    ):
        for start in range(0, max(map(len, columns)), SLICE):
            yield [as_list(column[start : start + SLICE]) for column in sliceable]
    else:
        yield columns


def feed(
    update: "Callable[..., object]",
    given: "tuple[Column, ...]",
    take_lists: "Callable[..., bool] | None" = None,
) -> None:
    """What `update_many` does. A last column of None is left out.

    `take_lists` may take a slice of plain lists at once, and returns whether it did.
    """
    row = 0
    for columns in _slices(list(map(one_column, given[:2] if given[-1] is None else given))):
        are_lists = all(type(column) is list for column in columns)
        if not (take_lists and are_lists and take_lists(*columns)):
            each_row(update, columns, row)
        row += SLICE


def feed_timed(
    update: "Callable[..., object]",
    y_true: "Column",
    y_score: "Column",
    now: "Column",
    take_lists: "Callable[..., bool] | None" = None,
) -> None:
    """`feed` for samples with times. `now` is a column, or one time for all the rows."""
    try:
        iter(now)
    except TypeError:
        pass
    else:
        return feed(update, (y_true, y_score, now), take_lists)
    take = take_lists and (lambda labels, scores: take_lists(labels, scores, [now] * len(scores)))
    return feed(lambda label, score: update(label, score, now), (y_true, y_score), take)
