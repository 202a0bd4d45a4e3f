# SPDX-License-Identifier: MIT
"""Compile the portable package into OUT/auc_lite/*.mpy. Needs `pip install mpy-cross`."""

import argparse
import importlib.util
import subprocess
import sys
from pathlib import Path

from bundle import portable_modules


def build(out: Path) -> None:
    import mpy_cross

    (out / "auc_lite").mkdir(parents=True, exist_ok=True)
    for path in portable_modules():
        target = out / "auc_lite" / (path.stem + ".mpy")
        process = mpy_cross.run("-s", path.name, "-o", str(target), str(path))
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, process.args)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT")
    folder = parser.parse_args().out
    if not importlib.util.find_spec("mpy_cross"):
        sys.exit("mpy-cross is missing: pip install mpy-cross")
    build(folder)
