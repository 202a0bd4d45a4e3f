# SPDX-License-Identifier: MIT
"""Adding many samples to a sketch at once: sort them, then find each edge's place among them."""

from .._platform import INF, bisect_left, bisect_right, const
from .._platform.lists import accumulate, add, gather, sort_order, sub
from .sketch import Sketch
from .sketch_merge import copied, prune

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Sequence

    from .holding import Batch


class Run:
    """One class's batch in ascending order. `before[k]` is the count of its first k samples."""

    def __init__(self, scores: "list[float]", counts: "list[int] | None") -> None:
        if counts is None:
            self.scores = sorted(scores)
            self.before: Sequence[int] = range(len(scores) + 1)
        else:
            order = sort_order(scores)
            self.scores = gather(scores, order)
            self.before = [0] + list(accumulate(gather(counts, order)))
        self.scores.append(INF)

    def cut(self, edges: "list[float]") -> None:
        """Find the samples of each gap i, which are those from `starts[i]` up to `ends[i]`."""
        scores = self.scores
        self.ends = list(map(bisect_left, [scores] * len(edges), edges))
        self.starts = [0] + [
            bisect_right(scores, edge) if scores[end] == edge else end
            for edge, end in zip(edges[:-1], self.ends)
        ]
        self.in_gaps = list(
            map(sub, gather(self.before, self.ends), gather(self.before, self.starts))
        )


def _splits(sketch: Sketch, side: int, run: Run, new_edges: "set[float]") -> bool:
    """Choose new edges in the gaps that this run would overfill. Return whether any is crowded.

    A gap is crowded if it takes 8 times an even share of the run. That means the scores are
    moving, and more are likely to come there, so it is split even if it has room.
    """
    run.cut(sketch.edges)
    total, any_crowded = run.before[-1], False
    # A run that is a large part of its class so far deserves many edges, and a late one few.
    many = sketch.bins * (total / (sketch.counts[side] or 1)) ** 0.5
    pieces = max(
        min(int(many), max(len(run.scores) // 16, sketch.bins // 2 - 2)), sketch.bins // 16
    )
    for i, count in enumerate(run.in_gaps):
        is_crowded = count * max(sketch.bins, 16) > 8 * total and run.ends[i] - run.starts[i] > 8
        if is_crowded or (count and not sketch.has_room(i, side, count)):
            any_crowded = any_crowded or is_crowded
            parts, first = count * pieces // total + 2, run.before[run.starts[i]]
            # An outer gap gives its extreme score too. The S-curve makes the tails finer.
            for k in range(i > 0, parts + (i == sketch.size)):
                rank = first + (count - 1) * k * k * (3 * parts - 2 * k) // parts**3
                new_edges.add(run.scores[bisect_right(run.before, rank) - 1])
    return any_crowded


def _credit_own_pairs(sketch: Sketch, negatives: Run, positives: Run) -> None:
    """Keep the points of the runs' pairs that share a gap. Their order is known only now."""
    others, before, counted = negatives.scores, list(negatives.before), list(positives.before)
    for i, (n, p) in enumerate(zip(negatives.in_gaps, positives.in_gaps)):
        if n and p:
            below = negatives.starts[i]
            points = -2 * p * before[below]
            for k in range(positives.starts[i], positives.ends[i]):
                score = positives.scores[k]
                while others[below] < score:
                    below += 1
                through = bisect_right(others, score) if others[below] == score else below
                points += (before[below] + before[through]) * (counted[k + 1] - counted[k])
            sketch.credit[0] += 2 * n * p - points
            sketch.credit[1] += points


def absorbed(old: Sketch, batches: "list[Batch]") -> Sketch:
    """A new sketch with the negatives' and the positives' batch added to `old`."""
    sketch = copied(old)
    negatives, positives = batches[0][0], batches[1][0]
    if len(negatives) + len(positives) <= sketch.bins // 8:  # Too few to be worth sorting.
        for side, (scores, counts) in enumerate(batches):
            for score, count in zip(scores, counts or [1] * len(scores)):
                sketch.add(side, score, count)
        return sketch
    runs = [Run(*batch) for batch in batches]
    new_edges: set[float] = set()
    if sketch.exact:  # Counting the different scores in a small part first is often enough.
        for stop in (2 * sketch.bins, None):
            if len(new_edges) <= sketch.bins:
                new_edges = set(sketch.edges[:-1] + negatives[:stop] + positives[:stop])
        sketch.exact = len(new_edges) <= sketch.bins
    sketch.counts = [sketch.counts[side] + runs[side].before[-1] for side in (0, 1)]
    is_moving, spared = False, []
    if not sketch.exact:
        new_edges = set()
        is_moving = max([_splits(sketch, side, runs[side], new_edges) for side in (0, 1)])
    if is_moving:  # The next scores will be near the latest, so those make the best edges.
        few = min(8, sketch.bins // 16)
        spared = negatives[: -few - 1 : -1] + positives[: -few - 1 : -1]
    for score in sorted(new_edges.union(spared).difference(sketch.edges)):
        sketch.add_edge(bisect_left(sketch.edges, score), score)
    for side, run in enumerate(runs):
        if sketch.exact or sketch.size > old.size:
            run.cut(sketch.edges)
        at_edges = map(sub, gather(run.before, run.starts[1:]), gather(run.before, run.ends))
        sketch.below[side] = list(map(add, sketch.below[side], run.in_gaps))
        sketch.equal[side] = list(map(add, sketch.equal[side], at_edges)) + [0]
    if is_moving:
        _credit_own_pairs(sketch, *runs)
    prune(sketch, sketch.bins, spared)
    return sketch
