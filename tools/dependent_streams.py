# SPDX-License-Identifier: MIT
"""Seeded streams whose rows depend on each other, and the usual rule for raising alarms on them.

A row's score is its noise, plus a step if it is positive. The step sets the stream's AUC.
"""

from __future__ import annotations

import math
from functools import lru_cache, partial
from itertools import count, islice
from random import Random
from statistics import NormalDist, mean, pstdev
from typing import Iterator, Tuple

from streams import Rows, exact_auc

Noise = Iterator[Tuple[int, float]]  # A label and its noise, for each row.
SHARE = 0.3  # The share of positives, unless a kind says otherwise.


def correlated(rng: Random, memory: float, share: float = SHARE) -> Noise:
    """Each row keeps `memory` times the noise of the row before: an AR(1) process."""
    noise, fresh = rng.gauss(0, 1), math.sqrt(1 - memory * memory)
    while True:
        noise = memory * noise + rng.gauss(0, fresh)
        yield int(rng.random() < share), noise


def label_runs(rng: Random, length: float) -> Noise:
    """Positives last `length` rows on average, over correlated noise."""
    label = 0
    for _, noise in correlated(rng, 0.9):
        if rng.random() * length < (1 if label else SHARE / (1 - SHARE)):
            label = 1 - label
        yield label, noise


def clusters(rng: Random, size: int, are_districts: bool = False) -> Noise:
    """About `size` rows share half of their noise, and a lean towards one label.

    In districts the two go together, so the AUC inside one is far below that of the whole.
    """
    cut = NormalDist(0, math.sqrt(2)).inv_cdf(1 - SHARE)
    while True:
        offset = rng.gauss(0, 1)
        lean = offset if are_districts else rng.gauss(0, 1)
        for _ in range(rng.randint(size // 2, size * 3 // 2)):
            yield int(rng.gauss(lean, 1) > cut), rng.gauss(offset, 1) * math.sqrt(0.5)


def seasons(rng: Random, size: int) -> Noise:
    """The share of positives and the level of the scores follow a wave of `size` rows."""
    for i in count(rng.randrange(size)):
        wave = math.sin(2 * math.pi * i / size)
        yield int(rng.random() < SHARE + 0.2 * wave), rng.gauss(wave / 2, 1)


def repeated(rng: Random, fewest: int, most: int) -> Noise:
    for row in correlated(rng, 0):
        yield from [row] * rng.randint(fewest, most)


INDEPENDENT_KINDS = {
    "Independent, 30% positives": partial(correlated, memory=0),
    "Independent, 5% positives": partial(correlated, memory=0, share=0.05),
}
DEPENDENT_KINDS = {
    "Correlated noise, 0.9": partial(correlated, memory=0.9),
    "Correlated noise, 0.99": partial(correlated, memory=0.99),
    "Label runs of 20": partial(label_runs, length=20),
    "Label runs of 200": partial(label_runs, length=200),
    "Clusters of 50": partial(clusters, size=50),
    "Districts of 50": partial(clusters, size=50, are_districts=True),
    "Districts of 200": partial(clusters, size=200, are_districts=True),
    "Seasons of 10,000": partial(seasons, size=10000),
    "Frames repeated 5 to 30 times": partial(repeated, fewest=5, most=30),
    "Batches sorted by score": partial(correlated, memory=0),
    "Batches with positives last": partial(correlated, memory=0),
}
KINDS = {**INDEPENDENT_KINDS, **DEPENDENT_KINDS}
BATCH = 500
BATCH_ORDERS = {
    "Batches sorted by score": lambda row: row[1],
    "Batches with positives last": lambda row: row[0],
}


@lru_cache(None)
def _shortfalls(kind: str) -> list[float]:
    """For many random pairs, the step that the positive needs to win, in ascending order."""
    rng = Random(0)
    noise = list(islice(KINDS[kind](rng, size=7), 100000))  # Small groups give a fairer sample.
    negatives, positives = ([x for label, x in noise if label == side] for side in (0, 1))
    return sorted(rng.choice(negatives) - rng.choice(positives) for _ in range(200000))


@lru_cache(None)
def step_for(kind: str, auc: float) -> float:
    if kind.startswith(("Districts", "Seasons")):  # Their positives' noise is higher already.
        return _shortfalls(kind)[int(auc * len(_shortfalls(kind)))]
    return math.sqrt(2) * NormalDist().inv_cdf(auc)


def batches(kind: str, seed: int, aucs: dict[int, float]) -> Iterator[Rows]:
    """Endless batches of 500 rows. `aucs` gives the true AUC from each row number on."""
    noise, step = KINDS[kind](Random(f"{kind} {seed}")), 0.0
    for first in count(0, BATCH):
        batch = []
        for i, (label, x) in zip(range(first, first + BATCH), noise):
            step = step_for(kind, aucs[i]) if i in aucs else step
            batch.append((label, x + step * label))
        yield sorted(batch, key=BATCH_ORDERS[kind]) if kind in BATCH_ORDERS else batch


def rows_of(kind: str, seed: int, aucs: dict[int, float], length: int) -> Rows:
    return list(islice((row for batch in batches(kind, seed, aucs) for row in batch), length))


class ChunkRule:
    """NannyML's default: an alarm for each 1,000 rows whose AUC is 3 deviations below usual."""

    def __init__(self, reference: Rows) -> None:
        aucs = [auc for _, auc in self._aucs(reference)]
        self.limit = mean(aucs) - 3 * pstdev(aucs)

    @staticmethod
    def _aucs(rows: Rows) -> Iterator[tuple[int, float]]:
        for end in range(1000, len(rows) + 1, 1000):
            chunk = rows[end - 1000 : end]
            if len({label for label, _ in chunk}) == 2:
                yield end, exact_auc(chunk)

    def alarms(self, rows: Rows) -> Iterator[int]:
        """The number of rows that had come at each alarm."""
        return (end for end, auc in self._aucs(rows) if auc < self.limit)
