# SPDX-License-Identifier: MIT
"""What a threshold does, and which to choose. A score at or above it is called positive."""

from .._input.amounts import checked_between
from .._input.rules import checked_number
from .._platform import INF, NAN, bisect_left, bisect_right, const, ratio
from .._platform.lists import shares
from .._tally.source import as_weight
from .._tally.tally import tally_of
from .curves import from_the_top, leads
from .record import Record

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from .._tally.source import Source
    from .._tally.tally import Tally


class Confusion(Record):
    """The confusion counts and rates at one threshold. An undefined rate is NaN."""

    def __init__(self, tally: "Tally", threshold: float) -> None:
        (scores, negatives, positives), (n, p, unit) = tally.columns(), tally.totals()
        cut = bisect_left(scores, threshold)
        fp, tp = sum(negatives[cut:]), sum(positives[cut:])
        self.threshold = threshold
        self.tp = as_weight(tp, unit)
        self.fp = as_weight(fp, unit)
        self.tn = as_weight(n - fp, unit)
        self.fn = as_weight(p - tp, unit)
        self.precision = ratio(tp, tp + fp)
        self.recall = self.tpr = ratio(tp, p)
        self.fpr = ratio(fp, n)
        self.specificity = ratio(n - fp, n)
        self.accuracy = ratio(tp + n - fp, n + p)
        self.f1 = ratio(2 * tp, tp + fp + p)


def at_threshold(source: "Source", threshold: float) -> Confusion:
    """The result of calling every score at or above `threshold` positive."""
    if threshold not in (INF, -INF):
        threshold = checked_number(threshold, "threshold")
    return Confusion(tally_of(source), threshold)


def best_threshold(
    source: "Source", *, max_fpr: "float | None" = None, min_recall: "float | None" = None
) -> Confusion:
    """The highest threshold with the greatest TPR - FPR (Youden's J).

    With `max_fpr`, the one with the most recall within it; with `min_recall`, the one with the
    fewest false positives that reaches it. An infinite threshold calls nothing positive. If a
    class is missing, every field is NaN.
    """
    if max_fpr is not None and min_recall is not None:
        raise ValueError("give max_fpr or min_recall, not both")
    for name, rate in (("max_fpr", max_fpr), ("min_recall", min_recall)):
        checked_between(0 if rate is None else rate, name, 0, 1)
    tally = tally_of(source)
    if not all(tally.totals()):
        undefined = Confusion(tally, INF)
        for name in list(undefined.__dict__):
            setattr(undefined, name, NAN)
        return undefined
    if max_fpr is None and min_recall is None:
        lead = leads(tally)
        best = max(lead)
        return Confusion(tally, tally.columns()[0][~lead.index(best)] if best > 0 else INF)
    false, true, thresholds = from_the_top(tally)
    if max_fpr is not None:
        i = bisect_left(true, true[bisect_right(shares(false, false[-1]), max_fpr) - 1])
    else:
        i = bisect_right(false, false[bisect_left(shares(true, true[-1]), min_recall or 0)]) - 1
    return Confusion(tally, thresholds[i])
