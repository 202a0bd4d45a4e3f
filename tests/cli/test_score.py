# SPDX-License-Identifier: MIT
"""The answers that `score` gives, and the forms that it gives them in."""

import csv
import io
import os
import random
import re
import subprocess
import sys

import pytest
from environments import ROOT

import auc_lite
from auc_lite._cli import parts, samples
from auc_lite._tally import ranges

from .made_up import HEADER, TEXTBOOK, lines, rows_of, spaced, true_auc


def aucs(rows):
    return [(row["name"], row["auc"]) for row in rows]


def width(summary):
    return summary["interval"][1] - summary["interval"][0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--html ./a", "would overwrite the input"),
        ("--html b --save b", "another output"),
        ("--save none/b", "folder"),
        ("a", "twice"),
        ("--period day", "--time"),
        ("--label label --label score", "--label is given twice"),
        ("--baseline 0.8 --baseline 0.9", "--baseline is given twice"),
        ("--baseline 85", "neither a file nor an AUC"),
        ("--fail-under 85", "--fail-under"),
        ("--fail-if-worse", "needs --baseline"),
        ("--fail-if-worse --baseline ''", "needs --baseline"),
        ("--threshold nan", "threshold"),
        ("--max-fpr 0", "above 0"),
        ("--labels a", "needs --on"),
        ("--weight score --count score", "cannot be used with"),
        ("--class-scores p --by label", "cannot be used with"),
    ],
)
def test_options_that_make_no_sense(refusal, options, words):
    assert words in refusal(TEXTBOOK, options)


def test_direction(score):
    text = HEADER + lines((int(i < 30), i) for i in range(60))
    assert "try with --lower-is-positive" in score(text)["notes"][0]
    report = score(text, "--lower-is-positive --threshold 9 --buckets")
    assert (report["auc"], report["best_threshold"]["threshold"]) == (1, 29)
    assert report["threshold"]["tp"] == 10
    assert report["buckets"][0] == {"from": 0, "to": 5, "negatives": 0, "positives": 6, "rate": 1}


def test_limits_on_the_best_threshold(score):
    assert score(TEXTBOOK, "--max-fpr 0.1")["best_threshold"]["threshold"] == 0.8
    assert score(TEXTBOOK, "--min-recall 0.9")["best_threshold"]["threshold"] == 0.35


@pytest.mark.parametrize("seed", range(12))
def test_the_short_tally_changes_no_figure(score, seed, monkeypatch):
    monkeypatch.setattr(parts, "SHORT_FROM", 0)
    monkeypatch.setattr(ranges, "MANY_SCORES", 32 if seed % 2 else 100000)
    rows = [(y, round(s, seed % 3)) for y, s in rows_of(200, seed, separation=seed % 4 - 1)]
    for options in ("", "--max-fpr 0.3", "--min-recall 0.7"):
        short = score(HEADER + lines(rows), options)
        full = score(HEADER + lines(rows), options + " --buckets")  # This needs every score.
        assert short.pop("average_precision") == pytest.approx(full["average_precision"], abs=1e-14)
        assert short == {key: full[key] for key in short}
    assert short["auc"] == true_auc(rows)


def test_counts_are_repeated_rows_and_weights_are_not(score):
    assert (
        score(spaced("label,score,w 0,.2,2 0,.6,1 1,.4,1 1,.8,4"), "--weight w")["auc"] == 14 / 15
    )
    rows = rows_of(300)
    text = "label,score,w\n" + lines((*row, 100) for row in rows)
    plain, repeated = score(HEADER + lines(rows)), score(HEADER + lines(rows * 100))
    counted, weighted = score(text, "--count w"), score(text, "--weight w")
    assert counted["interval"] == repeated["interval"]
    assert width(weighted) == pytest.approx(width(plain), rel=0.2)
    assert "sampling weight" in weighted["assumes"] and "--cluster" in plain["assumes"]
    assert width(score(text.replace(",100", ",0.25"), "--weight w")) == pytest.approx(
        width(weighted)
    )


