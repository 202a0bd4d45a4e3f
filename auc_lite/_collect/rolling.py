# SPDX-License-Identifier: MIT
"""RollingAUC: a sketch for each of the latest periods. `timeline.py` decides which those are."""

from collections import namedtuple

from .._input.amounts import checked_seconds
from .._input.rules import checked_size
from .._platform import NAN, PACKS_LISTS, const, locked
from .._platform.heap import packed, tidy_heap
from .._tally.source import Source
from .bucket import BucketAUC
from .collector import Collector
from .sketch_merge import copied, united_pairs
from .timeline import Clock, Timeline

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, NamedTuple, SupportsFloat

    from .._input.rules import Label
    from .._input.saved import Saved
    from .._tally.source import Pairs, PairsAndCounts, Totals
    from .._tally.tally import Tally
    from .sketch import Sketch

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
        self.bins = checked_size(bins, "bins", 2, 100000)
        super().__init__(pos_label)
        self.reset()

    @locked
    def reset(self) -> None:
        """Forget every sample, and the time."""
        self._clock = Clock(self.period, self.periods)
        self._pairs: Pairs | None = None  # Kept until the next change.
        self._unpacked: list[BucketAUC] = []
        self.restore_labels(self.pos_label, None)

    @property
    @locked
    def dropped(self) -> int:
        """The number of samples left out for their time: too old, or strays from the future."""
        return self._clock.dropped()

    def update(self, y_true: "Label", y_score: "SupportsFloat", now: float) -> None:
        """Add one sample, scored at `now` seconds. A refused sample changes nothing."""
        self._take(y_true, y_score, checked_seconds(now))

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
        self._clock.timeline_for(checked_seconds(now))

    def _add(self, is_positive: bool, score: float, now: int) -> None:
        clock, number = self._clock, now // self.period
        self._pairs = None
        timeline = clock.shown
        if number in timeline.buckets:  # The usual case, for which the clock has little to do.
            timeline.latest, clock.streak = max(now, timeline.latest), (0, 0, 0)
        else:
            found = clock.timeline_for(now)
            if found is None:
                clock.lost += 1
                return
            timeline = found
        bucket = timeline.buckets.get(number)
        if bucket is None:
            tidy_heap(
                []
            )  # The bucket will last, so it should not land in the middle of a free run.
            bucket = BucketAUC(self.bins)
        if PACKS_LISTS and bucket not in self._unpacked:
            self._unpack(bucket)
        bucket.update(is_positive, score)
        timeline.buckets[number] = bucket
        timeline.taken += 1
        timeline.dropped += timeline is not clock.shown

    def _unpack(self, bucket: BucketAUC) -> None:
        """A board can update only the two buckets that it last opened. It packs the others."""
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
    def copy_of_periods(self) -> "tuple[Timeline | None, int]":
        """The periods in the window, unless no time has come yet, and `dropped`."""
        copy = Timeline(self._clock.shown.latest)
        for number, bucket in self._clock.shown.buckets.items():
            copy.buckets[number] = BucketAUC(self.bins).merge(bucket)
        return copy if self._clock.is_set else None, self.dropped

    @locked
    def _merge_periods(self, other: Collector, theirs: "Timeline | None", dropped: int) -> None:
        from .merging import merged_labels

        labels, clock = merged_labels(self, other), Clock(self.period, self.periods)
        ours, clock.lost = self.copy_of_periods()
        clock.lost += dropped
        parts = [timeline for timeline in (ours, theirs) if timeline]
        if parts:
            clock.timeline_for(max(timeline.latest for timeline in parts))
        buckets = clock.shown.buckets
        for timeline in parts:
            for number, bucket in timeline.buckets.items():
                count = sum(bucket.totals()[:2])
                if number > clock.shown.latest // self.period - self.periods:
                    buckets[number] = (buckets.get(number) or BucketAUC(self.bins)).merge(bucket)
                    clock.shown.taken += count
                else:
                    clock.lost += count
        self._pairs = None
        self._clock = clock
        self.restore_labels(*labels)

    @locked
    def sketches(self) -> "list[Sketch]":
        return [bucket.summary() for bucket in self._clock.shown.buckets.values()]

    def totals(self) -> "Totals":
        counts = [sketch.counts for sketch in self.sketches()]
        return sum(own[0] for own in counts), sum(own[1] for own in counts), 1

    @locked
    def pairs(self) -> "Pairs":
        if self._pairs is None:
            self._pairs = united_pairs(self.sketches(), 1)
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
        shown, periods = self._clock.shown, []
        number = min(shown.buckets) if shown.buckets else None
        while number is not None and number <= shown.latest // self.period:
            bucket = shown.buckets.get(number)
            answers = (bucket.get(), bucket.positives, bucket.negatives) if bucket else (NAN, 0, 0)
            periods.append(Period(number * self.period, *answers))
            number += 1
        return periods

    def to_state(self) -> "Iterator[object]":
        clock = self._clock
        yield from (self.period, self.periods, self.bins, int(clock.is_set), clock.lost)
        yield from clock.streak
        yield from (len(clock.timelines), clock.timelines.index(clock.shown))
        for timeline in clock.timelines:
            yield from (timeline.latest, timeline.taken, timeline.dropped, len(timeline.buckets))
            for number in sorted(timeline.buckets):
                yield number
                yield from timeline.buckets[number].to_state()
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "RollingAUC":
        rolling = RollingAUC(saved.count(), saved.count(), bins=saved.capacity(7))
        clock = rolling._clock
        clock.is_set, clock.lost = saved.count() > 0, saved.count()
        clock.streak = saved.count(), saved.integer(), saved.integer()
        clock.timelines = [
            Timeline(0) for _ in range(checked_size(saved.count(), "timelines", 1, 3))
        ]
        clock.shown = clock.timelines[saved.count()]
        for timeline in clock.timelines:
            timeline.latest = saved.integer()
            timeline.taken, timeline.dropped = saved.count(), saved.count()
            for _ in range(saved.length()):
                number = saved.integer()
                bucket = timeline.buckets[number] = BucketAUC.from_state(saved)
                saved.require(0 <= timeline.latest // rolling.period - number < rolling.periods)
                saved.require(bucket.totals()[2] == 1 and bucket.pos_label is None)
                if PACKS_LISTS:
                    rolling._unpack(bucket)
        rolling.restore_labels(*saved.labels())
        return rolling
