# SPDX-License-Identifier: MIT
"""Adding many samples to a sketch at once: sort them, then find each edge's place among them."""

from itertools import chain

from .._platform import bisect_left, bisect_right, const
from .._platform.lists import accumulate, add, gather, mul, sort_order, sub
from .._tally.points import sorted_points
from .sketch import Sketch
from .sketch_merge import copied, prune

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    # One class's scores in order of arrival, and their counts unless each has a weight of 1.
    Batch = tuple[list[float], list[int] | None]


class Run:
    """One class's batch in ascending order of score."""

    def __init__(self, scores: "list[float]", counts: "list[int] | None") -> None:
        self.counts, self.total = counts, len(scores)
        if counts:
            order = sort_order(scores)
            self.scores, self.counts = gather(scores, order), gather(counts, order)
            self._before = list(accumulate(chain([0], self.counts)))
            self.total = self._before[-1]
        else:
            scores.sort()
            self.scores = scores

    def scores_at(self, ranks: "list[int]") -> "list[float]":
        """The score that has each of these counts below it."""
        places = [bisect_right(self._before, rank) - 1 for rank in ranks] if self.counts else ranks
        return gather(self.scores, places)

    def ranks_of(self, edges: "list[float]") -> "tuple[list[int], list[int]]":
        """The run's count below each of these scores, and its count up to and including each."""
        scores, size = self.scores, len(self.scores)
        below = list(map(bisect_left, [scores] * len(edges), edges))
        through = [
            bisect_right(scores, edge) if i < size and scores[i] == edge else i
            for edge, i in zip(edges, below)
        ]
        if self.counts:
            return gather(self._before, below), gather(self._before, through)
        return below, through

    def cut(self, edges: "list[float]") -> None:
        """Find the run's count in each gap and at each edge."""
        below, through = self.ranks_of(edges)
        self.below, self.before_gap = below, [0] + through
        self.in_gap = list(map(sub, below, self.before_gap))
        self.at_edge = list(map(sub, through, below))


def _splits(sketch: Sketch, side: int, run: Run, new_edges: "set[float]") -> bool:
    """Add to `new_edges` in each gap that this run would overfill. Return whether any is crowded.

    A gap is crowded if it takes 8 times an even share of the run. That means the scores are
    moving, and more are likely to come there, so it is split even if it has room.
    """
    run.cut(sketch.edges)
    length, bins = len(run.scores), sketch.bins
    crowd = max(8 * run.total // max(bins, 16), 8 * run.total // (length or 1))
    # A run that is a large part of its class so far deserves many edges, and a late one few.
    pieces = min(bins * run.total // (sketch.counts[side] or 1), max(length // 16, 7 * bins // 16))
    pieces, ranks = max(pieces, bins // 8), []
    for i, count in enumerate(run.in_gap):
        if count > crowd or (count and not sketch.has_room(i, side, count)):
            parts, first = count * pieces // run.total + 2, run.before_gap[i]
            # The ranks follow 3t^2 - 2t^3, so they lie closer together near the gap's ends. That
            # gives the first run fine tails. A gap outside the edges gives its extreme score too.
            steps, whole = range(i > 0, parts + (i == sketch.size)), parts**3
            ranks += [first + (count - 1) * k * k * (3 * parts - 2 * k) // whole for k in steps]
    new_edges.update(run.scores_at(ranks))
    return bool(max(run.in_gap) > crowd)


def _credit_own_pairs(sketch: Sketch, negatives: Run, positives: Run) -> None:
    """Keep the points of the runs' pairs that share a gap. Their order is known only now."""
    if negatives.counts and positives.counts:
        below, through = negatives.ranks_of(positives.scores)
        points = sum(map(mul, positives.counts, map(add, below, through)))
    else:
        points = sorted_points(negatives.scores, positives.scores)
    # Take away what the edges tell anyway: the positives' points against lower gaps and edges.
    points -= 2 * sum(map(mul, positives.in_gap, negatives.before_gap))
    points -= sum(map(mul, positives.at_edge, map(add, negatives.below, negatives.before_gap[1:])))
    sketch.credit[0] += 2 * sum(map(mul, negatives.in_gap, positives.in_gap)) - points
    sketch.credit[1] += points


def absorbed(old: Sketch, batches: "list[Batch]") -> Sketch:
    """A new sketch with the negatives' and the positives' batch added to `old`. It sorts them."""
    sketch = copied(old)
    negatives, positives = batches[0][0], batches[1][0]
    if len(negatives) + len(positives) <= sketch.bins // 8:  # Too few to be worth sorting.
        for side, (scores, counts) in enumerate(batches):
            for score, count in zip(scores, counts or [1] * len(scores)):
                sketch.add(side, score, count)
        return sketch
    new_edges: set[float] = set()
    if sketch.exact:  # Counting the different scores in a small part first is often enough.
        for stop in (2 * sketch.bins, None):
            if len(new_edges) <= sketch.bins:
                new_edges = set(sketch.edges[:-1] + negatives[:stop] + positives[:stop])
        sketch.exact = len(new_edges) <= sketch.bins
    few = min(8, sketch.bins // 16)
    latest = negatives[: -few - 1 : -1] + positives[: -few - 1 : -1]
    runs, is_moving = [Run(*batch) for batch in batches], False
    sketch.counts = [sketch.counts[side] + runs[side].total for side in (0, 1)]
    if not sketch.exact:
        new_edges = set()
        is_moving = max([_splits(sketch, side, runs[side], new_edges) for side in (0, 1)])
    spared = latest if is_moving else []  # The next scores will be near these, so keep them.
    for score in sorted(new_edges.union(spared).difference(sketch.edges)):
        sketch.add_edge(bisect_left(sketch.edges, score), score)
    for side, run in enumerate(runs):
        if sketch.exact or sketch.size > old.size:
            run.cut(sketch.edges)
        sketch.below[side] = list(map(add, sketch.below[side], run.in_gap))
        sketch.equal[side] = list(map(add, sketch.equal[side], run.at_edge))
    if is_moving:
        _credit_own_pairs(sketch, *runs)
    prune(sketch, sketch.bins, spared)
    return sketch
