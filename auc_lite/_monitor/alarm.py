# SPDX-License-Identifier: MIT
"""DriftMonitor: an alarm for a falling AUC. `judge.py` makes its decisions."""

from .._collect.collector import Collector
from .._input.amounts import checked_between, checked_seconds
from .._input.rules import checked_label
from .._platform import HOLDS_SAMPLES, NAN, const, locked
from .._platform.heap import IS_TIGHT, collect_garbage
from .judge import BLOCK, Judge
from .scores import appended, auc_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, SupportsFloat

    from .._input.rules import Label
    from .._input.saved import Saved


class DriftMonitor(Collector):
    """Tells when the AUC has dropped below `baseline`, which it learns if not given one.

    It looks for drops of `min_drop` or more. To keep near `false_alarms_per_million`, it learns
    from the stream how much the AUC wanders when nothing is wrong.

    >>> d = DriftMonitor()
    >>> d.update_many([0, 1] * 1200, [0.1, 0.9] * 1000 + [0.5, 0.5] * 200)
    True
    >>> d.baseline, d.start, d.auc_since
    (1.0, 2000, 0.5)
    """

    def __init__(
        self,
        baseline: "float | None" = None,
        *,
        min_drop: float = 0.05,
        false_alarms_per_million: float = 2,
        pos_label: "Label" = None,
    ) -> None:
        super().__init__(pos_label)
        self._given = None if baseline is None else checked_between(baseline, "baseline", 0, 1)
        self.min_drop = checked_between(min_drop, "min_drop", 0.001, 0.5)
        self.false_alarms_per_million = checked_between(
            false_alarms_per_million, "false_alarms_per_million", 1e-9, 10000
        )
        self.reset()

    @locked
    def reset(self) -> None:
        """Forget every sample, any alarm, and all that was learned."""
        self._judge = Judge()
        self.restore_labels(self.pos_label, None)

    @property
    def given_baseline(self) -> "float | None":
        return self._given

    @property
    def baseline(self) -> float:
        """The AUC that was given, or else the AUC of the samples from which it has learned."""
        return self._judge.learned_auc() if self._given is None else self._given

    @property
    def learning(self) -> bool:
        """True while a learned baseline is rough. A large drop shows even then."""
        return self._given is None and self._judge.is_learning(self.min_drop)

    @property
    def samples(self) -> int:
        judge = self._judge
        return judge.rows + len(judge.block[0]) + len(judge.block[1])

    @property
    def alarms(self) -> int:
        return self._judge.alarms

    @property
    def alarm(self) -> bool:
        """True from an alarm until the ranking has recovered."""
        return self._judge.alarm > 0

    @property
    def start(self) -> "int | None":
        """During an alarm, about how many samples had come before the drop began."""
        return self._judge.start()[0]

    @property
    def start_time(self) -> "int | None":
        """During an alarm, the `now` of the first sample of the drop, if it had one."""
        return self._judge.start()[1]

    @property
    def auc_since(self) -> float:
        """During an alarm, the AUC of the samples since `start`."""
        judge = self._judge
        return auc_of([judge.suspect], judge.latest()) if judge.alarm else NAN

    def update(self, y_true: "Label", y_score: "SupportsFloat", now: "float | None" = None) -> bool:
        """Add one sample, scored at `now` seconds; True if it raises an alarm."""
        return self._take(y_true, y_score, None if now is None else checked_seconds(now)) is True

    def update_many(
        self,
        y_true: "Iterable[Label]",
        y_score: "Iterable[SupportsFloat]",
        now: "float | Iterable[float] | None" = None,
    ) -> bool:
        """`update` for each row; True if an alarm was raised. `now` is one time, or a column."""
        from .._input.rows import feed_timed

        before = self.alarms
        feed_timed(self.update, y_true, y_score, now, self._take_lists if HOLDS_SAMPLES else None)
        return self.alarms > before

    def _add(self, side: int, score: float, now: "int | None") -> bool:
        judge = self._judge
        block = judge.block
        held = len(block[0]) + len(block[1])
        if not held:
            judge.block_time = now
        if IS_TIGHT and held % 10 == 0:
            collect_garbage()  # On a board, this keeps a free run for the next copy of the chunk.
        if held < BLOCK - 1:
            block[side] = appended(block[side], score)
            return False
        block = block[:]
        block[side] = appended(block[side][:], score)
        self._finish(block)
        return self._judge.alarms > judge.alarms

    def _finish(self, block: "list[list[float]]") -> None:
        collect_garbage()
        settings = self._given, self.min_drop, self.false_alarms_per_million
        self._judge = self._judge.after(block, *settings)

    @locked
    def _take_lists(
        self, labels: "list[Label]", scores: "list[float]", times: "list[float]"
    ) -> bool:
        """Take these rows a block at a time, if all of them are plainly valid."""
        from .._input.columns import are_plain_times, plain_classes
        from .._platform.lists import are_plain_numbers, by_class

        classes = plain_classes(labels, *self.labels())
        is_plain = len(labels) == len(scores) == len(times) and are_plain_numbers(scores)
        if not (classes and is_plain and are_plain_times(times)):
            return False
        if 0 in classes:
            self._remember(checked_label(labels[classes.index(0)]), 0)
        i = 0
        while i < len(scores):
            now = None if times[i] is None else checked_seconds(times[i])
            if any(self._judge.block) or i + BLOCK > len(scores):
                self._add(classes[i], scores[i], now)
                i += 1
            else:
                self._judge.block_time = now
                self._finish(by_class(classes[i : i + BLOCK], scores[i : i + BLOCK]))
                i += BLOCK
        return True

    def __repr__(self) -> str:
        state = "learning" if self.learning else "no alarm"
        if self.alarm:
            state = "ALARM, AUC %.3f since sample %s" % (self.auc_since, self.start)
        figures = state, self.baseline, self.samples
        return "<DriftMonitor: %s, baseline %.3f, %d samples>" % figures

    def to_state(self) -> "Iterator[object]":
        from .state import judge_values

        yield from (self._given, self.min_drop, self.false_alarms_per_million)
        yield from judge_values(self._judge)
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "DriftMonitor":
        from .state import restored_judge

        given, min_drop, rate = saved.value(), saved.number(), saved.number()
        monitor = DriftMonitor(given)
        # These two are not checked as a user's are, since a board may round them past a limit.
        saved.require(0 < min_drop < 1 and rate > 0)
        monitor.min_drop, monitor.false_alarms_per_million = min_drop, rate
        monitor._judge = restored_judge(saved)
        monitor.restore_labels(*saved.labels())
        return monitor
