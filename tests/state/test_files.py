# SPDX-License-Identifier: MIT
"""`save` on CPython. tests/board/power_cuts.py does the same on a board's file systems."""

import fcntl
import os
import subprocess
import sys
import tracemalloc

import pytest
from environments import ROOT

import auc_lite as lib
from auc_lite._state.files import load_with_note, save_with_note


class Cut(Exception):
    pass


def holding(count):
    sketch = lib.BucketAUC()
    sketch.update(1, 0.5, count)
    return sketch


def test_a_state_that_a_board_left_in_the_spare_is_found(tmp_path, monkeypatch):
    path = tmp_path / "state"
    lib.save(holding(2), tmp_path / "state.saving")
    path.write_bytes(b"AUCL")
    assert lib.load(path).positives == 2

    def cut(file):
        os.ftruncate(file, 5)
        raise Cut

    monkeypatch.setattr(os, "fsync", cut)
    with pytest.raises(Cut):
        lib.save(holding(3), path)
    assert lib.load(path).positives == 2
    assert os.listdir(tmp_path) == ["state"]


def test_a_cut_first_save_is_a_missing_file(tmp_path):
    (tmp_path / "state.saving").write_bytes(b"AUC")
    with pytest.raises(FileNotFoundError):
        lib.load(tmp_path / "state")


def test_links_and_permissions_stay(tmp_path):
    lib.save(holding(1), tmp_path / "state")
    (tmp_path / "state").chmod(0o600)
    (tmp_path / "link").symlink_to("state")
    lib.save(holding(2), tmp_path / "link")
    assert lib.load(tmp_path / "state").positives == 2
    assert (tmp_path / "state").stat().st_mode & 0o777 == 0o600


def test_processes_that_save_to_one_path_leave_one_whole_state(tmp_path):
    program = (
        "import sys, auc_lite as lib\n"
        "window = lib.WindowAUC(int(sys.argv[1]))\n"
        "window.update_many([1] * window.size, range(window.size))\n"
        "for _ in range(60):\n"
        "    lib.save(window, sys.argv[2])\n"
        "    assert lib.load(sys.argv[2]).positives in (10, 3000)\n"
    )
    commands = [
        [sys.executable, "-c", program, size, tmp_path / "state"] for size in ("10", "3000")
    ]
    processes = [subprocess.Popen(command, cwd=ROOT) for command in commands]
    assert [process.wait() for process in processes] == [0, 0]
    assert os.listdir(tmp_path) == ["state"]


def test_macos_is_asked_to_flush_the_drive(tmp_path, monkeypatch):
    requests = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: requests.append(request))
    lib.save(holding(1), tmp_path / "state")
    assert requests == [51]


def test_a_note_travels_with_the_state(tmp_path):
    save_with_note(holding(2), tmp_path / "state", b"\0note" * 100)
    assert lib.load(tmp_path / "state").positives == 2
    assert load_with_note(tmp_path / "state")[1] == b"\0note" * 100


def test_a_state_that_declares_a_huge_size_takes_no_memory():
    tracemalloc.start()
    huge = [lib.WindowAUC(10**7), lib.BucketAUC(10**5), lib.PendingScores(10**8)]
    assert lib.from_bytes(lib.to_bytes(huge))[0].size == 10**7
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e6
