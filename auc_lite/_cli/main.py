# SPDX-License-Identifier: MIT
"""Running the chosen command, and turning its errors into a message and an exit status."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module

from . import ERROR, Refusal, warn
from .options import parse


def main(argv: list[str] | None = None) -> int:
    if sys.stdout is None:
        return ERROR
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = parse(argv)
        status: int = import_module("." + options.command, __package__).run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Exit flushes again.
        return 141
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        warn(f"auc-lite: {cause}")
    except (Refusal, ValueError, OverflowError) as error:
        warn(f"auc-lite: {error}")
    return ERROR
