# SPDX-License-Identifier: MIT
"""PendingScores: scores that wait for their labels."""

from collections import OrderedDict

from ._compat import const
from ._rules import checked_real
from ._source import checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any


def _checked_key(key: "Any") -> "int | str | bytes":
    if isinstance(key, (str, bytes)) or type(key) is int:
        return key
    if type(key) is bool or hasattr(key, "__index__"):
        return int(key)
    raise TypeError("key %r must be an int, str or bytes" % (key,))


class PendingScores:
    """Holds up to `capacity` scores by key. When full it drops the oldest, and counts `dropped`.

    >>> p = PendingScores()
    >>> p.add("order 7", 0.8)
    >>> p.pop("order 7"), p.pop("order 7")
    (0.8, None)
    """

    def __init__(self, capacity: int = 256) -> None:
        self.capacity = checked_size(capacity, "capacity", 1, 100000000)
        self.dropped = 0
        self._waiting: OrderedDict[int | str | bytes, Any] = OrderedDict()

    def add(self, key: "int | str | bytes", y_score: "Any") -> None:
        """Hold a score, or a tuple of numbers and strings. It replaces any under the same key."""
        key = _checked_key(key)
        if isinstance(y_score, tuple):
            y_score = tuple(x if isinstance(x, (str, bytes)) else checked_real(x) for x in y_score)
        else:
            y_score = checked_real(y_score)
        waiting = self._waiting
        if key in waiting:
            del waiting[key]
        elif len(waiting) == self.capacity:
            oldest = next(iter(waiting))
            self.dropped += 1
            del waiting[oldest]
        waiting[key] = y_score

    def pop(self, key: "int | str | bytes", default: "Any" = None) -> "Any":
        """Remove and return what is held under `key`, or `default` if nothing is."""
        return self._waiting.pop(_checked_key(key), default)

    def __contains__(self, key: object) -> bool:
        return key in self._waiting

    def __len__(self) -> int:
        return len(self._waiting)

    def __repr__(self) -> str:
        return "<PendingScores: %d of %d, %d dropped>" % (len(self), self.capacity, self.dropped)
