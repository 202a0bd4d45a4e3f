# SPDX-License-Identifier: MIT
"""Where a RollingAUC puts each time, when clocks jump and samples come out of order.

The window ends at the latest time, and a sample older than the window is dropped. When time
jumps past the whole window, the periods left behind are kept, and a sample that continues them
brings them back if the jump has brought only a few samples. Many dropped samples in a row whose
times move forward mean that the clock has gone back, so the window follows them.
"""

from .._platform import const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .bucket import BucketAUC

FEW = 32
MANY = 100


class Timeline:
    """The periods of a stretch of time that has no jump in it."""

    def __init__(self, latest: int) -> None:
        self.latest = latest  # In seconds.
        self.buckets: dict[int, BucketAUC] = {}  # By period number.
        self.taken = 0  # The samples that it ever took.
        self.dropped = 0  # Those of them that count as dropped for as long as it is hidden.

    def is_stray_beside(self, other: "Timeline") -> bool:
        return self.taken < FEW and 4 * self.taken < other.taken


class Clock:
    """Up to three timelines, oldest first. One is shown, and the others may come back."""

    def __init__(self, period: int, periods: int) -> None:
        self.period, self.periods = period, periods
        self.timelines = [Timeline(0)]
        self.shown = self.timelines[0]
        self.is_set = False  # Whether any time has come.
        self.lost = 0  # Dropped samples that no timeline has.
        # Of the too-old times in a row: how many moved forward, the first, and the highest.
        self.streak = (0, 0, 0)

    def dropped(self) -> int:
        return self.lost + sum(timeline.dropped for timeline in self.timelines)

    def timeline_for(self, now: int) -> "Timeline | None":
        """Move on to `now`. Return the timeline that has its period, shown or not, if any does."""
        shown = self.shown
        if not self.is_set:
            shown.latest, self.is_set = now, True
        found = self._nearby(now)
        if (found.latest if found else now) >= shown.latest:
            is_live = True
        else:
            continues = found and now >= found.latest and shown.is_stray_beside(found)
            is_live = bool(continues) or self._has_gone_back(now)
        if is_live:
            found = found or self._begin(now)
            self._show(found)
        if found and now > found.latest:
            self._move(found, now)
        return found

    def _nearby(self, now: int) -> "Timeline | None":
        """The latest timeline that ends less than a window away from `now`."""
        found = None
        for timeline in self.timelines:
            is_near = abs(now // self.period - timeline.latest // self.period) < self.periods
            if is_near and (not found or timeline.latest > found.latest):
                # When the clock reaches the time of some strays, they must not capture it.
                is_settled = found is self.shown and found.taken >= FEW
                if not (is_settled and timeline.is_stray_beside(self.shown)):
                    found = timeline
        return found

    def _has_gone_back(self, now: int) -> bool:
        forward, first, highest = self.streak
        if not forward or now < highest - self.period * self.periods:
            forward, first, highest = 0, now, now
        self.streak = forward + (now >= highest), first, max(now, highest)
        return self.streak[0] >= MANY and now > first

    def _begin(self, now: int) -> Timeline:
        if len(self.timelines) == 3:
            most = min(FEW, max(timeline.taken for timeline in self.timelines))
            # Strays go first. Otherwise the earlier of the two hidden timelines does.
            going = min(
                self.timelines,
                key=lambda t: (t.taken >= most, t.taken >= most and t is self.shown, t.latest),
            )
            if going.taken < most:
                going.dropped = going.taken
            elif self.shown.taken >= FEW:  # If the shown one turns out wrong, so was this one.
                self.shown.taken += going.taken - going.dropped
            self._forget(going)
        self.timelines.append(Timeline(now))
        return self.timelines[-1]

    def _forget(self, timeline: Timeline) -> None:
        self.timelines.remove(timeline)
        self.lost += timeline.dropped

    def _show(self, timeline: Timeline) -> None:
        for stray in self.timelines[self.timelines.index(timeline) + 1 :]:
            stray.dropped = stray.taken
        self.shown, timeline.dropped, self.streak = timeline, 0, (0, 0, 0)

    def _move(self, timeline: Timeline, now: int) -> None:
        """Let time pass, so that old periods leave."""
        passed = range(timeline.latest // self.period + 1, now // self.period + 1)
        left = [timeline.buckets.pop(number - self.periods, None) for number in passed]
        timeline.latest = now
        if any(left) and timeline is self.shown and timeline.taken >= FEW:
            # It has run for a whole window. Only a timeline that it went back from can return.
            for other in self.timelines[:]:
                if other.latest < now or other.is_stray_beside(timeline):
                    self._forget(other)
