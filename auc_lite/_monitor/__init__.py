# SPDX-License-Identifier: MIT
"""Monitoring: the alarm for a model that gets worse, and scores that wait for their labels."""
