# SPDX-License-Identifier: MIT
"""Files as people save them give the right AUC, or a message that leads to it."""

import gzip
import json
import pathlib
import random
import tracemalloc

import pytest

from auc_lite._cli.read.columns import Reading, Wanted
from auc_lite._cli.read.reader import Reader

from .made_up import HEADER, RECORDS, SAME_AS_TEXTBOOK, TEXTBOOK, lines, rows_of, spaced, true_auc


def short(value):
    return repr(value)[:40]


@pytest.mark.parametrize("text", SAME_AS_TEXTBOOK, ids=short)
def test_files_as_people_save_them(score, text):
    report = score(text)
    assert [report[key] for key in ("auc", "positives", "negatives", "skipped")] == [0.75, 2, 2, 0]


@pytest.mark.parametrize("text", [x for x in SAME_AS_TEXTBOOK if isinstance(x, str)], ids=short)
def test_the_pieces_that_text_arrives_in_change_nothing(text):
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    for size in (1, 2, 7, 20):
        reader = Reader(Reading([Wanted("label", None), Wanted("score", None)]))
        batches = [b for i in range(0, len(text), size) for b in reader.read(text[i : i + size])]
        batches += reader.read("", is_last=True)
        rows = [row for batch in batches for row in zip(batch.labels, *batch.scores)]
        assert (len(rows), true_auc(rows)) == (4, 0.75)
        assert {problem.kind for batch in batches for problem in batch.problems} <= {"title"}


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (TEXTBOOK + "1,oops\n", "", "a: line 6, column 'score': 'oops' is not a number"),
        ('n,label,score\n"a\nb",0,1\n\n,1,inf\n', "", "line 5, column 'score': 'inf'"),
        (TEXTBOOK + "1,1_0\n", "", "'1_0'"),
        (TEXTBOOK + "2,0.5\n", "", "line 6, column 'label': '2' is not 0/1"),
        (TEXTBOOK + "-1,0.5\n", "", "line 6, column 'label': '-1' mixes 0 with -1"),
        (HEADER + "-1,1\n" + "1,1\n" * 20000 + "0,1\n" * 2, "", "mixes 0 with -1"),
        (TEXTBOOK + "1,0,75\n", "", "line 6: 3 cells for 2 columns"),
        ("id label score\na 0 .1\n1 1\n", "", "line 3: 2 cells for 3 columns"),
        (TEXTBOOK + '1,"0.5\n0,1\n', "", "line 6: a quote"),
        (TEXTBOOK + '1,"0.5\n', "", "line 6: a quote"),
        (TEXTBOOK + '1,"0,5"\n', "", "decimal mark"),
        ('label\tscore\tn\n0\t1\t"a\n1\t2\tb"\n', "", "line 2: a quote"),
        ('n,label,score\n"5in,1,.3\n3in",0,.2\n', "", "line 2: a quote"),
        ("1,0.9\n" + TEXTBOOK, "", "line 1: this row is above the header"),
        ("a,b\n0,1\n", "", "--label NAME or NUMBER"),
        ("label,b\n0,1\n", "", "--score NAME or NUMBER. The columns are 'label', 'b'"),
        (
            "label,score,prob\n0,1,2\n",
            "",
            "columns 2 and 3 could be the score: choose with --score",
        ),
        (TEXTBOOK, "--by site", "no column is named 'site'"),
        (TEXTBOOK, "--score label", "a column of their own"),
        *[
            (
                spaced("truth,pred_label,confidence a,a,.9 b,b,.4 c,b,.95 a,c,.5"),
                options,
                "--class-scores",
            )
            for options in ("--pos-label a", "--pos-label a --predicted pred_label")
        ],
        ("0,0.5\n1,0.6\n", "", "--label 1 --score 2"),
        (HEADER, "", "no row"),
        ("", "", "no rows"),
        ('{"label": 1, "score": 2}\n{"label"\n', "", "line 2"),
        ('{"label": [0, 1], "score": [1, 2]}', "", "one object for each row"),
        (json.dumps(RECORDS)[:-9], "", "not a whole JSON object"),
        (TEXTBOOK.encode("utf-16"), "", "--encoding"),
        (TEXTBOOK.encode("utf-16-le"), "", "--encoding"),
        (TEXTBOOK.encode() + b"\xe9", "", "--encoding"),
        (TEXTBOOK, "--encoding nope", "nope"),
        (b"PAR1\x15\x04\x15", "", "Parquet"),
        (b"PK\x03\x04\x14\x00", "", "Excel"),
        (b"\xd0\xcf\x11\xe0\xa1", "", "Excel"),
        (gzip.compress(TEXTBOOK.encode(), mtime=0)[:-9], "", "to its end"),
        ("label,score,w\n0,1,-2\n", "--weight w", "column 'w': '-2' is below 0"),
        ("label,score,w\n0,1,2\n1,1,\n", "--weight w", "line 3, column 'w': '' is missing"),
        ("label,score,w\n0,1,2.5\n", "--count w", "use --weight"),
        (TEXTBOOK + "1" * 1000001, "", "line 6: it is over the limit"),
        (HEADER + lines((f"c{i}", i) for i in range(1001)), "--pos-label c1", "1000 different"),
    ],
    ids=short,
)
def test_refusals(refusal, text, options, words):
    assert words in refusal(text, options)


