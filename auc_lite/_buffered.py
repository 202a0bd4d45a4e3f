# SPDX-License-Identifier: MIT
"""The sketch's shortcut on CPython: hold samples back, then place them with one sort a class.

The state that results is the one that placing each sample on arrival gives, so it depends
neither on the interpreter nor on when anyone asked for the AUC.
"""

from ._columns import by_class, plainly_finite, quick_sides
from ._compat import INF, bisect_left, bisect_right, const
from ._feed import each_row, one_column
from ._lists import accumulate, add, as_list, compress, eq, sub
from ._ranks import adopt
from ._rules import remember_negative
from ._sketch import Sketch
from ._source import ONE

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable

CHUNK = 16384


def can_slice(column: object) -> bool:
    return isinstance(column, (list, tuple)) or hasattr(column, "tolist")


class BufferedSketch(Sketch):
    def reset(self) -> None:
        """Forget every sample."""
        super().reset()
        self._negatives: list[float] = []
        self._positives: list[float] = []
        self._marks: list[int] = []  # For each held positive, the held negatives before it.
        self._room = 12 * self.bins
        self._holds: object = ONE  # The weight to hold back, until others come and it is no use.

    def update(self, y_true: object, y_score: "Any", weight: "Any" = 1) -> None:
        """Add one sample. A refused sample changes nothing."""
        try:
            if weight is self._holds and type(y_score) is float and y_score - y_score == 0.0:
                if y_true == self._no:
                    self._negatives.append(y_score)
                    if len(self._negatives) >= self._room:
                        self._settle()
                    return
                if y_true == self._yes:
                    self._marks.append(len(self._negatives))
                    self._positives.append(y_score)
                    if len(self._marks) >= self._room:
                        self._settle()
                    return
        except TypeError:  # A label that cannot be compared.
            pass
        self._take(y_true, y_score, weight)

    def _add(self, side: int, score: float, count: int) -> None:
        if self._holds is ONE and count == self._unit:
            if side:
                self._marks.append(len(self._negatives))
            held = self._positives if side else self._negatives
            held.append(score)
            if len(held) >= self._room:
                self._settle()
            return
        if self._holds is ONE or self._negatives or self._positives:
            self._holds = object()  # No weight is this.
            self._settle()
        Sketch._add(self, side, score, count)

    def update_many(
        self,
        y_true: "Iterable[object]",
        y_score: "Iterable[Any]",
        sample_weight: "Iterable[Any] | None" = None,
    ) -> None:
        """`update` for each row. If one is refused, those before it are in and no later one is."""
        done, y_true, y_score = 0, one_column(y_true), one_column(y_score)
        if sample_weight is None and can_slice(y_true) and can_slice(y_score):
            labels: Any = getattr(y_true, "iloc", y_true)
            scores: Any = getattr(y_score, "iloc", y_score)
            while self._hold(labels[done : done + CHUNK], scores[done : done + CHUNK]):
                done += len(labels[done : done + CHUNK])
            y_true, y_score = labels[done:], scores[done:]
        each_row(self.update, y_true, y_score, sample_weight, done)

    def _hold(self, labels: "Any", scores: "Any") -> bool:
        """Take these rows if there are any and all are plainly valid."""
        labels, scores = as_list(labels), as_list(scores)
        if len(labels) != len(scores) or not plainly_finite(scores):
            return False
        sides = quick_sides(labels, self.pos_label, self._no)
        if not sides:
            return False
        if 0 in sides:
            remember_negative(self, labels[sides.index(0)])
        negatives, positives = by_class(sides, scores)
        # The runs of negatives between positives add up to the marks.
        runs = list(map(len, bytes(sides).split(b"\1")))
        runs[0] += len(self._negatives)
        self._marks += accumulate(runs[:-1])
        self._negatives += negatives
        self._positives += positives
        if max(len(self._negatives), len(self._positives)) >= self._room:
            self._settle()
        return True

    def _settle(self) -> None:
        while self._negatives or self._positives:
            before = self._counts[:]
            # More at once would make many gaps look full, by the totals at the start.
            most = max(sum(before) // 5, self.bins)
            p = min(bisect_right(self._marks, most), most)
            n = min(self._marks[p : p + 1] + [most])
            held = [self._negatives[:n], self._positives[:p]]
            try:
                if not (0 < 3 * self._used < len(held[0]) + p and self._place_sorted(held)):
                    self._place_singly(*held)
            finally:
                n, p = [count // self._unit for count in map(sub, self._counts, before)]
                del self._negatives[:n], self._positives[:p]
                self._marks = [mark - n for mark in self._marks[p:]]

    def _place_singly(self, negatives: "list[float]", positives: "list[float]") -> None:
        place, unit, done = super()._add, self._unit, 0
        for mark, positive in zip(self._marks, positives):
            while done < mark:
                place(0, negatives[done], unit)
                done += 1
            place(1, positive, unit)
        for negative in negatives[done:]:
            place(0, negative, unit)

    def _place_sorted(self, held: "list[list[float]]") -> bool:
        """Place all these samples, or none if that needs a prune or would save no time.

        Until a prune, gaps do not affect each other. So the order of arrival matters only inside
        a gap that may fill or at an end that moves, and only those samples go in one by one.
        """
        if self._unit > 1:
            return False
        used, edges = self._used, self._columns[0]
        trial = Sketch(None)
        adopt(trial, self)
        trial.bins, trial._parts, trial._tail = self.bins, self._parts, self._tail
        trial._credit, trial._fresh = self._credit[:], self._fresh[:]
        columns = trial._columns = [column[:] for column in self._columns]
        crowded: set[tuple[int, int]] = set()  # Stretches, each from one gap to another.
        cuts = []
        for at, scores, total in zip((1, 4), held, self._counts):
            # Gap i gets run[starts[i] : ends[i]], and edge i what follows up to the next start.
            step = len(scores) // 4 + 1
            pieces = [sorted(scores[k : k + step]) for k in range(0, len(scores), step)]
            run = sorted(sum(pieces, []))
            ends = list(map(bisect_left, [run] * len(edges), edges))
            starts = [0] + ends
            run.append(INF)
            for i in compress(range(used), map(eq, map(run.__getitem__, ends), edges)):
                starts[i + 1] = bisect_right(run, edges[i])
                columns[at + 1][i] += starts[i + 1] - ends[i]
            columns[at] = list(map(add, columns[at], map(sub, ends, starts)))
            limit = 0 if self._exact else total // self._parts
            limits, tail = [limit] * (used + 1), self._tail
            for i in range(min(tail, used // 2 + 1)):
                limits[i] = limits[used - i] = limit * i // tail
            full = map(int.__gt__, map(add, columns[at], columns[at + 2]), limits)
            for i in compress(range(used), full):
                if starts[i] < ends[i] and self._may_fill(i, at, pieces, total):
                    crowded.add((i, i))
            if ends[0]:
                crowded.add((0, 1))
            if starts[used] < ends[used]:
                crowded.add((used - 1, used))
            cuts.append((at, run, starts, ends))
        rows = []  # The negatives and the positives that came before, the side and the score.
        for side, (at, run, starts, ends) in enumerate(cuts):
            singly = set()
            for i, j in crowded:
                singly.update(run[starts[i] : ends[j]])
                columns[at][i : j + 1] = self._columns[at][i : j + 1]
                columns[at + 1][i:j] = self._columns[at + 1][i:j]
            scores = held[side] if singly else []
            if 3 * len(singly) > len(held[0]) + len(held[1]):
                return False
            for i in compress(range(len(scores)), map(singly.__contains__, scores)):
                n, p = (self._marks[i], i) if side else (i, bisect_right(self._marks, i))
                rows.append((n, p, side, scores[i]))
        for n, p, side, score in sorted(rows):
            trial._counts = [self._counts[0] + n, self._counts[1] + p]
            if not trial._fit(side, score, 1):
                return False
        trial._counts = list(map(add, self._counts, map(len, held)))
        adopt(self, trial)
        return True

    def _may_fill(self, i: int, at: int, pieces: "list[list[float]]", total: int) -> bool:
        """A closer look at gap i: its limit grows as each of these sorted pieces comes in."""
        edges = self._columns[0]
        span = self._columns[at][i] + self._columns[at + 2][i]
        depth = min(i, self._used - i, self._tail)
        for piece in pieces:
            span += bisect_left(piece, edges[i]) - bisect_right(piece, edges[i - 1])
            if self._exact or not i or span > total // self._parts * depth // self._tail:
                return True
            total += len(piece)
        return False

    def _totals(self) -> "list[int]":
        self._settle()
        return self._counts

    def __getstate__(self) -> object:
        self._settle()
        return vars(self)
