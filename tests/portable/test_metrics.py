# SPDX-License-Identifier: MIT
"""Metrics where there is no reference value: undefined results, sketches and bad arguments."""

from support import INF, NAN, brute_auc, contains, fed, near, refused, stream

import auc_lite as lib


def test_undefined_is_nan():
    for tally in (lib.Tally.from_samples([1, 1], [0.1, 0.2]), lib.BucketAUC(4)):
        results = [lib.average_precision(tally), lib.ks_statistic(tally), lib.standard_error(tally)]
        results += [lib.partial_auc(tally, 0.5), lib.best_threshold(tally).threshold]
        results += [lib.at_threshold(tally, 0.1).fpr, lib.at_threshold(tally, INF).precision]
        results += [lib.compare_auc(tally, tally).p, lib.within_auc([tally])]
        results += lib.confidence_interval(tally) + lib.mann_whitney(tally)
        near(results, [NAN] * 13)
        refused(ValueError, "both classes", lib.fit_platt, tally)


def test_bad_arguments():
    tally = lib.Tally.from_samples([0, 1], [0.1, 0.2])
    refused(TypeError, "Tally.from_samples", lib.ks_statistic, [0, 1])
    refused(ValueError, "max_fpr", lib.partial_auc, tally, 0)
    refused(ValueError, "level", lib.confidence_interval, tally, 95)
    refused(ValueError, "method", lib.confidence_interval, tally, method="wald")
    refused(ValueError, "nan", lib.at_threshold, tally, NAN)
    refused(ValueError, "not both", lib.best_threshold, tally, max_fpr=0.1, min_recall=0.9)
    refused(ValueError, "neither", lib.auc, [0, 1, 0.5], [0, 1, 1])
    refused(ValueError, "nan", lib.fit_isotonic(tally), NAN)


def test_perfect_separation_still_has_width():
    tally = lib.Tally.from_samples([0] * 20 + [1] * 20, range(40))
    low, high = lib.confidence_interval(tally)
    assert 0.75 < low < 0.95 and high == 1
    assert lib.confidence_interval(tally, method="delong") == (1, 1)
    same = lib.compare_auc(tally, tally)
    assert same.low < 0 < same.high and same.p > 0.99
    near(lib.delong_test([0, 0, 1, 1], range(4), range(4)), [0, 1])


def test_a_sketch_interval_takes_in_its_bounds():
    sketch = fed(lib.BucketAUC(4), stream(300))
    low, high = lib.confidence_interval(sketch)
    assert low < sketch.bounds()[0] < sketch.bounds()[1] < high
    assert not sketch.tally().exact
    assert sketch.tally().auc() == sketch.get() == lib.partial_auc(sketch, 1)


def test_a_comparison_agrees_with_its_interval():
    good, poor = fed(lib.BucketAUC(32), stream(300)), fed(lib.BucketAUC(32), stream(300, 2, 0.25))
    result = lib.compare_auc(good, poor)
    assert 0 < result.low < result.difference < result.high and result.p < 0.05
    near(lib.compare_auc(poor, good).high, -result.low, 1e-5)


def test_feature_auc():
    columns = {"noise": [1, 2, 2, 1], "falls": [4, 3, 2, 1], "weak": [1, 3, 2, 4]}
    assert lib.feature_auc([0, 0, 1, 1], columns) == [("falls", 0), ("weak", 0.75), ("noise", 0.5)]
    refused(ValueError, "'bad', row 1", lib.feature_auc, [0, 1], {"bad": [1, NAN]})


def test_within_auc_weighs_by_pairs():
    a = lib.Tally.from_samples([0, 1], [5, 6], [0.5, 2])
    b = lib.Tally.from_samples([0, 0, 0, 1], [1, 2, 3, 0])
    near([lib.within_auc([a, b]), lib.within_auc([b, a])], [0.25, 0.25])


