# SPDX-License-Identifier: MIT
"""Threads, Ctrl-C and several processes."""

import copy
import sys
from pathlib import Path

import pytest
from environments import ROOT
from running import command_for, run
from support import stream

import auc_lite as lib


@pytest.mark.parametrize("name", ["python-3.7", "python-3.15", "python-free-threaded"])
def test_threads_lose_no_sample(name):
    script = Path(__file__).with_name("threads.py")
    printed = run(*command_for(name), script, 2000, path=[ROOT, ROOT / "tools"]).stdout
    assert len(printed.split()) == 7


def interrupted(action, steps):
    """Raise KeyboardInterrupt at the library's step number `steps`. Return whether it came."""

    def trace(frame, event, _):
        nonlocal steps
        if not frame.f_globals.get("__name__", "").startswith("auc_lite"):
            return None  # Such as a garbage collector's callback, which would swallow the error.
        frame.f_trace_opcodes = True
        steps -= event == "opcode"
        if steps == -1:
            raise KeyboardInterrupt
        return trace

    try:
        # A generator has its own record of the exception being handled, which the trace can spoil.
        next(sys.settrace(trace) or action() for _ in [0])
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


KINDS = {
    "bucket": (lambda: lib.BucketAUC(2), lambda obj, y, s: obj.update(y, s)),
    "weighted": (lambda: lib.BucketAUC(2), lambda obj, y, s: obj.update(y, s, 0.5)),
    "grid": (lambda: lib.GridAUC(0, 2, bins=2), lambda obj, y, s: obj.update(y, s)),
    "batch": (lambda: lib.BucketAUC(2), lambda obj, y, s: obj.update_many([y], [s])),
    "window": (lambda: lib.WindowAUC(7), lambda obj, y, s: obj.update(y, s)),
    "growing window": (lambda: lib.WindowAUC(99), lambda obj, y, s: obj.update(y, s)),
    "rolling": (lambda: lib.RollingAUC(1, 40, bins=2), lambda obj, y, s: obj.update(y, s, 5 * s)),
    "multiclass": (lambda: lib.MulticlassAUC(2, bins=2), lambda obj, y, s: obj.update(y, (-s, s))),
}


def contents(obj):
    if isinstance(obj, lib.MulticlassAUC):
        return [contents(obj[label]) for label in obj.classes]
    return (
        obj.negatives,
        obj.positives,
        isinstance(obj, lib.WindowAUC) and (obj.get(), *obj.tally()),
    )


@pytest.mark.parametrize("kind", KINDS)
def test_after_ctrl_c_at_any_step_a_collector_has_the_sample_or_does_not(kind):
    new, update = KINDS[kind]
    obj, rows, longest = new(), list(stream(64)), 0
    for label, score in rows:
        outcomes = [copy.deepcopy(obj), copy.deepcopy(obj)]
        update(outcomes[1], label, score)
        for outcome in outcomes:
            update(outcome, 1, 0.7)
        steps = 0
        while True:
            trial = copy.deepcopy(obj)
            if not interrupted(lambda t=trial, y=label, s=score: update(t, y, s), steps):
                break
            update(trial, 1, 0.7)
            assert contents(trial) in list(map(contents, outcomes)), steps
            steps += 1 + steps // 400 + 6 * (steps < longest)
        longest = max(longest, steps)
        update(obj, label, score)
    assert longest > 100
