# SPDX-License-Identifier: MIT
"""The command. It reads, calls the library and prints; boards never load it."""


class Refusal(Exception):
    """Bad input or options, explained for the person who gave them."""
