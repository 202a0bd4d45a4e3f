# SPDX-License-Identifier: MIT
"""The public names, by the module that holds them."""

MODULES = {
    "_bucket": "BucketAUC",
    "_grid": "GridAUC",
    "_window": "WindowAUC",
    "_tally": "Tally",
    "_scores": "roc_auc_score average_precision_score feature_auc",
    "_curves": "roc_curve precision_recall_curve auc",
    "_metrics": "partial_auc average_precision ks_statistic roc_points pr_points",
    "_thresholds": "at_threshold best_threshold Confusion",
    "_intervals": "standard_error confidence_interval compare_auc Comparison",
    "_significance": "mann_whitney delong_test",
    "_calibration": "calibration_points fit_isotonic fit_platt IsotonicFit PlattFit",
    "_groups": "within_auc",
    "_rolling": "RollingAUC Period",
    "_drift": "DriftMonitor",
    "_pending": "PendingScores",
    "_state": "to_bytes from_bytes",
    "_storage": "save load",
    "_codec": "StateError",
}

__all__ = " ".join(MODULES.values()).split()


def module_of(name: str) -> str:
    if name == "__all__":
        return "_names"
    for module, names in MODULES.items():
        if name in names.split():
            return module
    raise AttributeError("module %r has no attribute %r" % (__name__[:-7], name))
