# SPDX-License-Identifier: MIT
"""Compile the library for a board. Needs `pip install mpy-cross`.

python tools/build_mpy.py out                               # the package, as out/auc_lite/
python tools/build_mpy.py out --only BucketAUC,save,load    # one file, out/auc_lite.mpy
python tools/build_mpy.py out --core                        # the same for the core's names
"""

from __future__ import annotations

import argparse
import importlib.util
import subprocess
import tempfile
from pathlib import Path

from bundle import bundle, name_list
from modules import ROOT, board_modules

CORE = ["BucketAUC", "WindowAUC", "save", "load", "to_bytes", "from_bytes"]


def compile_file(source: Path, target: Path) -> None:
    import mpy_cross

    target.parent.mkdir(parents=True, exist_ok=True)
    process = mpy_cross.run("-s", source.name, "-o", str(target), str(source))
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)


def build(out: Path, only: list[str] | None = None) -> None:
    if only:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "auc_lite.py"
            source.write_text(bundle(only, for_board=True), "utf-8")
            compile_file(source, out / "auc_lite.mpy")
    else:
        for path in board_modules():
            compile_file(path, out / path.relative_to(ROOT).with_suffix(".mpy"))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path, metavar="OUT")
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--only", type=name_list, metavar="NAME,...", help="keep only what these names need")
    choice("--core", dest="only", action="store_const", const=CORE, help=", ".join(CORE))
    options = parser.parse_args()
    if not importlib.util.find_spec("mpy_cross"):
        parser.error("mpy-cross is missing: pip install mpy-cross")
    try:
        build(options.out, options.only)
    except ValueError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
