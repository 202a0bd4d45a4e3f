# SPDX-License-Identifier: MIT
"""Saved state: any collector or monitor as bytes or as a file. docs/format.md has the layout."""
