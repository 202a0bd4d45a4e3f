# SPDX-License-Identifier: MIT
"""What to read from a file, and which of its columns the options or the usual names mean."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import timezone, tzinfo
from typing import Callable, NamedTuple

from .. import Refusal
from .cells import meaning

# Each role's usual names, as `plain` spells them. A later pattern counts only if no earlier one
# fits, because `y_pred` beside `y_score` holds a class and not a score.
USUAL_NAMES = {
    "label": (
        r"label(s|value)?|targets?|(y|label|class)(true|test|gt)|(ground)?truths?|gt|gold|actuals?"
        r"|(true|gt|gold|actual|real|correct|observed|(ground)?truth)(label|class|target|y|value)s?",
        r"y|class|outcome|observed|true|reference|(is)?anomaly|ispositive",
    ),
    "score": (
        r"(y|pred|ypred|predicted|prediction|anomaly)?(scores?|prob[as]?|probabilit(y|ies))",
        r"y?pred(s|icted|ictions?)?|yhat|confidence|logits?|p",
    ),
    "on": (r"(row|sample|example)?id",),
}
# `label` is among these, as it may be the prediction where another column holds the truth.
PREDICTED_CLASS = r".*pred.*|(?!.*tru|gold|gt|actual).*labels?|class|yhat|decision|output"
CLASS_PROBABILITY = r"(?:y|pred)?(?:probabilit(?:y|ies)|prob[as]?|p(?=\d))\.?(?:class)?(.+)"


class Wanted(NamedTuple):
    """A column to read. Its role is the name of its option, as "label" is for --label."""

    role: str
    given: str | None  # The option's value, or None to look for the usual names.
    is_optional: bool = False


@dataclass
class Reading:
    """Everything that the options say about how to read a file."""

    wanted: list[Wanted]
    pos_label: str | None = None
    lower_is_positive: bool = False
    decimal: str | None = None
    time_format: str | None = None
    encoding: str = "utf-8-sig"
    zone: tzinfo = timezone.utc
    needs_oldest_first: bool = False
    find_labels: Callable[[list[str]], list[str]] | None = None  # From ids, for rows with none.

    @property
    def positive(self) -> int | str:
        """The meaning of the positive label."""
        return 1 if self.pos_label is None else meaning(self.pos_label)


def plain(name: str) -> str:
    """Return a column's name without its case or word breaks: "Y True" is "ytrue"."""
    return re.sub(r"[\s_-]", "", name.casefold())


def matching(header: list[str], pattern: str) -> list[int]:
    """List the columns whose names fit `pattern`. R joins words with dots, so they go too."""
    return [
        i for i, name in enumerate(header) if re.fullmatch(pattern, plain(name).replace(".", ""))
    ]


def fitting(header: list[str], wanted: Wanted, positive: int | str) -> list[int]:
    """List the columns that `wanted` could mean by name."""
    role, given, _ = wanted
    if given is not None:
        if role == "class-scores":
            found = [i for i, x in enumerate(header) if x.casefold().startswith(given.casefold())]
            return found if len(found) > 1 else []
        exact = [i for i, name in enumerate(header) if name == given]
        return exact or [i for i, name in enumerate(header) if plain(name) == plain(given)]
    choices = [matching(header, pattern) for pattern in USUAL_NAMES[role]]
    if role == "score":  # Of Probability_0 and Probability_1, the positive class's is the score.
        named = [re.fullmatch(CLASS_PROBABILITY, plain(name)) for name in header]
        choices.insert(1, [i for i, x in enumerate(named) if x and meaning(x.group(1)) == positive])
    return next(filter(None, choices), [])


def choose(header: list[str] | None, width: int, reading: Reading) -> dict[str, list[int]]:
    """Return the indexes of each role's columns, in a table with this header or with none."""
    chosen: dict[str, list[int]] = {}
    for wanted in reading.wanted:
        role, given, is_optional = wanted
        found = fitting(header or [], wanted, reading.positive)
        if not found and given and given.isdecimal() and 0 < int(given) <= width:
            found = [int(given) - 1]
        elif width == 1 and role == "score" and given is None:
            found = [0]
        elif role == "label" and given is None:
            found = found[:1]  # The others do no harm if they agree, which `doubts` checks.
        elif role == "class-scores":
            found = [i for i in found if i not in chosen.get("label", ())]
        if len(found) == 1 or (found and role == "class-scores"):
            chosen.setdefault(role, []).extend(found)
        elif not is_optional:
            raise Refusal(_why_not_chosen(header, width, wanted, found))
    scores = chosen.get("score", chosen.get("class-scores", []))
    own = scores + chosen.get("label", []) + chosen.get("predicted", [])
    if len(set(own)) < len(own):
        raise Refusal("the label, each score and --predicted need a column of their own")
    return chosen


def _why_not_chosen(header: list[str] | None, width: int, wanted: Wanted, found: list[int]) -> str:
    role, given, _ = wanted
    if header is None:
        examples = {"label": "--label 1 --score 2", "score": "--score 2 (or --decimal comma)"}
        example = examples.get(role, f"--{role} {width}")
        return f"found no header line: give columns by number from 1 to {width}, as in {example}"
    advice = f"choose with --{role} NAME or NUMBER"
    if role == "class-scores":
        problem, advice = f"fewer than two columns begin with {given!r}", "check --class-scores"
    elif found:
        problem = f"columns {' and '.join(str(i + 1) for i in found)} could be the {given or role}"
    elif given is None:
        problem = f"found no {role}"
        advice += ", or give --labels FILE --on COLUMN" * (role == "label")
        if any(re.search(r"\.1\b", name) for name in header):
            advice += ". JSON needs one object for each row, as pandas' orient='records' writes"
    else:
        problem = f"no column is named {given!r}"
    return f"{problem}: {advice}. The columns are " + ", ".join(repr(x[:40]) for x in header[:100])
