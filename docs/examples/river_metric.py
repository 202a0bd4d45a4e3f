# SPDX-License-Identifier: MIT
"""auc_lite as the metric in River's `progressive_val_score`, in fixed memory."""

from typing import Dict

from river import datasets, evaluate, linear_model, metrics, preprocessing

from auc_lite import BucketAUC


class BoundedROCAUC(metrics.base.BinaryMetric):
    requires_labels = False  # So River passes probabilities, and not predicted classes.

    def __init__(self, pos_val: object = True) -> None:
        self.pos_val = pos_val
        self.collector = BucketAUC(pos_label=pos_val)

    def update(self, y_true: object, y_pred: Dict[object, float], w: float = 1) -> None:
        self.collector.update(y_true, y_pred.get(self.pos_val, 0.0), w)

    def revert(self, y_true: object, y_pred: Dict[object, float], w: float = 1) -> None:
        raise NotImplementedError("a sketch cannot forget: use WindowAUC for a rolling AUC")

    def get(self) -> float:
        return self.collector.get()


for metric in BoundedROCAUC(), metrics.ROCAUC():
    model = preprocessing.StandardScaler() | linear_model.LogisticRegression()
    print(evaluate.progressive_val_score(datasets.Phishing(), model, metric).get())
