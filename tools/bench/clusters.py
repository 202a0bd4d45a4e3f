# SPDX-License-Identifier: MIT
"""How often `robust_interval` covers the truth, and the clustered `delong_test` cries wolf."""

from __future__ import annotations

import math
import random
from argparse import Namespace
from multiprocessing import Pool
from statistics import NormalDist, mean

import auc_lite as lib

from . import table

TRIALS = 1000
Columns = tuple[list[int], list[float], list[float], list[int]]


def clustered(rng: random.Random, count: int, is_mixed: bool, auc: float) -> Columns:
    """Labels, two equally good models' scores, and clusters whose sizes average 8 and vary tenfold.

    Half of a score's variance is shared within a cluster.
    """
    gap, columns = 2**0.5 * NormalDist().inv_cdf(auc), ([], [], [], [])
    for cluster in range(count):
        lean = rng.betavariate(1.2, 1.8) if is_mixed else rng.random() < 0.4
        level = rng.gauss(0, 0.5)
        offsets = [[level + rng.gauss(0, 0.5) for _ in "01"] for _ in "ab"]
        for _ in range(math.ceil(rng.lognormvariate(1.7, 0.8))):
            y = int(rng.random() < lean)
            scores = [gap * y + own[y] + rng.gauss(0, 0.5**0.5) for own in offsets]
            for column, value in zip(columns, (y, *scores, cluster)):
                column.append(value)
    return columns


def cluster_row(case: tuple[int, bool]) -> list[str]:
    rng, covered, naive, rejected, unknown = random.Random(repr(case)), [], [], [], 0
    for auc in (0.7, 0.85, 0.95):
        found = []
        for _ in range(TRIALS if case[0] < 500 else TRIALS // 2):
            y, a, b, clusters = clustered(rng, *case, auc)
            low, high = lib.robust_interval(y, a, clusters=clusters)
            plain = lib.confidence_interval(lib.Tally.from_samples(y, a))
            p = lib.delong_test(y, a, b, clusters=clusters)[1]
            if 0 < high - low < 1:
                found.append((low <= auc <= high, plain[0] <= auc <= plain[1], p < 0.05))
            else:
                unknown += 1
        for shares, column in zip((covered, naive, rejected), zip(*found)):
            shares.append(mean(column))
    name = f"{case[0]} clusters, labels {'mixed' if case[1] else 'constant'} within each"
    figures = [f"{min(x):.1%} to {max(x):.1%}" for x in (covered, naive, rejected)]
    return [name, *figures, f"{unknown / 3 / TRIALS:.1%}"]


def sampled_row(one_in: int) -> list[str]:
    """60 or 300 positives among 100 times as many negatives, of which some are kept."""
    rng, covered, naive = random.Random(one_in), [], []
    for auc, positives in ((0.7, 60), (0.85, 60), (0.95, 60), (0.85, 300)):
        gap, found = 2**0.5 * NormalDist().inv_cdf(auc), []
        y = [1] * positives + [0] * (100 * positives // one_in)
        weights = [1 if label else one_in for label in y]
        for _ in range(TRIALS):
            s = [rng.gauss(gap * label, 1) for label in y]
            robust = lib.robust_interval(y, s, sample_weight=weights)
            plain = lib.confidence_interval(lib.Tally.from_samples(y, s, weights))
            found.append([low <= auc <= high for low, high in (robust, plain)])
        for shares, column in zip((covered, naive), zip(*found)):
            shares.append(mean(column))
    figures = [f"{min(x):.1%} to {max(x):.1%}" for x in (covered, naive)]
    return [f"Negatives sampled 1 in {one_in}", *figures, "", ""]


def width_row(case: tuple[int, int]) -> list[str]:
    (count, size), rng, ratios = case, random.Random(repr(case)), []
    for _ in range(200):
        y = [int(rng.random() < 0.3) for _ in range(count)]
        s = [rng.gauss(1.466 * label, 1) for label in y]
        clusters = [i // size for i in range(count)] if size > 1 else None
        low, high = lib.robust_interval(y, s, clusters=clusters)
        plain = lib.confidence_interval(lib.Tally.from_samples(y, s))
        ratios.append((high - low) / (plain[1] - plain[0]))
    return [f"{count:,}", str(size), f"{mean(ratios):.2f}"]


def run(options: Namespace) -> None:
    cases = [(count, is_mixed) for count in (20, 50, 500) for is_mixed in (True, False)]
    header = ["Rows", "`robust_interval`", "`confidence_interval`", "False rejections", "Too few"]
    with Pool() as pool:
        table(header, pool.map(cluster_row, cases, 1) + pool.map(sampled_row, (10, 100)))
        sizes = (50, 1), (200, 1), (2000, 1), (200, 10), (2000, 10), (2000, 100)
        table(["Independent rows", "Rows a cluster", "Width"], pool.map(width_row, sizes))
