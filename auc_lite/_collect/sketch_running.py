# SPDX-License-Identifier: MIT
"""Shortcuts for frequent reads, which count only the pairs that are new since the last one."""

from bisect import insort

from .._platform import bisect_left, bisect_right, const
from .._platform.lists import accumulate, add
from .._tally.points import sorted_points
from .sketch import sure_pairs
from .sketch_merge import united_credit, united_rows

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.source import Pairs
    from .sketch import Sketch


class RunningPairs:
    """The pairs of a sketch together with some held samples, which leave the sketch unchanged."""

    def __init__(self, sketch: "Sketch") -> None:
        self.sketch, self.counts = sketch, sketch.counts[:]
        self.least, self.most = sketch.pairs()[:2]
        self.held: list[list[float]] = [[], []]  # Each class's, sorted.
        self._below_gap = [
            [0] + list(accumulate(map(add, below, equal)))
            for below, equal in zip(sketch.below, sketch.equal)
        ]

    def catch_up(self, negatives: "list[float]", positives: "list[float]") -> bool:
        """Count the new samples at the end of these lists, unless absorbing them is quicker."""
        negatives, positives = negatives[len(self.held[0]) :], positives[len(self.held[1]) :]
        if self.counts == [0, 0] and self.sketch.unit == 1:  # All the samples are held.
            self.least = self.most = sorted_points(negatives, positives)
            self.held, self.counts = [negatives, positives], [len(negatives), len(positives)]
            return True
        if len(negatives) + len(positives) > self.sketch.bins:
            return False
        for score in negatives:
            self._add(0, score)
        for score in positives:
            self._add(1, score)
        return True

    def _add(self, side: int, score: float) -> None:
        """Count a sample of weight 1. Its order among the held samples is certain."""
        sketch, other = self.sketch, 1 - side
        i, held = bisect_left(sketch.edges, score), self.held[other]
        # The points that it surely earns, and those that it may earn besides.
        won = (bisect_left(held, score) + bisect_right(held, score)) * sketch.unit
        won += 2 * self._below_gap[other][i]
        unsure = 2 * sketch.doubt[other][i]
        if sketch.edges[i] == score:
            won += 2 * sketch.below[other][i] + sketch.equal[other][i]
        else:
            unsure += 2 * sketch.below[other][i]
        sure = won if side else 2 * self.counts[other] - won - unsure  # The positives' points.
        self.least += sure * sketch.unit
        self.most += (sure + unsure) * sketch.unit
        self.counts[side] += sketch.unit
        insort(self.held[side], score)

    def pairs(self) -> "Pairs":
        return self.least, self.most, self.counts[0], self.counts[1], self.sketch.unit

    def pass_on(self, absorbed: "Sketch") -> None:
        """If `absorbed` has these samples and no more, give it the credit to answer the same."""
        if absorbed.counts == self.counts:
            least, most = absorbed.pairs()[:2]
            absorbed.credit[0] += most - self.most
            absorbed.credit[1] += self.least - least


class IdlePairs:
    """The pairs of a RollingAUC's earlier periods, which seldom change between two reads."""

    def __init__(self, sketches: "list[Sketch]") -> None:
        rows = list(united_rows(sketches, 1))
        self._pairs = sure_pairs(rows, united_credit(sketches, 1), 1)
        self._edges = [row[0] for row in rows]
        # Each of a row's six counts, summed over all the rows before it.
        self._sums = list(zip(*map(accumulate, zip((0,) * 6, *[row[1:] for row in rows]))))

    def pairs_with(self, sketch: "Sketch") -> "Pairs":
        """The same as `united_pairs` of all the sketches and this one, but with no walk of them."""
        least, most, negatives, positives, _ = self._pairs
        own_least, own_most, own_negatives, own_positives, _ = sketch.pairs()
        won = lost = 0  # The positives' sure points, and the negatives', in pairs across the two.
        for edge, ends0, equal0, starts0, ends1, equal1, starts1 in sketch.rows():
            before = self._sums[bisect_left(self._edges, edge)]
            through = self._sums[bisect_right(self._edges, edge)]
            # Of each class, the idle samples that are surely not above the edge, and not below it.
            under0, under1 = through[0] + through[1], through[3] + through[4]
            over0, over1 = negatives - before[1] - before[2], positives - before[4] - before[5]
            ties = equal0 * (through[4] - before[4]) + equal1 * (through[1] - before[1])
            won += 2 * ((equal1 + starts1) * under0 + (ends0 + equal0) * over1) - ties
            lost += 2 * ((equal0 + starts0) * under1 + (ends1 + equal1) * over0) - ties
        across = 2 * (negatives * own_positives + positives * own_negatives)
        counts = negatives + own_negatives, positives + own_positives, 1
        return (least + own_least + won, most + own_most + across - lost) + counts
