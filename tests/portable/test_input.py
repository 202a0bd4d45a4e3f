# SPDX-License-Identifier: MIT
"""The input rules, in everything that takes samples."""

from array import array

from support import INF, NAN, fed, near, refused

import auc_lite as lib

# (label, score, the error, words in its message). Each follows a negative 0 and a positive 1.
REFUSED = (
    (None, 0.5, ValueError, "missing"),
    (NAN, 0.5, ValueError, "missing"),
    (2, 0.5, ValueError, ""),
    ("1", 0.5, ValueError, ""),
    (-1, 0.5, ValueError, ""),
    ([1], 0.5, TypeError, "one value"),
    (1, NAN, ValueError, "not finite"),
    (0, -INF, ValueError, "not finite"),
    (1, "0.5", TypeError, "not a number"),
    (1, None, TypeError, "not a number"),
    (1, [0.5], TypeError, "one value"),
)
# Each of these is a third sample that leaves the AUC at 1.
ACCEPTED = ((True, 0.75), (1.0, 1), (1, True), (False, 0), (0.0, -0.0), (0, 0.125))
REFUSED_WEIGHTS = (-1, -0.5, NAN, INF, "2", None)


def collectors(**options):
    yield lib.BucketAUC(8, **options)
    yield lib.GridAUC(0, 1, bins=16, **options)
    yield lib.WindowAUC(8, **options)


def every_update():
    """(object, how to give it one sample, how to give it columns), for all that take samples."""
    for obj in list(collectors()) + [lib.DriftMonitor()]:
        yield obj, obj.update, obj.update_many
    timed = lib.RollingAUC(1, 2, bins=4)
    yield timed, lambda y, s: timed.update(y, s, 5), lambda y, s: timed.update_many(y, s, 5)
    many = lib.MulticlassAUC(2, bins=4)
    yield (
        many,
        lambda y, s: many.update(y, (0.5, s)),
        lambda y, s: many.update_many(y, [(0.5, x) for x in s]),
    )


def every_function():
    """Each function of a column of labels and one of scores."""
    yield from (lib.roc_auc_score, lib.average_precision_score, lib.Tally.from_samples)
    yield from (lib.roc_curve, lib.precision_recall_curve, lib.robust_interval)
    yield lambda y, s, **options: lib.delong_test(y, s, s, **options)
    yield lambda y, s, **options: lib.grouped_auc(y, s, [7] * len(y), **options)
    yield lambda y, s, **options: lib.feature_auc(y, {"a": s}, **options)


def test_everything_refuses_the_same_samples_and_is_left_unchanged():
    for obj, update, update_many in every_update():
        update_many([0, 1], [0.25, 0.5])
        before = lib.to_bytes(obj)
        for label, score, kind, words in REFUSED:
            refused(kind, words, update, label, score)
            refused(kind, words, update_many, [label], [score])
        assert lib.to_bytes(obj) == before
    for function in every_function():
        for label, score, kind, words in REFUSED:
            refused(kind, words, function, [0, 1, label], [0.25, 0.5, score])
        refused(ValueError, "row 2", function, [0, 1, 1], [0.2, 0.6, NAN])
        refused(ValueError, "length", function, [0, 1, 1], [0.2, 0.6])


def test_everything_accepts_the_same_samples():
    for label, score in ACCEPTED:
        labels, scores = [0, 1, label], [0.25, 0.5, score]
        plain = [0, 1, int(label)], [0.25, 0.5, float(score)]
        for (one, update, _), (many, _, update_many) in zip(every_update(), every_update()):
            list(map(update, labels, scores))
            update_many(*plain)
            assert repr(one) == repr(many)
        for function in every_function():
            near(numbers_in(function(labels, scores)), numbers_in(function(*plain)))
        assert lib.roc_auc_score(labels, scores) == 1


def numbers_in(result):
    if isinstance(result, (list, tuple, lib.Tally)):
        return [number for item in result for number in numbers_in(item)]
    return [] if isinstance(result, str) or result == INF else [result]


def test_everything_treats_weights_the_same():
    weighted = lib.BucketAUC(4), lib.GridAUC(0, 1, bins=4), lib.MulticlassAUC(2, bins=4)
    for weight in REFUSED_WEIGHTS:
        kind = ValueError if isinstance(weight, (int, float)) else TypeError
        for obj, score in zip(weighted, (0.5, 0.5, (0.5, 0.5))):
            refused(kind, "weight", obj.update, 1, score, weight)
            refused(kind, "weight", obj.update_many, [1], [score], [weight])
        for function in every_function():
            refused(kind, "weight", function, [0, 1], [0, 1], sample_weight=[1, weight])
    for function in every_function():
        refused(ValueError, "length", function, [0, 1], [0.2, 0.6], sample_weight=[1])
    refused(TypeError, "argument", lib.WindowAUC(2).update, 1, 0.5, 2)


def test_weights_that_are_all_zero_give_nan():
    for zeros in ([0, 0, 0], [0.0, 0.0, 0.0]):
        for function in every_function():
            result = function([0, 1, 1], [0, 1, 2], sample_weight=zeros)
            numbers = numbers_in(result.auc() if isinstance(result, lib.Tally) else result)
            assert any(number != number for number in numbers), function
        rows = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
        for average in ("macro", "weighted", "micro", "samples"):
            near(lib.roc_auc_score(rows, rows, sample_weight=zeros, average=average), NAN)
        near(lib.roc_auc_score([0, 1, 2], rows, sample_weight=zeros, multi_class="ovr"), NAN)


def test_average_precision_refuses_a_pos_label_that_is_not_one_of_the_two():
    for labels, pos_label in ((["a", "b"], "c"), ([0, 1], 2), ([0, 2], 1), (["a", "b"], 1)):
        function = lib.average_precision_score
        refused(ValueError, "pos_label", function, labels, [0, 1], pos_label=pos_label)


def test_multiclass_rows_need_not_be_probabilities():
    rows = [(90, -20, -70), (10, 30, -40), (20, 25, -45), (-60, 100, -40)]
    rows += [(-30, -10, 40), (15, -50, -42), (-100, -90, 127)]
    labels = [0, 0, 1, 1, 2, 2, 2]
    for table in (rows, [array("f", row) for row in rows], [array("b", row) for row in rows]):
        each = lib.roc_auc_score(labels, table, multi_class="ovr", average=None)
        near(each, [4 / 5, 9 / 10, 5 / 6])
        many = lib.MulticlassAUC(3, bins=8)
        many.update_many(labels, table)
        near([many[label].get() for label in many.classes], each)
        near([many.get(), many.get("weighted")], [38 / 45, 59 / 70])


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
