# SPDX-License-Identifier: MIT
"""A collector's curves drawn by scikit-learn's display classes. It writes curves.png."""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import PrecisionRecallDisplay, RocCurveDisplay

from auc_lite import BucketAUC, average_precision, pr_points, roc_points

rng, sketch = np.random.default_rng(1), BucketAUC()
labels = rng.random(200000) < 0.3
sketch.update_many(labels, rng.random(200000) + labels / 2)  # The true AUC is 0.875.

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 4))
fpr, tpr, _ = np.array(roc_points(sketch)).T
RocCurveDisplay(fpr=fpr, tpr=tpr, roc_auc=sketch.get()).plot(left)
recall, precision, _ = np.array(pr_points(sketch))[::-1].T  # scikit-learn's recall falls.
PrecisionRecallDisplay(precision, recall, average_precision=average_precision(sketch)).plot(right)
figure.savefig("curves.png")
print(np.trapezoid(*left.lines[0].get_data()[::-1]), sketch.positives + sketch.negatives)
