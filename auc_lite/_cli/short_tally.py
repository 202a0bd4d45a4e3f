# SPDX-License-Identifier: MIT
"""A shortcut to the figures of many rows, in about half the time and memory of a full Tally."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import chain, compress
from math import inf, nan
from operator import not_
from typing import Iterator, Sequence

from .._tally.tally import Tally

RUN = 1 << 15  # This many floats fit in the processor's cache, where they sort much faster.


def _sorted_ranges(labels: Sequence[int], scores: Sequence[float]) -> Iterator[list[list[float]]]:
    """Yield the sorted negatives and positives of one range of scores after another."""
    negatives, positives = [], []
    for start in range(0, len(scores), RUN):
        is_positive, run = labels[start : start + RUN], scores[start : start + RUN]
        negatives.append(array("d", sorted(compress(run, map(not_, is_positive)))))
        positives.append(array("d", sorted(compress(run, is_positive))))
    cuts = [-inf, *sorted(scores[:: RUN // 32 + 1])[16::16], inf]
    for low, high in zip(cuts, cuts[1:]):
        yield [
            sorted(chain(*[run[bisect_left(run, low) : bisect_left(run, high)] for run in runs]))
            for runs in (negatives, positives)
        ]


class ShortTally(Tally):
    """A Tally in which neighbouring scores of one class share a row, under the lowest of them.

    That changes no ranking, so the AUC, its interval and the best thresholds are exact. The average
    precision needs each positive's own score, so it is summed on the way.
    """

    def __init__(self, labels: Sequence[int], scores: Sequence[float]) -> None:
        row_scores, row_negatives, row_positives = [], [], []
        # The positives, and all the samples, that are not below the score that has been reached.
        true, called, precisions = sum(labels), len(labels), 0.0
        for negatives, positives in _sorted_ranges(labels, scores):
            negatives.append(inf)
            at, can_extend = 0, False
            for score, count in chain(Counter(positives).items(), [(inf, 0)]):
                tied = 0
                if negatives[at] < score:
                    start, can_extend = at, False
                    while negatives[at] < score:
                        at += 1
                    row_scores.append(negatives[start])
                    row_negatives.append(at - start)
                    row_positives.append(0)
                    called -= at - start
                if not count:
                    break
                if negatives[at] == score:
                    tied, can_extend = bisect_right(negatives, score) - at, False
                if can_extend:
                    row_positives[-1] += count
                else:
                    row_scores.append(score)
                    row_negatives.append(tied)
                    row_positives.append(count)
                precisions += count * true / called
                at, can_extend = at + tied, not tied
                true, called = true - count, called - count - tied
        super().__init__(row_scores, row_negatives, row_positives)
        self.average_precision = precisions / self.positives if self.auc() >= 0 else nan
