# SPDX-License-Identifier: MIT
"""Print rows FIRST to LAST of a made-up log, whose model gets worse at row 12,000."""

import random
import sys

first, last = map(int, sys.argv[1:])
rng = random.Random(first)
if first == 0:
    print("label,score,time")
for row in range(first, last):
    label = int(rng.random() < 0.3)
    score = rng.gauss(label * (1.5 if row < 12000 else 0.5), 1)
    print(f"{label},{score:.3f},{1_800_000_000 + 60 * row}")
