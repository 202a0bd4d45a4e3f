# SPDX-License-Identifier: MIT
"""Memory and time on MicroPython, from .mpy files."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from argparse import Namespace
from pathlib import Path

import environments as env

from . import table

SIZES = {
    "`BucketAUC()`": "BucketAUC 100000",
    "`BucketAUC(64)`": "BucketAUC 100000 64",
    "`GridAUC(0, 1)`": "GridAUC 100000 0 1",
    "`WindowAUC(1000)`": "WindowAUC 100000",
    "`RollingAUC(bins=32)`": "RollingAUC 100000 32",
    "`MulticlassAUC(4, bins=32)`": "MulticlassAUC 100000 32",
    "`DriftMonitor()`": "DriftMonitor 100000",
}
PROGRAMS = {
    "`BucketAUC()`, saved every 1,000 samples and loaded at the end": "saved_and_loaded 100",
    "The same with `confidence_interval` after each save": "with_an_interval 100",
    "The same as the first, loaded again after each save": "reloaded_each_time 100",
    "`RollingAUC(bins=32)` with `history` and `confidence_interval`": "rolling 50",
    "port/monitor.py, 30 days without sleeping": "device 720",
}


def smallest_heap(micropython: Path, folder: str, program: str) -> int:
    """In KB, by bisection."""
    fails, works = 16, 272
    paths = {**os.environ, "MICROPYPATH": f"{folder}:{env.ROOT / 'port'}"}
    while works - fails > 2:
        size = (fails + works) // 2
        command = [micropython, "-X", f"heapsize={size}k", env.ROOT / "tests/board/heaps.py"]
        with tempfile.TemporaryDirectory() as empty:
            done = subprocess.run(
                command + program.split(), env=paths, cwd=empty, capture_output=True
            )
        fails, works = (size, works) if done.returncode else (fails, size)
    return works


def run(options: Namespace) -> None:
    micropython = options.board or env.install_interpreter("micropython-1.29")
    with tempfile.TemporaryDirectory() as folder:
        env.run(env.tools(), env.ROOT / "tools" / "build_mpy.py", folder)

        def printed(heap: str, script: str, *arguments: str) -> str:
            command = [micropython, "-X", "heapsize=" + heap, env.ROOT / script, *arguments]
            paths = {**os.environ, "MICROPYPATH": folder}
            return subprocess.check_output(command, env=paths, text=True)

        sizes = {
            name: json.loads(printed("200k", "tests/board/sizes.py", *x.split()))
            for name, x in SIZES.items()
        }
        table(
            ["Bytes", "State", "Import", "Allocated by an update"],
            (
                [name, *(f"{x[key]:,.0f}" for key in ("state", "import", "allocated"))]
                for name, x in sizes.items()
            ),
        )
        lines = printed("600k", "tools/bench/on_board.py").splitlines()
        header = [
            "µs",
            "Update",
            "Times a bare histogram",
            "Slowest update",
            "Ascending",
            "Descending",
        ]
        table(header, (line.split("|") for line in lines))
        heaps = ([name, smallest_heap(micropython, folder, x)] for name, x in PROGRAMS.items())
        table(["Program", "Smallest heap, KB"], heaps)