@pytest.mark.parametrize(
    ("text", "options", "words", "remedy", "auc"),
    [
        (
            "label,groundtruth,score 0,0,.1 0,0,.2 0,1,.4 1,0,.6 1,1,.7 1,1,.9",
            "",
            "both 'label' and 'groundtruth'",
            "--label groundtruth",
            8 / 9,
        ),
        (
            "label,class,score 0,0,.1 0,0,.2 0,1,.4 1,0,.6 1,1,.7 1,1,.9",
            "",
            "both 'label' and 'class'",
            "--label class",
            8 / 9,
        ),
        *[
            (
                "target,prediction_label,prediction_score 0,0,.9 0,0,.8 1,0,.6 0,1,.55 1,1,.7"
                " 1,1,.95",
                options,
                "--predicted 'prediction_label'",
                "--predicted prediction_label",
                8 / 9,
            )
            for options in ("", "--score prediction_score")
        ],
        (
            "gold,label,score a,a,90 a,a,80 b,a,60 a,b,55 b,b,70 b,b,95",
            "--label gold --pos-label b",
            "--predicted 'label'",
            "--predicted label",
            8 / 9,
        ),
        (
            "y,pred,score 0,1,.6 0,0,.8 1,1,.9 1,0,.7",
            "",
            "--predicted none",
            "--predicted none",
            0.75,
        ),
        (
            "y,pred,risk 0,0,.1 0,0,.4 1,0,.35 1,1,.8",
            "",
            "finer numbers are 'risk'",
            "--score risk",
            0.75,
        ),
        (
            'label,score 0,987 1,"1,234" 0,"2,000" 1,"3,000"',
            "",
            "--decimal",
            "--decimal point",
            0.75,
        ),
        ("label;score 0;950 1;1.200 0;1.300 1;2.000", "", "thousands", "--decimal comma", 0.75),
        (
            'label,score 0,9.5 1,"1,234.5" 0,"2,000" 1,"3,000,000"',
            "",
            "--decimal",
            "--decimal point",
            0.75,
        ),
        ("0,.1 0,.4 1,.35 1,.8", "", "no header", "--label 1 --score 2", 0.75),
        ("y,p ok,.2 ok,.6 fault,.4 fault,.8", "", "--pos-label", "--pos-label fault", 0.75),
    ],
    ids=short,
)
def test_an_ambiguous_file_is_refused_with_its_remedy(
    score, refusal, text, options, words, remedy, auc
):
    assert words in refusal(spaced(text), options)
    assert score(spaced(text), f"{options} {remedy}")["auc"] == auc


def test_a_truth_that_differs_only_far_down_is_still_noticed(refusal):
    rows = [(y, y, s) for y, s in rows_of(20000)] + [(0, 1, 0.5)]
    assert "both" in refusal("label,y_true,score\n" + lines(rows))


def test_a_hard_class_is_never_chosen_over_a_score(score):
    text = spaced(
        "target,prediction,Probability_0,Probability_1 0,0,.9,.1 0,0,.8,.2 1,0,.6,.4 0,1,.4,.6"
        " 1,1,.3,.7 1,1,.1,.9"
    )
    assert score(text)["auc"] == score(text, "--pos-label 0")["auc"] == 8 / 9
    assert score(text, "--score prediction")["auc"] == 2 / 3
    alone = score(spaced("id,y,y_pred 1,0,0 2,0,0 3,1,1 4,1,0"))
    assert alone["auc"] == 0.75 and "only 0 and 1" in alone["notes"][0]


