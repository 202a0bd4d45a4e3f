# SPDX-License-Identifier: MIT
"""The Tally, which lists the counts at each score. Collectors make one, and metrics read it."""
