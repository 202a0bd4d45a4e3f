# SPDX-License-Identifier: MIT
"""Run ruff, mypy and every test, in an environment of their own. Other arguments go to pytest."""

import argparse
import sys

import environments as env


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wasm", action="store_true", help="add 32-bit MicroPython; needs Node")
    parser.add_argument("--spark", action="store_true", help="add the Spark recipe; needs Java")
    options, rest = parser.parse_known_args()
    if sys.version_info < (3, 10):
        sys.exit("the checking tools need Python 3.10 or later; they fetch 3.7 to test on")
    if options.wasm:
        env.install_wasm()
    if options.spark:
        env.require("java", "--spark")
        env.python_with("spark", [env.SPARK])
    python = env.tools()
    env.peers()
    for name in env.INTERPRETERS:
        env.install_interpreter(name)
    env.run(python, "-m", "ruff", "check", ".")
    env.run(python, "-m", "ruff", "format", "--check", ".")
    env.run(python, "-m", "mypy", "--strict", "auc_lite")
    env.run(python, "-m", "mypy", "--strict", "auc_lite/__init__.py")  # Its stub hides it above.
    left_out = [f"not {name}" for name in ("wasm", "spark") if not getattr(options, name)]
    env.run(python, "-m", "pytest", "-m", " and ".join(left_out), *rest)


if __name__ == "__main__":
    main()
