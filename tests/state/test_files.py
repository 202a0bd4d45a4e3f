# SPDX-License-Identifier: MIT
"""`save` on CPython. tests/board/power_cuts.py does the same on a board's file systems."""

import os

import pytest

import auc_lite as lib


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
