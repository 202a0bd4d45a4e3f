# SPDX-License-Identifier: MIT
"""The watch command: read a log as it grows, count each row once, and raise the alarm.

`log` finds the text that is still unread, `meter` counts its samples and prints the news, `state`
keeps both across runs, and `session` runs them in turn.
"""

from __future__ import annotations

from argparse import Namespace
from contextlib import nullcontext

from .. import Refusal
from ..paths import check_paths
from .session import Session
from .state import locked


def run(options: Namespace) -> int:
    if len(options.score or ()) > 1 or options.every < 1:
        raise Refusal("watch takes one --score, and an --every of at least 1")
    check_paths([options.file], [options.state])
    with locked(options.state) if options.state else nullcontext():
        return Session(options).run()
