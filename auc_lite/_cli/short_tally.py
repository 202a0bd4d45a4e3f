# SPDX-License-Identifier: MIT
"""A shortcut to the figures of many rows, in about half the time and memory of a full Tally."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from itertools import chain
from math import inf, nan
from typing import Sequence

from .._tally.ranges import score_piles
from .._tally.tally import Tally


class ShortTally(Tally):
    """A Tally in which neighbouring scores of one class share a row, under the lowest of them.

    That changes no ranking, so the AUC, its interval and the best thresholds are exact. The average
    precision needs each positive's own score, so it is summed on the way.
    """

    def __init__(self, labels: Sequence[int], scores: Sequence[float]) -> None:
        row_scores, row_negatives, row_positives = [], [], []
        # The positives, and all the samples, that are not below the score that has been reached.
        true, called, precisions = sum(labels), len(labels), 0.0
        for piles in score_piles(labels, scores):
            negatives, positives = map(sorted, piles)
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
