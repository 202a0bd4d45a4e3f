# SPDX-License-Identifier: MIT
"""Cases with known answers, each a fault that users have met in other AUC code."""

from support import NAN, contains, fed, near, refused

import auc_lite as lib

KNOWN = (
    ((0, 0, 1, 1), (0.1, 0.4, 0.35, 0.8), 0.75),
    ((0, 0, 1, 1), (0, 0, 1, 0), 0.75),
    ((1, 0, 0, 0, 1, 0, 1, 0), (0.9, 0.8, 0.3, 0.1, 0.4, 0.9, 0.66, 0.7), 17 / 30),
    ((1, 1, 0, 0, 1), (0.5, 0.6, 0.55, 0.4, 0.7), 5 / 6),
    ((0, 0, 1, 1), (1e-7, 3e-7, 2e-7, 4e-7), 0.75),
    ((0, 0, 1, 0, 1, 1), (0.0001, 0.0002, 0.0003, 0.9997, 0.9998, 0.9999), 8 / 9),
    ((0, 0, 1, 1), (3.5, 12, 9, 250), 0.75),
    ((0, 0, 1, 1), (0.9, -2, 1.1, 3), 1.0),
    ((0, 0, 0, 1, 1), (0, 0.2, 1, 1, 1), 5 / 6),
    ((0, 0, 0), (0.1, 0.2, 0.3), NAN),
)


def check_everywhere(labels, scores, want, **options):
    rolling = lib.RollingAUC(1, 8, bins=8, **options)
    rolling.update_many(labels, scores, range(len(labels)))
    for source in (
        fed(lib.BucketAUC(8, **options), zip(labels, scores)),
        fed(lib.WindowAUC(8, **options), zip(labels, scores)),
        lib.Tally.from_samples(labels, scores, **options),
        rolling,
    ):
        near((source.get(), source.tally().auc()) + source.bounds(), [want] * 4)
    near(lib.roc_auc_score(labels, scores, **options), want)
    if want == want:
        grid = lib.GridAUC(min(scores), 2 * max(scores), bins=16, **options)
        contains(fed(grid, zip(labels, scores)).bounds(), want)


def test_known_answers():
    for labels, scores, want in KNOWN:
        check_everywhere(labels, scores, want)
    near(fed(lib.GridAUC(0, 1), zip(*KNOWN[8][:2])).get(), 5 / 6)
    assert lib.mann_whitney(lib.Tally.from_samples(*KNOWN[3][:2]))[0] == 5


def test_ints_are_not_rounded():
    check_everywhere((0, 1, 0, 1), (2**60, 2**60 + 1, -(2**60), 2**60 + 2), 1.0)


def test_ties_in_every_order():
    def orders(rows):
        for i, row in enumerate(rows):
            for rest in orders(rows[:i] + rows[i + 1 :]) if len(rows) > 1 else [[]]:
                yield [row] + rest

    for rows in orders([(1, 0.3), (0, 0.7), (1, 0.7), (0, 0.3), (1, 0.9)]):
        labels, scores = zip(*rows)
        check_everywhere(labels, scores, 2 / 3)


def test_one_class_is_named():
    assert "no positives" in repr(fed(lib.BucketAUC(), [(0, 0.1)]))
    assert "no negatives" in repr(fed(lib.WindowAUC(2), [(1, 0.1)]))


def test_a_class_leaves_the_window():
    window = lib.WindowAUC(3)
    rows = zip((0, 1, 0, 0, 0, 1), (0.2, 0.8, 0.3, 0.1, 0.4, 0.35))
    near([fed(window, [row]).get() for row in rows], [NAN, 1, 1, 1, NAN, 0.5])


def test_string_labels():
    labels, scores = ("ok", "ok", "fault", "fault"), (0.2, 0.6, 0.4, 0.8)
    check_everywhere(labels, scores, 0.75, pos_label="fault")
    for function in (lib.roc_auc_score, lib.roc_curve, lib.BucketAUC(4).update_many):
        refused(ValueError, "pos_label", function, labels, scores)


def weighted_collectors():
    return lib.BucketAUC(8), lib.GridAUC(0, 2, bins=64)


def test_weights():
    labels, scores = (0, 0, 1, 1), (0.2, 0.6, 0.4, 0.8)
    for weights in ((2, 1, 1, 4), (0.5, 0.25, 0.25, 1), (2e30, 1e30, 1e-30, 4e-30)):
        near(lib.roc_auc_score(labels, scores, sample_weight=weights), 14 / 15)
        for collector in weighted_collectors():
            collector.update_many(labels, scores, weights)
            near(collector.get(), 14 / 15)
    refused(ValueError, "-1", lib.roc_auc_score, labels, scores, sample_weight=(1, 1, -1, 2))


def test_counts_never_stop_growing():
    for power in (24, 30, 32, 70, 130):
        for collector in weighted_collectors():
            collector.update_many(
                (1, 1, 0, 0), (0.5, 0.95, 0.1, 0.9), (1, 1, 3 << power, 1 << power)
            )
            assert collector.get() == 0.875
            collector.update(0, 0.1)
            assert collector.negatives == (4 << power) + 1
            assert next(iter(collector.tally()))[1] == (3 << power) + 1
            near(lib.standard_error(collector), 0.125, 1e-6)
            assert 0 < lib.mann_whitney(collector)[1] < 1


def test_pairs_past_32_bits():
    for collector in weighted_collectors():
        collector.update_many((0, 0, 1, 1), (0, 1, 1, 2), [100000] * 4)
        assert collector.get() == 0.875


def test_shards():
    for rows in (
        [(0, 0.1), (1, 0.2), (0, 0.8), (1, 0.9)],
        [(0, 0.1), (0, 0.8), (1, 0.2), (1, 0.9)],
    ):
        for a, b in zip(weighted_collectors(), weighted_collectors()):
            before = list(fed(b, rows[2:]).tally())
            assert fed(a, rows[:2]).merge(b) is a
            assert a.get() == 0.75
            assert list(b.tally()) == before


def test_too_few_samples_to_tell():
    tally = lib.Tally.from_samples((0, 1, 0, 1, 0, 1), range(6))
    near([tally.auc(), lib.standard_error(tally) ** 2], [2 / 3, 2 / 27])
    contains(lib.confidence_interval(tally), 0.5)


def test_hanley_and_mcneil_ratings():
    counts = (33, 6, 6, 11, 2, 3, 2, 2, 11, 33)
    tally = lib.Tally.from_samples([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, counts)
    near(tally.auc(), 2642 / 2958)
    near(lib.standard_error(tally), 0.03072, 1e-5)
