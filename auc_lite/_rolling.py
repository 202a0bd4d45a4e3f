# SPDX-License-Identifier: MIT
"""RollingAUC: a sketch for each of the latest periods."""

from collections import namedtuple

from ._bucket import BucketAUC
from ._compat import BOARD, NAN, const
from ._ranks import united_pairs
from ._source import Collector, Source, checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, NamedTuple

    from ._tally import Tally

    class Period(NamedTuple):
        start: int
        auc: float
        positives: float
        negatives: float

else:
    Period = namedtuple("Period", ("start", "auc", "positives", "negatives"))

# A time older than the window is only late, unless it is over FAR windows old, under half the
# newest time, or back where the window has just jumped from. Those mean that the clock has gone
# back once FEW have come in a row and have run on for a period, or once MANY have.
FAR = 10
FEW = 32
MANY = 1000


def _seconds(now: "Any") -> int:
    if type(now) is int:
        return now
    from ._rules import checked_real

    if BOARD and abs(checked_real(now, "time in seconds")) + 1 == abs(now):
        raise ValueError("time %r has lost its seconds as a float: pass an int" % now)
    return int(checked_real(now, "time in seconds") // 1)


class RollingAUC(Source, Collector):
    """The AUC over the last `periods` periods of `period` seconds, in fixed memory.

    A late sample goes to its own period. One older than them all is counted in `dropped`.
    `get()` costs O(periods * bins) after a change.

    >>> r = RollingAUC(period=60, periods=2)
    >>> r.update_many([0, 1, 0, 1], [0.1, 0.2, 0.8, 0.9], now=[0, 59, 60, 61])
    >>> r.get(), [period.auc for period in r.history()]
    (0.75, [1.0, 1.0])
    """

    def __init__(
        self, period: int = 3600, periods: int = 24, *, bins: int = 64, pos_label: object = None
    ) -> None:
        self.pos_label = pos_label
        self.period = checked_size(period, "period", 1, 1 << 50)
        self.periods = checked_size(periods, "periods", 1, 100000)
        self.bins = checked_size(bins, "bins", 2, 100000)
        self.reset()

    def reset(self) -> None:
        """Forget every sample, and the time."""
        # By period number. Those that a jump of the clock left outside the window stay until
        # their room is needed, so they come back if the clock does.
        self._sketches: dict[int, BucketAUC] = {}
        self._newest: int | None = None
        self._known: tuple[int, int, int] | None = None
        self._strays = self._first_stray = self._now = self.dropped = 0
        super().__init__(self.pos_label)

    def update(self, y_true: object, y_score: "Any", now: float) -> None:
        """Add one sample, scored at `now` seconds. A refused sample changes nothing."""
        self._now = _seconds(now)
        self._take(y_true, y_score)

    def update_many(  # type: ignore[override]
        self, y_true: "Iterable[object]", y_score: "Iterable[Any]", now: "Any"
    ) -> None:
        """`update` for each row. `now` is one time for all of them, or a column of times."""
        from ._feed import each_row

        try:
            iter(now)
        except TypeError:
            pass
        else:
            each_row(self.update, y_true, y_score, now)
            return
        seconds = _seconds(now)
        each_row(lambda label, score: self.update(label, score, seconds), y_true, y_score)

    def advance(self, now: float) -> None:
        """Let time pass without a sample, so that old periods leave."""
        now = _seconds(now)
        if self._shows(now // self.period):
            self._strays = 0
        elif not self._is_stray(now):
            self._move(now // self.period, None)

    def _is_stray(self, now: int) -> bool:
        """Whether `now` is too old, and not yet enough to believe that the clock went back."""
        number, newest = now // self.period, self._newest
        if newest is None or number > newest - self.periods:
            return False
        is_near = 2 * number >= newest and number > newest - FAR * self.periods
        if is_near and not (
            len(self._shown()) <= 1 and number >= min([newest] + list(self._sketches))
        ):
            return True
        first = min(self._first_stray, now) if self._strays else now
        if self._strays >= (FEW if now - first >= self.period else MANY):
            return False
        self._first_stray = first
        self._strays += 1
        return True

    def _add(self, side: int, score: float, count: int) -> None:
        number = self._now // self.period
        sketch = self._sketches.get(number)
        if sketch is not None and self._shows(number):
            if BOARD and type(sketch._columns[1]) is not list:
                self._make_room(sketch)
            sketch._add(side, score, 1)
            self._known = None
            self._strays = 0
        elif self._is_stray(self._now):
            self.dropped += 1
        else:
            self._move(number, (side, score))

    def _shows(self, number: int) -> bool:
        return self._newest is not None and 0 <= self._newest - number < self.periods

    def _move(self, number: int, sample: "tuple[int, float] | None") -> None:
        """Make period `number` part of the window, and put `sample` in it."""
        last = number if self._newest is None else self._newest
        newest = last if self._shows(number) else number
        sketches = self._sketches.copy()
        if 0 < newest - last < self.periods:  # Time passing, not a jump: clear what it passes.
            for step in range(newest - last):
                sketches.pop(newest - step, None)
                sketches.pop(newest - step - self.periods, None)
        if sample:
            sketch = sketches[number] = sketches.get(number) or BucketAUC(self.bins)
            if len(sketches) > self.periods:
                del sketches[min(k for k in sketches if not 0 <= newest - k < self.periods)]
        dropped = self.dropped
        for hidden, other in self._sketches.items():
            if hidden > last and sketches.get(hidden) is not other:  # Lost before its time.
                dropped += sum(other._totals())
        if sample:
            if BOARD:
                self._make_room(sketch)
            sketch._add(sample[0], sample[1], 1)
        self._known = None
        self.dropped = dropped
        self._sketches = sketches
        self._newest = newest
        self._strays = 0

    def _make_room(self, sketch: BucketAUC) -> None:
        """Open `sketch` for updates, and pack all others but the newest."""
        from ._packing import pack_sketch, unpack_sketch

        for number, other in self._sketches.items():
            if other is not sketch and number != self._newest:
                pack_sketch(other)
                other._scratch = sketch._scratch
        unpack_sketch(sketch)

    def _shown(self) -> "list[BucketAUC]":
        return [sketch for number, sketch in self._sketches.items() if self._shows(number)]

    def _totals(self) -> "list[int]":
        return [sum(sketch._totals()[side] for sketch in self._shown()) for side in (0, 1)]

    def _pairs(self) -> "tuple[int, int, int]":
        if self._known is None:
            self._known = united_pairs(self._shown())
        return self._known

    def tally(self) -> "Tally":
        """A snapshot of the counts by score, over all the periods."""
        from ._spreading import tally_of_sketches

        return tally_of_sketches(self._shown())

    def history(self) -> "list[Period]":
        """(start in seconds, auc, positives, negatives), from the oldest period in use to now."""
        newest = self._newest or 0
        number = min([k for k in self._sketches if self._shows(k)] + [newest + 1])
        found = []
        while number <= newest:
            sketch = self._sketches.get(number)
            counts = (sketch.get(), sketch.positives, sketch.negatives) if sketch else (NAN, 0, 0)
            found.append(Period(number * self.period, *counts))
            number += 1
        return found