def test_copies_within_a_cluster_do_not_narrow_the_interval(score):
    rows = rows_of(200)
    text = "label,score,patient\n" + lines((*row, i) for i, row in enumerate(rows)) * 25
    clustered = score(text, "--cluster patient")
    assert width(clustered) == pytest.approx(width(score(HEADER + lines(rows))), rel=0.2)
    assert "'patient'" in clustered["assumes"]


def test_models_are_ranked_and_tested(score):
    report = score(spaced("label,a,b 0,1,1 1,2,5 0,8,2 1,9,6 0,8.5,3 1,0,7"), "--score a --score b")
    assert aucs(report["scores"]) == [("b", 1), ("a", 4 / 9)]
    assert report["auc"] == 4 / 9 and report["scores"][1]["z"] < 0


def test_groups_come_worst_first_with_each_weighting(score):
    text = spaced(
        "label,score,u 0,.2,a 1,.9,a 0,.1,b 0,.4,b 1,.35,b 1,.8,b 0,.5,c 0,.6,c 0,.7,c 1,.1,c"
        " 1,.55,c 1,.65,c 1,.3,d 1,.4,d"
    )
    assert aucs(score(text, "--by u")["groups"]) == [
        ("c", 1 / 3),
        ("b", 0.75),
        ("a", 1),
        ("d", None),
    ]
    for options, within in (
        ("", 1 / 2),
        ("--weighting samples", 7 / 12),
        ("--weighting equal", 25 / 36),
    ):
        assert score(text, "--by u " + options)["within_auc"] == pytest.approx(within)


def test_only_the_ten_worst_groups_are_printed(command, score):
    text = "label,score,g\n" + lines(
        (y, y * (i % 2 - 0.5), f"g{i}") for i in range(24) for y in (0, 1)
    )
    printed = command("score a --by g", a=text)
    assert (
        re.findall(r"(?m)^g\d+ +(\S+)", printed) == ["0.0000"] * 10 and "10 worst of 24" in printed
    )
    assert len(re.findall(r"(?m)^g\d+", command("score a --by g --all-groups"))) == 24
    assert len(score(text, "--by g")["groups"]) == 24


def test_grouping_by_two_columns(score):
    text = spaced("label,score,a,b 0,1,x,u 1,2,x,u 0,4,x,v 1,3,x,v 0,5,y,v 1,5,y,v")
    assert aucs(score(text, "--by a --by b")["groups"]) == [
        ("x / v", 0),
        ("y / v", 0.5),
        ("x / u", 1),
    ]


@pytest.mark.parametrize(
    ("one", "other", "groups"),
    [
        ("aB3", "Ab3", 2),
        ("ab3", "AB3", 2),
        ("xYz", "XyZ", 2),
        ("North", "north", 1),
        ("SITE-1", "Site-1", 1),
    ],
)
def test_ids_keep_their_case_and_words_do_not(score, one, other, groups):
    text = spaced(f"label,score,u 0,.1,{one} 1,.8,{one} 0,.4,{other} 1,.35,{other}")
    assert len(score(text, "--by u")["groups"]) == groups


def test_the_group_limit(refusal, monkeypatch):
    monkeypatch.setattr(samples, "GROUP_LIMIT", 3)
    assert "more than 3 groups" in refusal(TEXTBOOK, "--by 2")


def test_many_classes(score, refusal, command, tmp_path):
    text = spaced(
        "label,p_0,p_1,p_2 0,90,-20,-70 0,10,30,-40 1,20,25,-45 1,-60,100,-40 2,-30,-10,40"
        " 2,15,-50,-42 2.0,-100,-90,127"
    )
    report = score(text, "--class-scores p_")
    assert aucs(report["classes"]) == [("0", 4 / 5), ("1", 9 / 10), ("2", 5 / 6)]
    assert (report["auc"], report["weighted_auc"]) == pytest.approx((38 / 45, 59 / 70))
    assert "Macro AUC          0.8444" in command(
        "score a --class-scores p_ --fail-under .9 --html b", 3
    )
    command("score a --class-scores p_ --html b")
    assert "macro AUC is 0.8444.</h1>" in (tmp_path / "b").read_text("utf-8")
    assert score(text.replace("p_", ""), "--class-scores ''")["auc"] == report["auc"]
    assert "'3' is a class that has no column" in refusal(text + "3,0,0,0\n", "--class-scores p_")


