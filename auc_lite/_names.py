# SPDX-License-Identifier: MIT
"""The public names, listed under the module that holds them."""

from ._platform import import_name

MODULES = {
    "_tally.tally": "Tally",
    "_collect.bucket": "BucketAUC",
    "_collect.grid": "GridAUC",
    "_collect.window": "WindowAUC",
    "_collect.rolling": "RollingAUC Period",
    "_collect.multiclass": "MulticlassAUC",
    "_metrics.curves": "partial_auc average_precision ks_statistic roc_points pr_points",
    "_metrics.thresholds": "at_threshold best_threshold Confusion",
    "_metrics.intervals": "standard_error confidence_interval compare_auc Comparison",
    "_metrics.clusters": "robust_interval",
    "_metrics.significance": "mann_whitney delong_test",
    "_metrics.calibration": "calibration_points fit_isotonic fit_platt IsotonicFit PlattFit",
    "_metrics.groups": "within_auc grouped_auc",
    "_sklearn.scores": "roc_auc_score average_precision_score feature_auc",
    "_sklearn.curves": "roc_curve precision_recall_curve auc",
    "_monitor.alarm": "DriftMonitor",
    "_monitor.pending": "PendingScores",
    "_input.saved": "StateError",
    "_state.messages": "to_bytes from_bytes",
    "_state.files": "save load",
}


def public_name(name: str) -> object:
    """The class or function with this name. Its module is loaded if it has not been yet."""
    if name == "__all__":
        return " ".join(MODULES.values()).split()
    for module, names in MODULES.items():
        if name in names.split():
            return import_name("." + module, name)
    raise AttributeError("module %r has no attribute %r" % (__name__[: -len("._names")], name))
