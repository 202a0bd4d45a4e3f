# SPDX-License-Identifier: MIT
"""A judge as values to save, and back: each of its FIELDS in turn, and then its block."""

from .._collect.sketch import Sketch
from .._collect.sketch_state import restored_sketch, sketch_values
from .._input.saved import require
from .._platform import const
from .judge import BLOCK, Judge
from .lane import Draft
from .scores import POOL_BINS, appended, is_large_int, no_scores, pooled

TYPE_CHECKING = const(0)
if TYPE_CHECKING:
    from typing import Any, Iterator

    from .._input.saved import Saved


def judge_values(judge: Judge) -> "Iterator[object]":
    for field in judge, judge.block, judge.block_time:
        yield from _field_values(field)


def _field_values(field: object) -> "Iterator[object]":
    if isinstance(field, Draft):
        for name in field.FIELDS:
            yield from _field_values(getattr(field, name))
    elif isinstance(field, Sketch):
        yield from sketch_values(field)
    elif isinstance(field, list):
        for scores in field:
            yield len(scores)
            # A board holds an int as a float, and both must save the same bytes.
            yield from (float(x) if type(x) is int and not is_large_int(x) else x for x in scores)
    else:
        yield field


def _restored_field(saved: "Saved", blank: object) -> "Any":
    """A field of the same kind as `blank`, which is its value in a new judge."""
    if isinstance(blank, Draft):
        draft = blank.copy()
        for name in blank.FIELDS:
            setattr(draft, name, _restored_field(saved, getattr(blank, name)))
        return draft
    if isinstance(blank, Sketch):
        return pooled([restored_sketch(saved, POOL_BINS)], no_scores())
    if isinstance(blank, list):
        classes = no_scores()
        for side in 0, 1:
            for _ in range(saved.length()):
                classes[side] = appended(classes[side], saved.number())
        return classes
    if isinstance(blank, tuple):
        sums = saved.numbers()
        require(len(sums) == len(blank) and min(sums) >= 0)
        return sums
    if blank is not None:
        return saved.count() if isinstance(blank, int) else saved.number()
    mark = saved.value()
    require(mark is None or (type(mark) is tuple and len(mark) == 2))
    return mark


def restored_judge(saved: "Saved") -> Judge:
    judge: Judge = _restored_field(saved, Judge())
    judge.block, judge.block_time = _restored_field(saved, judge.block), saved.value()
    require(sum(map(len, judge.block)) < BLOCK and (judge.steady.learned[0] or not judge.alarm))
    for lane in judge.quick, judge.steady:
        require(0 < lane.mean < 1 and lane.dispersion > 0)
        for count, weight, total, _, _ in lane.learned, lane.run, lane.fallen, lane.last:
            require((count > 0) == (weight > 0) and total <= weight)
    return judge
