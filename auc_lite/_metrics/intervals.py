# SPDX-License-Identifier: MIT
"""Error bars on an AUC, and on the difference between two."""

from math import sqrt

from .._platform import NAN, const, divide, ratio
from .distributions import critical_z, last_where, two_sided_p
from .record import Record
from .variance import delong_variance

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.source import Pairs, Source


def standard_error(source: "Source") -> float:
    """DeLong's standard error of the AUC. NaN with fewer than two samples of either class."""
    return sqrt(delong_variance(source)[1])


class Estimate:
    """An AUC from `n` negatives and `p` positives, and how far the truth may be from it.

    The interval keeps each AUC whose own variance, in Hanley and McNeil's model, puts the
    estimate within z standard errors of it (Newcombe's method 5). The model is scaled to the
    measured variance, so that it fits ties and any shape of score. docs/metrics.md has more.
    """

    def __init__(self, pairs: "Pairs", variance: float, n: int, p: int) -> None:
        least, most, points = pairs[0], pairs[1], 2 * pairs[2] * pairs[3]
        self.auc, self.variance = ratio(least + most, 2 * points), variance
        self.bounds = ratio(least, points), ratio(most, points)
        self.smaller_class = min(n, p, 1 << 60)
        if self.smaller_class:
            self.per_pair, self.per_sample = divide(1, n * p), divide(n + p - 2, 2 * n * p)

    def model(self, auc: float) -> float:
        shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
        return auc * (1 - auc) * (self.per_pair + self.per_sample * shape)

    def reach(self, end: int, z: float) -> float:
        """The end of the interval that lies towards `end`, which is 0 or 1."""
        start, model = self.bounds[end], self.model(self.auc)
        scale = self.variance / model if model and self.variance == self.variance else 1
        # The measured variance rests on the misranked samples, and is often too small when they
        # are few. So it is averaged with a prior: twice the model towards 0.5, half of it away.
        misranked = self.smaller_class * min(self.auc, 1 - self.auc)
        prior, weight = (0.5, 0.25) if abs(end - self.auc) < 0.5 else (2, 1)
        room = z * z * (scale * misranked + prior * weight) / (misranked + weight)
        return last_where(lambda auc: (auc - start) ** 2 <= room * self.model(auc), start, end)


def _estimate(source: "Source", method: str) -> Estimate:
    if method not in ("score", "delong"):
        raise ValueError("method %r must be 'score' or 'delong'" % (method,))
    pairs, variance = delong_variance(source)
    n, p = pairs[2:4]
    is_known = min(n, p) > (method == "delong")
    return Estimate(pairs, variance, n * is_known, p)


def confidence_interval(
    source: "Source", level: float = 0.95, *, method: str = "score"
) -> "tuple[float, float]":
    """(low, high) for the AUC of the population that these independent samples came from.

    The default holds its level on small samples and near 1. `method="delong"` is pROC's plain
    interval, which does not. A sketch's interval starts from its bounds.
    """
    z, estimate = critical_z(level), _estimate(source, method)
    if not estimate.smaller_class:
        return NAN, NAN
    if method == "score":
        return estimate.reach(0, z), estimate.reach(1, z)
    margin = z * sqrt(estimate.variance)
    return max(0.0, estimate.bounds[0] - margin), min(1.0, estimate.bounds[1] + margin)


class Comparison(Record):
    """The first AUC minus the second, an interval for that, and the two-sided p of no change."""

    def __init__(self, difference: float, low: float, high: float, p: float) -> None:
        self.difference = difference
        self.low = low
        self.high = high
        self.p = p


def compare_auc(
    source_a: "Source", source_b: "Source", level: float = 0.95, *, method: str = "score"
) -> Comparison:
    """Compare the AUCs of different samples, such as two periods or two devices.

    The two `confidence_interval`s are squared and added (Newcombe), and `p` is the level at
    which the result touches 0. `method="delong"` is the unpaired DeLong test.
    """
    critical = critical_z(level)
    a, b = _estimate(source_a, method), _estimate(source_b, method)
    if not (a.smaller_class and b.smaller_class):
        return Comparison(a.auc - b.auc, NAN, NAN, NAN)

    def limit(end: int, z: float) -> float:
        start_a, start_b = a.bounds[end], b.bounds[1 - end]
        if method == "delong":
            square = z * z * (a.variance + b.variance)
        else:
            square = (a.reach(end, z) - start_a) ** 2 + (b.reach(1 - end, z) - start_b) ** 2
        return min(1.0, max(-1.0, start_a - start_b + (2 * end - 1) * sqrt(square)))

    if a.auc > b.auc:
        z = last_where(lambda z: limit(0, z) > 0, 0.0, 40.0)
    else:
        z = last_where(lambda z: limit(1, z) < 0, 0.0, 40.0)
    return Comparison(a.auc - b.auc, limit(0, critical), limit(1, critical), two_sided_p(z))
