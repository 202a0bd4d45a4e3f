# SPDX-License-Identifier: MIT
"""Sketch: the summary inside a BucketAUC, after Greenwald and Khanna's quantile summary.

It remembers some of the scores that occurred, called *edges*. Any other sample is only counted,
in the *gap* between two edges. Gap i is the one just below edge i. Each class has three counts
at each edge:

    equal   the samples whose score is the edge
    below   the samples counted in its gap, which are surely below the edge
    doubt   the samples counted in a higher gap, which may yet lie below this edge

Doubt arises when a gap is split by a new edge, since nobody knows on which side its samples lie.
Removing an edge forgets the order of some pairs, so their points are first kept as *credit*.
A pair is therefore uncertain only if it was so when its later sample came.

Lists that have an item for each class are indexed by `side`: 0 for negatives, 1 for positives.
Each step does its arithmetic first and stores last, so a MemoryError leaves a valid sketch.
"""

from .._platform import INF, bisect_left, const, insert_at, padded, remove_at

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator

    from .._tally.source import Pairs, Totals

    # An edge, and three counts of the negatives and then of the positives: those whose possible
    # range of scores ends at the edge, those equal to it, and those whose range starts at it.
    Row = tuple[float, int, int, int, int, int, int]


def sure_pairs(rows: "Iterable[Row]", credit: "list[int]", unit: int) -> "Pairs":
    """Add to each class's credit the points that it earns even with its lowest possible ranks."""
    negative_points, positive_points = credit
    negatives = positives = 0
    for _, ends0, equal0, starts0, ends1, equal1, starts1 in rows:
        negatives += ends0 + equal0
        positives += ends1 + equal1
        negative_points += 2 * positives * (equal0 + starts0) - equal0 * equal1
        positive_points += 2 * negatives * (equal1 + starts1) - equal0 * equal1
    return positive_points, 2 * negatives * positives - negative_points, negatives, positives, unit


