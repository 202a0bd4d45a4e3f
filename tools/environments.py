# SPDX-License-Identifier: MIT
"""The tools, peers and interpreters that the checks need, each installed once under .venv."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
TOOLS = [
    "ruff==0.17.8",
    "mypy==2.5.0",
    "pytest",
    "hypothesis",
    "build",
    "mpy-cross==1.29.0.post2",
    "mpremote",
    "py-rattler==0.30.2",
]
PEERS = [
    "scikit-learn==1.9.1",
    "scipy",
    "pandas",
    "river==0.28.0",
    "datasketches",
    "rapidstats",
    "pyarrow",
    "polars",
    "prometheus_client",
    "matplotlib",
    "pytest",
]
SPARK = "pyspark==4.3.0"
WASM = "@micropython/micropython-webassembly-pyscript@1.29.0-6"
INTERPRETERS = {
    "micropython-1.19": "micropython 1.19.*",
    "micropython-1.29": "micropython 1.29.*",
    "python-3.7": "python 3.7.*",
    "python-3.15": "python 3.15.*",
    "python-free-threaded": "python 3.14.* *_cp314t",
}
FROM_CONDA_FORGE = """
import asyncio, os, sys, rattler
async def main(spec, prefix):
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [spec], virtual_packages=system)
    await rattler.install(records, prefix, show_progress=False)
asyncio.run(main(*sys.argv[1:]))
os._exit(0)  # Its worker threads can crash an orderly exit.
"""


def run(*command: object) -> None:
    if subprocess.run(list(map(str, command)), cwd=ROOT).returncode:
        sys.exit("failed: " + " ".join(map(str, command))[:300])


def _once(folder: Path, contents: str, install: Callable[[], None]) -> None:
    stamp = folder / "installed.txt"
    if not stamp.exists() or stamp.read_text() != contents:
        print("installing", contents, flush=True)
        install()
        stamp.write_text(contents)


def python_with(name: str, packages: list[str]) -> Path:
    python = HOME / name / "bin" / "python"

    def install() -> None:
        run(sys.executable, "-m", "venv", HOME / name)
        run(python, "-m", "pip", "install", "-q", *packages)

    _once(HOME / name, " ".join(packages), install)
    return python


def tools() -> Path:
    return python_with("tools", TOOLS)


def peers() -> Path:
    """A Python with the packages that the benchmark and the recipes' tests run beside."""
    return python_with("peers", PEERS)


def interpreter(name: str) -> Path:
    return HOME / name / "bin" / name.split("-")[0]


def install_interpreter(name: str) -> Path:
    spec = INTERPRETERS[name]
    _once(HOME / name, spec, lambda: run(tools(), "-c", FROM_CONDA_FORGE, spec, HOME / name))
    return interpreter(name)


def require(program: str, flag: str) -> None:
    if not shutil.which(program):
        sys.exit(f"{flag} needs {program}, which is not on PATH")


def install_wasm() -> None:
    require("node", "--wasm")
    require("npm", "--wasm")
    _once(HOME / "wasm", WASM, lambda: run("npm", "install", "-s", "--prefix", HOME / "wasm", WASM))
