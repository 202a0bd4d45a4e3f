# SPDX-License-Identifier: MIT
"""The keys of a report, which are those that --json prints. Only type checkers import this."""

from __future__ import annotations

from typing import TypedDict

Span = tuple[float, float]
Figures = dict[str, float]


class Summary(TypedDict, total=False):
    """One AUC: of a model, a class, a group, a period, a device or the baseline."""

    name: str
    auc: float
    interval: Span | None
    bounds: Span
    exact: bool
    positives: float
    negatives: float
    # A comparison: the change from the baseline with its interval, or a test against the best.
    baseline_auc: float
    difference: float
    low: float
    high: float
    z: float
    p: float
    paired: bool
    worse: bool


class Report(Summary, total=False):
    """The summary of all the rows, and whatever else the options asked for."""

    assumes: str
    gini: float
    ks: float
    average_precision: float
    best_threshold: Figures
    threshold: Figures
    max_fpr: float
    partial_auc: float
    weighted_auc: float
    within_auc: float
    weighting: str
    label: str
    score: str
    lower_is_positive: bool
    rows: int
    skipped: int
    labels: list[dict[str, str | int]]
    matching: dict[str, int]
    baseline: Summary
    scores: list[Summary]
    classes: list[Summary]
    groups: list[Summary]
    group_count: int
    devices: list[Summary]
    periods: list[Summary]
    timezone: str
    period_spread: float
    buckets: list[Figures]
    notes: list[str]
    passed: bool
    failure: str | None
