# SPDX-License-Identifier: MIT
"""How close a sketch's other metrics are, and how often intervals cover the truth."""

from __future__ import annotations

import random
from argparse import Namespace
from multiprocessing import Pool
from statistics import NormalDist
from typing import Any, Callable

import streams

import auc_lite as lib

from . import table
from .accuracy import sketch_of


def errors(case: tuple[str, int, float, int, float]) -> dict[str, float]:
    rows = streams.samples(*case)
    sketch, exact = sketch_of(rows).tally(), lib.Tally.from_samples(*zip(*rows))
    probes = [s for _, s in rows[:40]] + [s for y, s in rows if y][:40]

    def off(metric: Callable[[Any], Any]) -> float:
        return max(abs(a - b) for a, b in zip(metric(sketch), metric(exact)))

    def rates(tally: lib.Tally) -> list[float]:
        return [
            x for s in probes[::4] for c in [lib.at_threshold(tally, s)] for x in (c.tpr, c.fpr)
        ]

    chosen = lib.at_threshold(exact, lib.best_threshold(sketch).threshold)
    best = lib.best_threshold(exact)
    return {
        "`average_precision`": off(lambda t: [lib.average_precision(t)]),
        "`partial_auc` to FPR 0.01": off(lambda t: [lib.partial_auc(t, 0.01)]),
        "`ks_statistic`": off(lambda t: [lib.ks_statistic(t)]),
        "TPR and FPR of `at_threshold` and the curves": off(rates),
        "TPR - FPR given up by `best_threshold`": best.tpr - best.fpr - chosen.tpr + chosen.fpr,
        "`standard_error`, relative": abs(
            lib.standard_error(sketch) / lib.standard_error(exact) - 1
        ),
        "Each end of `confidence_interval`": off(lib.confidence_interval),
        "`fit_isotonic`, probability": off(lambda t: map(lib.fit_isotonic(t), probes)),
        "`fit_platt`, probability": off(lambda t: map(lib.fit_platt(t), probes)),
    }


def normal(spread: float) -> Callable[..., float]:
    def draw(rng: random.Random, auc: float, y: int) -> float:
        mean = NormalDist().inv_cdf(auc) * (1 + spread**2) ** 0.5
        return rng.gauss(mean, spread) if y else rng.gauss(0, 1)

    return draw


SCORES = {
    "Normal, equal spread": normal(1),
    "Normal, positives twice as spread": normal(2),
    "Normal, positives half as spread": normal(0.5),
    "Exponential": lambda rng, auc, y: rng.expovariate((1 - auc) / auc if y else 1),
    "Only 0 or 1": lambda rng, auc, y: y if rng.random() < auc else 1 - y,
    "Some positives undetectable": lambda rng, auc, y: (
        rng.random() + y * (rng.random() < 2 * auc - 1)
    ),
}


def coverage(name: str) -> list[str]:
    rng, found = random.Random(31), {"score": [], "delong": []}
    for positives, negatives in ((20, 20), (20, 400), (100, 100)):
        labels = [1] * positives + [0] * negatives
        for auc in (0.6, 0.75, 0.9, 0.97):
            tallies = [
                lib.Tally.from_samples(labels, [SCORES[name](rng, auc, y) for y in labels])
                for _ in range(4000)
            ]
            for method, shares in found.items():
                intervals = [lib.confidence_interval(t, method=method) for t in tallies]
                shares.append(sum(low <= auc <= high for low, high in intervals) / 40)
    return [name, *(f"{min(shares):.1f}% to {max(shares):.1f}%" for shares in found.values())]


def run(options: Namespace) -> None:
    cases = [
        (shape, 10**5, 0.01, 32, gap) for shape in streams.SHAPES for gap in (0.5, 1.2, 2.5, 3.5)
    ]
    with Pool() as pool:
        found = pool.map(errors, cases)
        rows = [
            [name, *(f"{sorted(x[name] for x in found)[i]:.4f}" for i in (len(found) // 2, -1))]
            for name in found[0]
        ]
        table(["From a default sketch", "Median error", "Worst"], rows)
        table(["Scores", "Default", '`method="delong"`'], pool.imap(coverage, SCORES))
