# SPDX-License-Identifier: MIT
"""A two-class rank summary after Greenwald and Khanna, fed one sample at a time.

Edges are scores that occurred. Gap i lies between edges i - 1 and i. Per edge and class:

    below   weight counted in its gap: surely below the edge, and not counted at an earlier one
    equal   weight surely equal to it
    doubt   weight counted at a later edge that may yet lie below this one

Removing an edge forgets the order of some pairs. Who won those is kept as `credit`, so a pair is
uncertain only if it was so when its later sample came.

Each step does its arithmetic first and stores last, so a MemoryError changes nothing.
"""

from ._compat import BOARD, INF, bisect_left, const, insert_at
from ._source import Collector, Source

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Iterator

    # An edge; then for each class the weight that ends just below it, equals it, starts above it.
    Row = tuple[float, int, int, int, int, int, int]


def sure_pairs(rows: "Iterable[Row]", credit: "list[int]") -> "tuple[int, int, int]":
    """Add to the credit what each class surely wins, with its ranks as low as they can be."""
    lost, won = credit
    n = p = 0
    for _, ends0, equal0, starts0, ends1, equal1, starts1 in rows:
        n += ends0 + equal0
        p += ends1 + equal1
        lost += 2 * p * (equal0 + starts0) - equal0 * equal1
        won += 2 * n * (equal1 + starts1) - equal0 * equal1
    return won, 2 * n * p - lost, 2 * n * p


