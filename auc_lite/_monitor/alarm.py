# SPDX-License-Identifier: MIT
"""DriftMonitor: an alarm for worse ranking, at a stated false-alarm rate.

The stream is cut into small blocks that hold both classes. A block's *loss*, the share of its
pairs that are ranked wrongly, averages 1 - AUC whatever the class balance or the scores' level.
So 1 + bet * (loss - expected loss) averages at most 1 until the ranking gets worse, and
evidence = (evidence + samples) * that factor (Shiryaev-Roberts) grows on average by at most 1 a
sample. It takes on average a million / rate samples to reach a million / rate.
"""

from math import sqrt

from .._collect.collector import Collector
from .._input.amounts import checked_between
from .._platform import NAN, const, divide, locked
from .._platform.lists import add

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator, SupportsFloat

    from .._input.rules import Label
    from .._input.saved import Saved

PAIRS = 10  # A block ends when it has this many pairs...
KEPT = 40  # ...among the latest this many scores of each class.
STEPS = 4096  # Losses are summed as ints, in this many steps.
DROPS = (1, 2.5, 6)  # One detector bets on each of these multiples of min_drop...
SHARES = (0.5, 0.3, 0.2)  # ...with this share of the false alarms.
NOTHING = (0, 0, 0, 0, 0)  # A stretch: samples, blocks, and sums of weight, loss and its square.


def _joined(a: "tuple[int, ...]", b: "tuple[int, ...]") -> "tuple[int, ...]":
    return tuple(map(add, a, b))


def _mean_loss(stretch: "tuple[int, ...]") -> float:
    return divide(stretch[3], stretch[2] * STEPS) if stretch[2] else NAN


def _loss_error(stretch: "tuple[int, ...]") -> float:
    """The standard error of `_mean_loss`, as if one more block had been far off."""
    _, blocks, weight, loss, square = stretch
    if not blocks:
        return 1.0
    variance = divide(square * weight - loss * loss, (weight * STEPS) ** 2)
    return sqrt((variance + 1 / blocks) / blocks)


def _factor(loss: float, expected: float, drop: float, noise: float) -> float:
    """What Kelly's bet returns, on the loss being `drop` above `expected`.

    The small terms keep the bet finite when no loss is expected, and the cap keeps 15% in hand.
    """
    bet = drop / (expected * (1 - expected) * noise + drop * drop / 16)
    return 1 + min(bet, 0.85 / (expected + 0.001)) * (loss - expected)


