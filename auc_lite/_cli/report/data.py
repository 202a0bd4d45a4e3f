# SPDX-License-Identifier: MIT
"""A report for programs, as JSON or CSV."""

from __future__ import annotations

import csv
import json
import re
import sys
from argparse import Namespace
from math import isfinite
from typing import Iterator

from .. import printable, warn
from .results import Report, Summary
from .text import as_text

SECTIONS = {
    "scores": "score",
    "classes": "class",
    "groups": "group",
    "devices": "device",
    "periods": "period",
    "buckets": "bucket",
}


def _finite(value: object) -> object:
    """Put None for each NaN and infinity, which JSON cannot hold. Dicts are changed in place."""
    if isinstance(value, dict):
        value.update({key: _finite(item) for key, item in value.items()})
    if isinstance(value, (list, tuple)):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not isfinite(value) else value


def as_json(report: Report) -> str:
    return json.dumps(_finite(report), allow_nan=False)


def _as_cell(value: object) -> object:
    """Prepare `value` for a spreadsheet, which would run text such as =1+2."""
    if not isinstance(value, str):
        return _finite(value)
    text = printable(value)
    would_run = re.match(r"\s*[-=+@]", text) and not re.match(r"-\d+(\.\d+)?$", text)
    return "'" + text if would_run else text


def _flat(section: str, row: Summary) -> dict[str, object]:
    flat: dict[str, object] = {"section": section, "name": ""}
    for key, value in row.items():
        if key in ("interval", "bounds"):
            flat[key + "_low"], flat[key + "_high"] = value or (None, None)
        elif key in ("best_threshold", "threshold"):
            flat[key] = value["threshold"]
            flat.update((f"{key}_{name}", value[name]) for name in ("tp", "fp", "fn", "tn"))
        elif not isinstance(value, (list, dict)):
            flat[key] = value
    return {key: _as_cell(value) for key, value in flat.items()}


def _rows(report: Report) -> Iterator[dict[str, object]]:
    yield _flat("all", report)
    if "baseline" in report:
        yield _flat("baseline", report["baseline"])
    for key, section in SECTIONS.items():
        yield from (_flat(section, row) for row in report.get(key, ()))


def _print_csv(report: Report) -> None:
    fields = list({key: None for row in _rows(report) for key in row})
    writer = csv.DictWriter(sys.stdout, fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows(_rows(report))
    for note in report["notes"]:
        warn(note)


def print_report(report: Report, options: Namespace) -> None:
    """Print `report` in the form that the options ask for."""
    if options.json:
        print(as_json(report))
    elif options.csv:
        _print_csv(report)
    else:
        sys.stdout.write(as_text(report))
