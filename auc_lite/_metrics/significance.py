# SPDX-License-Identifier: MIT
"""Tests of whether two models differ, and of whether one is better than chance."""

from math import sqrt

from .._input.columns import checked_columns
from .._input.rows import as_list, one_column
from .._platform import NAN, const, divide
from .._platform.lists import add, by_class, mul, sub
from .._tally.tally import tally_of
from .clusters import LEAST_CLUSTERS, cluster_numbers, cluster_variance, placements
from .distributions import normal_score, two_sided_p, z_score
from .variance import require_whole, variance_of_mean

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, SupportsFloat

    from .._input.rules import Label
    from .._tally.source import Source


def delong_test(
    y_true: "Iterable[Label]",
    score_a: "Iterable[SupportsFloat]",
    score_b: "Iterable[SupportsFloat]",
    *,
    clusters: "Iterable[Label] | None" = None,
    sample_weight: "Iterable[SupportsFloat] | None" = None,
    pos_label: "Label" = None,
) -> "tuple[float, float]":
    """(z, two-sided p) for two models on the same samples. z > 0 when `score_a` ranks better.

    With `clusters`, which names each row's patient, machine or user, weights are sampling
    weights and p comes from Student's t. Too few samples or clusters to tell give NaN.
    """
    labels = as_list(one_column(y_true))
    weights = None if sample_weight is None else as_list(one_column(sample_weight))
    placed = []
    for column in (score_a, score_b):
        is_positive, scores, row_counts, unit = checked_columns(labels, column, weights, pos_label)
        counts = by_class(is_positive, row_counts or [1] * len(scores))
        placed.append(list(placements(is_positive, scores, counts)))
    groups = None if clusters is None else cluster_numbers(clusters, is_positive)
    if groups is None:
        require_whole(unit)
    n, p = map(sum, counts)
    if min(n, p) < 2:
        return NAN, NAN
    gains = [list(map(sub, a, b)) for a, b in zip(*placed)]
    variance = 0.0
    for own, own_gains, size, others in zip(counts, gains, (n, p), (p, n)):
        earned = list(map(mul, own_gains, own))
        gain = sum(earned)  # It is the same for both classes.
        variance += variance_of_mean(size, gain, sum(map(mul, earned, own_gains)), others)
    if groups:
        variance, sizes = cluster_variance(gains, counts, groups)
        # Clusters that all agree exactly show that there are too few, not that it is certain.
        if min(sizes) < LEAST_CLUSTERS or (gain and not variance):
            return NAN, NAN
    z = z_score(divide(abs(gain), 2 * n * p), sqrt(variance))
    return -z if gain < 0 else z, two_sided_p(normal_score(z, min(sizes) - 1) if groups else z)


def mann_whitney(source: "Source") -> "tuple[float, float]":
    """(U of the positives, two-sided p), by the normal approximation.

    It is corrected for ties and for continuity, like SciPy's `mannwhitneyu(method="asymptotic")`.
    """
    tally = tally_of(source)
    least, most, negatives, positives, unit = tally.pairs()
    require_whole(unit)
    pairs, size = negatives * positives, negatives + positives
    if not pairs:
        return NAN, NAN
    ties = list(map(add, *tally.columns()[1:])) if len(tally) < size else []
    untied = size**3 - (sum(map(mul, ties, map(mul, ties, ties))) or size)
    # z * z is (|U - pairs/2| - 1/2)^2 over pairs * untied / (12 size (size - 1)).
    excess = max(abs(least + most - 2 * pairs) - 2, 0)  # In quarters of U.
    z = sqrt(divide(3 * excess * excess * size * (size - 1), 4 * pairs * untied)) if untied else 0
    return divide(least + most, 4), two_sided_p(z)
