# SPDX-License-Identifier: MIT
"""Columns to rows, naming the row that is refused."""

from ._compat import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator

END = object()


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
    columns = [_ended(column) for column in (labels, scores, weights) if column is not None]
    if labels is None or scores is None:
        raise TypeError("y_true and y_score must be columns, not None")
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
