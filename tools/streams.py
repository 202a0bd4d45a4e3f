# SPDX-License-Identifier: MIT
"""Seeded score shapes and arrival orders, shared by the tests and the benchmark."""

import math
import random
import struct
from typing import List, Tuple

Rows = List[Tuple[int, float]]


def _sigmoid(z: float) -> float:
    return 1 / (1 + math.exp(-z))


def single(x: float) -> float:
    return float(struct.unpack("f", struct.pack("f", x))[0])


# Each maps z, which is normal and higher for positives, and a uniform u to a score.
SHAPES = {
    "probabilities": lambda z, u: _sigmoid(z),
    "click rates": lambda z, u: _sigmoid(z * 0.7 - 9.2),
    "saturated float32": lambda z, u: single(_sigmoid(z * 9 + 6)),
    "logits": lambda z, u: z * 4 - 3,
    "percent": lambda z, u: round(100 * _sigmoid(z + 3), 2),
    "huge offset": lambda z, u: 1e12 + z,
    "heavy ties": lambda z, u: 0.0 if u < 0.5 else round(z, 0 if u < 0.9 else 3),
    "tight cluster": lambda z, u: 0.5 + z * 1e-7 if u < 0.9 else z * 100,
}


def samples(shape: str, count: int, rate: float, seed: int = 0, separation: float = 1.2) -> Rows:
    """(label, score) rows in random order, `rate` of them positive."""
    rng = random.Random(f"{shape} {rate} {seed}")
    labels = [int(rng.random() < rate) for _ in range(count)]
    return [(y, SHAPES[shape](rng.gauss(separation * y, 1), rng.random())) for y in labels]


def _by_score(rows: Rows) -> Rows:
    return sorted(rows, key=lambda row: row[1])


def _drifting(rows: Rows) -> Rows:
    rng = random.Random(1)
    ranked = _by_score(rows)
    return [
        ranked[i] for i in sorted(range(len(rows)), key=lambda i: rng.gauss(i / len(rows), 0.1))
    ]


def _closing_in(rows: Rows) -> Rows:
    ranked = _by_score(rows)
    return [ranked[~(i // 2) if i % 2 else i // 2] for i in range(len(rows))]


def _closing_in_by_blocks(rows: Rows) -> Rows:
    ranked = _by_score(rows)
    blocks = [ranked[start : start + 1000] for start in range(0, len(rows), 1000)]
    turns = [blocks[~(i // 2)][::-1] if i % 2 else blocks[i // 2] for i in range(len(blocks))]
    return [row for block in turns for row in block]


def _closing_in_five_places(rows: Rows) -> Rows:
    ranked, size = _by_score(rows), len(rows) // 5
    fifths = [_closing_in(ranked[k * size : (k + 1) * size]) for k in range(5)]
    return [row for turn in zip(*fifths) for row in turn]


def _changing_scale(rows: Rows) -> Rows:
    middle = _by_score(rows)[len(rows) // 2][1]
    scales = (1, 1e-3, 1e3, 1e-6, 1e6, 1e-9)
    return [(y, (s - middle) * scales[i * 6 // len(rows)]) for i, (y, s) in enumerate(rows)]


def _collapsing(rows: Rows) -> Rows:
    half = len(rows) // 2
    point = _by_score(rows[half:])[half // 2][1]
    return rows[:half] + [(y, point) for y, _ in rows[half:]]


def _positives_collapsing(rows: Rows) -> Rows:
    point = _by_score(rows)[len(rows) // 2][1]
    return [row for row in rows if not row[0]] + [(1, point) for y, _ in rows if y]


ORDINARY_ORDERS = {
    "ascending": _by_score,
    "descending": lambda rows: _by_score(rows)[::-1],
    "negatives first": lambda rows: sorted(rows, key=lambda row: row[0]),
    "positives first": lambda rows: sorted(rows, key=lambda row: -row[0]),
    "drifting": _drifting,
}
HOSTILE_ORDERS = {
    "closing in": _closing_in,
    "closing in by blocks": _closing_in_by_blocks,
    "closing in five places": _closing_in_five_places,
    "opening out": lambda rows: _closing_in(rows)[::-1],
    "sawtooth": lambda rows: [r for k in range(10) for r in _by_score(rows[k::10])],
    "each class sorted": lambda rows: sorted(rows),
    "changing scale": _changing_scale,
    "late collapse": _collapsing,
    "positives collapse": _positives_collapsing,
}


def exact_auc(rows: Rows) -> float:
    """The AUC by counting each score's samples; shares no code with the package."""
    counts = {}
    for y, s in rows:
        counts.setdefault(s, [0, 0])[y] += 1
    won = negatives = positives = 0
    for s in sorted(counts):
        n, p = counts[s]
        won += p * (2 * negatives + n)
        negatives += n
        positives += p
    return won / (2 * negatives * positives)
