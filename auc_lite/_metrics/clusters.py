# SPDX-License-Identifier: MIT
"""Error bars for rows that come in clusters, such as a patient's, or that have sampling weights.

Clusters are independent of each other though their rows are not. So each cluster's pull on the
AUC is added up first, and the variance is the sum of the squares (Obuchowski, 1997).
"""

from math import sqrt

from .._input.columns import checked_columns, rows_by_group
from .._platform import INF, NAN, const, divide
from .._platform.lists import accumulate, add, by_class, gather, mul, shares, sort_order
from .distributions import critical_z, last_where, normal_score
from .intervals import Estimate

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, Iterator, SupportsFloat

    from .._input.rules import Label

    ByClass = list[list[int]]  # A number for each of the negatives' rows, and of the positives'.

# A class's *effective* number of clusters is how many of equal size would be worth as much.
LEAST_CLUSTERS = 2.5  # With fewer effective ones in either class, their spread tells nothing.


def placements(
    is_positive: bytearray, scores: "list[float]", counts: "ByClass"
) -> "Iterator[list[int]]":
    """For each class, the points that the positives earn in each row's pairs, per unit of count."""
    ranked = by_class(is_positive, scores)
    orders = list(map(sort_order, ranked))
    ranked = [gather(own, order) + [INF] for own, order in zip(ranked, orders)]
    for side in (0, 1):
        others = ranked[1 - side]
        # A positive takes its points from the negatives below it, and a negative gives them to
        # the positives above it. `beyond[i]` counts those, if i of the others are below the row.
        others_counts = gather(counts[1 - side], orders[1 - side])
        beyond = list(accumulate([0] + (others_counts if side else others_counts[::-1])))
        if not side:
            beyond.reverse()
        placed, below, through = [0] * len(orders[side]), 0, 0
        for row, score in zip(orders[side], ranked[side]):
            while others[below] < score:
                below += 1
            if through < below:
                through = below
            while others[through] == score:
                through += 1
            placed[row] = beyond[below] + beyond[through]
        yield placed


def cluster_numbers(clusters: "Iterable[Label]", is_positive: bytearray) -> "ByClass":
    """Each row's cluster, as a number from 0."""
    numbers = [0] * len(is_positive)
    for number, rows in enumerate(rows_by_group(clusters, len(numbers), "clusters")):
        for row in rows:
            numbers[row] = number
    return by_class(is_positive, numbers)


def cluster_variance(
    placed: "ByClass", counts: "ByClass", clusters: "ByClass | None"
) -> "tuple[float, list[float]]":
    """The variance of an AUC with these placements, and each class's effective number of clusters.

    If `clusters` is None, each row is its own.
    """
    totals, pulls, effective = list(map(sum, counts)), [], []
    for side in (0, 1):
        own, sizes, total = placed[side], counts[side], totals[side]
        points, most = sum(map(mul, own, sizes)), 2 * totals[1 - side]
        if clusters:
            sizes, earned = ([0] * (max(map(max, clusters)) + 1) for _ in range(2))
            for cluster, placement, count in zip(clusters[side], own, counts[side]):
                sizes[cluster] += count
                earned[cluster] += placement * count
        effective.append(divide(total * total, sum(map(mul, sizes, sizes))))
        if effective[side] < LEAST_CLUSTERS:
            return NAN, effective
        weights, whole = shares(sizes, total), most * total
        if clusters:  # Each is rounded only once, so that the two classes' can cancel exactly.
            excess = (x * total - points * size for x, size in zip(earned, sizes))
            shifts = [divide(abs(x), whole * total) * (1 if x > 0 else -1) for x in excess]
        else:
            auc = divide(points, whole)
            shifts = [(mean - auc) * w for mean, w in zip(shares(own, most), weights)]
        # A cluster has pulled the AUC towards itself, and the root makes up for that.
        pulls.append([shift / sqrt(1 - w) for shift, w in zip(shifts, weights)])
    together = list(map(add, *pulls)) if clusters else pulls[0] + pulls[1]
    return sum(map(mul, together, together)), effective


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
    is_positive, scores, row_counts, _ = checked_columns(y_true, y_score, sample_weight, pos_label)
    groups = None if clusters is None else cluster_numbers(clusters, is_positive)
    counts = by_class(is_positive, row_counts or [1] * len(scores))
    n, p = map(sum, counts)
    if not (n and p):
        return NAN, NAN
    placed = list(placements(is_positive, scores, counts))
    variance, sizes = cluster_variance(placed, counts, groups)
    fewest = min(sizes)
    if fewest < LEAST_CLUSTERS:
        return 0.0, 1.0
    if groups:
        as_rows, rows = cluster_variance(placed, counts, None)
        if fewest < 8:  # So few clusters may agree by luck.
            variance = max(variance, as_rows)
        if variance:  # Clusters whose rows differ are worth more than one row each.
            sizes = [
                min(max(most * as_rows / variance, least), most) for least, most in zip(sizes, rows)
            ]
    points = sum(map(mul, placed[1], counts[1]))
    estimate = Estimate((points, points, n, p, 1), variance, round(sizes[0]), round(sizes[1]))
    t = last_where(lambda t: normal_score(t, fewest - 1) <= z, 0.0, 1000.0)
    return estimate.reach(0, t), estimate.reach(1, t)
