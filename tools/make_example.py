# SPDX-License-Identifier: MIT
"""Write the manual's example file, of made-up scores, and the README's picture of it."""

import csv
import math
import random
import sys
from datetime import datetime, timedelta

from environments import ROOT

COUNT = 2400
SEPARATIONS = {"north": 2.2, "south": 1.6}  # Both fall by 1.2 in May.


def main() -> None:
    sys.path.insert(0, str(ROOT))
    from auc_lite import Tally, plot

    rng, rows = random.Random(2027), []
    for i in range(COUNT):
        time = datetime(2026, 1, 1) + timedelta(days=181 * i / COUNT)
        site, label = rng.choice(list(SEPARATIONS)), int(rng.random() < 0.3)
        z = rng.gauss(label * (SEPARATIONS[site] - 1.2 * (time.month >= 5)), 1)
        old = z + rng.gauss(0, 0.8)
        score, old_score = (round(1 / (1 + math.exp(2.4 - 1.7 * x)), 3) for x in (z, old))
        rows.append((label, score, old_score, site, f"{time:%Y-%m-%d}"))
    with open(ROOT / "docs" / "examples" / "scores.csv", "w", newline="") as file:
        header = "label", "score", "old_model", "site", "time"
        csv.writer(file, lineterminator="\n").writerows([header, *rows])
    parts = {"January to April": (1, 2, 3, 4), "May and June": (5, 6)}
    tallies = {
        name: Tally.from_samples(*zip(*[row[:2] for row in rows if int(row[4][5:7]) in months]))
        for name, months in parts.items()
    }
    plot.roc(tallies).save(ROOT / "docs" / "roc.svg")


if __name__ == "__main__":
    main()
