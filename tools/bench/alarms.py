# SPDX-License-Identifier: MIT
"""DriftMonitor's false alarms and delays, on normal scores."""

from __future__ import annotations

import math
import random
from argparse import Namespace
from copy import deepcopy
from multiprocessing import Pool
from statistics import NormalDist, geometric_mean, mean, stdev

import auc_lite as lib

from . import real_files, table

DROPS = (0.8, 0.75, 0.65, 0.5)
CHANGES = {
    "None": lambda i, score: score,
    "Scores rounded to five levels or so": lambda i, score: round(score),
    "Class balance swings from 2% to 50%": lambda i, score: score,
    "Scores drift by a spread in 5,000 samples": lambda i, score: score + i / 5000,
    "Scores jump by 3 spreads every 10,000": lambda i, score: score + 3 * (i // 10000 % 2),
}


def separation(auc: float) -> float:
    return 2**0.5 * NormalDist().inv_cdf(auc)


def draw(rng: random.Random, rate: float, gap: float) -> tuple[int, float]:
    y = int(rng.random() < rate)
    return y, rng.gauss(y * gap, 1)


def false_alarms(case: tuple[str, bool, float, float]) -> int:
    name, is_given, rate, auc = case
    rng, gap, alarms = random.Random(repr(case)), separation(auc), 0
    if "rounded" in name:
        shares = [
            [NormalDist(m).cdf(k + 0.5) - NormalDist(m).cdf(k - 0.5) for k in range(-9, 12)]
            for m in (0, gap)
        ]
        auc = sum(p * (sum(shares[0][:k]) + shares[0][k] / 2) for k, p in enumerate(shares[1]))
    for _ in range(4):
        monitor = lib.DriftMonitor(auc if is_given else None)
        for i in range(250000):
            share = 0.26 + 0.24 * math.sin(i / 3000) if "balance" in name else rate
            y, score = draw(rng, share, gap)
            alarms += monitor.update(y, CHANGES[name](i, score))
    return alarms


def delays(case: tuple[float, int]) -> list[object]:
    rate, learned = case
    rng, usual = random.Random(repr(case)), separation(0.85)

    def window(gap: float) -> float:
        return lib.roc_auc_score(*zip(*[draw(rng, rate, gap) for _ in range(1000)]))

    limit = 0.85 - 3 * stdev(window(usual) for _ in range(3000))
    theirs = [1000 / mean(window(separation(auc)) < limit for _ in range(2000)) for auc in DROPS]
    found: list[list[int]] = [[] for _ in DROPS]
    while len(found[0]) < 300:
        ready = lib.DriftMonitor(None if learned else 0.85)
        ready.update_many(*zip(*[draw(rng, rate, usual) for _ in range(learned or 3000)]))
        for auc, own in zip(DROPS, found) if not ready.alarm else ():
            monitor, gap, end = deepcopy(ready), separation(auc), ready.samples + 100000
            while not monitor.update(*draw(rng, rate, gap)) and monitor.samples < end:
                pass
            own.append(monitor.samples - ready.samples)
    ours = list(map(mean, found))
    baseline = f"learned from {learned:,}" if learned else "given"
    sooner = geometric_mean(theirs) / geometric_mean(ours)
    return [f"{rate:.0%}", baseline, *(f"{x:,.0f}" for x in ours), f"{sooner:.2f}"]


def run(options: Namespace) -> None:
    settings = [(rate, auc) for rate in (0.02, 0.1, 0.5) for auc in (0.7, 0.85, 0.98)]
    with Pool() as pool:
        table(
            ["Change, in 9 million samples", "False alarms, baseline given", "Learned"],
            (
                [
                    name,
                    *(
                        sum(pool.map(false_alarms, [(name, given, *x) for x in settings]))
                        for given in (True, False)
                    ),
                ]
                for name in CHANGES
            ),
        )
        cases = [(rate, learned) for rate in (0.3, 0.05) for learned in (0, 50000, 20000)]
        header = ["Positives", "Baseline", *(f"To {auc:.2f}" for auc in DROPS), "Times sooner"]
        table(header, pool.imap(delays, cases))
    for name, rows in real_files(options.data).items():
        monitor = lib.DriftMonitor()
        raised = [(monitor.samples, monitor.start) for row in rows if monitor.update(*row)]
        print(name, f"AUC {lib.roc_auc_score(*zip(*rows)):.3f}", monitor, "(alarm, start):", raised)
