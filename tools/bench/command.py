# SPDX-License-Identifier: MIT
"""Whole processes: the command beside pandas and release 0.1.0, and `watch` under kills."""

from __future__ import annotations

import compileall
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path
from typing import Iterator, NamedTuple

import streams
from environments import ROOT

import auc_lite

from . import agree, figure, table

RELEASE = "23946e7"  # The commit of release 0.1.0.
# A child's peak memory counts its parent's, so each process reports its own as it ends.
COSTS = (
    "import atexit, sys, time\n"
    "atexit.register(lambda: print(time.process_time(), *[x.split()[1]"
    " for x in open('/proc/self/status') if 'VmHWM' in x], file=sys.stderr))\n"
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


class Run(NamedTuple):
    seconds: float  # Of processor time.
    megabytes: float
    printed: str


def process(program: str, *arguments: object, folder: Path = ROOT) -> Run:
    command = [sys.executable, "-c", COSTS + program, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    seconds, kilobytes = done.stderr.split()[-2:]
    return Run(float(seconds), int(kilobytes) / 1024, done.stdout)


def compared(name: str, programs: list[str], *arguments: object) -> list[str]:
    """Run our program and the peer's in turn, three times, and compare the best of each."""
    rounds = [[process(program, *arguments) for program in programs] for _ in range(3)]
    ours, theirs = map(min, zip(*rounds))
    answer = json.loads(ours.printed)
    tolerance = 1e-5 if "10,000,000" in name else 1e-12
    agree(answer["auc"] if arguments else answer, json.loads(theirs.printed), tolerance)
    ratios = theirs.seconds / ours.seconds, theirs.megabytes / ours.megabytes
    return [name, figure(1000 * ours.seconds), figure(ours.megabytes), *map(figure, ratios)]


def write(path: Path, count: int, more: bool = False) -> None:
    with open(path, "w") as file:
        file.write("label,score" + ",other,site,user,time" * more + "\n")
        for seed in range(max(1, count // 10**6)):
            rows = streams.samples("probabilities", min(count, 10**6), 0.3, seed)
            for i, (y, s) in enumerate(rows):
                file.write(f"{y},{s!r}")
                if more:
                    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1_800_000_000 + 30 * i))
                    file.write(f",{s:.2f},s{i % 50},u{i % 100_000},{now}")
                file.write("\n")


def score_rows(path: Path) -> Iterator[list[str]]:
    for name, programs in FIRST_ANSWERS.items():
        yield compared("First answer, " + name, programs)
    for count in (10**3, 10**6, 10**7):
        write(path, count)
        name = f"`score`, {count:,} rows, vs pandas"
        yield compared(name, [COMMAND, PANDAS], "score", path, "--json")


def option_rows(path: Path) -> Iterator[list[str]]:
    write(path, 10**6, True)
    wide, padding = path.with_suffix(".wide"), ",0.123" * 498
    with open(wide, "w") as file:
        file.write("label,score" + "".join(f",x{i}" for i in range(498)) + "\n")
        file.writelines(f"{y},{s!r}{padding}\n" for y, s in streams.samples("logits", 10**5, 0.3))
    files = {"FILE": path, "WIDE": wide, "STATE": f"{path}.auc", "PAGE": f"{path}.html"}
    for shown in (
        "score FILE",
        "score FILE --by site",
        "score FILE --by user",
        "score FILE --by user --json",
        "score FILE --time time",
        "score FILE --weight other",
        "score FILE --cluster user",
        "score FILE --score score --score other",
        "score FILE --buckets --html PAGE --save STATE",
        "score WIDE",
        "merge STATE",
    ):
        done = process(COMMAND, *[files.get(word, word) for word in shown.split()])
        yield [f"`{shown}`", figure(done.seconds), figure(done.megabytes)]


def watch_rows(path: Path) -> Iterator[list[str]]:
    release = path.parent / "release"
    archive = subprocess.check_output(["git", "archive", RELEASE, "auc_lite"], cwd=ROOT)
    release.mkdir()
    subprocess.run(["tar", "-x"], cwd=release, input=archive, check=True)
    compileall.compile_dir(release, quiet=1)
    for options in ("", "--time time"):
        write(path, 10**6, bool(options))
        arguments = "watch", path, *options.split()
        rounds = [[process(COMMAND, *arguments, folder=x) for x in (ROOT, release)] for _ in "ab"]
        ours, theirs = map(min, zip(*rounds))
        figures = ours.seconds, ours.megabytes, theirs.seconds / ours.seconds
        yield [f"`watch FILE {options}".strip() + "`", *map(figure, figures)]


def kill_rows(folder: Path, kills: int = 200) -> Iterator[list[object]]:
    """Kill `watch` at random moments, while its log grows and rotates under it."""
    rng, log, state = random.Random(1), folder / "log.csv", folder / "state"
    rows = streams.samples("logits", 300 * (kills + 1), 0.3)
    lines = [f"{y},{s!r}\n" for y, s in rows]
    command = [sys.executable, "-m", "auc_lite", "watch", log, "--state", state]
    command += ["--window", str(len(rows))]
    log.write_text("label,score\n" + "".join(lines[:300]))
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    rotations = 0
    for start in range(300, len(rows), 300):
        follow = ["--follow"] * rng.randrange(2)
        with subprocess.Popen(command + follow, cwd=ROOT, stdout=subprocess.DEVNULL) as run:
            for at in range(start, start + 300, 100):
                time.sleep(rng.random() * 0.15)
                with open(log, "a") as file:
                    file.writelines(lines[at : at + 100])
                if rng.random() < 0.15:
                    for number in range(rotations, 0, -1):
                        os.rename(f"{log}.{number}", f"{log}.{number + 1}")
                    rng.choice([os.rename, shutil.copy])(log, f"{log}.1")
                    log.write_text(rng.choice(["label,score\n", ""]))
                    rotations += 1
            run.kill()
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL)
    counted = auc_lite.load(state)
    is_same = sorted(auc_lite.Tally.from_samples(*zip(*rows))) == sorted(counted.tally())
    yield [kills, rotations, len(rows), counted.positives + counted.negatives, is_same]


def run(options: Namespace) -> None:
    compileall.compile_dir(ROOT / "auc_lite", quiet=1)  # As pip has done for the peers.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scores.csv"
        table(["Whole process", "ms", "Peak MB", "Times faster", "Times smaller"], score_rows(path))
        table(["Command", "Seconds", "Peak MB"], option_rows(path))
        table(["A million rows", "Seconds", "Peak MB", "Times faster"], watch_rows(path))
        headings = ["Kills", "Rotations", "Rows written", "Rows counted", "The same rows"]
        table(headings, kill_rows(Path(folder)))
