# SPDX-License-Identifier: MIT
"""Curves and the areas under them. A sample is called positive if its score >= the threshold."""

from .._input.rules import checked_number
from .._platform import INF, NAN, const, divide, ratio
from .._platform.lists import accumulate, add, compress, mul, shares, sub
from .._tally.tally import tally_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.source import Source
    from .._tally.tally import Tally


def from_the_top(tally: "Tally") -> "tuple[list[int], list[int], list[float]]":
    """False positives, true positives and thresholds, from above every score down to the lowest."""
    scores, negatives, positives = tally.columns()
    return (
        list(accumulate([0] + negatives[::-1])),
        list(accumulate([0] + positives[::-1])),
        [INF] + scores[::-1],
    )


def leads(tally: "Tally") -> "list[int]":
    """TPR - FPR at each score from the top down, multiplied by the number of pairs."""
    (_, negatives, positives), (n, p, _) = tally.columns(), tally.totals()
    gains = map(mul, reversed(positives), [n] * len(tally))
    losses = map(mul, reversed(negatives), [p] * len(tally))
    return list(accumulate(map(sub, gains, losses)))


def _precisions(false: "list[int]", true: "list[int]") -> "list[float]":
    return list(map(divide, true, map(add, false, true)))


def roc_points(source: "Source") -> "list[tuple[float, float, float]]":
    """(FPR, TPR, threshold) for each threshold, from (0, 0, inf) to (1, 1, the lowest score)."""
    false, true, thresholds = from_the_top(tally_of(source))
    return list(zip(shares(false, false[-1]), shares(true, true[-1]), thresholds))


def pr_points(source: "Source") -> "list[tuple[float, float, float]]":
    """(recall, precision, threshold) for each score, from the highest to the lowest."""
    false, true, thresholds = from_the_top(tally_of(source))
    return list(zip(shares(true[1:], true[-1]), _precisions(false[1:], true[1:]), thresholds[1:]))


def checked_fpr(max_fpr: float) -> float:
    if not 0 < checked_number(max_fpr, "max_fpr") <= 1:
        raise ValueError("max_fpr %r must be above 0 and at most 1" % max_fpr)
    return float(max_fpr)


def partial_auc(source: "Source", max_fpr: float, standardized: bool = True) -> float:
    """The area under the ROC curve up to `max_fpr`.

    When standardized (McClish), chance is 0.5 and perfect is 1, as in scikit-learn and pROC.
    """
    max_fpr = checked_fpr(max_fpr)
    tally = tally_of(source)
    negatives, positives, _ = tally.totals()
    if max_fpr == 1 or not (negatives and positives):
        return tally.auc()
    points = false = true = 0
    for n, p in zip(*map(reversed, tally.columns()[1:])):
        if n:
            if divide(false + n, negatives) > max_fpr:
                break
            points += n * (2 * true + p)
            false += n
        true += p
    width = max_fpr - divide(false, negatives)  # What is left cuts the last row's slope.
    height = divide(true, positives) + divide(p, positives) * width / divide(n, negatives) / 2
    area = divide(points, 2 * negatives * positives) + width * height
    if not standardized:
        return area
    return (1 + (area / max_fpr - max_fpr / 2) / (1 - max_fpr / 2)) / 2


def average_precision(source: "Source") -> float:
    """The mean precision at the positives' own scores. It is NaN if a class is missing."""
    tally = tally_of(source)
    (_, negatives, positives), (all_negatives, all_positives, unit) = (
        tally.columns(),
        tally.totals(),
    )
    if not (all_negatives and all_positives):
        return NAN
    gains = positives[::-1]
    false = list(compress(accumulate(reversed(negatives)), gains))
    found = list(compress(gains, gains))
    true = list(accumulate(found))
    # The samples of a range are mixed and not tied, so take the precision at its middle positive.
    rows = compress(zip(reversed(tally.range_rows()), reversed(negatives), gains), gains)
    for i, (is_range, n, p) in enumerate(rows):
        if is_range:
            false[i] = 2 * false[i] - n
            true[i] = 2 * true[i] - max(p - unit, 0)
    return min(1.0, sum(map(mul, shares(found, all_positives), _precisions(false, true))))


def ks_statistic(source: "Source") -> float:
    """The greatest |TPR - FPR|, which is the two-sample Kolmogorov-Smirnov statistic."""
    tally = tally_of(source)
    negatives, positives, _ = tally.totals()
    lead = leads(tally) or [0]
    return ratio(max(max(lead), -min(lead)), negatives * positives)
