# SPDX-License-Identifier: MIT
"""Step 3, measure: each metric is written once over a Tally, so it works on every collector."""
