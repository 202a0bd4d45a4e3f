# SPDX-License-Identifier: MIT
import gzip
import json
import os
import signal
import subprocess
import sys

import pytest
from environments import ROOT
from running import auc_lite
from support import brute_auc, stream

import auc_lite as lib

HEADER = "label,score\n"


def lines(rows):
    return "".join(f"{y},{s!r}\n" for y, s in rows)


def watch(*arguments, **options):
    done = auc_lite("watch", "--json", *arguments, **options)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


def test_an_alarm_and_its_exit_status():
    good, bad = lines(stream(1000)), lines(stream(500, 2, 0))
    events, _ = watch("--baseline", "0.875", stdin=HEADER + good)
    assert events[-1]["auc"] == brute_auc(list(stream(1000)))
    events, _ = watch("--baseline", "0.875", stdin=HEADER + good + bad, status=3)
    (alarm,) = [event for event in events if event["event"] == "alarm"]
    assert 900 < alarm["start"] < alarm["samples"] < 1300


def test_garbled_lines_are_counted_and_passed():
    noise = "rst:0x1,boot:0x13\n"
    text = noise + HEADER + "0,0.1\n1,0.\x00\n1,0.9\n1,0.50,0.3\n" + noise + HEADER + "0,0.2\n"
    events, errors = watch(stdin=text + "x" * 2000000 + "\n1,nan\n1,0.7")
    assert (events[-1]["samples"], events[-1]["garbled"], events[-1]["auc"]) == (4, 6, 1)
    assert "line 4: column 'score'" in errors and "\x00" not in errors


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("5\n7,0,0.1\n8,1,0.9\n", "--label 2 --score 3"),
        ('boot\n{"v": 1}\n{"label": 0, "score": 1}\n{"label": 1, "score": 2}\n', ""),
        ("Title\nt;Label;Score\n0;no;0,9\n9000;yes;0,1\n", "--lower-is-positive --time t"),
    ],
)
def test_other_layouts(text, arguments):
    events, _ = watch(*arguments.split(), stdin=text)
    assert (events[-1]["samples"], events[-1]["auc"]) == (2, 1)


def test_wrong_columns_are_an_error():
    assert "'a', 'b'" in watch(stdin="a,b\n" + lines(stream(100)), status=2)[1]
    assert "--label 1 --score 2" in watch(stdin=lines(stream(3)), status=2)[1]
    assert "--pos-label" in watch(stdin=HEADER + "ok,1\n", status=2)[1]


def test_a_growing_file_counts_each_line_once(tmp_path):
    rows = list(stream(300))
    for text, count in ((rows[:100], 100), (rows[:100], 100), (rows, 300), (rows[250:], 350)):
        (tmp_path / "log").write_text(HEADER + lines(text))
        events, _ = watch("log", "--state", "state", cwd=tmp_path)
        assert events[-1]["samples"] == count
    assert lib.load(tmp_path / "state").get() == brute_auc(rows + rows[250:])
    assert (
        "--window" in watch("log", "--state", "state", "--window", "5", cwd=tmp_path, status=2)[1]
    )


def test_a_damaged_state_is_left_alone(tmp_path):
    (tmp_path / "state").write_text("precious")
    assert (
        "cannot resume"
        in watch("--state", "state", stdin=HEADER + "0,1\n", cwd=tmp_path, status=2)[1]
    )
    assert (tmp_path / "state").read_text() == "precious"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("source", ["pipe", "file"])
def test_it_prints_as_lines_come_and_saves_on_a_signal(source, number, tmp_path):
    log, state = tmp_path / "log", tmp_path / "state"
    log.touch()
    command = [sys.executable, "-m", "auc_lite", "watch", "--state", state, "--every", "2"]
    command += [log, "--follow"] if source == "file" else []
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process, log.open("a") as file:
        out = file if source == "file" else process.stdin
        print(HEADER + "0,0.1\n1,0.9", file=out, flush=True)
        assert "AUC 1.0000" in process.stdout.readline()
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == ("", 0)
    assert lib.load(state).positives == 1


def test_resuming_waits_for_whole_lines_and_keeps_its_direction(tmp_path):
    log = tmp_path / "log"
    for text, count in (("1,0.5\n0,1", 1), ("1,0.5\n0,1e-5\nscore,label\n0.7,1\n", 3)):
        log.write_text(HEADER + text)
        assert watch(log, "--state", tmp_path / "state")[0][-1]["samples"] == count
    log.write_text(log.read_text() + "0.2,0\n")
    last = watch(log, "--state", tmp_path / "state")[0][-1]
    assert (last["samples"], last["auc"]) == (4, 1)
    assert (
        "another" in watch(log, "--state", tmp_path / "state", "--lower-is-positive", status=2)[1]
    )
    log.write_text(log.read_text() + "nan,0\n")
    assert "no line was a sample" in watch(log, "--state", tmp_path / "state", status=2)[1]


def watching(*arguments):
    command = [sys.executable, "-m", "auc_lite", "watch", "--every", "2", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=ROOT, text=True, **pipes)


def test_following_a_log_that_rotates(tmp_path):
    log = tmp_path / "log"
    log.write_text(HEADER + "0,1\n1,2\n")
    with watching(log, "--follow") as process:
        assert "2 samples" in process.stdout.readline()
        log.rename(tmp_path / "old")
        log.write_text(HEADER + "0,3\n1,4\n")
        assert "4 samples  AUC 0.7500" in process.stdout.readline()
        process.terminate()


def test_a_serial_port_with_noise_that_is_unplugged(tmp_path):
    board, port = os.openpty()
    os.write(board, b"label,score\n0,1\n1,2\n")
    with watching(os.ttyname(port), "--state", tmp_path / "state") as process:
        assert "2 samples" in process.stdout.readline()
        os.write(board, b"\x04\r\n0,3\r\n1,4\r\n")
        assert "4 samples" in process.stdout.readline()
        os.close(board)
        os.close(port)
        assert "Traceback" not in process.stderr.read()
    assert lib.load(tmp_path / "state").get() == 0.75


def test_it_resumes_from_a_state_that_a_cut_left_in_the_spare(tmp_path):
    watch("--state", "state", stdin=HEADER + "0,1\n", cwd=tmp_path)
    (tmp_path / "state").rename(tmp_path / "state.saving")
    assert watch("--state", "state", stdin=HEADER + "1,2\n", cwd=tmp_path)[0][-1]["auc"] == 1


def test_it_resumes_on_a_gzipped_pipe(tmp_path):
    command = [sys.executable, "-m", "auc_lite", "watch", "--state", tmp_path / "state"]
    for seed in (1, 2):
        data = gzip.compress((HEADER + lines(stream(50, seed))).encode())
        subprocess.run(command, cwd=ROOT, input=data, capture_output=True, check=True)
    assert lib.load(tmp_path / "state").get() == brute_auc([*stream(50, 1), *stream(50, 2)])
