# SPDX-License-Identifier: MIT
"""The default sketch's worst error and bounds, over shapes of score and orders of arrival."""

from __future__ import annotations

import random
from argparse import Namespace
from multiprocessing import Pool
from typing import Any, Iterator

import streams

import auc_lite as lib

from . import real_files, table


def sketch_of(rows: streams.Rows, bins: int = 256) -> lib.BucketAUC:
    sketch = lib.BucketAUC(bins)
    sketch.update_many([y for y, _ in rows], [s for _, s in rows])
    return sketch


def both_ways(rows: streams.Rows) -> list[lib.BucketAUC]:
    one_by_one = lib.BucketAUC()
    for row in rows:
        one_by_one.update(*row)
    return [one_by_one, sketch_of(rows)]


def trials(rows: streams.Rows, everything: bool) -> Iterator[tuple[str, Any, streams.Rows]]:
    yield from (("Shuffled", sketch, rows) for sketch in both_ways(rows))
    for name, order in {**streams.ORDINARY_ORDERS, **streams.HOSTILE_ORDERS}.items():
        kind = "One class first" if "first" in name else "Drifting" if "drift" in name else "Sorted"
        arranged = order(rows)
        if name in streams.HOSTILE_ORDERS:
            kind = "The worst of nine hostile orders"
        own = arranged if name in streams.HOSTILE_ORDERS else rows
        yield from ((kind, sketch, own) for sketch in both_ways(arranged))
    for count in (2, 30, 1000) if everything else (1000,):
        shards, chained = [sketch_of(rows[i::count]) for i in range(count)], lib.BucketAUC()
        for shard in shards:
            chained.merge(shard)
        yield "2 to 1,000 shards, merged one by one", chained, rows
        while everything and shards[1:]:
            shards = [a.merge(b) for a, b in zip(shards[::2], shards[1::2] + [lib.BucketAUC()])]
        if everything:
            yield "Those shards, merged as a tree", shards[0], rows
    if everything:
        uplinks = lib.BucketAUC()
        for i in range(100):
            uplinks.merge(lib.from_bytes(lib.to_bytes(sketch_of(rows[i::100]), max_bytes=222)))
        yield "100 shards of 222 bytes, merged", uplinks, rows
        yield "Shuffled, `BucketAUC(64)`", sketch_of(rows, 64), rows
        rolling = lib.RollingAUC()
        rolling.update_many(*zip(*rows), [i * 86400 // len(rows) for i in range(len(rows))])
        yield "Shuffled, `RollingAUC()` over 24 periods", rolling, rows


def measure(case: Any) -> list[tuple[str, bool, float, float]]:
    is_real = isinstance(case, list)
    rows = random.Random(1).sample(case, len(case)) if is_real else streams.samples(*case)
    is_large = len(rows) > 10**5
    if not is_real and case[2] < 0.01:
        runs = [("Shuffled, 0.1% positives", sketch_of(rows), rows)]
    else:
        runs = [
            *trials(rows, not is_large),
            *[("Real files, in their own order", sketch_of(case), case) for _ in range(is_real)],
        ]
    found, exact = [], streams.exact_auc(rows)
    for name, source, own in runs:
        want, (low, high) = exact if own is rows else streams.exact_auc(own), source.bounds()
        assert low <= want <= high, (name, case)
        found.append((name, is_large, abs(source.get() - want), (high - low) / 2))
    return found


def run(options: Namespace) -> None:
    rates = (0.001, 1.2), (0.015, 1.2), (0.3, 2.5), (0.9, 0.5)
    turns = enumerate(streams.SHAPES)  # Each shape meets two of the four class balances.
    cases = [(shape, 10**5, rate, 21, gap) for i, shape in turns for rate, gap in rates[i % 2 :: 2]]
    cases += [("logits", 10**6, 0.015, 22), ("percent", 10**6, 0.5, 22)]
    worst: dict[str, list[float]] = {}
    with Pool() as pool:
        for found in pool.imap(measure, cases + list(real_files(options.data).values())):
            for name, is_large, *values in found:
                row = worst.setdefault(name, [0.0] * 4)
                for i, value in enumerate(values, 2 * is_large):
                    row[i] = max(row[i], value)
    table(
        ["Arrival", "Error", "Half-width", "Error at a million", "Half-width at a million"],
        (
            [
                name,
                *(
                    f"{x:.1e}".replace("e-0", "e-") if x else "0" * (i < 2 or name == "Sorted")
                    for i, x in enumerate(row)
                ),
            ]
            for name, row in worst.items()
        ),
    )
