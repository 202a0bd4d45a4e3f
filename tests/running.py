# SPDX-License-Identifier: MIT
"""Running programs on each interpreter. One that is missing fails the test."""

import os
import subprocess
import sys
from pathlib import Path

import environments
from environments import ROOT

PORTABLE = ROOT / "tests" / "portable"
# AUC_LITE_BOARD may name one more MicroPython, such as a 32-bit single-precision build.
OWN_BOARD = [os.environ["AUC_LITE_BOARD"]] if "AUC_LITE_BOARD" in os.environ else []


def command_for(name):
    if name == "wasm":
        return ["node", ROOT / "tools" / "wasm.mjs"]
    path = Path(name) if name in OWN_BOARD else environments.interpreter(name)
    assert path.exists(), f"{name} is missing: run tools/check.py"
    return [path]


def run(*command, path=(), cwd=None, status=0, stdin=""):
    folders = os.pathsep.join(map(str, path))
    env = {**os.environ, "PYTHONPATH": folders, "MICROPYPATH": folders + ":.frozen"}
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=env, input=stdin, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def auc_lite(*arguments, **options):
    return run(sys.executable, "-m", "auc_lite", *arguments, path=[ROOT], **options)
