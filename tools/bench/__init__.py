# SPDX-License-Identifier: MIT
"""What the parts of the benchmark share."""

from __future__ import annotations

import csv
import math
import time
from operator import truediv
from pathlib import Path
from statistics import median
from typing import Any, Callable, Iterable

from streams import Rows


def table(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    print("\n| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def figure(x: float) -> str:
    return f"{x:,.0f}" if x >= 10 else f"{x:.2g}"


def race(*runners: Callable[[], Any], rounds: int = 9) -> tuple[list[float], list[Any]]:
    """Each runner's processor time and its answer. They take turns of at least 10 ms.

    A shared machine changes speed from one second to the next. So the first runner's time is its
    best, and each other's follows from the median of its ratios to the first within a round.
    """
    turns, answers = [[math.inf] * rounds for _ in runners], [None] * len(runners)
    for turn in range(rounds):
        for i, runner in enumerate(runners):
            until = time.process_time() + 0.01
            while time.process_time() < until:
                start = time.process_time()
                answers[i] = runner()
                turns[i][turn] = min(turns[i][turn], time.process_time() - start)
    return [min(turns[0]) * median(map(truediv, own, turns[0])) for own in turns], answers


def agree(ours: Any, theirs: Any, tolerance: float = 1e-9) -> None:
    import numpy

    numpy.testing.assert_allclose(ours, theirs, rtol=0, atol=tolerance)


def real_files(folder: Path | None) -> dict[str, Rows]:
    found = {}
    for path in sorted(folder.glob("*.csv")) if folder else ():
        with open(path) as file:
            found[path.name] = [(int(r["label"]), float(r["score"])) for r in csv.DictReader(file)]
    return found
