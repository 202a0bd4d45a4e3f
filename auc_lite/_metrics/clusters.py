# SPDX-License-Identifier: MIT
"""Error bars for rows that come in clusters, such as a patient's, or that have sampling weights.

Clusters are independent of each other though their rows are not. So each cluster's pull on the
AUC is added up first, and the variance is the sum of the squares (Obuchowski, 1997).
"""

from math import sqrt

from .._input.columns import checked_columns, rows_by_group
from .._platform import NAN, const, divide
from .._platform.lists import by_class, compress, flipped, gather, mul, ne, sort_order
from .distributions import critical_z, last_where, normal_score
from .intervals import Estimate

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, SupportsFloat

    from .._input.rules import Label

# A class's *effective* number of clusters is how many of equal size would be worth as much.
LEAST_CLUSTERS = 2.5  # With fewer effective ones in either class, their spread tells nothing.


def row_placements(
    is_positive: bytearray, scores: "list[float]", counts: "list[int]"
) -> "list[int]":
    """The points that the positives earn in each row's pairs, for each unit of its own count."""
    order, placed = sort_order(scores), [0] * len(scores)
    ranked, classes, counts = (
        gather(scores, order),
        gather(is_positive, order),
        gather(counts, order),
    )
    # A negative gives points to the positives above it, and a positive takes them from below.
    above, below = sum(compress(counts, classes)), 0
    start = negatives = positives = 0
    for end, is_last_of_its_score in enumerate(map(ne, ranked, ranked[1:] + [None]), 1):
        if classes[end - 1]:
            positives += counts[end - 1]
        else:
            negatives += counts[end - 1]
        if is_last_of_its_score:
            while start < end:
                placed[order[start]] = (
                    2 * below + negatives if classes[start] else 2 * above - positives
                )
                start += 1
            above, below, negatives, positives = above - positives, below + negatives, 0, 0
    return placed


def cluster_variance(
    placed: "list[int]",
    is_positive: bytearray,
    counts: "list[int]",
    clusters: "list[list[int]] | None",
) -> "tuple[float, list[float]]":
    """The variance of an AUC with these placements, and each class's effective number of clusters.

    `clusters` has the rows of each cluster, or is None if each row is its own.
    """
    members = flipped(is_positive), is_positive
    totals = [sum(compress(counts, own)) for own in members]
    pulls, effective = [0.0] * len(clusters or placed), []
    for own, total, others in zip(members, totals, reversed(totals)):
        sizes = list(map(mul, counts, own))
        points, earned = sum(map(mul, placed, sizes)), map(mul, placed, sizes)
        if clusters:
            earned = map(sum, map(gather, [list(earned)] * len(clusters), clusters))
            sizes = [sum(gather(sizes, rows)) for rows in clusters]
        scale = 2 * others * total * total
        for i, (size, own_points) in enumerate(zip(sizes, earned)):
            if 0 < size < total:
                excess = own_points * total - points * size
                # A cluster has pulled the AUC towards itself, and the root makes up for that.
                pull = divide(abs(excess), scale) * sqrt(divide(total, total - size))
                pulls[i] += pull if excess > 0 else -pull
        effective.append(divide(total * total, sum(map(mul, sizes, sizes))))
    return sum(map(mul, pulls, pulls)), effective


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
    counts = counts or [1] * len(scores)
    n, p = map(sum, by_class(is_positive, counts))
    if not (n and p):
        return NAN, NAN
    placed = row_placements(is_positive, scores, counts)
    variance, sizes = cluster_variance(placed, is_positive, counts, groups)
    fewest = min(sizes)
    if fewest < LEAST_CLUSTERS:
        return 0.0, 1.0
    if groups:
        as_rows, rows = cluster_variance(placed, is_positive, counts, None)
        if fewest < 8:  # So few clusters may agree by luck.
            variance = max(variance, as_rows)
        if variance:  # Clusters whose rows differ are worth more than one row each.
            sizes = [
                min(max(most * as_rows / variance, least), most) for least, most in zip(sizes, rows)
            ]
    points = sum(compress(map(mul, placed, counts), is_positive))
    estimate = Estimate((points, points, n, p, 1), variance, round(sizes[0]), round(sizes[1]))
    t = last_where(lambda t: normal_score(t, fewest - 1) <= z, 0.0, 1000.0)
    return estimate.reach(0, t), estimate.reach(1, t)
