# SPDX-License-Identifier: MIT
"""Compile the library for a board. Needs `pip install mpy-cross`.

python tools/build_mpy.py out                               # the package, as out/auc_lite/
python tools/build_mpy.py out --only BucketAUC,save,load    # one file, out/auc_lite.mpy
python tools/build_mpy.py out --core                        # the same for the core's names

Each also writes out/package.json, for `mpremote mip install out/package.json`.
"""

from __future__ import annotations

import argparse
import importlib.util
import json
import subprocess
import tempfile
from pathlib import Path

from bundle import bundle, name_list
from modules import ROOT, VERSION, board_modules, for_board

CORE = ["BucketAUC", "WindowAUC", "save", "load", "to_bytes", "from_bytes"]


def compile_to(target: Path, source: str) -> None:
    import mpy_cross

    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / (target.stem + ".py")
        file.write_text(source, "utf-8")
        process = mpy_cross.run("-s", file.name, "-o", str(target), str(file))
        if process.wait():
            raise subprocess.CalledProcessError(process.returncode, process.args)


def build(out: Path, only: list[str] | None = None) -> None:
    if only:
        compile_to(out / "auc_lite.mpy", bundle(only, is_for_board=True))
    else:
        for path in board_modules():
            target = out / path.relative_to(ROOT).with_suffix(".mpy")
            compile_to(target, for_board(path.read_text("utf-8")))
    files = [out / "auc_lite.mpy"] if only else sorted((out / "auc_lite").rglob("*.mpy"))
    urls = [[file.relative_to(out).as_posix()] * 2 for file in files]
    (out / "package.json").write_text(json.dumps({"version": VERSION, "urls": urls}), "utf-8")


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
