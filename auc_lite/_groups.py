# SPDX-License-Identifier: MIT
"""The AUC within groups, such as devices."""

from ._compat import const, ratio

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable

    from ._source import Source


def within_auc(sources: "Iterable[Source]") -> float:
    """The AUC over only those pairs whose two samples come from the same source.

    Unlike the pooled AUC, it does not change when one source's scores are shifted or scaled.
    """
    won = pairs = 0
    unit = 1
    for source in sources:
        if not hasattr(source, "_pairs"):
            raise TypeError("%r is not a collector or Tally: for a dict, pass values()" % (source,))
        if source._unit > unit:
            finer = (source._unit // unit) ** 2
            won, pairs, unit = won * finer, pairs * finer, source._unit
        low, high, own = source._pairs()
        factor = (unit // source._unit) ** 2
        won += (low + high) * factor
        pairs += own * factor
    return ratio(won, 2 * pairs)
