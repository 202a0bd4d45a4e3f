# SPDX-License-Identifier: MIT
"""Memory and time on MicroPython, from .mpy files."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from argparse import Namespace

import environments as env

from . import table

SIZES = {
    "`BucketAUC()`": "BucketAUC 100000",
    "`BucketAUC(64)`": "BucketAUC 100000 64",
    "`GridAUC(0, 1)`": "GridAUC 100000 0 1",
    "`WindowAUC(1000)`": "WindowAUC 100000",
    "`RollingAUC(bins=32)`": "RollingAUC 100000 32",
    "`DriftMonitor()`": "DriftMonitor 100000",
}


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
