# SPDX-License-Identifier: MIT
"""Whole processes: starting up, and the command beside a pandas script."""

from __future__ import annotations

import compileall
import json
import subprocess
import sys
import tempfile
from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import Iterator

import streams
from environments import ROOT

from . import agree, figure, race, table

# A child's peak memory counts its parent's, so each process reports its own as it ends.
PEAK = (
    "import atexit, sys\n"
    "atexit.register(lambda: print(*[x.split()[1] for x in open('/proc/self/status')"
    " if 'VmHWM' in x], file=sys.stderr))\n"
)
COMMAND = "import auc_lite.__main__"
PANDAS = (
    "import pandas; from sklearn.metrics import roc_auc_score; f = pandas.read_csv(sys.argv[2])\n"
    "print(roc_auc_score(f.label, f.score))"
)
FEED = "\nm.update(0, 0.1); m.update(1, 0.9); print(m.get())"
FIRST_ANSWERS = {
    "`roc_auc_score` vs scikit-learn": [
        f"from {name} import roc_auc_score; print(roc_auc_score([0, 1], [0.1, 0.9]))"
        for name in ("auc_lite", "sklearn.metrics")
    ],
    "`BucketAUC` vs River": [
        "from auc_lite import BucketAUC; m = BucketAUC()" + FEED,
        "from river.metrics import ROCAUC; m = ROCAUC()" + FEED,
    ],
}


def process(program: str, *arguments: object) -> tuple[str, float]:
    """What it printed, and its peak memory in MB."""
    command = [sys.executable, "-c", PEAK + program, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return done.stdout, int(done.stderr.split()[-1]) / 1024


def compared(name: str, programs: list[str], *arguments: object) -> list[str]:
    times, answers = race(*[partial(process, code, *arguments) for code in programs], rounds=3)
    ours, theirs = (json.loads(printed) for printed, _ in answers)
    agree(ours["auc"] if arguments else ours, theirs, 1e-5 if "10,000,000" in name else 1e-12)
    memory = [peak for _, peak in answers]
    ratios = times[1] / times[0], memory[1] / memory[0]
    return [name, figure(1000 * times[0]), figure(memory[0]), *map(figure, ratios)]


def write(path: Path, count: int, more: bool = False) -> None:
    with open(path, "w") as file:
        file.write("label,score" + ",other,site,time" * more + "\n")
        for seed in range(max(1, count // 10**6)):
            for i, (y, s) in enumerate(
                streams.samples("probabilities", min(count, 10**6), 0.3, seed)
            ):
                day = f"2026-{1 + i * 12 // count % 12:02}-{1 + i % 28:02}"
                time = f"{day}T{i % 23:02}:{i % 59:02}:{i % 53:02}Z"
                file.write(f"{y},{s!r}" + (f",{s:.2f},s{i % 50},{time}\n" if more else "\n"))


def score_rows(path: Path) -> Iterator[list[str]]:
    for name, programs in FIRST_ANSWERS.items():
        yield compared("First answer, " + name, programs)
    for count in (10**3, 10**6, 10**7):
        write(path, count)
        yield compared(
            f"`score`, {count:,} rows, vs pandas", [COMMAND, PANDAS], "score", path, "--json"
        )


def option_rows(path: Path) -> Iterator[list[str]]:
    write(path, 10**6, True)
    state, page = path.with_suffix(".auc"), path.with_suffix(".html")
    for shown in (
        "score FILE",
        "score FILE --by site",
        "score FILE --time time",
        "score FILE --weight other",
        "score FILE --score score --score other",
        "score FILE --buckets --html PAGE --save STATE",
        "watch FILE",
        "merge STATE",
    ):
        arguments = [{"FILE": path, "STATE": state, "PAGE": page}.get(x, x) for x in shown.split()]
        times, answers = race(partial(process, COMMAND, *arguments), rounds=1)
        yield [f"`{shown}`", figure(times[0]), figure(answers[0][1])]


def run(options: Namespace) -> None:
    compileall.compile_dir(ROOT / "auc_lite", quiet=1)  # As pip has done for the peers.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scores.csv"
        table(["Whole process", "ms", "Peak MB", "Times faster", "Times smaller"], score_rows(path))
        table(["A million rows of five columns", "Seconds", "Peak MB"], option_rows(path))
