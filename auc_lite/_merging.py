# SPDX-License-Identifier: MIT
"""The rule for which collectors may merge."""

from ._compat import const
from ._rules import side_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._source import Collector


def merged_negative(mine: "Collector", other: "Collector", kind: type) -> object:
    """The negative label that `mine` knows after the merge, unless the merge is refused."""
    if not isinstance(other, kind):
        raise TypeError("cannot merge a %s into a %s" % (type(other).__name__, kind.__name__))
    if mine._yes != other._yes:
        raise ValueError("cannot merge pos_label=%r into pos_label=%r" % (other._yes, mine._yes))
    if other.pos_label is None and other._no == other._no:
        side_of(other._no, mine.pos_label, mine._no)
        return other._no
    return mine._no
