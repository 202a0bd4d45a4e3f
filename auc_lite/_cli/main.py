# SPDX-License-Identifier: MIT
"""The command's options, and its exit status."""

from __future__ import annotations

import argparse
import io
import os
import sys
from importlib import import_module

from .. import __version__
from . import Refusal
from .text import printable

ERROR = 2

EXAMPLES = {
    "score": """\
  auc-lite score scores.csv
  auc-lite score export.csv --label fraud --score risk --by country
  auc-lite score log.jsonl.gz --time ts --period week --html report.html
  auc-lite score trial.csv --score old --score new
  auc-lite score march.csv --baseline january.csv --json
""",
    "watch": """\
  auc-lite watch /dev/ttyACM0 --label 1 --score 2
  tail -f log.csv | auc-lite watch --baseline 0.85
  auc-lite watch log.csv --state log.state; [ $? = 3 ] && echo "the model got worse"
""",
    "merge": """\
  auc-lite score site-a.csv --save fleet/a.auc
  auc-lite merge fleet/*.auc
""",
}
PERIODS = ("hour", "day", "week", "month")


def _add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading (a COLUMN is a name, or a number from 1)").add_argument
    add("--label", metavar="COLUMN", help="the true class (default: label, y_true, target, ...)")
    add(
        "--score",
        metavar="COLUMN",
        action="append",
        help="the model's score (default: score, y_score, probability, ...)",
    )
    add("--pos-label", metavar="VALUE", help="the positive label; all others are negative")
    add("--lower-is-positive", action="store_true", help="a lower score means positive")
    add("--time", metavar="COLUMN", help="ISO 8601 or epoch times")
    add("--time-format", metavar="FORMAT", help="for other times, such as %%d/%%m/%%Y")
    add("--encoding", default="utf-8-sig", metavar="NAME", help="if not UTF-8, such as cp1252")


def _add_printing(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    add = group.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON object")
    add("--csv", action="store_true", help="print one CSV table")
    group.add_argument("--save", metavar="STATE", help="write the pooled sketch, for merge")


def _parser() -> argparse.ArgumentParser:
    plain = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="auc-lite",
        description="Tells whether a model still ranks well.",
        epilog="examples:\n"
        + "".join(text.splitlines(True)[0] for text in EXAMPLES.values())
        + "\nexit status: 0 done, 2 error, 3 alarm (watch)",
        formatter_class=plain,
    )
    parser.add_argument("--version", action="version", version="auc-lite " + __version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        epilog = "examples:\n" + EXAMPLES[name]
        return commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, formatter_class=plain
        )

    score = command("score", "the AUC and its family from CSV, TSV or JSON Lines, also gzipped")
    score.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    _add_reading(score)
    add = score.add_argument_group("questions (repeat --score to compare models)").add_argument
    add("--weight", metavar="COLUMN", help="each row's weight")
    add("--threshold", type=float, metavar="SCORE", help="the counts and rates at this threshold")
    add("--max-fpr", type=float, metavar="RATE", help="partial AUC and best threshold up to this")
    add("--by", metavar="COLUMN", help="the AUC of each group")
    add("--period", choices=PERIODS, help="the AUC of each period of --time (default: day)")
    add("--baseline", metavar="FILE", help="has the AUC changed since this file?")
    add("--buckets", action="store_true", help="negatives, positives and rate by score range")
    _add_printing(score)
    score.add_argument("--html", metavar="PAGE", help="write one page with the pictures")

    watch = command("watch", "follow a pipe or log, and raise an alarm when ranking gets worse")
    add = watch.add_argument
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
    _add_reading(watch)

    merge = command("merge", "the pooled, own and within-device AUC of saved states")
    merge.add_argument("states", nargs="+", metavar="STATE", help="a file, or a folder of them")
    _add_printing(merge)
    return parser


def main(argv: list[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    if sys.stdout is None:
        return ERROR
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int = import_module("." + options.command, __package__).run(options)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Exit flushes again.
        return 141
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        message = "%s: %s" % (error.filename, error.strerror) if error.filename else str(error)
    except (Refusal, ValueError, OverflowError) as error:
        message = str(error)
    print("auc-lite: " + printable(message), file=sys.stderr)
    return ERROR