def test_high_scores_with_their_own_threshold_are_not_taken_for_confidences(score):
    assert score(spaced("y,pred,score 0,0,.6 0,1,.8 1,0,.7 1,1,.9"))["auc"] == 0.75


def test_two_stray_quotes(refusal):
    text = spaced('label,score,note 0,.1,ok 1,.35,"5in 0,.4,ok 1,.8,3in" 0,.2,ok 1,.9,ok')
    assert "line 3: a quote" in refusal(text)


def test_long_files_with_notes_of_many_lines(score):
    rng, rows = random.Random(1), rows_of(9000)
    notes = ['"a, b\nc, d\n\ne"', "plain", '"say ""hi"""']
    report = score("label,score,note\n" + lines((*row, rng.choice(notes)) for row in rows))
    assert (report["rows"], report["auc"]) == (9000, true_auc(rows))
    records = json.dumps([{"label": y, "score": s, "pad": "x" * 150} for y, s in rows])
    assert len(records) > 1_000_000 and score(records)["auc"] == true_auc(rows)


def test_missing_cells(score):
    report = score(spaced("label,score 0,.1 0,.4 1,.35 1,.8 NA,.5 1,NA"))
    assert (report["auc"], report["skipped"]) == (0.75, 2)
    assert score(TEXTBOOK + ",0.5\n1, \n1\nnull,1\n0,NaN\n")["skipped"] == 5
    assert score(json.dumps([{"score": 1}, *RECORDS, {"label": 1, "score": None}]))["skipped"] == 2
    assert score(spaced("label,score NA,.8 EU,.1"), "--pos-label NA")["auc"] == 1


def test_nested_json(score):
    records = [
        {"truth": {"fraud": x["label"]}, "out": {"p": x["score"], "all": [0, x["score"]]}}
        for x in RECORDS
    ]
    for text in (json.dumps(records), "\n".join(map(json.dumps, records))):
        for column in ("out.p", "out.all.1"):
            assert score(text, "--label truth.fraud --score " + column)["auc"] == 0.75


def test_options_for_reading(score, command):
    assert score(TEXTBOOK, "--label 1 --score 2")["rows"] == 4
    assert score(spaced("label,0,1 0,.9,.1 1,.2,.8"), "--label label --score 1")["auc"] == 1
    assert score(TEXTBOOK.encode("utf-16"), "--encoding utf-16")["auc"] == 0.75
    text = spaced("label,score Ok,1 ok,3 Fault,2 fault,4 idle,0")
    printed = command("score a --pos-label FAULT", a=text)
    assert "0.8333" in printed and "'Fault' in 2 rows" in printed and "'idle' in 1 row" in printed
    report = score(text, "--pos-label falut")
    assert report["auc"] is None and "no positives" in report["notes"][0]


def test_labels_in_another_file(score, refusal, command):
    scores, labels = (
        spaced("id,score a,.1 b,.4 c,.35 d,.8 e,.5"),
        spaced("id,label d,1 a,0 c,1 b,0"),
    )
    report = score(scores, "--labels b --on id", b=labels)
    assert (report["auc"], report["matching"]["unmatched_scores"]) == (0.75, 1)
    printed = command(
        "score a --labels b --on id", a=scores + "a,.1\n", b=labels + "d,yes\nz,0\ny,1\n"
    )
    assert "unmatched scores 1, unmatched labels 2, repeated scores 1, repeated labels 1" in printed
    assert "'d' has two different labels" in refusal(
        scores, "--labels b --on id", b=labels + "d,0\n"
    )
    assert (
        score("id,score\n7.0,.1\n8.0,.4\n", "--labels b --on id", b="id,y\n8,1\n7,0E+00\n")["auc"]
        == 1
    )
    assert "b: line 6, column 'label'" in refusal(scores, "--labels b --on id", b=labels + "e,2\n")
    assert "ids match" in refusal(scores, "--labels b --on id", b="id,label\nz,1\n")
    assert "--labels FILE --on COLUMN" in refusal(scores)


@pytest.mark.parametrize(
    ("positives", "negatives", "options"),
    [
        (".35\n.8\n", "0.1\n\n0.4", ""),
        ("error\n0,35\n0,8\n", "0,1\n0,4\n", "--decimal comma"),
        ("id,score\na,.35\nb,.8\n", ",score\n0,.1\n1,.4\n", ""),
        ("a.wav .35\nb.wav .8\n", "c.wav,.1\nd.wav,.4\n", "--score 2"),
    ],
)
def test_one_file_for_each_class(command, positives, negatives, options):
    report = command(
        f"score --positives p --negatives n {options} --json", p=positives, n=negatives
    )
    assert (report["auc"], report["rows"]) == (0.75, 4)


