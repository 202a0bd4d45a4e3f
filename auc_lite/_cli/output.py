# SPDX-License-Identifier: MIT
"""A report for programs, as JSON or CSV, and the checks on where files may be written."""

from __future__ import annotations

import csv
import json
import os
import re
import sys
from argparse import Namespace
from math import isfinite

from . import Refusal
from .text import as_text, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .report import Report

SECTIONS = ("scores", "groups", "devices", "periods", "buckets")


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not isfinite(value) else value


def as_json(report: Report) -> str:
    return json.dumps(_finite(report), allow_nan=False)


def _as_cell(text: str) -> str:
    """`text`, so that a spreadsheet does not run it."""
    text = printable(text)
    is_formula = text.lstrip()[:1] in tuple("=+-@") and not re.match(r"-\d+(\.\d+)?$", text)
    return "'" + text if is_formula else text


def _flat(section: str, row: Report) -> Report:
    flat: Report = {"section": section, "name": ""}
    for key, value in row.items():
        if key in ("interval", "bounds"):
            flat[key + "_low"], flat[key + "_high"] = value or (None, None)
        elif key in ("best_threshold", "threshold"):
            flat[key] = value["threshold"]
            flat.update((key + "_" + name, value[name]) for name in ("tp", "fp", "fn", "tn"))
        elif not isinstance(value, (list, dict)):
            flat[key] = _as_cell(value) if isinstance(value, str) else value
    return flat


def print_report(report: Report, options: Namespace) -> None:
    if options.json:
        print(as_json(report))
    elif options.csv:
        report = _finite(report)
        rows = [_flat("all", report)]
        rows += [_flat("baseline", report["baseline"])] if "baseline" in report else []
        rows += [_flat(key[:-1], row) for key in SECTIONS for row in report.get(key, ())]
        fields = list(dict.fromkeys(key for row in rows for key in row))
        writer = csv.DictWriter(sys.stdout, fields, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        for note in report["notes"]:
            print(note, file=sys.stderr)
    else:
        sys.stdout.write(as_text(report))


def _identity(path: str) -> object:
    try:
        found = os.stat(0 if path == "-" else path)
    except OSError:
        return os.path.realpath(path)
    return found.st_dev, found.st_ino


def check_paths(inputs: list[str], outputs: list[str | None]) -> None:
    """Refuse, before any work, an input given twice or an output that cannot or must not be."""
    seen: dict[object, str] = {}
    for path in inputs:
        if _identity(path) in seen:
            raise Refusal("%s is given twice, so it would count twice" % path)
        seen[_identity(path)] = "the input " + path
    for output in outputs:
        if output is None:
            continue
        from .._state.files import SPARE

        if output == "-" or (os.path.exists(output) and not os.path.isfile(output)) or not output:
            raise Refusal("%r is not an ordinary file to write to" % output)
        for written in map(_identity, (output, output + SPARE)):
            if written in seen:
                raise Refusal("writing %s would overwrite %s" % (output, seen[written]))
        if not os.access(os.path.dirname(os.path.realpath(output)), os.W_OK):
            raise Refusal("cannot write %s: its folder is missing or read-only" % output)
        seen[_identity(output)] = "another output"
