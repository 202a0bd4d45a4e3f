# SPDX-License-Identifier: MIT
"""Run the portable tests in the current folder, one small module at a time.

With auc_lite installed on the board, from the repository:

    mpremote mount tests/portable run port/run_tests.py
"""

import gc
import os
import sys


def run_module(name: str) -> "list[bool]":
    results = []
    module = __import__(name)
    for test in sorted(dir(module)):
        if test.startswith("test_"):
            gc.collect()
            try:
                getattr(module, test)()
                results.append(True)
            except Exception as error:
                print("FAILED %s.%s: %r" % (name, test, error))
                getattr(sys, "print_exception", repr)(error)
                results.append(False)
    return results


def main() -> None:
    sys.path.insert(0, "")
    results = []
    for file in sorted(os.listdir()):
        if file.startswith("test_") and file.endswith(".py"):
            print(file)
            try:
                results += run_module(file[:-3])
            except Exception as error:
                print("FAILED to load %s: %r" % (file, error))
                results.append(False)
            for name in list(sys.modules):  # Give the memory back for the next piece.
                if name[:5] == "test_" or name.split(".")[0] in ("auc_lite", "examples"):
                    del sys.modules[name]
            gc.collect()
    print("%d passed, %d failed" % (results.count(True), results.count(False)))
    if not results or not all(results):
        sys.exit(1)


main()
