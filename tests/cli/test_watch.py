# SPDX-License-Identifier: MIT
"""`watch`, as real processes. Each row of a log must count exactly once."""

import gzip
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from environments import ROOT

import auc_lite as lib

from .made_up import HEADER, SAME_AS_TEXTBOOK, TEXTBOOK, lines, rows_of, spaced, true_auc

WATCH = [sys.executable, "-m", "auc_lite", "watch", "--json"]
CRON = "log.csv --state state --window 100000"
LOG = Path("log.csv")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def watch(options="", stdin="", status=0, program=WATCH, **more):
    """Run to the end, and return the last event, with all the `events` and the `errors`."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run(
        [*program, *options.split()], input=data, capture_output=True, timeout=30, **more
    )
    assert done.returncode == status, done.stderr
    events = [json.loads(line) for line in done.stdout.splitlines()]
    return {**(events[-1] if events else {}), "events": events, "errors": done.stderr.decode()}


def heed_signals():
    """A run would otherwise go on ignoring them, if the tests were started in the background."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def watching(options, program=WATCH):
    """Start a run that prints after every sample. It is killed if it outlives the test."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*program, "--every", "1", *options.split()]
    with subprocess.Popen(command, text=True, preexec_fn=heed_signals, **pipes) as run:
        signal.signal(signal.SIGALRM, lambda *_: run.kill())
        signal.alarm(30)
        try:
            yield run
        finally:
            signal.alarm(0)
            run.kill()


def wait_for(run, samples):
    while True:
        event = json.loads(run.stdout.readline())
        if event["samples"] >= samples:
            return event


def append(text, path=LOG):
    with open(path, "a") as file:
        file.write(text)


def rotate(how, header=HEADER):
    """Rotate log.csv as logrotate does. To "compress" is to gzip all but the newest old file."""
    for number in range(40, 0, -1):
        for ending in ("", ".gz"):
            old, new = (Path(f"log.csv.{n}{ending}") for n in (number, number + 1))
            if old.exists():
                old.rename(new)
    if how == "compress" and Path("log.csv.2").exists():
        Path("log.csv.2.gz").write_bytes(gzip.compress(Path("log.csv.2").read_bytes()))
        Path("log.csv.2").unlink()
    (shutil.copy if how == "copy" else os.rename)(LOG, "log.csv.1")
    LOG.write_text(header)


def assert_state_holds(rows):
    saved = lib.load("state")
    assert (saved.positives + saved.negatives, saved.get()) == (len(rows), true_auc(rows))


def test_an_alarm_says_when_and_sets_the_exit_status():
    start = 1_800_000_000  # 2027-01-15T08:00:00Z, and then a row each second.
    rows = [(*row, start + i) for i, row in enumerate(rows_of(10800) + rows_of(3600, 1, 0))]
    LOG.write_text("label,score,t\n" + lines(rows[:10800]))
    assert watch("log.csv --time t --state state")["auc"] == pytest.approx(
        true_auc(rows[:10800]), abs=0.01
    )
    append(lines(rows[10800:]))
    (alarm,) = [
        x
        for x in watch("log.csv --time t --state state", status=3)["events"]
        if x["event"] == "alarm"
    ]
    assert 9000 < alarm["start"] < alarm["samples"] < 13000
    assert "2027-01-15T10:30" < alarm["start_time"] < alarm["alarm_time"]
    raised = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(start + alarm["samples"] - 1))
    assert alarm["alarm_time"] == raised
    still = subprocess.run(
        [*WATCH[:-1], *"log.csv --time t --state state".split()], capture_output=True
    )
    assert still.returncode == 3 and f"raised {raised}".encode() in still.stdout


def test_status_lines_show_the_window_at_their_own_sample():
    rows = rows_of(9000)
    events = watch("--window 500 --every 2000", HEADER + lines(rows))["events"]
    ends = [2000, 4000, 6000, 8000, 9000]
    assert [(x["samples"], x["auc"]) for x in events] == [
        (n, true_auc(rows[n - 500 : n])) for n in ends
    ]


def test_garbled_lines_are_counted_and_passed():
    noise = "rst:0x1,boot:0x13\n"
    text = noise + HEADER + "0,0.1\n1,0.\x00\n1,0.9\n1,0.50,0.3\n" + noise + HEADER + "0,0.2\n"
    end = watch(stdin=text + "x" * 2000000 + '\n1,nan\n1,"0.\n1,0.6\n1,0.7')
    assert (end["samples"], end["garbled"], end["auc"]) == (5, 7, 1)
    assert "line 4: column 'score'" in end["errors"] and "\x00" not in end["errors"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("5\n7,0,0.1\n8,1,0.9\n", "--label 2 --score 3"),
        (
            'boot\n{"v": 1}\n{"label": 0, "score": 1}\n{"la\n{"label": 1, "score": 2}\n',
            "",
        ),
        (
            "Title\nt;Label;Score\n0;no;0,9\n9000;yes;0,1\n",
            "--lower-is-positive --time t --time-format unix",
        ),
    ],
)
def test_other_layouts(text, options):
    end = watch(options, text)
    assert (end["samples"], end["auc"]) == (2, 1)


def test_it_reads_every_file_as_score_does():
    for text in SAME_AS_TEXTBOOK:
        end = watch(stdin=text)
        assert (end["samples"], end["auc"]) == (4, 0.75), text


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("a,b\n" + lines(rows_of(100)), "", "'a', 'b'"),
        (lines(rows_of(3)), "", "--label 1 --score 2"),
        (HEADER + "ok,1\n", "", "--pos-label"),
        (spaced('label,score 0,987 1,"1,234"'), "", "--decimal"),
        (spaced("label,truth,score 0,0,.1 0,1,.4 1,1,.7"), "", "both 'label' and 'truth'"),
        (
            "label,score,t\n" + lines((i % 2, i, 1_800_000_000 - i) for i in range(300)),
            "--time t",
            "newest first",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_misread_log_is_refused_and_nothing_is_saved(text, options, words):
    LOG.write_text(text)
    assert words in watch("log.csv --state state " + options, status=2)["errors"]
    assert not os.path.exists("state")


@pytest.mark.parametrize(("stray", "usual"), [("-1", "0"), ("0", "-1")])
def test_one_unknown_label_does_not_condemn_the_good_rows(stray, usual):
    LOG.write_text(spaced(f"label,score {stray},.9 1,.35 1,.8" + f" {usual},.1 {usual},.4" * 2))
    end = watch(CRON)
    assert (end["samples"], end["garbled"], end["auc"]) == (6, 1, 0.75)
    append(f"{stray},.9\n1,.9\n")
    assert watch(CRON)["samples"] == 7


def test_a_growing_log_waits_for_whole_lines():
    LOG.write_text("")
    for text, count in (
        ("", 0),
        (HEADER + "1,0.5\n0,1", 1),
        ("", 1),
        ("e-5\nscore,label\n0.7,1\n", 3),
    ):
        append(text)
        assert watch(CRON)["samples"] == count
    append("0.2,0\n")
    assert watch(CRON)["auc"] == 1
    append("x,0\n")
    assert "line 7" in watch(CRON, status=2)["errors"]
    assert "No such file" in watch("typo/log.csv --state state", status=2)["errors"]
    with LOG.open() as redirected:
        append("0.9,1\n")
        subprocess.run(
            [*WATCH, "--state", "state"], stdin=redirected, capture_output=True, check=True
        )
    assert_state_holds([(1, 0.5), (0, 0), (1, 0.7), (0, 0.2), (1, 0.9)])


def test_it_resumes_only_with_the_same_columns_and_settings():
    LOG.write_text(spaced("label,score,other,flag 0,.1,.9,1 1,.8,.2,0"))
    watch(CRON)
    before = Path("state").read_bytes()
    append("0,.3,.5,1\n")
    for options in (
        "--score other",
        "--label flag",
        "--lower-is-positive",
        "--pos-label 0",
        "--baseline 0.9",
        "--window 5",
    ):
        errors = watch("log.csv --state state " + options, status=2)["errors"]
        assert options.split()[0] in errors and Path("state").read_bytes() == before
    assert watch(CRON + " --score 2 --label LABEL")["samples"] == 3


@pytest.mark.parametrize("header", [HEADER, ""])
@pytest.mark.parametrize("how", ["rename", "copy", "compress"])
def test_rotation_between_runs(how, header):
    rows = rows_of(700)
    Path("log.csv.1").write_text(HEADER + "1,-9\n")  # From before the first run.
    LOG.write_text(HEADER + lines(rows[:100]))
    watch(CRON)
    append(lines(rows[100:200]))
    rotate(how, header)
    assert watch(CRON)["samples"] == 200  # The new log has no rows yet to know it by.
    for start in (200, 300, 400):
        append(lines(rows[start : start + 100]))
        rotate(how, header)
    append(lines(rows[500:550]) + HEADER + lines(rows[550:600]))  # As after a restart.
    assert watch(CRON)["errors"] == ""
    append(lines(rows[600:]))
    watch(CRON)
    assert_state_holds(rows)


def test_rotation_before_the_first_row_and_halfway():
    rows = rows_of(300)
    LOG.write_text(HEADER)
    watch(CRON)
    append(lines(rows[:100]))
    rotate("rename")
    LOG.unlink()  # Renamed, and not yet begun again.
    assert watch(CRON)["samples"] == 100
    append(lines(rows[100:200]))
    os.rename("log.csv.1", "log.csv.2")
    shutil.copy(LOG, "log.csv.1")  # Copied, and not yet emptied.
    assert watch(CRON)["samples"] == 200
    LOG.write_text(HEADER + lines(rows[200:]))
    watch(CRON)
    assert_state_holds(rows)


def test_a_writer_that_keeps_its_offset_and_another_log_in_the_folder():
    rows = rows_of(30000)
    with LOG.open("w") as writer:  # Not for appending, as with `>` in a shell.
        writer.write(HEADER)
        for start in (0, 10000, 20000):
            print(lines(rows[start : start + 10000]), file=writer, flush=True)
            if start:
                rotate("copy", "")
            else:
                watch(CRON)
    Path("log-2.csv").write_text(TEXTBOOK)
    assert watch(CRON)["errors"] == ""
    assert_state_holds(rows)


def test_a_rotated_file_that_is_gone_is_reported():
    LOG.write_text(TEXTBOOK)
    watch(CRON)
    LOG.write_text(HEADER + "0,0.2\n")
    end = watch(CRON)
    assert end["samples"] == 5 and "rows may be missing" in end["errors"]
    assert watch(CRON)["errors"] == ""
    rotate("rename", "label,other\n0,0.3\n")
    assert "--score" in watch(CRON, status=2)["errors"]


@pytest.mark.parametrize("how", ["rename", "copy"])
def test_following_a_log_that_rotates(how):
    rows = rows_of(400)
    LOG.write_text(HEADER + lines(rows[:50]))
    with watching(CRON + " --follow") as run:
        wait_for(run, 50)
        run.send_signal(signal.SIGSTOP)  # So that it meets a new log that is longer than the old.
        append(lines(rows[50:100]))
        rotate(how, "")
        append(lines(rows[100:300]))
        run.send_signal(signal.SIGCONT)
        wait_for(run, 300)
        rotate(how)
        append(lines(rows[300:350]), "log.csv.1")  # The writer has not reopened the log yet.
        append(lines(rows[350:]))
        wait_for(run, 400)
        run.terminate()
        assert (run.stderr.read(), run.wait()) == ("", 0)
    assert_state_holds(rows)


def test_kills_at_random_moments():
    rng, rows = random.Random(1), rows_of(26000)
    LOG.write_text(HEADER + lines(rows[:2000]))
    watch(CRON)
    for start in range(2000, len(rows), 2000):
        append(lines(rows[start : start + 2000]))
        if rng.random() < 0.5:
            rotate(rng.choice(["rename", "copy"]), rng.choice([HEADER, ""]))
        with watching(CRON + " --follow") as run:
            run.stdout.readline()
            time.sleep(rng.random() * 0.05)
    watch(CRON)
    assert_state_holds(rows)
    assert [name for name in os.listdir() if "state" in name and name != "state"] == [".state.lock"]


def test_a_full_disk_keeps_the_old_state_and_loses_no_row():
    rows = rows_of(2000)
    LOG.write_text(HEADER + lines(rows[:100]))
    watch(CRON)
    append(lines(rows[100:]))
    limit = (os.path.getsize("state") + 100,) * 2
    watch(CRON, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert_state_holds(rows[:100])
    watch(CRON)
    assert_state_holds(rows)


def test_a_second_run_on_the_same_state_is_refused():
    LOG.write_text(TEXTBOOK)
    with watching(CRON + " --follow") as run:
        wait_for(run, 4)
        assert "another watch" in watch(CRON, status=2)["errors"]
    assert watch(CRON)["samples"] == 4


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("source", ["", "log.csv --follow"])
def test_it_prints_as_lines_come_and_saves_on_a_signal(source, number):
    LOG.touch()
    with watching(source + " --state state") as run, LOG.open("a") as file:
        for count, text in enumerate((HEADER + "0,0.1", "1,0.9", "1,0"), 1):
            print(text, file=file if source else run.stdin, flush=True)
            wait_for(run, count)
        run.send_signal(number)
        assert (run.stderr.read(), run.wait()) == ("", 0)
    assert lib.load("state").get() == 0.5


def test_it_outlives_a_hang_up_under_nohup():
    LOG.write_text(TEXTBOOK)
    with watching("log.csv --follow", ["nohup", *WATCH]) as run:
        wait_for(run, 4)
        run.send_signal(signal.SIGHUP)
        append("1,0.9\n")
        assert wait_for(run, 5)["event"] == "status"


@pytest.mark.skipif(not os.path.isdir("/proc/self/fd"), reason="needs Linux's list of open files")
def test_it_does_not_hold_the_log_open_while_it_waits():
    def holds_log(pid):
        listing = subprocess.run(["ls", "-l", f"/proc/{pid}/fd"], capture_output=True, text=True)
        return "log.csv" in listing.stdout

    LOG.write_text(TEXTBOOK)
    with watching("log.csv --follow") as run:
        wait_for(run, 4)
        assert not all(holds_log(run.pid) for _ in range(500))


def test_a_serial_port_with_noise_that_is_unplugged():
    board, port = os.openpty()
    os.write(board, b"label,score\n0,1\n1,2\n")
    with watching(os.ttyname(port) + " --state state") as run:
        wait_for(run, 2)
        os.write(board, b"\x04\r\n0,3\r\n1,4\r\n")
        wait_for(run, 4)
        os.close(board)
        os.close(port)
        assert "Traceback" not in run.stderr.read()
    assert lib.load("state").get() == 0.75


def test_a_serial_port_where_python_has_no_termios():
    board, port = os.openpty()
    os.write(board, TEXTBOOK.encode())
    code = "import sys; sys.modules['termios'] = None; import auc_lite.__main__"
    with watching(os.ttyname(port), [sys.executable, "-c", code, "watch", "--json"]) as run:
        assert wait_for(run, 4)["auc"] == 0.75
    os.close(board)
    os.close(port)


def test_a_damaged_state_is_left_alone_and_a_spare_is_used():
    Path("state").write_text("precious")
    assert "cannot resume" in watch("--state state", TEXTBOOK, status=2)["errors"]
    assert Path("state").read_text() == "precious"
    os.remove("state")
    watch("--state state", gzip.compress((HEADER + "0,1\n").encode()))
    os.rename("state", "state.saving")
    assert watch("--state state", HEADER + "1,2\n")["auc"] == 1


def test_the_two_files_of_release_0_1_still_resume():
    for name in ("log.csv", "state", "state.watch"):
        shutil.copy(Path(__file__).parent / "release_0_1" / name, name)
    append("0,0.2\n1,0.3\n")
    end = watch("log.csv --state state")
    assert (end["samples"], end["auc"], end["baseline"], end["errors"]) == (6, 7 / 9, 0.8, "")
    assert not os.path.exists("state.watch")
    assert watch("log.csv --state state")["samples"] == 6
