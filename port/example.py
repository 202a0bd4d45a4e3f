# SPDX-License-Identifier: MIT
"""The AUC of 5,000 made-up readings, in fixed memory: mpremote run port/example.py"""

import random

from auc_lite import BucketAUC

random.seed(1)
auc = BucketAUC(64)
for _ in range(5000):
    is_faulty = random.getrandbits(8) < 50
    vibration = 8 + random.getrandbits(16) / 16384 + 2 * is_faulty  # The true AUC is 0.875.
    auc.update(is_faulty, vibration)

print("AUC %.3f" % auc.get(), "(the exact value is between %.3f and %.3f)" % auc.bounds())
