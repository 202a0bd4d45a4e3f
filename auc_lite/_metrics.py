# SPDX-License-Identifier: MIT
"""Curves and areas of any collector or Tally. Positive is score >= threshold."""

from ._compat import INF, NAN, const, divide, ratio
from ._lists import accumulate, add, compress, mul, shares, sub
from ._rules import checked_real

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._source import Source
    from ._tally import Tally


def tally_of(source: "Source") -> "Tally":
    if not hasattr(source, "tally"):
        kind = type(source).__name__
        raise TypeError("need a collector or Tally, not a %s: see Tally.from_samples" % kind)
    return source.tally()


def from_the_top(tally: "Tally") -> "tuple[list[int], list[int], list[float]]":
    """False positives, true positives and thresholds, from above every score down to the lowest."""
    return (
        list(accumulate([0] + tally._negatives[::-1])),
        list(accumulate([0] + tally._positives[::-1])),
        [INF] + tally._scores[::-1],
    )


def leads(tally: "Tally") -> "list[int]":
    """TPR - FPR at each score from the top down, times the number of pairs. Do not change it."""
    if tally._leads is None:
        n, p = tally._totals()
        gains = map(mul, reversed(tally._positives), [n] * len(tally))
        losses = map(mul, reversed(tally._negatives), [p] * len(tally))
        tally._leads = list(accumulate(map(sub, gains, losses)))
    return tally._leads


def precisions(false: "list[int]", true: "list[int]") -> "list[float]":
    return list(map(divide, true, map(add, false, true)))


def roc_points(source: "Source") -> "list[tuple[float, float, float]]":
    """(FPR, TPR, threshold) for each threshold, from (0, 0, inf) to (1, 1, the lowest score)."""
    false, true, thresholds = from_the_top(tally_of(source))
    return list(zip(shares(false, false[-1]), shares(true, true[-1]), thresholds))


def pr_points(source: "Source") -> "list[tuple[float, float, float]]":
    """(recall, precision, threshold) for each score, from the highest to the lowest."""
    false, true, thresholds = from_the_top(tally_of(source))
    return list(zip(shares(true[1:], true[-1]), precisions(false[1:], true[1:]), thresholds[1:]))


def checked_fpr(max_fpr: float) -> float:
    if not 0 < checked_real(max_fpr, "max_fpr") <= 1:
        raise ValueError("max_fpr %r must be above 0 and at most 1" % max_fpr)
    return float(max_fpr)


def partial_auc(source: "Source", max_fpr: float, standardized: bool = True) -> float:
    """The area under the ROC curve up to `max_fpr`.

    Standardized (McClish), chance is 0.5 and perfect is 1, as in scikit-learn and pROC.
    """
    max_fpr = checked_fpr(max_fpr)
    tally = tally_of(source)
    negatives, positives = tally._totals()
    if max_fpr == 1 or not (negatives and positives):
        return tally.auc()
    twice = false = true = 0
    for n, p in zip(reversed(tally._negatives), reversed(tally._positives)):
        if n:
            if divide(false + n, negatives) > max_fpr:
                break
            twice += n * (2 * true + p)
            false += n
        true += p
    width = max_fpr - divide(false, negatives)  # What is left cuts the last row's slope.
    height = divide(true, positives) + divide(p, positives) * width / divide(n, negatives) / 2
    area = divide(twice, 2 * negatives * positives) + width * height
    if not standardized:
        return area
    return (1 + (area / max_fpr - max_fpr / 2) / (1 - max_fpr / 2)) / 2


def average_precision(source: "Source") -> float:
    """The mean precision at the positives' own scores. NaN if a class is missing."""
    tally = tally_of(source)
    negatives, positives = tally._totals()
    if not (negatives and positives):
        return NAN
    gains = tally._positives[::-1]
    false = list(compress(accumulate(reversed(tally._negatives)), gains))
    found = list(compress(gains, gains))
    true = list(accumulate(found))
    if tally._mixed:
        # A sketch's range of scores is mixed, not tied: take the precision at its middle positive.
        rows = compress(zip(reversed(tally._mixed), reversed(tally._negatives), gains), gains)
        for i, (mixed, n, p) in enumerate(rows):
            if mixed:
                false[i] = 2 * false[i] - n
                true[i] = 2 * true[i] - max(p - tally._unit, 0)
    return min(1.0, sum(map(mul, shares(found, positives), precisions(false, true))))


def ks_statistic(source: "Source") -> float:
    """The greatest |TPR - FPR|: the two-sample Kolmogorov-Smirnov statistic."""
    tally = tally_of(source)
    n, p = tally._totals()
    lead = leads(tally) or [0]
    return ratio(max(max(lead), -min(lead)), n * p)