def test_the_gate_on_a_fixed_auc(command):
    assert command("score a --fail-under 0.75 --json", a=TEXTBOOK)["passed"]
    assert not command("score a --fail-under 0.76 --json", 3)["passed"]
    assert command.errors == "auc-lite: failed: the AUC, 0.7500, is under 0.76\n"
    command("score a --fail-under 0", 3, a=HEADER + "0,1\n0,2\n")
    assert "undefined" in command.errors


def test_a_baseline_may_be_rows_a_number_or_a_state(command):
    good, bad = rows_of(2000), rows_of(2000, 1, separation=1)
    command("score good --save state", good=HEADER + lines(good), bad=HEADER + lines(bad))
    for baseline in ("good", "state", repr(true_auc(good))):
        found = command(f"score bad --baseline {baseline} --fail-if-worse --json", 3)["baseline"]
        assert found["difference"] == pytest.approx(true_auc(bad) - true_auc(good), abs=1e-3)
        assert found["low"] < found["difference"] < found["high"] < 0 and not found["paired"]
        assert command.errors.count("\n") == 1 and "now worse" in command.errors
        assert "no clear change" in command(f"score good --baseline {baseline} --fail-if-worse")
    assert "now better" in command("score good --baseline bad --fail-if-worse")


def test_the_same_rows_get_a_paired_test(score):
    rng = random.Random(3)
    old = [(y, s, i) for i, (y, s) in enumerate(rows_of(1000))]
    new = [(y, s + rng.gauss(0, 0.3), i) for y, s, i in old]
    shuffled = rng.sample(old, len(old))
    for column, baseline, options, is_paired in (
        ("key", old, "", True),
        ("key", shuffled, "", False),
        ("key", shuffled, "--on key", True),
        ("id", shuffled, "", True),
    ):
        header = f"label,score,{column}\n"
        found = score(header + lines(new), "--baseline b " + options, b=header + lines(baseline))[
            "baseline"
        ]
        assert found["paired"] == found["worse"] == (found["high"] < 0) == is_paired
    by_score = [HEADER + lines(sorted(row[:2] for row in rows)) for rows in (new, old)]
    assert not score(by_score[0], "--baseline b", b=by_score[1])["baseline"]["paired"]


def test_each_group_is_compared_with_its_own_baseline(score):
    def text(*groups):
        return "label,score,g\n" + lines((*row, name) for name, rows in groups for row in rows)

    before, after = rows_of(800, 1), rows_of(800, 2, separation=0.5)
    now = text(("x", after), ("y", rows_of(800, 3)), ("z", rows_of(50, 5, 3)))
    x, y, z = score(now, "--by g --baseline b", b=text(("X", before), ("y", rows_of(800, 4))))[
        "groups"
    ]
    assert x["difference"] == pytest.approx(true_auc(after) - true_auc(before))
    assert x["worse"] and not y["worse"] and "difference" not in z
    assert len(score(now, "--by g --baseline b", b=TEXTBOOK)["groups"]) == 3


def monthly(separations, year):
    rows = [
        (*row, f"{year}-{i:02}")
        for i, x in enumerate(separations, 1)
        for row in rows_of(1500, year + i, x)
    ]
    return "label,score,t\n" + lines(rows)


def worse_months(report):
    return [int(row["name"][-2:]) for row in report["periods"] if row["worse"]]


