# SPDX-License-Identifier: MIT
"""The rule for which collectors may merge."""

from .._input.rules import is_positive_label
from .._platform import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._input.rules import Label
    from .collector import Collector


def require_kind(other: object, kind: type) -> None:
    if not isinstance(other, kind):
        raise TypeError("cannot merge a %s into a %s" % (type(other).__name__, kind.__name__))


def merged_labels(ours: "Collector", theirs: "Collector") -> "tuple[Label, Label]":
    """Our `labels()` after a merge. It is refused if the two read labels differently."""
    (pos_label, negative), (their_pos_label, their_negative) = ours.labels(), theirs.labels()
    positives = [1 if label is None else label for label in (their_pos_label, pos_label)]
    if positives[0] != positives[1]:
        raise ValueError("cannot merge pos_label=%r into pos_label=%r" % tuple(positives))
    if their_negative is None:
        return pos_label, negative
    is_positive_label(their_negative, pos_label, negative)  # This refuses 0 together with -1.
    return pos_label, their_negative
