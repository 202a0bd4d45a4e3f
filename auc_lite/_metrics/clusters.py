# SPDX-License-Identifier: MIT
"""Error bars for rows that come in clusters, such as a patient's, or that have sampling weights.

Clusters are independent of each other though their rows are not. So each cluster's pull on the
AUC is added up first, and the variance is the sum of the squares (Obuchowski, 1997).
"""

from math import sqrt

from .._input.columns import checked_columns, rows_by_group
from .._platform import NAN, const, divide
from .._platform.lists import accumulate, add, gather, mul, ne, sort_order, sub
from .._tally.tally import tally_of_columns
from .distributions import critical_z, last_where, normal_score
from .intervals import Estimate

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, SupportsFloat

    from .._input.rules import Label
    from .._tally.tally import Tally

# A class's *effective* number of clusters is how many of equal size would be worth as much.
LEAST_CLUSTERS = 2.5  # With fewer effective ones in either class, their spread tells nothing.


def row_placements(
    is_positive: bytearray, scores: "list[float]", counts: "list[int] | None"
) -> "tuple[Tally, list[int]]":
    """The Tally, and each row's share of the positives' points, per unit of its own count."""
    order = sort_order(scores)
    order = [i for i in order if counts[i]] if counts else order
    ranked = gather(scores, order)
    tally = tally_of_columns(gather(is_positive, order), ranked, counts and gather(counts, order))
    _, negatives, positives = tally.columns()
    # A negative gives points to the positives above it, and a positive takes them from below.
    above, below = list(accumulate(reversed(positives)))[::-1], list(accumulate(negatives))
    by_class = [
        list(map(sub, map(add, through, through), tied))
        for through, tied in ((above, positives), (below, negatives))
    ]
    placed = [0] * len(scores)
    for i, row in zip(order, accumulate(map(ne, ranked, ranked[:1] + ranked))):
        placed[i] = by_class[is_positive[i]][row]
    return tally, placed


def cluster_variance(
    placed: "list[int]", classes: "list[list[int]]", clusters: "list[list[int]] | None"
) -> "tuple[float, list[float]]":
    """The variance of an AUC with these placements, and each class's effective number of clusters.

    `classes` has each row's count as a negative, then as a positive. `clusters` has the rows of
    each cluster, or is None if each row is its own.
    """
    totals, points = list(map(sum, classes)), sum(map(mul, placed, classes[1]))
    pulls, effective = [0.0] * len(clusters or placed), []
    for total, counts in zip(totals, classes):
        earned = list(map(mul, placed, counts))
        if clusters:
            earned, counts = ([sum(gather(x, rows)) for rows in clusters] for x in (earned, counts))
        scale = 2 * totals[0] * totals[1] * total
        for i, count in enumerate(counts):
            if 0 < count < total:
                # A cluster has pulled the AUC towards itself, and the root makes up for that.
                pull = divide(abs(earned[i] * total - points * count), scale)
                pull *= sqrt(divide(total, total - count))
                pulls[i] += pull if earned[i] * total > points * count else -pull
        effective.append(divide(total * total, sum(map(mul, counts, counts))))
    return sum(map(mul, pulls, pulls)), effective


def class_counts(is_positive: bytearray, counts: "list[int] | None") -> "list[list[int]]":
    """Each row's count as a negative, and as a positive."""
    counts = counts or [1] * len(is_positive)
    positives = list(map(mul, counts, is_positive))
    return [list(map(sub, counts, positives)), positives]


def robust_interval(
    y_true: "Iterable[Label]",
    y_score: "Iterable[SupportsFloat]",
    level: float = 0.95,
    *,
    clusters: "Iterable[Label] | None" = None,
    sample_weight: "Iterable[SupportsFloat] | None" = None,
    pos_label: "Label" = None,
) -> "tuple[float, float]":
    """(low, high) for the AUC, where `clusters` names each row's patient, machine or user.

    Weights are sampling weights: a row kept 1 time in 10 has weight 10, and is still one row of
    evidence. With too few clusters to tell, the answer is (0.0, 1.0).
    """
    z = critical_z(level)
    is_positive, scores, counts, _ = checked_columns(y_true, y_score, sample_weight, pos_label)
    groups = None if clusters is None else rows_by_group(clusters, len(scores), "clusters")
    classes = class_counts(is_positive, counts)
    if not all(map(any, classes)):
        return NAN, NAN
    tally, placed = row_placements(is_positive, scores, counts)
    variance, sizes = cluster_variance(placed, classes, groups)
    fewest = min(sizes)
    if fewest < LEAST_CLUSTERS:
        return 0.0, 1.0
    if groups:
        as_rows, rows = cluster_variance(placed, classes, None)
        if fewest < 8:  # So few clusters may agree by luck.
            variance = max(variance, as_rows)
        if variance:  # Clusters whose rows differ are worth more than one row each.
            sizes = [min(max(n * as_rows / variance, least), n) for least, n in zip(sizes, rows)]
    estimate = Estimate(tally.pairs(), variance, round(sizes[0]), round(sizes[1]))
    t = last_where(lambda t: normal_score(t, fewest - 1) <= z, 0.0, 1000.0)
    return estimate.reach(0, t), estimate.reach(1, t)
