# SPDX-License-Identifier: MIT
"""Merging saved states."""

import pytest

import auc_lite as lib

from .made_up import HEADER


def fed(collector, labels, scores):
    collector.update_many(labels, scores)
    return collector


@pytest.fixture
def fleet(tmp_path):
    (tmp_path / "fleet").mkdir()
    return tmp_path / "fleet"


def test_a_folder_of_different_collectors(command, fleet, tmp_path):
    command("score a --save fleet/a", a=HEADER + "0,.1\n1,.2\n")
    lib.save(fed(lib.WindowAUC(), [0, 1], [0.8, 0.9]), fleet / "b")
    lib.save(lib.RollingAUC(), fleet / "c")
    report = command("merge fleet --save all --json")
    assert (report["auc"], report["bounds"], report["within_auc"]) == (0.75, [0.75, 0.75], 1)
    assert [row["auc"] for row in report["devices"]] == [1, 1, None]
    assert lib.load(tmp_path / "all").get() == 0.75
    assert "counted again" in command("merge fleet --save fleet/all", 2)
    assert "twice" in command("merge all ./all", 2)
    for state, words in (
        (lib.GridAUC(0, 1), "GridAUC"),
        (lib.DriftMonitor(), "no AUC"),
        (lib.BucketAUC(pos_label="x"), "pos_label"),
        (lib.MulticlassAUC(3), "classes"),
    ):
        lib.save(state, tmp_path / "odd")
        message = command("merge all odd", 2)
        assert words in message and "odd" in message
    assert "a: this is not" in command("merge a", 2)
    assert "open it with merge" in command("score all", 2)


@pytest.mark.parametrize(
    "names", ["fleet", "fleet/a fleet/a.saving fleet/b.saving", "fleet/a fleet/b"]
)
def test_a_device_whose_only_good_file_is_its_spare(command, fleet, names):
    for name, scores in (("a", [0.1, 0.2]), ("a.saving", [0.1, 0.2]), ("b.saving", [0.8, 0.9])):
        (fleet / name).write_bytes(lib.to_bytes(fed(lib.BucketAUC(), [0, 1], scores)))
    report = command(f"merge {names} --json")
    assert (report["auc"], report["positives"]) == (0.75, 2)


def test_a_file_with_all_of_a_device_s_objects(command, fleet):
    lib.save((lib.DriftMonitor(), fed(lib.BucketAUC(), [0, 1], [0.1, 0.2])), fleet / "a")
    lib.save([fed(lib.BucketAUC(), [0, 1], [0.8, 0.9]), lib.PendingScores()], fleet / "b")
    assert command("merge fleet --json")["auc"] == 0.75
    lib.save((fed(lib.BucketAUC(), [0, 1], [0.8, 0.9]), lib.WindowAUC()), fleet / "b")
    assert "--item" in command("merge fleet", 2)
    assert command("merge fleet --item 1 --json")["auc"] == 0.75


def test_many_classes(command, fleet, tmp_path):
    labels = [0, 0, 1, 1, 2, 2, 2]
    rows = [(90, -20, -70), (10, 30, -40), (20, 25, -45), (-60, 100, -40), (-30, -10, 40)]
    rows += [(15, -50, -42), (-100, -90, 127)]
    for start in (0, 1):
        lib.save(fed(lib.MulticlassAUC(3), labels[start::2], rows[start::2]), fleet / str(start))
    report = command("merge fleet --save all --json")
    assert [row["auc"] for row in report["classes"]] == [4 / 5, 9 / 10, 5 / 6]
    assert report["auc"] == pytest.approx(38 / 45) == lib.load(tmp_path / "all").get()
    assert "fleet/1" in command("merge fleet")
