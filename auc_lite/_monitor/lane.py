# SPDX-License-Identifier: MIT
"""Lane: learns how the losses of a stream's pieces vary, and weighs the evidence that they rose.

A *piece* is some consecutive rows. Its *loss* is 1 - AUC, and its *weight* is
negatives * positives / rows. The variance of a loss is taken to be
dispersion * mean * (1 - mean) / weight, where the *dispersion* is learned from the stream.
"""

from math import exp, log, sqrt

from .._platform import bisect_left, bisect_right, const

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import TypeVar

    SomeDraft = TypeVar("SomeDraft", bound="Draft")
    Sums = tuple[float, ...]

# The *sums* of some pieces are their count, their weight, and the weighted totals of their
# losses, of the squares of those, and of the squared steps from each loss to the next.
NO_PIECES: "Sums" = (0, 0, 0, 0, 0)
BETS = ((6, 0.2), (2.5, 0.3), (1, 0.5))  # A drop in units of min_drop, and its share of the stake.
INDEPENDENT = 0.3  # The dispersion of independent rows is about this.


def added(a: "Sums", b: "Sums") -> "Sums":
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4]


class Draft:
    """Changes are made to a copy of its FIELDS, so that an exception leaves the original whole."""

    FIELDS: "list[str]"

    def copy(self: "SomeDraft") -> "SomeDraft":
        new = type(self)()
        for name in self.FIELDS:
            setattr(new, name, getattr(self, name))
        return new


