# SPDX-License-Identifier: MIT
"""MulticlassAUC, and quantised scores. test_cases.py has the cases that all collectors share."""

from support import NAN, brute_auc, contains, fed, near, refused, stream

import auc_lite as lib

CLASSES = ("yes", "no", "noise")


def three_classes(count):
    columns = zip(stream(count, 1), stream(count, 2), stream(count, 3))
    for i, row in enumerate(columns):
        yield (
            CLASSES[i % 5 % 3],
            [s - 0.5 * y + 0.4 * (i % 5 % 3 == k) for k, (y, s) in enumerate(row)],
        )


def test_multiclass_bounds_hold_through_merging_and_saving():
    rows = list(three_classes(150))
    each = [brute_auc([(y == own, s[k]) for y, s in rows]) for k, own in enumerate(CLASSES)]
    other = fed(
        lib.MulticlassAUC(list(CLASSES)[::-1], bins=8), [(y, s[::-1]) for y, s in rows[70:]]
    )
    whole = lib.from_bytes(lib.to_bytes(fed(lib.MulticlassAUC(CLASSES, bins=8), rows[:70])))
    assert whole.merge(other) is whole
    contains(whole.bounds(), sum(each) / 3)
    contains(whole.bounds("weighted"), 0.4 * each[0] + 0.4 * each[1] + 0.2 * each[2])
    contains(lib.confidence_interval(whole["noise"]), each[2])
    assert 0 < whole.bounds()[1] - whole.bounds()[0] < 0.3
    assert (whole["noise"].positives, whole["noise"].negatives) == (30, 120)


def test_a_class_not_seen_yet_is_left_out_and_named():
    many = lib.MulticlassAUC(CLASSES, bins=4)
    near(many.get(), NAN)
    many.update("yes", (3, 1, 0), 0.5)
    many.update("no", {"noise": 0, "yes": 1, "no": 0}, weight=2)
    near([many.get(), many.get("weighted")], [0.5, 0.2])
    assert "not seen yet: 'noise'" in repr(many)
    many.reset()
    assert many["yes"].negatives == 0


def test_multiclass_refusals():
    many = lib.MulticlassAUC(CLASSES, bins=4)
    refused(ValueError, "'maybe'", many.update, "maybe", (1, 2, 3))
    refused(ValueError, "2 scores for 3 classes", many.update, "yes", (1, 2))
    refused(ValueError, "nan", many.update, "yes", (1, 2, NAN))
    refused(ValueError, "not the classes", many.update, "yes", {0: 1, 1: 2, 2: 3})
    refused(TypeError, "row", many.update, "yes", 0.5)
    refused(ValueError, "average", many.get, "micro")
    refused(ValueError, "classes", many.merge, lib.MulticlassAUC(3, bins=2))
    refused(KeyError, "maybe", many.__getitem__, "maybe")
    for classes in (1, ["a"], ["a", "b", "a"], "abc", {"a", "b"}):
        refused((ValueError, TypeError), "classes", lib.MulticlassAUC, classes)
    assert many["yes"].positives == 0


def test_quantised_scores_give_the_exact_auc():
    for low, high, offset in ((-128, 127, -128), (-128, 128, -128), (0, 255, 0), (0, 256, 0)):
        rows = [(y, int(s * 170) + offset) for y, s in stream(200)]
        rows += [(0, offset), (1, offset + 254), (0, offset + 255), (1, offset + 255)]
        grid, want = fed(lib.GridAUC(low, high), rows), brute_auc(rows)
        for exact in (grid, lib.from_bytes(lib.to_bytes(grid)), fed(lib.BucketAUC(), rows)):
            near(exact.bounds(), [want, want])
            assert [row[0] for row in exact.tally()] == sorted({s for _, s in rows})


def test_scores_that_share_a_bucket_are_not_taken_for_ties():
    for bins, scores in ((4, (3, 4)), (4, (3, 3.5)), (2, (0, 1))):
        grid = fed(lib.GridAUC(0, 4, bins=bins), zip((0, 1), scores))
        assert lib.GridAUC(0, 4, bins=bins).merge(grid).bounds() == (0, 1)
