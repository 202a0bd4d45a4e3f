# SPDX-License-Identifier: MIT
"""The input rules for whole columns.

A quick check can only say that a column is plainly valid. Anything else goes through the rules
row by row, so the two ways cannot disagree about what is refused.
"""

from .._platform import const
from .._platform.lists import are_plain_numbers, as_bits, as_fractions
from .amounts import as_counts, checked_seconds, checked_weight
from .rows import as_list, each_row, one_column
from .rules import checked_label, checked_number, is_positive_label, plain

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .rows import Column
    from .rules import Label


def distinct_labels(labels: "list[Label]") -> "set[Label]":
    """The different labels in a column, each of them checked."""
    distinct: set[Label] = set()
    for start in range(0, len(labels), 1024):  # In steps, because a set of many NaNs is slow.
        for label in set(labels[start : start + 1024]) - distinct:
            checked_label(label)
            distinct.add(label)
    return distinct


def plain_classes(
    labels: "list[Label]", pos_label: "Label", known_negative: "Label" = None
) -> "bytearray | None":
    """1 for each positive label and 0 for each negative one, or None if any is refused."""
    bits = as_bits(labels) if pos_label is None and known_negative != -1 else None
    if bits:
        return bits
    classes = {}
    try:
        for label in distinct_labels(labels):
            classes[label] = is_positive_label(checked_label(label), pos_label, known_negative)
            known_negative = known_negative if classes[label] else checked_label(label)
    except (TypeError, ValueError):
        return None
    return bytearray([classes[label] for label in labels])


def are_plain_weights(weights: "list[float]") -> bool:
    return are_plain_numbers(weights) and min(weights) >= 0


def are_plain_times(times: "list[float]") -> bool:
    """True only if all of them are valid times, or all are None."""
    try:
        if are_plain_numbers(times):
            return checked_seconds(min(times)) <= checked_seconds(max(times))
        return set(times) == {None}
    except (TypeError, ValueError):
        return False


def counts_of(weights: "list[float]") -> "tuple[list[int], int]":
    """The same as `as_counts`, but quicker on a long list."""
    return as_fractions(weights) or as_counts(weights)


def checked_columns(
    y_true: "Column", y_score: "Column", sample_weight: "Column" = None, pos_label: "Label" = None
) -> "tuple[bytearray, list[float], list[int] | None, int]":
    """(is_positive, scores, counts, unit) for valid columns. Without weights, counts is None."""
    pos_label = None if pos_label is None else checked_label(pos_label)
    given = (y_score,) if sample_weight is None else (y_score, sample_weight)
    columns: list[Column] = [y_true if type(y_true) is bytearray else as_list(one_column(y_true))]
    columns += [as_list(one_column(column)) for column in given]
    scores, weights = columns[1], columns[2] if columns[2:] else []
    is_plain = len(set(map(len, columns))) == 1 and are_plain_numbers(scores)
    is_positive = plain_classes(columns[0], pos_label) if is_plain else None
    if is_positive is None or (weights and not are_plain_weights(weights)):
        classes, scores, weights, known_negative = bytearray(), [], [], None

        def check(label: "Label", score: object, *weight: object) -> None:
            nonlocal known_negative
            label = checked_label(label)
            classes.append(is_positive_label(label, pos_label, known_negative))
            known_negative = known_negative if classes[-1] else label
            scores.append(checked_number(score))
            weights.extend(map(checked_weight, weight))

        each_row(check, columns)
        is_positive = classes
    counts, unit = counts_of(weights) if weights else (None, 1)
    return is_positive, scores, counts, unit


def rows_by_group(groups: "Column", length: int, name: str) -> "list[list[int]]":
    """The row numbers of each group, where `groups` has the name of each row's group."""
    groups = as_list(one_column(groups))
    if len(groups) != length:
        raise ValueError("%s has %d rows and the labels have %d" % (name, len(groups), length))
    rows: dict[Label, list[int]] = {}
    for i, group in enumerate(groups):
        if group in rows:
            rows[group].append(i)
        elif plain(group, name) is None or group != group:
            raise ValueError("row %d: %s has a missing value" % (i, name))
        else:
            rows[group] = [i]
    return list(rows.values())
