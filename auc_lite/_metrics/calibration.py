# SPDX-License-Identifier: MIT
"""Calibration: whether scores can be read as probabilities, and fits that make them so."""

from math import exp, log

from .._input.amounts import checked_choice
from .._input.rules import checked_number, checked_size
from .._platform import INF, bisect_left, bisect_right, const, divide
from .._platform.lists import accumulate, add, compress, mul, shares
from .._tally.source import as_weight
from .._tally.tally import tally_of

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.source import Source
    from .._tally.tally import Tally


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
    (all_scores, _, positives), unit = tally.columns(), tally.totals()[2]
    points = []
    for start, end, sizes in score_ranges(tally, bins, strategy):
        scores, size = all_scores[start:end], sum(sizes)
        if size == len(sizes) and scores[0] > -1e30 and scores[-1] < 1e30:
            mean = sum(map(float, scores)) / size
        else:
            mean = sum(map(mul, map(float, scores), shares(sizes, size)))
        points.append((mean, divide(sum(positives[start:end]), size), as_weight(size, unit)))
    return points


def score_ranges(tally: "Tally", bins: int, strategy: str) -> "list[tuple[int, int, list[int]]]":
    """(first row, the row after the last, each row's count) for each range in use."""
    bins = checked_size(bins, "bins", 1, 100000)
    checked_choice(strategy, "strategy", ("uniform", "quantile"))
    scores, negatives, positives = tally.columns()
    if not scores:
        return []
    sizes = list(map(add, negatives, positives))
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
    if not all(tally.totals()):
        raise ValueError("a fit needs both classes, and this is %r" % tally)
    return tally


class IsotonicFit:
    """Call it with a score for a probability: linear between the knots, and flat outside them."""

    def __init__(self, scores: "list[float]", probabilities: "list[float]") -> None:
        self.scores = scores
        self.probabilities = probabilities

    def __call__(self, score: float) -> float:
        score = checked_number(score)
        scores, values = self.scores, self.probabilities
        i = bisect_left(scores, score)
        if i == 0 or i == len(scores) or scores[i] == score:
            return values[min(i, len(scores) - 1)]
        part = _fraction(score, scores[i - 1], scores[i])
        return values[i - 1] + part * (values[i] - values[i - 1])


def fit_isotonic(source: "Source") -> IsotonicFit:
    """The non-decreasing map from score to probability with the least squared error. O(n)."""
    tally = _with_both_classes(source)
    all_scores, negatives, positives = tally.columns()
    # The rate can rise only from a row with negatives to one with positives.
    firsts = [0] + list(
        compress(range(1, len(tally)), map(mul, map(bool, negatives), positives[1:]))
    )
    pools: list[tuple[int, int, int]] = []  # (first row, negatives, positives)
    for first, after in zip(firsts, firsts[1:] + [len(tally)]):
        n, p = sum(negatives[first:after]), sum(positives[first:after])
        while pools and pools[-1][2] * n >= p * pools[-1][1]:
            first, pool_n, pool_p = pools.pop()
            n += pool_n
            p += pool_p
        pools.append((first, n, p))
    scores, probabilities = [], []
    for (first, n, p), (after, _, _) in zip(pools, pools[1:] + [(len(tally), 0, 0)]):
        for row in (first, after - 1)[: after - first]:
            scores.append(all_scores[row])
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
        half = float(checked_number(score)) / 2 - self.centre / 2
        return _logistic(self.offset + self.slope * half * 2)


def _log_loss(columns: "list[list[float]]", slope: float, offset: float) -> float:
    loss = 0.0
    for x, weight, target in zip(*columns):
        z = slope * x + offset
        loss += weight * (log(1 + exp(-abs(z))) + max(z, 0)) - target * z
    return loss


def _newton(columns: "list[list[float]]", slope: float, offset: float) -> "list[float]":
    """The logistic fit to the columns x, weight and weight * target, with x from -1 to 1."""
    for _ in range(200):
        g0 = g1 = h0 = h1 = h2 = 0.0  # The gradient and the Hessian, by their power of x.
        for x, weight, target in zip(*columns):
            z = slope * x + offset
            fitted = 1.0 / (1.0 + exp(-z)) if z > -30.0 else exp(z)  # _logistic, without the call.
            weight *= fitted
            target -= weight
            g0 += target
            g1 += target * x
            weight *= 1.0 - fitted
            h0 += weight
            weight *= x
            h1 += weight
            h2 += weight * x
        h0 = h0 or 1.0
        spread = h2 - h1 * h1 / h0
        to_slope = (g1 - g0 * h1 / h0) / spread if spread > 0 else 0.0
        to_offset = (g0 - h1 * to_slope) / h0
        size = abs(to_slope) + abs(to_offset)
        loss = _log_loss(columns, slope, offset) * 1.0001 if size > 1 else 0
        while (
            1 < size < INF and not _log_loss(columns, slope + to_slope, offset + to_offset) <= loss
        ):
            size, to_slope, to_offset = size / 2, to_slope / 2, to_offset / 2  # It overshot.
        slope += to_slope
        offset += to_offset
        if size < 2e-4 + 1e-5 * abs(slope):  # The error left is about its square.
            break
    return [slope, offset]


def fit_platt(source: "Source") -> PlattFit:
    """Platt's logistic fit, with his smoothed targets, which keep it finite on separable data."""
    tally = _with_both_classes(source)
    (scores, negatives, positives), (n, p, unit) = tally.columns(), tally.totals()
    low, high = divide(unit, n + 2 * unit), divide(p + unit, p + 2 * unit)
    # Centred and scaled, so that any offset or scale of score fits equally well.
    centre = float(scores[len(tally) // 2])
    xs = [score / 2 - centre / 2 for score in map(float, scores)]
    scale = max(-xs[0], xs[-1]) or 1.0
    of_negatives, of_positives = shares(negatives, n + p), shares(positives, n + p)
    targets = [low * a + high * b for a, b in zip(of_negatives, of_positives)]
    columns = [[x / scale for x in xs], list(map(add, of_negatives, of_positives)), targets]
    fit = [0.0, 0.0]
    size = min(len(xs) // 32, 100)
    if size > 4:  # Most of the steps are taken on pools of this many rows.
        pools = [[own[i : i + size] for i in range(0, len(xs), size)] for own in columns]
        means = [sum(x) / len(x) for x in pools[0]]
        fit = _newton([means] + [list(map(sum, own)) for own in pools[1:]], *fit)
    slope, offset = _newton(columns, *fit)
    return PlattFit(centre, slope / scale / 2, offset)
