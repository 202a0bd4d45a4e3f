# SPDX-License-Identifier: MIT
"""scikit-learn's functions, with its parameters, on top of the metrics."""
