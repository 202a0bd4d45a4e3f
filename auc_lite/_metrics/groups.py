# SPDX-License-Identifier: MIT
"""The AUC within groups, such as users or devices. It never compares samples of two groups."""

from .._input.amounts import checked_choice
from .._input.columns import checked_columns, rows_by_group
from .._platform import const, ratio
from .._platform.lists import gather
from .._tally.batch import batch_pairs

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Iterable, SupportsFloat

    from .._input.rules import Label
    from .._tally.source import Pairs, Source


def _mean_of_groups(groups: "Iterable[Pairs]", weighting: str) -> float:
    checked_choice(weighting, "weighting", ("pairs", "samples", "equal"))
    total = weights = 0
    finest = 1
    for least, most, negatives, positives, unit in groups:
        if negatives and positives:
            if unit > finest:
                total, weights = total * (unit // finest) ** 2, weights * (unit // finest) ** 2
                finest = unit
            size = negatives * positives if weighting == "pairs" else (negatives + positives) * unit
            weight = (unit * unit if weighting == "equal" else size) * (finest // unit) ** 2
            # Each AUC is kept to 80 binary places, so the sum can be an int and round only once.
            total += (weight * (least + most) << 78) // (negatives * positives)
            weights += weight
    return ratio(total, weights << 80)


def _pairs_of(source: "Source") -> "Pairs":
    if not hasattr(source, "pairs"):
        raise TypeError("%r is not a collector or Tally: for a dict, pass values()" % (source,))
    return source.pairs()


def within_auc(sources: "Iterable[Source]", weighting: str = "pairs") -> float:
    """The mean of the sources' AUCs. A source that lacks a class is left out.

    Each source weighs as its number of "pairs" or of "samples", or they are all "equal". Unlike
    the pooled AUC, the result does not change when one source's scores are shifted or scaled.
    """
    return _mean_of_groups(map(_pairs_of, sources), weighting)


def grouped_auc(
    y_true: "Iterable[Label]",
    y_score: "Iterable[SupportsFloat]",
    groups: "Iterable[Label]",
    *,
    weighting: str = "samples",
    sample_weight: "Iterable[SupportsFloat] | None" = None,
    pos_label: "Label" = None,
) -> float:
    """`within_auc` for columns, where `groups` names each row's group. Recommenders call it GAUC.

    >>> grouped_auc([0, 1, 0, 1], [0.1, 0.2, 0.8, 0.9], ["a", "a", "b", "b"])
    1.0
    """
    is_positive, scores, counts, unit = checked_columns(y_true, y_score, sample_weight, pos_label)
    pairs = (
        batch_pairs(
            bytearray(gather(is_positive, rows)),
            gather(scores, rows),
            counts and gather(counts, rows),
            unit,
        )
        for rows in rows_by_group(groups, len(scores), "groups")
    )
    return _mean_of_groups(pairs, weighting)
