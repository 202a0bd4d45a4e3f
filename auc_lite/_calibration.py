# SPDX-License-Identifier: MIT
"""Do the scores mean what they say, and how to make them."""

from math import exp, log

from ._compat import bisect_left, bisect_right, const, divide
from ._lists import accumulate, add, mul, shares
from ._metrics import tally_of
from ._rules import checked_real
from ._source import checked_size

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from ._source import Source
    from ._tally import Tally


def _fraction(score: float, low: float, high: float) -> float:
    """Where `score` lies from `low` (0) to `high` (1), even if that span is past float's range."""
    if type(score) is type(low) is type(high) is int:
        return divide(int(score - low), int(high - low))
    span = float(high) / 2 - float(low) / 2
    return (float(score) / 2 - float(low) / 2) / span if span else 0.0


def calibration_points(
    source: "Source", bins: int = 10, *, strategy: str = "uniform"
) -> "list[tuple[float, float, float]]":
    """(mean score, share of positives, weight) for each of `bins` score ranges that is not empty.

    "uniform" cuts [0, 1] evenly, as scikit-learn's `calibration_curve` does, or the range of the
    scores if some lie outside it. "quantile" gives the ranges about equal weights.
    """
    tally = tally_of(source)
    return [
        (
            sum(map(mul, map(float, tally._scores[start:end]), shares(sizes, sum(sizes)))),
            divide(sum(tally._positives[start:end]), sum(sizes)),
            tally._weight(sum(sizes)),
        )
        for start, end, sizes in score_ranges(tally, bins, strategy)
    ]


def score_ranges(tally: "Tally", bins: int, strategy: str) -> "list[tuple[int, int, list[int]]]":
    """(first row, the row after the last, each row's count) for each range in use."""
    bins = checked_size(bins, "bins", 1, 100000)
    if strategy not in ("uniform", "quantile"):
        raise ValueError("strategy %r must be 'uniform' or 'quantile'" % (strategy,))
    scores = tally._scores
    if not scores:
        return []
    sizes = list(map(add, tally._negatives, tally._positives))
    if strategy == "quantile":
        running = list(accumulate(sizes))
        ends = [bisect_left(running, -(-i * running[-1] // bins)) + 1 for i in range(1, bins)]
    else:
        low, high = float(scores[0]), float(scores[-1])
        if low >= 0 and high <= 1:
            low, high = 0, 1
        step = high / bins - low / bins
        ends = [bisect_right(scores, low + i * step) for i in range(1, bins)]
    ranges = zip([0] + ends, ends + [len(scores)])
    return [(start, end, sizes[start:end]) for start, end in ranges if start < end]


def _with_both_classes(source: "Source") -> "Tally":
    tally = tally_of(source)
    if not all(tally._totals()):
        raise ValueError("a fit needs both classes, and this is %r" % tally)
    return tally


class IsotonicFit:
    """Call it with a score for a probability: linear between the knots, and flat outside them."""

    def __init__(self, scores: "list[float]", probabilities: "list[float]") -> None:
        self.scores = scores
        self.probabilities = probabilities

    def __call__(self, score: float) -> float:
        score = checked_real(score)
        scores, values = self.scores, self.probabilities
        i = bisect_left(scores, score)
        if i == 0 or i == len(scores) or scores[i] == score:
            return values[min(i, len(scores) - 1)]
        part = _fraction(score, scores[i - 1], scores[i])
        return values[i - 1] + part * (values[i] - values[i - 1])


def fit_isotonic(source: "Source") -> IsotonicFit:
    """The non-decreasing map from score to probability with the least squared error. O(n)."""
    tally = _with_both_classes(source)
    pools = [(0, 1, -1)]  # (first row, negatives, positives); the first is below every rate.
    for row, (n, p) in enumerate(zip(tally._negatives, tally._positives)):
        first = row
        while len(pools) > 1 and pools[-1][2] * n >= p * pools[-1][1]:
            first, pool_n, pool_p = pools.pop()
            n += pool_n
            p += pool_p
        pools.append((first, n, p))
    scores, probabilities = [], []
    for (first, n, p), after in zip(pools[1:], pools[2:] + [(len(tally), 0, 0)]):
        for row in (first, after[0] - 1)[: after[0] - first]:
            scores.append(tally._scores[row])
            probabilities.append(divide(p, n + p))
    return IsotonicFit(scores, probabilities)


def _logistic(z: float) -> float:
    return 1 / (1 + exp(-z)) if z > -30 else exp(z)


class PlattFit:
    """Call it with a score for a probability: the logistic of offset + slope * (score - centre)."""

    def __init__(self, centre: float, slope: float, offset: float) -> None:
        self.centre = centre
        self.slope = slope
        self.offset = offset

    def __call__(self, score: float) -> float:
        half = float(checked_real(score)) / 2 - self.centre / 2
        return _logistic(self.offset + self.slope * half * 2)


def fit_platt(source: "Source") -> PlattFit:
    """Platt's logistic fit, with his smoothed targets, which keep it finite on separable data."""
    tally = _with_both_classes(source)
    n, p = tally._totals()
    unit = tally._unit
    low, high = divide(unit, n + 2 * unit), divide(p + unit, p + 2 * unit)
    negatives, positives = shares(tally._negatives, n + p), shares(tally._positives, n + p)
    weights = list(map(add, negatives, positives))
    # Centred and scaled, so that any offset or scale of score fits equally well.
    centre = float(tally._scores[len(tally) // 2])
    xs = [float(score) / 2 - centre / 2 for score in tally._scores]
    scale = max(-xs[0], xs[-1]) or 1.0
    xs = [x / scale for x in xs]
    targets = [low * a + high * b for a, b in zip(negatives, positives)]
    mean = sum(targets)
    slope, offset = 0.0, log(mean) - log(max(1 - mean, 1e-30))
    best, to_slope, to_offset = 1e30, 0.0, 0.0
    for _ in range(200):  # Newton's method, halving any step that overshoots.
        loss = g0 = g1 = h0 = h1 = h2 = 0.0
        a, b = slope + to_slope, offset + to_offset
        for x, weight, target in zip(xs, weights, targets):
            z = a * x + b
            small = exp(-z if z > 0 else z)
            loss += weight * log(1 + small) + z * (weight - target if z > 0 else -target)
            share = weight / (1 + small)
            error = target - (share if z > 0 else share * small)
            curve = share * small / (1 + small)
            g0 += error
            g1 += error * x
            h0 += curve
            curve *= x
            h1 += curve
            h2 += curve * x
        if loss > best * 1.0001 or not h0:
            to_slope, to_offset = to_slope / 2, to_offset / 2
            continue
        best, slope, offset = loss, a, b
        spread = h2 - h1 * h1 / h0
        to_slope = (g1 - g0 * h1 / h0) / spread if spread > 0 else 0.0
        to_offset = (g0 - h1 * to_slope) / h0
        if g0 * to_offset + g1 * to_slope < 1e-9 * h0:
            break
    return PlattFit(centre, (slope + to_slope) / scale / 2, offset + to_offset)
