# SPDX-License-Identifier: MIT
import csv
import gc
import gzip
import io
import json
import os
import subprocess
import sys

import pytest
import streams
from environments import ROOT
from running import auc_lite

import auc_lite as lib
from auc_lite._cli import samples
from auc_lite._cli.main import main

CLEAN = "label,score\n0,0.1\n0,0.4\n1,0.35\n1,0.8\n"


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Write `text` to a.csv, run the command and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(text, *arguments, status=0):
        (tmp_path / "a.csv").write_bytes(text.encode() if isinstance(text, str) else text)
        got = main(list(arguments) if "merge" in arguments else ["score", "a.csv", *arguments])
        gc.enable()
        printed = capsys.readouterr()
        assert got == status, printed.err
        if status:
            return printed.err
        return json.loads(printed.out) if "--json" in arguments else printed.out

    return run


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t").strip(),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=|\n" + CLEAN.replace(",", "|"),
        "Scores, March 2026\n,\n\n" + CLEAN.replace("\n1", "\n\n,\n1"),
        CLEAN.replace(",", " , ").upper(),
        CLEAN.replace("\n1,0.35", "\nlabel,score\n1,0.35"),
        CLEAN.replace("\n", ",\n"),
        ',y_true,y_pred,Y Score\n0,no,1,"0,1"\n1,FALSE,1,"0,4"\n2,Yes,0,"0,35"\n3,1.0,0,"0,8"\n',
        'note,target,probability\n"a\nb",-1,10%\n,-1,40%\n"""",1,3.5e-1\n,+1,.8\n',
        "label,score\n0,9007199254740992\n0,9007199254740994\n1,9007199254740993\n1,1e17\n",
        gzip.compress(CLEAN.encode(), mtime=0),
        'Exported today\n{"label": false, "score": 0.1}\n\n{"score": 0.4, "label": 0, "x": {}}\n'
        '{"label": true, "score": "0.35"}\n{"label": 1, "score": 8e-1}\n',
    ],
)
def test_files_as_people_save_them(command, text):
    report = command(text, "--json")
    assert [report[key] for key in ("auc", "positives", "negatives", "skipped")] == [0.75, 2, 2, 0]


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        (CLEAN + "1,oops\n", "", "a.csv: line 6, column 'score': 'oops' is not a number"),
        ('n,label,score\n"a\nb",0,1\n\n,1,nan\n', "", "line 5, column 'score': 'nan'"),
        (CLEAN + "1,1_0\n", "", "'1_0'"),
        (CLEAN + "2,0.5\n", "", "line 6, column 'label': '2' is not 0/1"),
        (CLEAN + "-1,0.5\n", "", "mixes 0 with -1"),
        (CLEAN + "NaN,0.5\n", "--pos-label 1", "missing label"),
        (CLEAN + "1,0,75\n", "", "line 6: 3 cells for 2 columns"),
        (CLEAN + '1,"0.5\n0,1\n', "", "line 6"),
        (CLEAN + '1,"0,5"\n', "", "decimal mark"),
        ('label,score\n0,987\n1,"1,234"\n', "", "thousands"),
        ("label;score\n0;950\n1;1.200\n", "", "thousands"),
        ('label\tscore\tn\n0\t1\t"a\n1\t2\tb"\n', "", "line 2: a quote"),
        ("label,score,t\n0,1,20260101120000\n", "--time t", "--time-format"),
        ("label score\n0 1\n", "", "semicolons or tabs"),
        ("a,b\n0,1\n", "", "--label NAME or NUMBER. The columns are 'a', 'b'"),
        ("label,score,prob\n0,1,2\n", "", "2 columns could be the score: choose with --score"),
        (CLEAN, "--by site", "no column is named 'site'"),
        ("0,0.5\n1,0.6\n", "", "--label 1 --score 2"),
        ("label,score\n", "", "no row"),
        ("", "", "no rows"),
        ('[{"label": 1}]', "", "JSON Lines"),
        ('{"label": 1, "score": 2}\n{"label"\n', "", "line 2"),
        (CLEAN.encode("utf-16"), "", "--encoding"),
        (CLEAN.encode() + b"\xe9", "", "--encoding"),
        (CLEAN, "--encoding nope", "nope"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "", "to its end"),
        ("label,score,t\n0,1,03/04/2026\n", "--time t", "--time-format"),
        ("label,score,w\n0,1,-2\n", "--weight w", "column 'w': '-2' is below 0"),
        (CLEAN + "1" * 1000001, "", "line 6 is over the limit"),
        (CLEAN, "--html ./a.csv", "would overwrite the input"),
        (CLEAN, "--html b --save b", "another output"),
        (CLEAN, "--save none/b", "folder"),
        (CLEAN, "a.csv", "twice"),
        (CLEAN, "--period day", "--time"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals(command, text, arguments, words):
    assert words in command(text, *arguments.split(), status=2)


def test_options_for_reading(command):
    assert command(CLEAN[12:], "--label", "1", "--score", "2", "--json")["auc"] == 0.75
    assert command(CLEAN, "--label", "1", "--score", "2", "--json")["rows"] == 4
    assert command(CLEAN.encode("utf-16"), "--encoding", "utf-16", "--json")["auc"] == 0.75
    assert command(CLEAN + ",0.5\n1, \n1\n", "--json")["skipped"] == 3
    text = "label,score\nOk,1\nok,3\nFault,2\nfault,4\nidle,0\n"
    printed = command(text, "--pos-label", "FAULT")
    assert "0.8333" in printed and "'Fault' in 2 rows" in printed and "'idle' in 1 row" in printed
    assert "no positives" in command(text, "--pos-label", "falut")
    assert command(text, "--pos-label", "falut", "--json")["auc"] is None


def test_notes_on_what_was_guessed(command):
    text = "y,y_pred,g,t\n0,0,North,202601\n1,1,north,202602\n"
    printed = command(text, "--by", "g", "--time", "t")
    for words in ("score 'y_pred'", "only 0 and 1", "'North' does, are one group", "epoch seconds"):
        assert words in printed


def test_direction(command):
    text = "label,score\n" + "".join(f"{int(i < 30)},{i}\n" for i in range(60))
    assert "try with --lower-is-positive" in command(text)
    report = command(text, "--lower-is-positive", "--threshold", "9", "--buckets", "--json")
    assert (report["auc"], report["best_threshold"]["threshold"]) == (1, 29)
    assert report["threshold"]["tp"] == 10
    assert report["buckets"][0] == {"from": 0, "to": 5, "negatives": 0, "positives": 6, "rate": 1}


def test_weights(command):
    text = "label,score,w\n0,.2,%s\n0,.6,1\n1,.4,1\n1,.8,4\n"
    assert command(text % 2, "--weight", "w", "--json")["auc"] == 14 / 15
    printed = command(text % 2.5, "--weight", "w")
    assert "fractional" in printed and "95%" not in printed


def test_models_groups_and_baseline(command, tmp_path):
    text = "label,a,b,g\n0,1,1,10\n1,2,5,10\n0,8,2,9\n1,9,6,9\n0,8.5,3,9\n1,0,7,\n"
    (tmp_path / "old.csv").write_text("label,a\n0,0\n0,0\n1,1\n1,1\n")
    report = command(text, *"--score a --score b --by g --baseline old.csv --json".split())
    assert [(row["name"], row["auc"]) for row in report["scores"]] == [("b", 1), ("a", 4 / 9)]
    assert report["scores"][1]["z"] < 0
    assert [(row["name"], row["auc"]) for row in report["groups"]] == [
        ("9", 1),
        ("10", 1),
        ("", None),
    ]
    assert report["within_auc"] == 1
    assert report["baseline"]["difference"] == pytest.approx(4 / 9 - 1)


@pytest.mark.parametrize(
    ("period", "name"),
    [("hour", "2027-01-03T23"), ("day", "2027-01-03"), ("week", "2026-W53"), ("month", "2027-01")],
)
def test_times(command, period, name):
    times = [
        "2027-01-03T23:30:00Z",
        "2027-01-04 00:30:00.123456789+01:00",
        "2027-01-03T19:45-0330",
        "20270103T2330",
        "2026-W53-7T23",
        "1799019000",
        "1799019000000",
        "1.799019e18",
    ]
    text = "label,score,t\n" + "".join(f"{i % 2},{i},{time}\n" for i, time in enumerate(times))
    report = command(text, "--time", "t", "--period", period, "--json")
    assert [row["name"] for row in report["periods"]] == [name]
    options = "--time", "t", "--period", period, "--time-format", "%d/%m/%Y %H", "--json"
    assert command("label,score,t\n0,1,03/01/2027 23\n", *options)["periods"][0]["name"] == name


def test_names_stay_text(command, tmp_path):
    name = "=1+<script>\x1b[2J"
    text = f"label,{name},g\n0,1,{name}\n1,2,{name}\n"
    options = "--score", name, "--by", "g"
    assert "\x1b" not in command(text, *options, "--html", "a.html")
    page = (tmp_path / "a.html").read_text()
    assert "<script" not in page and "&lt;script" in page and "\x1b" not in page
    rows = list(csv.DictReader(io.StringIO(command(text, *options, "--csv"))))
    assert rows[0]["score"][:2] == rows[1]["name"][:2] == "'="
    assert rows[1]["auc"] == "1.0"


def test_a_failed_run_leaves_the_earlier_output(command, tmp_path):
    command(CLEAN, "--html", "a.html", "--save", "a.auc")
    before = {path: path.read_bytes() for path in (tmp_path / "a.html", tmp_path / "a.auc")}
    command(CLEAN + "1,x\n", "--html", "a.html", "--save", "a.auc", status=2)
    assert all(path.read_bytes() == data for path, data in before.items())
    assert len(os.listdir(tmp_path)) == 3


def test_past_the_row_limit_it_goes_on_with_bounds(command, monkeypatch, tmp_path):
    monkeypatch.setattr(samples, "EXACT_ROWS", 5000)
    rows = streams.samples("logits", 20000, 0.3)
    text = "label,score,g\n" + "".join(f"{y},{s!r},{i % 2}\n" for i, (y, s) in enumerate(rows))
    report = command(text, "--by", "g", "--save", "a.auc", "--json")
    assert not report["exact"] and report["positives"] + report["negatives"] == 20000
    for found, own in ((report, rows), (report["groups"][1], rows[1::2])):
        assert found["bounds"][0] < streams.exact_auc(own) < found["bounds"][1]
    assert lib.load(tmp_path / "a.auc").positives == report["positives"]
    assert "Bounds" in command(text)


def test_the_group_limit(command, monkeypatch):
    monkeypatch.setattr(samples, "GROUP_LIMIT", 3)
    assert "line 5, column 'score': '0.8' is past the limit" in command(
        CLEAN, "--by", "2", status=2
    )


def test_merge(command, tmp_path):
    (tmp_path / "fleet").mkdir()
    command("label,score\n0,.1\n1,.2\n", "--save", "fleet/a")
    window = lib.WindowAUC()
    window.update_many([0, 1], [0.8, 0.9])
    lib.save(window, tmp_path / "fleet" / "b")
    lib.save(lib.RollingAUC(), tmp_path / "fleet" / "c")
    report = command("", "merge", "fleet", "--save", "all", "--json")
    assert (report["auc"], report["bounds"], report["within_auc"]) == (0.75, [0.75, 0.75], 1)
    assert [row["auc"] for row in report["devices"]] == [1, 1, None]
    assert lib.load(tmp_path / "all").get() == 0.75
    assert "counted again" in command("", "merge", "fleet", "--save", "fleet/all", status=2)
    for state, words in (
        (lib.GridAUC(0, 1), "GridAUC"),
        (lib.DriftMonitor(), "no AUC"),
        (lib.BucketAUC(pos_label="x"), "pos_label"),
    ):
        lib.save(state, tmp_path / "odd")
        assert words in command("", "merge", "all", "odd", status=2)
    assert "a.csv: this is not saved" in command(CLEAN, "merge", "a.csv", status=2)


def test_standard_input_help_and_version():
    assert "0.7500" in auc_lite("score", "-", stdin=CLEAN).stdout
    assert lib.__version__ in auc_lite("--version").stdout
    for name in ("score", "watch", "merge"):
        assert "auc-lite " + name in auc_lite(name, "--help").stdout.split("examples:")[1]


def test_a_closed_pipe_is_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "auc_lite", "score", "-"], cwd=ROOT, **pipes
    ) as process:
        process.stdout.close()
        process.stdin.write(CLEAN.encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
