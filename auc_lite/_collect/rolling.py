# SPDX-License-Identifier: MIT
"""RollingAUC: a sketch for each of the latest periods. `clock.py` decides which those are."""

from collections import namedtuple

from .._input.amounts import LATEST_TIME, checked_seconds
from .._input.rules import checked_size
from .._platform import HOLDS_SAMPLES, NAN, PACKS_LISTS, const, locked
from .._platform.heap import collect_garbage, move_together, packed
from .._tally.source import Source
from .bucket import BucketAUC, checked_bins
from .clock import Clock, Stretch
from .collector import Collector
from .sketch_merge import copied, united_pairs

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, NamedTuple, SupportsFloat

    from .._input.rules import Label
    from .._input.saved import Saved
    from .._tally.source import Pairs, PairsAndCounts, Totals
    from .._tally.tally import Tally
    from .sketch import Sketch
    from .sketch_running import IdlePairs

    class Period(NamedTuple):
        start: int
        auc: float
        positives: float
        negatives: float

else:
    Period = namedtuple("Period", ("start", "auc", "positives", "negatives"))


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
        self, period: int = 3600, periods: int = 24, *, bins: int = 64, pos_label: "Label" = None
    ) -> None:
        self.period = checked_size(period, "period", 1, 1 << 50)
        self.periods = checked_size(periods, "periods", 1, 100000)
        self.bins = checked_bins(bins)
        super().__init__(pos_label)
        self.reset()

    @locked
    def reset(self) -> None:
        """Forget every sample, and the time."""
        self._clock = Clock(self.period, self.periods)
        self._buckets: dict[int, BucketAUC] = {}  # By period number, for each stretch's window.
        self._pairs: Pairs | None = None  # Kept until the next change.
        self._idle: list[Sketch] = []  # At the last read, the sketches of all periods but one.
        self._idle_pairs: IdlePairs | None = None
        self._unpacked: list[BucketAUC] = []
        self.restore_labels(self.pos_label, None)

    @property
    @locked
    def dropped(self) -> int:
        """The number of samples left out for their time: too old, or strays from the future."""
        return self._clock.dropped()

    def update(self, y_true: "Label", y_score: "SupportsFloat", now: float) -> None:
        """Add one sample, scored at `now` seconds. A refused sample changes nothing."""
        is_plain = type(now) is int and 0 <= now < LATEST_TIME
        self._take(y_true, y_score, now if is_plain else checked_seconds(now))

    def update_many(
        self,
        y_true: "Iterable[Label]",
        y_score: "Iterable[SupportsFloat]",
        now: "float | Iterable[float]",
    ) -> None:
        """`update` for each row. `now` is one time for all of them, or a column of times."""
        from .._input.rows import feed_timed

        feed_timed(self.update, y_true, y_score, now)

    @locked
    def advance(self, now: float) -> None:
        """Let time pass without a sample, so that old periods leave."""
        self._pairs = None
        self._move_to(checked_seconds(now))

    def _move_to(self, now: int) -> "Stretch | None":
        """Move the clock on, and let go of the periods that are now in no stretch's window."""
        clock = self._clock
        before = [(stretch, stretch.latest // self.period) for stretch in clock.stretches]
        found = clock.move_to(now)
        for stretch, last in before:
            passed = -clock.lead(last, stretch) if stretch in clock.stretches else self.periods
            first = last - self.periods + 1
            for number in range(first, first + min(passed, self.periods)):
                if number in self._buckets and not any(
                    clock.covers(s, number) for s in clock.stretches
                ):
                    del self._buckets[number]
        return found

    def _add(self, side: int, score: float, now: int) -> None:
        clock, number = self._clock, now // self.period
        self._pairs = None
        stretch: Stretch | None = clock.shown
        bucket = self._buckets.get(number)
        if bucket and number == clock.shown.latest // self.period:  # This is the usual case.
            clock.old_count = 0
            if now > clock.shown.latest:
                clock.shown.latest = now
        else:
            stretch = self._move_to(now)
            bucket = self._buckets.get(number)
        if stretch is None:
            clock.dropped_for_good += 1
            return
        if bucket is None:
            bucket = BucketAUC(self.bins)
        if PACKS_LISTS and bucket not in self._unpacked:
            self._unpack(bucket)
        bucket.update(side, score)
        self._buckets[number] = bucket
        stretch.samples += 1
        if stretch is not clock.shown and not clock.covers(clock.shown, number):
            stretch.dropped += 1

    def _unpack(self, bucket: BucketAUC) -> None:
        """A board can update only the two buckets that it last opened. It packs the others."""
        collect_garbage()  # These copies will last, so they should not land amid free memory.
        if len(self._unpacked) == 2:
            idle = self._unpacked.pop(0)
            idle.restart(copied(idle.summary(), packed))
        bucket.restart(copied(bucket.summary()))
        self._unpacked.append(bucket)

    def merge(self, other: "RollingAUC") -> "RollingAUC":
        """Add the other's samples, period by period, and return this one.

        The window then ends at the later of the two ends. Samples before it count as dropped.
        """
        from .merging import require_kind

        require_kind(other, RollingAUC)
        if other.period != self.period:
            raise ValueError("cannot merge period=%d into period=%d" % (other.period, self.period))
        self._merge_periods(other, *other.copy_of_periods())
        return self

    @locked
    def copy_of_periods(self) -> "tuple[dict[int, BucketAUC], int | None, int]":
        """The window's buckets, its latest time if any, and `dropped`, without a few wild times."""
        clock = self._clock
        stretch = clock.trusted()
        buckets = {n: BucketAUC(self.bins).merge(b) for n, b in self._window(stretch).items()}
        strays = 0 if stretch is clock.shown else clock.shown.samples - stretch.dropped
        return buckets, stretch.latest if clock.stretches else None, clock.dropped() + strays

    @locked
    def _merge_periods(
        self, other: Collector, buckets: "dict[int, BucketAUC]", latest: "int | None", dropped: int
    ) -> None:
        from .merging import merged_labels

        labels, clock = merged_labels(self, other), Clock(self.period, self.periods)
        own_buckets, own_latest, own_dropped = self.copy_of_periods()
        clock.dropped_for_good = own_dropped + dropped
        times = [time for time in (own_latest, latest) if time is not None]
        if times:
            clock.move_to(max(times))
        merged: dict[int, BucketAUC] = {}
        for number, bucket in list(own_buckets.items()) + list(buckets.items()):
            if clock.covers(clock.shown, number):
                clock.shown.samples += sum(bucket.totals()[:2])
                merged[number] = (merged.get(number) or BucketAUC(self.bins)).merge(bucket)
            else:
                clock.dropped_for_good += sum(bucket.totals()[:2])
        self._pairs, self._clock, self._buckets = None, clock, merged
        self.restore_labels(*labels)

    def _window(self, stretch: Stretch) -> "dict[int, BucketAUC]":
        return {n: b for n, b in self._buckets.items() if self._clock.covers(stretch, n)}

    @locked
    def sketches(self) -> "list[Sketch]":
        return [bucket.summary() for bucket in self._window(self._clock.shown).values()]

    def totals(self) -> "Totals":
        counts = [sketch.counts for sketch in self.sketches()]
        return sum(own[0] for own in counts), sum(own[1] for own in counts), 1

    @locked
    def pairs(self) -> "Pairs":
        if self._pairs is None:
            sketches = self.sketches()
            # On a desktop, a sketch that has changed is a new object.
            idle = sketches[:-1] if HOLDS_SAMPLES else []
            if idle and idle == self._idle:
                from .sketch_running import IdlePairs

                self._idle_pairs = self._idle_pairs or IdlePairs(idle)
                self._pairs = self._idle_pairs.pairs_with(sketches[-1])
            else:
                self._idle, self._idle_pairs = idle, None
                self._pairs = united_pairs(sketches, 1)
        return self._pairs

    def tally(self) -> "Tally":
        """A snapshot of the counts at each score, over all the periods."""
        from .sketch_tally import tally_of_sketches

        return tally_of_sketches(self.sketches())

    def pairs_and_counts(self) -> "PairsAndCounts":
        from .sketch_tally import pairs_and_counts_of

        return pairs_and_counts_of(self.sketches())

    @locked
    def history(self) -> "list[Period]":
        """(start in seconds, auc, positives, negatives), from the oldest period in use to now."""
        buckets, periods = self._window(self._clock.shown), []
        last = self._clock.shown.latest // self.period
        for age in range(last - min(buckets) if buckets else -1, -1, -1):
            bucket = buckets.get(last - age)
            answers = (bucket.get(), bucket.positives, bucket.negatives) if bucket else (NAN, 0, 0)
            periods.append(Period((last - age) * self.period, *answers))
        return periods

    def to_state(self) -> "Iterator[object]":
        from .sketch_state import sketch_values

        for bucket in self._unpacked:
            move_together(bucket.summary().edges)
        clock = self._clock
        yield from (
            self.period,
            self.periods,
            self.bins,
            clock.dropped_for_good,
            clock.samples_before,
        )
        yield from (clock.old_count, clock.old_first, clock.old_highest, len(clock.stretches))
        for stretch in clock.stretches:
            yield from (stretch.first, stretch.latest, stretch.samples, stretch.dropped)
            yield int(stretch is clock.shown)
        yield len(self._buckets)
        for number in sorted(self._buckets):
            yield number
            yield from sketch_values(self._buckets[number].summary())
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "RollingAUC":
        from .sketch_state import restored_sketch

        rolling = RollingAUC(saved.count(), saved.count(), bins=saved.capacity(7))
        clock = rolling._clock
        clock.dropped_for_good, clock.samples_before = saved.count(), saved.count()
        clock.old_count = saved.count()
        clock.old_first, clock.old_highest = saved.integer(), saved.integer()
        for _ in range(checked_size(saved.count(), "stretches", 0, 3)):
            stretch = Stretch(saved.integer(), saved.integer(), saved.count(), saved.count())
            clock.stretches.append(stretch)
            clock.shown = stretch if saved.count() else clock.shown
        saved.require(clock.shown in clock.stretches or not clock.stretches)
        for _ in range(saved.length()):
            number, bucket = saved.integer(), BucketAUC(rolling.bins)
            bucket.restart(restored_sketch(saved, rolling.bins))
            saved.require(bucket.totals()[2] == 1)
            if any(clock.covers(stretch, number) for stretch in clock.stretches):
                rolling._buckets[number] = bucket
                if PACKS_LISTS:
                    rolling._unpack(bucket)
        rolling.restore_labels(*saved.labels())
        return rolling
