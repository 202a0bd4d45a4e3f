# SPDX-License-Identifier: MIT
"""DeLong's variance and the rank tests. Sums are exact ints, so nothing overflows or cancels."""

from math import sqrt

from ._columns import checked_columns
from ._compat import NAN, const, divide, ratio
from ._lists import accumulate, add, as_list, compress, gather, mul, ne, sort_order, sub
from ._metrics import tally_of
from ._normal import two_sided_p, z_score
from ._tally import tally_in_order

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterable, Sequence

    from ._source import Source
    from ._tally import Tally


def require_whole(unit: int) -> None:
    if unit > 1:
        raise ValueError("intervals and tests read weights as repeat counts: they must be whole")


def _placements(others: "list[int]", wanted: "list[int]") -> "list[int]":
    """For each wanted row, twice the others below it plus those in it."""
    through = list(compress(accumulate(others), wanted))
    return list(map(sub, map(add, through, through), compress(others, wanted)))


def _variance_of_mean(values: "list[int]", counts: "list[int]", scale: int) -> float:
    """The sampling variance of the mean of values / scale, each value repeated its count."""
    size = sum(counts)
    weighted = list(map(mul, values, counts))
    spread = size * sum(map(mul, weighted, values)) - sum(weighted) ** 2
    return ratio(spread, size * size * (size - 1) * scale * scale)


def delong_variance(tally: "Tally") -> float:
    """NaN with fewer than two samples of either class."""
    require_whole(tally._unit)
    if tally._variance is None:
        tally._variance = sum(
            _variance_of_mean(_placements(others, own), list(compress(own, own)), 2 * sum(others))
            for own, others in (
                (tally._negatives, tally._positives),
                (tally._positives, tally._negatives),
            )
        )
    return tally._variance


def _sample_placements(
    sides: "Sequence[int]", scores: "list[float]", counts: "list[int] | None"
) -> "list[int]":
    order = sort_order(scores)
    tally = tally_in_order(order, sides, scores, counts)
    every = [1] * len(tally)
    by_side = _placements(tally._positives, every), _placements(tally._negatives, every)
    if counts:
        order = [i for i in order if counts[i]]
    ranked = gather(scores, order)
    placed = [0] * len(scores)
    for i, row in zip(order, accumulate(map(ne, ranked, ranked[:1] + ranked))):
        placed[i] = by_side[sides[i]][row]
    return placed


def delong_test(
    y_true: "Iterable[object]",
    score_a: "Iterable[Any]",
    score_b: "Iterable[Any]",
    *,
    sample_weight: "Iterable[Any] | None" = None,
    pos_label: object = None,
) -> "tuple[float, float]":
    """(z, two-sided p) for two models on the same samples; z > 0 when `score_a` ranks better."""
    labels = as_list(y_true)
    weights = None if sample_weight is None else as_list(sample_weight)
    placed = []
    for column in (score_a, score_b):
        sides, scores, counts, unit = checked_columns(labels, column, weights, pos_label)
        require_whole(unit)
        placed.append(_sample_placements(sides, scores, counts))
    gains = list(map(sub, *placed))
    counts = counts or [1] * len(gains)
    positives = list(map(mul, counts, sides))
    negatives = list(map(sub, counts, positives))
    n, p = sum(negatives), sum(positives)
    if min(n, p) < 2:
        return NAN, NAN
    variance = sum(
        _variance_of_mean(list(compress(gains, own)), list(compress(own, own)), 2 * others)
        for own, others in ((positives, n), (negatives, p))
    )
    gain = sum(map(mul, gains, positives))
    z = z_score(divide(abs(gain), 2 * n * p), sqrt(variance))
    return -z if gain < 0 else z, two_sided_p(z)


def mann_whitney(source: "Source") -> "tuple[float, float]":
    """(U of the positives, two-sided p), by the normal approximation.

    Corrected for ties and for continuity, as SciPy's `mannwhitneyu(method="asymptotic")` is.
    """
    tally = tally_of(source)
    require_whole(tally._unit)
    low, high, pairs = tally._pairs()
    if not pairs:
        return NAN, NAN
    size = sum(tally._totals())
    ties = list(map(add, tally._negatives, tally._positives))
    untied = size**3 - sum(map(mul, ties, map(mul, ties, ties)))
    # z * z is (|U - np/2| - 1/2)^2 over np * untied / (12 size (size - 1)), here in quarters of U.
    excess = max(abs(low + high - pairs) - 2, 0)
    z = sqrt(divide(3 * excess * excess * size * (size - 1), 2 * pairs * untied)) if untied else 0
    return divide(low + high, 4), two_sided_p(z)
