# SPDX-License-Identifier: MIT
"""The migration from format 1. It turns an old body into the values that format 2 would hold."""

from struct import unpack

from .._input.saved import StateError, require
from .._platform import const
from .encoding import Decoder

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Callable, Iterator

    Values = Iterator[object]


class OldDecoder(Decoder):
    """Format 1 has bare counts, and values after a tag byte whose top five bits are flags."""

    flags = 0

    def counts(self, number: int) -> "list[int]":
        return [self.count() for _ in range(number)]

    def integer(self) -> int:
        count = self.count()
        return ~(count >> 1) if count & 1 else count >> 1

    def value(self, depth: int = 0) -> "Any":
        self.flags, tag = divmod(self.take(1)[0], 8)
        require(tag < 7 and depth < 4)
        if tag < 2:
            return self.floats(1, tag == 1)[0]
        if tag < 4:
            return self.integer() if tag == 2 else None
        if tag == 6:
            return tuple([self.value(depth + 1) for _ in range(self.count())])
        raw = self.take(self.count())
        return raw.decode() if tag == 4 else raw


def _old_sketch(old: OldDecoder, totals: "list[int]") -> "Values":
    """The number of samples in the sketch is appended to `totals`."""
    unit, exact, size = old.counts(3)
    yield from (unit, exact, old.integer(), old.integer(), size)
    totals.append(0)
    for _ in range(size):
        yield old.value()
        counts = old.counts(2)
        counts += old.counts(2) if old.flags & 4 else [0, 1] if old.flags & 2 else [1, 0]
        totals[-1] += sum(counts)
        yield 0b111111
        yield from counts + (old.counts(2) if old.flags & 8 else [0, 0])


def _old_bucket(old: OldDecoder) -> "Values":
    yield old.count()
    yield from _old_sketch(old, [])


def _old_grid(old: OldDecoder) -> "Values":
    low, high, unit, bins = old.value(), old.value(), old.count(), old.count()
    yield from (low, high, bins, unit, 0)  # Nobody knows whether its scores were whole numbers.
    for _ in range(2 * bins):
        yield old.count()


def _old_window(old: OldDecoder) -> "Values":
    size, held = old.counts(2)
    yield from (size, held)
    for _ in range(held):
        score = old.value()
        yield from (old.flags, (score,))


def _old_rolling(old: OldDecoder) -> "Values":
    """Periods that a jump of the clock had hidden get stretches before and after the window."""
    period, periods, bins, dropped, _ = old.counts(5)
    newest, _, length = old.value(), old.value(), old.count()
    start, stretches = old.at, {} if newest is None else {1: [newest, 0]}  # [last period, samples]
    for _ in range(length):
        number, totals = old.integer(), [0]
        for _ in _old_sketch(old, totals):
            pass
        stretch = stretches.setdefault((number > newest - periods) + (number > newest), [number, 0])
        stretch[:] = max(stretch[0], number), stretch[1] + totals[1]
    yield from (period, periods, bins, dropped, 0, 0, 0, 0, len(stretches))
    for place in [place for place in (0, 2, 1) if place in stretches]:
        last, samples = stretches[place]
        yield from (last * period, last * period, samples, 0, int(place == 1))
    old.at = start
    yield length
    for _ in range(length):
        yield old.integer()
        yield from _old_sketch(old, [])


def _old_monitor(old: OldDecoder) -> "Values":
    """Format 1 compared only neighbouring samples, so what it learned is of no use any more.

    A standing alarm needs a level to recover to. Its baseline stands in for five learned chunks,
    with a wide dispersion, and the monitor forgets them when the alarm clears.
    """
    given, min_drop, rate = old.value(), old.value(), old.value()
    samples, alarms, judged, _, _, weight, lost, _, since = old.counts(9)
    old.counts(4), old.value()
    for _ in range(3):
        old.value(), old.value(), old.counts(5)
    for _ in range(2):
        for _ in range(old.count()):
            old.value()
    mark, none = (judged - since, None) if since else None, (0, 0, 0, 0, 0)
    yield from (given, min_drop, rate, samples, alarms, int(since > 0), 0.0, mark, mark, None, -1.0)
    yield from (1, 1, 0, 0, 0) * 2 + (0, 0)  # Two empty sketches, and an empty chunk.
    loss = min(max(lost / 4096 / (weight or 1) if given is None else 1 - given, 0.001), 0.999)
    blank, stand_in = (none, 0.5, 0.3), ((5, 500, 500 * loss, 500 * loss * loss, 0), loss, 1.5)
    for learned, mean, dispersion in blank, stand_in if since else blank:
        yield from (learned, none, none, none, (0, 0, 0), 0.0, mean, dispersion)
    yield from (0, 0, None)  # An empty block.


def _old_pending(old: OldDecoder) -> "Values":
    capacity, dropped, length = old.counts(3)
    yield from (capacity, dropped, 0, length)
    for _ in range(2 * length):
        yield old.value()


def old_pieces(read: "Callable[[int, int], bytes]", size: int) -> "Iterator[tuple[bytes, bytes]]":
    """Format 1 is one piece: a kind and the frame's length, and then the body."""
    head = read(5, 5)
    length = unpack("<I", head[1:])[0] if len(head) == 5 else 0
    if not 14 <= length <= size:
        raise StateError("the saved state is damaged: %d bytes, not %d" % (size, length))
    yield head, read(10, length - 14)


def migrated_values(read: "Callable[[int, int], bytes]", size: int) -> "Values":
    head, body = next(old_pieces(read, size))
    old = OldDecoder(body)
    migrations = _old_bucket, _old_grid, _old_window, _old_rolling, _old_monitor, _old_pending
    yield head[0]
    yield from migrations[head[0]](old)
    while old.at < len(body):  # The labels, which every kind but PendingScores ends with.
        yield old.value()
