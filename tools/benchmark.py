# SPDX-License-Identifier: MIT
"""Measure every figure in the manual, beside the peers, in an environment of their own."""

import argparse
import importlib
import os
import platform
import sys
from importlib.metadata import version
from pathlib import Path

import environments as env

PARTS = ("speed", "functions", "command", "accuracy", "metrics", "clusters", "alarms", "board")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--data", type=Path, help="a folder of label,score CSV files to add")
    parser.add_argument("--board", type=Path, help="a MicroPython to use for 1.29 from conda-forge")
    options = parser.parse_args()
    if set(options.parts) - set(PARTS):
        parser.error("the parts are " + ", ".join(PARTS))
    python = env.peers()
    if Path(sys.prefix) != python.parent.parent:
        os.execv(python, [str(python), *sys.argv])
    sys.path.insert(0, str(env.ROOT))
    names = [name.split("=")[0] for name in env.PEERS]
    print(f"CPython {platform.python_version()},", ", ".join(f"{n} {version(n)}" for n in names))
    for part in options.parts or PARTS:
        importlib.import_module("bench." + part).run(options)


if __name__ == "__main__":
    main()