def test_the_weightings_of_groups():
    labels = [0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 1, 1, 1, 1]
    scores = [0.2, 0.9, 0.1, 0.4, 0.35, 0.8, 0.5, 0.6, 0.7, 0.1, 0.55, 0.65, 0.3, 0.4]
    users = "aabbbbccccccdd"
    rows = [[row[:2] for row in zip(labels, scores, users) if row[2] == user] for user in "abcd"]
    sources = [fed(lib.BucketAUC(8), own) for own in rows]
    for weighting, want in (("samples", 7 / 12), ("equal", 25 / 36), ("pairs", 1 / 2)):
        for weights in (None, [0.375] * 14):
            options = {"weighting": weighting, "sample_weight": weights}
            near(lib.grouped_auc(labels, scores, list(users), **options), want)
        near(lib.within_auc(sources, weighting), want)
    near([lib.grouped_auc(labels, scores, list(users)), lib.within_auc(sources)], [7 / 12, 1 / 2])
    refused(ValueError, "weighting", lib.within_auc, sources, "users")
    refused(ValueError, "row 1", lib.grouped_auc, [0, 1], [0, 1], ["a", None])
    refused(ValueError, "3 rows", lib.grouped_auc, [0, 1], [0, 1], [1, 1, 1])


def test_too_few_clusters_never_give_a_narrow_interval():
    labels, scores = zip(*stream(200))
    for count in (1, 2):
        clusters = [i % count for i in range(200)]
        assert lib.robust_interval(labels, scores, clusters=clusters) == (0, 1)
        near(lib.delong_test(labels, scores, labels, clusters=clusters), [NAN, NAN])
    agreeing = lib.delong_test([0, 1] * 3, [0, 1] * 3, [1, 0] * 3, clusters=[0, 0, 1, 1, 2, 2])
    near(agreeing, [NAN, NAN])
    # Here each cluster's pull through its negative is undone by that through its positive.
    a, b = [1, 0, 0, 0, 1, 1], [0, 0, 0, 1, 0, 1]
    near(lib.delong_test([0, 1] * 3, a, b, clusters=[0, 0, 1, 1, 2, 2]), [NAN, NAN])
    perfect = lib.robust_interval(labels, labels, clusters=[i % 5 for i in range(200)])
    assert perfect[0] < 0.7 and perfect[1] == 1


def test_repeating_rows_within_their_cluster_adds_no_evidence():
    labels, scores = zip(*stream(60))
    once = lib.robust_interval(labels, scores)
    near(lib.robust_interval(labels * 4, scores * 4, clusters=list(range(60)) * 4), once, 0.01)
    near(lib.robust_interval(labels, scores, sample_weight=[2.5] * 60), once, 1e-5)
    near(lib.confidence_interval(lib.Tally.from_samples(labels, scores)), once, 0.02)


def test_platt_does_not_mind_the_scale():
    labels, scores = [0, 0, 1, 0, 1, 1], [0, 1, 2, 3, 4, 5]
    want = lib.fit_platt(lib.Tally.from_samples(labels, scores))(4)
    for offset, scale in ((1e6, 1), (0, 1e-30), (0, 1e30)):
        fit = lib.fit_platt(lib.Tally.from_samples(labels, [offset + x * scale for x in scores]))
        near(fit(offset + 4 * scale), want, 1e-5)


def test_bounds_hold_in_any_order():
    rows = list(stream(200))
    want = brute_auc(rows)
    ranked = sorted(rows, key=lambda row: row[1])
    inwards = [ranked[~(i // 2) if i % 2 else i // 2] for i in range(200)]
    for bins in (2, 5, 32):
        for order in (rows, ranked, ranked[::-1], inwards):
            contains(fed(lib.BucketAUC(bins), order).bounds(), want)
            halves = [fed(lib.BucketAUC(bins), half) for half in (order[:100], order[100:])]
            contains(halves[0].merge(halves[1]).bounds(), want)
        near(fed(lib.BucketAUC(bins), ranked).get(), want)


def test_sorting_ordered_input_is_not_quadratic():
    class Counted:
        comparisons = 0

        def __init__(self, value):
            self.value = value

        def __lt__(self, other):
            Counted.comparisons += 1
            return self.value < other.value

    module = (
        __import__("auc_lite._platform.lists", None, None, ["x"])
        if hasattr(lib, "__path__")
        else lib
    )
    for values in (range(300), range(300, 0, -1), [7] * 300):
        Counted.comparisons = 0
        order = module.sort_order([Counted(value) for value in values])
        assert all(values[a] <= values[b] for a, b in zip(order, order[1:]))
        assert sum(order) == sum(range(300))
        assert Counted.comparisons < 6000
