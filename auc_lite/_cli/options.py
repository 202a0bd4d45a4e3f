# SPDX-License-Identifier: MIT
"""The command's options and their help."""

from __future__ import annotations

from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from functools import partial

from .. import __version__
from . import Refusal
from .read.columns import Reading, Wanted
from .read.times import zone_named

EXAMPLES = {
    "score": """\
  auc-lite score scores.csv
  auc-lite score new.csv --baseline old.csv --fail-if-worse --fail-under 0.8
  auc-lite score export.csv --label fraud --score risk --by country
  auc-lite score log.jsonl.gz --time ts --period week --html report.html
  auc-lite score submission.csv --labels answers.csv --on id
""",
    "watch": """\
  auc-lite watch log.csv --state log.state; [ $? = 3 ] && echo "the model got worse"
  auc-lite watch /dev/ttyACM0 --label 1 --score 2
  tail -f log.csv | auc-lite watch --baseline 0.85
""",
    "merge": """\
  auc-lite merge fleet/ --save all.auc
""",
}
PERIODS = ("hour", "day", "week", "month")
# Each option that makes sense only with one of some others.
NEEDS = {
    **dict.fromkeys(("period", "periods", "time_format", "timezone"), "time"),
    **dict.fromkeys(("weighting", "all_groups"), "by"),
    "labels": "on",
    "on": "labels baseline",
    "positives": "negatives",
    "negatives": "positives",
    "fail_if_worse": "baseline",
}
# Each option that makes no sense with any of some others.
EXCLUDES = {
    "weight": "count",
    "window": "time",
    "positives": "files labels label pos_label class_scores",
    "max_fpr": "min_recall",
    "class_scores": "score pos_label predicted by time baseline threshold max_fpr min_recall"
    " buckets save",
}


class Once(Action):
    """Stores an option's value, in `given` too. It refuses a second, different value."""

    def __call__(  # type: ignore[override]
        self, parser: ArgumentParser, options: Namespace, value: object, flag: str = ""
    ) -> None:
        if self.dest in options.given and options.given[self.dest] != value:
            parser.error(f"{flag} is given twice, and takes one value")
        options.given[self.dest] = value
        setattr(options, self.dest, value)


def rate(text: str) -> float:
    """Read an option from 0 to 1. argparse puts this function's name in its message."""
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading (a COLUMN is a name, or a number from 1)").add_argument
    column = partial(add, metavar="COLUMN")
    column("--label", help="the true class (default: label, y_true, target, ...)")
    column("--score", action="append", help="the model's score (default: score, probability, ...)")
    column("--predicted", help="the predicted class, where the score is the confidence in it")
    add("--pos-label", metavar="VALUE", help="the positive label; all others are negative")
    add("--lower-is-positive", action="store_true", help="a lower score means positive")
    column("--time", help="each row's date or time")
    add("--time-format", metavar="FORMAT", help="such as %%d/%%m/%%Y, excel, unix or unix-2000")
    add("--decimal", choices=("point", "comma"), help="the decimal mark, if 1,234 leaves it open")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="if not UTF-8, such as cp1252")


def _add_output(parser: ArgumentParser, has_page: bool) -> None:
    group = parser.add_argument_group("output")
    add = group.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--csv", action="store_true", help="print one CSV table")
    group.add_argument("--save", metavar="STATE", help="write the pooled sketch, for merge")
    if has_page:
        group.add_argument("--html", metavar="PAGE", help="write one page with the pictures")


def _add_score(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="- is standard input")
    _add_reading(parser)
    add = parser.add_argument_group("other kinds of file").add_argument
    add("--labels", metavar="FILE", help="the labels are in this file, matched by --on")
    add("--on", metavar="COLUMN", help="each row's id, in --labels or --baseline too")
    add("--positives", metavar="FILE", action="append", help="the scores of the positives")
    add("--negatives", metavar="FILE", action="append", help="the scores of the negatives")
    add("--class-scores", metavar="PREFIX", help="many classes: p_ for columns p_cat, p_dog, ...")
    add("--cluster", metavar="COLUMN", help="the patient or user, where each has many rows")
    add("--weight", metavar="COLUMN", help="a sampling weight, such as 10 for 1 kept in 10")
    add("--count", metavar="COLUMN", help="how many separate samples the row stands for")
    add = parser.add_argument_group("gates (exit status 3 if one fails)").add_argument
    add("--baseline", metavar="FILE", help="earlier rows, a saved state or an AUC to compare with")
    add("--fail-if-worse", action="store_true", help="fail if clearly worse than --baseline")
    add("--fail-under", type=rate, metavar="AUC", help="fail if the AUC is below this")
    add = parser.add_argument_group("questions (repeat --score to compare models)").add_argument
    add("--by", metavar="COLUMN", action="append", help="the AUC of each group; may be repeated")
    add("--all-groups", action="store_true", help="show every group, not only the ten worst")
    add("--weighting", choices=("pairs", "samples", "equal"), help="how groups are averaged")
    add("--period", choices=PERIODS, help="the AUC of each period of --time (default: day)")
    add("--timezone", metavar="ZONE", help="for periods, such as Europe/Paris (default: UTC)")
    add("--threshold", type=float, metavar="SCORE", help="the counts and rates at this threshold")
    add("--max-fpr", type=rate, metavar="RATE", help="partial AUC and best threshold up to this")
    add("--min-recall", type=rate, metavar="RATE", help="the best threshold that reaches this")
    add("--buckets", action="store_true", help="negatives, positives and rate by score range")
    _add_output(parser, has_page=True)
    parser.set_defaults(weighting="pairs", period="day", timezone="UTC")


