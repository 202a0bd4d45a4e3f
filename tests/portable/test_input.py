# SPDX-License-Identifier: MIT
"""The input rules, in everything that takes samples."""

from support import INF, NAN, fed, near, refused

import auc_lite as lib

BAD = (
    (ValueError, "None", None, 0.5),
    (ValueError, "nan", NAN, 0.5),
    (ValueError, "pos_label", 2, 0.5),
    (ValueError, "'1'", "1", 0.5),
    (ValueError, "-1", -1, 0.5),
    (ValueError, "nan", 1, NAN),
    (ValueError, "inf", 0, -INF),
    (TypeError, "'0.5'", 1, "0.5"),
    (TypeError, "None", 1, None),
)


def collectors(**options):
    yield lib.BucketAUC(8, **options)
    yield lib.GridAUC(0, 1, bins=16, **options)
    yield lib.WindowAUC(8, **options)


def test_a_refused_sample_changes_nothing():
    for collector in collectors():
        fed(collector, [(0, 0.2), (1, 0.6)])
        for kind, words, label, score in BAD:
            refused(kind, words, collector.update, label, score)
        collector.update(1, 0.9)
        assert (collector.get(), collector.negatives, collector.positives) == (1, 1, 2)


def test_monitors_refuse_the_same():
    rolling, monitor = lib.RollingAUC(1, 2, bins=4), fed(lib.DriftMonitor(), [(0, 0.2)])
    rolling.update(0, 0.2, now=5)
    for kind, words, label, score in BAD:
        refused(kind, words, rolling.update, label, score, now=99)
        refused(kind, words, monitor.update, label, score)
    refused(ValueError, "time", rolling.update, 1, 0.5, now=NAN)
    assert (rolling.negatives, monitor.samples) == (1, 1)


def test_batches_refuse_the_same_and_name_the_row():
    for function in (lib.roc_auc_score, lib.roc_curve, lib.average_precision_score):
        for kind, _, label, score in BAD:
            refused(kind, "", function, [0, 1, label], [0.2, 0.6, score])
        refused(ValueError, "row 2", function, [0, 1, 1], [0.2, 0.6, NAN])
        refused(ValueError, "length", function, [0, 1, 1], [0.2, 0.6])
        refused(ValueError, "length", function, [0, 1], [0.2, 0.6], sample_weight=[1])
        refused(ValueError, "empty", function, [], [])


def test_update_many_keeps_the_rows_before_a_refusal():
    for wrap in (list, iter):
        for collector in collectors():
            labels, scores = wrap([0, 1, 0, 1]), wrap([0.2, 0.6, NAN, 0.9])
            refused(ValueError, "row 2", collector.update_many, labels, scores)
            refused(ValueError, "row 1", collector.update_many, wrap([1, 1]), wrap([0.7]))
            refused(ValueError, "row 0", collector.update_many, wrap([]), wrap([0.7]))
            assert (collector.negatives, collector.positives) == (1, 2)


def test_what_is_not_a_column():
    for function in (lib.roc_auc_score, lib.Tally.from_samples, lib.WindowAUC(2).update_many):
        refused(TypeError, "dict", function, [0, 1], {0: 0.9, 1: 0.1})
    refused(TypeError, "[0]", lib.Tally.from_samples, [[0], [1]], [0.1, 0.9], pos_label=1)
    refused(ValueError, "row 1", lib.roc_auc_score, [0, None], [0.1, 0.9])


def test_label_spellings():
    for no, yes in ((False, True), (-1, 1), (0.0, 1.0), (-1.0, True)):
        for collector in collectors():
            assert fed(collector, [(no, 0.2), (yes, 0.6), (no, 0.8)]).get() == 0.5
            refused(ValueError, "mixed", collector.update, -1 - no, 0.5)
            collector.reset()
            assert fed(collector, [(-1 - no, 0.5), (yes, 0.6)]).get() == 1


def test_pos_label():
    for collector in collectors(pos_label=0):
        assert fed(collector, [(0, 0.9), (1, 0.1), (-1, 0.2), ("x", 0.3)]).get() == 1
        refused(ValueError, "None", collector.update, None, 0.5)
    refused(ValueError, "nan", lib.BucketAUC, pos_label=NAN)


def test_numeric_labels_follow_scikit_learn():
    assert lib.roc_auc_score([1, 2], [0.1, 0.9]) == 1
    assert lib.average_precision_score([1, 2], [0.1, 0.9]) == 0.5
    refused(ValueError, "pos_label", lib.roc_curve, [1, 2], [0.1, 0.9])
    refused(ValueError, "pos_label", lib.average_precision_score, [0, 2], [0.1, 0.9])
    refused(ValueError, "swapped", lib.roc_auc_score, [0.1, 0.9], [0, 1])
    refused(ValueError, "3 classes", lib.roc_auc_score, [0, 1, 2], [0.1, 0.5, 0.9])
    refused(ValueError, "positive class", lib.roc_auc_score, [0, 1], [[0.9, 0.1], [0.2, 0.8]])
    rows = [[0.5, 0.25, 0.25]] * 3
    refused(ValueError, "multi_class", lib.roc_auc_score, [0, 1, 2], rows)
    assert lib.roc_auc_score([[0], [1]], [[0.1], [0.9]]) == 1


def test_weights():
    for collector in (lib.BucketAUC(8), lib.GridAUC(0, 1, bins=16)):
        collector.update(0, 0.5, 0)
        assert not list(collector.tally())
        for weight in (-1, NAN, INF):
            refused(ValueError, "weight", collector.update, 0, 0.5, weight)
        collector.update_many([0, 1], [0.25, 0.5], [2.0, 0.5])
        assert (collector.negatives, collector.positives) == (2, 0.5)
        for function in (lib.standard_error, lib.confidence_interval, lib.mann_whitney):
            refused(ValueError, "whole", function, collector)


def test_a_grid_refuses_scores_outside_it():
    grid = fed(lib.GridAUC(0, 1), [(0, 0.0), (1, 1.0), (1, 0.99999999)])
    refused(ValueError, "1.5", grid.update, 1, 1.5, 0.5)
    near(lib.mann_whitney(grid)[0], 2)  # The refused weight did not make the counts fractional.


def test_bad_merges():
    grid = lib.GridAUC(0, 1, bins=4)
    for words in ("GridAUC(0.0, 1.0, bins=4)", "GridAUC(0.0, 2.0, bins=4)"):
        refused(ValueError, words, grid.merge, lib.GridAUC(0, 2, bins=4))
    bucket = fed(lib.BucketAUC(4), [(0, 0.1)])
    refused(TypeError, "GridAUC", bucket.merge, grid)
    refused(ValueError, "'x'", bucket.merge, lib.BucketAUC(4, pos_label="x"))
    refused(ValueError, "mixed", bucket.merge, fed(lib.BucketAUC(4), [(-1, 0.1)]))
    assert bucket.negatives == 1


def test_bad_settings():
    for size in (0, -1, 2.5, 10**12):
        for kind in (lib.BucketAUC, lib.WindowAUC, lib.PendingScores):
            refused(ValueError, "whole number", kind, size)
    for low, high in ((1, 1), (1, 0), (0, INF), (NAN, 1)):
        refused(ValueError, "range", lib.GridAUC, low, high)
    refused(ValueError, "baseline", lib.DriftMonitor, 85)