class DriftMonitor(Collector):
    """Tells when ranking has got worse than `baseline`, an AUC that it learns if not given one.

    It looks for drops of `min_drop` or more. On independent samples that rank as well as the
    baseline, it raises at most `false_alarms_per_million` on average.

    >>> d = DriftMonitor(baseline=0.9)
    >>> alarms = [i for i in range(400) if d.update(i % 2, i % 2 if i < 200 else 0.5)]
    >>> len(alarms), d.alarm, d.auc_since
    (1, True, 0.5)
    """

    def __init__(
        self,
        baseline: "float | None" = None,
        *,
        min_drop: float = 0.05,
        false_alarms_per_million: float = 2,
        pos_label: object = None,
    ) -> None:
        super().__init__(pos_label)
        self.given_baseline = (
            None if baseline is None else checked_between(baseline, "baseline", 0, 1)
        )
        self.min_drop = checked_between(min_drop, "min_drop", 0.001, 0.5)
        self.false_alarms_per_million = checked_between(
            false_alarms_per_million, "false_alarms_per_million", 1e-9, 10000
        )
        self.reset()

    @locked
    def reset(self) -> None:
        """Forget every sample, any alarm, and a baseline that was learned."""
        self.samples = self.alarms = self._judged = 0
        self._block: list[list[float]] = [[], []]
        self._learned: tuple[int, ...] = NOTHING
        self._since: tuple[int, ...] = NOTHING  # The stretch since an alarm's start.
        self._recovery = 0.0
        # For each of DROPS: its evidence, its best run's return (a CUSUM), and that run.
        self._detectors: list[Any] = [(0.0, 1.0, NOTHING)] * len(DROPS)
        self.restore_labels(self.pos_label, None)

    @property
    def baseline(self) -> float:
        """The AUC that it compares with: the one given, or its estimate so far."""
        return 1 - _mean_loss(self._learned) if self.given_baseline is None else self.given_baseline

    @property
    def learning(self) -> bool:
        """True while the baseline is too rough to show a drop of `min_drop`; a large one shows."""
        return self._is_rough(3)

    @property
    def alarm(self) -> bool:
        """True from an alarm until the ranking has recovered."""
        return self._since[0] > 0

    @property
    def start(self) -> "int | None":
        """During an alarm, about how many samples had come before the drop began."""
        return self._judged - self._since[0] if self.alarm else None

    @property
    def auc_since(self) -> float:
        """During an alarm, the AUC since `start`, among samples that came close together."""
        return 1 - _mean_loss(self._since)

    def update(self, y_true: "Label", y_score: "SupportsFloat", now: "float | None" = None) -> bool:
        """Add one sample; True if it raises an alarm. A refused sample changes nothing."""
        return bool(self._take(y_true, y_score, now))

    def update_many(
        self,
        y_true: "Iterable[Label]",
        y_score: "Iterable[SupportsFloat]",
        now: "float | Iterable[float] | None" = None,
    ) -> bool:
        """`update` for each row; True if any raises an alarm."""
        from .._input.rows import feed_timed

        before = self.alarms
        feed_timed(self.update, y_true, y_score, now)
        return self.alarms > before

    def _add(self, side: bool, score: float, now: object) -> bool:
        samples = self.samples + 1
        own = self._block[side]
        alarms = self.alarms
        if (len(own) + 1) * len(self._block[1 - side]) >= PAIRS:
            block = self._block[:]
            block[side] = own + [score]
            self._judge(samples, block[0], block[1])
        else:
            if len(own) == KEPT:
                own.pop(0)
            own.append(score)
        self.samples = samples
        return self.alarms > alarms

    def _is_rough(self, times: int) -> bool:
        """Whether the baseline is learned, and its standard error is over min_drop / times."""
        return self.given_baseline is None and times * _loss_error(self._learned) > self.min_drop

    def _expected_loss(self) -> float:
        if self.given_baseline is not None:
            return 1 - self.given_baseline
        known = self._learned
        if self.learning:  # Counting the open run too keeps a lucky start from raising an alarm.
            known = _joined(known, self._detectors[0][2])
        return min(_mean_loss(known) + _loss_error(known), 1.0) if known[1] else 1.0

    def _judge(self, samples: int, negatives: "list[float]", positives: "list[float]") -> None:
        """End a block. All is worked out before anything is stored, in case memory runs out."""
        n, p = len(negatives), len(positives)
        lost = sum(2 if a > b else 1 for a in negatives for b in positives if a >= b)
        loss = lost / (2 * n * p)
        noise = (n + p + 1) / (3 * n * p)  # The loss's variance, over that of a single pair.
        weight = 48 * n * p // (n + p + 1)  # 16 / noise
        steps = (lost * STEPS + n * p) // (2 * n * p)
        block = (samples - self._judged, 1, weight, weight * steps, weight * steps * steps)
        enough = 1.25e6 / self.false_alarms_per_million  # With a margin for a learned baseline.
        learned, since, recovery, alarms = self._learned, self._since, 0.0, self.alarms
        detectors = [(0.0, 1.0, NOTHING)] * len(DROPS)
        if self.alarm:  # The same bet the other way round: that the drop is over.
            # It is held to a stricter rate, so that a drop of just min_drop stays one alarm.
            level = max(0.0, self.baseline - 0.8 * self.min_drop)
            recovery = (self._recovery + block[0]) * _factor(1 - loss, level, self.min_drop, noise)
            since = _joined(since, block) if recovery < 10 * enough else NOTHING
        else:
            expected = self._expected_loss()
            for i, (evidence, best, run) in enumerate(self._detectors):
                factor = _factor(loss, expected, DROPS[i] * self.min_drop, noise)
                run = _joined(run, block)
                if best * factor <= 1:  # No drop began in this run, so it may join the baseline.
                    if i == 0 and self._is_rough(20):
                        learned = _joined(learned, run)
                    run = NOTHING
                evidence = (evidence + block[0] * SHARES[i]) * factor
                detectors[i] = (evidence, max(best * factor, 1.0), run)
            if sum(detector[0] for detector in detectors) >= enough:
                since = max(detectors)[2]
                since = since if since[0] else block
                alarms += 1
        self._block = [[], []]
        self._judged, self._detectors, self._learned = samples, detectors, learned
        self._since, self._recovery, self.alarms = since, recovery, alarms

    def __repr__(self) -> str:
        state = "learning" if self.learning else "no alarm"
        if self.alarm:
            state = "ALARM, AUC %.3f since sample %s" % (self.auc_since, self.start)
        return "<DriftMonitor: %s, baseline %.3f, %d samples>" % (
            state,
            self.baseline,
            self.samples,
        )

    def to_state(self) -> "Iterator[object]":
        yield from (self.given_baseline, self.min_drop, self.false_alarms_per_million)
        yield from (self.samples, self.alarms, self._judged, self._learned, self._since)
        yield self._recovery
        for detector in self._detectors:
            yield from detector
        yield from map(tuple, self._block)
        yield from self.labels()

    @staticmethod
    def from_state(saved: "Saved") -> "DriftMonitor":
        monitor = DriftMonitor(saved.value())
        monitor.min_drop, monitor.false_alarms_per_million = saved.number(), saved.number()
        saved.require(monitor.min_drop > 0 < monitor.false_alarms_per_million)
        monitor.samples, monitor.alarms, monitor._judged = [saved.count() for _ in range(3)]
        monitor._learned, monitor._since = saved.value(), saved.value()
        monitor._recovery = saved.number()
        monitor._detectors = [(saved.number(), saved.number(), saved.value()) for _ in DROPS]
        monitor._block = [list(saved.numbers()), list(saved.numbers())]
        monitor.restore_labels(*saved.labels())
        saved.require(repr(monitor))
        return monitor