class Lane(Draft):
    """As it stands, this is the lane for chunks."""

    FEWEST, MOST = 5, 200  # It bets once it has learned so many pieces, and stops learning here.
    POWER = 0.25  # Losses are skewed, but loss**POWER - (1 - loss)**POWER is nearly normal.
    LIFT = 0.2  # The power pulls widely spread losses down, and this much is given back.
    CAUTION = 0.5  # How strongly a correlation between neighbouring pieces widens the dispersion.
    LEAST_BET = 1  # In standard deviations. A smaller drop would take too long to show.
    FIELDS = ["learned", "run", "fallen", "last", "wealth", "doubt", "mean", "dispersion"]

    learned = NO_PIECES  # The pieces that are accepted as good.
    run = NO_PIECES  # The latest pieces, which may be the start of a drop or of a recovery.
    fallen = NO_PIECES  # During an alarm, its pieces before the run.
    last = NO_PIECES
    wealth: "Sums" = (0, 0, 0)  # Each bet's Shiryaev-Roberts statistic.
    doubt = 0.0  # The log of the smallest bet's return over the run (a CUSUM). At 0 the run ends.
    mean, dispersion = 0.5, INDEPENDENT

    def variance(self, mean: float, weight: float) -> float:
        return self.dispersion * mean * (1 - mean) / weight

    def error(self) -> float:
        """The standard error of `mean`."""
        return sqrt(self.variance(self.mean, self.learned[1] or 1))

    def normal_score(self, t: float) -> float:
        """The normal score that is as rare as this value of Student's t, by Wallace's formula."""
        freedom = self.learned[0] - 1
        return sqrt((freedom - 0.5) * log(1 + t * t / freedom)) * (1 if t > 0 else -1)

    def evidence(self) -> float:
        """The log of the bets' wealth, less a margin while few pieces are learned."""
        return log(sum(self.wealth) + 1e-30) - 4 * (self.FEWEST / (self.learned[0] or 1)) ** 2

    def add(self, classes: "list[list[float]]", slack: float, min_drop: float, cap: float) -> None:
        """Bet that a piece's loss is above mean + slack. It counts as `cap` deviations at most."""
        negatives, positives = classes  # The negatives are sorted.
        points = sum(bisect_left(negatives, x) + bisect_right(negatives, x) for x in positives)
        pairs, count, power = len(negatives) * len(positives), self.learned[0], self.POWER
        loss, weight = 1 - points / (2 * pairs), pairs / (len(negatives) + len(positives))
        if count >= self.FEWEST:
            usual_weight = self.learned[1] / count
            weight = min(weight, 2 * usual_weight)  # More of a class may be only more of the same.
            mean = min(max(self.mean + slack, min_drop / 10), 0.99)
            deviation = sqrt(self.variance(mean, weight) * (1 + 1 / count))
            unit = deviation * power * (mean ** (power - 1) + (1 - mean) ** (power - 1))
            centre = mean**power - (1 - mean) ** power
            t = (loss**power - (1 - loss) ** power - centre) / unit
            z = self.normal_score(t + self.LIFT * (1 - 2 * mean) * deviation / mean)
            if z > cap:
                z, loss = cap, min(loss, mean + max(cap * deviation, 2 * min_drop))
            least, wealth = self.LEAST_BET * sqrt(weight / usual_weight), []
            for (drop, stake), before in zip(BETS, self.wealth):
                worse = min(mean + drop * min_drop, 1)
                bet = min(max((worse**power - (1 - worse) ** power - centre) / unit, least), cap, 6)
                gain = bet * (z - bet / 2)  # The log of the likelihood ratio.
                wealth.append(min((before + stake) * exp(gain), 1e24))
            self.wealth, self.doubt = tuple(wealth), max(self.doubt + gain, 0)
        _, last_weight, last_total, _, _ = self.last
        step = (loss - last_total / (last_weight or 1)) ** 2 * last_weight / (weight + last_weight)
        self.last = 1, weight, weight * loss, weight * loss * loss, 2 * weight * step
        self.run = added(self.run, self.last)

    def learn_if_calm(self) -> None:
        """Accept the run if it shows no drop, or if it is long and has still raised no alarm."""
        if not self.doubt or self.run[0] > max(self.learned[0] / 2, self.FEWEST + 1):
            self.learn(self.run if self.learned[0] < self.MOST else NO_PIECES)

    def learn(self, sums: "Sums") -> None:
        """End the run, and learn from these pieces."""
        count, weight, total, squares, steps = self.learned = added(self.learned, sums)
        self.run, self.doubt = NO_PIECES, 0
        self.mean = mean = (total + 0.25) / (weight + 0.5)  # It is never quite 0 or 1.
        # The steps limit the spread, which a single change in the AUC would otherwise swell.
        spread = min(squares - total * total / weight, 0.9 * steps)
        correlation = max(1 - steps / (2 * spread), 0) if spread > 1e-6 else 0
        dispersion = max((spread / (mean * (1 - mean)) + INDEPENDENT) / count, 0.2)
        self.dispersion = dispersion * ((1 + correlation) / (1 - correlation)) ** self.CAUTION

    def recovery(self, slack: float, min_drop: float, chunks: float) -> float:
        """During an alarm, the log odds that the run is back at mean + slack, and not fallen."""
        count, weight, total, _, steps = self.fallen
        if not count:
            return 0
        good, deviation = self.mean + slack, self.error() * sqrt(chunks)  # That of one chunk.
        fall = total / weight - good - 1.5 * sqrt(self.variance(self.mean, weight))
        fall = max(fall, self.LEAST_BET * 0.8 * max(min_drop, deviation))
        fall = min(fall, max(min_drop, 2.5 * deviation))  # Or a partial recovery would be enough.
        variance = self.variance(min(max(good + fall / 2, self.mean), 0.5), 1)
        variance = min(max((3 * variance + steps / 2) / (3 + count), variance), 2 * variance)
        return fall * ((good + fall / 2) * self.run[1] - self.run[2]) / variance

    def luck(self) -> float:
        """During an alarm, the largest fall that a lucky start to the stream would explain."""
        count, weight, _, _, steps = added(self.fallen, self.run)
        variance = (self.learned[4] + steps) / (2 * (self.learned[0] + count))
        deviation = sqrt(max(variance, self.variance(self.mean, 1)))
        return (3 + 6 / self.learned[0]) * deviation / sqrt(self.learned[1]) - deviation / sqrt(
            weight
        )


class BlockLane(Lane):
    FEWEST, MOST = 10, 2000
    POWER = 0.6  # A block may have only one positive, and a lower power would blur its loss.
    CAUTION = 1  # Blocks are short, so a correlation tends to reach beyond the next one.
    LEAST_BET = LIFT = 0
