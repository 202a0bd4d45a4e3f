# SPDX-License-Identifier: MIT
"""Error bars on an AUC, and on the difference between two."""

from math import sqrt

from ._compat import NAN, const, divide
from ._metrics import tally_of
from ._normal import last_where, two_sided_p
from ._record import Record
from ._rules import checked_real
from ._significance import delong_variance

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._source import Source


def standard_error(source: "Source") -> float:
    """DeLong's standard error of the AUC. NaN with fewer than two samples of either class."""
    return sqrt(delong_variance(tally_of(source)))


def _critical_z(level: float) -> float:
    if not 0 < checked_real(level, "level") < 1:
        raise ValueError("level %r must be between 0 and 1, such as 0.95" % level)
    tails = 1 - float(level)
    return last_where(lambda z: two_sided_p(z) >= tails, 0.0, 9.0)


class _Estimate:
    """An AUC and how far the truth may be from it.

    The score method is Newcombe's method 5: keep each AUC whose own variance, in Hanley and
    McNeil's model, puts the estimate within z of it. Here that variance is scaled to DeLong's at
    the estimate, so that it fits ties and any shape. DeLong's rests on the few misranked samples
    and is often too small when they are few, so the scale starts from a prior: twice the model
    towards 0.5 and half of it away. The priors were chosen by simulation; see docs/metrics.md.
    """

    def __init__(self, source: "Source", method: str) -> None:
        if method not in ("score", "delong"):
            raise ValueError("method %r must be 'score' or 'delong'" % (method,))
        tally = tally_of(source)
        self.plain = method == "delong"
        self.variance = delong_variance(tally)
        self.auc = tally.auc()
        self.bounds = tally.bounds()
        n, p = tally._totals()
        self.known = min(n, p) > self.plain
        if self.known:
            self.per_pair = divide(1, n * p)
            self.per_sample = divide(n + p - 2, 2 * n * p)
            self.misranked = min(n, p, 1 << 60) * min(self.auc, 1 - self.auc)

    def model(self, auc: float) -> float:
        shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
        return auc * (1 - auc) * (self.per_pair + self.per_sample * shape)

    def reach(self, end: int, z: float) -> float:
        """The end of the interval that lies towards `end`, which is 0 or 1."""
        start = self.bounds[end]
        if self.plain:
            return min(1.0, max(0.0, start + (2 * end - 1) * z * sqrt(self.variance)))
        model = self.model(self.auc)
        scale = self.variance / model if model and self.variance == self.variance else 1
        prior, weight = (0.5, 0.25) if abs(end - self.auc) < 0.5 else (2, 1)
        room = z * z * (scale * self.misranked + prior * weight) / (self.misranked + weight)
        return last_where(lambda auc: (auc - start) ** 2 <= room * self.model(auc), start, end)


def confidence_interval(
    source: "Source", level: float = 0.95, *, method: str = "score"
) -> "tuple[float, float]":
    """(low, high) for the AUC of the population that the samples came from.

    The default holds its level on small samples and near 1. `method="delong"` is pROC's plain
    interval, which does not. A sketch's interval starts from its bounds.
    """
    z = _critical_z(level)
    estimate = _Estimate(source, method)
    return (estimate.reach(0, z), estimate.reach(1, z)) if estimate.known else (NAN, NAN)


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

    Each side's `confidence_interval` is added in quadrature (Newcombe's square-and-add), and `p`
    is the level at which the result touches 0. `method="delong"` is the unpaired DeLong test.
    """
    critical = _critical_z(level)
    a, b = _Estimate(source_a, method), _Estimate(source_b, method)
    if not (a.known and b.known):
        return Comparison(a.auc - b.auc, NAN, NAN, NAN)

    def limit(end: int, z: float) -> float:
        start_a, start_b = a.bounds[end], b.bounds[1 - end]
        if a.plain:
            square = z * z * (a.variance + b.variance)
        else:
            square = (a.reach(end, z) - start_a) ** 2 + (b.reach(1 - end, z) - start_b) ** 2
        return min(1.0, max(-1.0, start_a - start_b + (2 * end - 1) * sqrt(square)))

    if a.auc > b.auc:
        z = last_where(lambda z: limit(0, z) > 0, 0.0, 40.0)
    else:
        z = last_where(lambda z: limit(1, z) < 0, 0.0, 40.0)
    return Comparison(a.auc - b.auc, limit(0, critical), limit(1, critical), two_sided_p(z))
