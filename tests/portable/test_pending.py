# SPDX-License-Identifier: MIT
from support import NAN, fed, near, refused

import auc_lite as lib


def test_late_labels():
    pending, auc = lib.PendingScores(), lib.BucketAUC(8)
    for key, score in zip("abcde", (0.2, 0.6, 0.4, 0.8, 0.5)):
        pending.add(key, score)
    labels = zip("dacb", (1, 0, 1, 0))
    near([fed(auc, [(y, pending.pop(key))]).get() for key, y in labels], [NAN, 1, 1, 0.75])
    assert len(pending) == 1 and "e" in pending


def test_a_full_store_drops_the_oldest():
    pending = lib.PendingScores(3)
    for key in (1, b"two", b"3", 1, 4):
        pending.add(key, (0.5, 2**40))
    refused(ValueError, "nan", pending.add, 5, NAN)
    refused(TypeError, "key", pending.add, 1.5, 0.5)
    assert (pending.dropped, pending.pop(b"two"), pending.pop(1)) == (1, None, (0.5, 2**40))
    assert len(pending) == 2


def test_labels_that_find_no_score_are_counted():
    pending = lib.PendingScores(1)
    pending.add("a", 0.5)
    pending.add("b", 0.25)
    assert [pending.pop(key, -1) for key in "abb"] == [-1, 0.25, -1]
    assert (pending.missed, lib.from_bytes(lib.to_bytes(pending)).missed) == (2, 2)
