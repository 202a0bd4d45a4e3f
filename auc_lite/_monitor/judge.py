# SPDX-License-Identifier: MIT
"""Judge: cuts the stream into pieces for two lanes, and raises and clears the alarm.

The *quick* lane sees each *block* of 50 rows, and the *steady* lane each *chunk* of about 500.
A finished chunk's rows are pooled in `good`, or in `suspect` while either lane has doubts.
An alarm is about the suspect rows. docs/alarm.md gives the reason for each rule. The margins
in them were set by simulation, so run the benchmark's part `alarms` after changing one.
"""

from math import log

from .._platform import const
from .lane import INDEPENDENT, NO_PIECES, BlockLane, Draft, Lane, added
from .scores import NO_ROWS, as_column, auc_of, no_scores, pooled, sorted_with

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .scores import Classes

    Mark = tuple[int, int | None] | None  # The number of rows before some row, and its time.

BLOCK, CHUNK = 50, 500
RAREST = 10  # A chunk needs this many rows of each class.
SUSPICIOUS = 2  # This much doubt in a lane marks where a drop may have begun.
RECOVERED = 6  # These log odds of a recovery clear the alarm.
CHANCE = 0.55  # An AUC below this is not adopted as the baseline.


class Judge(Draft):
    FIELDS = ["rows", "alarms", "alarm", "slack", "good_from", "suspect_from", "chunk_from"]
    FIELDS += ["bonus", "good", "suspect", "chunk", "quick", "steady"]

    given: "float | None"  # The monitor's settings, which `after` is given each time.
    min_drop: float
    rate: float
    rows = alarms = 0
    alarm = 0  # The age of a standing alarm in chunks, counted from 1.
    slack = 0.0  # How far the AUC of the good rows is above the one that is required.
    bonus = -1.0  # The most by which that AUC has been above the mean AUC of their chunks.
    good_from: "Mark" = None  # Where the good rows, the suspect rows and the chunk begin.
    suspect_from = chunk_from = good_from
    good = suspect = NO_ROWS
    chunk = no_scores()
    quick, steady = BlockLane(), Lane()

    def __init__(self) -> None:
        self.block = no_scores()  # The unfinished block. A copy starts with an empty one.
        self.block_time: int | None = None

    def after(
        self, block: "Classes", given: "float | None", min_drop: float, rate: float
    ) -> "Judge":
        """The judge that follows this one once its block is finished, under these settings."""
        new = self.copy()
        new.given, new.min_drop, new.rate = given, min_drop, rate
        new.quick = quick = self.quick.copy()
        if block[0] and block[1]:
            ordered = [sorted_with(as_column([]), block[0]), block[1]]
            # Where blocks rank better than chunks, the same drop moves their AUC less.
            drop = min_drop * min(quick.mean / self.steady.mean, 1) ** 0.5
            # A slack of 1 turns the bets off: in an alarm, blocks are only summed.
            quick.add(ordered, 1 if self.alarm else self.slack, drop, 5)
            if not self.alarm:
                quick.learn_if_calm()
                if max(self.quick.doubt, self.steady.doubt) < SUSPICIOUS <= quick.doubt:
                    new._end_chunk(True)  # An alarm's rows can now begin with this very block.
        mark = self.rows, self.block_time
        new.good_from, new.chunk_from = new.good_from or mark, new.chunk_from or mark
        new.suspect_from = new.suspect_from or mark
        new.rows, new.chunk = new.rows + BLOCK, list(map(sorted_with, new.chunk, block))
        if not new.alarm and quick.doubt and new._support() == 1 and new._fall() > min_drop / 2:
            new._raise()
        sizes = list(map(len, new.chunk))
        if sum(sizes) >= CHUNK:
            if min(sizes) < RAREST:  # Pool the common class, and wait for more of the rare one.
                common = [own if len(own) >= RAREST else own[:0] for own in new.chunk]
                new.suspect = pooled([new.suspect], common)
                new.chunk = [own if len(own) < RAREST else own[:0] for own in new.chunk]
            elif new.alarm:
                new._review_alarm()
            else:
                new._judge_chunk()
        return new

    def _likeness(self) -> float:
        """How many rows are worth only as much as one independent row."""
        return max(self.steady.dispersion / INDEPENDENT, 1)

    def _support(self) -> float:
        """The quick lane's evidence, from 0 to 1, where 1 is enough for an alarm."""
        # Where rows are alike, a few blocks are far worse than the rest, so more is needed.
        enough = (log(1e6 / BLOCK / self.rate) + 0.2) * self._likeness() ** 0.28
        chunks = self.steady.learned[0]
        return min(max(self.quick.evidence() / (enough + 10 / chunks), 0), 1) if chunks else 0

    def _bet_on_chunk(self, slack: float) -> float:
        """Returns how far the steady lane's evidence is beyond what an alarm needs."""
        quick, steady = self.quick, self.steady.copy()
        # The blocks are many, so they show sooner how far the dispersion is at least.
        steady.dispersion = max(steady.dispersion, 0.6 * quick.dispersion)
        # A shift in the scores' level spoils one chunk. So where the quick lane can be relied on
        # to find a large drop, one chunk is not enough for an alarm.
        is_reliable = quick.error() < 1.5 * steady.error() and quick.mean < steady.mean + 0.05
        steady.add(self.chunk, slack, self.min_drop, 3 if is_reliable else 8)
        self.steady = steady
        # Where the quick lane does as well or better, it gets most of the false alarms allowed.
        sharper = min(max(0.85 - quick.error() / steady.error(), 0) / 0.25, 1)
        handicap = max((1.4 if is_reliable else 0.7) / self._likeness(), 2.5 * sharper)
        return steady.evidence() - log(1e6 / CHUNK / self.rate) + 0.5 - handicap

    def _judge_chunk(self) -> None:
        surplus, steady = self._bet_on_chunk(self.slack) + 2 * self._support(), self.steady
        if surplus > 0 and steady.doubt and self._fall() > self.min_drop / 2:
            self._raise()
        else:
            steady.learn_if_calm()
            if self._support() == 1 and self.quick.run[0] > 50 and not steady.doubt:
                self.quick = BlockLane()  # Only the AUC inside blocks has changed, so relearn it.
        self._end_chunk(not (self.alarm or steady.doubt or self.quick.doubt >= SUSPICIOUS))
        if not self.suspect_from and steady.learned[0] < Lane.MOST:
            self._check_level()

    def _end_chunk(self, is_good: bool) -> None:
        """Empty the chunk. If it is good, so are the suspect rows before it."""
        if not is_good:
            self.suspect = pooled([self.suspect], self.chunk)
        else:
            if self.steady.learned[0] < Lane.MOST:
                self.good = pooled([self.good, self.suspect], self.chunk)
            self.suspect, self.suspect_from = NO_ROWS, None
        self.chunk, self.chunk_from = no_scores(), None

    def _fall(self) -> float:
        """How far the plain AUC of the suspect rows is below the usual one."""
        # Shifts in level lower the AUC of all the good rows together, but not that of each chunk.
        usual = max(1 - self.steady.mean - self.slack, auc_of([self.good]))
        return (usual if self.given is None else self.given) - auc_of([self.suspect], self.chunk)

    def _raise(self) -> None:
        self.alarm, self.alarms, self.steady = 1, self.alarms + 1, self.steady.copy()
        for lane in self.quick, self.steady:
            lane.fallen, lane.run, lane.wealth = lane.run, NO_PIECES, Lane.wealth

    def _check_level(self) -> None:
        """Raise the alarm if the good rows themselves are at chance, or below a given baseline."""
        auc, quick, steady = auc_of([self.good]), self.quick, self.steady
        if self.given is None:
            highest = max(auc, 1 - steady.mean) + steady.error()
            is_low = steady.learned[0] >= Lane.FEWEST and highest < CHANCE
        else:
            self.slack, is_low = max(auc - self.given - 2 * steady.error(), 0), False
            if steady.learned[0] >= 15:  # A later shift in level lowers `auc`, but not this sum.
                self.bonus = max(self.bonus, auc - (1 - steady.mean))
                auc = 1 - steady.mean + self.bonus
            # The blocks can testify sooner, but only as far as they agree with the whole.
            by_blocks = auc + abs(1 - quick.mean - auc)
            by_chunks = max(auc, 1 - steady.mean - steady.error() * steady.learned[0] ** 0.5 / 2)
            for lane, highest in (quick, by_blocks), (steady, by_chunks):
                t = (self.given - self.min_drop / 2 - highest) / lane.error()
                is_low |= lane.learned[0] >= lane.FEWEST and lane.normal_score(t) > 3.5
        if is_low:
            self.slack = auc - (self.given or CHANCE + self.min_drop)
            self.good, self.suspect, self.suspect_from = NO_ROWS, self.good, self.good_from
            self._raise()

    def _review_alarm(self) -> None:
        """Look for a further drop, for a sign that the alarm was false, and for a recovery."""
        self.alarm += 1
        slack, (_, weight, total, _, steps) = 1.0, self.steady.fallen
        if self.alarm > 5 and weight:  # Bet on a loss that is clearly beyond the alarm's own.
            further = max(self.min_drop, (steps / 2 / weight) ** 0.5)
            slack = total / weight + further - self.steady.mean
        if self._bet_on_chunk(slack) > 2:
            self.suspect, self.suspect_from = NO_ROWS, self.chunk_from
            self._raise()
            return self._end_chunk(False)
        quick, steady, was_good = self.quick, self.steady, self.good.size > 0
        odds = steady.recovery(self.slack, self.min_drop, steady.learned[0])
        support = quick.recovery(max(self.slack, 0), self.min_drop, steady.learned[0])
        if odds <= 0:
            for lane in quick, steady:
                lane.fallen, lane.run = added(lane.fallen, lane.run), NO_PIECES
        # The quick lane can hasten or delay the end of an alarm, but cannot decide it.
        odds += min(max(support, -odds / 2), 2 * odds)
        has_recovered = odds > RECOVERED and steady.run[0] > 1
        luck = steady.luck() if was_good and self.given is None else 0
        if has_recovered and was_good:  # A fall that one chunk could show by chance was no drop.
            luck = max(luck, steady.error() * steady.learned[0] ** 0.5)
        was_false = self.alarm > 3 and self._fall() < max(self.min_drop / 2, luck)
        if not (was_false or has_recovered):
            return self._end_chunk(False)
        if was_false and was_good:
            steady.learn(added(steady.fallen, steady.run))
        else:  # The rows of a true alarm are left out of the baseline.
            self.suspect, self.chunk = NO_ROWS, no_scores()
            steady.learn(NO_PIECES)
        steady.wealth = Lane.wealth
        if not was_good:
            self.steady, self.good_from = Lane(), None
        self.alarm, self.quick, self.slack = 0, BlockLane(), max(self.slack, 0)
        return self._end_chunk(True)

    def latest(self) -> "Classes":
        """The sorted scores that are in neither sketch."""
        return list(map(sorted_with, self.chunk, self.block))

    def learned_auc(self) -> float:
        if self.alarm or self.steady.learned[0] >= Lane.MOST:
            return auc_of([self.good])
        return auc_of([self.good, self.suspect], self.latest())

    def is_learning(self, min_drop: float) -> bool:
        chunks = self.steady.learned[0] if self.good.size else 0
        return chunks < Lane.FEWEST or (chunks < 20 and 3 * self.steady.error() > min_drop)

    def start(self) -> "tuple[int | None, int | None]":
        return self.suspect_from if self.alarm and self.suspect_from else (None, None)
