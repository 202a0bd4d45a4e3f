# SPDX-License-Identifier: MIT
"""What a report is, and the parts of one that `score` and `merge` have in common."""

from __future__ import annotations

from math import isnan, nan
from typing import Any, Dict

from ..._metrics.intervals import confidence_interval
from ..._tally.tally import Tally

# Both are JSON objects as --json prints them. docs/command.md lists their keys.
Summary = Dict[str, Any]  # One AUC: of a model, a class, a group, a period, a device or a baseline.
Report = Dict[str, Any]  # The summary of all the rows, and whatever else the options asked for.


def summary(name: str, tally: Tally, wants_interval: bool = True) -> Summary:
    """Summarize a Tally. Its interval reads weights as counts, so they must be whole."""
    has_interval = wants_interval and tally.totals()[2] == 1
    return {
        "name": name,
        "auc": tally.auc(),
        "interval": confidence_interval(tally) if has_interval else None,
        "bounds": tally.bounds(),
        "exact": tally.exact,
        "positives": tally.positives,
        "negatives": tally.negatives,
    }


def average_of_classes(classes: list[Summary]) -> Report:
    """Average the AUCs of each class against the rest, leaving out classes that have none."""
    known = [x for x in classes if not isnan(x["auc"])]
    count, weight = len(known) or nan, sum(x["positives"] for x in known) or nan
    return {
        "auc": sum(x["auc"] for x in known) / count,
        "weighted_auc": sum(x["auc"] * x["positives"] for x in known) / weight,
        "interval": None,
        "bounds": tuple(sum(x["bounds"][end] for x in known) / count for end in (0, 1)),
        "exact": all(x["exact"] for x in classes),
        "classes": classes,
        "notes": ["The averages leave out each class whose AUC is undefined."] * (known != classes),
    }


def natural_order(name: str) -> tuple[bool, int, str, str]:
    """Return a sort key that puts 9 before 10, and numbers before words."""
    number = int(name) if name.isdecimal() and len(name) < 100 else None
    return number is None, number or 0, name.casefold(), name
