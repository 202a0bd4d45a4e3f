# SPDX-License-Identifier: MIT
"""PendingScores: scores that wait for their labels."""

from .._input.rules import checked_number, checked_size, plain
from .._platform import Shareable, const, locked
from .._platform.optional import OrderedDict, move_to_end

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterator

    from .._input.saved import Saved


def _checked_key(key: object) -> "int | str | bytes":
    found = plain(key, "key")
    if type(found) is int or isinstance(found, (str, bytes)):
        return found
    if type(found) is bool or hasattr(found, "__index__"):
        return int(found)
    raise TypeError("key %r must be an int, str or bytes" % (key,))


class PendingScores(Shareable):
    """Holds up to `capacity` scores by key until their labels come.

    `dropped` counts the oldest scores that made way when it was full, and `missed` counts the
    calls of `pop` that found no score.

    >>> p = PendingScores()
    >>> p.add("order 7", 0.8)
    >>> p.pop("order 7"), p.pop("order 7"), p.missed
    (0.8, None, 1)
    """

    def __init__(self, capacity: int = 256) -> None:
        super().__init__()
        self.capacity = checked_size(capacity, "capacity", 1, 100000000)
        self.dropped = self.missed = 0
        self._waiting: OrderedDict[int | str | bytes, object] = OrderedDict()

    def add(self, key: "int | str | bytes", y_score: object) -> None:
        """Hold a score, or a tuple of numbers and strings. It replaces any under the same key."""
        if type(key) is not int and type(key) is not str:
            key = _checked_key(key)
        if isinstance(y_score, tuple):
            y_score = tuple(
                [x if isinstance(x, (str, bytes)) else checked_number(x) for x in y_score]
            )
        else:
            y_score = checked_number(y_score)
        with self._lock or self:
            waiting = self._waiting
            if key in waiting:
                waiting[key] = y_score
                move_to_end(waiting, key)
                return
            if len(waiting) == self.capacity:
                waiting.pop(next(iter(waiting)))
                self.dropped += 1
            waiting.setdefault(key, y_score)

    def pop(self, key: "int | str | bytes", default: object = None) -> "Any":
        """Remove and return what is held under `key`, or `default` if nothing is."""
        if type(key) is not int and type(key) is not str:
            key = _checked_key(key)
        with self._lock or self:
            if key in self._waiting:
                return self._waiting.pop(key)
            self.missed += 1
        return default

    @locked
    def __contains__(self, key: object) -> bool:
        return key in self._waiting

    @locked
    def __len__(self) -> int:
        return len(self._waiting)

    def __repr__(self) -> str:
        counts = len(self), self.capacity, self.dropped, self.missed
        return "<PendingScores: %d of %d, %d dropped, %d missed>" % counts

    def to_state(self) -> "Iterator[object]":
        yield from (self.capacity, self.dropped, self.missed, len(self))
        for key in self._waiting:
            yield from (key, self._waiting[key])

    @staticmethod
    def from_state(saved: "Saved") -> "PendingScores":
        pending = PendingScores(saved.count())
        pending.dropped, pending.missed = saved.count(), saved.count()
        for _ in range(saved.length()):
            pending.add(saved.value(), saved.value())
        return pending