class Sketch(Source, Collector):
    bins: int
    update = Collector._take

    def reset(self) -> None:
        """Forget every sample."""
        room = max(self.bins, 3) + 1 if BOARD else 1
        # Edges; below, equal and doubt of the negatives; the same of the positives.
        self._columns: list[Any] = [[fill] * room for fill in (INF, 0, 0, 0, 0, 0, 0)]
        self._fresh = [INF] * (self.bins // 7 + 2)  # The edges made since the last prune, sorted.
        self._scratch: list[Any] = self._fresh[
            1:
        ]  # A board's heap may have no long run free later.
        self._counts = [0, 0]
        self._credit = [0, 0]
        self._used = 0
        self._exact = True
        # Once rounding, a gap may hold one part in this many of each class. Fewer parts would
        # split less often, but scores that close in on a point err by half a part.
        self._parts = (2 * self.bins + 8) // 9
        self._tail = self.bins // 8 + 1  # This many edges at each end keep finer gaps.
        self._unit = 1
        super().__init__(self.pos_label)

    def _add(self, side: int, score: float, count: int) -> None:
        total = self._counts[side] + count
        while count and not self._fit(side, score, count):
            self._prune(self._scratch)
        self._counts[side] = total

    def _fit(self, side: int, score: float, count: int) -> bool:
        """Count a sample at an edge, in a gap or as a new edge. False if that needs a prune."""
        columns = self._columns
        used = self._used
        i = bisect_left(columns[0], score)
        at = 1 + 3 * side
        if columns[0][i] == score:
            columns[at + 1][i] += count
            return True
        if not self._exact:
            if 0 < i < used:
                below = columns[at][i] + count
                limit = self._counts[side] // self._parts
                tail = self._tail
                if i < tail or used - i < tail:  # The other class may come to lie in a tail.
                    limit = limit * min(i, used - i) // tail
                if below + columns[at + 2][i] <= limit:
                    columns[at][i] = below
                    return True
            elif used > 1 and self._slide(i and i - 1, side, score, count):
                return True
        if used >= self.bins and used > 2:
            return False
        doubt0 = columns[1][i] + columns[3][i]
        doubt1 = columns[4][i] + columns[6][i]
        for k in range(7):
            insert_at(columns[k], i, 0)
        columns[0][i] = score
        columns[at + 1][i] = count
        columns[3][i] = doubt0
        columns[6][i] = doubt1
        if not self._exact and 0 < i < used:
            self._fresh.pop(-2)
            self._fresh.insert(bisect_left(self._fresh, score), score)
        self._used = used + 1
        return True

    def _slide(self, i: int, side: int, score: float, count: int) -> bool:
        """Move end edge i out to `score` if its gap has room, so sorted input seldom prunes."""
        edges, below0, equal0, doubt0, below1, equal1, doubt1 = self._columns
        gap = i or 1
        n = equal0[i]
        p = equal1[i]
        span0 = below0[gap] + doubt0[gap] + n
        span1 = below1[gap] + doubt1[gap] + p
        parts = 8 * self._parts
        counts = self._counts
        if span0 > counts[0] // parts or span1 > counts[1] // parts:
            return False
        # The edge's weight beat its gap's at the top end, and lost to it at the bottom.
        credit = self._credit
        winner = 1 if i else 0
        first = credit[1 - winner] + n * (2 * span1 - p)
        second = credit[winner] + p * (2 * span0 - n)
        n += below0[gap]
        below1[gap] += p
        below0[gap] = n
        credit[1 - winner] = first
        credit[winner] = second
        edges[i] = score
        equal0[i] = 0 if side else count
        equal1[i] = count if side else 0
        return True

    def _prune(self, cheapest: "list[Any]") -> None:
        """Remove as many of the cheapest inner edges as `cheapest` has slots, but no neighbours."""
        edges, below0, equal0, doubt0, below1, equal1, doubt1 = self._columns
        n = self._counts[0] or 1
        p = self._counts[1] or 1
        last = self._used - 1
        tail = self._tail
        fresh = self._fresh
        worst = 4 * n * p * tail
        for i in range(len(cheapest)):
            cheapest[i] = worst * last
        for i in range(1, last):
            # The gap that would be left, as a share of each class, times n * p.
            cost = (below0[i] + equal0[i] + below0[i + 1] + doubt0[i + 1]) * p
            cost += (below1[i] + equal1[i] + below1[i + 1] + doubt1[i + 1]) * n
            if i < tail or last - i < tail:  # The tails keep finer gaps.
                cost = cost * (tail + 1) // (min(i, last - i) + 1)
            if cost < worst:
                if fresh[bisect_left(fresh, edges[i])] == edges[i]:
                    cost += cost >> 2  # Where scores are arriving, a wider gap turns into doubt.
                if cost < worst:
                    cost = cost * last + i
                    cheapest.pop()
                    cheapest.insert(bisect_left(cheapest, cost), cost)
                    worst = cheapest[-1] // last
        for i in range(len(cheapest)):
            cheapest[i] %= last
        cheapest.sort()
        plan: Any = None  # Linked, so that it too needs no long run of heap.
        lost, won = self._credit
        for i in cheapest:
            if not plan or plan[0] + 1 < i:
                # What ends at the edge or before loses to what is at it or starts after it.
                n = below0[i] + equal0[i]
                p = below1[i] + equal1[i]
                tied = equal0[i] * equal1[i]
                lost += 2 * p * (equal0[i] + below0[i + 1] + doubt0[i + 1] - doubt0[i]) - tied
                won += 2 * n * (equal1[i] + below1[i + 1] + doubt1[i + 1] - doubt1[i]) - tied
                plan = i, n + below0[i + 1], p + below1[i + 1], plan
        self._credit = [lost, won]
        while plan:
            i, below0[i + 1], below1[i + 1], plan = plan
            for column in self._columns:
                del column[i]
                if BOARD:
                    column.append(column[-1])
            self._used -= 1
        for i in range(len(fresh)):
            fresh[i] = INF
        self._exact = False

    def _rows(self) -> "Iterator[Row]":
        edges, below0, equal0, doubt0, below1, equal1, doubt1 = self._columns
        for i in range(self._used):
            starts0 = below0[i + 1] + doubt0[i + 1] - doubt0[i]
            starts1 = below1[i + 1] + doubt1[i + 1] - doubt1[i]
            yield edges[i], below0[i], equal0[i], starts0, below1[i], equal1[i], starts1

    def _totals(self) -> "list[int]":
        """The class counts. Call this before reading the columns: it places any held samples."""
        return self._counts

    def _pairs(self) -> "tuple[int, int, int]":
        self._totals()
        return sure_pairs(self._rows(), self._credit)

    def _refine(self, unit: int) -> None:
        from ._ranks import unite

        unite(self, [self], unit)