def test_a_list_of_scores_that_could_be_two_columns(command):
    message = command("score --positives p --negatives n", 2, p="1,87\n2,90\n", n="3,5\n")
    assert "--score 2 (or --decimal comma)" in message


def periods(report):
    return [(row["name"], row["auc"]) for row in report["periods"]]


@pytest.mark.parametrize(
    ("period", "name"),
    [("hour", "2027-01-03T23"), ("day", "2027-01-03"), ("week", "2026-W53"), ("month", "2027-01")],
)
def test_times(score, period, name):
    times = [
        "2027-01-03T23:30:00Z",
        "2027-01-04 00:30:00.123456789+01:00",
        "2027-01-03T19:45-0330",
        "20270103T2330",
        "2026-W53-7T23",
        "2027/01/03 23:30",
        "2027/1/4 0:30 +01",
        "3 Jan 2027 23:30:01 UTC",
        "03-JAN-2027 23:30",
        '"January 3, 2027 23:30"',
        "1799019000",
        "1799019000000",
        "1.799019e18",
    ]
    text = "label,score,t\n" + lines((i % 2, i, time) for i, time in enumerate(times))
    # Each form also stands alone, since a column of one form may take a shortcut.
    for rows in (text, *[f"label,score,t\n0,1,{time}\n" for time in times]):
        assert [x["name"] for x in score(rows, "--time t --period " + period)["periods"]] == [name]


@pytest.mark.parametrize(
    ("times", "time_format"),
    [
        ("202601 202601 202602 202602", "%Y%m"),
        ("46023 46024 46054 46055.5", "excel"),
        ("820540800 820627200 823219200 823305600", "unix-2000"),
        ("20260101120000 20260102120000 20260201120000 20260202120000", "%Y%m%d%H%M%S"),
        ("01/01/2026 02/01/2026 01/02/2026 02/02/2026", "%d/%m/%Y"),
    ],
)
def test_times_that_could_be_several_dates(score, refusal, times, time_format):
    text = "label,score,t\n" + lines(zip((0, 1, 0, 1), (0.1, 0.8, 0.4, 0.35), times.split()))
    message = refusal(text, "--time t --period month")
    assert "--time-format" in message and time_format in message
    report = score(text, "--time t --period month --time-format " + time_format)
    assert periods(report) == [("2026-01", 1), ("2026-02", 0)]


@pytest.mark.parametrize("time", ["2026-01-05+02:00", "2026/01/05 10:00/05", "2026/01/05-10:00"])
def test_a_time_is_read_alike_alone_and_among_other_forms(command, time):
    for more in ("", "1,2,5 Jan 2026\n"):
        rows = f"label,score,t\n0,1,{time}\n{more}"
        assert "line 2" in command("score a --time t", 2, a=rows)


def test_one_column_as_both_score_and_weight(score):
    report = score(spaced("label,score 0,1 1,3 1, 0,2"), "--weight score")
    assert (report["skipped"], report["negatives"], report["positives"]) == (1, 3, 3)


def test_ids_without_a_label_take_no_memory(score):
    peaks = []
    for count in (20000, 100000):
        rows = "id,score\n" + lines((i, i % 10) for i in range(count))
        pathlib.Path("log").write_text(rows)
        tracemalloc.start()
        report = score("id,score\nx,1\n", "log --labels b --on id", b="id,label\n1,0\n2,1\n")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert report["matching"]["unmatched_scores"] == count - 1
    assert peaks[1] < 1.5 * peaks[0]


def test_years_and_time_zones(score, refusal):
    text = spaced("label,score,t 0,1,2026 1,2,2026")
    assert "%Y for a year" in refusal(text, "--time t")
    assert periods(score(text, "--time t --time-format %Y")) == [("2026-01-01", 1)]
    # The first is 00:30 in Paris, and the second names no zone, so it is a time in Paris too.
    text = spaced("label,score,t 0,1,2026-06-30T22:30Z 1,2,2026-07-01T23:30")
    for zone in ("Europe/Paris", "+02:00"):
        assert periods(score(text, "--time t --timezone " + zone)) == [("2026-07-01", 1)]
    assert "'Mars/Olympus' is unknown" in refusal(text, "--time t --timezone Mars/Olympus")
