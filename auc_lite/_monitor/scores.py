# SPDX-License-Identifier: MIT
"""How the monitor keeps rows: the latest as sorted scores, and earlier ones pooled in a sketch."""

from .._collect.sketch import Sketch
from .._collect.sketch_merge import copied, merged_sketch, prune, sketch_of_rows, united_pairs
from .._platform import INF, PACKS_LISTS, bisect_left, bisect_right, const, ratio
from .._platform.heap import collect_garbage, packed

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    Classes = list[list[float]]  # The negatives' scores, and the positives'.

POOL_BINS = 31  # A sketch with this many edges gives an AUC within about 0.003.
NO_ROWS = Sketch(2)


def is_large_int(score: float) -> bool:
    """Whether a board's float might round it."""
    return type(score) is int and not -16777216 < score < 16777216


def appended(column: "list[float]", score: float) -> "list[float]":
    """`column` with `score` at its end. On a board it may have had to become a list."""
    if PACKS_LISTS and type(column) is not list and is_large_int(score):
        column = list(column)
    column.append(score)
    return column


if TYPE_CHECKING or not PACKS_LISTS:
    as_column = list

    def sorted_with(ordered: "list[float]", more: "list[float]") -> "list[float]":
        return sorted(ordered + more)

else:
    from array import array

    def as_column(scores: "list[float]") -> "list[float]":
        """A board's score takes 4 bytes in an array, and 20 in a list. Large ints need a list."""
        if any(map(is_large_int, scores)):
            return scores
        return array("d" if float(16777217) > 16777216 else "f", scores)

    def sorted_with(ordered: "list[float]", more: "list[float]") -> "list[float]":
        if type(ordered) is list or type(more) is list:
            from .._platform.lists import sort

            # A board compares a large int with a float only roughly, so all become ints.
            merged = [int(x) if abs(x) > 16777216 else x for x in list(ordered) + list(more)]
            sort(merged)
            return merged
        merged = ordered + as_column([INF] * len(more))
        view = memoryview(merged)  # Moving scores through it allocates no copy of them.
        for score in more:
            i = bisect_left(merged, score)
            view[i + 1 :] = view[i:-1]
            merged[i] = score
        return merged


def no_scores() -> "Classes":
    return [as_column([]), as_column([])]


def _sketch_of(classes: "Classes") -> Sketch:
    """A sketch of sorted scores, with an edge at 30 evenly spaced ranks of each class."""
    picks = [own[k * (len(own) - 1) // 29] for own in classes if own for k in range(30)]
    ordered = sorted_with(as_column([]), as_column(picks))
    edges = [edge for i, edge in enumerate(ordered) if not i or edge > ordered[i - 1]]
    counts = []
    for own in classes:
        below = [bisect_left(own, edge) for edge in edges]
        through = [bisect_right(own, edge) for edge in edges]
        below = list(
            map(max, below, [0] + through)
        )  # On a board, two int edges can equal one float.
        gaps = [end - start for start, end in zip([0] + through, below)]
        counts += [gaps, [end - start for start, end in zip(below, through)], gaps[1:] + [0]]
    return sketch_of_rows(zip(edges, *counts), len(picks), 1)


def pooled(sketches: "list[Sketch]", classes: "Classes") -> Sketch:
    """One new sketch with the rows of these sketches and of these sorted scores."""
    collect_garbage()
    sketch = merged_sketch(sketches + [_sketch_of(classes)], 60, 1)
    for size in 40, 33:  # One large prune takes costly edges too, which adds up over many merges.
        prune(sketch, size)
    sketch = merged_sketch([sketch], POOL_BINS, 1)
    collect_garbage()  # The result will last, so on a board it should fill the lowest holes.
    return copied(sketch, packed) if PACKS_LISTS else sketch


def auc_of(sketches: "list[Sketch]", classes: "Classes | None" = None) -> float:
    """The AUC of the same rows."""
    least, most, n, p, _ = united_pairs(sketches + [_sketch_of(classes or no_scores())], 1)
    return ratio(least + most, 4 * n * p)
