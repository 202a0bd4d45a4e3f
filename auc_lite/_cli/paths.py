# SPDX-License-Identifier: MIT
"""Refusing, before any work, an input given twice or an output that cannot or must not be."""

from __future__ import annotations

import os

from . import Refusal


def _identity(path: str) -> object:
    """Return something that is equal for any two paths to the same file."""
    try:
        found = os.stat(0 if path == "-" else path)
    except OSError:
        return os.path.realpath(path)
    return found.st_dev, found.st_ino


def check_paths(inputs: list[str], outputs: list[str | None]) -> None:
    seen: dict[object, str] = {}
    for path in inputs:
        if _identity(path) in seen:
            raise Refusal(f"{path} is given twice, so it would count twice")
        seen[_identity(path)] = "the input " + path
    for output in outputs:
        if output is None:
            continue
        if output in ("-", "") or (os.path.exists(output) and not os.path.isfile(output)):
            raise Refusal(f"{output!r} is not an ordinary file to write to")
        if _identity(output) in seen:
            raise Refusal(f"writing {output} would overwrite {seen[_identity(output)]}")
        if not os.access(os.path.dirname(os.path.realpath(output)), os.W_OK):
            raise Refusal(f"cannot write {output}: its folder is missing or read-only")
        seen[_identity(output)] = "another output"
