# SPDX-License-Identifier: MIT
"""One AUC from many processes: each fills a sketch, and the sketches merge."""

import random
from functools import reduce
from multiprocessing import Pool

from auc_lite import BucketAUC


def score_shard(shard: int) -> BucketAUC:
    rng, sketch = random.Random(shard), BucketAUC()
    for _ in range(25000):
        label = rng.random() < 0.3
        sketch.update(label, rng.random() + label / 2)  # The true AUC is 0.875.
    return sketch


if __name__ == "__main__":
    with Pool(2) as pool:
        total = reduce(BucketAUC.merge, pool.imap(score_shard, range(8)))
    print(total.get(), total.positives + total.negatives)
