# SPDX-License-Identifier: MIT
"""Step 2, collect: the classes that take samples as they come and keep them in fixed memory."""
