# SPDX-License-Identifier: MIT
"""Step 1, input: the rules that every label, score, weight and column has to pass."""