def test_worse_allows_for_how_much_periods_differ_anyway(score):
    options = "--time t --period month"
    uneven = [1.9, 1.3, 2.2, 1.5, 1.3, 2.0, 1.7, 2.3]
    now = monthly([*uneven, 0.4, 1.8], 2026)
    for baseline in ("--baseline b", "--baseline 0.89", ""):
        assert worse_months(score(now, f"{options} {baseline}", b=monthly(uneven, 2025))) == [9]
    steady = monthly([1.8] * 8, 2025)
    assert {2, 5, 9} <= set(worse_months(score(now, options + " --baseline b", b=steady)))
    assert worse_months(score(monthly([1.8] * 4 + [0.9] * 2, 2026), options)) == [5, 6]
    assert worse_months(score(monthly([1.8, 0.9], 2026), options)) == [2]


def test_the_page_opens_with_the_verdict(command, tmp_path):
    files = {"a": monthly([1.8] * 4 + [0.5], 2026), "b": monthly([1.8] * 4, 2025)}
    command("score a --baseline b --time t --period month --html page", **files)
    page = (tmp_path / "page").read_text("utf-8")
    verdict = re.search(r"<h1.*?>(.*</h1>\n.*)", page).group(1)
    assert verdict.startswith("The model ranks worse than the baseline") and "2026-05" in verdict
    roc, over_time = (re.search(f"<title>{x}.*?</svg>", page).group() for x in ("ROC", "AUC over"))
    assert "baseline" in roc and "baseline" in over_time and ">worse<" in over_time


def test_names_stay_text(command, tmp_path):
    name = "=1+<script>\x1b[2J"
    text = f"label,{name},g\n0,1,{name}\n1,2,{name}\n"
    line = f"score a --score '{name}' --by g --cluster '{name}'"
    assert "\x1b" not in command(line + " --html page", a=text)
    page = (tmp_path / "page").read_text("utf-8")
    assert "<script" not in page and "&lt;script" in page and "\x1b" not in page
    rows = list(csv.DictReader(io.StringIO(command(line + " --csv"))))
    assert rows[0]["score"][:2] == rows[1]["name"][:2] == "'="
    assert (rows[1]["section"], rows[1]["auc"]) == ("group", "1.0")


def test_a_failed_run_leaves_the_earlier_output(command, tmp_path):
    command("score a --html page --save state", a=TEXTBOOK)
    before = {path: path.read_bytes() for path in (tmp_path / "page", tmp_path / "state")}
    command("score a --html page --save state", 2, a=TEXTBOOK + "1,x\n")
    assert all(path.read_bytes() == data for path, data in before.items())
    assert len(os.listdir(tmp_path)) == 3


def test_past_the_row_limit_it_goes_on_with_bounds(score, command, monkeypatch, tmp_path):
    monkeypatch.setattr(samples, "EXACT_ROWS", 5000)
    rows = rows_of(20000)
    text = "label,score,g\n" + lines((*row, i % 2) for i, row in enumerate(rows))
    report = score(text, "--by g --save state")
    assert not report["exact"] and report["positives"] + report["negatives"] == 20000
    (odd,) = [group for group in report["groups"] if group["name"] == "1"]
    for found, own in ((report, rows), (odd, rows[1::2])):
        assert found["bounds"][0] < true_auc(own) < found["bounds"][1]
    assert auc_lite.load(tmp_path / "state").positives == sum(y for y, _ in rows)
    assert "Bounds" in command("score a --score score --score g --baseline a --html page")
    command("score a --cluster g --baseline 0.5 --fail-if-worse", 3)
    assert "cannot be tested" in command.errors


def test_help_and_version(command):
    assert auc_lite.__version__ in command("--version")
    for name in ("score", "watch", "merge"):
        assert "auc-lite " + name in command(name + " --help").split("examples:")[1]


def test_standard_input_and_a_closed_pipe():
    line = [sys.executable, "-m", "auc_lite", "score", "-"]
    assert b"0.7500" in subprocess.check_output(line, cwd=ROOT, input=TEXTBOOK.encode())
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(line, cwd=ROOT, **pipes) as process:
        process.stdout.close()
        process.stdin.write(TEXTBOOK.encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
