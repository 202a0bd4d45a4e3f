# SPDX-License-Identifier: MIT
"""Columns to rows, naming the row that is refused."""

from ._compat import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator

END = object()


def one_column(values: "Any") -> "Any":
    """`values`, or their only column if they are a table: iterating that would give its names."""
    if isinstance(values, (dict, set)) or values is None:
        raise TypeError("a %s is not a column: pass values in row order" % type(values).__name__)
    shape = getattr(values, "shape", ())
    if len(shape) < 2:
        return values
    if tuple(shape[1:]) != (1,):
        raise ValueError("need one column, not a table of shape %r" % (tuple(shape),))
    return (values.to_numpy() if hasattr(values, "to_numpy") else values)[:, 0]


def _ended(column: "Iterable[Any]") -> "Iterator[Any]":
    # Not `yield from`, which would close the caller's generator along with this one.
    for value in column:  # noqa: UP028
        yield value
    yield END


def each_row(
    take: "Callable[..., object]",
    labels: "Iterable[object]",
    scores: "Iterable[Any]",
    weights: "Iterable[Any] | None" = None,
    row: int = 0,
) -> None:
    """Call `take` with each row in turn, and read no further than a row that it refuses."""
    given = (labels, scores) if weights is None else (labels, scores, weights)
    columns = [_ended(one_column(column)) for column in given]
    for values in zip(*columns):
        if values[0] is END or values[1] is END or values[-1] is END:
            if all(value is END for value in values):
                return
            refusal: Exception = ValueError("the columns differ in length")
            break
        try:
            take(*values)
        except (TypeError, ValueError) as error:
            refusal = error
            break
        row += 1
    kind = TypeError if isinstance(refusal, TypeError) else ValueError
    raise kind("row %d: %s" % (row, refusal))