def _add_watch(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    add("-f", "--follow", action="store_true", help="at the end of FILE, wait for more")
    add("--state", metavar="STATE", help="resume from here, and save here")
    add("--baseline", type=float, metavar="AUC", help="the AUC to expect (default: learn it)")
    add("--min-drop", type=float, metavar="DROP", help="the smallest that matters (default: 0.05)")
    add("--window", type=int, metavar="N", help="samples in the rolling AUC (default: 1000)")
    add("--period", choices=PERIODS[:3], help="with --time, roll by period (default: hour)")
    add("--periods", type=int, metavar="N", help="periods in the rolling AUC (default: 24)")
    add("--every", type=int, default=100, metavar="N", help="print every N samples (default: 100)")
    add("--json", action="store_true", help="print JSON Lines")
    _add_reading(parser)
    parser.set_defaults(min_drop=0.05, window=1000, period="hour", periods=24, timezone="UTC")


def _add_merge(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("states", nargs="+", metavar="STATE", help="a file, or a folder of them")
    add("--item", type=int, metavar="N", help="where a file holds several collectors, the Nth")
    _add_output(parser, has_page=False)


def parse(argv: list[str] | None) -> Namespace:
    first_examples = "".join(text.splitlines(True)[0] for text in EXAMPLES.values())
    parser = ArgumentParser(
        prog="auc-lite",
        description="Tells whether a model still ranks well.",
        epilog=f"examples:\n{first_examples}\nexit status: 0 done, 2 error, 3 failed gate or alarm",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version="auc-lite " + __version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, add_options, summary in (
        ("score", _add_score, "the AUC and its family from CSV, TSV or JSON, also gzipped"),
        ("watch", _add_watch, "follow a pipe or log, and raise an alarm when ranking gets worse"),
        ("merge", _add_merge, "the pooled, own and within-device AUC of saved states"),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.epilog = "examples:\n" + EXAMPLES[name]
        command.formatter_class = RawDescriptionHelpFormatter
        command.register("action", None, Once)
        command.set_defaults(given={})
        add_options(command)
    options = parser.parse_args(argv)
    _check_together(options)
    return options


def _check_together(options: Namespace) -> None:
    """Refuse an option that lacks another, or is given with one that it does not go with."""
    given = {name for name, x in vars(options).items() if x is True or (isinstance(x, list) and x)}
    # An empty value, as from an unset variable, is no value. Only a prefix can be empty.
    given.update(
        x for x, value in options.given.items() if value not in ([], "") or x == "class_scores"
    )

    def flag(name: str) -> str:
        return "FILE" if name == "files" else "--" + name.replace("_", "-")

    for name in sorted(given):
        if name in NEEDS and given.isdisjoint(NEEDS[name].split()):
            raise Refusal(f"{flag(name)} needs " + " or ".join(map(flag, NEEDS[name].split())))
        for other in given.intersection(EXCLUDES.get(name, "").split()):
            raise Refusal(f"{flag(name)} cannot be used with {flag(other)}")


def reading_of(options: Namespace) -> Reading:
    """Gather the options for reading, of `score` or of `watch`."""
    given = options.given
    try:
        "".encode(options.encoding)
    except LookupError:
        raise Refusal(f"--encoding {options.encoding} is not a known text encoding") from None
    wanted = [Wanted("label", options.label)]
    if "class_scores" in given:
        wanted.append(Wanted("class-scores", options.class_scores))
    else:
        wanted += [Wanted("score", name) for name in options.score or [None]]
    wanted += [Wanted("by", name) for name in getattr(options, "by", None) or ()]
    for role in ("predicted", "time", "weight", "count", "cluster", "on"):
        if role in given:
            wanted.append(Wanted(role, given[role], (role, given[role]) == ("predicted", "none")))
    shared = ("pos_label", "lower_is_positive", "decimal", "time_format", "encoding")
    return Reading(
        wanted, zone=zone_named(options.timezone), **{x: vars(options)[x] for x in shared}
    )