class Sketch:
    def __init__(self, bins: int, unit: int = 1) -> None:
        self.bins = max(bins, 3)  # The two end edges always stay, so a third must be free to go.
        self.unit = unit
        self.size = 0  # The edges in use. Each list has at least one slot of padding after them.
        self.exact = True  # Until an edge is removed, every score gets an edge of its own.
        self.edges = padded(INF, self.bins)
        self.below = [padded(0, self.bins), padded(0, self.bins)]
        self.equal = [padded(0, self.bins), padded(0, self.bins)]
        self.doubt = [padded(0, self.bins), padded(0, self.bins)]
        self.counts = [0, 0]
        self.credit = [0, 0]
        self.last_gap = self.streak = 0  # Where the last sample went, and how many before it did.

    def add(self, side: int, score: float, count: int) -> None:
        """Count one sample: at its edge, in a gap that has room, or at a new edge."""
        total = self.counts[side] + count
        i = bisect_left(self.edges, score)
        if not count:
            return
        # A streak of samples in one place shows that scores are closing in there, so split.
        streak = min(self.streak + 1, 4) if -2 < i - self.last_gap < 2 else 0
        if self.edges[i] == score:
            self.equal[side][i] += count
        elif streak < 4 and self.has_room(i, side, count):
            self.below[side][i] += count
        else:
            if self.size >= self.bins:
                self.remove_edge(self._edge_to_give_up(i))
                i = bisect_left(self.edges, score)
            self.add_edge(i, score)
            self.equal[side][i] = count
        self.counts[side], self.last_gap, self.streak = total, i, streak

    def has_room(self, i: int, side: int, count: int) -> bool:
        """The split rule: whether gap i can take `count` more of a class without a new edge."""
        limit = self.counts[side] // (2 * self.bins // 9 + 1)  # About 4.5 times an even share.
        tail = self.bins // 8 + 1
        if i < tail or self.size - i < tail:
            # The tails keep finer gaps, since the other class may come to lie there. The limit
            # falls to 0 outside the end edges.
            limit = limit * min(i, self.size - i) // tail
        return not self.exact and self.below[side][i] + self.doubt[side][i] + count <= limit

    def cost(self, i: int) -> int:
        """The prune rule: how wide a gap removing edge i would leave. The cheapest edges go.

        The width is the gap's share of the negatives plus its share of the positives, doubt
        included. It is multiplied by both totals, which keeps it an int.
        """
        (below0, below1), (equal0, equal1), (doubt0, doubt1) = self.below, self.equal, self.doubt
        cost = (below0[i] + equal0[i] + below0[i + 1] + doubt0[i + 1]) * (self.counts[1] or 1)
        cost += (below1[i] + equal1[i] + below1[i + 1] + doubt1[i + 1]) * (self.counts[0] or 1)
        tail, above = self.bins // 8 + 1, self.size - 1 - i
        return cost * (tail + 1) // (min(i, above) + 1) if i < tail or above < tail else cost

    def _edge_to_give_up(self, gap: int) -> int:
        """A cheap inner edge, to make room for splitting `gap`."""
        last = self.size - 1
        best = last - 1 if gap > last // 2 else 1
        least = self.cost(best)
        # Sorted input arrives beyond an end, and leaves a cheap edge right there.
        if 0 < gap <= last or least > 2 * self.counts[0] * self.counts[1] // self.bins:
            stride = last // 16 + 1  # Trying only 16 edges, in rotation, bounds an update's time.
            for i in range(1 + (self.counts[0] + self.counts[1]) % 1021 % stride, last, stride):
                cost = self.cost(i)
                # Widening the gap where scores are arriving would turn into doubt.
                if cost < least and i != gap and i != gap - 1:
                    best, least = i, cost
        return best

    def add_edge(self, i: int, score: float) -> None:
        """Split gap i at `score`. Its samples stay counted above the new edge, as its doubt."""
        (below0, below1), (equal0, equal1), (doubt0, doubt1) = self.below, self.equal, self.doubt
        negatives, positives = below0[i] + doubt0[i], below1[i] + doubt1[i]
        insert_at(self.edges, i, score)
        insert_at(below0, i, 0)
        insert_at(below1, i, 0)
        insert_at(equal0, i, 0)
        insert_at(equal1, i, 0)
        insert_at(doubt0, i, negatives)
        insert_at(doubt1, i, positives)
        self.size += 1

    def remove_edge(self, i: int) -> None:
        """Join the gaps on both sides of inner edge i."""
        below0, below1 = self.below
        equal0, equal1 = self.equal
        doubt0, doubt1 = self.doubt
        # The samples at or below the edge lose to those that are at it or start above it.
        negatives, positives = below0[i] + equal0[i], below1[i] + equal1[i]
        upper0 = equal0[i] + below0[i + 1] + doubt0[i + 1] - doubt0[i]
        upper1 = equal1[i] + below1[i + 1] + doubt1[i + 1] - doubt1[i]
        credit0 = self.credit[0] + 2 * positives * upper0 - equal0[i] * equal1[i]
        credit1 = self.credit[1] + 2 * negatives * upper1 - equal0[i] * equal1[i]
        below0[i + 1], below1[i + 1] = negatives + below0[i + 1], positives + below1[i + 1]
        self.credit[0], self.credit[1] = credit0, credit1
        remove_at(self.edges, i)
        remove_at(below0, i)
        remove_at(below1, i)
        remove_at(equal0, i)
        remove_at(equal1, i)
        remove_at(doubt0, i)
        remove_at(doubt1, i)
        self.size -= 1
        self.exact = False

    def rows(self) -> "Iterator[Row]":
        """The counts in a form that can simply be added to another sketch's."""
        (below0, below1), (equal0, equal1), (doubt0, doubt1) = self.below, self.equal, self.doubt
        for i in range(self.size):
            starts0 = below0[i + 1] + doubt0[i + 1] - doubt0[i]
            starts1 = below1[i + 1] + doubt1[i + 1] - doubt1[i]
            yield self.edges[i], below0[i], equal0[i], starts0, below1[i], equal1[i], starts1

    def totals(self) -> "Totals":
        return self.counts[0], self.counts[1], self.unit

    def pairs(self) -> "Pairs":
        return sure_pairs(self.rows(), self.credit, self.unit)
